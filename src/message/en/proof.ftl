# Proofs, and why there is none.

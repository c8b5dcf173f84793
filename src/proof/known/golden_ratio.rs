//! Multiples of √5, which automata can round in Zeckendorf's numeration.
//!
//! `floor(n × √5)` is `floor(2n × φ) - n`, and for m ≥ 1, `floor(m × φ) - 1` is m - 1 with a
//! Zeckendorf 0 appended.

use crate::automata::{Dfa, Formula, Linear};
use crate::form::{Atom, Term};
use crate::proof::terms::{Then, branch};
use crate::proof::translate::{Translated, Translator};
use crate::rules::Builtin;

/// x, if the atom is `isqrt(5 * x ** 2)`.
pub(in crate::proof) fn multiple_of_root_five(atom: &Atom) -> Option<Term> {
    let Atom::Call(Builtin::Isqrt, operand) = atom else {
        return None;
    };
    operand[0].root_of_multiple(&5.into())
}

impl Translator<'_> {
    /// Hands on `floor(size × √5)`, for a size that is not negative.
    pub(in crate::proof) fn times_root_five(&self, size: &Linear, then: Then<'_>) -> Translated {
        let shift = Dfa::zeckendorf_shift().into_set(self.limits)?;
        let shifted = self.fresh();
        let tracks = [(size + size).plus(-1), shifted.into()];
        let defined = self.apply(&tracks, &|vars| Formula::apply(&shift, vars));
        let rounded = (&Linear::from(shifted) - size).plus(1);
        branch(
            &Formula::zero(size.clone()),
            || then(Linear::default()),
            || Ok(defined.and(&then(rounded)?).exists(&[shifted])),
        )
    }
}

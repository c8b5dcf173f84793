# Answers, patterns and verdicts.

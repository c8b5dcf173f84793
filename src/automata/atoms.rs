//! The automata of single constraints: linear equations and inequalities, constants, and conditions on bits.

use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_traits::Signed;

use super::{Dfa, Digits, Limits, Linear, Numeration, Relation, Unbuilt, Var};

/// A larger constant gets a track of its own, so that it costs states by its length and not by its size.
const LARGEST_INLINE_CONSTANT: u32 = 32;
/// The track of such a constant.
const CONSTANT: Var = Var(u32::MAX);

/// What a linear constraint asks of its form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Sign {
    Zero,
    Natural,
}

/// What the digits read so far say about a linear form.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Partial {
    Settled(bool),
    Open(i64, i64),
}

/// A linear constraint with small coefficients.
struct Constraint {
    numeration: Numeration,
    sign: Sign,
    coefficients: Vec<i64>,
    constant: i64,
}

impl Constraint {
    fn holds(&self, value: i64) -> u32 {
        u32::from(if self.sign == Sign::Zero {
            value == 0
        } else {
            value >= 0
        })
    }

    /// The weighted sum of the digits of each letter.
    fn sums(&self) -> Result<Vec<i64>, Unbuilt> {
        let term = |letter, track: usize| {
            self.coefficients[track] * self.numeration.digit(letter, track) as i64
        };
        let letters = Limits::letters(self.numeration, self.coefficients.len())?;
        Ok((0..letters)
            .map(|letter| {
                (0..self.coefficients.len())
                    .map(|track| term(letter, track))
                    .sum()
            })
            .collect())
    }

    /// The state is the carry: the constant of the constraint that the higher digits must meet.
    fn low_first(&self, limits: &Limits) -> Result<Dfa, Unbuilt> {
        let sums = self.sums()?;
        let base = self.numeration.radix() as i64;
        let step = |carry: &Option<i64>, letter: usize| {
            let total = (*carry)? + sums[letter];
            (self.sign == Sign::Natural || total % base == 0).then_some(total.div_euclid(base))
        };
        let output = |carry: &Option<i64>| carry.map_or(0, |carry| self.holds(carry));
        Dfa::explore(
            self.numeration,
            self.coefficients.len(),
            limits,
            Some(self.constant),
            step,
            output,
        )
    }

    /// With `i` digits to come, `Open(p, q)` stands for `p × place(i) + q × place(i - 1)`. The digits to come spell
    /// numbers below `place(i)`, which bounds what they can add or take away.
    fn high_first(&self, limits: &Limits) -> Result<Dfa, Unbuilt> {
        let (a, b, before) = self.numeration.recurrence();
        let a = a as i64;
        let b = b as i64;
        let before = before as i64;
        let sums = self.sums()?;
        let gain: i64 = self.coefficients.iter().filter(|&&c| c > 0).sum();
        let loss: i64 = self.coefficients.iter().filter(|&&c| c < 0).sum();
        // Such a sequence follows the recurrence of the places, so it never falls below two natural first terms.
        let always_at_least = |p: i64, q: i64, least: i64| {
            (p + q * before).min(p * (a + b * before) + q) >= least.max(0)
        };
        let step = |partial: &Partial, letter: usize| {
            let Partial::Open(p, q) = *partial else {
                return *partial;
            };
            let (p, q) = (a * p + q + sums[letter], b * p);
            if always_at_least(p + loss, q, 1 + loss - self.constant) {
                Partial::Settled(self.sign == Sign::Natural)
            } else if always_at_least(-p - gain, -q, 1 - gain + self.constant) {
                Partial::Settled(false)
            } else {
                Partial::Open(p, q)
            }
        };
        let output = |partial: &Partial| match *partial {
            Partial::Settled(holds) => holds.into(),
            Partial::Open(p, q) => self.holds(p + q * before + self.constant),
        };
        Dfa::explore(
            self.numeration,
            self.coefficients.len(),
            limits,
            Partial::Open(0, 0),
            step,
            output,
        )
    }
}

impl Relation {
    /// The tuples at which `form` has this sign.
    pub(super) fn linear(
        numeration: Numeration,
        form: &Linear,
        sign: Sign,
        limits: &Limits,
    ) -> Result<Relation, Unbuilt> {
        let constant = form.constant();
        if *constant.magnitude() > BigUint::from(LARGEST_INLINE_CONSTANT) {
            let widened = &form.plus(-constant) + &Linear::from(CONSTANT).times(&constant.signum());
            let pinned = Relation::constant(numeration, CONSTANT, constant.magnitude(), limits)?;
            return Relation::linear(numeration, &widened, sign, limits)?
                .and(&pinned, limits)?
                .exists(CONSTANT, limits);
        }
        let small = |number: &BigInt| {
            i16::try_from(number)
                .map(i64::from)
                .map_err(|_| Unbuilt::TooLarge)
        };
        let coefficients = form
            .terms()
            .map(|(_, coefficient)| small(coefficient))
            .collect::<Result<_, _>>()?;
        let constraint = Constraint {
            numeration,
            sign,
            coefficients,
            constant: small(constant)?,
        };
        let dfa = if numeration.is_low_first() {
            constraint.low_first(limits)
        } else {
            constraint.high_first(limits)
        };
        Relation::new(form.vars().collect(), dfa?).valid(limits)
    }

    /// `var == number`. The state counts the digits matched.
    fn constant(
        numeration: Numeration,
        var: Var,
        number: &BigUint,
        limits: &Limits,
    ) -> Result<Relation, Unbuilt> {
        let word = numeration.word(std::slice::from_ref(number));
        let padded_at = if numeration.is_low_first() {
            word.len()
        } else {
            0
        };
        let step = |matched: &Option<usize>, digit: usize| match *matched {
            Some(count) if word.get(count) == Some(&digit) => Some(count + 1),
            Some(count) if count == padded_at && digit == 0 => Some(count),
            _ => None,
        };
        let dfa = Dfa::explore(numeration, 1, limits, Some(0), step, |&matched| {
            (matched == Some(word.len())).into()
        })?;
        Ok(Relation::new(vec![var], dfa))
    }
}

impl Digits {
    pub(super) fn automaton(
        self,
        numeration: Numeration,
        limits: &Limits,
    ) -> Result<Arc<Dfa>, Unbuilt> {
        if !numeration.is_binary() {
            return Err(Unbuilt::NeedsBinary);
        }
        let dfa = match self {
            Digits::Bitwise(table) => {
                let step = |&agrees: &bool, letter: usize| {
                    agrees && usize::from(table) >> (letter & 3) & 1 == letter >> 2
                };
                Dfa::explore(numeration, 3, limits, true, step, |&agrees| agrees.into())
            }
            Digits::OnesAtLeast(least) => {
                let step = |&ones: &u32, bit: usize| least.min(ones + bit as u32);
                Dfa::explore(numeration, 1, limits, 0, step, |&ones| {
                    (ones == least).into()
                })
            }
            Digits::OnesModulo { modulus, remainder } => {
                let step = |&ones: &u32, bit: usize| (ones + bit as u32) % modulus;
                Dfa::explore(numeration, 1, limits, 0, step, |&ones| {
                    (ones == remainder).into()
                })
            }
        };
        dfa.map(Arc::new)
    }
}

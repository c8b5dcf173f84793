//! The values of terms, for given values of their variables and arrays.

use super::{ArrayId, Fold, FoldKind, Prop, Shape, Term, Variable};

/// No fold that is longer than this is evaluated.
const LONGEST_FOLD: i128 = 4096;
const NODE_FUEL: u64 = 25;

/// A number, and when it was set or worked out.
#[derive(Clone, Copy, Default)]
struct Dated {
    number: i128,
    time: u64,
}

/// What is not set is 0, or empty.
#[derive(Default)]
pub(crate) struct Valuation {
    free: Vec<Dated>,
    bound: Vec<Dated>,
    arrays: Vec<Vec<i128>>,
    /// By the number of the node.
    cache: Vec<Dated>,
    clock: u64,
    /// When an array or the seed was last set.
    cleared: u64,
    /// Decides among places that are equally good, so that nothing comes to rely on one of them.
    seed: usize,
    steps: u64,
}

fn slot<T: Default + Clone>(items: &mut Vec<T>, place: usize) -> &mut T {
    if place >= items.len() {
        items.resize(place + 1, T::default());
    }
    &mut items[place]
}

impl Valuation {
    fn tick(&mut self) -> u64 {
        self.clock += 1;
        self.clock
    }

    fn variable(&mut self, variable: Variable) -> &mut Dated {
        match variable {
            Variable::Free(number) => slot(&mut self.free, number as usize),
            Variable::Bound(depth) => slot(&mut self.bound, depth.into()),
        }
    }

    pub(crate) fn set(&mut self, variable: Term<'_>, number: i128) {
        let time = self.tick();
        if let Some(variable) = variable.as_variable() {
            *self.variable(variable) = Dated { number, time };
        }
    }

    pub(crate) fn set_array(&mut self, array: ArrayId, items: &[i128]) {
        self.cleared = self.tick();
        items.clone_into(slot(&mut self.arrays, array.0));
    }

    pub(crate) fn set_seed(&mut self, seed: usize) {
        self.cleared = self.tick();
        self.seed = seed;
    }

    /// The fuel for the work since the last call.
    pub(crate) fn take_fuel(&mut self) -> u64 {
        NODE_FUEL * std::mem::take(&mut self.steps)
    }

    /// `None` where a number or a fold is too large.
    pub(crate) fn holds(&mut self, prop: Prop<'_>) -> Option<bool> {
        Some(self.value(prop.0)? != 0)
    }

    /// `None` where a number or a fold is too large.
    pub(crate) fn value(&mut self, term: Term<'_>) -> Option<i128> {
        self.steps += 1;
        if let Shape::Variable(variable) = term.shape() {
            return Some(self.variable(*variable).number);
        }
        let cached = *slot(&mut self.cache, term.id());
        let mut free = term.0.free.iter();
        if cached.time > self.cleared && free.all(|&own| self.variable(own).time < cached.time) {
            return Some(cached.number);
        }
        let number = self.work_out(term)?;
        let time = self.tick();
        self.cache[term.id()] = Dated { number, time };
        Some(number)
    }

    fn work_out(&mut self, term: Term<'_>) -> Option<i128> {
        match term.shape() {
            Shape::Variable(_) => self.value(term),
            Shape::Sum(constant, multiples) => multiples
                .iter()
                .try_fold(*constant, |sum, &(leaf, factor)| {
                    sum.checked_add(self.value(leaf)?.checked_mul(factor)?)
                }),
            Shape::Product(factors) => factors
                .iter()
                .try_fold(1_i128, |all, &own| all.checked_mul(self.value(own)?)),
            Shape::Choice(condition, yes, no) => {
                let arm = if self.holds(*condition)? { yes } else { no };
                self.value(*arm)
            }
            Shape::Quotient(dividend, divisor) => match self.value(*divisor)? {
                ..=0 => Some(0),
                divisor => Some(self.value(*dividend)?.div_euclid(divisor)),
            },
            Shape::Xor(operands) => operands
                .iter()
                .try_fold(0, |all, &own| Some(all ^ self.value(own)?)),
            Shape::Item(array, place) => {
                let place = usize::try_from(self.value(*place)?).unwrap_or(usize::MAX);
                Some(*slot(&mut self.arrays, array.0).get(place).unwrap_or(&0))
            }
            Shape::Call(function, arguments) => {
                let numbers = arguments.iter().map(|&own| self.value(own));
                function.apply(&numbers.collect::<Option<smallvec::SmallVec<[_; 2]>>>()?)
            }
            Shape::Fold(fold) => self.fold(fold, term.id()),
            Shape::Natural(inner) => Some((self.value(*inner)? >= 0).into()),
            Shape::Not(opposite) => Some(1 - self.value(opposite.0)?),
            Shape::All(conjuncts) => {
                for &conjunct in conjuncts {
                    if !self.holds(conjunct)? {
                        return Some(0);
                    }
                }
                Some(1)
            }
        }
    }

    fn fold(&mut self, fold: &Fold<'_>, id: usize) -> Option<i128> {
        let length = self.value(fold.length).filter(|&own| own <= LONGEST_FOLD)?;
        let mut admitted = smallvec::SmallVec::<[(i128, i128); 8]>::new();
        for place in 0..length {
            self.set(fold.index, place);
            if self.holds(fold.guard)? {
                admitted.push((place, self.value(fold.value)?));
            }
        }
        let mut values = admitted.iter().map(|&(_, value)| value);
        match fold.kind {
            FoldKind::Sum => values.try_fold(0, i128::checked_add),
            FoldKind::Xor => Some(values.fold(0, |all, own| all ^ own)),
            FoldKind::Best | FoldKind::Example => {
                let greatest = values.max();
                admitted.retain(|(_, value)| Some(*value) == greatest);
                let turn = self.seed.wrapping_mul(id + 1) % 65_521;
                Some(match admitted.len() {
                    0 => turn as i128 % (length.max(0) + 2) - 1,
                    count => admitted[turn % count].0,
                })
            }
        }
    }
}

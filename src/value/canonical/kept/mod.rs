//! A value that stands on its own, outside any store.

mod traits;

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use hashbrown::HashMap;
use num_bigint::BigInt;
use num_traits::Signed;

use super::forms::{Form, Forms, List, SIDES, UpStar};
use super::{Dyadic, Thermograph};
use crate::arrange::Arrange;
use crate::budget::Budget;
use crate::message::say;
use crate::rules::{Error, Fault};
use crate::solver::Failure;
use crate::solver::Player::{self, Left};
use crate::value::Halt;

/// The value of a short game in normal play, as its canonical form. Cloning is cheap.
///
/// It is read and displayed in CGSuite's notation. One whose text would pass 16 MB or 1,000 levels displays as `{…}`.
/// The operators have no limit on time, and panic where the `checked_` methods would give up at a limit of size.
///
/// ```
/// use sprague::Canonical;
///
/// let up: Canonical = "{0|*}".parse()?;
/// let star = Canonical::nimber(1);
/// assert_eq!((&up + &up + &star).to_string(), "^^*");
/// assert!(up > Canonical::from(0) && up.partial_cmp(&star).is_none());
/// assert_eq!("{3||2|1}".parse::<Canonical>()?.temperature().to_string(), "3/4");
/// # Ok::<(), sprague::Failure>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Canonical(Arc<[Kept]>);

/// One of the forms that play can reach. Its options come before it, and the whole game is the last.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Kept {
    Simple(Dyadic, UpStar),
    Options([Vec<usize>; 2]),
}

/// Who wins a partisan game. It displays as `L`, `R`, `N` or `P`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OutcomeClass {
    /// Left, whoever starts.
    Left,
    /// Right, whoever starts.
    Right,
    /// Whoever starts.
    Next,
    /// Whoever does not.
    Previous,
}

impl OutcomeClass {
    /// From whether Left wins by starting, and whether Right does.
    pub(crate) fn of(wins_first: [bool; 2]) -> OutcomeClass {
        match wins_first {
            [true, false] => OutcomeClass::Left,
            [false, true] => OutcomeClass::Right,
            [true, true] => OutcomeClass::Next,
            [false, false] => OutcomeClass::Previous,
        }
    }
}

impl fmt::Display for OutcomeClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["L", "R", "N", "P"][*self as usize])
    }
}

impl Forms {
    /// Orders forms alike in every store: the simplest first.
    pub(super) fn rank(&self, form: Form) -> impl Ord + use<> {
        let node = self.node(form);
        let up_star = node.up_star.map(|own| (own.ups.unsigned_abs(), own));
        (node.height, node.stops.clone(), up_star, node.digest)
    }

    pub(super) fn in_order(&mut self, form: Form, side: Player) -> Result<List, Halt> {
        let mut options = self.options(form, side)?;
        options.arrange_by(|&own| self.rank(own));
        Ok(options)
    }

    pub(crate) fn export(&mut self, form: Form) -> Result<Canonical, Halt> {
        let mut kept = Vec::new();
        self.keep(form, &mut kept, &mut HashMap::new())?;
        Ok(Canonical(kept.into()))
    }

    fn keep(
        &mut self,
        form: Form,
        kept: &mut Vec<Kept>,
        places: &mut HashMap<Form, usize>,
    ) -> Result<usize, Halt> {
        if let Some(&place) = places.get(&form) {
            return Ok(place);
        }
        let own = match self.node(form).up_star {
            Some(up_star) => Kept::Simple(self.stop(form, Left).clone(), up_star),
            None => {
                let mut options = [Vec::new(), Vec::new()];
                for side in SIDES {
                    for option in self.in_order(form, side)? {
                        options[side as usize]
                            .push(self.nested(100, |forms| forms.keep(option, kept, places))?);
                    }
                }
                Kept::Options(options)
            }
        };
        places.insert(form, kept.len());
        kept.push(own);
        Ok(kept.len() - 1)
    }

    pub(crate) fn import(&mut self, value: &Canonical) -> Form {
        let mut forms = Vec::new();
        for kept in value.0.iter() {
            let form = match kept {
                Kept::Simple(number, up_star) => self.simple(number.clone(), *up_star),
                Kept::Options(options) => self.general(
                    options
                        .each_ref()
                        .map(|list| list.iter().map(|&place| forms[place]).collect()),
                ),
            };
            forms.push(form);
        }
        forms[forms.len() - 1]
    }
}

fn birthday_of(number: &Dyadic, UpStar { ups, star }: UpStar) -> BigInt {
    let whole = number.numerator().abs() >> number.exponent();
    let fraction = number.exponent() + u64::from(number.exponent() > 0);
    let ups = ups.unsigned_abs();
    // Each up but the last is undone by a move that also adds a star.
    let infinitesimal = match ups.checked_sub(1).map(|earlier| star ^ (earlier & 1)) {
        None => BigInt::from(star),
        Some(1) => BigInt::from(ups) + 1,
        Some(last) => BigInt::from(ups) + (last ^ 1),
    };
    whole + fraction + infinitesimal
}

impl Canonical {
    /// `*n`, the value of a Nim heap.
    pub fn nimber(star: u64) -> Canonical {
        Canonical([Kept::Simple(Dyadic::ZERO, UpStar::star(star))].into())
    }

    /// Reads an expression such as `{3||2|1} - 1/2^*`.
    pub fn parse(text: &str, budget: &Budget) -> Result<Canonical, Failure> {
        Canonical::parse_named(&say!("the-expression"), text, budget)
    }

    /// `name` is what errors call the text.
    pub(crate) fn parse_named(
        name: &str,
        text: &str,
        budget: &Budget,
    ) -> Result<Canonical, Failure> {
        let mut forms = Forms::new(budget);
        let form = forms.read(name, text);
        form.and_then(|form| Ok(forms.export(form)?))
            .map_err(Fault::into_failure)
    }

    /// The game with these options for Left and for Right.
    pub fn of_options(
        left: &[Canonical],
        right: &[Canonical],
        budget: &Budget,
    ) -> Result<Canonical, Failure> {
        let mut forms = Forms::new(budget);
        let options = [left, right].map(|list| list.iter().map(|own| forms.import(own)).collect());
        let form = forms.of_lists(options)?;
        Ok(forms.export(form)?)
    }

    /// Works a result out from those of the options, from the simplest form up.
    fn fold<T>(
        &self,
        simple: impl Fn(&Dyadic, UpStar) -> T,
        general: impl Fn([Vec<&T>; 2]) -> T,
    ) -> T {
        let mut results = Vec::new();
        for kept in self.0.iter() {
            let result = match kept {
                Kept::Simple(number, up_star) => simple(number, *up_star),
                Kept::Options(options) => general(
                    options
                        .each_ref()
                        .map(|list| list.iter().map(|&place| &results[place]).collect()),
                ),
            };
            results.push(result);
        }
        results.swap_remove(results.len() - 1)
    }

    /// The number, if it is one.
    pub fn as_number(&self) -> Option<&Dyadic> {
        match &self.0[..] {
            [Kept::Simple(number, UpStar::NONE)] => Some(number),
            _ => None,
        }
    }

    /// The n of `*n`, if it is a nimber.
    pub fn as_nimber(&self) -> Option<u64> {
        match &self.0[..] {
            [Kept::Simple(number, UpStar { ups: 0, star })] if *number == Dyadic::ZERO => {
                Some(*star)
            }
            _ => None,
        }
    }

    /// Who wins.
    pub fn class(&self) -> OutcomeClass {
        let simple = |number: &Dyadic, own: UpStar| match number.cmp(&Dyadic::ZERO) {
            Ordering::Equal => {
                [-own.ups, own.ups].map(|ups| !UpStar { ups, ..own }.is_at_least_zero())
            }
            sign => [sign.is_gt(), sign.is_lt()],
        };
        let general = |options: [Vec<&[bool; 2]>; 2]| {
            [0, 1].map(|side| options[side].iter().any(|wins| !wins[1 - side]))
        };
        OutcomeClass::of(self.fold(simple, general))
    }

    /// The day on which it is born: the most moves in its canonical form.
    pub fn birthday(&self) -> BigInt {
        self.fold(birthday_of, |options| {
            options
                .into_iter()
                .flatten()
                .max()
                .cloned()
                .unwrap_or_default()
                + 1
        })
    }

    /// Its stops at every temperature from 0.
    pub fn thermograph(&self) -> Thermograph {
        self.fold(
            |number, _| Thermograph::mast(number),
            Thermograph::of_options,
        )
    }

    /// The number at which play stops, if this side starts and nobody moves in a number.
    pub fn stop(&self, side: Player) -> Dyadic {
        let mut forms = Forms::default();
        let form = forms.import(self);
        forms.stop(form, side).clone()
    }

    /// What each of many copies is worth.
    pub fn mean(&self) -> Dyadic {
        self.thermograph().mean()
    }

    /// How much a move in it is worth. For a number with the denominator d it is -1/d.
    pub fn temperature(&self) -> Dyadic {
        match self.as_number() {
            Some(number) => Dyadic::new((-1).into(), number.exponent()),
            None => self.thermograph().top(),
        }
    }

    /// Its text; `None` if that would pass 16 MB or 1,000 levels.
    pub fn text(&self) -> Option<String> {
        self.text_within(super::write::LONGEST)
    }

    /// Its text, or `{…}` if that would pass so many bytes.
    pub(crate) fn elided_past(&self, bytes: usize) -> String {
        self.text_within(bytes).unwrap_or_else(|| "{…}".to_owned())
    }

    pub(crate) fn text_within(&self, bytes: usize) -> Option<String> {
        let mut forms = Forms::default();
        let form = forms.import(self);
        forms.text(form, bytes).ok()
    }

    fn combined(
        &self,
        other: &Canonical,
        budget: &Budget,
        operation: &dyn Fn(&mut Forms, Form, Form) -> Result<Form, Halt>,
    ) -> Result<Canonical, Failure> {
        let mut forms = Forms::new(budget);
        let [own, other] = [self, other].map(|value| forms.import(value));
        let form = operation(&mut forms, own, other)?;
        Ok(forms.export(form)?)
    }

    /// The options of a side in its canonical form.
    pub fn options(&self, side: Player, budget: &Budget) -> Result<Vec<Canonical>, Failure> {
        if let Some(number) = self.as_number() {
            return Ok(Vec::from_iter(number.option(side).map(Canonical::from)));
        }
        let mut forms = Forms::new(budget);
        let form = forms.import(self);
        let options = forms.in_order(form, side)?.into_iter();
        options.map(|own| Ok(forms.export(own)?)).collect()
    }

    /// Like `+`, within a budget.
    pub fn checked_add(&self, other: &Canonical, budget: &Budget) -> Result<Canonical, Failure> {
        self.combined(other, budget, &Forms::sum)
    }

    /// Like `-`, within a budget.
    pub fn checked_sub(&self, other: &Canonical, budget: &Budget) -> Result<Canonical, Failure> {
        self.combined(other, budget, &Forms::difference)
    }

    /// The sum of so many copies.
    pub fn checked_mul(&self, count: u64, budget: &Budget) -> Result<Canonical, Failure> {
        self.combined(self, budget, &|forms, own, _| forms.multiple(own, count))
    }

    /// Like `partial_cmp`, within a budget. `None` if they are confused: whoever starts in their difference wins.
    pub fn checked_cmp(
        &self,
        other: &Canonical,
        budget: &Budget,
    ) -> Result<Option<Ordering>, Failure> {
        let mut forms = Forms::new(budget);
        let [own, other] = [self, other].map(|value| forms.import(value));
        Ok(forms.compare(own, other)?)
    }

    /// The game in which each move is taxed by a number that is at least 0, until nobody wants to move.
    pub fn cooled(&self, tax: &Canonical, budget: &Budget) -> Result<Canonical, Failure> {
        let Some(tax) = tax.as_number().filter(|tax| **tax >= Dyadic::ZERO) else {
            return Err(Error::new(say!("bad-cooling", tax = crate::rules::brief(tax))).into());
        };
        self.combined(self, budget, &|forms, own, _| forms.cooled(own, tax))
    }

    /// The game in which each move that is not in a number earns a bonus.
    pub fn heated(&self, bonus: &Canonical, budget: &Budget) -> Result<Canonical, Failure> {
        self.combined(bonus, budget, &Forms::heated)
    }

    /// About how many ups it is worth. `None` unless it is all small: both players can move wherever one can.
    pub fn atomic_weight(&self, budget: &Budget) -> Result<Option<Canonical>, Failure> {
        let mut forms = Forms::new(budget);
        let form = forms.import(self);
        let weight = forms.atomic_weight(form, &mut HashMap::new())?;
        Ok(weight.map(|own| forms.export(own)).transpose()?)
    }
}

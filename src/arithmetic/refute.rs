//! Refutes a formula: the search runs, and is given the axioms that its fractions break.

use hashbrown::{HashMap, HashSet};

use super::axioms::{self, Axioms};
use super::encoder::Encoder;
use super::model::Model;
use super::search::Search;
use super::{ArrayId, Halt, Prop, Shape, Term, checker, smtlib};
use crate::budget::Budget;

/// How often products are widened, and how often a case is made of the value of a factor or a call.
const WIDENINGS: usize = 2;
const PINS: usize = 24;
const TERM_FUEL: u64 = 60;
const STEP_FUEL: u64 = 3000;
/// The most items of an array in an assignment.
const LONGEST: i128 = 1 << 12;

/// Evidence that a formula has no solution. Only a certificate that was replayed gives one.
#[derive(Clone, Debug)]
pub(crate) struct Refutation {
    /// The formula with the axioms and lemmas that it needed, in SMT-LIB.
    pub(crate) script: String,
}

/// Values under which no contradiction was found. They may still not solve the formula.
pub(crate) struct Assignment<'a> {
    values: HashMap<Term<'a>, i128>,
    /// An array, a place, and the item there.
    items: Vec<(ArrayId, i128, i128)>,
}

pub(crate) enum Decision<'a> {
    Refuted(Refutation),
    Open(Assignment<'a>),
}

impl<'a> Assignment<'a> {
    fn of(encoder: &Encoder<'a>, search: &Search<'_>) -> Assignment<'a> {
        let value = |term| Some(search.floor(encoder.known(term)?));
        let model = Model::new(encoder, search);
        let item = |&term: &Term<'a>| match *term.shape() {
            Shape::Item(array, place) => Some((array, model.value(place)?, value(term)?)),
            _ => None,
        };
        let named = encoder.named.iter();
        Assignment {
            values: named
                .clone()
                .filter_map(|&own| Some((own, value(own)?)))
                .collect(),
            items: named.filter_map(item).collect(),
        }
    }

    pub(crate) fn value(&self, variable: Term<'a>) -> i128 {
        self.values.get(&variable).copied().unwrap_or(0)
    }

    /// An item that the formula did not read is a copy of its neighbour.
    pub(crate) fn items(&self, array: ArrayId, length: i128) -> Vec<i128> {
        let item = |place: i128| {
            let known = self.items.iter().filter(|own| own.0 == array);
            let inside = known.filter(|own| (0..length).contains(&own.1));
            let nearest = inside.min_by_key(|own| own.1.abs_diff(place));
            nearest.map_or(0, |own| own.2)
        };
        (0..length.min(LONGEST)).map(item).collect()
    }
}

struct Attempt<'a, 'b> {
    encoder: Encoder<'a>,
    search: Search<'b>,
    axioms: Axioms<'a>,
    /// Instances of axioms that the search has not been given.
    waiting: Vec<Prop<'a>>,
    offered: HashSet<Prop<'a>>,
    widenings: usize,
    pins: usize,
    budget: &'b Budget,
}

impl<'a> Attempt<'a, '_> {
    fn assert_all(&mut self, props: Vec<Prop<'a>>) -> Result<bool, Halt> {
        props.iter().try_for_each(|&own| self.encoder.assert(own))?;
        Ok(!props.is_empty())
    }

    fn unoffered(&mut self, mut props: Vec<Prop<'a>>) -> Vec<Prop<'a>> {
        props.retain(|&own| own.as_truth() != Some(true) && self.offered.insert(own));
        props
    }

    /// Asserts the waiting axioms that have this truth in the fractions.
    fn assert_waiting(&mut self, truth: Option<bool>) -> Result<bool, Halt> {
        let model = Model::new(&self.encoder, &self.search);
        let chosen = self
            .waiting
            .extract_if(.., |own| model.holds(*own) == truth);
        let chosen = Vec::from_iter(chosen);
        self.budget.spend(TERM_FUEL * model.work())?;
        self.assert_all(chosen)
    }

    /// Asserts the axioms that some source finds broken in the fractions.
    fn assert_broken(&mut self, source: fn(&Model<'_, 'a>) -> Vec<Prop<'a>>) -> Result<bool, Halt> {
        let model = Model::new(&self.encoder, &self.search);
        let broken = source(&model);
        self.budget
            .spend(TERM_FUEL * (model.work() + self.encoder.named.len() as u64))?;
        let broken = self.unoffered(broken);
        self.assert_all(broken)
    }

    fn offer_more_axioms(&mut self) -> bool {
        let more = self.axioms.next_tier();
        let has_more = more.is_some();
        let more = self.unoffered(more.unwrap_or_default());
        self.waiting.extend(more);
        has_more
    }

    fn widen(&mut self) -> bool {
        let is_wider = self.widenings < WIDENINGS && self.search.widen(&mut self.encoder.problem);
        self.widenings += usize::from(is_wider);
        is_wider
    }

    fn pin(&mut self) -> Result<bool, Halt> {
        self.pins += 1;
        Ok(self.pins <= PINS
            && (self.search.pin_factor(&mut self.encoder.problem)?
                || self.assert_broken(axioms::wrong_values)?))
    }

    /// Gives the search something more to go on, the cheapest first. False if there is nothing.
    fn refine(&mut self) -> Result<bool, Halt> {
        Ok(self.assert_broken(axioms::broken_congruences)?
            || self.assert_waiting(Some(false))?
            || self.search.multiply(&mut self.encoder.problem)?
            || self.search.cancel(&mut self.encoder.problem)?
            || self.assert_waiting(None)?
            || self.search.split(&mut self.encoder.problem)?
            || self.offer_more_axioms()
            || self.widen()
            || self.search.split_blindly(&mut self.encoder.problem)?
            || self.pin()?)
    }
}

/// Shows that no values of the variables and arrays make the formula true, if it can.
pub(crate) fn refute<'a>(formula: Prop<'a>, budget: &Budget) -> Result<Decision<'a>, Halt> {
    let store = formula.store();
    let mut attempt = Attempt {
        encoder: Encoder::new(store),
        search: Search::new(budget),
        axioms: Axioms::new(formula),
        waiting: Vec::new(),
        offered: HashSet::new(),
        widenings: 0,
        pins: 0,
        budget,
    };
    attempt.encoder.assert(formula)?;
    attempt.offer_more_axioms();
    loop {
        if let Some(steps) = attempt.search.run(&mut attempt.encoder.problem)? {
            let needed = checker::replay(&attempt.encoder.problem, steps);
            debug_assert!(needed.is_some(), "the search made a false certificate");
            let Some(needed) = needed else { break };
            budget.count(STEP_FUEL * needed.len() as u64);
            let script = smtlib::script(&attempt.encoder, &needed);
            store.check()?;
            return Ok(Decision::Refuted(Refutation { script }));
        }
        if !attempt.refine()? {
            break;
        }
    }
    store.check()?;
    Ok(Decision::Open(Assignment::of(
        &attempt.encoder,
        &attempt.search,
    )))
}

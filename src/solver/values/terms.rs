//! The terms of a position: its regions or else the whole, each with its value and its moves.

use std::ops::ControlFlow;
use std::sync::Arc;

use hashbrown::HashMap;

use crate::budget::{Budget, MILLION, Stop};
use crate::cells::{Declined, SidedBoard, SidedStore};
use crate::exact::Walk;
use crate::learn::numbers::{NumberLaw, sampled_step};
use crate::message::say;
use crate::pattern::{Aim, Instance, Search, Subject, find_step};
use crate::rules::{Error, Evaluator, Fault, GO_ON, Position, Step, Value};
use crate::solver::goal::{Asked, Origin, Wanted};
use crate::solver::{Basis, Failure, Means, Move, Player, Question, Solver};
use crate::value::Halt;
use crate::value::canonical::{Dyadic, Form, Forms, UpStar};
use crate::value::misere::ReducedForms;

/// The fuel for computing a value before a law is sought, and once one is known.
const BEFORE_LAW: u64 = 800 * MILLION;
const BESIDE_LAW: u64 = 2 * MILLION;
/// The fuel for the exact values that a law is fitted to.
const EXAMPLE_FUEL: u64 = 250 * MILLION;
/// The smaller nimbers that are tried as the aim of a move.
const AIMS: u64 = 256;

/// How partisan positions are valued.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::solver) enum Way {
    Exactly,
    /// Only if they fall into regions that bit masks can search.
    ByRegions,
    /// By a law, where it covers them.
    ByLaw,
    /// Exactly if that is quick, or if there is no law.
    Either,
}

/// What a solver keeps of the values in its game.
#[derive(Default)]
pub(in crate::solver) struct ValueWork {
    walk: Option<Box<Walk<Forms>>>,
    pub(super) misere_walk: Option<Box<Walk<ReducedForms>>>,
    cells: Cells,
    terms: HashMap<Position, Vec<Term>>,
    /// What those terms hold.
    term_bytes: usize,
    /// `Some(None)` if one was sought in vain.
    law: Option<Option<Arc<NumberLaw>>>,
}

#[derive(Default)]
enum Cells {
    #[default]
    Untried,
    InUse(Box<SidedStore>),
    /// Some position was declined, so later ones are unlikely to fare better.
    Declined,
}

#[derive(Clone)]
pub(super) struct Term {
    pub(super) value: Form,
    pub(super) basis: Basis,
    pub(super) pattern: Option<Arc<str>>,
    source: Source,
}

#[derive(Clone)]
enum Source {
    Walk,
    Region(Arc<SidedBoard>, usize),
    Grundy(u64),
    Law(Arc<NumberLaw>),
}

/// Whether a move that leaves a term with this value wins.
pub(super) type Wins<'a> = &'a mut dyn FnMut(&mut Forms, Form) -> Result<bool, Halt>;

impl Term {
    fn computed(value: Form, source: Source) -> Term {
        Term {
            value,
            basis: Basis::Computed,
            pattern: None,
            source,
        }
    }

    /// Its number among the regions of its position, if there are several.
    pub(super) fn region(&self) -> Option<usize> {
        match &self.source {
            Source::Region(board, region) if board.regions() > 1 => Some(*region),
            _ => None,
        }
    }
}

impl ValueWork {
    pub(in crate::solver) fn positions(&self) -> usize {
        let walked = self.walk.as_ref().map_or(0, |walk| walk.positions());
        let reduced = self.misere_walk.as_ref().map_or(0, |walk| walk.positions());
        match &self.cells {
            Cells::InUse(store) => walked + reduced + store.positions(),
            _ => walked + reduced,
        }
    }

    /// How the values were computed, for `--verbose`.
    pub(in crate::solver) fn methods(&self) -> Vec<String> {
        let mut methods = Vec::new();
        if let Cells::InUse(store) = &self.cells {
            methods.push(say!("values-on-masks", regions = store.positions()));
        }
        methods.extend(
            self.walk
                .iter()
                .map(|walk| say!("values-by-walk", positions = walk.positions())),
        );
        methods.extend(
            self.misere_walk
                .iter()
                .map(|walk| say!("reduced-by-walk", positions = walk.positions())),
        );
        methods
    }

    pub(in crate::solver) fn bytes(&self) -> usize {
        let walked = self.walk.as_ref().map_or(0, |walk| walk.bytes());
        let reduced = self.misere_walk.as_ref().map_or(0, |walk| walk.bytes());
        match &self.cells {
            Cells::InUse(store) => self.term_bytes + walked + reduced + store.bytes(),
            _ => self.term_bytes + walked + reduced,
        }
    }
}

fn fault(failure: Failure) -> Fault {
    match failure {
        Failure::Invalid(error) => Fault::Error(error),
        Failure::Unknown(reason) => Fault::TooLarge(Error::new(reason)),
    }
}

impl Solver {
    /// Leaves `forms` with some budget of its own.
    pub(super) fn terms(
        &mut self,
        forms: &mut Forms,
        position: &Position,
        way: Way,
        budget: &Budget,
    ) -> Result<Vec<Term>, Fault> {
        if !self.game.rules().partisan
            && let Some(term) = self.nimber_term(forms, position, budget)?
        {
            return Ok(vec![term]);
        }
        let may_guess = self.game.rules().partisan && self.means != Means::Search;
        if may_guess && way == Way::Either && self.means != Means::Patterns {
            let has_law = matches!(self.values.law, Some(Some(_)));
            let fuel = if has_law { BESIDE_LAW } else { BEFORE_LAW };
            match self.exact_terms(forms, position, way, &budget.with_fuel(fuel)) {
                Err(Fault::Stopped(_) | Fault::TooLarge(_)) => budget.check()?,
                result => return result,
            }
        }
        if may_guess
            && matches!(way, Way::ByLaw | Way::Either)
            && let Some(term) = self.law_term(forms, position, budget)?
        {
            return Ok(vec![term]);
        }
        self.exact_terms(forms, position, way, budget)
    }

    fn nimber_term(
        &mut self,
        forms: &mut Forms,
        position: &Position,
        budget: &Budget,
    ) -> Result<Option<Term>, Fault> {
        let instance = self.instance(Player::Left, std::slice::from_ref(position));
        let asked = Asked::new(instance.clone(), Wanted::Everything, Origin::User);
        let answer = self.settle(asked, budget).map_err(fault)?;
        let (grundy, basis, pattern) = match (answer.grundy, answer.conjectured_grundy) {
            (Some(grundy), _) => (grundy, answer.basis, answer.pattern),
            (_, Some(grundy))
                if let Some(law) =
                    self.knowledge
                        .best(&self.game, Subject::Grundy, Some(&instance))
                    && law.proved().is_none() =>
            {
                (
                    grundy,
                    law.basis(),
                    Some(law.statement().sentence(&self.game).to_string()),
                )
            }
            _ => return Ok(None),
        };
        let star = grundy.big().and_then(|own| u64::try_from(own).ok());
        let star = star.ok_or(Halt::TooLarge)?;
        Ok(Some(Term {
            value: forms.simple(Dyadic::ZERO, UpStar::star(star)),
            basis,
            pattern: pattern.map(Arc::from),
            source: Source::Grundy(star),
        }))
    }

    pub(super) fn exact_terms(
        &mut self,
        forms: &mut Forms,
        position: &Position,
        way: Way,
        budget: &Budget,
    ) -> Result<Vec<Term>, Fault> {
        if let Some(terms) = self.values.terms.get(position) {
            return Ok(terms.clone());
        }
        forms.set_budget(budget);
        match self.region_terms(forms, position, budget)? {
            Some(terms) => Ok(terms),
            None if way == Way::ByRegions => Err(Halt::TooLarge.into()),
            None => Ok(vec![Term::computed(
                self.walked(forms, position, budget)?,
                Source::Walk,
            )]),
        }
    }

    fn walked(
        &mut self,
        forms: &mut Forms,
        position: &Position,
        budget: &Budget,
    ) -> Result<Form, Fault> {
        let walk = self
            .values
            .walk
            .get_or_insert_with(|| Walk::new(&self.game).into());
        let value = walk.value(forms, position, budget);
        value.map_err(|fault| fault.map(|error| error.within(self.game.source())))
    }

    fn region_terms(
        &mut self,
        forms: &mut Forms,
        position: &Position,
        budget: &Budget,
    ) -> Result<Option<Vec<Term>>, Fault> {
        let work = &mut self.values;
        if let Cells::Untried = work.cells {
            work.cells =
                SidedStore::new(&self.game).map_or(Cells::Declined, |own| Cells::InUse(own.into()));
        }
        let Cells::InUse(store) = &mut work.cells else {
            return Ok(None);
        };
        let board = match store.read(position, budget) {
            Ok(board) => Arc::new(board),
            Err(Declined::Stopped(stop)) => return Err(stop.into()),
            Err(Declined::Unsuited) => {
                // Earlier terms still need the store.
                if work.terms.is_empty() {
                    work.cells = Cells::Declined;
                }
                return Ok(None);
            }
        };
        let mut terms = Vec::new();
        for region in 0..board.regions() {
            let value = store.value(&board, region, forms, budget)?;
            terms.push(Term::computed(
                value,
                Source::Region(Arc::clone(&board), region),
            ));
        }
        // A board with no move tells nothing of whether the game suits masks.
        if !terms.is_empty() {
            work.term_bytes += board.bytes();
            budget.fits(work.term_bytes)?;
            work.terms.insert(position.clone(), terms.clone());
        }
        Ok(Some(terms))
    }

    /// The law of the values, if they are all numbers and have one. `like` has the letters that it must cover.
    pub(super) fn number_law(
        &mut self,
        forms: &mut Forms,
        like: &[Position],
        budget: &Budget,
    ) -> Result<Option<Arc<NumberLaw>>, Stop> {
        if let Some(law) = &self.values.law {
            return Ok(law.clone());
        }
        let game = self.game.clone();
        let solving = budget.with_fuel(EXAMPLE_FUEL);
        forms.set_budget(&solving);
        let mut oracle = |position: &Position| match self.walked(forms, position, &solving) {
            Ok(value) => Ok(forms.as_number(value).cloned()),
            Err(_) => budget.check().map(|()| None),
        };
        let law = NumberLaw::learn(&game, like, &mut oracle, budget)?.map(Arc::new);
        Ok(self.values.law.insert(law).clone())
    }

    /// Whether a law gives the value of one of these positions.
    pub(super) fn has_law_for(
        &mut self,
        forms: &mut Forms,
        parts: &[Position],
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let law = self.number_law(forms, parts, budget)?;
        Ok(law.is_some_and(|law| {
            parts
                .chunks(1)
                .any(|own| law.value(&self.game, own, budget).is_some())
        }))
    }

    fn law_term(
        &mut self,
        forms: &mut Forms,
        position: &Position,
        budget: &Budget,
    ) -> Result<Option<Term>, Stop> {
        let parts = std::slice::from_ref(position);
        let Some(law) = self.number_law(forms, parts, budget)? else {
            return Ok(None);
        };
        if law.is_refuted_at(&self.game, position, budget) {
            self.values.law = Some(None);
            return Ok(None);
        }
        let value = law.value(&self.game, parts, budget);
        budget.check()?;
        Ok(value.map(|value| Term {
            value: forms.number(value),
            basis: Basis::Conjectured {
                checked: law.checked,
            },
            pattern: Some(law.sentence(&self.game).into()),
            source: Source::Law(law),
        }))
    }

    /// The first move of a side in a position that `accepts`, as the plain evaluator makes it.
    pub(super) fn first_step(
        &mut self,
        position: &Position,
        side: Player,
        budget: &Budget,
        accepts: &mut dyn FnMut(&mut Solver, &Step) -> Result<bool, Fault>,
    ) -> Result<Option<Step>, Fault> {
        let game = self.exact.game.clone();
        let mut evaluator = Evaluator::new(&game, budget);
        evaluator.left = side == Player::Left;
        let mut found = None;
        let _: ControlFlow<()> = evaluator.moves(position, &mut |evaluator, step| {
            if !accepts(self, &step)? {
                return GO_ON;
            }
            let variables = evaluator.variables(step.rule);
            found = Some(Step { variables, ..step });
            Ok(ControlFlow::Break(()))
        })?;
        Ok(found)
    }

    /// A winning move in a term of a position, and the value that it leaves of the term.
    /// `star` is the nimber in the value of the whole sum.
    pub(super) fn winning_step(
        &mut self,
        forms: &mut Forms,
        (position, term): (&Position, &Term),
        (side, star): (Player, u64),
        wins: Wins<'_>,
        budget: &Budget,
    ) -> Result<Option<(Step, Form)>, Fault> {
        let mut left = Form::ZERO;
        let step = match &term.source {
            Source::Walk => self.first_step(position, side, budget, &mut |this, step| {
                let values = step.to.iter().map(|part| this.walked(forms, part, budget));
                let values = values.collect::<Result<Vec<_>, _>>()?;
                left = forms.total(&values)?;
                Ok(wins(forms, left)?)
            })?,
            Source::Region(board, region) => {
                let Cells::InUse(store) = &mut self.values.cells else {
                    return Ok(None);
                };
                for (index, value) in store.options(board, *region, side, forms, budget)? {
                    if wins(forms, value)? {
                        let to = [board.after(index)];
                        let step = self
                            .first_step(position, side, budget, &mut |_, step| Ok(step.to == to))?;
                        return Ok(step.map(|step| (step, value)));
                    }
                }
                None
            }
            Source::Law(law) => sampled_step(&self.game, position, side, budget, &mut |step| {
                law.value(&self.game, &step.to, budget)
                    .is_some_and(|value| {
                        left = forms.number(value);
                        wins(forms, left) == Ok(true)
                    })
            }),
            Source::Grundy(own) => {
                let aims = [own ^ star, own ^ star ^ 1].into_iter().chain(0..AIMS);
                for aim in aims.filter(|aim| aim < own) {
                    let value = forms.simple(Dyadic::ZERO, UpStar::star(aim));
                    if wins(forms, value) == Ok(true) {
                        let step =
                            self.step_to_nimber(position, [*own, aim], term.basis, budget)?;
                        return Ok(step.map(|step| (step, value)));
                    }
                }
                None
            }
        };
        Ok(step.map(|step| (step, left)))
    }

    /// A move from one Grundy value to a smaller one, as sure as `basis`.
    fn step_to_nimber(
        &mut self,
        position: &Position,
        [own, aim]: [u64; 2],
        basis: Basis,
        budget: &Budget,
    ) -> Result<Option<Step>, Fault> {
        let instance = Instance::of(&self.game, position.clone());
        let leads = |this: &mut Solver, to: &[Position]| {
            let answer = this.answer(Question::of(to, true), budget).ok();
            answer
                .is_some_and(|own| own.grundy == Some(aim.into()) && own.basis.is_as_sure_as(basis))
        };
        let hinted = self.moves_by_values(&instance, &(own ^ aim).into(), budget);
        let is_guessed = matches!(basis, Basis::Conjectured { .. });
        if let Some(Move {
            to,
            variables,
            rule,
            points,
            ..
        }) = hinted.into_iter().flatten().next()
            && (is_guessed || leads(self, &to))
            && let Some(rule) = self
                .game
                .rules()
                .moves
                .iter()
                .position(|own| own.span == rule)
        {
            return Ok(Some(Step {
                to,
                score: points,
                rule,
                variables,
            }));
        }
        let aim = Aim {
            numbers: vec![Value::from(aim)],
            changes: Vec::new(),
        };
        match find_step(&instance, 0, &aim, budget, &mut |step| {
            leads(self, &step.to)
        }) {
            Search::Found(_, step) => Ok(Some(step)),
            _ => self.first_step(position, Player::Left, budget, &mut |this, step| {
                Ok(leads(this, &step.to))
            }),
        }
    }
}

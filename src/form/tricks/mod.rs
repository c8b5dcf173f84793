//! The contestant's standard tricks: rules that give the same values as those that were written, in fewer steps.
//!
//! The quicker rules have an error wherever the written ones do, and perhaps elsewhere. Whoever meets one goes back
//! to the written rules.

mod bounds;
mod cases;
mod draft;
mod equations;
mod lists;
mod prefixes;
mod quotients;
#[cfg(test)]
mod tests;

use draft::Draft;

use super::{Move, Positions, Raiser, specialise};
use crate::budget::Budget;
use crate::message::messages;
use crate::rules::{Clause, Evaluator, Expr, Fault, Game, Position, Rule, Step};

messages! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub(crate) enum Trick {
        PrefixSums,
        JoinedLoops,
        Cases,
        Equation,
        Divisors,
        Residue,
        Bound,
        Hoisted,
        EqualParts,
        EqualQuotients,
    }
}

messages! {
    /// For `--verbose`.
    enum Applied {
        Line { line: usize, trick: Trick },
    }
}

/// A game with quicker rules. Each position has moves of the same values as before. They are the same moves,
/// except that of more than three equal parts, pairs may be left out.
pub(crate) struct Quickened {
    pub(crate) game: Game,
    written: Game,
    /// For each rule.
    origins: Vec<Origin>,
    /// With the line of each.
    tricks: Vec<(usize, Trick)>,
}

/// The written rule that a quicker one comes from.
struct Origin {
    rule: usize,
    /// The item of each of its loops, in the variables of the quicker rule. `None` if it has kept those loops.
    items: Option<Vec<Expr>>,
}

/// The moves that are the same as a draft's, if a trick applies to it.
type Rewrite = fn(&Draft<'_>) -> Option<Vec<Move>>;

/// Tried in this order, again and again.
const REWRITES: [(Trick, Rewrite); 14] = [
    (Trick::JoinedLoops, lists::joined),
    (Trick::JoinedLoops, lists::from_any),
    (Trick::Cases, lists::by_items),
    (Trick::Cases, cases::by_equations),
    (Trick::Equation, equations::with_fixed_slope),
    (Trick::Divisors, equations::by_factors),
    (Trick::Equation, equations::with_any_slope),
    (Trick::Equation, equations::by_roots),
    (Trick::Divisors, equations::by_divisors),
    (Trick::Residue, equations::by_residue),
    (Trick::Equation, bounds::pinned),
    (Trick::Equation, equations::for_outer),
    (Trick::Bound, bounds::solved),
    (Trick::Cases, cases::by_extremes),
];

/// The most rewrites of one rule, and the most rules that are looked at.
const MOST_STEPS: usize = 40;
const MOST_RULES: usize = 64;
/// The fuel for looking at one move.
const STEP_FUEL: u64 = 300_000;

/// `None` if no trick applies.
pub(crate) fn quicken(written: &Game, budget: &Budget) -> Option<Quickened> {
    if !written.rules().is_basic() || written.rules().moves.len() > MOST_RULES {
        return None;
    }
    let mut rules = specialise(written, 0).rules().clone();
    let summed = prefixes::sum_in_advance(written, &mut rules, budget);
    let line = |span| written.source().line(span);
    let mut tricks = Vec::from_iter(summed.into_iter().map(|at| (line(at), Trick::PrefixSums)));
    // One slot is spare, for the comprehensions that tricks write.
    rules.slots += 1;
    let game = written.with_rules(rules.clone());
    let positions = Positions::of(&game).ok()?;
    let mut origins = Vec::new();
    for rule in std::mem::take(&mut rules.moves) {
        let mut own = written.rules().moves.iter();
        let place = own.position(|own| own.span == rule.span)?;
        let mut used = Vec::new();
        let rewritten = rewritten(&positions, &rule, &mut used, budget);
        tricks.extend(used.into_iter().map(|trick| (line(rule.span), trick)));
        for (rule, items) in rewritten.unwrap_or(vec![(rule, None)]) {
            let binders = rule.clauses.iter().filter_map(Clause::binder);
            let slots = binders.flat_map(|binder| binder.slots());
            rules.slots = slots.fold(rules.slots, |most, (slot, _)| most.max(slot + 1));
            rules.moves.push(rule);
            origins.push(Origin { rule: place, items });
        }
    }
    tricks.sort_unstable();
    tricks.dedup();
    (!tricks.is_empty()).then(|| Quickened {
        game: written.with_rules(rules),
        written: written.clone(),
        origins,
        tricks,
    })
}

/// The rules that take the place of one, each with the items of the old loops. Adds the tricks to `used`.
fn rewritten(
    positions: &Positions,
    rule: &Rule,
    used: &mut Vec<Trick>,
    budget: &Budget,
) -> Option<Vec<(Rule, Option<Vec<Expr>>)>> {
    let mut clauses = rule.clauses.iter();
    clauses.find(|clause| matches!(clause, Clause::For(..)))?;
    let game = positions.game();
    let raiser = Raiser::new(game);
    budget.count(STEP_FUEL);
    let mut first = Move::as_written(game, &positions.facts, rule).ok()?;
    // No turn that is left out may hide an error.
    let hazards = std::mem::take(&mut first.hazards);
    let mut tricks = Vec::new();
    let mut probe = |hazard| {
        raiser.probe(hazard).or_else(|| {
            tricks.push(Trick::Hoisted);
            raiser.probe(&hazard.before_loops())
        })
    };
    let probes = hazards.iter().map(|own| probe(own).map(Clause::If));
    let probes: Vec<Clause> = probes.collect::<Option<_>>()?;
    let mut waiting = vec![first];
    let mut done = Vec::new();
    while let Some(lowered) = waiting.pop() {
        let draft = Draft::new(lowered, positions);
        let mut rewrites = REWRITES.iter().filter(|_| tricks.len() < MOST_STEPS);
        budget.count(STEP_FUEL);
        match rewrites.find_map(|(trick, rewrite)| Some((trick, rewrite(&draft)?))) {
            Some((trick, moves)) => {
                tricks.push(*trick);
                waiting.extend(moves.into_iter().rev().filter(Move::may_be_made));
            }
            None => {
                let draft = Draft::new(bounds::made_strict(&draft), positions);
                done.extend(quotients::grouped(draft, &mut tricks));
            }
        }
    }
    let raised = |lowered: &Move| {
        let mut rule = lowered.rule(game)?;
        rule.clauses.splice(..0, probes.iter().cloned());
        Some((rule, Some(raiser.terms(&lowered.items))))
    };
    let is_changed = !tricks.is_empty() && !done.is_empty();
    let rules = is_changed.then(|| done.iter().map(raised).collect::<Option<_>>())??;
    used.append(&mut tricks);
    Some(rules)
}

impl Quickened {
    /// Each trick, for `--verbose`.
    pub(crate) fn methods(&self) -> Vec<String> {
        let applied = |&(line, trick): &(usize, Trick)| Applied::Line { line, trick }.to_string();
        self.tricks.iter().map(applied).collect()
    }

    /// The move of the written rules that stands for the one of this rule that `quick` is visiting.
    pub(crate) fn written_step(
        &self,
        quick: &mut Evaluator<'_>,
        position: &Position,
        rule: usize,
    ) -> Result<Option<Step>, Fault> {
        let origin = &self.origins[rule];
        let mut items = origin.items.iter().flatten();
        let mut evaluator = Evaluator::new(&self.written, quick.budget);
        evaluator.left = quick.left;
        evaluator.enter(&position.0);
        let step = evaluator.step_by(origin.rule, &mut |binder, _| match items.next() {
            Some(item) => quick.eval(item).ok(),
            None => Some(quick.bound_to(binder)),
        })?;
        let variables = evaluator.variables(origin.rule);
        Ok(step.map(|step| Step { variables, ..step }))
    }
}

//! Every winning move. Where the moves are too many to try, a law is solved for them.

use std::ops::ControlFlow;

use hashbrown::HashSet;

use super::{Answer, Basis, Failure, Finding, Move, Player, Question, Solver};
use crate::arrange::Arrange;
use crate::budget::{Budget, MILLION};
use crate::exact::Outcome;
use crate::message::messages;
use crate::pattern::{Sought, Subject, narrow};
use crate::rules::{Evaluator, Expr, Fault, GO_ON, Game, Kind, Position, Step, Value};

/// The most moves that are tried one by one.
const TRIED: usize = 400_000;
const FEW: usize = 5000;
const LAW_FUEL: u64 = 3000 * MILLION;

messages! {
    enum Unlisted {
        ManyMoves,
        NoValue,
    }
}

/// A formula of the Grundy values or the losses, and rules that were solved for it.
struct Solved {
    game: Game,
    subject: Subject,
    formula: Expr,
    /// Holds the value that a move should leave.
    wanted: usize,
}

impl Solved {
    fn new(game: &Game, subject: Subject, formula: Expr) -> Solved {
        let mut rules = game.rules().clone();
        let wanted = rules.slots;
        let goal = Expr::from(Kind::Local(wanted));
        let sought = match subject {
            Subject::Grundy => Sought::Number(&goal),
            _ => Sought::Truth,
        };
        for rule in &mut rules.moves {
            if let Some(narrowed) = narrow(game.rules(), rule, &formula, sought, wanted + 1) {
                *rule = narrowed.rule;
            }
        }
        Solved {
            game: game.with_rules(rules),
            subject,
            formula,
            wanted,
        }
    }

    fn value(&self, reader: &mut Evaluator<'_>, parts: &[Position]) -> Result<Value, Fault> {
        parts.iter().try_fold(Value::Int(0), |all, part| {
            reader.enter(&part.0);
            let own = reader.eval(&self.formula)?;
            Ok(match self.subject {
                Subject::Grundy => all.xor(&own),
                _ => own.is_true().into(),
            })
        })
    }

    fn steps(
        &self,
        parts: &[Position],
        most: usize,
        budget: &Budget,
    ) -> Result<Vec<(usize, Step)>, Fault> {
        let mut reader = Evaluator::new(&self.game, budget);
        let mut walker = Evaluator::new(&self.game, budget);
        let total = self.value(&mut reader, parts)?;
        let mut found = Vec::new();
        let mut seen = HashSet::new();
        for (part, position) in parts.iter().enumerate() {
            let wanted = match self.subject {
                Subject::Grundy => total.xor(&self.value(&mut reader, &parts[part..=part])?),
                _ => Value::Int(1),
            };
            walker.set(self.wanted, wanted.clone());
            seen.clear();
            let flow = walker.moves(position, &mut |_, step| {
                if self.value(&mut reader, &step.to)? == wanted && seen.insert(sorted(&step.to)) {
                    found.push((part, step));
                }
                budget.fits(200 * found.len())?;
                if found.len() < most {
                    GO_ON
                } else {
                    Ok(ControlFlow::Break(()))
                }
            })?;
            if flow.is_break() {
                break;
            }
        }
        Ok(found)
    }
}

fn sorted(parts: &[Position]) -> Vec<Position> {
    let mut parts = parts.to_vec();
    parts.arrange();
    parts
}

impl Solver {
    /// The formula of a law, if it gives the worth of all that a move can leave of so many parts.
    fn solved(&self, finding: &Finding, parts: usize) -> Option<Solved> {
        let rules = self.game.rules();
        let statement = finding.statement();
        let is_total = statement.scope.is_total(&self.game);
        // A proof's domain is closed under the moves, but has no position at which a line has ended the game.
        let is_closed = is_total
            || finding.proved().is_some()
                && statement.scope.is_of_positions()
                && rules.endings.is_empty();
        let is_one_part = parts == 1 && !rules.splits() && !rules.partisan;
        let suits = statement.subject == Subject::Grundy
            || statement.subject == Subject::Losing && is_one_part;
        let formula = statement
            .formula(&self.game)
            .filter(|_| is_closed && suits)?;
        Some(Solved::new(&self.game, statement.subject, formula))
    }

    /// One that is known, on at least this basis.
    fn formula_for(
        &mut self,
        parts: &[Position],
        basis: Basis,
        budget: &Budget,
    ) -> Option<(Solved, Basis)> {
        let question = self.instance(Player::Left, parts);
        let mut laws = self.laws_at(&question, budget);
        laws.retain(|own| own.basis().is_as_sure_as(basis));
        laws.arrange_by(|own| own.statement().subject != Subject::Grundy);
        laws.iter()
            .find_map(|own| Some((self.solved(own, parts.len())?, own.basis())))
    }

    /// The first `most` of the different moves that win, by part and then in the order of the rules.
    /// The answer may come with the law that gave it.
    pub(crate) fn winning_moves(
        &mut self,
        Question { parts, left, .. }: Question<'_>,
        (answer, source): (&Answer, Option<&Finding>),
        most: usize,
        budget: &Budget,
    ) -> Result<(Vec<Move>, Basis), Failure> {
        let has_ended = self.has_ended(Question::of(parts, left), budget);
        if answer.outcome != Outcome::First || has_ended.map_err(Fault::into_failure)? {
            return Ok((Vec::new(), answer.basis));
        }
        let given = source.and_then(|own| Some((self.solved(own, parts.len())?, own.basis())));
        let mut law = given.or_else(|| self.formula_for(parts, answer.basis, budget));
        // A few moves are tried at once. Many are tried only where no law can be solved for them.
        for most_tried in [FEW, TRIED] {
            if law.is_some() {
                break;
            }
            if let Some(moves) = self.moves(parts, left, most_tried, budget)? {
                return self.tried(parts, left, moves, (answer, most), budget);
            }
            if most_tried == FEW {
                self.laws(
                    &Subject::all_of(self.game.rules()),
                    &budget.with_fuel(LAW_FUEL),
                );
                law = self.formula_for(parts, answer.basis, budget);
            }
        }
        let many = || Failure::Unknown(Unlisted::ManyMoves.to_string());
        let (solved, basis) = law.ok_or_else(many)?;
        let steps = solved
            .steps(parts, most, budget)
            .map_err(|fault| match fault {
                Fault::Stopped(_) => many(),
                other => other.into_failure(),
            })?;
        let moves = steps
            .into_iter()
            .map(|(part, step)| self.to_move(part, step));
        Ok((moves.collect(), answer.basis.and(basis)))
    }

    fn tried(
        &mut self,
        parts: &[Position],
        left: bool,
        moves: Vec<Move>,
        (answer, most): (&Answer, usize),
        budget: &Budget,
    ) -> Result<(Vec<Move>, Basis), Failure> {
        let mut basis = answer.basis;
        let mut found: Vec<Move> = Vec::new();
        let mut seen = HashSet::new();
        for made in moves {
            if found.len() == most {
                break;
            }
            let (wins, own) = match &answer.grundy {
                Some(total) if parts.len() > 1 => {
                    // What is left of the other parts has the value of this part and of the sum together.
                    let pair = [&made.to[..], &parts[made.part..=made.part]].concat();
                    let change = self.solve(&pair, budget)?;
                    let unknown = || Failure::Unknown(Unlisted::NoValue.to_string());
                    (change.grundy.ok_or_else(unknown)? == *total, change.basis)
                }
                _ => {
                    let worth = self.worth_of_move(parts, left, &made, budget)?;
                    (worth.outcome == Outcome::First, worth.basis)
                }
            };
            basis = basis.and(own);
            if wins && seen.insert((made.part, sorted(&made.to))) {
                found.push(made);
            }
        }
        Ok((found, basis))
    }
}

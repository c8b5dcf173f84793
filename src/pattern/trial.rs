//! Tests a guess: on all that was computed, and then against the rules at positions that no table reaches.

use std::cell::Cell;
use std::ops::ControlFlow;

use super::evidence::{letters, random_fields};
use super::steer::{Aim, ends, steer};
use super::{Evidence, Guess, Law, Subject};
use crate::budget::Budget;
use crate::rules::{Evaluator, FieldKind, GO_ON, Game, Position, Value};

/// Fewer positions than this support no guess.
const LEAST_EVIDENCE: usize = 24;

/// The guess, with its count of tests, if it passes them all.
pub(crate) fn trial(mut guess: Guess, evidence: &Evidence, budget: &Budget) -> Option<Guess> {
    let mut evaluators: Vec<Option<Evaluator<'_>>> = evidence.worlds.iter().map(|_| None).collect();
    // Only a formula, or an automaton that reads the params, speaks of other params.
    let is_general =
        evidence.is_opening || matches!(guess.law, Law::Formula(_)) && guess.reach.is_none();
    let rows = &evidence.rows;
    let count = evidence.rows.len();
    // A stride through the rows meets a failure sooner than a walk from the smallest.
    for row in (0..count.min(61))
        .map(|at| &rows[at * 7919 % count])
        .chain(rows)
        .filter(|row| is_general || row.world == 0)
    {
        let evaluator = evaluators[row.world]
            .get_or_insert_with(|| Evaluator::new(&evidence.worlds[row.world], budget));
        if guess.at(evaluator, &row.position)?.as_i64()? != row.value {
            return None;
        }
        if guess.checked % 256 == 255 {
            budget.check().ok()?;
        }
        guess.checked += 1;
    }
    guess.checked = rows
        .iter()
        .filter(|row| is_general || row.world == 0)
        .count() as u64;
    if (guess.checked as usize) < LEAST_EVIDENCE {
        return None;
    }
    let game = evidence.game();
    let slice = match &guess.law {
        Law::Period(period) if game.rules().fields.len() > 1 => {
            Some((period.axis, &rows[0].position))
        }
        _ => None,
    };
    let probing = budget.share(0.5, 0.4);
    let mut skipped = 0;
    let mut evaluator = Evaluator::new(game, budget);
    for (mut position, is_critical) in if evidence.is_opening {
        Vec::new()
    } else {
        probes(game, &[], budget)
    } {
        if let Some((axis, fixed)) = slice {
            position = Position(
                (0..fixed.0.len())
                    .map(|at| if at == axis { &position } else { fixed }.0[at].clone())
                    .collect(),
            );
        }
        if !is_critical && (skipped > 8 || probing.check().is_err()) {
            break;
        }
        budget.check().ok()?;
        // A formula that has no value beside a constant of the rules would escape the test there.
        let formula = guess
            .expression()
            .filter(|_| is_critical && guess.reach.is_none());
        formula
            .map(|formula| formula.at(&mut evaluator, &position))
            .transpose()
            .ok()?;
        match is_consistent(
            &guess,
            game,
            &position,
            is_critical,
            &budget.share(1.0, 0.01),
        ) {
            Some(true) => guess.checked += 1,
            Some(false) => return None,
            None => skipped += 1,
        }
    }
    Some(guess)
}

/// Large positions. Those that lie beside a constant of the rules come first, and are marked.
pub(crate) fn probes(
    game: &Game,
    more_constants: &[Value],
    budget: &Budget,
) -> Vec<(Position, bool)> {
    let fields = &game.rules().fields;
    let constants = [&game.constants(), more_constants].concat();
    let mut random = fastrand::Rng::with_seed(13);
    let mut numbers = Vec::new();
    let mut found = Vec::new();
    let letters = letters(game);
    constants
        .iter()
        .for_each(|constant| constant.integers(&mut numbers));
    // A list or a run of constants may be a whole position.
    if fields.len() > 1 {
        found.extend(
            numbers
                .windows(fields.len())
                .take(64)
                .flat_map(|run| [run.to_vec(), run.iter().rev().cloned().collect()]),
        );
    }
    let lists = constants
        .iter()
        .filter_map(Value::as_list)
        .flatten()
        .filter_map(Value::as_list);
    found.extend(lists.take(256).map(|list| {
        if fields.len() == 1 {
            vec![list.to_vec().into()]
        } else {
            list.to_vec()
        }
    }));
    numbers.sort_unstable();
    numbers.dedup();
    let small: Vec<Value> = numbers
        .iter()
        .filter(|number| **number <= Value::Int(12))
        .take(4)
        .cloned()
        .chain((-2..=3).map(Value::Int))
        .collect();
    let large: Vec<&Value> = numbers
        .iter()
        .filter(|number| !(Value::Int(-12)..=Value::Int(12)).contains(number))
        .collect();
    for &constant in large.iter().rev().step_by(large.len().div_ceil(24).max(1)) {
        let others = (0..3)
            .map(|_| large[random.usize(..large.len())].clone())
            .collect::<Vec<_>>();
        for offset in small.iter().chain(&others).chain([constant]) {
            for axis in 0..fields.len() {
                let mut values = random_fields(game, random.usize(1..5), 9, &letters, &mut random);
                for (at, value) in values
                    .iter_mut()
                    .enumerate()
                    .filter(|&(at, _)| at == axis || random.u8(0..3) == 0)
                {
                    let number = constant.plus(if at == axis {
                        offset
                    } else {
                        &small[at % small.len()]
                    });
                    match fields[at].kind {
                        FieldKind::Number => *value = number,
                        FieldKind::List | FieldKind::Bag => {
                            *value = value.items().skip(1).chain([number]).collect()
                        }
                        FieldKind::Text => {}
                    }
                }
                found.push(values);
            }
        }
    }
    let critical = found.len();
    for round in 0..240 {
        let top = (1_i64 << (4 + round / 4)) + if fields.len() == 1 { 1 << 14 } else { 0 };
        found.push(random_fields(
            game,
            random.usize(1..14),
            if game.rules().is_numeric() || round % 4 > 0 {
                top
            } else {
                3
            },
            &letters,
            &mut random,
        ));
    }
    let mut evaluator = Evaluator::new(game, budget);
    let admitted = found
        .into_iter()
        .enumerate()
        .filter(|(_, values)| values.len() == fields.len());
    admitted
        .filter_map(|(at, values)| Some((evaluator.admit(values).ok()??, at < critical)))
        .collect()
}

/// Whether the guess's value at a position fits its values at the options; `None` if that cannot be told. Where the
/// moves are too many to list, some are sampled, and if `is_strict` a winning move must be found.
pub(crate) fn is_consistent(
    guess: &Guess,
    game: &Game,
    position: &Position,
    is_strict: bool,
    budget: &Budget,
) -> Option<bool> {
    let budget = &budget.clone().with_memory(budget.memory().min(16 << 20));
    let mut judge = Evaluator::new(game, budget);
    let mut walker = Evaluator::new(game, budget);
    let value = guess.at(&mut judge, position)?;
    if let Some(line) = walker.ending(position).ok()? {
        return Some(value.is_true() == game.rules().endings[line].last_mover_wins);
    }
    let is_complete = Cell::new(true);
    let guide = |lists: &[Value], is_product: bool| {
        is_complete.set(false);
        ends(lists, is_product)
    };
    walker.guide = Some(&guide);
    let mut options = Vec::new();
    let is_lost = value == guess.lost();
    let flow = walker.moves(position, &mut |_, step| {
        let stays = |period: &super::Period| {
            step.to
                .iter()
                .all(|to| to.differs_only_in(period.axis, position))
        };
        let is_covered = if let Law::Period(period) = &guess.law {
            stays(period)
        } else {
            true
        };
        match guess.of_parts(&mut judge, &step.to).filter(|_| is_covered) {
            Some(option) => options.push(option),
            None => is_complete.set(false),
        }
        if options.len() > 4000 {
            Ok(ControlFlow::Break(()))
        } else {
            GO_ON
        }
    });
    let is_complete = is_complete.get() && matches!(flow, Ok(ControlFlow::Continue(())));
    if (is_lost || guess.subject == Subject::Grundy) && options.contains(&value) {
        return Some(false);
    }
    match guess.subject {
        Subject::Grundy if is_complete => {
            Some((0..).map(Value::Int).find(|least| !options.contains(least)) == Some(value))
        }
        Subject::Losing if is_complete && options.is_empty() => {
            Some(is_lost == game.rules().misere.is_none())
        }
        Subject::Losing if is_complete => Some(is_lost || options.contains(&guess.lost())),
        _ if is_lost || options.contains(&guess.lost()) => (!options.is_empty()).then_some(true),
        _ => match steer(
            game,
            position,
            &Aim::new(guess, guess.lost()),
            &budget.share(1.0, 1.0),
        ) {
            // The lost position that the move reaches is a sharper test than a random one.
            Some(step) if step.to.len() == 1 => {
                Some(is_consistent(guess, game, &step.to[0], false, budget) != Some(false))
            }
            Some(_) => Some(true),
            None => (is_strict
                && flow.is_ok()
                && budget.check().is_ok()
                && (guess.subject == Subject::Grundy || !game.rules().splits()))
            .then_some(false),
        },
    }
}

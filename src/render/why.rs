//! Explains an answer at a learner's level.

use super::text::{Aside, change, origin, sum};
use super::{columns, values};
use crate::arrange::Arrange;
use crate::budget::{Budget, MILLION};
use crate::cells::CellWords;
use crate::exact::Outcome;
use crate::message::say;
use crate::pattern::Instance;
use crate::rules::{Evaluator, Position, Value, brief, joined};
use crate::solver::{Answer, Basis, Move, Player, Question, Solver};

/// The most options or parts that are spelled out.
const SHOWN: usize = 12;

fn value(solver: &mut Solver, parts: &[Position], budget: &Budget) -> Option<Value> {
    let answer = solver
        .answer(
            Question {
                parts,
                left: true,
                wants_move: false,
            },
            budget,
        )
        .ok()?;
    answer.grundy.or(answer.conjectured_grundy)
}

fn xor_in_binary(
    solver: &mut Solver,
    parts: &[Position],
    total: &Value,
    budget: &Budget,
) -> Option<Vec<String>> {
    let row = |part: &Position| {
        Some((
            brief(part),
            value(solver, std::slice::from_ref(part), budget)?,
        ))
    };
    let mut rows: Vec<(String, Value)> =
        parts.iter().take(SHOWN).map(row).collect::<Option<_>>()?;
    if parts.len() > SHOWN {
        rows.push((
            say!("the-rest"),
            rows.iter()
                .fold(total.clone(), |rest, row| rest.xor(&row.1)),
        ));
    }
    rows.push((say!("xor"), total.clone()));
    let largest = rows.iter().map(|row| &row.1).max()?;
    let names = rows.iter().map(|row| columns::width(&row.0)).max()?;
    let digits = largest.to_string().len();
    let bits = largest.big()?.bits() as usize;
    let lines = rows.iter().map(|(name, value)| {
        format!(
            "  {}  {} {value:>digits$} = {:0bits$b}",
            columns::right(name, names),
            say!("value"),
            value.big().unwrap_or_default()
        )
    });
    Some(
        [say!("values-add-by-xor")]
            .into_iter()
            .chain(lines)
            .collect(),
    )
}

fn mex(solver: &mut Solver, part: &Position, budget: &Budget) -> Option<Vec<String>> {
    let parts = std::slice::from_ref(part);
    let own = value(solver, parts, budget)?;
    let moves = solver.moves(parts, true, 2000, budget).ok()??;
    let mut values: Vec<Value> = moves
        .iter()
        .map(|made| value(solver, &made.to, budget))
        .collect::<Option<_>>()?;
    let mut lines = vec![say!("value-is-mex", position = brief(part))];
    lines.extend(
        moves.iter().zip(&values).take(SHOWN).map(|(made, value)| {
            format!("  {}", say!("option-value", option = sum(&made.to), value))
        }),
    );
    lines.extend(
        (moves.len() > SHOWN)
            .then(|| format!("  {}", say!("and-more", count = moves.len() - SHOWN))),
    );
    values.arrange();
    values.dedup();
    lines.push(format!("  mex {{{}}} = {own}", brief(joined(values, ", "))));
    Some(lines)
}

fn replies(
    solver: &mut Solver,
    parts: &[Position],
    left: bool,
    budget: &Budget,
) -> Option<Vec<String>> {
    let (moves, is_complete) = solver.first_moves(parts, left, SHOWN, budget).ok()?;
    let mut lines = vec![say!("every-try")];
    for made in &moves {
        let after = made.apply(parts);
        if made.is_again {
            lines.push(format!("  {} {}", change(parts, made), Aside::StillLoses));
            continue;
        }
        let question = Question {
            wants_move: true,
            ..Question::of(&after, !left)
        };
        let reply = solver.answer(question, budget).ok()?.best_move;
        let tried = change(parts, made);
        let line = match reply {
            Some(reply) => say!("is-met-by", change = tried, reply = change(&after, &reply)),
            None => say!("loses-at-once", change = tried),
        };
        lines.push(format!("  {line}"));
    }
    lines.extend((!is_complete).then(|| format!("  {}", say!("and-so-on"))));
    Some(lines)
}

/// What a best move achieves, where the same player moves next.
fn after_again(parts: &[Position], best: &Move, answer: &Answer) -> Aside {
    match (answer.score.clone(), answer.outcome) {
        (Some(score), _) => Aside::GainsAgain {
            points: best.points.clone(),
            later: score.minus(&best.points),
            score,
        },
        (None, Outcome::Draw) => Aside::DrawsAgain,
        (None, _) => Aside::WinsAgain {
            sum: sum(&best.apply(parts)),
        },
    }
}

pub(crate) fn explain(
    solver: &mut Solver,
    parts: &[Position],
    left: bool,
    answer: &Answer,
    budget: &Budget,
) -> String {
    let game = solver.game().clone();
    let mut lines = Vec::new();
    let mut evaluator = Evaluator::new(&game, budget);
    evaluator.left = left;
    if let Some(ending) = parts
        .iter()
        .filter_map(|part| evaluator.ending(part).ok()?)
        .min()
    {
        let line = game
            .source()
            .line(game.rules().endings[ending].condition.span);
        return format!("{}\n", Aside::Ended { line });
    }
    if matches!(solver.moves(parts, left, 0, budget), Ok(Some(_))) {
        if let (Some(_), Some(lead)) = (&game.rules().payoff, answer.score.clone()) {
            return format!("{}\n", Aside::Paid { lead });
        }
        let result = if game.rules().scores() {
            say!("stuck-and-over")
        } else if game.rules().misere.is_some() {
            say!("stuck-and-wins")
        } else {
            say!("stuck-and-loses")
        };
        return result + "\n";
    }
    let mover = if left { Player::Left } else { Player::Right };
    let is_told_below = answer.addition.is_some() && answer.basis == Basis::Computed;
    lines.extend(answer.pattern.iter().filter(|_| !is_told_below).map(
        |pattern| match answer.basis {
            Basis::Computed => say!("in-this-game", pattern),
            Basis::Proved => say!("by-proved-pattern", pattern),
            Basis::Conjectured { .. } => say!("by-conjectured-pattern", pattern),
        },
    ));
    if let Some(proved) = &answer.proof {
        let question = Instance {
            parts: parts.to_vec(),
            ..Instance::of_params(&game)
        };
        let steps = proved.outline(&game, &Instance::anchors(&game, Some(&question)), budget);
        lines.extend(steps.unwrap_or_else(|| vec![say!("proof-is-elsewhere", way = proved.way())]));
    }
    if answer.pattern.is_none() {
        let reason = solver.tell_regions(parts, budget);
        lines.extend(reason.map(|reason| {
            CellWords::Aside {
                reason: reason.into(),
            }
            .to_string()
        }));
    }
    lines.extend(values::addition(answer, mover, &|part| brief(&parts[part])));
    if let Some(total) = &answer.grundy {
        let part = answer.best_move.as_ref().map_or(0, |best| best.part);
        lines.extend(
            (parts.len() > 1)
                .then(|| xor_in_binary(solver, parts, total, budget))
                .flatten()
                .unwrap_or_default(),
        );
        lines.extend(
            mex(solver, &parts[part], &budget.with_fuel(4000 * MILLION)).unwrap_or_default(),
        );
    }
    if let Some(best) = &answer.best_move {
        let result = match (answer.outcome, &answer.score, &answer.grundy) {
            _ if best.is_again => after_again(parts, best, answer).to_string(),
            (_, Some(score), _) => {
                let theirs = best.points.minus(score);
                say!("move-gains", points = best.points, theirs, score)
            }
            (Outcome::Draw, ..) => say!("move-draws"),
            (.., Some(_)) => say!("move-leaves-zero", sum = sum(&best.apply(parts))),
            _ => values::change_of_value(answer, mover)
                .unwrap_or_else(|| say!("move-leaves-loss", sum = sum(&best.apply(parts)))),
        };
        let rule = game
            .source()
            .text
            .lines()
            .nth(best.line - 1)
            .unwrap_or_default()
            .trim();
        lines.extend([
            say!(
                "move-comes-from",
                change = change(parts, best),
                origin = origin(best)
            ),
            format!("  {}", brief(rule)),
            result,
        ]);
    } else if answer.outcome == Outcome::Second {
        lines.extend(replies(solver, parts, left, budget).unwrap_or_default());
    }
    if let (Some(total), Some(score)) = (answer.total.clone(), &answer.score) {
        let theirs = total.minus(score);
        lines.push(Aside::OwnPoints { total, theirs }.to_string());
    }
    lines.extend(
        answer
            .length
            .map(|length| Aside::Lasts { length }.to_string()),
    );
    joined(lines.iter().map(|line| format!("{line}\n")), "")
}

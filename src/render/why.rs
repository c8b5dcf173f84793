//! Explains an answer at a learner's level.

use super::text::{Aside, change, origin, sum};
use crate::budget::{Budget, MILLION};
use crate::cells::CellWords;
use crate::exact::Outcome;
use crate::pattern::Instance;
use crate::rules::{Evaluator, Position, Value, brief, joined};
use crate::solver::{Answer, Basis, Move, Question, Solver};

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
            "the rest".into(),
            rows.iter()
                .fold(total.clone(), |rest, row| rest.xor(&row.1)),
        ));
    }
    rows.push(("xor".into(), total.clone()));
    let largest = rows.iter().map(|row| &row.1).max()?;
    let names = rows.iter().map(|row| row.0.chars().count()).max()?;
    let digits = largest.to_string().len();
    let bits = largest.big()?.bits() as usize;
    let lines = rows.iter().map(|(name, value)| {
        format!(
            "  {name:>names$}  value {value:>digits$} = {:0bits$b}",
            value.big().unwrap_or_default()
        )
    });
    Some(
        ["Each part has a Grundy value. A sum is lost exactly when their xor is 0.".into()]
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
    let mut lines = vec![format!(
        "The value of {} is the mex of its options' values: the least number that is not among them.",
        brief(part)
    )];
    lines.extend(
        moves
            .iter()
            .zip(&values)
            .take(SHOWN)
            .map(|(made, value)| format!("  to {}, of value {value}", sum(&made.to))),
    );
    lines.extend((moves.len() > SHOWN).then(|| format!("  and {} more", moves.len() - SHOWN)));
    values.sort();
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
    let mut lines = vec!["Every try has a reply:".to_owned()];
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
        let reply = reply.map_or("loses at once".into(), |reply| {
            format!("is met by {}", change(&after, &reply))
        });
        lines.push(format!("  {} {reply}", change(parts, made)));
    }
    lines.extend((!is_complete).then(|| "  and so on for the rest".into()));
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
            "the game is over"
        } else if game.rules().misere.is_some() {
            "in misère play that wins"
        } else {
            "that loses"
        };
        return format!("The player to move has no move, and {result}.\n");
    }
    lines.extend(answer.pattern.iter().map(|pattern| match answer.basis {
        Basis::Computed => format!("In this game, {pattern}."),
        basis => format!("By the {basis} pattern, {pattern}."),
    }));
    if let Some(proved) = &answer.proof {
        let question = Instance {
            parts: parts.to_vec(),
            ..Instance::of_params(&game)
        };
        lines.extend(proved.outline(&game, &Instance::anchors(&game, Some(&question)), budget));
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
            (_, Some(score), _) => format!(
                "It gains {}, and best play from there gives the opponent a lead of {}: {score} in all.",
                best.points,
                best.points.minus(score)
            ),
            (Outcome::Draw, ..) => {
                "No move wins, and after this one the opponent has no winning move either.".into()
            }
            (.., Some(_)) => format!(
                "It leaves {}, whose value is 0, so every reply changes the value and can be answered.",
                sum(&best.apply(parts))
            ),
            _ => format!(
                "It leaves {}, which is lost for the opponent.",
                sum(&best.apply(parts))
            ),
        };
        let rule = game
            .source()
            .text
            .lines()
            .nth(best.line - 1)
            .unwrap_or_default()
            .trim();
        lines.extend([
            format!(
                "The move {} comes from {}:",
                change(parts, best),
                origin(best)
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

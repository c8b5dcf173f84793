//! Answers, patterns and verdicts for people. Each leads with the result.

use crate::budget::Budget;
use crate::exact::Outcome;
use crate::rules::{Position, brief, joined};
use crate::solver::{Answer, Basis, Findings, Move, Pattern, Player, Solver, Verdict};

pub(crate) fn sum(parts: &[Position]) -> String {
    match parts.len() {
        0 => "nothing".into(),
        1..=12 => joined(parts.iter().map(brief), " + "),
        count => format!("{} + … ({count} parts)", sum(&parts[..8])),
    }
}

/// The part before and after.
pub(crate) fn change(parts: &[Position], made: &Move) -> String {
    let place = if parts.len() > 1 {
        format!(" in part {}", made.part + 1)
    } else {
        String::new()
    };
    format!("{} → {}{place}", brief(&parts[made.part]), sum(&made.to))
}

/// The rule's line and variables.
pub(crate) fn origin(made: &Move) -> String {
    joined(
        [format!("line {}", made.line)]
            .into_iter()
            .chain(made.variables.iter().cloned()),
        ", ",
    )
}

pub(crate) fn basis(basis: Basis) -> String {
    match basis {
        Basis::Computed => "computed by exhaustive search".into(),
        Basis::Proved => "proved".into(),
        Basis::Conjectured { checked } => format!("conjectured, checked on {checked} positions"),
    }
}

fn row(label: &str, text: impl std::fmt::Display) -> String {
    format!("  {label:<9} {text}\n")
}

/// `mover` is given for a game in which it matters.
pub(crate) fn answer(parts: &[Position], mover: Option<Player>, answer: &Answer) -> String {
    let named = |outcome: Outcome| {
        mover.map(|mover| {
            if (mover == Player::Left) == (outcome == Outcome::First) {
                " (Left)"
            } else {
                " (Right)"
            }
        })
    };
    let mut text = match (answer.outcome, &answer.score) {
        (Outcome::Draw, None) => "The game is a draw: with best play it never ends.\n".into(),
        (Outcome::Draw, Some(_)) => {
            "The game is a draw: with best play the points are equal.\n".into()
        }
        (outcome, _) => format!(
            "The {outcome} player{} wins.\n",
            named(outcome).unwrap_or_default()
        ),
    };
    text += &row("position", sum(parts));
    text.extend(answer.grundy.iter().map(|value| row("grundy", value)));
    text.extend(answer.conjectured_grundy.iter().map(|value| {
        row(
            "grundy",
            format!("{value}, though this value is only conjectured"),
        )
    }));
    text.extend(
        answer
            .score
            .iter()
            .map(|score| row("score", format!("{score} for the first player"))),
    );
    text.extend(
        answer
            .best_move
            .iter()
            .map(|best| row("move", change(parts, best))),
    );
    if !answer.cycle.is_empty() {
        let sums = answer
            .cycle
            .iter()
            .chain(&answer.cycle[..1])
            .map(|parts| sum(parts));
        text += &row("cycle", brief(joined(sums, " → ")));
    }
    text + &row(
        "basis",
        joined(
            [basis(answer.basis)]
                .into_iter()
                .chain(answer.pattern.clone()),
            ": ",
        ),
    )
}

fn pattern(title: &str, pattern: &Pattern) -> String {
    let mut text = format!("{title}: {}\n  {}\n", basis(pattern.basis), pattern.text);
    if let Some(formula) = pattern
        .formula
        .as_ref()
        .filter(|formula| !pattern.text.ends_with(*formula))
    {
        text += &format!("  formula: {formula}\n");
    }
    if let (Some(period), Some(from), false) = (
        pattern.period,
        pattern.preperiod,
        pattern.text.contains("repeat"),
    ) {
        let rise = pattern
            .saltus
            .filter(|&saltus| saltus > 0)
            .map(|saltus| format!(", saltus {saltus}"))
            .unwrap_or_default();
        text += &format!("  period {period}, preperiod {from}{rise}\n");
    }
    let lead = if pattern.basis == Basis::Proved || pattern.note.starts_with("proved") {
        ""
    } else {
        "no proof, because "
    };
    if pattern.note.is_empty() {
        text
    } else {
        format!("{text}  {lead}{}\n", pattern.note)
    }
}

pub(crate) fn findings(findings: &Findings, has_grundy: bool) -> String {
    let section = |title: &str, found: &Option<Pattern>| {
        found
            .as_ref()
            .map_or(format!("{title}: no pattern found\n"), |found| {
                pattern(title, found)
            })
    };
    let mut text = section("Losing positions", &findings.losing);
    text.extend(has_grundy.then(|| section("Grundy values", &findings.grundy)));
    text.extend(
        findings
            .opening
            .iter()
            .map(|opening| pattern("The opening position", opening)),
    );
    text.extend((!findings.observations.is_empty()).then_some("What was seen:\n"));
    text + &joined(
        findings
            .observations
            .iter()
            .map(|seen| format!("  {seen}\n")),
        "",
    )
}

/// A refutation comes with the play at its counterexample.
pub(crate) fn verdict(
    solver: &mut Solver,
    claim: &str,
    verdict: &Verdict,
    budget: &Budget,
) -> String {
    match verdict {
        Verdict::Proved { method } => format!("Proved: {claim}\n  {method}\n"),
        Verdict::HoldsSoFar { checked, obstacle } => {
            format!(
                "Holds so far, on {checked} positions: {claim}\n  no proof, because {obstacle}\n"
            )
        }
        Verdict::Refuted {
            counterexample: None,
            reason,
        } => format!("Refuted: {claim}\n  {reason}\n"),
        Verdict::Refuted {
            counterexample: Some(position),
            reason,
        } => {
            let parts = std::slice::from_ref(position);
            let budget = &budget.with_grace(1.0).share(1.0, 3.0);
            let why = solver
                .solve(parts, budget)
                .map(|answer| super::why::explain(solver, parts, true, &answer, budget))
                .unwrap_or_default();
            let lines = [reason.as_str()]
                .into_iter()
                .chain(why.lines())
                .filter(|line| !line.is_empty())
                .map(|line| format!("  {line}\n"));
            format!(
                "Refuted at {}: {claim}\n{}",
                brief(position),
                joined(lines, "")
            )
        }
    }
}

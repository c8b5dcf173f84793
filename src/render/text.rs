//! Answers, patterns and verdicts for people. Each leads with the result.

use crate::budget::{Budget, MILLION};
use crate::exact::Outcome;
use crate::message::messages;
use crate::rules::{Game, Position, Value, brief, joined};
use crate::solver::{Answer, Basis, Findings, Move, Pattern, Player, Solver, Verdict};

messages! {
    /// What is said of moving again, totals and lengths.
    pub(crate) enum Aside {
        InPart { change: String, part: usize },
        Again { change: String },
        Undecided,
        Total { total: Value },
        Length { length: u64 },
        NoLength { reason: String },
        OwnPoints { total: Value, theirs: Value },
        Lasts { length: u64 },
        Ended { line: usize },
        Paid { lead: Value },
        GainsAgain { points: Value, later: Value, score: Value },
        WinsAgain { sum: String },
        DrawsAgain,
        StillLoses,
    }
}

pub(crate) fn sum(parts: &[Position]) -> String {
    match parts.len() {
        0 => "nothing".into(),
        1..=12 => joined(parts.iter().map(brief), " + "),
        count => format!("{} + … ({count} parts)", sum(&parts[..8])),
    }
}

/// `None` stands for an opening that is too large to build.
pub(crate) fn position(parts: Option<&[Position]>) -> String {
    parts.map_or_else(|| "start".into(), sum)
}

/// The part before and after.
pub(crate) fn change(parts: &[Position], made: &Move) -> String {
    let mut change = format!("{} → {}", brief(&parts[made.part]), sum(&made.to));
    if parts.len() > 1 {
        let part = made.part + 1;
        change = Aside::InPart { change, part }.to_string();
    }
    match made.is_again {
        true => Aside::Again { change }.to_string(),
        false => change,
    }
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
pub(crate) fn answer(parts: Option<&[Position]>, mover: Option<Player>, answer: &Answer) -> String {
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
        (Outcome::Draw, None) if answer.cycle.is_empty() => format!("{}\n", Aside::Undecided),
        (Outcome::Draw, None) => "The game is a draw: with best play it never ends.\n".into(),
        (Outcome::Draw, Some(_)) => {
            "The game is a draw: with best play the points are equal.\n".into()
        }
        (outcome, _) => format!(
            "The {outcome} player{} wins.\n",
            named(outcome).unwrap_or_default()
        ),
    };
    text += &row("position", position(parts));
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
    // Rules may put the whole result on the other side's moves, and then a total of 0 would mislead.
    text.extend(
        answer
            .total
            .clone()
            .filter(Value::is_true)
            .map(|total| row("total", Aside::Total { total })),
    );
    text.extend(
        answer
            .length
            .map(|length| row("length", Aside::Length { length })),
    );
    if let (Some(parts), Some(best)) = (parts, &answer.best_move) {
        text += &row("move", change(parts, best));
    }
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

/// A count of the best moves, and a line for each.
pub(crate) fn best_moves(
    parts: &[Position],
    answer: &Answer,
    moves: &[Move],
    is_complete: bool,
) -> String {
    let kind = match (answer.outcome, &answer.score) {
        (_, Some(_)) => "best",
        (Outcome::Draw, None) => "drawing",
        _ => "winning",
    };
    let plural = if moves.len() == 1 { "" } else { "s" };
    let caveat = if is_complete {
        ""
    } else {
        " found; there are too many moves to try all"
    };
    let mut text = format!("{} {kind} move{plural}{caveat}\n", moves.len());
    text.extend(
        moves
            .iter()
            .map(|made| format!("  {}\n", change(parts, made))),
    );
    text
}

/// Whether the sentence of a pattern holds its formula.
fn tells_formula(pattern: &Pattern, formula: &str) -> bool {
    pattern.text.ends_with(formula) || pattern.text.contains(&format!(" {formula}, "))
}

/// The period of a pattern, unless its sentence gives that.
pub(crate) fn period(pattern: &Pattern) -> Option<String> {
    let period = pattern.period.filter(|_| !pattern.tells_period)?;
    let from = pattern.preperiod?;
    let rise = pattern
        .saltus
        .filter(|&saltus| saltus > 0)
        .map(|saltus| format!(", saltus {saltus}"))
        .unwrap_or_default();
    Some(format!("period {period}, preperiod {from}{rise}"))
}

fn pattern(title: &str, pattern: &Pattern) -> String {
    let mut text = format!("{title}: {}\n  {}\n", basis(pattern.basis), pattern.text);
    let formula = pattern.formula.as_ref();
    if let Some(formula) = formula.filter(|formula| !tells_formula(pattern, formula)) {
        text += &format!("  formula: {formula}\n");
    }
    text.extend(period(pattern).map(|period| format!("  {period}\n")));
    format!("{text}  {}\n", pattern.remark)
}

pub(crate) fn findings(findings: &Findings, rules: &crate::rules::Rules) -> String {
    let section = |title: &str, found: &Option<Pattern>| {
        found
            .as_ref()
            .map_or(format!("{title}: no pattern found\n"), |found| {
                pattern(title, found)
            })
    };
    let mut text = match rules.scores() {
        true => section("Scores", &findings.score),
        false => section("Losing positions", &findings.losing),
    };
    text.extend(
        rules
            .has_grundy()
            .then(|| section("Grundy values", &findings.grundy)),
    );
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

messages! {
    enum VerdictScope {
        Params { values: Vec<String> },
        AllParams,
    }
}

/// A line that names the values of the params, if the game has any.
fn scope(game: &Game) -> String {
    let values = Vec::from_iter(
        game.params()
            .map(|(name, value)| format!("{name} = {}", brief(value))),
    );
    if values.is_empty() {
        String::new()
    } else {
        format!("  {}\n", VerdictScope::Params { values })
    }
}

/// `solver` has the params that the verdict is about, unless it is about all. A refutation comes with
/// the play at its counterexample.
pub(crate) fn verdict(
    solver: Option<&mut Solver>,
    claim: &str,
    verdict: &Verdict,
    budget: &Budget,
) -> String {
    let scope = match &solver {
        Some(solver) => scope(solver.game()),
        None => format!("  {}\n", VerdictScope::AllParams),
    };
    match verdict {
        Verdict::Proved { method } => format!("Proved: {claim}\n{scope}  {method}\n"),
        Verdict::HoldsSoFar { checked, obstacle } => {
            format!(
                "Holds so far, on {checked} positions: {claim}\n{scope}  no proof, because {obstacle}\n"
            )
        }
        Verdict::Refuted {
            counterexample: None,
            reason,
        } => format!("Refuted: {claim}\n{scope}  {reason}\n"),
        Verdict::Refuted {
            counterexample: Some(position),
            reason,
        } => {
            let parts = std::slice::from_ref(position);
            let budget = &budget.for_finishing(3000 * MILLION);
            let why = solver.and_then(|solver| {
                let answer = solver.solve(parts, budget).ok()?;
                Some(super::why::explain(solver, parts, true, &answer, budget))
            });
            let why = why.unwrap_or_default();
            let lines = [reason.as_str()]
                .into_iter()
                .chain(why.lines())
                .filter(|line| !line.is_empty())
                .map(|line| format!("  {line}\n"));
            format!(
                "Refuted at {}: {claim}\n{scope}{}",
                brief(position),
                joined(lines, "")
            )
        }
    }
}

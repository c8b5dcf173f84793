//! Answers, patterns and verdicts for people. Each leads with the result.

use super::columns;
use crate::budget::{Budget, MILLION};
use crate::exact::Outcome;
use crate::message::{messages, say};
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
        0 => say!("nothing"),
        1..=12 => joined(parts.iter().map(brief), " + "),
        count => say!("many-parts", first = sum(&parts[..8]), count),
    }
}

/// `None` stands for an opening that is too large to build.
pub(crate) fn position(parts: Option<&[Position]>) -> String {
    parts.map_or_else(|| say!("the-start"), sum)
}

/// The part before and after, and any points.
pub(crate) fn change(parts: &[Position], made: &Move) -> String {
    let mut change = format!("{} → {}", brief(&parts[made.part]), sum(&made.to));
    if parts.len() > 1 {
        let part = made.part + 1;
        change = Aside::InPart { change, part }.to_string();
    }
    if made.is_again {
        change = Aside::Again { change }.to_string();
    }
    match &made.points {
        points if points.is_negative() => format!("{change} ({points})"),
        points if points.is_true() => format!("{change} (+{points})"),
        _ => change,
    }
}

/// The rule's line and variables.
pub(crate) fn origin(made: &Move) -> String {
    joined(
        [say!("rule-line", line = made.line)]
            .into_iter()
            .chain(made.variables.iter().cloned()),
        ", ",
    )
}

pub(crate) fn basis(basis: Basis) -> String {
    match basis {
        Basis::Computed => say!("by-search"),
        Basis::Proved => say!("basis-proved"),
        Basis::Conjectured { checked } => say!("conjectured-on", checked),
    }
}

/// With the pattern that was used, if any.
pub(crate) fn basis_with(own: Basis, pattern: Option<&str>) -> String {
    match pattern {
        Some(text) => say!("about", subject = basis(own), text),
        None => basis(own),
    }
}

pub(super) fn for_mover(outcome: Outcome) -> String {
    match outcome {
        Outcome::First => say!("mover-wins"),
        Outcome::Second => say!("mover-loses"),
        Outcome::Draw => say!("a-draw"),
    }
}

pub(crate) fn row(label: String, text: impl std::fmt::Display) -> String {
    format!("  {} {text}\n", columns::left(&label, 9))
}

pub(super) fn side_name(side: Player) -> String {
    match side {
        Player::Left => say!("left"),
        Player::Right => say!("right"),
    }
}

/// Who wins. `mover` is given for a game in which it matters.
fn headline(mover: Option<Player>, answer: &Answer) -> String {
    match (answer.outcome, mover) {
        (Outcome::Draw, _) if answer.score.is_some() => say!("equal-points"),
        (Outcome::Draw, _) if answer.cycle.is_empty() => Aside::Undecided.to_string(),
        (Outcome::Draw, _) => say!("endless-draw"),
        (Outcome::First, None) => say!("first-wins"),
        (Outcome::Second, None) => say!("second-wins"),
        (Outcome::First, Some(mover)) => say!("first-wins-as", side = side_name(mover)),
        (Outcome::Second, Some(mover)) => say!("second-wins-as", side = side_name(mover.other())),
    }
}

#[cfg(feature = "cli")]
pub(crate) fn unknown(parts: Option<&[Position]>, reason: &str) -> String {
    let position = row(say!("row-position"), position(parts));
    let reason = row(say!("row-reason"), reason);
    format!("{}\n{position}{reason}", say!("outcome-unknown"))
}

/// The answer for a game that has no rules in text, laid out as any other. See [`crate::grundy`].
pub fn searched(position: &str, wins: bool, grundy: Option<u64>, change: Option<&str>) -> String {
    let mut text = match wins {
        true => say!("first-wins"),
        false => say!("second-wins"),
    } + "\n";
    text += &row(say!("row-position"), brief(position));
    text.extend(grundy.map(|value| row(say!("row-grundy"), value)));
    text.extend(change.map(|change| row(say!("row-move"), brief(change))));
    text + &row(say!("row-basis"), basis(Basis::Computed))
}

/// `position` is the parts as they are shown.
pub(crate) fn answer(
    position: &str,
    parts: Option<&[Position]>,
    mover: Option<Player>,
    answer: &Answer,
) -> String {
    let mut text = headline(mover, answer) + "\n";
    text += &row(say!("row-position"), position);
    let value = answer.value.as_ref().and_then(super::values::short_text);
    text.extend(value.map(|value| row(say!("row-value"), value)));
    if let Some(value) = &answer.grundy {
        text += &row(say!("row-grundy"), value);
    }
    if let Some(value) = &answer.conjectured_grundy {
        text += &row(say!("row-grundy"), say!("only-conjectured", value));
    }
    if let Some(score) = &answer.score {
        text += &row(say!("row-score"), say!("score-for-first", score));
    }
    // Rules may put the whole result on the other side's moves, and then a total of 0 would mislead.
    text.extend(
        answer
            .total
            .clone()
            .filter(Value::is_true)
            .map(|total| row(say!("row-total"), Aside::Total { total })),
    );
    text.extend(
        answer
            .length
            .map(|length| row(say!("row-length"), Aside::Length { length })),
    );
    if let (Some(parts), Some(best)) = (parts, &answer.best_move) {
        text += &row(say!("row-move"), change(parts, best));
    }
    if !answer.cycle.is_empty() {
        let sums = answer
            .cycle
            .iter()
            .chain(&answer.cycle[..1])
            .map(|parts| sum(parts));
        text += &row(say!("row-cycle"), brief(joined(sums, " → ")));
    }
    text + &row(
        say!("row-basis"),
        basis_with(answer.basis, answer.pattern.as_deref()),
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
    let count = say!("count-of-moves", count = moves.len(), kind);
    let mut text = match is_complete {
        true => count,
        false => say!("not-all-moves", count),
    } + "\n";
    text.extend(
        moves
            .iter()
            .map(|made| format!("  {}\n", change(parts, made))),
    );
    text
}

/// Whether the sentence of a pattern holds its formula, and not as the start of a longer one.
fn tells_formula(pattern: &Pattern, formula: &str) -> bool {
    let spaced = format!(" {formula}");
    let mut rests = pattern.text.split(&spaced).skip(1);
    rests.any(|rest| rest.is_empty() || rest.starts_with([',', '，']))
}

/// The period of a pattern, unless its sentence gives that.
pub(crate) fn period(pattern: &Pattern) -> Option<String> {
    let period = pattern.period.filter(|_| !pattern.tells_period)?;
    let from = pattern.preperiod?;
    let period = say!("period", period, from);
    Some(match pattern.saltus {
        Some(saltus @ 1..) => say!("saltus", period, saltus),
        _ => period,
    })
}

fn indented<T: std::fmt::Display>(lines: impl IntoIterator<Item = T>) -> String {
    lines
        .into_iter()
        .map(|line| format!("  {line}\n"))
        .collect()
}

fn pattern(title: String, found: Option<&Pattern>) -> String {
    let Some(pattern) = found else {
        return say!("about", subject = title, text = say!("no-pattern")) + "\n";
    };
    let formula = pattern.formula.as_ref();
    let formula = formula.filter(|formula| !tells_formula(pattern, formula));
    let mut lines = vec![pattern.text.clone()];
    lines.extend(formula.map(|formula| say!("formula", formula)));
    lines.extend(period(pattern));
    lines.push(pattern.remark.clone());
    say!("about", subject = title, text = basis(pattern.basis)) + "\n" + &indented(lines)
}

pub(crate) fn findings(findings: &Findings, rules: &crate::rules::Rules) -> String {
    let mut text = match rules.scores() {
        true => pattern(say!("title-scores"), findings.score.as_ref()),
        false => pattern(say!("title-losing"), findings.losing.as_ref()),
    };
    if rules.has_grundy() {
        text += &pattern(say!("title-grundy"), findings.grundy.as_ref());
    }
    if let Some(value) = &findings.value {
        text += &pattern(say!("title-values"), Some(value));
    }
    if let Some(opening) = &findings.opening {
        text += &pattern(say!("title-opening"), Some(opening));
    }
    if !findings.observations.is_empty() {
        text += &format!(
            "{}\n{}",
            say!("title-seen"),
            indented(&findings.observations)
        );
    }
    text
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
    let (heading, details) = match verdict {
        Verdict::Proved { method } => (say!("verdict-proved", claim), method.clone()),
        Verdict::HoldsSoFar { checked, obstacle } => (
            say!("verdict-holds", checked, claim),
            say!("no-proof-because", obstacle),
        ),
        Verdict::Refuted {
            counterexample: None,
            reason,
        } => (say!("verdict-refuted", claim), reason.clone()),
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
            let heading = say!("verdict-refuted-at", position = brief(position), claim);
            (heading, format!("{reason}\n{}", why.unwrap_or_default()))
        }
    };
    let details = indented(details.lines().filter(|line| !line.is_empty()));
    format!("{heading}\n{scope}{details}")
}

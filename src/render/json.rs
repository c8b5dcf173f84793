//! Results as JSON. Integers beyond 2^53 are written as strings.

use serde_json::{Value as Json, json};

use crate::exact::{Cell, Summary};
use crate::rules::{Position, Value};
use crate::solver::{Answer, Basis, Failure, Findings, Move, Pattern, Verdict};

pub(crate) fn value(value: &Value) -> Json {
    match value {
        Value::Int(number) if number.unsigned_abs() <= 1 << 53 => json!(number),
        Value::Int(_) | Value::Big(_) => json!(value.to_string()),
        Value::Text(_) => json!(value.as_text()),
        _ => value.items().map(|item| self::value(&item)).collect(),
    }
}

pub(crate) fn position(position: &Position) -> Json {
    position.0.iter().map(value).collect()
}

pub(crate) fn parts(parts: &[Position]) -> Json {
    parts.iter().map(position).collect()
}

pub(crate) fn made(made: &Move) -> Json {
    json!({"part": made.part, "to": parts(&made.to)})
}

/// Drops the keys whose value is null.
fn present(mut object: Json) -> Json {
    object
        .as_object_mut()
        .into_iter()
        .for_each(|object| object.retain(|_, value| !value.is_null()));
    object
}

fn checked(basis: Basis) -> Option<u64> {
    if let Basis::Conjectured { checked } = basis {
        Some(checked)
    } else {
        None
    }
}

pub(crate) fn answer(answer: &Answer) -> Json {
    present(json!({
        "outcome": answer.outcome.to_string(),
        "grundy": answer.grundy.as_ref().map(value),
        "score": answer.score.as_ref().map(value),
        "move": answer.best_move.as_ref().map(made),
        "basis": answer.basis.to_string(),
        "checked": checked(answer.basis),
        "pattern": answer.pattern,
        "conjectured_grundy": answer.conjectured_grundy.as_ref().map(value),
        "cycle": (!answer.cycle.is_empty()).then(|| answer.cycle.iter().map(|sum| parts(sum)).collect::<Json>()),
    }))
}

pub(crate) fn failure(failure: &Failure) -> Json {
    match failure {
        Failure::Invalid(error) => json!({"error": error.summary()}),
        Failure::Unknown(reason) => json!({"outcome": "unknown", "reason": reason}),
    }
}

fn pattern(pattern: &Pattern) -> Json {
    present(json!({
        "basis": pattern.basis.to_string(),
        "text": pattern.text,
        "formula": pattern.formula,
        "period": pattern.period,
        "preperiod": pattern.preperiod,
        "saltus": pattern.saltus,
        "checked": checked(pattern.basis),
        "note": pattern.note,
    }))
}

pub(crate) fn findings(findings: &Findings) -> Json {
    let mut all = json!({"losing": findings.losing.as_ref().map(pattern), "grundy": findings.grundy.as_ref().map(pattern)});
    findings
        .opening
        .iter()
        .for_each(|opening| all["opening"] = pattern(opening));
    if !findings.observations.is_empty() {
        all["observations"] = json!(findings.observations);
    }
    all
}

pub(crate) fn verdict(verdict: &Verdict) -> Json {
    match verdict {
        Verdict::Proved { method } => json!({"verdict": "proved", "note": method}),
        Verdict::Refuted {
            counterexample,
            reason,
        } => present(
            json!({"verdict": "refuted", "counterexample": counterexample.as_ref().map(position), "note": reason}),
        ),
        Verdict::HoldsSoFar { checked, obstacle } => {
            json!({"verdict": "holds-so-far", "checked": checked, "note": obstacle})
        }
    }
}

pub(crate) fn cell(cell: Option<Cell>) -> Json {
    match cell {
        Some(Cell::Grundy(number) | Cell::Score(number)) => value(&number),
        Some(Cell::Outcome(outcome)) => json!(outcome.to_string()),
        None => Json::Null,
    }
}

pub(crate) fn summary(summary: &Summary) -> Json {
    json!({"count": summary.count, "sum": value(&summary.sum), "zeros": summary.zeros, "max": summary.max.as_ref().map(value), "last": summary.last.as_ref().map(value)})
}

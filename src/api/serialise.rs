//! The solver's own types as JSON. Integers beyond 2^53 are written as strings.

use serde::{Serialize, Serializer};

use crate::exact::{Cell, Outcome, Summary};
use crate::render::values::short_text;
use crate::rules::{Position, Value};
use crate::solver::{Answer, Basis, Move, Pattern};
use crate::value::canonical::Dyadic;

/// A longer range is written as the string `a..b`, and not item by item.
const LONGEST_RANGE: usize = 1 << 16;

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Value::Int(number) if number.unsigned_abs() <= 1 << 53 => out.serialize_i64(*number),
            Value::Int(_) | Value::Big(_) => out.collect_str(self),
            Value::Range(_) if self.len().is_none_or(|count| count > LONGEST_RANGE) => {
                out.collect_str(self)
            }
            Value::Text(_) => self.as_text().serialize(out),
            _ => out.collect_seq(self.items()),
        }
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(&self.0)
    }
}

impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

impl Serialize for Dyadic {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

impl Serialize for Basis {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Cell::Grundy(number) | Cell::Score(number) => number.serialize(out),
            Cell::Outcome(outcome) => outcome.serialize(out),
            Cell::Value(_) | Cell::Genus(_) => out.collect_str(self),
        }
    }
}

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Keys<'a> {
            part: usize,
            to: &'a [Position],
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            again: bool,
        }
        Keys {
            part: self.part,
            to: &self.to,
            again: self.is_again,
        }
        .serialize(out)
    }
}

pub(super) fn checked(basis: Basis) -> Option<u64> {
    match basis {
        Basis::Conjectured { checked } => Some(checked),
        _ => None,
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Keys<'a> {
            outcome: Outcome,
            #[serde(skip_serializing_if = "Option::is_none")]
            grundy: Option<&'a Value>,
            #[serde(skip_serializing_if = "Option::is_none")]
            value: Option<String>,
            #[serde(skip_serializing_if = "Option::is_none")]
            score: Option<&'a Value>,
            #[serde(skip_serializing_if = "Option::is_none")]
            total: Option<&'a Value>,
            #[serde(skip_serializing_if = "Option::is_none")]
            length: Option<u64>,
            #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
            best_move: Option<&'a Move>,
            basis: Basis,
            #[serde(skip_serializing_if = "Option::is_none")]
            checked: Option<u64>,
            #[serde(skip_serializing_if = "Option::is_none")]
            pattern: Option<&'a str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            conjectured_grundy: Option<&'a Value>,
            #[serde(skip_serializing_if = "<[_]>::is_empty")]
            cycle: &'a [Vec<Position>],
        }
        let keys = Keys {
            outcome: self.outcome,
            grundy: self.grundy.as_ref(),
            value: self.value.as_ref().and_then(short_text),
            score: self.score.as_ref(),
            total: self.total.as_ref(),
            length: self.length,
            best_move: self.best_move.as_ref(),
            basis: self.basis,
            checked: checked(self.basis),
            pattern: self.pattern.as_deref(),
            conjectured_grundy: self.conjectured_grundy.as_ref(),
            cycle: &self.cycle,
        };
        keys.serialize(out)
    }
}

impl Serialize for Pattern {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Keys<'a> {
            basis: Basis,
            text: &'a str,
            #[serde(skip_serializing_if = "Option::is_none")]
            formula: Option<&'a str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            period: Option<u64>,
            #[serde(skip_serializing_if = "Option::is_none")]
            preperiod: Option<u64>,
            #[serde(skip_serializing_if = "Option::is_none")]
            saltus: Option<u64>,
            #[serde(skip_serializing_if = "Option::is_none")]
            checked: Option<u64>,
            note: &'a str,
            all_params: bool,
            #[serde(skip_serializing_if = "Option::is_none")]
            domain: Option<&'a str>,
        }
        let keys = Keys {
            basis: self.basis,
            text: &self.text,
            formula: self.formula.as_deref(),
            period: self.period,
            preperiod: self.preperiod,
            saltus: self.saltus,
            checked: checked(self.basis),
            note: &self.note,
            all_params: self.all_params,
            domain: self.domain.as_deref(),
        };
        keys.serialize(out)
    }
}

impl Serialize for Summary {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Keys<'a> {
            count: u64,
            sum: &'a Value,
            zeros: u64,
            max: Option<&'a Value>,
            last: Option<&'a Value>,
        }
        let keys = Keys {
            count: self.count,
            sum: &self.sum,
            zeros: self.zeros,
            max: self.max.as_ref(),
            last: self.last.as_ref(),
        };
        keys.serialize(out)
    }
}

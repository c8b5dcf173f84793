//! The answers of the page's tabs.

use serde::Deserialize;
use serde_json::{Map, json};

use super::play::described;
use super::{Reply, Request, keys, problems};
use crate::api::{Check, Detail, Extras, Valued};
use crate::budget::{Budget, MILLION};
use crate::message::say;
use crate::render::{text, values};
use crate::rules::Game;
use crate::solver::Pattern;

const OUTLINE_FUEL: u64 = 2000 * MILLION;

#[derive(Default, Deserialize)]
#[serde(default)]
struct FindKeys {
    /// Whether the law is sought among the questions like the position.
    like: bool,
    /// Whether the proof is outlined.
    proof: bool,
    /// For a first look, which is shown while the whole search goes on.
    fuel: Option<u64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct CheckKeys {
    /// Whether a claim that says nothing of play is taken as the formula of a pattern.
    as_law: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct JudgeKeys {
    input: String,
}

/// The claim that a bare formula stands for. `None` if it says something of play already.
fn as_law(game: &Game, typed: &str) -> Option<String> {
    let formula = game.expression(&say!("the-claim"), typed).ok()?;
    let subject = match game.rules() {
        _ if formula.expr.reads_fact(|_| true) => return None,
        _ if formula.expr.is_condition() => "loses",
        rules if rules.scores() => "score",
        rules if rules.has_grundy() => "grundy",
        _ => "loses",
    };
    Some(format!("{subject} == ({})", formula.text()))
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ExpressionKeys {
    text: String,
}

/// A canonical form may run to megabytes, so the page gets only its rows.
fn shown(valued: &Valued) -> serde_json::Value {
    let (headline, rows) = valued.rows();
    let mut reply = json!(valued);
    reply["value"] = json!(valued.value().and_then(values::short_text));
    reply["headline"] = headline.into();
    reply["rows"] = json!(rows);
    reply
}

pub(super) fn expression(body: &serde_json::Value, budget: &Budget) -> Reply {
    let asked: ExpressionKeys = keys(body)?;
    Ok(shown(&Valued::of_expression(
        &asked.text,
        &keys(body)?,
        budget,
    )?))
}

impl Request<'_> {
    pub(super) fn value(&mut self) -> Reply {
        let (sum, _) = self.turn()?;
        Ok(shown(&self.session.value(
            &sum,
            &keys(self.body)?,
            self.budget,
        )?))
    }

    pub(super) fn solve(&mut self) -> Reply {
        let (sum, mover) = self.turn()?;
        let mut extras: Extras = keys(self.body)?;
        // The page asks for it whatever the game.
        extras.length &= !self.session.game().rules().scores();
        let mut solved = self.session.solve(&sum, mover, extras, self.budget)?;
        let why = solved.why.take();
        let parts = solved.parts.as_deref();
        let best = parts
            .zip(solved.answer.best_move.as_ref())
            .map(|(parts, best)| described(parts, best));
        Ok(json!({
            "answer": solved,
            "parts": parts,
            "position": text::position(parts),
            "drawing": solved.drawing,
            "best": best,
            "why": why,
            "warnings": problems(&[self.doubts()?, solved.answer.warnings.clone()].concat()),
        }))
    }

    pub(super) fn find(&mut self) -> Reply {
        let asked: FindKeys = keys(self.body)?;
        let limited = asked.fuel.map(|fuel| self.budget.with_fuel(fuel));
        let budget = limited.as_ref().unwrap_or(self.budget);
        let found = if asked.like {
            let (sum, mover) = self.turn()?;
            self.session.find_like(&sum, mover, budget)?
        } else {
            self.session.find(budget)
        };
        let findings = &found.findings;
        let patterns = [
            ("losing", &findings.losing),
            ("grundy", &findings.grundy),
            ("score", &findings.score),
            ("opening", &findings.opening),
            ("value", &findings.value),
        ];
        let remarks = |pattern: &Pattern| {
            Vec::from_iter(
                text::period(pattern)
                    .into_iter()
                    .chain([pattern.remark.clone()]),
            )
        };
        let remarks = patterns
            .into_iter()
            .filter_map(|(key, found)| Some((key.to_owned(), remarks(found.as_ref()?).into())));
        let mut reply = json!(found);
        reply["remarks"] = Map::from_iter(remarks).into();
        reply["warnings"] = json!(problems(&self.doubts()?));
        if asked.proof {
            let budget = self.budget.for_finishing(OUTLINE_FUEL);
            reply["proof"] = self.session.proof_outline(&budget).into();
        }
        Ok(reply)
    }

    pub(super) fn check(&mut self) -> Reply {
        let mut request: Check = keys(self.body)?;
        request.when.take_if(|when| when.trim().is_empty());
        let typed = request.claim.as_deref();
        let meant = match keys::<CheckKeys>(self.body)?.as_law {
            true => typed.and_then(|typed| as_law(self.session.game(), typed)),
            false => None,
        };
        request.claim = meant.clone().or(request.claim);
        let checked = self.session.check(&request, &|| self.budget.clone())?;
        let mut reply = json!(checked);
        reply["text"] = self.session.explain(&checked, self.budget).into();
        reply["meant"] = meant.into();
        reply["warnings"] = json!(problems(checked.warnings()));
        Ok(reply)
    }

    pub(super) fn emit(&mut self) -> Reply {
        Ok(json!({"code": self.session.emit(&keys(self.body)?, self.budget)?}))
    }

    pub(super) fn judge(&mut self) -> Reply {
        let asked: JudgeKeys = keys(self.body)?;
        let budgets = || self.budget.clone();
        let report = self.session.judge(&asked.input, Detail::Output, &budgets)?;
        Ok(json!({
            "output": report.output,
            "basis": report.basis,
            "warnings": problems(&report.warnings),
        }))
    }
}

//! A game in the rule language, and the questions about it.

use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde_json::json;
use sprague::api::{
    self, Check, Detail, Extras, Operations, Session, Shown, Solved, Sum, Tabulated,
};
use sprague::{Basis, Budget, Count, Error, Failure, Game, Player, Value, Verdict};

use crate::cells::{Cells, ranges};
use crate::convert::{made, object, position, value};
use crate::form::Form;
use crate::work::{Limits, locale, run};

/// It keeps what it learns from one question to the next.
#[pyclass(frozen, module = "sprague._native")]
pub(crate) struct Rules {
    game: Game,
    session: Mutex<Session>,
}

/// A verdict as JSON and as text, any counterexample, and the warnings.
type Ruling<'py> = (String, String, Option<Bound<'py, PyAny>>, Vec<String>);

pub(crate) fn player(mover: &str) -> PyResult<Player> {
    match mover {
        "left" => Ok(Player::Left),
        "right" => Ok(Player::Right),
        _ => Err(PyValueError::new_err("mover is 'left' or 'right'")),
    }
}

fn values(parts: &[Vec<Bound<'_, PyAny>>]) -> PyResult<Vec<Vec<Value>>> {
    let fields = |part: &Vec<Bound<'_, PyAny>>| part.iter().map(value).collect();
    parts.iter().map(fields).collect()
}

fn summaries(warnings: &[Error]) -> Vec<String> {
    locale().during(|| warnings.iter().map(Error::summary).collect())
}

fn checked(basis: Basis) -> Option<u64> {
    match basis {
        Basis::Conjectured { checked } => Some(checked),
        _ => None,
    }
}

/// The arguments of an `Answer`, and its warnings.
fn answer<'py>(py: Python<'py>, solved: &Solved) -> PyResult<Bound<'py, PyDict>> {
    let answer = solved.answer();
    let keys = PyDict::new(py);
    keys.set_item("outcome", answer.outcome.to_string())?;
    keys.set_item("basis", answer.basis.to_string())?;
    keys.set_item("checked", checked(answer.basis))?;
    keys.set_item("value", answer.value.clone().map(Form))?;
    for (key, number) in [
        ("grundy", &answer.grundy),
        ("conjectured_grundy", &answer.conjectured_grundy),
        ("score", &answer.score),
        ("total", &answer.total),
    ] {
        keys.set_item(key, number.as_ref().and_then(Value::to_bigint))?;
    }
    if let Some(best) = &answer.best_move {
        keys.set_item("move", made(py, best)?)?;
    }
    if let Some((moves, is_complete)) = solved.best_moves() {
        let moves = moves.iter().map(|own| made(py, own));
        keys.set_item("moves", moves.collect::<PyResult<Vec<_>>>()?)?;
        keys.set_item("moves_complete", is_complete)?;
    }
    keys.set_item("length", answer.length)?;
    keys.set_item("pattern", &answer.pattern)?;
    keys.set_item("why", solved.why())?;
    keys.set_item("text", locale().during(|| solved.text()))?;
    keys.set_item("warnings", summaries(&answer.warnings))?;
    Ok(keys)
}

impl Rules {
    fn of(py: Python<'_>, read: impl FnOnce() -> Result<Game, Error> + Send) -> PyResult<Rules> {
        let game = run(py, Limits::NONE, |_| Ok(read()?))?;
        let session = Mutex::new(Session::new(&game));
        Ok(Rules { game, session })
    }

    fn ask<T: Send>(
        &self,
        py: Python<'_>,
        limits: Limits,
        work: impl FnOnce(&mut Session, &dyn Fn() -> Budget) -> Result<T, Failure> + Send,
    ) -> PyResult<T> {
        run(py, limits, |budgets| {
            let mut session = self.session.lock().unwrap_or_else(PoisonError::into_inner);
            work(&mut session, budgets)
        })
    }

    /// With no part, it is the `start`.
    fn sum(&self, parts: Vec<Vec<Value>>) -> Result<Sum, Error> {
        if parts.is_empty() {
            return Sum::opening(&self.game);
        }
        let parts = parts.into_iter().map(|fields| self.game.position(fields));
        parts.collect::<Result<_, _>>().map(Sum::Parts)
    }
}

#[pymethods]
impl Rules {
    #[staticmethod]
    fn parse(py: Python<'_>, name: &str, text: &str) -> PyResult<Rules> {
        Rules::of(py, || Game::parse(name, text))
    }

    #[staticmethod]
    fn decode(py: Python<'_>, name: &str, bytes: &[u8]) -> PyResult<Rules> {
        let text = locale().during(|| api::decode(bytes).map_err(|why| format!("{name}: {why}")));
        let text = text.map_err(|why| crate::convert::InvalidError::new_err((why.clone(), why)))?;
        Rules::parse(py, name, &text)
    }

    #[staticmethod]
    fn named(py: Python<'_>, name: &str) -> PyResult<Rules> {
        Rules::of(py, || Game::named(name))
    }

    fn with_param(&self, py: Python<'_>, name: &str, given: &Bound<'_, PyAny>) -> PyResult<Rules> {
        let given = value(given)?;
        Rules::of(py, || self.game.with_param(name, given))
    }

    fn misere(&self, py: Python<'_>) -> PyResult<Rules> {
        Rules::of(py, || self.game.misere())
    }

    fn text(&self) -> &str {
        self.game.text()
    }

    fn fields(&self) -> Vec<&str> {
        self.game.fields().collect()
    }

    fn params<'py>(&self, py: Python<'py>) -> PyResult<Vec<(&str, Bound<'py, PyAny>)>> {
        let params = self.game.params();
        params
            .map(|(name, own)| Ok((name, object(py, own)?)))
            .collect()
    }

    fn warnings(&self) -> Vec<String> {
        summaries(self.game.warnings())
    }

    /// `extras` is JSON.
    fn solve<'py>(
        &self,
        py: Python<'py>,
        parts: Vec<Vec<Bound<'py, PyAny>>>,
        mover: &str,
        extras: &str,
        limits: Limits,
    ) -> PyResult<Bound<'py, PyDict>> {
        let parts = values(&parts)?;
        let mover = player(mover)?;
        let extras: Extras = serde_json::from_str(extras).map_err(wrong_option)?;
        let solved = self.ask(py, limits, |session, budgets| {
            session.solve(&self.sum(parts)?, mover, extras, &budgets())
        })?;
        answer(py, &solved)
    }

    /// Any canonical form, and all that `value` says as JSON and as text.
    fn value(
        &self,
        py: Python<'_>,
        parts: Vec<Vec<Bound<'_, PyAny>>>,
        limits: Limits,
    ) -> PyResult<(Option<Form>, String, String)> {
        let parts = values(&parts)?;
        self.ask(py, limits, |session, budgets| {
            let valued = session.value(&self.sum(parts)?, &Operations::default(), &budgets())?;
            Ok((
                valued.value().cloned().map(Form),
                json!(valued).to_string(),
                valued.text(),
            ))
        })
    }

    fn table(
        &self,
        py: Python<'_>,
        ends: Vec<(i64, i64)>,
        of: &str,
        mover: &str,
        limits: Limits,
    ) -> PyResult<Cells> {
        let mover = player(mover)?;
        let shown = match of {
            "values" => Shown::Values,
            "outcomes" => Shown::Outcomes,
            "total" => Shown::Count(Count::Total),
            "value" => Shown::Count(Count::Value),
            "length" => Shown::Count(Count::Length),
            "winning" => Shown::Count(Count::Winning),
            _ => {
                return Err(PyValueError::new_err(format!(
                    "a table cannot be of {of:?}"
                )));
            }
        };
        let tabulated = run(py, limits, |budgets| {
            Tabulated::new(&self.game, shown, mover, &ranges(&ends), &budgets())
        })?;
        Ok(Cells(tabulated))
    }

    /// The findings as JSON and as text, and the outline of the proof.
    fn find(
        &self,
        py: Python<'_>,
        like: Option<Vec<Vec<Bound<'_, PyAny>>>>,
        mover: &str,
        limits: Limits,
    ) -> PyResult<(String, String, Vec<String>)> {
        let like = like.as_deref().map(values).transpose()?;
        let mover = player(mover)?;
        run(py, limits, |budgets| {
            // Finding may move a session to other params.
            let mut session = Session::new(&self.game);
            let found = match like {
                Some(parts) => session.find_like(&self.sum(parts)?, mover, &budgets())?,
                None => session.find(&budgets()),
            };
            let outline = session.proof_outline(&budgets());
            Ok((json!(found).to_string(), found.text(), outline))
        })
    }

    /// `request` is JSON.
    fn check<'py>(&self, py: Python<'py>, request: &str, limits: Limits) -> PyResult<Ruling<'py>> {
        let request: Check = serde_json::from_str(request).map_err(wrong_option)?;
        let (checked, text) = self.ask(py, limits, |session, budgets| {
            let checked = session.check(&request, budgets)?;
            let text = session.explain(&checked, &budgets());
            Ok((checked, text))
        })?;
        let counterexample = match checked.worst() {
            Verdict::Refuted { counterexample, .. } => counterexample.as_ref(),
            _ => None,
        };
        let counterexample = counterexample.map(|own| position(py, own)).transpose()?;
        let warnings = summaries(checked.warnings());
        Ok((json!(checked).to_string(), text, counterexample, warnings))
    }

    /// `request` is JSON.
    fn emit(&self, py: Python<'_>, request: &str, limits: Limits) -> PyResult<String> {
        let request: api::Emit = serde_json::from_str(request).map_err(wrong_option)?;
        self.ask(py, limits, |session, budgets| {
            session.emit(&request, &budgets())
        })
    }

    /// The output, and the warnings.
    fn judge(
        &self,
        py: Python<'_>,
        input: &str,
        limits: Limits,
    ) -> PyResult<(String, Vec<String>)> {
        let report = self.ask(py, limits, |session, budgets| {
            session.judge(input, Detail::Output, budgets)
        })?;
        Ok((report.output, summaries(&report.warnings)))
    }
}

fn wrong_option(error: serde_json::Error) -> PyErr {
    let text = error.to_string();
    // The place is one in JSON that the user never saw.
    PyValueError::new_err(text.split(" at line ").next().unwrap_or(&text).to_owned())
}

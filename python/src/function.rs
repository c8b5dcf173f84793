//! Searches a game whose moves a Python function lists. Its positions are numbered on the Python side.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use pyo3::prelude::*;
use sprague::{Failure, Impartial};

use crate::convert::raised;
use crate::work::{Limits, locale};

struct Called<'py> {
    options: Bound<'py, PyAny>,
    /// What the function raised. That ends the search.
    error: RefCell<Option<PyErr>>,
    cancel: Arc<AtomicBool>,
}

impl Impartial for Called<'_> {
    type Position = usize;

    fn moves(&self, &position: &usize) -> Vec<Vec<usize>> {
        if self.error.borrow().is_some() {
            return Vec::new();
        }
        let listed = self.options.call1((position,));
        listed
            .and_then(|own| own.extract())
            .unwrap_or_else(|error| {
                self.error.replace(Some(error));
                self.cancel.store(true, Ordering::Relaxed);
                Vec::new()
            })
    }
}

/// The Grundy value of each position; `None` where a cycle can be reached.
#[pyfunction]
pub(crate) fn grundy(
    options: Bound<'_, PyAny>,
    positions: Vec<usize>,
    limits: Limits,
) -> PyResult<Vec<Option<u64>>> {
    let game = Called {
        options,
        error: RefCell::default(),
        cancel: Arc::default(),
    };
    let values = sprague::grundy(&game, &positions, &limits.budget(&game.cancel));
    match game.error.into_inner() {
        Some(error) => Err(error),
        None => {
            values.map_err(|stop| raised(&Failure::Unknown(locale().during(|| stop.to_string()))))
        }
    }
}

/// The answer of such a search, laid out as any other.
#[pyfunction]
pub(crate) fn told(
    position: &str,
    wins: bool,
    grundy: Option<u64>,
    change: Option<(String, String)>,
) -> String {
    let change = change.map(|(from, to)| format!("{from} → {to}"));
    locale().during(|| sprague::api::searched(position, wins, grundy, change.as_deref()))
}

//! A table that has been computed.

use std::ops::RangeInclusive;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use sprague::api::Tabulated;
use sprague::{Cell, Outcome};

use crate::convert::object;
use crate::work::{Limits, run};

#[pyclass(frozen, module = "sprague._native")]
pub(crate) struct Cells(pub(crate) Tabulated);

pub(crate) fn ranges(ends: &[(i64, i64)]) -> Vec<RangeInclusive<i64>> {
    ends.iter().map(|&(low, high)| low..=high).collect()
}

#[pymethods]
impl Cells {
    /// From Grundy values, or from whether each position is won.
    #[new]
    fn new(
        py: Python<'_>,
        name: &str,
        fields: Vec<String>,
        ends: Vec<(i64, i64)>,
        values: Vec<u64>,
        are_outcomes: bool,
    ) -> PyResult<Cells> {
        let cell = |value: u64| match (are_outcomes, value) {
            (false, _) => Cell::Grundy(value.into()),
            (true, 0) => Cell::Outcome(Outcome::Second),
            (true, _) => Cell::Outcome(Outcome::First),
        };
        let cells = values.into_iter().map(cell).collect();
        let listed = |_: &dyn Fn() -> _| Tabulated::of_cells(name, &fields, &ranges(&ends), cells);
        run(py, Limits::NONE, listed).map(Cells)
    }

    fn basis(&self) -> String {
        self.0.basis().to_string()
    }

    fn get<'py>(&self, py: Python<'py>, fields: Vec<i64>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let shown = |cell: Cell| match cell {
            Cell::Outcome(outcome) => outcome.to_string().into_bound_py_any(py),
            Cell::Value(_) | Cell::Genus(_) => cell.to_string().into_bound_py_any(py),
            _ => object(py, &cell.number()),
        };
        self.0.table().get(&fields).map(shown).transpose()
    }

    /// The cells of a box of so many, the bytes of each, and whether they are outcomes.
    fn packed<'py>(
        &self,
        py: Python<'py>,
        count: usize,
    ) -> PyResult<(Bound<'py, PyBytes>, usize, bool)> {
        let packing = run(py, Limits::NONE, |_| Ok(self.0.packing()?))?;
        let bytes = PyBytes::new_with(py, count * packing.width, |out| {
            py.detach(|| self.0.pack(packing, out));
            Ok(())
        })?;
        Ok((bytes, packing.width, packing.are_outcomes))
    }

    fn text(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.text())
    }

    fn png(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        run(py, Limits::NONE, |_| Ok(self.0.png()?))
    }

    fn svg(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        run(py, Limits::NONE, |_| Ok(self.0.svg()?))
    }
}

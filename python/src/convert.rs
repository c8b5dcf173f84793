//! Values and failures, between Rust and Python.

use num_bigint::BigInt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyRange, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, import_exception};
use sprague::{Failure, Move, Position, Value};

use crate::work::locale;

import_exception!(sprague._errors, InvalidError);
import_exception!(sprague._errors, UnknownError);

/// A list that holds itself would otherwise overflow the stack.
const DEEPEST: usize = 100;

pub(crate) fn raised(failure: &Failure) -> PyErr {
    let Failure::Invalid(error) = failure else {
        return match failure {
            Failure::Unknown(reason) => UnknownError::new_err(reason.clone()),
            other => UnknownError::new_err(other.to_string()),
        };
    };
    let shown = locale().during(|| error.to_string());
    let place = error.place().map(|place| (place.start, place.end));
    InvalidError::new_err((shown, error.message().to_owned(), error.line(), place))
}

fn value_within(object: &Bound<'_, PyAny>, depth: usize) -> PyResult<Value> {
    if depth > DEEPEST {
        return Err(PyValueError::new_err("the list is nested too deep"));
    }
    if object.is_instance_of::<PyString>() {
        return Ok(object.extract::<String>()?.as_str().into());
    }
    if object.is_instance_of::<PyRange>() && object.getattr("step")?.eq(1)? {
        let start: BigInt = object.getattr("start")?.extract()?;
        let stop: BigInt = object.getattr("stop")?.extract()?;
        return Ok(Value::range(&start.into(), &(stop - 1_u8).into()));
    }
    if let Ok(items) = object.try_iter() {
        return items.map(|item| value_within(&item?, depth + 1)).collect();
    }
    let number = object.extract::<BigInt>().map(Value::from);
    number.map_err(|_| {
        PyTypeError::new_err(format!(
            "{object:?} is not an integer, a string or a list; write 10**18, not 1e18"
        ))
    })
}

pub(crate) fn value(object: &Bound<'_, PyAny>) -> PyResult<Value> {
    value_within(object, 0)
}

pub(crate) fn object<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    if let Some(items) = value.as_list() {
        let items = items.iter().map(|item| object(py, item));
        return PyList::new(py, items.collect::<PyResult<Vec<_>>>()?)?.into_bound_py_any(py);
    }
    if let Some((first, length)) = value.as_range() {
        let first = object(py, first)?;
        let stop = first.add(object(py, length)?)?;
        return py.get_type::<PyRange>().call1((first, stop));
    }
    match value.as_text() {
        Some(text) => text.into_bound_py_any(py),
        None => value.to_bigint().into_bound_py_any(py),
    }
}

/// Its one field, or a tuple of them.
pub(crate) fn position<'py>(py: Python<'py>, position: &Position) -> PyResult<Bound<'py, PyAny>> {
    if let [only] = position.fields() {
        return object(py, only);
    }
    let fields = position.fields().iter().map(|field| object(py, field));
    PyTuple::new(py, fields.collect::<PyResult<Vec<_>>>()?)?.into_bound_py_any(py)
}

/// The arguments of a `Move`.
pub(crate) fn made<'py>(py: Python<'py>, made: &Move) -> PyResult<Bound<'py, PyAny>> {
    let to = made.to.iter().map(|part| position(py, part));
    let to = PyTuple::new(py, to.collect::<PyResult<Vec<_>>>()?)?;
    (made.part, to, object(py, &made.points)?, made.is_again).into_bound_py_any(py)
}

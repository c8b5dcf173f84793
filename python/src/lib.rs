//! The module `sprague._native`. The package beside it gives these their Python shape.

mod cells;
mod convert;
mod form;
mod function;
mod rules;
mod work;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::cells::Cells;
    #[pymodule_export]
    use super::form::Form;
    #[pymodule_export]
    use super::function::{grundy, told};
    #[pymodule_export]
    use super::rules::Rules;
    #[pymodule_export]
    use super::work::set_chinese;

    /// Runs the `sprague` command, and gives its exit status.
    #[pyfunction]
    fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| sprague::cli::run_with(arguments))
    }
}

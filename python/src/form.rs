//! A canonical form.

use num_bigint::BigInt;
use pyo3::prelude::*;
use sprague::api::Picture;
use sprague::{Basis, Budget, Canonical, Dyadic, Failure};

use crate::rules::player;
use crate::work::{Limits, locale, run};

#[pyclass(frozen, eq, hash, module = "sprague._native")]
#[derive(PartialEq, Hash)]
pub(crate) struct Form(pub(crate) Canonical);

/// A numerator, and the exponent of its denominator.
type Fraction = (BigInt, u64);

fn fraction(number: &Dyadic) -> Fraction {
    (number.numerator(), number.exponent())
}

fn form(
    py: Python<'_>,
    limits: Limits,
    work: impl FnOnce(&Budget) -> Result<Canonical, Failure> + Send,
) -> PyResult<Form> {
    run(py, limits, |budgets| work(&budgets())).map(Form)
}

#[pymethods]
impl Form {
    #[staticmethod]
    fn parse(py: Python<'_>, text: &str, limits: Limits) -> PyResult<Form> {
        form(py, limits, |budget| Canonical::parse(text, budget))
    }

    #[staticmethod]
    fn number(numerator: BigInt, exponent: u64) -> Form {
        Form(Dyadic::new(numerator, exponent).into())
    }

    #[staticmethod]
    fn of_options(
        py: Python<'_>,
        left: Vec<PyRef<'_, Form>>,
        right: Vec<PyRef<'_, Form>>,
        limits: Limits,
    ) -> PyResult<Form> {
        let [left, right] =
            [left, right].map(|list| Vec::from_iter(list.iter().map(|own| own.0.clone())));
        form(py, limits, |budget| {
            Canonical::of_options(&left, &right, budget)
        })
    }

    fn plus(&self, py: Python<'_>, other: &Form, limits: Limits) -> PyResult<Form> {
        form(py, limits, |budget| self.0.checked_add(&other.0, budget))
    }

    fn minus(&self, py: Python<'_>, other: &Form, limits: Limits) -> PyResult<Form> {
        form(py, limits, |budget| self.0.checked_sub(&other.0, budget))
    }

    fn times(&self, py: Python<'_>, count: u64, limits: Limits) -> PyResult<Form> {
        form(py, limits, |budget| self.0.checked_mul(count, budget))
    }

    fn cooled(&self, py: Python<'_>, tax: &Form, limits: Limits) -> PyResult<Form> {
        form(py, limits, |budget| self.0.cooled(&tax.0, budget))
    }

    fn heated(&self, py: Python<'_>, bonus: &Form, limits: Limits) -> PyResult<Form> {
        form(py, limits, |budget| self.0.heated(&bonus.0, budget))
    }

    /// -1, 0 or 1, and `None` if they are confused.
    fn order(&self, py: Python<'_>, other: &Form, limits: Limits) -> PyResult<Option<i8>> {
        let order = run(py, limits, |budgets| {
            self.0.checked_cmp(&other.0, &budgets())
        })?;
        Ok(order.map(|order| order as i8))
    }

    fn atomic_weight(&self, py: Python<'_>, limits: Limits) -> PyResult<Option<Form>> {
        Ok(run(py, limits, |budgets| self.0.atomic_weight(&budgets()))?.map(Form))
    }

    fn options(&self, py: Python<'_>, side: &str, limits: Limits) -> PyResult<Vec<Form>> {
        let side = player(side)?;
        let options = run(py, limits, |budgets| self.0.options(side, &budgets()))?;
        Ok(options.into_iter().map(Form).collect())
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn outcome_class(&self) -> String {
        self.0.class().to_string()
    }

    fn as_number(&self) -> Option<Fraction> {
        self.0.as_number().map(fraction)
    }

    fn temperature(&self) -> Fraction {
        fraction(&self.0.temperature())
    }

    fn birthday(&self) -> BigInt {
        self.0.birthday()
    }

    fn wall(&self, side: &str) -> PyResult<Vec<(Fraction, Fraction)>> {
        let corners = self.0.thermograph().wall(player(side)?);
        Ok(corners
            .iter()
            .map(|[stop, heat]| (fraction(stop), fraction(heat)))
            .collect())
    }

    /// The thermograph, as a file with this ending.
    fn picture(&self, ending: &str, basis: &str, checked: Option<u64>) -> PyResult<Vec<u8>> {
        let picture = if ending == ".svg" {
            Picture::Svg
        } else {
            Picture::Png
        };
        let basis = match (basis, checked) {
            (_, Some(checked)) => Basis::Conjectured { checked },
            ("proved", _) => Basis::Proved,
            _ => Basis::Computed,
        };
        Ok(locale().during(|| picture.of_thermograph(&self.0, basis))?)
    }
}

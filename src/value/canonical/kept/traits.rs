//! Rust's own operators and conversions for a value.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Neg, Sub};
use std::str::FromStr;

use super::{Canonical, Kept};
use crate::budget::Budget;
use crate::solver::Failure;
use crate::value::canonical::Dyadic;
use crate::value::canonical::forms::{Forms, UpStar};
use crate::value::canonical::write::LONGEST;

impl From<Dyadic> for Canonical {
    fn from(number: Dyadic) -> Canonical {
        Canonical([Kept::Simple(number, UpStar::NONE)].into())
    }
}

impl From<i64> for Canonical {
    fn from(integer: i64) -> Canonical {
        Dyadic::from(integer).into()
    }
}

impl FromStr for Canonical {
    type Err = Failure;

    /// With the default budget.
    fn from_str(text: &str) -> Result<Canonical, Failure> {
        Canonical::parse(text, &Budget::default())
    }
}

impl fmt::Display for Canonical {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.elided_past(LONGEST))
    }
}

impl fmt::Debug for Canonical {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

const WITHIN_LIMITS: &str = "the values are within the limits of size";

impl PartialOrd for Canonical {
    fn partial_cmp(&self, other: &Canonical) -> Option<Ordering> {
        self.checked_cmp(other, &Budget::unlimited())
            .expect(WITHIN_LIMITS)
    }
}

impl Neg for &Canonical {
    type Output = Canonical;

    fn neg(self) -> Canonical {
        Canonical::from(0).sub(self)
    }
}

impl Neg for Canonical {
    type Output = Canonical;

    fn neg(self) -> Canonical {
        -&self
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $checked:ident),*) => {$(
        impl<T: std::borrow::Borrow<Canonical>> $name<T> for &Canonical {
            type Output = Canonical;

            fn $method(self, other: T) -> Canonical {
                self.$checked(other.borrow(), &Budget::unlimited()).expect(WITHIN_LIMITS)
            }
        }

        impl<T: std::borrow::Borrow<Canonical>> $name<T> for Canonical {
            type Output = Canonical;

            fn $method(self, other: T) -> Canonical {
                (&self).$method(other)
            }
        }
    )*};
}
operators!(Add add checked_add, Sub sub checked_sub);

impl std::iter::Sum for Canonical {
    fn sum<I: Iterator<Item = Canonical>>(values: I) -> Canonical {
        let mut forms = Forms::default();
        let terms = Vec::from_iter(values.map(|own| forms.import(&own)));
        let total = forms.total(&terms).and_then(|total| forms.export(total));
        total.expect(WITHIN_LIMITS)
    }
}

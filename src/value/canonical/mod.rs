//! The values of short partisan games in normal play. Nothing here knows of rules.

mod dyadic;
mod forms;
mod kept;
mod operators;
mod order;
mod read;
mod simplify;
mod sums;
mod tally;
#[cfg(test)]
mod tests;
mod thermograph;
mod write;

pub use dyadic::Dyadic;
pub(crate) use forms::{Form, Forms, List, UpStar};
pub use kept::{Canonical, OutcomeClass};
pub(crate) use tally::Tally;
pub use thermograph::Thermograph;

use super::{FormStore, Halt};

impl FormStore for Forms {
    type Form = Form;

    const MOVERS: &[bool] = &[true, false];

    fn total(&mut self, parts: &[Form]) -> Result<Form, Halt> {
        self.total(parts)
    }

    fn of_options(&mut self, options: [&mut [Form]; 2]) -> Result<Form, Halt> {
        self.of_options(options)
    }
}

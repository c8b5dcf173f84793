//! The questions that Sprague answers, as typed requests and replies.
//!
//! The command line, a batch and the page's server all ask through here. A [`Session`] answers
//! requests about one game, and its replies are written as JSON by serde. [`respond`] takes a whole
//! request as JSON, and a [`Batch`] takes one question a line.
//!
//! ```
//! use serde_json::json;
//!
//! let request = json!({"rules": "position n; move n - k for k in 1..3", "position": "9"});
//! let reply = sprague::api::respond("solve", &request, &sprague::Budget::default()).unwrap();
//! assert_eq!(reply["answer"]["outcome"], "first");
//! ```

mod batch;
mod page;
pub(crate) mod read;
mod reply;
mod request;
mod serialise;
mod session;
mod survey;
#[cfg(feature = "cli")]
mod tabulated;
#[cfg(test)]
mod tests;
mod typed_move;
mod valued;

pub use batch::{Batch, BatchReply};
pub use page::respond;
pub use reply::{Checked, Found, Solved, Unanswered};
pub use request::{Check, Emit, Extras, Question, Sum};
pub use session::Session;
#[cfg(feature = "cli")]
pub(crate) use survey::survey_with;
pub use survey::{SurveyReply, survey};
#[cfg(feature = "cli")]
pub use tabulated::{Packing, Shown, Tabulated};
pub(crate) use typed_move::typed_move;
#[cfg(feature = "cli")]
pub use valued::Picture;
pub use valued::{Operations, Valued};

pub use crate::contest::flags::Cases;
pub use crate::contest::judge::{Detail, Report};
pub use crate::render::text::searched;
pub use crate::text::{DecodeError, Lines, decode};

use crate::budget::Stop;
use crate::rules::{Error, Limit};
use crate::solver::Failure;

/// Rules or a question that the memory cannot hold are not wrong.
pub(crate) fn failure(error: Error) -> Failure {
    match error.limit() {
        Some(Limit::Budget(Stop::Memory)) => Failure::Unknown(error.summary()),
        _ => Failure::Invalid(error),
    }
}

//! Statements about games, the shapes of law that a table suggests, and the gate that makes a guess
//! a conjecture.

mod consistency;
mod gate;
mod habits;
mod instance;
mod inverse;
mod law;
mod long_lists;
mod probes;
mod recipe;
mod scope;
pub(crate) mod shapes;
mod sheet;
mod steer;
pub(crate) mod structure;
mod words;

pub(crate) use consistency::{Fit, fit};
pub(crate) use gate::{Conjecture, Evidence, Guess, Rejection};
pub(crate) use habits::Habits;
pub(crate) use instance::{Example, Input, Instance, magnitude};
pub(crate) use inverse::{Sought, narrow};
pub(crate) use law::{DRAWN, Law, Procedure, Statement, Subject, with_kind};
pub(crate) use probes::{letters, probes, rule_constants, small_positions};
pub(crate) use recipe::Recipe;
pub(crate) use scope::{Extent, Guard, Params, Property, Quantity, Scope, gather_letters};
pub(crate) use shapes::{Automatic, Period, Periodic, Reading};
pub(crate) use sheet::{Sheet, cube};
pub(crate) use steer::{Aim, Search, find_move, find_step, steer, value_after};
pub(crate) use words::{LawWords, Phrase, Sentence};

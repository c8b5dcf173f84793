//! Shapes of law that are read off a table, or offered ready made. Each file makes guesses of one
//! shape; the gate decides.

mod digits;
mod hackenbush;
mod halving;
mod period;
mod periodic;
mod rays;
mod stretches;
mod tame;
mod tokens;

pub(crate) use digits::{Automatic, Reading, automata};
pub(crate) use hackenbush::hackenbush;
pub(crate) use halving::halving;
pub(crate) use period::Period;
pub(crate) use periodic::{Periodic, periods};
pub(crate) use rays::{along_rays, rays};
pub(crate) use stretches::stretches;
pub(crate) use tame::tame;
pub(crate) use tokens::tokens;

//! Who wins a two-player game, with which move, and why.
//!
//! Write the rules in a few lines, and ask a [`Solver`]. Every answer says whether it is computed, proved or
//! conjectured.
//!
//! ```
//! use sprague::{Basis, Budget, Game, Outcome, Solver};
//!
//! let game = Game::parse("nim", "position n; move n - k for k in 1..n")?;
//! let heaps = [game.position([3])?, game.position([6])?, game.position([9])?];
//! let answer = Solver::new(&game).solve(&heaps, &Budget::default())?;
//! assert_eq!((answer.outcome, answer.basis), (Outcome::First, Basis::Computed));
//! assert_eq!(answer.best_move.unwrap().to, [game.position([5])?]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The solver finds the pattern, and proves it where it can:
//!
//! ```
//! use sprague::{Basis, Budget, Game, Solver};
//!
//! let kayles = Game::named("kayles")?;
//! let pattern = Solver::new(&kayles).find(&Budget::default()).grundy.unwrap();
//! assert_eq!((pattern.basis, pattern.period, pattern.preperiod), (Basis::Proved, Some(12), Some(71)));
//! # Ok::<(), sprague::Error>(())
//! ```
//!
//! It tests a claim of yours:
//!
//! ```
//! use sprague::{Budget, Game, Solver, Verdict};
//!
//! let bash = Game::named("bash")?.with_param("k", 5)?;
//! let verdict = Solver::new(&bash).check("grundy == n % 6", None, &Budget::default())?;
//! assert!(matches!(verdict, Verdict::Proved { .. }));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A partisan position has a [`Canonical`] value, and values add and compare:
//!
//! ```
//! use sprague::{Budget, Canonical, Game, Solver};
//!
//! let toads = Game::named("toads-and-frogs")?;
//! let up = Solver::new(&toads).value(&[toads.position(["t.tff"])?], &Budget::default())?.value;
//! assert_eq!(up, "^".parse()?);
//! assert!(&up + &up > Canonical::nimber(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A game can also be written in Rust, as an [`Impartial`]. [`api`] has the same questions as JSON.

pub mod api;
mod arithmetic;
mod arrange;
mod automata;
mod budget;
mod catalogue;
mod cells;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod contest;
mod exact;
mod form;
#[cfg(feature = "jit")]
mod jit;
mod learn;
mod memory;
mod message;
mod pattern;
mod proof;
#[cfg(test)]
mod random_rules;
mod reduce;
mod render;
mod rules;
mod solver;
mod stretch;
mod text;
mod value;
mod vectors;
#[cfg(feature = "web")]
mod web;

pub use budget::{Budget, Progress, Stop};
pub use exact::{Cell, Impartial, Outcome, Summary, Table, grundy};
pub use message::Locale;
pub use rules::{Error, Game, Position, Value};
pub use solver::{
    Answer, Basis, Count, Failure, Findings, Means, Mixed, Move, Pattern, Player, Solver, Totals,
    Valuation, Verdict,
};
pub use value::canonical::{Canonical, Dyadic, OutcomeClass, Thermograph};
pub use value::misere::Genus;

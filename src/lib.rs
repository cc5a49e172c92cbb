//! Sudoku in bulk: solve, count and check millions of puzzles.
//!
//! - [`Solver`] works on a batch of [`Grid`]s in memory, on the calling thread.
//! - [`Run`] takes a file through all cores, and returns a [`Summary`].
//!
//! ```
//! use ninefold::{Grid, Outcome, Rules, Solver};
//!
//! let text = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
//! let puzzles: Vec<Grid> = vec![text.parse()?];
//! let mut outcomes = vec![Outcome::default(); puzzles.len()];
//!
//! Solver::new().solve(&puzzles, &mut outcomes);
//! let solution = outcomes[0].solution().unwrap();
//! assert!(Rules::CLASSIC.accepts(&puzzles[0], solution));
//! # Ok::<(), ninefold::ParseGridError>(())
//! ```
//!
//! The library never prints or exits. Its default feature, `cli`, adds what the `ninefold` binary
//! needs; turn it off with `default-features = false`.

// Without the binary, the jobs that only it offers have no caller.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// Each module imports only from those below it.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

mod run;

mod pipeline;

mod job;

mod format;

mod output;

mod input;

pub mod rating;

mod solver;

mod symmetry;

mod error;
mod random;
mod rules;
mod verdict;

mod grid;

pub use crate::error::{Error, ErrorKind};
pub use crate::format::Layout;
pub use crate::grid::{Cell, Digit, Grid, ParseGridError};
#[cfg(fuzzing)]
pub use crate::pipeline::probe::probe;
pub use crate::pipeline::{Diagnostic, Summary};
pub use crate::rules::{Conflict, Rule, Rules};
pub use crate::run::Run;
pub use crate::solver::{Engine, InstructionSet, Outcome, Settings, Solver};
pub use crate::verdict::Verdict;

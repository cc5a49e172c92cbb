//! Sudoku in bulk: solve, check, rate, generate and convert millions of puzzles.
//!
//! - [`Run`] takes files, pipes or readers through any command, on all cores, and returns a
//!   [`Summary`]. [`Run::records`] reads them record by record.
//! - [`Bulk`] does the same for slices of [`Grid`]s in memory.
//! - [`Solver`] works on one batch, on the calling thread, without allocating.
//! - [`Bulk::any_size`] and [`AnySolver`] take grids from 4x4 to 25x25.
//! - [`rating`] has the rater, and the steps that explain a solution.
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
//! needs; turn it off with `default-features = false`. The feature `parquet` reads and writes Parquet.

// Each module imports only from those below it.
mod bulk;
mod run;

mod records;

mod pipeline;

mod job;

mod source;

mod encode;

mod format;

mod scan;

mod batch;

mod output;

mod input;

mod search;

pub mod rating;
mod solver;

mod symmetry;

mod cancel;
mod random;
mod rules;
mod threads;
mod verdict;

mod sets;

mod grids;
mod pencilmarks;

mod error;
mod grid;
mod shape;

mod message;

pub use crate::batch::{AnswerOutcome, AnswerScore};
pub use crate::bulk::{AnySize, Bulk};
pub use crate::cancel::Cancel;
#[doc(hidden)]
pub use crate::encode::{BadRecords, ReportPage, ReportRow};
pub use crate::error::{Error, ErrorKind};
pub use crate::format::{InputFormat, Layout};
pub use crate::grid::{Cell, Digit, Grid, GridBytesError, ParseGridError};
pub use crate::grids::{CellsError, GridSlice, Grids};
pub use crate::input::Input;
pub use crate::job::{
    Accuracy, AugmentOptions, CheckDemands, ClueRange, ExplainOptions, GenerateOptions,
    RateOptions, SelectOptions, SplitGroup, SplitOptions, Statistic,
};
pub use crate::message::Message;
pub use crate::output::{Output, discard_unfinished_outputs, refuse_overlap};
pub use crate::pencilmarks::{ParsePencilmarksError, Pencilmarks};
pub use crate::pipeline::{Diagnostic, InputSummary, Observer, Progress, Summary};
pub use crate::records::{AnyRecord, Malformed, Record, Records};
pub use crate::rules::{Conflict, Rule, Rules};
pub use crate::run::{CheckOptions, DedupOptions, Run, ScoreOptions, ScoreOutputs, Scoreboard};
pub use crate::search::{AnySolver, Found, Goal};
pub use crate::shape::Shape;
pub use crate::solver::{Engine, InstructionSet, Outcome, Settings, Solver};
#[cfg(fuzzing)]
pub use crate::source::probe::probe;
pub use crate::source::{Shard, is_decoding_untrusted_data};
pub use crate::symmetry::ClueSymmetry;
pub use crate::threads::thread_count;
pub use crate::verdict::Verdict;

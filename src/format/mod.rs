//! The formats, each in a folder. That of a text format has its detection, reader, writer and tests.
//!
//! Nothing here does I/O. Detection runs once, on the start of a file, and its [`Reader`] then lets
//! any thread read any chunk that starts at a record boundary.

pub mod csv;
mod flow;
pub mod grids;
pub mod json;
pub mod lines;
pub mod npy;
#[cfg(feature = "parquet")]
pub mod parquet;

mod alternating;
pub mod cells;
mod columns;
mod cursor;
mod detect;
#[cfg(test)]
mod expect;
pub mod fast_paths;
mod foreign;
mod hints;
mod layout;
mod names;
mod reader;
mod rewrite;
mod row;
mod rows;
mod sample;
mod scan;
mod schema;
pub mod steps;
mod survey;

#[cfg(any(test, fuzzing))]
pub use self::alternating::alternate;
pub use self::columns::refuse_selectors;
use self::cursor::Line;
pub use self::cursor::{Cursor, Edge, Position, end_line, whole_lines};
pub use self::detect::{detect, long_void};
pub use self::hints::{Hints, InputFormat, SolutionUse};
pub use self::layout::{Layout, Style};
pub use self::names::difference_in_names;
pub use self::reader::{RECORD_LIMIT, Reader, find_stray_answers};
use self::reader::{RecordText, Stop, SyntaxError};
use self::rewrite::GridRewrite;
pub use self::row::{BatchView, OutputRow};
use self::rows::{LineKind, RowStyle, hollow_row};
use self::sample::{
    Attempt, Detected, Sample, as_count, commonest, commonest_blank, says_something, spaced_layout,
};
pub use self::sample::{Preamble, SAMPLE_SIZE};
pub use self::schema::{Field, Frame, Schema, Storage};
use self::survey::{ColumnSurvey, FieldKind};
pub use self::survey::{PREDICTION_NAMES, PUZZLE_NAMES, SOLUTION_NAMES, is_among};

/// How much text detection sees, and how far a reader looks for the end of a record.
pub const WINDOW: usize = 2 * RECORD_LIMIT;

/// What a Parquet file starts with.
pub const PARQUET_MAGIC: &[u8] = b"PAR1";

#[cfg(not(feature = "parquet"))]
pub const WITHOUT_PARQUET: &str = "this build of ninefold has no Parquet support; \
    install it again with `--features parquet` added to `cargo install`";

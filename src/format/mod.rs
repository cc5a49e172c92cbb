//! The formats, each in a folder: where their records and fields begin and end. What a field holds
//! is for the scanner to say.
//!
//! Nothing here does I/O. Detection runs once, on the start of a file, and its [`Reader`] then lets
//! any thread read any chunk that starts at a record boundary.

// Each module imports only from those below it. In the folder of a text format, `read.rs` stands
// at the level of `reader`, and `detect.rs` and `write.rs` at that of `sample` and `row`.
mod detect;
#[cfg(test)]
pub mod expect;
mod stale;

pub mod csv;
mod flow;
pub mod grids;
pub mod json;
pub mod lines;
pub mod npy;
#[cfg(feature = "parquet")]
pub mod parquet;

mod row;
mod sample;

mod schema;

mod alternating;

mod reader;

mod columns;
mod rewrite;

pub mod steps;
mod survey;

mod containers;
mod cursor;
mod hints;
mod layout;
mod names;
mod record;
mod stop;

#[cfg(any(test, fuzzing))]
pub use self::alternating::alternation;
pub use self::columns::refuse_selectors;
pub use self::cursor::{Cursor, Edge, Position, end_line, whole_lines};
pub use self::detect::{detect, long_void};
pub use self::hints::{Hints, InputFormat, SolutionUse};
pub use self::layout::{Layout, Style};
pub use self::names::{
    PREDICTION_NAMES, PUZZLE_NAMES, SOLUTION_NAMES, TARGET_NAMES, difference_in_names,
    has_word_among, is_among,
};
pub use self::reader::{Reader, borrowed, find_stray_answers};
pub use self::record::{Field, Frame, to_unicode};
pub use self::row::{BatchView, OutputRow};
pub use self::sample::{Preamble, SAMPLE_SIZE};
pub use self::schema::{Origin, Schema};
pub use self::stale::warn_of_stale_fields;
pub use self::stop::RECORD_LIMIT;

/// How much text detection sees, and how far a reader looks for the end of a record.
pub const WINDOW: usize = 2 * RECORD_LIMIT;

/// What a Parquet file starts with.
pub const PARQUET_MAGIC: &[u8] = b"PAR1";

#[cfg(not(feature = "parquet"))]
pub const WITHOUT_PARQUET: &str = "this build of ninefold has no Parquet support; \
    install it again with `--features parquet` added to `cargo install`";

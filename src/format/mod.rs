//! The text formats. Each has a folder with its detection, reader, writer and tests.
//!
//! Nothing here does I/O. Detection runs once, on the start of a file, and its [`Reader`] then lets
//! any thread read any chunk that starts at a record boundary.

pub mod csv;
mod flow;
pub mod grids;
pub mod json;
pub mod lines;

pub mod cells;
mod columns;
mod cursor;
mod detect;
#[cfg(test)]
mod expect;
pub mod fast_paths;
mod foreign;
mod layout;
mod reader;
mod rewrite;
mod row;
mod rows;
mod sample;
mod schema;

pub use self::columns::{Hints, InputFormat, Selector, SolutionUse};
pub use self::cursor::{Cursor, Edge, Position, end_line};
pub use self::detect::{detect, long_void};
pub use self::layout::{Layout, Style};
pub use self::reader::{RECORD_LIMIT, Reader, RecordText};
pub use self::rewrite::GridRewrite;
pub use self::row::{BatchView, Originals, OutputRow};
pub use self::sample::Preamble;
pub use self::schema::{Field, Frame, Schema};

/// How much text detection sees, and how far a reader looks for the end of a record.
pub const WINDOW: usize = 2 * RECORD_LIMIT;

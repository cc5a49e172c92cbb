//! How puzzles are written down: detecting a file's format, reading its records, writing others.
//!
//! Nothing here does I/O. Detection runs once, on a bounded prefix, and its [`Format`] then lets
//! any thread read any chunk that starts at a record boundary.

mod cells;
mod cursor;
mod detect;
pub mod fast_paths;
mod fault;
mod read;
mod record;
mod syntax;
mod write;

pub use self::cursor::{Cursor, Edge, Position};
pub use self::detect::{Detected, Hints, Kind, Refusal, Selector, SolutionUse, detect, long_void};
pub use self::fault::{Fatal, Fault};
use self::read::Shape;
pub use self::record::{Batch, Entry};
pub use self::write::{Content, Frame, Layout, Sheet, Style, Writer};
use crate::grid::Grid;

/// The most bytes in one record.
pub const RECORD_LIMIT: usize = 1 << 20;

/// How much text detection sees, and how far a reader looks for the end of a record.
pub const WINDOW: usize = 2 * RECORD_LIMIT;

/// All that is known of how a file spells its records.
#[derive(Clone, Debug)]
pub struct Format {
    shape: Shape,
    /// The character that most blanks are written as.
    blank: u8,
    /// Whether a count stands before the records.
    counted: bool,
    /// The layout that mirrors the file.
    layout: Layout,
}

impl Format {
    /// Bare lines of 81 characters.
    pub fn lines() -> Self {
        Self {
            shape: Shape::Lines(read::Lines::default()),
            blank: b'.',
            counted: false,
            layout: Layout::Lines,
        }
    }

    /// Whether the records have a place for a solution.
    pub fn stores_solutions(&self) -> bool {
        self.shape.stores_solutions()
    }

    /// The solution that a record stores, if it stores one.
    #[inline]
    pub fn stored_solution(&self, entry: &Entry<'_>) -> Option<Result<Grid, Fault>> {
        entry.stored_text().map(|text| self.shape.parse_stored(text))
    }

    /// The length of a start of `text` that holds whole records only, and as many as may be. It is
    /// 0 if the first record does not end within the text, or cannot be read.
    pub fn cut(&self, text: &[u8]) -> usize {
        self.shape.cut(text)
    }

    /// Where a cut of `text` could be, and how many records lie before it.
    pub fn count(&self, text: &[u8]) -> (Position, u64) {
        self.shape.count(text)
    }

    /// The length of the first record, or of something before it that is none. It is 0 if that
    /// does not end within the text, or cannot be read.
    pub fn cut_first(&self, text: &[u8], edge: Edge) -> usize {
        self.shape.cut_first(text, edge)
    }

    /// Refills the batch with the next records before `end`, which one of the cuts gave for this
    /// very text. A reader may look past it. After a failure the batch holds the records before the
    /// trouble.
    pub fn read(
        &self,
        cursor: &mut Cursor<'_>,
        end: usize,
        batch: &mut Batch,
    ) -> Result<(), Fatal> {
        self.shape.read(cursor, end, batch)
    }
}

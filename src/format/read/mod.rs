//! One reader for each shape of file.

mod csv;
mod flow;
mod grids;
mod json;
mod lines;
mod regular;
mod rows;

use fearless_simd::{Level, dispatch};

pub use self::csv::{Csv, Field, Row};
pub use self::flow::Flow;
pub use self::grids::{Gap, Grids};
pub use self::json::{Framing, Json, Next, parse as parse_json};
pub use self::lines::Lines;
pub use self::rows::{Class, RowStyle, hollow_row};
use super::cursor::{Cursor, Edge, Position};
use super::fault::{Fatal, Fault, Trouble};
use super::record::Batch;
use super::{RECORD_LIMIT, cells};
use crate::grid::Grid;

/// Whether a reader got anywhere.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// It read one record, or passed over something that is none.
    Moved,
    /// The text ends before the next thing does. The cursor has not moved.
    Starved,
}

/// A way to read records. It keeps no state, so it can start at any place where it once stopped.
trait Read {
    /// Reads at most one record.
    fn step(&self, cursor: &mut Cursor<'_>, batch: &mut Batch) -> Result<Step, Fatal>;

    /// See [`Format::cut`](super::Format::cut). Unless a reader knows a shortcut, it reads.
    fn cut(&self, text: &[u8]) -> usize {
        self.count(text).0.at
    }

    /// See [`Format::count`](super::Format::count).
    fn count(&self, text: &[u8]) -> (Position, u64) {
        let (mut cursor, mut batch, mut records) =
            (Cursor::new(text, Edge::Open), Batch::default(), 0);
        dispatch!(Level::new(), _ => loop {
            let reached = cursor.position;
            if self.step(&mut cursor, &mut batch) != Ok(Step::Moved) {
                return (reached, records);
            }
            records += batch.len() as u64;
            batch.clear();
        })
    }

    /// See [`Format::read`](super::Format::read). The dispatch lets the compiler use the widest
    /// vectors in the fast paths, which are inlined into it.
    fn fill(&self, cursor: &mut Cursor<'_>, end: usize, batch: &mut Batch) -> Result<(), Fatal> {
        batch.clear();
        dispatch!(Level::new(), _ => self.fill_inlined(cursor, end, batch))
    }

    #[inline(always)]
    fn fill_inlined(
        &self,
        cursor: &mut Cursor<'_>,
        end: usize,
        batch: &mut Batch,
    ) -> Result<(), Fatal> {
        while batch.len() < Batch::CAPACITY && cursor.position.at < end {
            let (before, records) = (cursor.position, batch.len());
            // Only a whole window in which no record ended is read past what a cut allows.
            if self.step(cursor, batch)? == Step::Starved {
                return Err(Trouble::TooLong.at(before.line));
            }
            if cursor.position.at - before.at > RECORD_LIMIT + "\r\n".len() && batch.len() > records
            {
                batch.truncate(records);
                return Err(Trouble::TooLong.at(before.line));
            }
        }
        Ok(())
    }
}

/// The reader that suits a file.
#[derive(Clone, Debug)]
pub enum Shape {
    Lines(Lines),
    Csv(Csv),
    Grids(Grids),
    Flow(Flow),
    Json(Json),
}

impl Shape {
    fn reader(&self) -> &dyn Read {
        match self {
            Self::Lines(reader) => reader,
            Self::Csv(reader) => reader,
            Self::Grids(reader) => reader,
            Self::Flow(reader) => reader,
            Self::Json(reader) => reader,
        }
    }

    pub fn cut(&self, text: &[u8]) -> usize {
        self.reader().cut(text)
    }

    pub fn count(&self, text: &[u8]) -> (Position, u64) {
        self.reader().count(text)
    }

    pub fn cut_first(&self, text: &[u8], edge: Edge) -> usize {
        let mut cursor = Cursor::new(text, edge);
        let step = self.reader().step(&mut cursor, &mut Batch::default());
        if step == Ok(Step::Moved) { cursor.position.at } else { 0 }
    }

    pub fn read(
        &self,
        cursor: &mut Cursor<'_>,
        end: usize,
        batch: &mut Batch,
    ) -> Result<(), Fatal> {
        self.reader().fill(cursor, end, batch)
    }

    /// Whether each cell of the puzzle has a column of its own.
    pub const fn is_spread(&self) -> bool {
        matches!(self, Self::Csv(Csv { puzzle: Field::Spread(_), .. }))
    }

    pub fn stores_solutions(&self) -> bool {
        match self {
            Self::Lines(lines) => lines.solution.is_some(),
            Self::Csv(csv) => csv.solution.is_some(),
            Self::Json(json) => json.solution.is_some(),
            Self::Grids(_) | Self::Flow(_) => false,
        }
    }

    #[inline]
    pub fn parse_stored(&self, text: &[u8]) -> Result<Grid, Fault> {
        match self {
            Self::Csv(csv @ Csv { solution: Some(field), .. }) => csv.parse(*field, text),
            Self::Json(_) => json::parse(text),
            _ => cells::parse(text),
        }
    }
}

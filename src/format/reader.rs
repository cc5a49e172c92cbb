//! What the reader of every text format does.

use std::any::Any;
use std::fmt;

use fearless_simd::{Level, dispatch};

use super::cursor::{Cursor, Edge};
use super::row::OutputRow;
use super::rows::{LineKind, RowStyle};
use super::schema::{Field, Frame, Schema};
use super::{cells, foreign, scan};
use crate::batch::{Batch, Parsed, Placement, RecordError, Span, cells_of};
use crate::error::InputError;

/// The most bytes in one record.
pub const RECORD_LIMIT: usize = 1 << 20;

/// Reads the records of one file. It keeps no state, so it can start wherever it once stopped.
pub trait Reader: Any + Send + Sync {
    /// Reads one record, or passes over something that is none.
    fn step(&self, cursor: &mut Cursor<'_>, batch: &mut Batch) -> Result<(), Stop>;

    /// Whether a line that belongs to no record only shapes the file. Any other counts as skipped.
    fn is_layout(&self, line: &[u8]) -> bool {
        cells::is_layout(line)
    }

    /// Takes a step, and accounts for every line that it passes. After a failure the cursor stands
    /// where it stood.
    #[inline(always)]
    fn advance(
        &self,
        cursor: &mut Cursor<'_>,
        batch: &mut Batch,
        skip_text: bool,
    ) -> Result<(), Stop> {
        let before = cursor.position;
        let records = batch.len();
        let mut step =
            if cursor.skip_byte_order_mark() { Ok(()) } else { self.step(cursor, batch) };
        let passed = &cursor.text[before.at..cursor.position.at];
        if passed.len() > RECORD_LIMIT + "\r\n".len() && batch.len() > records {
            step = Err(SyntaxError::TooLong.at(before.line));
        }
        if step.is_err() {
            batch.truncate(records);
            cursor.position = before;
            return step;
        }
        if batch.len() > records && batch.puzzle(records).is_err() {
            explain_last(cursor.text, batch, skip_text);
        }
        if batch.len() == records && passed != b"\n" {
            let lines = passed.split(|byte| matches!(byte, b'\n' | b'\r'));
            batch.skipped_lines += lines.filter(|line| !self.is_layout(line)).count() as u64;
        }
        Ok(())
    }

    /// The fast path, if there is one: adds the usual records that start here and before `end`.
    #[inline(always)]
    fn read_run(&self, _level: Level, _cursor: &mut Cursor<'_>, _end: usize, _batch: &mut Batch) {}

    /// Adds the records that start before `end`, as many as fit. A reader may look past `end`.
    fn fill(
        &self,
        level: Level,
        cursor: &mut Cursor<'_>,
        end: usize,
        batch: &mut Batch,
        skip_text: bool,
    ) -> Result<(), Stop> {
        // The dispatch lets the compiler use the widest vectors in the inlined fast paths.
        dispatch!(level, _simd => {
            #[cfg(test)]
            super::fast_paths::note_level(fearless_simd::Simd::level(_simd));
            loop {
                self.read_run(level, cursor, end, batch);
                if batch.len() == Batch::CAPACITY || cursor.position.at >= end {
                    return Ok(());
                }
                self.advance(cursor, batch, skip_text)?;
            }
        })
    }

    /// The length of a start of `text` that holds whole records only. It is 0 if the first record
    /// does not end within the text, or cannot be read. Unless a reader knows a shortcut, it reads.
    fn cut(&self, level: Level, text: &[u8]) -> usize {
        /// So little is read at a time that the batch stays in cache.
        const PIECE: usize = 8 << 10;
        let mut cursor = Cursor::new(text, Edge::Open);
        let mut batch = Batch::default();
        loop {
            let end = cursor.position.at + PIECE;
            if self.fill(level, &mut cursor, end, &mut batch, false).is_err() {
                return cursor.position.at;
            }
            batch.clear();
        }
    }

    /// Reads the text that a record has in the place of its solution.
    fn parse_stored(&self, text: &[u8]) -> Parsed {
        scan::answer(text)
    }

    /// Reads the stored solutions of a batch that was read from `text`, if it has any.
    fn read_stored(&self, level: Level, text: &[u8], batch: &mut Batch) {
        if (0..batch.len()).any(|record| batch.placement(record).stored.is_some()) {
            dispatch!(level, _ => for record in 0..batch.len() {
                if let Some(span) = batch.placement(record).stored {
                    batch.set_stored(record, cells_of(&self.parse_stored(&text[span.range()])));
                }
            });
        }
    }

    /// The name of a solution's key that detection did not see, once a record has had it.
    fn late_solution_column(&self) -> Option<String> {
        None
    }

    /// Visits the fields of a row's record, with their grids rewritten. False if it has none.
    fn fields(&self, _row: OutputRow<'_>, _visit: &mut dyn FnMut(Field<'_>)) -> bool {
        false
    }

    /// The text around a puzzle that is in no field.
    fn label(&self, _record: RecordText<'_>) -> Vec<u8> {
        Vec::new()
    }

    /// What must stand around records that are copied byte for byte, apart from a count.
    fn verbatim_frame(&self, _schema: &Schema) -> Frame {
        Frame::default()
    }

    /// Whether the records of another file could be copied into one file with these.
    fn is_like(&self, other: &dyn Any) -> bool;
}

/// Gives each record that has no stored solution whatever seems to be one, so that `check` passes no
/// answer that detection did not foresee.
pub fn find_stray_answers(text: &[u8], batch: &mut Batch) {
    for record in 0..batch.len() {
        let Placement { whole, puzzle: place, .. } = *batch.placement(record);
        let (Ok(puzzle), None) = (batch.puzzle(record), batch.stored(record)) else { continue };
        let [start, end] =
            [place.range().start, place.range().end].map(|at| at - whole.range().start);
        if let Some(answer) = scan::stray_answer(&text[whole.range()], start..end, puzzle) {
            batch.set_stored(record, cells_of(&answer));
        }
    }
}

/// Looks again at the malformed record that was read last. It is named if it is a kind that is not
/// read. If it is mere text it is dropped, or told how it could be.
#[cold]
fn explain_last(text: &[u8], batch: &mut Batch, skip_text: bool) {
    let Some((placement, Err(error))) = batch.pop() else { return };
    let whole = &text[placement.whole.range()];
    let has_cells = |line: &[u8]| {
        cells::is_record(line, 0) || matches!(RowStyle::default().classify(line), LineKind::Row(..))
    };
    let is_text = !cells::is_spaced_grid(whole)
        && !scan::has_digits_of_grid(whole)
        && !whole.split(|byte| matches!(byte, b'\n' | b'\r')).any(has_cells);
    let error = match foreign::of_record(&text[placement.puzzle.range()]) {
        Some(kind) if error != RecordError::TwoPuzzles => kind,
        _ if is_text && skip_text => return,
        _ if is_text && matches!(error, RecordError::Text | RecordError::Missing) => {
            RecordError::OnlyText
        }
        _ => error,
    };
    batch.push(placement, Err(error));
}

/// Why a reader cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The text ends before the next record does.
    NeedMoreInput,
    /// The error began on this line of the text, counted from 0.
    Broken(SyntaxError, usize),
}

impl Stop {
    /// The error for a reader that stopped on this line, although it saw a whole window of text.
    pub fn error(self, line: usize) -> InputError {
        match self {
            Self::NeedMoreInput => InputError::at(line, SyntaxError::TooLong),
            Self::Broken(error, line) => InputError::at(line, error),
        }
    }
}

/// Damage after which no next record can be found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SyntaxError {
    TooLong,
    /// Too long, within quotes.
    EndlessQuote,
    UnclosedQuote,
    TooDeep,
    BrokenJson,
    UnfinishedJson,
    BadToken,
    LeftOverCells(usize),
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLong => f.write_str("a record that starts here is over the limit of 1 MiB"),
            Self::EndlessQuote => f.write_str("a quote that opens here is not closed within the limit of 1 MiB per record"),
            Self::UnclosedQuote => f.write_str("a quote that opens here is never closed, so no next record can be found"),
            Self::TooDeep => f.write_str("JSON is nested beyond the limit of 16 levels"),
            Self::BrokenJson => f.write_str("the JSON that starts here is broken, so no next record can be found"),
            Self::UnfinishedJson => f.write_str("the JSON that starts here is never closed; the file may be truncated"),
            Self::BadToken => f.write_str("something other than a single cell stands among freely flowing cells, so no next grid can be found"),
            Self::LeftOverCells(cells) => write!(
                f,
                "the last grid starts here and has {cells} cells left over, not 81; among freely flowing cells the fault may lie earlier"
            ),
        }
    }
}

impl SyntaxError {
    pub const fn at(self, line: usize) -> Stop {
        Stop::Broken(self, line)
    }
}

/// One record as its file spells it. A source without text has an empty one for every record.
#[derive(Clone, Copy)]
pub struct RecordText<'a> {
    pub text: &'a [u8],
    pub placement: &'a Placement,
    pub(super) batch: &'a Batch,
}

impl<'a> RecordText<'a> {
    #[inline(always)]
    pub fn new(text: &'a [u8], batch: &'a Batch, record: usize) -> Self {
        Self { text, placement: batch.placement(record), batch }
    }

    #[inline(always)]
    pub fn at(&self, span: Span) -> &'a [u8] {
        self.text.get(span.range()).unwrap_or_default()
    }

    /// The record byte for byte, with its label and line end.
    #[inline(always)]
    pub fn whole(&self) -> &'a [u8] {
        self.at(self.placement.whole)
    }

    /// The record without its line end.
    #[inline(always)]
    pub fn content(&self) -> &'a [u8] {
        let whole = self.whole();
        let whole = whole.strip_suffix(b"\n").unwrap_or(whole);
        whole.strip_suffix(b"\r").unwrap_or(whole)
    }

    #[inline(always)]
    pub fn puzzle(&self) -> &'a [u8] {
        self.at(self.placement.puzzle)
    }

    /// The name and the value of each field that the reader noted.
    pub fn noted_fields(self) -> impl Iterator<Item = [&'a [u8]; 2]> {
        let noted = self.batch.fields[self.placement.fields.range()].iter();
        noted.map(move |spans| spans.map(|span| self.at(span)))
    }
}

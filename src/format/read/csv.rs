//! Delimited rows, with a grid in one field or in 81.

use std::ops::Range;

use memchr::memchr;

use super::{Read, Step};
use crate::format::cursor::{Cursor, Edge, whole_lines};
use crate::format::fault::{Fatal, Fault, Trouble};
use crate::format::record::{Batch, Record};
use crate::format::syntax::csv::{bare, field_end, fields};
use crate::format::{RECORD_LIMIT, cells};
use crate::grid::{CELLS, Cell, Grid, cell_value};

/// The columns that hold one grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    One(usize),
    /// A column for each cell, from this one on. An empty field is a blank.
    Spread(usize),
}

impl Field {
    #[inline(always)]
    pub const fn columns(self) -> Range<usize> {
        match self {
            Self::One(column) => column..column + 1,
            Self::Spread(first) => first..first + CELLS,
        }
    }
}

/// The shape of a CSV file.
#[derive(Clone, Debug)]
pub struct Csv {
    pub delimiter: u8,
    pub blank: u8,
    /// The header row with its line end, or nothing.
    pub header: Vec<u8>,
    /// One name for each column: the header's, or empty.
    pub names: Vec<String>,
    /// How many fields most rows have.
    pub width: usize,
    pub puzzle: Field,
    pub solution: Option<Field>,
    /// The first column of each spread grid.
    pub spreads: Vec<usize>,
}

/// A row that was passed over.
pub struct Row {
    /// Without its line end.
    pub content: Range<usize>,
    pub fields: usize,
}

impl Row {
    /// Moves the cursor past one row and visits its fields, unless the text may cut it short.
    #[inline(always)]
    pub fn take(
        cursor: &mut Cursor<'_>,
        delimiter: u8,
        mut visit: impl FnMut(usize, Range<usize>),
    ) -> Result<Option<Self>, Fatal> {
        let (text, first, mut after) = (cursor.text, cursor.position.at, *cursor);
        let (mut start, mut fields) = (first, 0);
        loop {
            let quoted = matches!(text.get(start), Some(b'"' | b' '));
            let end = field_end(text, start, delimiter);
            if quoted {
                after.position.at = start;
                let long = end.unwrap_or(text.len()) - start > RECORD_LIMIT;
                match end {
                    Some(end) if !long => after.move_to(end),
                    None if !long && !cursor.is_open() => {
                        return Err(Trouble::UnclosedQuote.at(after.position.line));
                    }
                    None if !long => return Ok(None),
                    _ => return Err(Trouble::EndlessQuote.at(after.position.line)),
                }
            }
            let end = end.unwrap_or(text.len());
            visit(fields, start..end);
            fields += 1;
            if text.get(end) != Some(&delimiter) {
                let whole = after.finish_line(end);
                *cursor = if whole { after } else { *cursor };
                return Ok(whole.then_some(Self { content: first..end, fields }));
            }
            start = end + 1;
        }
    }
}

impl Read for Csv {
    #[inline(always)]
    fn step(&self, cursor: &mut Cursor<'_>, batch: &mut Batch) -> Result<Step, Fatal> {
        if let Some(step) = self.skip_comment(cursor) {
            return Ok(step);
        }
        let (text, start) = (cursor.text, cursor.position);
        let (puzzle_columns, stored_columns) =
            (self.puzzle.columns(), self.solution.map_or(0..0, Field::columns));
        let (mut puzzle, mut stored, mut second_puzzle) =
            (start.at..start.at, start.at..start.at, false);
        let row = Row::take(
            cursor,
            self.delimiter,
            #[inline(always)]
            |column, field| {
                for (columns, span) in
                    [(&puzzle_columns, &mut puzzle), (&stored_columns, &mut stored)]
                {
                    if columns.contains(&column) {
                        *span = if column == columns.start { field.start } else { span.start }
                            ..field.end;
                    }
                }
                second_puzzle |= column >= self.names.len() && is_open_grid(&text[field]);
            },
        )?;
        let Some(row) = row else { return Ok(Step::Starved) };
        let stored = self.solution.map(|_| stored.into());
        let record = Record {
            stored,
            fields: row.fields as u32,
            ..Record::new(start.at..cursor.position.at, puzzle.clone(), start.line)
        };
        let (content, puzzle) = (&text[row.content], &text[puzzle]);
        if second_puzzle {
            batch.push(record, Err(Fault::TwoPuzzles));
        } else if row.fields != self.width && self.may_be_shifted(puzzle, content) {
            batch.push(record, Err(Fault::Fields(row.fields as u32)));
        } else if !self.read_packed(puzzle, record, batch) && !self.is_empty_row(content) {
            let grid = if cells::is_failure_line(content) {
                Err(Fault::EarlierFailure)
            } else {
                self.parse(self.puzzle, puzzle)
            };
            batch.push(record, grid);
        }
        Ok(Step::Moved)
    }

    /// Any line end before the first quote ends a row. After it, only reading can tell.
    fn cut(&self, text: &[u8]) -> usize {
        let Some(quote) = memchr(b'"', text) else { return whole_lines(text) };
        let mut cursor = Cursor::new(text, Edge::Open);
        cursor.position.at = whole_lines(&text[..=quote]);
        while self.skip_comment(&mut cursor).map_or_else(
            || matches!(Row::take(&mut cursor, self.delimiter, |_, _| {}), Ok(Some(_))),
            |step| step == Step::Moved,
        ) {}
        cursor.position.at
    }
}

impl Csv {
    /// Passes over a `#` line, unless it is a row whose first field, such as `#12`, is an id.
    #[inline(always)]
    fn skip_comment(&self, cursor: &mut Cursor<'_>) -> Option<Step> {
        if !cursor.rest().starts_with(b"#") {
            return None;
        }
        let mut after = *cursor;
        let Some(line) = after.next_line() else { return Some(Step::Starved) };
        let column = self.puzzle.columns().start;
        let mut from_puzzle = fields(line.text, self.delimiter).skip(column);
        let holds_puzzle = match self.puzzle {
            Field::One(_) => from_puzzle
                .next()
                .is_some_and(|field| cells::is_record(&line.text[field], self.blank)),
            Field::Spread(_) => from_puzzle.count() >= CELLS,
        };
        (column == 0 || !holds_puzzle || line.text.starts_with(b"# ")).then(|| {
            *cursor = after;
            Step::Moved
        })
    }

    /// In a row with a field too few or too many, spread cells may have moved, and a complete grid
    /// in the puzzle's place may be the solution.
    fn may_be_shifted(&self, puzzle: &[u8], row: &[u8]) -> bool {
        match self.puzzle {
            Field::One(_) => {
                self.solution.is_some()
                    && cells::parse(puzzle).is_ok_and(|grid| grid.clues() == CELLS)
            }
            Field::Spread(_) => !self.is_empty_row(row) && !cells::is_failure_line(row),
        }
    }

    /// The fast path: a field of 81 cells.
    #[inline(always)]
    fn read_packed(&self, puzzle: &[u8], record: Record, batch: &mut Batch) -> bool {
        let packed = if puzzle.len() == CELLS { puzzle } else { bare(puzzle) };
        let Ok(packed) = packed.try_into() else { return false };
        batch.push_with(
            record,
            #[inline(always)]
            |grid| cells::decode(packed, self.blank, grid),
        )
    }

    /// Whether a row is only empty fields, a border such as a Markdown table has, or the like.
    fn is_empty_row(&self, row: &[u8]) -> bool {
        cells::is_void(row) && !row.starts_with(b"#")
            || cells::is_border(row) && !cells::is_record(row, self.blank)
            || fields(row, self.delimiter).all(|field| bare(&row[field]).is_empty())
    }

    /// Reads the grid that spans `text`.
    #[inline]
    pub fn parse(&self, field: Field, text: &[u8]) -> Result<Grid, Fault> {
        match field {
            Field::One(_) => cells::parse(bare(text)),
            Field::Spread(_) => parse_spread(text, self.delimiter),
        }
    }
}

/// Reads 81 fields of one cell each.
fn parse_spread(text: &[u8], delimiter: u8) -> Result<Grid, Fault> {
    let (mut grid, mut count) = (Grid::EMPTY, 0);
    for (cell, field) in Cell::all().zip(fields(text, delimiter)) {
        grid.values_mut()[cell.index()] = match bare(&text[field]) {
            [] => 0,
            &[byte] | &[byte @ b'0'..=b'9', b'.', b'0'] => {
                cell_value(byte).ok_or(Fault::Character(cell, char::from(byte)))?
            }
            _ => return Err(Fault::Uneven),
        };
        count += 1;
    }
    if count == CELLS { Ok(grid) } else { Err(Fault::Cells(count as u32)) }
}

/// Whether a field is a grid with blanks, as the surplus of two joined rows would hold.
fn is_open_grid(field: &[u8]) -> bool {
    cells::parse(field).is_ok_and(|grid| grid.clues() < CELLS)
}

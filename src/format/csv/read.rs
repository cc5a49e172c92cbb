//! Delimited rows, with a grid in one field or in 81.

use std::any::Any;
use std::ops::Range;

use fearless_simd::Level;
use memchr::memchr;

use super::syntax::{bare, field_end, fields, unquote};
use crate::batch::{Batch, Parsed, Placement, RecordError};
use crate::format::cells;
use crate::format::cursor::{Cursor, Edge, end_line, whole_lines};
use crate::format::layout::Layout;
use crate::format::reader::{RECORD_LIMIT, Reader, RecordText, Stop, SyntaxError};
use crate::format::rewrite::GridRewrite;
use crate::format::schema::{Field, Frame, Schema};
use crate::grid::{CELLS, Cell, Grid, cell_value};

/// The columns that hold one grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GridColumns {
    One(usize),
    /// A column for each cell, from this one on. An empty field is a blank.
    CellColumns(usize),
}

impl GridColumns {
    #[inline(always)]
    pub const fn columns(self) -> Range<usize> {
        match self {
            Self::One(column) => column..column + 1,
            Self::CellColumns(first) => first..first + CELLS,
        }
    }
}

/// The reader of a CSV file.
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
    pub puzzle: GridColumns,
    pub solution: Option<GridColumns>,
    /// The first column of each grid that has a column for each cell.
    pub cell_columns: Vec<usize>,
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
    ) -> Result<Self, Stop> {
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
                        return Err(SyntaxError::UnclosedQuote.at(after.position.line));
                    }
                    None if !long => return Err(Stop::NeedMoreInput),
                    _ => return Err(SyntaxError::EndlessQuote.at(after.position.line)),
                }
            }
            let end = end.unwrap_or(text.len());
            visit(fields, start..end);
            fields += 1;
            if text.get(end) != Some(&delimiter) {
                let whole = after.finish_line(end);
                *cursor = if whole { after } else { *cursor };
                return whole
                    .then_some(Self { content: first..end, fields })
                    .ok_or(Stop::NeedMoreInput);
            }
            start = end + 1;
        }
    }
}

impl Reader for Csv {
    #[inline(always)]
    fn step(&self, cursor: &mut Cursor<'_>, batch: &mut Batch) -> Result<(), Stop> {
        if self.skip_comment(cursor)? {
            return Ok(());
        }
        let (text, start) = (cursor.text, cursor.position);
        let (puzzle_columns, stored_columns) =
            (self.puzzle.columns(), self.solution.map_or(0..0, GridColumns::columns));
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
        let stored = self.solution.map(|_| stored.into());
        let record = Placement {
            stored,
            fields: (0..row.fields).into(),
            ..Placement::new(start.at..cursor.position.at, puzzle.clone(), start.line)
        };
        let (content, puzzle) = (&text[row.content], &text[puzzle]);
        if second_puzzle {
            batch.push(record, Err(RecordError::TwoPuzzles));
        } else if row.fields != self.width && self.may_be_shifted(puzzle, content) {
            batch.push(record, Err(RecordError::Fields(row.fields as u32)));
        } else if !self.read_packed(puzzle, record, batch) && !self.is_empty_row(content) {
            let grid = if cells::is_failure_line(content) {
                Err(RecordError::EarlierFailure)
            } else {
                self.parse(self.puzzle, puzzle)
            };
            batch.push(record, grid);
        }
        Ok(())
    }

    /// Any line end before the first quote ends a row. After it, only reading can tell.
    fn cut(&self, _: Level, text: &[u8]) -> usize {
        let Some(quote) = memchr(b'"', text) else { return whole_lines(text) };
        let mut cursor = Cursor::new(text, Edge::Open);
        cursor.position.at = whole_lines(&text[..=quote]);
        while let Ok(is_comment) = self.skip_comment(&mut cursor)
            && (is_comment || Row::take(&mut cursor, self.delimiter, |_, _| {}).is_ok())
        {}
        cursor.position.at
    }

    fn parse_stored(&self, text: &[u8]) -> Parsed {
        self.parse(self.solution.unwrap_or(self.puzzle), text)
    }

    fn fields(
        &self,
        record: RecordText<'_>,
        rewrite: Option<&GridRewrite<'_>>,
        visit: &mut dyn FnMut(Field<'_>),
    ) -> bool {
        let row = self.rewritten(record.content(), rewrite);
        for (column, field) in fields(&row, self.delimiter).enumerate() {
            visit(Field::Text(column, &unquote(&row[field])));
        }
        true
    }

    fn verbatim_frame(&self, _: &Schema) -> Frame {
        let mut header = self.header.clone();
        end_line(&mut header);
        Frame { header, ..Frame::default() }
    }

    fn is_like(&self, other: &dyn Any) -> bool {
        other.downcast_ref::<Self>().is_some_and(|other| other.delimiter == self.delimiter)
    }
}

impl Csv {
    pub fn schema(&self) -> Schema {
        let schema = Schema::of_grids("csv", Layout::Csv, self.blank);
        let one = |columns: GridColumns| {
            Some(columns.columns()).filter(|all| all.len() == 1).map(|all| all.start)
        };
        schema.with_fields(&self.names, one(self.puzzle), self.solution.and_then(one))
    }

    /// Passes over a `#` line, unless it is a row whose first field, such as `#12`, is an id.
    #[inline(always)]
    fn skip_comment(&self, cursor: &mut Cursor<'_>) -> Result<bool, Stop> {
        if !cursor.rest().starts_with(b"#") {
            return Ok(false);
        }
        let mut after = *cursor;
        let line = after.next_line().ok_or(Stop::NeedMoreInput)?;
        let column = self.puzzle.columns().start;
        let mut from_puzzle = fields(line.text, self.delimiter).skip(column);
        let holds_puzzle = match self.puzzle {
            GridColumns::One(_) => from_puzzle
                .next()
                .is_some_and(|field| cells::is_record(&line.text[field], self.blank)),
            GridColumns::CellColumns(_) => from_puzzle.count() >= CELLS,
        };
        let is_comment = column == 0 || !holds_puzzle || line.text.starts_with(b"# ");
        *cursor = if is_comment { after } else { *cursor };
        Ok(is_comment)
    }

    /// In a row with a field too few or too many, cells with columns of their own may have moved, and a complete grid
    /// in the puzzle's place may be the solution.
    fn may_be_shifted(&self, puzzle: &[u8], row: &[u8]) -> bool {
        match self.puzzle {
            GridColumns::One(_) => {
                self.solution.is_some()
                    && cells::parse(puzzle).is_ok_and(|grid| grid.clues() == CELLS)
            }
            GridColumns::CellColumns(_) => !self.is_empty_row(row) && !cells::is_failure_line(row),
        }
    }

    /// The fast path: a field of 81 cells.
    #[inline(always)]
    fn read_packed(&self, puzzle: &[u8], record: Placement, batch: &mut Batch) -> bool {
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
    pub fn parse(&self, field: GridColumns, text: &[u8]) -> Parsed {
        match field {
            GridColumns::One(_) => cells::parse(bare(text)),
            GridColumns::CellColumns(_) => parse_cell_columns(text, self.delimiter),
        }
    }
}

/// Reads 81 fields of one cell each.
fn parse_cell_columns(text: &[u8], delimiter: u8) -> Parsed {
    let (mut grid, mut count) = (Grid::EMPTY, 0);
    for (cell, field) in Cell::all().zip(fields(text, delimiter)) {
        grid.values_mut()[cell.index()] = match bare(&text[field]) {
            [] => 0,
            &[byte] | &[byte @ b'0'..=b'9', b'.', b'0'] => {
                cell_value(byte).ok_or(RecordError::Character(cell, char::from(byte)))?
            }
            _ => return Err(RecordError::Uneven),
        };
        count += 1;
    }
    if count == CELLS { Ok(grid) } else { Err(RecordError::Cells(count as u32)) }
}

/// Whether a field is a grid with blanks, as the surplus of two joined rows would hold.
fn is_open_grid(field: &[u8]) -> bool {
    cells::parse(field).is_ok_and(|grid| grid.clues() < CELLS)
}

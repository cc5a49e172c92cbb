//! Delimited rows, with a grid in one field, or in a field for each cell.

use std::ops::Range;

use fearless_simd::Level;
use memchr::{memchr, memmem};

use super::rewrite::rewritten;
use super::syntax::{bare, field_end, fields, parse_cell_columns, unquote};
use crate::batch::{Batch, Placement, RecordError, Span};
use crate::format::cursor::{Cursor, Edge, end_line, whole_lines};
use crate::format::reader::{Reader, push_packed, push_record};
use crate::format::record::{Field, Frame, RecordText};
use crate::format::rewrite::GridRewrite;
use crate::format::stop::{RECORD_LIMIT, Stop, SyntaxError};
use crate::grid::CELLS;
use crate::scan::{Notation, Parsed, line, packed};

/// The columns that hold one grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GridColumns {
    One(usize),
    /// A column for each cell, from this one on, and their number. An empty field is a blank.
    CellColumns(usize, usize),
}

impl GridColumns {
    #[inline(always)]
    pub const fn columns(self) -> Range<usize> {
        match self {
            Self::One(column) => column..column + 1,
            Self::CellColumns(first, count) => first..first + count,
        }
    }
}

/// The reader of a CSV file.
#[derive(Clone, Debug)]
pub struct Csv {
    pub notation: Notation,
    pub delimiter: u8,
    pub blank: u8,
    /// The header row with its line end, or nothing.
    pub header: Vec<u8>,
    /// Whether the header lacks a name for the first column.
    pub is_header_short: bool,
    /// One name for each column: the header's, or empty.
    pub names: Vec<String>,
    /// How many fields most rows have.
    pub width: usize,
    pub puzzle: GridColumns,
    pub solution: Option<GridColumns>,
    /// The first column of each grid that has a column for each cell.
    pub cell_columns: Vec<usize>,
    /// For each column, whether it has a value in the sample.
    pub is_filled: Vec<bool>,
    /// Whether the file holds answers alone, so that a row of empty fields is one of them.
    pub is_sole: bool,
}

/// A row that was passed over.
pub struct CsvRow {
    /// Without its line end.
    pub content: Range<usize>,
    pub fields: usize,
}

impl CsvRow {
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
    fn notation(&self) -> &Notation {
        &self.notation
    }

    #[inline(always)]
    fn step(&self, cursor: &mut Cursor<'_>, batch: &mut Batch) -> Result<(), Stop> {
        if self.read_regular(cursor, batch) || self.skip_comment(cursor)? {
            return Ok(());
        }
        self.read_any(cursor, batch)
    }

    /// Any line end before the first quote ends a row. After it, only reading can tell.
    fn cut(&self, _: Level, text: &[u8]) -> usize {
        let Some(quote) = memchr(b'"', text) else { return whole_lines(text) };
        let mut cursor = Cursor::new(text, Edge::Open);
        cursor.position.at = whole_lines(&text[..=quote]);
        while let Ok(is_comment) = self.skip_comment(&mut cursor)
            && (is_comment
                || cursor.skip_byte_order_mark()
                || CsvRow::take(&mut cursor, self.delimiter, |_, _| {}).is_ok())
        {}
        cursor.position.at
    }

    #[inline(always)]
    fn parse_stored(&self, text: &[u8]) -> Parsed {
        match self.solution {
            Some(GridColumns::CellColumns(..)) => {
                parse_cell_columns(&self.notation, text, self.delimiter)
            }
            _ => self.notation.answer(bare(text)),
        }
    }

    fn fields(
        &self,
        record: RecordText<'_>,
        rewrite: Option<&GridRewrite<'_>>,
        visit: &mut dyn FnMut(Field<'_>),
    ) -> bool {
        let row = rewritten(record.content(), self.delimiter, &self.cell_columns, rewrite);
        for (column, field) in fields(&row, self.delimiter).enumerate() {
            visit(Field::Text(column, &unquote(&row[field])));
        }
        true
    }

    fn verbatim_frame(&self) -> Frame {
        let mut header = self.header.clone();
        end_line(&mut header);
        Frame { header, ..Frame::default() }
    }
}

impl Csv {
    /// The fast path: a row of the usual width with no quote, and a packed puzzle.
    #[inline(always)]
    fn read_regular(&self, cursor: &mut Cursor<'_>, batch: &mut Batch) -> bool {
        let GridColumns::One(puzzle_column) = self.puzzle else { return false };
        let stored_column = self.solution.map(GridColumns::columns);
        if stored_column.as_ref().is_some_and(|columns| columns.len() > 1) {
            return false;
        }
        let stored_column = stored_column.map(|columns| columns.start);
        let (start, mut after, cells) = (cursor.position, *cursor, self.notation.cells());
        let (mut at, mut puzzle, mut stored) = (start.at, 0, None);
        for column in 0..self.width {
            let rest = &cursor.text[at..];
            let is_stored = Some(column) == stored_column;
            let length = match rest.first_chunk::<CELLS>() {
                // Reading the puzzle will show whether these are cells.
                _ if column == puzzle_column && rest.len() >= cells => cells,
                Some(digits) if is_stored && packed::are_digits(digits) => CELLS,
                _ if column == puzzle_column || matches!(rest, [b'"' | b' ' | b'#' | b'/', ..]) => {
                    return false;
                }
                _ => memchr::memchr3(self.delimiter, b'\n', b'\r', rest).unwrap_or(rest.len()),
            };
            if column != puzzle_column && self.may_be_late_solution(column, length) {
                return false;
            }
            puzzle = if column == puzzle_column { at } else { puzzle };
            stored = if is_stored { Some((at..at + length).into()) } else { stored };
            let is_last = column + 1 == self.width;
            if !is_last && rest.get(length) != Some(&self.delimiter)
                || is_last && !after.finish_line(at + length)
            {
                return false;
            }
            at += length + 1;
        }
        let Some(text) = cursor
            .text
            .get(puzzle..puzzle + cells)
            .filter(|_| puzzle_column < self.width && stored_column < Some(self.width))
        else {
            return false;
        };
        let placement =
            Placement::new(start.at..after.position.at, puzzle..puzzle + cells, start.line);
        let placement = Placement { stored, fields: (0..self.width).into(), ..placement };
        let read = push_packed(batch, placement, &self.notation, self.blank, text);
        *cursor = if read { after } else { *cursor };
        read
    }

    /// Whether a field could be a solution in a column that was empty in the sample. A file of
    /// answers has none, since it is read for one column only.
    #[inline(always)]
    fn may_be_late_solution(&self, column: usize, length: usize) -> bool {
        self.solution.is_none()
            && length >= self.notation.cells()
            && !self.is_sole
            && self.is_filled.get(column) != Some(&true)
    }

    fn read_any(&self, cursor: &mut Cursor<'_>, batch: &mut Batch) -> Result<(), Stop> {
        let (text, start) = (cursor.text, cursor.position);
        let puzzle_columns = self.puzzle.columns();
        let stored_columns = self.solution.map_or(0..0, GridColumns::columns);
        let (mut puzzle, mut stored) = (start.at..start.at, start.at..start.at);
        let mut late_solution = None;
        let (content, count) = CsvRow::take(cursor, self.delimiter, |column, field| {
            for (columns, span) in [(&puzzle_columns, &mut puzzle), (&stored_columns, &mut stored)]
            {
                if columns.contains(&column) {
                    *span =
                        if column == columns.start { field.start } else { span.start }..field.end;
                }
            }
            if self.may_be_late_solution(column, field.len())
                && !puzzle_columns.contains(&column)
                && self.notation.is_solution_alone(bare(&text[field.clone()]))
            {
                late_solution = Some(field);
            }
        })
        .map(|row| (&text[row.content], row.fields))?;
        let stored = self.solution.map(|_| stored).or(late_solution);
        let has_more_grids = || {
            let is_within = |field: &Range<usize>, grid: &Range<usize>| {
                grid.contains(&(start.at + field.start))
            };
            fields(content, self.delimiter)
                .filter(|field| !stored.iter().chain([&puzzle]).any(|grid| is_within(field, grid)))
                .any(|field| self.notation.whole_makings(&content[field]).is_some())
        };
        let has_run_together = count > self.names.len() && has_more_grids();
        let stored = stored.map(Span::from);
        let placement = Placement::new(start.at..cursor.position.at, puzzle.clone(), start.line);
        let puzzle = &text[puzzle];
        let grid = match self.parse(self.puzzle, puzzle) {
            _ if count > self.names.len() && memmem::find(content, b"\\\"").is_some() => {
                Err(RecordError::BackslashQuote)
            }
            _ if has_run_together => Err(RecordError::TwoPuzzles),
            _ if count != self.width && self.may_be_shifted(puzzle, content) => {
                Err(RecordError::Fields(count as u32))
            }
            Ok(grid) if grid.iter().any(|&value| value != 0) => Ok(grid),
            _ if self.is_empty_row(content) || self.is_header(content) => return Ok(()),
            Err(_) if line::is_failure(content) => Err(RecordError::EarlierFailure),
            grid => grid,
        };
        push_record(batch, Placement { stored, fields: (0..count).into(), ..placement }, &grid);
        Ok(())
    }

    /// Passes over a comment, and says whether there was one. A row is never one if it has the width
    /// of the others, or a puzzle in its place. In a single column, a space makes it one.
    fn skip_comment(&self, cursor: &mut Cursor<'_>) -> Result<bool, Stop> {
        if !line::is_comment(cursor.rest()) {
            return Ok(false);
        }
        let mut after = *cursor;
        let line = after.next_line().ok_or(Stop::NeedMoreInput)?;
        let column = self.puzzle.columns().start;
        let puzzle = fields(line.text, self.delimiter).nth(column).filter(|_| column > 0);
        let holds_puzzle =
            puzzle.is_some_and(|field| self.notation.is_record(&line.text[field], self.blank));
        let count = match CsvRow::take(&mut { *cursor }, self.delimiter, |_, _| {}) {
            Err(Stop::NeedMoreInput) => return Err(Stop::NeedMoreInput),
            row => row.map_or(0, |row| row.fields),
        };
        let is_remark = matches!(line.text, [b'#'] | [b'#', b' ', ..] | [b'/', b'/', ..]);
        let is_row =
            count == self.width && !(self.width == 1 && is_remark) || holds_puzzle && !is_remark;
        *cursor = if is_row { *cursor } else { after };
        Ok(!is_row)
    }

    /// Whether a row repeats the header, as where files were joined.
    fn is_header(&self, row: &[u8]) -> bool {
        let names = |row: &[u8]| -> Vec<Vec<u8>> {
            fields(row, self.delimiter).map(|field| bare(&row[field]).to_vec()).collect()
        };
        row.len() * 4 >= self.header.len()
            && !self.header.is_empty()
            && names(row) == names(self.header.trim_ascii_end())
    }

    /// In a row with a field too few or too many, cells with columns of their own may have moved,
    /// and a complete grid in the puzzle's place may be the solution.
    fn may_be_shifted(&self, puzzle: &[u8], row: &[u8]) -> bool {
        match self.puzzle {
            GridColumns::One(_) => {
                self.solution.is_some() && self.notation.is_solution_alone(puzzle)
            }
            GridColumns::CellColumns(..) => {
                !self.is_empty_row(row) && !line::is_failure(row) && !self.is_header(row)
            }
        }
    }

    /// Whether a row is only empty fields, a border such as a Markdown table has, or the like.
    fn is_empty_row(&self, row: &[u8]) -> bool {
        line::is_void(row) && !line::is_comment(row)
            || line::is_border(row)
                && !self.notation.is_record(row, self.blank)
                && !self.has_only_dashes(row)
            || !self.is_sole
                && fields(row, self.delimiter).all(|field| bare(&row[field]).is_empty())
    }

    /// Whether a row has the usual width and a lone `-` for every value, so that it is no border.
    fn has_only_dashes(&self, row: &[u8]) -> bool {
        fields(row, self.delimiter).count() == self.width
            && fields(row, self.delimiter).all(|field| bare(&row[field]) == b"-")
    }

    /// Reads the grid that spans `text`.
    #[inline]
    pub fn parse(&self, field: GridColumns, text: &[u8]) -> Parsed {
        match field {
            GridColumns::One(_) => self.notation.puzzle(bare(text), self.solution.is_some()),
            GridColumns::CellColumns(..) => {
                parse_cell_columns(&self.notation, text, self.delimiter)
            }
        }
    }
}

//! Grids of nine rows, with or without borders, labels and gaps.
//!
//! Where nothing separates the grids, every nine rows are one. Where something does, a grid with a
//! row too few or too many ends there, and the next is unharmed.

use std::any::Any;

use fearless_simd::Level;

use super::regular::Regular;
use crate::batch::{Batch, Parsed, Placement, RecordError, Span};
use crate::format::lines::Lines;
use crate::format::{
    Cursor, Edge, Frame, Layout, Line, LineKind, Reader, RecordText, RowStyle, Schema, Stop, cells,
};
use crate::grid::{CELLS, Grid};

/// How strongly some lines separate rows: one for each, and one more if any is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gap(usize);

impl Gap {
    pub const NONE: Self = Self(0);
    pub const LEAST: Self = Self(1);

    pub fn of(classes: impl Iterator<Item = LineKind>) -> Self {
        let (lines, empty) = classes.fold((0, false), |(lines, empty), class| {
            (lines + 1, empty || class == LineKind::Empty)
        });
        Self(lines + usize::from(empty))
    }
}

/// The reader of a file of grids.
#[derive(Clone, Debug, Default)]
pub struct Grids {
    pub rows: RowStyle,
    /// What usually stands between the bands of a grid, and between grids.
    pub inner: Gap,
    pub outer: Gap,
    /// Whether a label belongs to the grid before it.
    pub labels_trail: bool,
    /// Whether a border stands above and below each grid.
    pub framed: bool,
    /// Whether a row of empty fields follows each grid, although it could be a row of blanks.
    pub spacer: bool,
    pub regular: Option<Regular>,
}

/// The rows of one grid as they are gathered.
struct Body {
    cells: [u8; CELLS],
    rows: usize,
    /// The first wrong row, and its line.
    wrong: Option<(u8, usize)>,
}

impl Body {
    fn grid(&self) -> Parsed {
        if self.cells == [b' '; CELLS] { Ok(Grid::EMPTY) } else { cells::parse(&self.cells) }
    }

    fn add(&mut self, line: Line<'_>, class: LineKind) {
        match (class, self.cells.as_chunks_mut().0.get_mut(self.rows)) {
            (LineKind::Row(cells, _), Some(row)) => *row = cells,
            (LineKind::Row(..), None) => {}
            _ => self.wrong = self.wrong.or(Some((self.rows as u8, line.start.line))),
        }
        self.rows += 1;
    }
}

impl Reader for Grids {
    fn step(&self, cursor: &mut Cursor<'_>, batch: &mut Batch) -> Result<(), Stop> {
        let start = cursor.position;
        if cursor.finish_line(start.at) || self.read_regular(start, Span::default(), cursor, batch)
        {
            return Ok(());
        }
        self.read_any(cursor, batch)
    }

    fn read_run(&self, _: Level, cursor: &mut Cursor<'_>, end: usize, batch: &mut Batch) {
        self.read_regular_run(cursor, end, batch);
    }

    fn cut(&self, _: Level, text: &[u8]) -> usize {
        if let Some(boundary) = self.late_boundary(text) {
            return boundary;
        }
        let mut cursor = Cursor::new(text, Edge::Open);
        let mut batch = Batch::default();
        // Regular grids are then only matched, and not read.
        batch.counted = Some(0);
        loop {
            self.read_regular_run(&mut cursor, text.len(), &mut batch);
            if self.advance(&mut cursor, &mut batch, false).is_err() {
                return cursor.position.at;
            }
            batch.clear();
        }
    }

    fn label(&self, record: RecordText<'_>) -> Vec<u8> {
        record.noted_fields().map(|[_, line]| line.trim_ascii()).collect::<Vec<_>>().join(&b' ')
    }

    fn verbatim_frame(&self, schema: &Schema) -> Frame {
        let separator: &[u8] = if self.outer > Gap::NONE || self.spacer { b"\n" } else { b"" };
        let header = if schema.layout == Layout::Jutge { separator.to_vec() } else { Vec::new() };
        Frame { header, separator, ..Frame::default() }
    }

    fn is_like(&self, other: &dyn Any) -> bool {
        let is_like = |other: &Self| RowStyle { blank: self.rows.blank, ..other.rows } == self.rows;
        other.downcast_ref().is_some_and(is_like)
    }
}

/// Notes a line of text as a part of the label of the record that is being read.
fn note_label(line: Line<'_>, batch: &mut Batch) {
    batch.fields.push([Span::default(), (line.start.at..line.start.at + line.text.len()).into()]);
}

impl Grids {
    pub(super) fn is_delimited(&self) -> bool {
        (self.rows.labelled || self.outer > Gap::NONE) && !self.spacer
    }

    /// The next line and its class, or nothing at the end of the records.
    fn next<'a>(&self, cursor: &mut Cursor<'a>) -> Result<Option<(Line<'a>, LineKind)>, Stop> {
        match cursor.next_line() {
            Some(line) => Ok(Some((line, self.rows.classify(line.text)))),
            None if cursor.is_open() => Err(Stop::NeedMoreInput),
            None => Ok(None),
        }
    }

    /// Takes the next line if its class is wanted.
    pub(super) fn next_if<'a>(
        &self,
        cursor: &mut Cursor<'a>,
        wanted: impl Fn(LineKind) -> bool,
    ) -> Result<Option<(Line<'a>, LineKind)>, Stop> {
        let mut after = *cursor;
        let next = self.next(&mut after)?.filter(|&(_, class)| wanted(class));
        *cursor = if next.is_some() { after } else { *cursor };
        Ok(next)
    }

    /// Passes over one line that belongs to no record, or reads one record with its label.
    fn read_any(&self, cursor: &mut Cursor<'_>, batch: &mut Batch) -> Result<(), Stop> {
        let start = cursor.position;
        if self
            .next_if(cursor, |class| {
                class == LineKind::Empty || class == LineKind::Border && !self.framed
            })?
            .is_some()
        {
            return Ok(());
        }
        if self.next_if(cursor, |class| class == LineKind::Section(false))?.is_some() {
            while self.next_if(cursor, |class| class != LineKind::Section(true))?.is_some() {}
            return Ok(());
        }
        let first_field = batch.fields.len();
        let label = |batch: &Batch| Span::from(first_field..batch.fields.len());
        self.pass_label(cursor, batch)?;
        let has_text = batch.fields.len() > first_field;
        if self.read_regular(start, label(batch), cursor, batch) {
            return Ok(());
        }
        if let Some((line, _)) = self.next_if(cursor, |class| class == LineKind::Record)? {
            Lines { blank: self.rows.blank, ..Lines::default() }.read_line(
                line,
                start.at..cursor.position.at,
                batch,
            );
            return Ok(());
        }
        let (first, mut body) =
            (cursor.position, Body { cells: [b'.'; CELLS], rows: 0, wrong: None });
        self.gather_rows(cursor, &mut body)?;
        let puzzle = first.at..cursor.position.at;
        if self.framed {
            self.next_if(cursor, |class| class == LineKind::Border)?;
        }
        self.pass_caption(cursor, batch)?;
        let whole = start.at..cursor.position.at;
        if self.spacer {
            self.next_if(cursor, |class| class == LineKind::Row([b'.'; 9], 1))?;
        }
        let only_empty_fields =
            self.rows.hollow.is_some() && body.wrong.is_none() && body.cells == [b'.'; CELLS];
        let (line, grid) = match (body.rows, body.wrong) {
            (0, _) if has_text && !self.labels_trail => (start.line, Err(RecordError::Text)),
            (0, _) => return Ok(()),
            (..9, _) if only_empty_fields => return Ok(()),
            (9, None) => (first.line, body.grid()),
            (9, Some((row, line))) => (line, Err(RecordError::Row(row))),
            (rows, _) => (first.line, Err(RecordError::Rows(rows as u8))),
        };
        batch.push(Placement { fields: label(batch), ..Placement::new(whole, puzzle, line) }, grid);
        Ok(())
    }

    /// Passes over the label and the frame above a grid. In a file without labels, text before an
    /// empty line belongs to no grid.
    fn pass_label(&self, cursor: &mut Cursor<'_>, batch: &mut Batch) -> Result<(), Stop> {
        let leads_in = |class: LineKind| match class {
            LineKind::Border | LineKind::Section(true) => true,
            LineKind::Text => self.is_delimited(),
            LineKind::Empty => self.rows.labelled,
            _ => false,
        };
        while let Some((line, class)) = self.next_if(cursor, leads_in)? {
            if class == LineKind::Text {
                note_label(line, batch);
            }
        }
        Ok(())
    }

    /// Passes over text between a grid and the gap after it.
    fn pass_caption(&self, cursor: &mut Cursor<'_>, batch: &mut Batch) -> Result<(), Stop> {
        if self.has_captions() {
            let mut after = *cursor;
            let noted = batch.fields.len();
            while let Some((line, _)) = self.next_if(&mut after, |class| class == LineKind::Text)? {
                note_label(line, batch);
            }
            if self.next(&mut { after })?.is_none_or(|(_, class)| class == LineKind::Empty) {
                *cursor = after;
            } else {
                batch.fields.truncate(noted);
            }
        }
        Ok(())
    }

    pub(super) fn has_captions(&self) -> bool {
        self.rows.labelled && self.outer > Gap::NONE
    }

    /// Gathers the rows of one grid block by block, and leaves the cursor after the last.
    fn gather_rows(&self, cursor: &mut Cursor<'_>, body: &mut Body) -> Result<(), Stop> {
        let mut ahead = *cursor;
        loop {
            let (block, missing) = (self.block_length(ahead, body.rows)?, 9 - body.rows);
            let taken = match block {
                _ if !self.is_delimited() => block.min(missing),
                18.. if body.rows == 0 => 9,
                _ if body.rows == 0 => block,
                // A later block joins if it brings the grid nearer to nine rows.
                ..9 if block < 2 * missing => block,
                _ => 0,
            };
            for _ in 0..taken {
                if let Some((line, class)) = self.next(&mut ahead)? {
                    body.add(line, class);
                    *cursor = ahead;
                }
            }
            if taken == 0 || body.rows >= 9 {
                return Ok(());
            }
            let mut passed = Vec::new();
            while let Some((_, class)) = self.next_if(&mut ahead, LineKind::is_gap)? {
                passed.push(class);
            }
            let between_grids = Gap::NONE < self.inner
                && self.inner < self.outer
                && Gap::of(passed.into_iter()) >= self.outer;
            if between_grids {
                return Ok(());
            }
        }
    }

    /// How many rows follow without a gap, as far as it matters. Text counts as a wrong row where
    /// a grid has room for it, and where nothing else could tell the grids apart.
    fn block_length(&self, mut cursor: Cursor<'_>, rows_before: usize) -> Result<usize, Stop> {
        let enough = if self.is_delimited() { 18 } else { 9 - rows_before };
        let (mut length, mut before_text) = (0, None);
        while length < enough {
            match self.next(&mut cursor)? {
                Some((_, class)) if class.is_row() => {}
                Some((_, LineKind::Text | LineKind::Record)) if !self.is_delimited() => {}
                Some((_, LineKind::Text | LineKind::Record))
                    if (1..9).contains(&(rows_before + length)) && before_text.is_none() =>
                {
                    before_text = Some(length);
                }
                _ => break,
            }
            length += 1;
        }
        Ok(before_text.filter(|_| rows_before + length > 9).unwrap_or(length))
    }
}

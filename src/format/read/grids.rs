//! Grids of nine rows, with or without borders, labels and gaps.
//!
//! Where nothing separates the grids, every nine rows are one. Where something does, a grid with a
//! row too few or too many ends there, and the next is unharmed.

use super::rows::{Class, RowStyle};
use super::{Lines, Read, Step, regular};
use crate::format::cells;
use crate::format::cursor::{Cursor, Line, Position};
use crate::format::fault::{Fatal, Fault};
use crate::format::record::{Batch, Record};
use crate::grid::CELLS;

/// How strongly some lines separate rows: one for each, and one more if any is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gap(usize);

impl Gap {
    pub const NONE: Self = Self(0);
    pub const LEAST: Self = Self(1);

    pub fn of(classes: impl Iterator<Item = Class>) -> Self {
        let (lines, empty) = classes
            .fold((0, false), |(lines, empty), class| (lines + 1, empty || class == Class::Empty));
        Self(lines + usize::from(empty))
    }
}

/// The shape of a file of grids.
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
}

/// The text ended where more may come.
struct Starved;

/// The rows of one grid as they are gathered.
struct Body {
    cells: [u8; CELLS],
    rows: usize,
    /// The first wrong row, and its line.
    wrong: Option<(u8, usize)>,
}

impl Body {
    fn add(&mut self, line: Line<'_>, class: Class) {
        match (class, self.cells.as_chunks_mut().0.get_mut(self.rows)) {
            (Class::Row(cells, _), Some(row)) => *row = cells,
            (Class::Row(..), None) => {}
            _ => self.wrong = self.wrong.or(Some((self.rows as u8, line.start.line))),
        }
        self.rows += 1;
    }
}

impl Read for Grids {
    #[inline(always)]
    fn step(&self, cursor: &mut Cursor<'_>, batch: &mut Batch) -> Result<Step, Fatal> {
        if cursor.finish_line(cursor.position.at) {
            return Ok(Step::Moved);
        }
        if self.read_regular(cursor.position, cursor, batch) {
            return Ok(Step::Moved);
        }
        let mut after = *cursor;
        if self.read_any(&mut after, batch).is_err() {
            return Ok(Step::Starved);
        }
        *cursor = after;
        Ok(Step::Moved)
    }
}

impl Grids {
    fn is_delimited(&self) -> bool {
        (self.rows.labelled || self.outer > Gap::NONE) && !self.spacer
    }

    /// The next line and its class, or nothing at the end of the records.
    fn next<'a>(&self, cursor: &mut Cursor<'a>) -> Result<Option<(Line<'a>, Class)>, Starved> {
        match cursor.next_line() {
            Some(line) => Ok(Some((line, self.rows.classify(line.text)))),
            None if cursor.is_open() => Err(Starved),
            None => Ok(None),
        }
    }

    /// Takes the next line if its class is wanted.
    fn next_if<'a>(
        &self,
        cursor: &mut Cursor<'a>,
        wanted: impl Fn(Class) -> bool,
    ) -> Result<Option<(Line<'a>, Class)>, Starved> {
        let mut after = *cursor;
        let next = self.next(&mut after)?.filter(|&(_, class)| wanted(class));
        *cursor = if next.is_some() { after } else { *cursor };
        Ok(next)
    }

    /// The fast path: nine lines of one length, packed or spaced by single spaces.
    #[inline(always)]
    fn read_regular(&self, start: Position, cursor: &mut Cursor<'_>, batch: &mut Batch) -> bool {
        let (first, mut cells) = (cursor.position, [0; CELLS]);
        let length = match self.rows.group {
            _ if self.framed || self.spacer => None,
            1 => regular::gather_spaced(cursor.rest(), &mut cells),
            9 => regular::gather_packed(cursor.rest(), &mut cells),
            _ => None,
        };
        let Some(length) = length else { return false };
        let after = Cursor {
            position: Position { at: first.at + length, line: first.line + 9 },
            ..*cursor
        };
        let goes_on = |class: Class| class.is_row() || class == Class::Text && self.has_captions();
        let ends_here = || {
            matches!(after.rest(), [b'\n' | b'\r', ..])
                || matches!(self.next_if(&mut { after }, goes_on), Ok(None))
        };
        let record =
            Record::new(start.at..after.position.at, first.at..after.position.at, first.line);
        let read = (!self.is_delimited() || ends_here())
            && batch.push_with(record, |grid| cells::decode(&cells, self.rows.blank, grid));
        *cursor = if read { after } else { *cursor };
        read
    }

    /// Passes over one line that belongs to no record, or reads one record with its label.
    fn read_any(&self, cursor: &mut Cursor<'_>, batch: &mut Batch) -> Result<(), Starved> {
        let start = cursor.position;
        if self
            .next_if(cursor, |class| {
                class == Class::Empty || class == Class::Border && !self.framed
            })?
            .is_some()
        {
            return Ok(());
        }
        if self.next_if(cursor, |class| class == Class::Section(false))?.is_some() {
            while self.next_if(cursor, |class| class != Class::Section(true))?.is_some() {}
            return Ok(());
        }
        let has_text = self.pass_label(cursor)?;
        if self.read_regular(start, cursor, batch) {
            return Ok(());
        }
        if let Some((line, _)) = self.next_if(cursor, |class| class == Class::Record)? {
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
            self.next_if(cursor, |class| class == Class::Border)?;
        }
        self.pass_caption(cursor)?;
        let whole = start.at..cursor.position.at;
        if self.spacer {
            self.next_if(cursor, |class| class == Class::Row([b'.'; 9], 1))?;
        }
        let only_empty_fields =
            self.rows.hollow.is_some() && body.wrong.is_none() && body.cells == [b'.'; CELLS];
        let (line, grid) = match (body.rows, body.wrong) {
            (0, _) if has_text && !self.labels_trail => (start.line, Err(Fault::Text)),
            (0, _) => return Ok(()),
            (..9, _) if only_empty_fields => return Ok(()),
            (9, None) => (first.line, cells::parse(&body.cells)),
            (9, Some((row, line))) => (line, Err(Fault::Row(row))),
            (rows, _) => (first.line, Err(Fault::Rows(rows as u8))),
        };
        batch.push(Record::new(whole, puzzle, line), grid);
        Ok(())
    }

    /// Passes over the label and the frame above a grid, and tells whether there was text. In a
    /// file without labels, text before an empty line belongs to no grid.
    fn pass_label(&self, cursor: &mut Cursor<'_>) -> Result<bool, Starved> {
        let mut has_text = false;
        let leads_in = |class: Class| match class {
            Class::Border | Class::Section(true) => true,
            Class::Text => self.is_delimited(),
            Class::Empty => self.rows.labelled,
            _ => false,
        };
        while let Some((_, class)) = self.next_if(cursor, leads_in)? {
            has_text |= class == Class::Text;
        }
        Ok(has_text)
    }

    /// Passes over text between a grid and the gap after it.
    fn pass_caption(&self, cursor: &mut Cursor<'_>) -> Result<(), Starved> {
        if self.has_captions() {
            let mut after = *cursor;
            while self.next_if(&mut after, |class| class == Class::Text)?.is_some() {}
            if self.next(&mut { after })?.is_none_or(|(_, class)| class == Class::Empty) {
                *cursor = after;
            }
        }
        Ok(())
    }

    fn has_captions(&self) -> bool {
        self.rows.labelled && self.outer > Gap::NONE
    }

    /// Gathers the rows of one grid block by block, and leaves the cursor after the last.
    fn gather_rows(&self, cursor: &mut Cursor<'_>, body: &mut Body) -> Result<(), Starved> {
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
            while let Some((_, class)) = self.next_if(&mut ahead, Class::is_gap)? {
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
    fn block_length(&self, mut cursor: Cursor<'_>, rows_before: usize) -> Result<usize, Starved> {
        let enough = if self.is_delimited() { 18 } else { 9 - rows_before };
        let (mut length, mut before_text) = (0, None);
        while length < enough {
            match self.next(&mut cursor)? {
                Some((_, class)) if class.is_row() => {}
                Some((_, Class::Text | Class::Record)) if !self.is_delimited() => {}
                Some((_, Class::Text | Class::Record))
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

//! The general reader of grids, with or without borders, labels and gaps.
//!
//! Where nothing separates the grids, every so many rows are one. Where something does, a grid with
//! a row too few or too many ends there, and the next is unharmed.

use super::line_kind::{LineKind, RowStyle};
use crate::batch::{Batch, Placement, RecordError, Span};
use crate::format::cursor::{Cursor, Line, Position};
use crate::format::lines::Lines;
use crate::format::stop::Stop;
use crate::scan::{Notation, line};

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

/// How a file lays out its grids.
#[derive(Clone, Debug)]
pub struct Arrangement {
    pub notation: Notation,
    pub rows: RowStyle,
    /// What usually stands between the bands of a grid, and between grids.
    pub inner: Gap,
    pub outer: Gap,
    /// Whether a label belongs to the grid before it.
    pub labels_trail: bool,
    /// Whether labels as a rule have several numbered lines, such as `Step 1` and `Step 2`.
    pub has_numbered_lists: bool,
    /// Whether a border stands above and below each grid.
    pub framed: bool,
    /// Whether a row of empty fields follows each grid, although it could be a row of blanks.
    pub spacer: bool,
}

/// The rows of one grid as they are gathered.
#[derive(Default)]
struct Body {
    cells: Vec<u8>,
    rows: usize,
    /// The first wrong row, and its line.
    wrong: Option<(u8, usize)>,
}

impl Body {
    fn add(&mut self, line: Line<'_>, class: LineKind) {
        match class {
            LineKind::Row(row) => self.cells.extend_from_slice(row.values()),
            _ => self.wrong = self.wrong.or(Some((self.rows as u8, line.start.line))),
        }
        self.rows += 1;
    }
}

/// Notes a line of text as a part of the label of the record that is being read.
fn note_label(line: Line<'_>, batch: &mut Batch) {
    batch.fields.push([Span::default(), (line.start.at..line.start.at + line.text.len()).into()]);
}

/// Whether two lines differ only in their numbers, as `Grid 2` and `Grid 3` do.
pub fn are_numbered_alike(first: &[u8], second: &[u8]) -> bool {
    let [letters, others] =
        [first, second].map(|line| line.iter().filter(|byte| byte.is_ascii_alphabetic()));
    letters.clone().next().is_some()
        && letters.eq(others)
        && first != second
        && [first, second].iter().all(|line| line.iter().any(u8::is_ascii_digit))
}

impl Arrangement {
    /// Whether the second of the label lines from field `first` on is the label of another record.
    fn starts_next_label(&self, text: &[u8], batch: &Batch, first: usize) -> bool {
        let Some([[_, label], [_, next], ..]) = batch.fields.get(first..) else { return false };
        !self.has_numbered_lists && are_numbered_alike(&text[label.range()], &text[next.range()])
    }

    pub(super) fn is_delimited(&self) -> bool {
        (self.rows.labelled || self.outer > Gap::NONE) && !self.spacer
    }

    /// The next line and its class, or nothing at the end of the records.
    fn next<'a>(&self, cursor: &mut Cursor<'a>) -> Result<Option<(Line<'a>, LineKind)>, Stop> {
        match cursor.next_line() {
            Some(line) => Ok(Some((line, self.rows.classify(&self.notation, line.text)))),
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

    /// Passes over a line that belongs to no record, or a section that is not read, and says whether
    /// there was one.
    pub(super) fn pass_layout(&self, cursor: &mut Cursor<'_>) -> Result<bool, Stop> {
        let is_layout =
            |class| class == LineKind::Empty || class == LineKind::Border && !self.framed;
        if self.next_if(cursor, is_layout)?.is_some() {
            return Ok(true);
        }
        let is_section = self.next_if(cursor, |class| class == LineKind::Section(false))?.is_some();
        while is_section
            && self.next_if(cursor, |class| class != LineKind::Section(true))?.is_some()
        {}
        Ok(is_section)
    }

    /// Passes over the label and the frame above a grid. In a file without labels, text before an
    /// empty line belongs to no grid. Returns false if it adds a malformed record instead: for text
    /// with the makings of a grid, or for a label that is followed at once by the next label.
    pub(super) fn pass_label(
        &self,
        cursor: &mut Cursor<'_>,
        batch: &mut Batch,
    ) -> Result<bool, Stop> {
        let leads_in = |class: LineKind| match class {
            LineKind::Border | LineKind::Section(true) => true,
            LineKind::Text => self.is_delimited(),
            LineKind::Empty => self.rows.labelled,
            _ => false,
        };
        let (start, noted) = (cursor.position, batch.fields.len());
        let (mut paragraph, mut after_text, mut has_lost_rows) = (start.at, *cursor, false);
        let is_unread = |from: usize, after: Cursor<'_>| {
            let text = after.text.get(from..after.position.at).unwrap_or_default();
            self.has_makings(text)
        };
        while let Some((line, class)) = self.next_if(cursor, leads_in)? {
            if class == LineKind::Text {
                note_label(line, batch);
                has_lost_rows =
                    self.rows.labelled && self.starts_next_label(cursor.text, batch, noted);
                if has_lost_rows {
                    break;
                }
                after_text = *cursor;
            } else if class == LineKind::Empty {
                if is_unread(paragraph, after_text) {
                    break;
                }
                paragraph = cursor.position.at;
            }
        }
        if !has_lost_rows && !is_unread(paragraph, after_text) && !is_unread(start.at, after_text) {
            return Ok(true);
        }
        *cursor = after_text;
        batch.fields.truncate(noted);
        let whole = start.at..cursor.position.at;
        let fault = match has_lost_rows {
            true => RecordError::Rows(0, self.notation.size() as u8),
            false => self.notation.fault(&cursor.text[whole.clone()]),
        };
        batch.push_cells(Placement::new(whole.clone(), whole, start.line), Err(fault));
        Ok(false)
    }

    /// Whether the lines of a label that are not comments have the makings of a grid.
    fn has_makings(&self, text: &[u8]) -> bool {
        let without_comments = || {
            let lines = text.split_inclusive(|&byte| byte == b'\n' || byte == b'\r');
            lines.filter(|own| !line::is_comment(own.trim_ascii())).collect::<Vec<_>>().concat()
        };
        let (notation, half) = (&self.notation, self.notation.cells() / 2);
        let is_most = |text: &[u8]| {
            text.len() > half && notation.makings(text).is_some_and(|own| own.cells > half)
        };
        let has_makings = |text: &[u8]| notation.whole_makings(text).is_some() || is_most(text);
        has_makings(text) && has_makings(&without_comments())
    }

    /// Reads the grid of a record that began at `start`. Its label is the batch's fields from
    /// `first_field` on.
    pub(super) fn read_grid(
        &self,
        start: Position,
        first_field: usize,
        cursor: &mut Cursor<'_>,
        batch: &mut Batch,
    ) -> Result<(), Stop> {
        if let Some((line, _)) = self.next_if(cursor, |class| class == LineKind::Record)? {
            let lines = Lines::plain(&self.notation, self.rows.blank);
            lines.read_line(line, start.at..cursor.position.at, batch);
            return Ok(());
        }
        let has_text = batch.fields.len() > first_field;
        let (first, mut body) = (cursor.position, Body::default());
        self.gather_rows(cursor, &mut body)?;
        let puzzle = first.at..cursor.position.at;
        if self.framed {
            self.next_if(cursor, |class| class == LineKind::Border)?;
        }
        self.pass_caption(first_field, cursor, batch)?;
        let whole = start.at..cursor.position.at;
        if self.spacer {
            self.next_if(cursor, LineKind::is_empty_fields)?;
        }
        let size = self.notation.size();
        let only_empty_fields =
            self.rows.delimiter.is_some() && body.cells.iter().all(|&value| value == 0);
        let too_high = self.notation.out_of_range(&body.cells);
        let (line, grid) = match (body.rows, body.wrong, too_high) {
            (0, ..) if has_text && !self.labels_trail => {
                (start.line, Err(RecordError::Text(size as u8)))
            }
            (0, ..) => return Ok(()),
            (rows, None, _) if rows < size && only_empty_fields => return Ok(()),
            (rows, ..) if rows != size => {
                (first.line, Err(RecordError::Rows(rows as u8, size as u8)))
            }
            (_, Some((row, line)), _) => (line, Err(RecordError::Row(row, size as u8))),
            (_, None, Some(fault)) => (first.line, Err(fault)),
            (_, None, None) => (first.line, Ok(&body.cells[..])),
        };
        let fields = Span::from(first_field..batch.fields.len());
        batch.push_cells(Placement { fields, ..Placement::new(whole, puzzle, line) }, grid);
        Ok(())
    }

    /// Passes over text between a grid and the gap after it, unless that is the next grid's label.
    fn pass_caption(
        &self,
        first_field: usize,
        cursor: &mut Cursor<'_>,
        batch: &mut Batch,
    ) -> Result<(), Stop> {
        if self.has_captions() {
            let mut after = *cursor;
            let noted = batch.fields.len();
            while let Some((line, _)) = self.next_if(&mut after, |class| class == LineKind::Text)? {
                note_label(line, batch);
            }
            let is_last =
                self.next(&mut { after })?.is_none_or(|(_, class)| class == LineKind::Empty);
            if is_last
                && !self.starts_next_label(cursor.text, batch, first_field)
                && !self.has_makings(&cursor.text[cursor.position.at..after.position.at])
            {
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
        let (mut ahead, size) = (*cursor, self.notation.size());
        loop {
            let (block, missing) = (self.block_length(ahead, body.rows)?, size - body.rows);
            let taken = match block {
                _ if !self.is_delimited() => block.min(missing),
                _ if body.rows == 0 && block >= 2 * size => size,
                _ if body.rows == 0 => block,
                // A later block joins if it brings the grid nearer to its size.
                _ if block < size && block < 2 * missing => block,
                _ => 0,
            };
            for _ in 0..taken {
                if let Some((line, class)) = self.next(&mut ahead)? {
                    body.add(line, class);
                    *cursor = ahead;
                }
            }
            if taken == 0 || body.rows >= size {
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
        let size = self.notation.size();
        let enough = if self.is_delimited() { 2 * size } else { size - rows_before };
        let (mut length, mut before_text) = (0, None);
        while length < enough {
            match self.next(&mut cursor)? {
                Some((_, class)) if class.is_row() => {}
                Some((_, LineKind::Text | LineKind::Record)) if !self.is_delimited() => {}
                Some((_, LineKind::Text | LineKind::Record))
                    if (1..size).contains(&(rows_before + length)) && before_text.is_none() =>
                {
                    before_text = Some(length);
                }
                _ => break,
            }
            length += 1;
        }
        Ok(before_text.filter(|_| rows_before + length > size).unwrap_or(length))
    }
}

//! One puzzle on each line, with anything around it.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use crate::batch::{Batch, Placement, RecordError};
use crate::format::cursor::{Cursor, Line, whole_lines};
use crate::format::reader::{Reader, push_packed, push_record};
use crate::format::record::RecordText;
use crate::format::stop::Stop;
use crate::grid::CELLS;
use crate::grids::OwnedGrid;
use crate::scan::{Found, Makings, Notation, Scan, line, packed};

/// The reader of a file of lines.
#[derive(Clone, Debug)]
pub struct Lines {
    pub notation: Notation,
    pub blank: u8,
    /// How many grids most lines hold.
    pub grids: usize,
    /// Which of them is the puzzle, and which the solution.
    pub puzzle: usize,
    pub solution: Option<usize>,
    /// Whether every line has text with the makings of a grid, which is then a field like any other.
    pub has_grid_like_field: bool,
}

/// The places of the puzzle and of the stored solution within a line, and the puzzle.
type LineParts = (Range<usize>, Option<Range<usize>>, OwnedGrid);

impl Reader for Lines {
    fn notation(&self) -> &Notation {
        &self.notation
    }

    #[inline(always)]
    fn step(&self, cursor: &mut Cursor<'_>, batch: &mut Batch) -> Result<(), Stop> {
        let line = cursor.next_line().ok_or(Stop::NeedMoreInput)?;
        self.read_line(line, line.start.at..cursor.position.at, batch);
        Ok(())
    }

    /// The usual record is a character for each cell, and a line end.
    #[inline(always)]
    fn read_run(
        &self,
        level: Level,
        cursor: &mut Cursor<'_>,
        end: usize,
        batch: &mut Batch,
        capacity: usize,
    ) {
        if self.grids > 1 || self.solution.is_some() {
            return;
        }
        if !self.notation.is_classic() {
            let cells = self.notation.cells();
            return each_line(cursor, end, cells, batch, capacity, |batch, placement, text| {
                !line::is_border(text)
                    && push_packed(batch, placement, &self.notation, self.blank, text)
            });
        }
        dispatch!(level, simd => each_line(
            cursor,
            end,
            CELLS,
            batch,
            capacity,
            #[inline(always)]
            |batch, placement, text| text.first_chunk().is_some_and(
                #[inline(always)]
                |text| batch.push_with(
                    placement,
                    #[inline(always)]
                    |grid| packed::decode_on(simd, text, self.blank, grid),
                ),
            ),
        ));
    }

    fn cut(&self, _: Level, text: &[u8]) -> usize {
        whole_lines(text)
    }

    fn label(&self, record: RecordText<'_>) -> Vec<u8> {
        let whole = record.placement.whole.range();
        let puzzle = record.placement.puzzle.range();
        let around = [whole.start..puzzle.start, puzzle.end..whole.end];
        let parts = around.into_iter().map(|part| trim_separators(&record.text[part]));
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(&b' ')
    }
}

/// Offers `push` each line of this length that starts before `end`, until it refuses one.
#[inline(always)]
fn each_line(
    cursor: &mut Cursor<'_>,
    end: usize,
    length: usize,
    batch: &mut Batch,
    capacity: usize,
    push: impl Fn(&mut Batch, Placement, &[u8]) -> bool,
) {
    let mut next = *cursor;
    while batch.len() < capacity
        && next.position.at < end
        && let Some(text) = next.rest().get(..length)
    {
        let start = next.position;
        let puzzle = start.at..start.at + length;
        if !(next.finish_line(puzzle.end)
            && push(batch, Placement::new(start.at..next.position.at, puzzle, start.line), text))
        {
            next.position = start;
            break;
        }
    }
    *cursor = next;
}

const fn separates(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, b',' | b';' | b':' | b'|')
}

fn trim_separators(mut text: &[u8]) -> &[u8] {
    text = &text[text.iter().take_while(|byte| separates(byte)).count()..];
    &text[..text.len() - text.iter().rev().take_while(|byte| separates(byte)).count()]
}

/// The grids of a line, up to a comment that follows the first.
pub fn columns_of(notation: &Notation, text: &[u8]) -> Scan {
    let mut scan = notation.scan(text);
    if let [first, _, ..] = &scan.grids[..] {
        let comment = first.place().end + line::comment_start(&text[first.place().end..]);
        scan.grids.retain(|found| found.place().start < comment);
    }
    scan
}

impl Lines {
    /// The reader of lines that have one grid each.
    pub fn plain(notation: &Notation, blank: u8) -> Self {
        let notation = notation.clone();
        Self { notation, blank, grids: 1, puzzle: 0, solution: None, has_grid_like_field: false }
    }

    /// Reads a line as the record that lies at `whole`, unless it is no record at all.
    pub fn read_line(&self, line: Line<'_>, whole: Range<usize>, batch: &mut Batch) {
        let text = line.text;
        if line::is_void(text)
            || line::is_border(text) && !self.notation.is_record(text, self.blank)
        {
            return;
        }
        let place = |range: Range<usize>| line.start.at + range.start..line.start.at + range.end;
        let (puzzle, stored, grid) =
            match self.find_packed(text).map_or_else(|| self.find(text), Ok) {
                Ok(parts) => parts,
                Err(error) => {
                    let placement = Placement::new(whole, place(0..text.len()), line.start.line);
                    return batch.push_cells(placement, Err(error));
                }
            };
        // Whatever stands where the other lines have a solution stands in for it, even nothing.
        let rest = if self.solution > Some(self.puzzle) {
            puzzle.end..text.len()
        } else {
            0..puzzle.start
        };
        let stored = stored.or(self.solution.map(|_| rest)).map(|range| place(range).into());
        let placement =
            Placement { stored, ..Placement::new(whole, place(puzzle), line.start.line) };
        push_record(batch, placement, &Ok(grid));
    }

    /// The fast path: the usual number of packed grids, and too little else for another.
    #[inline]
    fn find_packed(&self, text: &[u8]) -> Option<LineParts> {
        let cells = self.notation.cells();
        let rest = text.len().checked_sub(self.grids * cells)?;
        if rest >= self.notation.nearly_all() || rest == 0 || self.notation.has_pencilmarks {
            return None;
        }
        let (mut at, mut count, mut puzzle, mut stored) = (0, 0, None, None);
        while let Some(byte) = text.get(at) {
            let is_word =
                (at == 0 || separates(&text[at - 1])) && text.get(at + cells).is_none_or(separates);
            if let Some(grid) = text
                .get(at..at + cells)
                .filter(|_| is_word)
                .and_then(|word| self.notation.packed(word))
            {
                puzzle = if count == self.puzzle { Some((at..at + cells, grid)) } else { puzzle };
                stored = if Some(count) == self.solution { Some(at..at + cells) } else { stored };
                (at, count) = (at + cells, count + 1);
            } else if *byte == b'\\'
                || count < self.grids && line::is_comment(&text[at..]) && count > 0
            {
                return None;
            } else {
                at += 1;
            }
        }
        let (place, grid) = puzzle.filter(|_| count == self.grids)?;
        // Words beside a complete grid could be the rest of the puzzle that it solves.
        (2 * rest <= cells || !self.notation.is_complete(&grid)).then_some((place, stored, grid))
    }

    fn find(&self, text: &[u8]) -> Result<LineParts, RecordError> {
        let (notation, scan) = (&self.notation, columns_of(&self.notation, text));
        let (puzzle, stored) = match scan.grids.get(self.puzzle) {
            Some(puzzle) if scan.grids.len() == self.grids => {
                (puzzle, self.solution.and_then(|column| scan.grids.get(column)))
            }
            _ => self.find_unusual(&scan, text)?,
        };
        let grid = puzzle.grid.clone()?;
        let is_complete = notation.is_complete(&grid);
        for rest in scan.around(text).map(|rest| &text[rest]) {
            let makings =
                if is_complete { notation.makings(rest) } else { notation.whole_makings(rest) };
            match makings {
                // A complete grid is not taken for the puzzle where it may solve a damaged one.
                Some(makings)
                    if is_complete && (makings.is_whole || 2 * makings.cells > grid.len()) =>
                {
                    return Err(notation.fault(rest));
                }
                // A damaged answer is left for `check` to find.
                Some(makings @ Makings { seems: None, .. })
                    if stored.is_none() && makings.is_answer(notation.size()) => {}
                Some(makings) if !is_complete && !self.has_grid_like_field => {
                    return Err(makings.seems.unwrap_or(RecordError::TwoPuzzles));
                }
                _ => {}
            }
        }
        let is_packed = puzzle.place().len() == puzzle.spots.len();
        let place =
            if scan.alone().is_some() && !is_packed { 0..text.len() } else { puzzle.place() };
        Ok((place, stored.map(Found::place), grid))
    }

    /// In a line unlike the others, the puzzle is the one grid with blanks, and the solution the
    /// one beside it.
    fn find_unusual<'s>(
        &self,
        scan: &'s Scan,
        text: &[u8],
    ) -> Result<(&'s Found, Option<&'s Found>), RecordError> {
        let notation = &self.notation;
        let is_open =
            |found: &Found| !found.grid.as_ref().is_ok_and(|grid| notation.is_complete(grid));
        let is_jigsaw =
            |found: &Found| found.grid.as_ref().is_ok_and(|grid| notation.is_jigsaw(grid));
        match &scan.grids[..] {
            [] => Err(notation.fault(text)),
            grids if grids.iter().any(is_jigsaw) => Err(RecordError::Jigsaw),
            [puzzle] if is_open(puzzle) => Ok((puzzle, None)),
            [first, second] if is_open(first) != is_open(second) => {
                Ok(if is_open(first) { (first, Some(second)) } else { (second, Some(first)) })
            }
            [first, second] if !is_open(first) && self.grids == 1 => Ok((first, Some(second))),
            grids if grids.iter().any(is_open) => Err(RecordError::TwoPuzzles),
            _ => {
                let rest = scan
                    .around(text)
                    .map(|rest| &text[rest])
                    .find(|rest| notation.makings(rest).is_some());
                Err(rest.map_or(RecordError::Missing, |rest| notation.fault(rest)))
            }
        }
    }
}

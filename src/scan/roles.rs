//! Which of the grids in a text is the puzzle, and which the answer.

use std::ops::Range;

use super::grids::{Found, Scan};
use super::leftover::Makings;
use super::notation::Notation;
use super::{fast_paths, packed};
use crate::batch::RecordError;
use crate::grid::Grid;
use crate::grids::{OwnedGrid, clues_in};

/// A grid, or why a text has none.
pub type Parsed = Result<OwnedGrid, RecordError>;

impl Notation {
    /// The fast path: a text that is one character for each cell.
    #[inline(always)]
    pub fn packed(&self, text: &[u8]) -> Option<OwnedGrid> {
        let mut grid = Grid::EMPTY;
        match text.try_into() {
            Ok(text) if self.is_classic() && packed::decode(text, b'.', &mut grid) => {
                Some(OwnedGrid::Classic(grid))
            }
            _ if text.len() == self.cells() && fast_paths::are_on() => {
                let mut cells = vec![0; text.len()];
                self.decode(text, &mut cells).then(|| cells[..].into())
            }
            _ => None,
        }
    }

    /// The grid of a text that is one grid and nothing else.
    #[inline]
    pub fn alone(&self, text: &[u8]) -> Option<OwnedGrid> {
        let scanned = || self.scan(text).alone()?.grid.clone().ok();
        self.packed(text).or_else(|| (text.len() >= self.cells()).then(scanned)?)
    }

    /// Whether a text is one grid without blanks, and nothing else.
    pub fn is_solution_alone(&self, text: &[u8]) -> bool {
        self.alone(text).is_some_and(|grid| self.is_complete(&grid))
    }

    /// The puzzle in a text: its only grid, or its only grid with blanks. In a file that has
    /// solutions, a complete grid among words is one of those, and never the puzzle.
    #[inline(always)]
    pub fn puzzle(&self, text: &[u8], has_solutions: bool) -> Parsed {
        self.packed(text).map_or_else(|| self.puzzle_of(&self.scan(text), text, has_solutions), Ok)
    }

    /// The same, given what the scanner found in the text.
    pub fn puzzle_of(&self, scan: &Scan, text: &[u8], has_solutions: bool) -> Parsed {
        if let Some(found) = scan.alone() {
            return found.grid.clone();
        }
        let mut grids = Vec::new();
        for found in &scan.grids {
            let grid = found.grid.as_ref().map_err(|&error| error)?;
            if self.is_jigsaw(grid) {
                return Err(RecordError::Jigsaw);
            }
            grids.push(grid);
        }
        if has_solutions || grids.iter().any(|grid| !self.is_complete(grid)) {
            grids.retain(|grid| !self.is_complete(grid));
        }
        grids.dedup();
        let grid = match grids[..] {
            [grid] => grid,
            [] if scan.grids.is_empty() => return Err(self.fault(text)),
            [] => return Err(self.unread(scan, text, |_| true).unwrap_or(RecordError::Missing)),
            _ => return Err(RecordError::TwoPuzzles),
        };
        // A complete grid may answer a puzzle that cannot be read. Beside a puzzle, only what may
        // be a second one raises doubt.
        let is_rival = |makings: Makings| match self.is_complete(grid) {
            true => true,
            false => makings.cells * 2 > self.cells() && makings.blanks > self.size(),
        };
        self.unread(scan, text, is_rival).map_or_else(|| Ok(grid.clone()), Err)
    }

    /// What is wrong with the first text around the grids whose makings pass a test.
    fn unread(
        &self,
        scan: &Scan,
        text: &[u8],
        test: impl Fn(Makings) -> bool,
    ) -> Option<RecordError> {
        let mut around = scan.around(text).map(|place| &text[place]);
        let is_unread = |rest: &&[u8]| {
            self.has_digits(rest, 2 * self.size() - 1) && self.makings(rest).is_some_and(&test)
        };
        around.find(is_unread).map(|rest| self.fault(rest))
    }

    /// Whether a text has so many characters that could be digits of a grid.
    #[inline]
    fn has_digits(&self, text: &[u8], count: usize) -> bool {
        let digits = || text.iter().filter(|byte| matches!(byte, b'1'..=b'9')).count();
        text.len() >= count && (!self.symbols.are_plain() || self.size() > 9 || digits() >= count)
    }

    /// The answer in a text: its last complete grid, or else its last grid. Checklists do not count.
    #[inline(always)]
    pub fn answer(&self, text: &[u8]) -> Parsed {
        self.packed(text).map_or_else(|| self.answer_of(&self.scan(text), text), Ok)
    }

    /// The same, given what the scanner found in the text.
    pub fn answer_of(&self, scan: &Scan, text: &[u8]) -> Parsed {
        let grids = || scan.grids.iter().filter(|found| found.spots.len() == self.cells());
        let answers = || grids().filter(|found| !self.is_checklist(found, text));
        let is_complete = |found: &&Found| found.spots.iter().all(|spot| spot.value != 0);
        let answer = answers().rfind(is_complete).or_else(|| answers().next_back());
        let answer = answer.or_else(|| grids().next_back());
        answer.map_or_else(|| Err(self.fault(text)), |found| found.grid.clone())
    }

    /// Whether the lines of a grid are those with which a model checks its answer: they are labelled
    /// as columns or boxes, or each lists all digits in order.
    fn is_checklist(&self, found: &Found, text: &[u8]) -> bool {
        const HOUSES: [&str; 6] = ["column", "col", "box", "block", "subgrid", "square"];
        let (spots, size) = (&found.spots, self.size());
        let between_rows = text.get(spots[size - 1].place().end..spots[size].place().start);
        // In a JSON string, the second row's label follows the escape `\n`.
        let mut lines = between_rows.unwrap_or_default().rsplit(|byte| b"\n\\".contains(byte));
        let label = lines.next().map_or(&[][..], |line| line.strip_prefix(b"n").unwrap_or(line));
        let words = label.split(|byte| !byte.is_ascii_alphabetic());
        let mut words = words.take_while(|word| !word.eq_ignore_ascii_case(b"row"));
        words.any(|word| HOUSES.iter().any(|own| word.eq_ignore_ascii_case(own.as_bytes())))
            || spots.iter().enumerate().all(|(at, spot)| usize::from(spot.value) == at % size + 1)
    }

    /// The answer in a record for which none was expected, if it seems to have one all the same: a
    /// nearly complete grid, a damaged one, or in the puzzle's own text one in any spelling.
    pub fn stray_answer(&self, record: &[u8], own: Range<usize>, puzzle: &[u8]) -> Option<Parsed> {
        let digits =
            if self.size() < 9 { self.cells() - self.size() } else { self.cells() / 2 + 1 };
        if record.len() < self.cells() + digits
            || !self.has_digits(record, clues_in(puzzle) + digits)
        {
            return None;
        }
        let scan = self.scan(record);
        let is_answer = |grid: &&OwnedGrid| {
            ***grid != *puzzle
                && self.is_nearly_complete(grid)
                && !self.is_mask(grid)
                && !self.is_region_map(grid)
        };
        let readable =
            scan.grids.iter().filter_map(|found| found.grid.as_ref().ok()).rfind(is_answer);
        let damaged = |place: Range<usize>| {
            let is_own = place.start < own.end && own.start < place.end && own.len() > self.cells();
            let rest = &record[place];
            let is_cut_short = |word: &[u8]| {
                (digits..self.cells()).contains(&word.len())
                    && word.iter().all(|&byte| self.value(byte).is_some_and(|value| value > 0))
                    && self.size() >= 9
            };
            let is_answer = |makings: Makings| {
                makings.is_answer(self.size()) && (makings.seems.is_none() || is_own)
            };
            let mut words = rest.split(|byte| !byte.is_ascii_alphanumeric());
            (words.any(is_cut_short) || self.whole_makings(rest).is_some_and(is_answer))
                .then(|| Err(self.fault(rest)))
        };
        readable.cloned().map(Ok).or_else(|| scan.around(record).find_map(damaged))
    }

    /// Whether a line is a one-line record, good or bad, rather than a title, a label or a border.
    /// A border is a record only as a whole grid of the file's own blank.
    pub fn is_record(&self, line: &[u8], blank: u8) -> bool {
        if super::line::is_border(line) {
            return line.contains(&blank) && self.alone(line).is_some();
        }
        let has_grid = || line.len() >= self.cells() && !self.scan(line).grids.is_empty();
        self.packed(line).is_some() || has_grid() || self.makings(line).is_some()
    }
}

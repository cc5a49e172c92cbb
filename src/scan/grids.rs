//! The one scanner: putting the rows of a text together as grids.

use std::ops::Range;

use super::notation::{Notation, is_blank};
use super::roles::Parsed;
use super::rows::{LineFacts, LineReader, Piece, Spot, are_row_headers, blank_in, count_up};
use crate::batch::RecordError;
use crate::pencilmarks::Pencilmarks;

/// A grid in a text.
#[derive(Clone)]
pub struct Found {
    pub spots: Vec<Spot>,
    /// Its values, unless one is out of range.
    pub grid: Parsed,
}

impl Found {
    /// From its first cell to its last.
    pub fn place(&self) -> Range<usize> {
        self.spots[0].place().start..self.spots[self.spots.len() - 1].place().end
    }

    /// The character for each of its written blanks.
    pub fn blanks<'a>(&'a self, text: &'a [u8]) -> impl Iterator<Item = u8> + 'a {
        let blanks = self.spots.iter().filter(|spot| spot.value == 0);
        blanks.filter_map(|spot| blank_in(&text[spot.place()])).filter(|&byte| is_blank(byte))
    }
}

/// What the scanner found in a text.
#[derive(Default)]
pub struct Scan {
    pub grids: Vec<Found>,
    /// Whether there is more than grids, gaps and borders.
    pub has_others: bool,
}

impl Scan {
    /// The grid, if the text is one grid and nothing else.
    pub fn alone(&self) -> Option<&Found> {
        self.grids.first().filter(|_| self.grids.len() == 1 && !self.has_others)
    }

    /// The places of the text before, between and after the grids.
    pub fn around(&self, text: &[u8]) -> impl Iterator<Item = Range<usize>> {
        let starts = [0].into_iter().chain(self.grids.iter().map(|found| found.place().end));
        let ends = self.grids.iter().map(|found| found.place().start).chain([text.len()]);
        starts.zip(ends).map(|(start, end)| start.min(end)..end)
    }
}

/// A row that is not yet part of a grid.
#[derive(Clone)]
struct Row {
    piece: Piece,
    /// Whether it is all blanks that could as well be a border, such as `_________`.
    may_be_border: bool,
    has_words: bool,
    /// Whether an empty line, or a change between bare rows and rows among words, comes before it.
    starts_paragraph: bool,
}

struct Scanner<'a> {
    notation: &'a Notation,
    text: &'a [u8],
    lines: LineReader<'a>,
    /// The rows since the last line of words.
    rows: Vec<Row>,
    follows_empty_line: bool,
    /// Whether the text is cut short, so that its last rows need not make a grid.
    is_cut: bool,
    scan: Scan,
}

impl Notation {
    /// Finds the grids of a text, in order. A grid is its cells in equal groups, on one line or in
    /// rows on successive lines, with any borders, markup and labels between them.
    pub fn scan(&self, text: &[u8]) -> Scan {
        self.scan_part(text, false)
    }

    /// The same for a text that may go on.
    pub(super) fn scan_part(&self, text: &[u8], is_cut: bool) -> Scan {
        if text.len() < self.cells() {
            return Scan { grids: Vec::new(), has_others: true };
        }
        if let Some(found) = self.with_spaces_for_blanks(text) {
            return Scan { grids: vec![found], has_others: false };
        }
        let mut scanner = Scanner {
            notation: self,
            text,
            lines: LineReader::new(self, text),
            rows: Vec::with_capacity(self.size() + 4),
            follows_empty_line: false,
            is_cut,
            scan: Scan::default(),
        };
        while let Some(line) = scanner.lines.next_line() {
            scanner.take_line(&line);
        }
        scanner.close_block();
        scanner.scan
    }

    /// A text with one character for each cell, in which a space is the only blank. Spaced digits
    /// that have lost their end are not such a grid.
    fn with_spaces_for_blanks(&self, text: &[u8]) -> Option<Found> {
        let is_digit = |byte: u8| self.value(byte).is_some_and(|value| value > 0);
        let is_read = text.len() == self.cells()
            && text.contains(&b' ')
            && text.iter().all(|&byte| byte == b' ' || is_digit(byte))
            && text.iter().any(|&byte| byte != b' ')
            && !text.iter().enumerate().all(|(at, &byte)| (byte == b' ') == (at % 2 == 1))
            && self.size() >= 9;
        let spot = |at: usize| Spot::new(at..at + 1, self.value(text[at]).unwrap_or(0));
        is_read.then(|| self.found((0..text.len()).map(spot).collect()))
    }

    fn found(&self, spots: Vec<Spot>) -> Found {
        let values: Vec<u8> = spots.iter().map(|spot| spot.value).collect();
        let is_misplaced = |&at: &usize| values[at] != 0 && usize::from(values[at]) != at % 9 + 1;
        let is_marks = values.len() == Pencilmarks::TEXT_LENGTH;
        let grid = match is_marks.then(|| (0..values.len()).find(is_misplaced)).flatten() {
            Some(at) => Err(RecordError::MisplacedCandidate((at / 9) as u8)),
            None => self.grid_of(&values),
        };
        Found { spots, grid }
    }
}

impl Scanner<'_> {
    fn take_line(&mut self, line: &LineFacts) {
        let (size, cells) = (self.notation.size(), self.notation.cells());
        let has_words = line.others > 0 && !line.is_border;
        self.scan.has_others |= has_words;
        if self.lines.pieces.is_empty() && has_words {
            self.close_block();
        }
        self.follows_empty_line |= self.lines.pieces.is_empty() && !line.is_border;
        for index in 0..self.lines.pieces.len() {
            let piece = self.lines.pieces[index].clone();
            let count = piece.spots.len();
            let is_all_there_is =
                || self.text[line.place.clone()].trim_ascii() == self.text.trim_ascii();
            let is_cut_short = self.lines.spots[piece.spots.end - 1].place().end > line.place.end;
            let is_row = count == size && line.others == 0;
            if is_cut_short {
                self.scan.has_others = true;
                self.close_block();
            } else if count >= cells && (!line.is_border || is_all_there_is()) {
                self.close_block();
                let spots = self.lines.spots[piece.spots].chunks(cells.max(piece.group));
                self.scan.grids.extend(spots.map(|spots| self.notation.found(spots.to_vec())));
            } else if !line.is_border || is_row && !self.text[line.place.clone()].contains(&b'+') {
                for start in piece.spots.clone().step_by(size) {
                    let changes = self.rows.last().is_some_and(|last| last.has_words != has_words);
                    self.rows.push(Row {
                        piece: Piece { spots: start..start + size, ..piece },
                        may_be_border: line.is_border,
                        has_words,
                        starts_paragraph: std::mem::take(&mut self.follows_empty_line) || changes,
                    });
                }
            }
        }
    }

    /// Makes grids of the rows since the last line of words: of all of them if it can, and else of
    /// whichever paragraphs in a row fit.
    fn close_block(&mut self) {
        if self.rows.is_empty() {
            return;
        }
        let (mut rows, size) = (std::mem::take(&mut self.rows), self.notation.size());
        if self.is_cut && self.lines.pieces.len() + rows.len() > 2 * size {
            rows.retain(|row| !row.may_be_border);
            rows.truncate(rows.len() / size * size);
        }
        if !self.take_grids(&rows) {
            let is_start =
                |&at: &usize| rows.get(at).is_none_or(|row| at == 0 || row.starts_paragraph);
            let starts: Vec<usize> = (0..=rows.len()).filter(is_start).collect();
            let mut first = 0;
            while first + 1 < starts.len() {
                let mut lasts = (first + 1..starts.len()).take(2 * size + 2);
                let last = lasts.find(|&last| self.take_grids(&rows[starts[first]..starts[last]]));
                let is_lost = |row: &Row| last.is_none() && !row.may_be_border;
                self.scan.has_others |= rows[starts[first]..starts[first + 1]].iter().any(is_lost);
                first = last.unwrap_or(first + 1);
            }
        }
        rows.clear();
        self.rows = rows;
    }

    /// Adds the grids that these rows make, if they make any and leave no row over.
    fn take_grids(&mut self, rows: &[Row]) -> bool {
        let Some(chosen) = self.choose(rows) else { return false };
        for grid in chosen.chunks(self.notation.size()) {
            let mut spots = Vec::with_capacity(self.notation.cells());
            grid.iter().for_each(|row| spots.extend(&self.lines.spots[row.piece.spots.clone()]));
            self.scan.grids.push(self.notation.found(spots));
        }
        true
    }

    /// The rows that belong to grids, without borders and without a heading over the columns. A row
    /// of blanks is a row if it is spelled as the others are, and the grid needs it.
    fn choose<'r>(&self, rows: &'r [Row]) -> Option<Vec<&'r Row>> {
        let sure = || rows.iter().filter(|row| !row.may_be_border);
        let last = sure().next_back().or(rows.last())?;
        let blank = sure().skip(1).chain(sure()).find_map(|row| self.lines.blank_of(&row.piece));
        let is_alike = |row: &Row| {
            row.piece.group == last.piece.group
                && row.piece.lead.is_some() == last.piece.lead.is_some()
        };
        let may_be_row = |row: &&Row| {
            let has_same_blank = || blank.is_none() || self.lines.blank_of(&row.piece) == blank;
            !row.may_be_border || is_alike(row) && has_same_blank()
        };
        let rows: Vec<&Row> = rows.iter().filter(may_be_row).collect();
        let values = self.lines.spots[rows.first()?.piece.spots.clone()].iter();
        let headings = usize::from(count_up(values.map(|spot| spot.value)));
        (0..=headings).find_map(|skipped| {
            let chosen = self.without_borders(&rows[skipped..])?;
            let has_fitting_leads =
                |grid: &[&Row]| are_row_headers(grid.iter().filter_map(|row| row.piece.lead));
            (chosen.iter().all(|row| is_alike(row))
                && chosen.chunks(self.notation.size()).all(has_fitting_leads))
            .then_some(chosen)
        })
    }

    /// Drops the borders among rows that could be either: all of them, none, or those that stand
    /// where a single grid has borders.
    fn without_borders<'r>(&self, rows: &[&'r Row]) -> Option<Vec<&'r Row>> {
        let size = self.notation.size();
        let sure = rows.iter().filter(|row| !row.may_be_border).count();
        if sure > 0 && sure.is_multiple_of(size) {
            return Some(rows.iter().copied().filter(|row| !row.may_be_border).collect());
        }
        if !rows.is_empty() && rows.len().is_multiple_of(size) {
            return Some(rows.to_vec());
        }
        let frames = [(0, 0), (1, 1), (1, 0)];
        let bands = [self.notation.shape.box_rows(), size, 1];
        let mut drawings = bands.into_iter().flat_map(|band| frames.map(|frame| (band, frame)));
        drawings.find_map(|(band, (top, bottom))| {
            let is_border = |at: usize| (at + band + 1 - top) % (band + 1) == band;
            let fits = rows.len() == size + size / band - 1 + top + bottom
                && (0..rows.len()).all(|at| !is_border(at) || rows[at].may_be_border);
            fits.then(|| (0..rows.len()).filter(|&at| !is_border(at)).map(|at| rows[at]).collect())
        })
    }
}

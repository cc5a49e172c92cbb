//! The rows and the whole grids that one line holds.

use std::ops::Range;

use super::drawn::DrawnCell;
use super::line::is_border;
use super::notation::Notation;
use super::tokens::{Kind, Token, Tokens, core};
use crate::pencilmarks::Pencilmarks;
use crate::shape::Shape;

/// One cell as it stands in a text.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    start: u32,
    length: u8,
    /// It is 0 for a blank, and may be too high for the size.
    pub value: u8,
}

impl Spot {
    #[inline(always)]
    pub(super) fn new(place: Range<usize>, value: u8) -> Self {
        Self { start: place.start as u32, length: place.len().min(255) as u8, value }
    }

    #[inline(always)]
    pub const fn place(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.length as usize
    }
}

/// The character that stands for a blank which is written so: itself, or `0` for a number or a word.
pub fn blank_in(cell: &[u8]) -> Option<u8> {
    if cell.len() > 1 { Some(b'0') } else { cell.first().copied() }
}

/// Cells in equal groups with no word among them, which make whole rows.
#[derive(Clone)]
pub struct Piece {
    /// Its cells, among those of all lines.
    pub spots: Range<usize>,
    /// How many of them stand together.
    pub group: usize,
    /// The value of one more cell before a single row, which may be its number or a bullet.
    pub lead: Option<u8>,
}

/// The cells of the lines that were read so far, and the pieces of the latest line.
pub struct LineReader<'a> {
    notation: &'a Notation,
    text: &'a [u8],
    tokens: Tokens<'a>,
    pub spots: Vec<Spot>,
    pub pieces: Vec<Piece>,
}

/// What a line has besides its pieces.
#[derive(Clone, Default)]
pub struct LineFacts {
    pub place: Range<usize>,
    /// How many words it has, and groups of cells that are in no piece.
    pub others: usize,
    pub is_border: bool,
    has_marked: bool,
}

impl<'a> LineReader<'a> {
    pub fn new(notation: &'a Notation, text: &'a [u8]) -> Self {
        let spots = Vec::with_capacity(text.len().min(2 * notation.cells()));
        Self { notation, text, tokens: notation.tokens(text), spots, pieces: Vec::new() }
    }

    /// Reads the next line, in whichever way leaves least of it over.
    pub fn next_line(&mut self) -> Option<LineFacts> {
        self.text.get(self.tokens.at)?;
        let start = (self.tokens.clone(), self.spots.len());
        let mut facts = self.read_pieces(&start, false);
        if facts.has_marked && facts.others > 0 {
            let literal = self.read_pieces(&start, true);
            facts = if literal.others < facts.others {
                literal
            } else {
                self.read_pieces(&start, false)
            };
        }
        let line = &self.text[facts.place.clone()];
        let line = line.strip_suffix(b"\\r").unwrap_or(line);
        if (self.pieces.is_empty() || line.starts_with(b"|"))
            && let Some(row) = self.notation.drawn_row(line)
        {
            self.spots.truncate(start.1);
            self.take_drawn(&row, facts.place.start);
            facts.others = 0;
        }
        facts.is_border = is_border(line);
        Some(facts)
    }

    fn take_drawn(&mut self, row: &[DrawnCell], offset: usize) {
        let spots = self.spots.len()..self.spots.len() + row.len();
        self.pieces = vec![Piece { spots, group: 1, lead: None }];
        let spot = |(place, value): &DrawnCell| {
            Spot::new(offset + place.start..offset + place.end, *value)
        };
        self.spots.extend(row.iter().map(spot));
    }

    /// Reads the line that starts at these tokens, after so many cells. A marked word is one cell,
    /// or else, `literally`, a cell for each character.
    fn read_pieces(&mut self, start: &(Tokens<'a>, usize), literally: bool) -> LineFacts {
        let (notation, text) = (self.notation, self.text);
        let mut tokens = start.0.clone();
        self.spots.truncate(start.1);
        self.pieces.clear();
        let mut facts = LineFacts { place: tokens.at..text.len(), ..LineFacts::default() };
        let (mut first, mut group) = (self.spots.len(), 1);
        for Token { kind, place } in tokens.by_ref() {
            facts.has_marked |= matches!(kind, Kind::Marked(_));
            let width = match kind {
                Kind::Cell(_) => 1,
                Kind::Marked(_) if !literally => 1,
                Kind::Marked(_) | Kind::Run => place.len(),
                Kind::Close if (self.spots.len() - first).is_multiple_of(notation.size()) => {
                    continue;
                }
                Kind::Close | Kind::Word => 0,
                Kind::LineEnd => {
                    facts.place.end = place.start;
                    break;
                }
            };
            if width != group || width >= notation.cells() {
                facts.others += self.close_piece(first, group);
                (first, group) = (self.spots.len(), width);
            }
            match kind {
                Kind::Cell(value) => self.spots.push(Spot::new(place, value)),
                Kind::Marked(value) if !literally => {
                    let inner = core(&text[place.clone()]);
                    self.spots
                        .push(Spot::new(place.start + inner.start..place.start + inner.end, value));
                }
                Kind::Marked(_) | Kind::Run => {
                    let value = |at: usize| notation.value(text[at]).unwrap_or(0);
                    self.spots.extend(place.map(|at| Spot::new(at..at + 1, value(at))));
                }
                _ => facts.others += usize::from(kind == Kind::Word),
            }
        }
        facts.others += self.close_piece(first, group);
        self.tokens = tokens;
        facts
    }

    /// Keeps the cells from `first` on as a piece, or drops them. Returns how many groups it drops.
    #[inline(never)]
    fn close_piece(&mut self, first: usize, group: usize) -> usize {
        let (size, cells) = (self.notation.size(), self.notation.cells());
        let count = self.spots.len() - first;
        if count == 0 {
            return 0;
        }
        if group == 1 && count == cells + 1 && self.drop_dash(first) {
            return 1 + self.close_piece(first, group);
        }
        let is_led = group == 1 && count == size + 1;
        let is_usual_group = size.is_multiple_of(group)
            || group == size * self.notation.shape.box_rows()
            || group == cells;
        let are_rows = count.is_multiple_of(if count < cells { size } else { cells });
        let are_marks = self.notation.has_pencilmarks && group == Pencilmarks::TEXT_LENGTH;
        if !(is_led || is_usual_group && are_rows || are_marks) {
            self.spots.truncate(first);
            return count / group;
        }
        let spots = first + usize::from(is_led)..self.spots.len();
        self.pieces.push(Piece { spots, group, lead: is_led.then(|| self.spots[first].value) });
        0
    }

    /// Drops a dash or a bullet at either end of the cells from `first` on, as in `Answer - 8 6 4`,
    /// and says whether there was one. It is none if another cell is spelled like it.
    fn drop_dash(&mut self, first: usize) -> bool {
        let spelled = |spot: &Spot| &self.text[spot.place()];
        let is_dash = |&at: &usize| {
            let mark = spelled(&self.spots[at]);
            matches!(mark, b"-" | b"*")
                && self.spots[first..].iter().filter(|spot| spelled(spot) == mark).count() == 1
        };
        let dash = [first, self.spots.len() - 1].into_iter().find(is_dash);
        dash.map(|at| self.spots.remove(at)).is_some()
    }

    /// The character for the first blank of a piece, or 0 if it is not written.
    pub fn blank_of(&self, piece: &Piece) -> Option<u8> {
        let blank = self.spots[piece.spots.clone()].iter().find(|spot| spot.value == 0)?;
        Some(self.text.get(blank.place()).map_or(b' ', |blank| blank_in(blank).unwrap_or(0)))
    }
}

/// A line that is one row, as a file of grids has them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineRow {
    values: [u8; Shape::MAX_SIZE],
    size: u8,
    /// How many cells stand together.
    pub group: u8,
    /// The character for its first blank, or 0 if that is an empty field.
    pub blank: Option<u8>,
    /// The value of one more cell before the row, which may be its number or a bullet.
    pub lead: Option<u8>,
    /// Whether the line has other text too, such as `Row 1:`.
    pub has_words: bool,
}

impl LineRow {
    fn new(values: impl Iterator<Item = u8>, blank: Option<u8>) -> Self {
        let mut row =
            Self { values: [0; _], size: 0, group: 1, blank, lead: None, has_words: false };
        for (cell, value) in row.values.iter_mut().zip(values) {
            *cell = value;
            row.size += 1;
        }
        row
    }

    pub fn values(&self) -> &[u8] {
        &self.values[..usize::from(self.size)]
    }

    pub fn is_blank(&self) -> bool {
        self.values().iter().all(|&value| value == 0)
    }

    /// Whether it could be the heading that numbers the columns, from 0 or from 1.
    pub fn numbers_columns(&self) -> bool {
        self.group == 1 && count_up(self.values().iter().copied())
    }
}

/// Whether some values are 0, 1, 2 and so on, or 1, 2, 3 and so on.
pub(super) fn count_up(values: impl Iterator<Item = u8> + Clone) -> bool {
    (0..=1).any(|first| values.clone().zip(first..).all(|(value, wanted)| value == wanted))
}

/// Whether the extra cells before the rows of one grid are the rows' numbers, or all bullets.
pub fn are_row_headers(mut leads: impl Iterator<Item = u8> + Clone) -> bool {
    count_up(leads.clone()) || leads.all(|lead| lead == 0)
}

impl Notation {
    /// The row that a line holds, if it holds exactly one, and where its cells lie.
    pub fn row_with_spots(&self, line: &[u8]) -> Option<(LineRow, Vec<Spot>)> {
        let may_be_in_row = |byte: &&u8| !byte.is_ascii_alphabetic() || self.is_cell(**byte);
        line.iter().filter(may_be_in_row).nth(self.size() - 2)?;
        let mut reader = LineReader::new(self, line);
        let facts = reader.next_line().filter(|facts| facts.place.end == line.len())?;
        let [piece] = &reader.pieces[..] else { return None };
        let spots =
            Some(&reader.spots[piece.spots.clone()]).filter(|all| all.len() == self.size())?;
        let row = LineRow::new(spots.iter().map(|spot| spot.value), reader.blank_of(piece));
        let (group, lead, has_words) = (piece.group as u8, piece.lead, facts.others > 0);
        Some((LineRow { group, lead, has_words, ..row }, spots.to_vec()))
    }

    pub fn row(&self, line: &[u8]) -> Option<LineRow> {
        self.row_with_spots(line).map(|(row, _)| row)
    }

    /// Whether a line is one row, with no word beside it.
    pub fn is_bare_row(&self, line: &[u8]) -> bool {
        self.row(line).is_some_and(|row| !row.has_words)
    }

    /// Whether a line that is no row is much like one: mostly cells, and no word of any length.
    pub fn is_like_row(&self, line: &[u8]) -> bool {
        let (mut cells, mut others) = (0, 0);
        for Token { kind, place } in self.tokens(line) {
            let own = line[place.clone()].iter().filter(|&&byte| self.is_cell(byte)).count();
            match kind {
                Kind::Cell(_) | Kind::Marked(_) => cells += 1,
                Kind::Word if place.len() - own >= 4 => return false,
                Kind::Run | Kind::Word => {
                    (cells, others) = (cells + own, others + place.len() - own)
                }
                Kind::Close | Kind::LineEnd => {}
            }
        }
        2 * cells > self.size() && others < cells
    }

    /// The row of a line whose fields are each one cell or empty.
    pub fn row_of_fields(&self, line: &[u8], delimiter: u8) -> Option<LineRow> {
        let cells = self.delimited_row(line, delimiter)?;
        Some(LineRow::new(cells.iter().map(|cell| cell.1), Some(0)))
    }
}

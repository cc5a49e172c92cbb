//! The one test for text that no grid has claimed: has it the makings of a grid?
//!
//! It has if it holds about a grid's worth of cells in any spelling, or a square of rows of any
//! size. What tells cells from other short words and numbers is that few different ones occur.

use std::ops::Range;

use super::line::is_border;
use super::lookalike::{count_coordinates, listing, stand_in};
use super::notation::{Notation, Symbols};
use super::tokens::{Kind, Token};
use crate::batch::RecordError;
use crate::grids::clues_in;
use crate::pencilmarks::Pencilmarks;
use crate::shape::Shape;

/// What a text has of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Makings {
    /// What it seems to be. `None` for cells that are spelled as the run's own grids are.
    pub seems: Option<RecordError>,
    /// Whether it is about a whole grid or more, rather than a fragment or a stand-in.
    pub is_whole: bool,
    /// How many cells it has, and how many of those are blanks, in whatever spelling.
    pub cells: usize,
    pub blanks: usize,
}

impl Makings {
    const fn named(seems: RecordError, is_whole: bool) -> Self {
        Self { seems: Some(seems), is_whole, cells: 0, blanks: 0 }
    }

    /// Whether it could be one answer: a grid's worth of cells, give or take a row, with few blanks.
    pub const fn is_answer(self, size: usize) -> bool {
        self.cells.abs_diff(size * size) <= size && self.blanks <= size
    }
}

/// A cell in any spelling. Up to `NUMBER` it is a value of the run's own notation.
type Symbol = u16;
const NUMBER: Symbol = 0x100;
const CHARACTER: Symbol = 0x200;

/// Words of one width that follow each other on a line and could all be cells.
struct Stretch {
    symbols: Vec<Symbol>,
    width: usize,
    /// Whether its words are spelled much as cells of the run's size are. Otherwise only their
    /// number can show them to be a grid, as with the letters of a larger one.
    is_familiar: bool,
    /// Whether its line has no other words.
    is_bare: bool,
}

/// How many different symbols there are.
fn different<'a>(symbols: impl IntoIterator<Item = &'a Symbol>) -> usize {
    let mut seen = [0_u64; (CHARACTER as usize + 256) / 64];
    symbols.into_iter().for_each(|&symbol| seen[usize::from(symbol / 64)] |= 1 << (symbol % 64));
    seen.iter().map(|bits| bits.count_ones() as usize).sum()
}

/// Whether a text has a line end, or an escape that may be one.
fn has_line_end(text: &[u8]) -> bool {
    memchr::memchr3(b'\n', b'\r', b'\\', text).is_some()
}

/// Whether these could be the cells of a grid of this size, and of no smaller one.
fn suit(symbols: &[Symbol], size: usize) -> bool {
    let is_too_high = |&symbol: &Symbol| symbol < NUMBER && usize::from(symbol) > size;
    let fewest = if size > 9 { 11 } else { 3 };
    (fewest..=size + 1).contains(&different(symbols))
        && (size > 9 || !symbols.iter().any(is_too_high))
}

impl Notation {
    /// What a text has of a grid, if anything. A grid that can be read has the makings of one too.
    pub fn makings(&self, text: &[u8]) -> Option<Makings> {
        const SMALLEST_GRID: usize = 14;
        if let Some(seems) = stand_in(text) {
            return Some(Makings::named(seems, false));
        }
        if text.len() < self.fragment().min(SMALLEST_GRID) {
            return None;
        }
        if let Some(seems) = listing(text) {
            return Some(Makings::named(seems, true));
        }
        let stretches = self.stretches(text);
        let placements = memchr::memchr_iter(b'=', text).count();
        let triples = || Makings::named(RecordError::Triples, false);
        self.other_size(&stretches)
            .or_else(|| self.smallest_size(text))
            .or_else(|| self.own_size(&stretches))
            .or_else(|| {
                (placements.min(count_coordinates(text)) >= 2 * self.size() - 1).then(triples)
            })
    }

    /// The same, but only about a whole grid counts. It is quick on short text.
    #[inline]
    pub fn whole_makings(&self, text: &[u8]) -> Option<Makings> {
        let is_long = text.len() >= self.nearly_all() || text.len() >= 14 && has_line_end(text);
        is_long.then(|| self.makings(text))?.filter(|makings| makings.is_whole)
    }

    /// What a text that is no grid seems to be instead, if that has a name.
    pub fn seems(&self, text: &[u8]) -> Option<RecordError> {
        self.makings(text)?.seems
    }

    /// So many cells are a piece of a grid, and no title or label.
    fn fragment(&self) -> usize {
        2 * self.size() + 2
    }

    /// So many cells are about a grid. Small grids get no margin, since ids and dates are as long.
    pub fn nearly_all(&self) -> usize {
        if self.size() < 9 { self.cells() } else { self.cells() - self.size() }
    }

    /// A square of rows, or one line of cells, that makes a grid of another size.
    fn other_size(&self, stretches: &[Stretch]) -> Option<Makings> {
        let rows: Vec<&Stretch> = stretches.iter().filter(|row| row.symbols.len() >= 4).collect();
        let named = |cells: &[Symbol], size: usize, is_whole| {
            let seems = RecordError::OtherSize(size.min(99) as u8, self.size() as u8);
            let blanks = cells.iter().filter(|&&symbol| symbol == 0).count();
            Makings { blanks, ..Makings::named(seems, is_whole) }
        };
        let square = rows.chunk_by(|a, b| a.symbols.len() == b.symbols.len()).find_map(|rows| {
            // One row may be all blanks, and have passed for a border.
            let size = rows[0].symbols.len();
            let square = rows.get(..size - 1).filter(|_| size != self.size() && size < 100)?;
            let cells: Vec<Symbol> = square.iter().flat_map(|row| row.symbols.clone()).collect();
            suit(&cells, size).then(|| named(&cells, size, true))
        });
        square.or_else(|| {
            rows.iter().find_map(|Stretch { symbols: cells, is_bare, width, .. }| {
                match cells.len().isqrt() {
                    _ if cells.len() == Pencilmarks::TEXT_LENGTH && different(cells) <= 10 => {
                        Some(Makings::named(RecordError::Pencilmarks, true))
                    }
                    // Among words, sixteen small digits are more likely a seed or an id.
                    size if size * size == cells.len()
                        && size != self.size()
                        && (size > 4 || *is_bare)
                        && (*width == 1 || *width >= size) =>
                    {
                        let is_known = Shape::of_size(size).is_some() || size > Shape::MAX_SIZE;
                        (is_known && suit(cells, size))
                            .then(|| named(cells, size, cells.len() >= self.nearly_all()))
                    }
                    _ => None,
                }
            })
        })
    }

    /// A 4x4 grid in rows. Its groups of two cells look like numbers, so only the scanner can tell.
    fn smallest_size(&self, text: &[u8]) -> Option<Makings> {
        const LONGEST: usize = 256;
        let may_fit = self.size() != 4 && text.len() <= LONGEST && has_line_end(text);
        let shape = Shape::of_size(4).filter(|_| may_fit)?;
        let mut found = Notation::new(shape, Symbols::DIGITS).scan(text).grids.into_iter();
        let grid = found.find(|found| has_line_end(&text[found.place()]))?.grid.ok()?;
        let seems = RecordError::OtherSize(4, self.size() as u8);
        let blanks = grid.len() - clues_in(&grid);
        (blanks < grid.len()).then_some(Makings { blanks, ..Makings::named(seems, true) })
    }

    /// Cells that could be those of a grid of the run's size, however they are grouped.
    fn own_size(&self, stretches: &[Stretch]) -> Option<Makings> {
        let (size, most_symbols) = (self.size(), self.size().max(9) + 3);
        let counts = |stretch: &&Stretch| {
            let count = stretch.symbols.len();
            // Short numbers of equal length, such as ids, look like groups of cells.
            let may_be_ids = (2..size).contains(&stretch.width)
                && count > size + stretch.width
                && count.abs_diff(self.cells()) > size;
            stretch.is_familiar
                && !may_be_ids
                && (stretch.is_bare || count > size / 2)
                && different(&stretch.symbols) <= most_symbols
        };
        let mut symbols: Vec<Symbol> =
            stretches.iter().filter(counts).flat_map(|stretch| stretch.symbols.clone()).collect();
        if symbols.len() < self.fragment() || different(&symbols) > most_symbols {
            return None;
        }
        symbols.sort_unstable();
        let commonest = symbols.chunk_by(Symbol::eq).max_by_key(|same| same.len())?;
        let count =
            |test: &dyn Fn(usize) -> bool| symbols.iter().filter(|&&s| test(s.into())).count();
        let seems = match commonest[0].checked_sub(CHARACTER) {
            _ if count(&|symbol| symbol >= NUMBER.into()) < size => None,
            Some(blank @ 0x21..0x7f) if count(&|symbol| symbol < NUMBER.into()) > 0 => {
                Some(RecordError::OtherBlank(blank as u8))
            }
            _ => Some(RecordError::OtherSpelling),
        };
        let blanks = if commonest.len() > 2 * size { commonest.len() } else { count(&|s| s == 0) };
        let too_high = count(&|symbol| symbol > size && symbol < NUMBER.into());
        let in_range = symbols.len() - too_high.saturating_sub(size / 2);
        let is_whole = in_range >= self.nearly_all();
        (in_range >= self.fragment()).then_some(Makings {
            seems,
            is_whole,
            cells: symbols.len(),
            blanks,
        })
    }

    fn stretches(&self, text: &[u8]) -> Vec<Stretch> {
        let mut stretches: Vec<Stretch> = Vec::new();
        let (mut line_start, mut first_of_line) = (0, 0);
        let (mut is_open, mut has_words) = (false, false);
        let end = Token { kind: Kind::LineEnd, place: text.len()..text.len() };
        let mut tokens = self.tokens(text).chain([end]).peekable();
        while let Some(Token { kind, mut place }) = tokens.next() {
            if kind == Kind::LineEnd {
                if is_border(&text[line_start..place.start]) {
                    stretches.truncate(first_of_line);
                }
                stretches[first_of_line..].iter_mut().for_each(|own| own.is_bare = !has_words);
                (line_start, first_of_line, has_words) = (place.end, stretches.len(), false);
            }
            let is_part = |token: &Token| {
                !matches!(token.kind, Kind::Close | Kind::LineEnd)
                    && text[token.place.start] != b':'
            };
            if !is_part(&Token { kind, place: place.clone() }) {
                is_open = false;
                continue;
            }
            // An unknown blank cuts a word into several tokens.
            let mut kind = Some(kind);
            while let Some(next) =
                tokens.next_if(|next| next.place.start == place.end && is_part(next))
            {
                (kind, place.end) = (None, next.place.end);
            }
            let Some(word) = self.as_cells(text, place, kind) else {
                (is_open, has_words) = (false, true);
                continue;
            };
            match stretches.last_mut().filter(|last| is_open && last.width == word.width) {
                Some(last) if word.width < self.fragment() => {
                    last.symbols.extend(word.symbols);
                    last.is_familiar &= word.is_familiar;
                }
                _ => stretches.push(word),
            }
            is_open = true;
        }
        stretches
    }

    /// A word as cells, unless it is prose. `kind` is that of its token, if it is only one.
    fn as_cells(&self, text: &[u8], place: Range<usize>, kind: Option<Kind>) -> Option<Stretch> {
        let word = &text[place.clone()];
        if word.len() <= 9 && matches!(text[..place.start], [.., b'0'..=b'9', b':']) {
            // The minutes or the seconds of a time.
            return None;
        }
        let mut symbols: Vec<Symbol> = match (kind, word) {
            (Some(Kind::Cell(value) | Kind::Marked(value)), _) => vec![value.into()],
            (_, &[tens @ b'0'..=b'9', ones @ b'0'..=b'9']) => {
                vec![NUMBER + Symbol::from((tens - b'0') * 10 + ones - b'0')]
            }
            _ if word.eq_ignore_ascii_case(b"true") => vec![NUMBER + 100],
            _ if word.eq_ignore_ascii_case(b"false") => vec![NUMBER + 101],
            _ => self.characters(word),
        };
        let width = symbols.len();
        let foreign: Vec<Symbol> =
            symbols.iter().copied().filter(|&symbol| symbol >= NUMBER).collect();
        let is_decimal =
            matches!(word, [b'0'..=b'9', b'.', b'0'..=b'9', ..]) && width < self.size();
        let is_group = [1, self.shape.box_columns(), self.size()].contains(&width) && !is_decimal;
        let is_familiar = match different(&foreign) {
            0 | 1 => is_group || width >= self.fragment(),
            2 if width >= self.nearly_all() => true,
            _ => width >= self.fragment() && foreign.len() * 8 < width,
        };
        // The few stray letters in a long run count as one symbol.
        if is_familiar && foreign.len() * 8 < width {
            symbols
                .iter_mut()
                .filter(|symbol| **symbol >= NUMBER)
                .for_each(|stray| *stray = foreign[0]);
        }
        let is_ordinary_word = word.iter().any(u8::is_ascii_lowercase)
            && !word[..word.len() - 1]
                .iter()
                .any(|byte| byte.is_ascii_digit() || b".*_".contains(byte));
        (is_familiar || width >= 4 && !is_ordinary_word).then_some(Stretch {
            symbols,
            width,
            is_familiar,
            is_bare: false,
        })
    }

    /// A symbol for each character. All characters beyond ASCII count as one symbol.
    fn characters(&self, mut word: &[u8]) -> Vec<Symbol> {
        let mut symbols = Vec::with_capacity(word.len());
        while let [byte, rest @ ..] = word {
            let escape = rest.get(..5).filter(|escape| *byte == b'\\' && escape[0] == b'u');
            let byte = if escape.is_some() { 0xc0 } else { (*byte).min(0xc0) };
            if !matches!(byte, 0x80..0xc0) {
                symbols.push(self.value(byte).map_or(CHARACTER + Symbol::from(byte), Symbol::from));
            }
            word = &rest[escape.map_or(0, <[u8]>::len)..];
        }
        symbols
    }
}

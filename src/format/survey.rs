//! What the first records of a file hold in one column.
//!
//! The fields of CSV, the keys of JSON and the grids on a line are all columns here.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::names::is_among;
use crate::batch::RecordError;
use crate::error::printable;
use crate::scan::{Makings, Notation, Symbols, line};

/// Whether a field is one that `count` writes.
pub fn is_count(text: &[u8]) -> bool {
    let digits = text.strip_suffix(b"+").unwrap_or(text);
    (1..=20).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit)
        || line::is_failure(text)
}

/// How full a grid is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Fill {
    pub has_blanks: bool,
    /// Whether it lacks at most a row's worth of digits.
    pub is_nearly_complete: bool,
}

/// What a field looks like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FieldKind {
    Empty,
    Count,
    Other,
    /// It has the makings of a grid, but cannot be read as one.
    Unread(Makings),
    /// Most of a grid, and little else.
    Damaged(Fill),
    /// A grid that was stored as a floating-point number.
    Rounded,
    /// A grid and nothing else, and a hash of it.
    Whole(Fill, u32),
    /// A grid among words, and whether an answer to it stands there too.
    InProse(Fill, u32, bool),
    Mask,
    /// A map of irregular regions, alone or with its puzzle.
    Jigsaw,
}

impl FieldKind {
    /// Judges a field by its text, which has no quotes around it.
    pub fn of(notation: &Notation, text: &[u8]) -> Self {
        if let Some(grid) = notation.packed(text) {
            return Self::of_grid(notation, &grid, text);
        }
        let scan = notation.scan(text);
        if let Some(Ok(grid)) = scan.alone().map(|found| &found.grid) {
            return Self::of_grid(notation, grid, text);
        }
        match (!scan.grids.is_empty()).then(|| notation.puzzle_of(&scan, text, false)) {
            Some(Ok(grid)) => {
                let has_answer = notation.answer_of(&scan, text).is_ok_and(|answer| answer != grid);
                Self::InProse(fill_of(notation, &grid), hash_of(&grid), has_answer)
            }
            Some(Err(RecordError::Jigsaw)) => Self::Jigsaw,
            _ if notation.is_empty(text) => Self::Empty,
            _ if is_count(text) && text.len() + 2 * notation.size() < notation.cells() => {
                Self::Count
            }
            _ => Self::without_grid(notation, text),
        }
    }

    /// Judges a field that is a grid and nothing else.
    pub fn of_grid(notation: &Notation, grid: &[u8], text: &[u8]) -> Self {
        match () {
            () if notation.is_mask(grid) && !text.contains(&b'.') => Self::Mask,
            () if notation.is_jigsaw(grid) => Self::Jigsaw,
            () if notation.is_region_map(grid) => Self::Other,
            () => Self::Whole(fill_of(notation, grid), hash_of(grid)),
        }
    }

    fn without_grid(notation: &Notation, text: &[u8]) -> Self {
        let is_lettered_map = || {
            let letters = Notation::new(notation.shape, Symbols::LETTERS);
            letters.alone(text).is_some_and(|grid| letters.is_jigsaw(&grid))
        };
        let is_letter = |byte: &&u8| byte.is_ascii_alphabetic() && !notation.is_cell(**byte);
        let (size, cells) = (notation.size(), notation.cells());
        match notation.makings(text) {
            Some(Makings { seems: Some(RecordError::Rounded), .. }) => Self::Rounded,
            _ if text.len() <= cells / 2 => Self::Other,
            _ if (cells..8 * cells).contains(&text.len()) && is_lettered_map() => Self::Jigsaw,
            Some(makings @ Makings { seems: None, cells: found, blanks, .. })
                if found.abs_diff(cells) <= cells / 2
                    && text.iter().filter(is_letter).count() <= found / 16 + 1 =>
            {
                Self::Damaged(Fill {
                    has_blanks: blanks > 0,
                    is_nearly_complete: makings.is_answer(size),
                })
            }
            makings => makings.map_or(Self::Other, Self::Unread),
        }
    }

    pub const fn is_grid(self) -> bool {
        !matches!(self, Self::Empty | Self::Count | Self::Other | Self::Unread(_))
    }
}

fn fill_of(notation: &Notation, grid: &[u8]) -> Fill {
    Fill {
        has_blanks: !notation.is_complete(grid),
        is_nearly_complete: notation.is_nearly_complete(grid),
    }
}

fn hash_of(grid: &[u8]) -> u32 {
    let mut hasher = DefaultHasher::new();
    hasher.write(grid);
    hasher.finish() as u32
}

/// A column that may hold the puzzle or the solution, with how many of its fields are of each kind.
#[derive(Clone, Default)]
pub struct ColumnSurvey {
    /// Empty if it has none. The keys that lead to a nested one are joined by dots.
    pub name: String,
    /// Its place among the columns, from 0.
    pub index: usize,
    pub is_nested: bool,
    pub filled: usize,
    pub counts: usize,
    pub unread: usize,
    /// What the first of those seems to be, if it is a kind that has a name.
    pub seems: Option<RecordError>,
    pub masks: usize,
    pub jigsaws: usize,
    /// Grids of any kind but those two, damaged ones too. The counts that follow are among these.
    pub grids: usize,
    pub readable: usize,
    pub in_prose: usize,
    pub with_answer: usize,
    pub with_blanks: usize,
    /// Those that lack at most a row's worth of digits.
    pub nearly_complete: usize,
    pub rounded: usize,
    content: DefaultHasher,
}

impl ColumnSurvey {
    pub fn new(index: usize, name: &str) -> Self {
        Self { name: name.to_owned(), index, ..Self::default() }
    }

    pub fn add(&mut self, kind: FieldKind) {
        self.filled += usize::from(kind != FieldKind::Empty);
        if let FieldKind::Whole(_, hash) | FieldKind::InProse(_, hash, _) = kind {
            hash.hash(&mut self.content);
            self.readable += 1;
        }
        if let FieldKind::Whole(fill, _) | FieldKind::InProse(fill, ..) | FieldKind::Damaged(fill) =
            kind
        {
            self.grids += 1;
            self.with_blanks += usize::from(fill.has_blanks);
            self.nearly_complete += usize::from(fill.is_nearly_complete);
        }
        match kind {
            FieldKind::InProse(.., has_answer) => {
                self.in_prose += 1;
                self.with_answer += usize::from(has_answer);
            }
            FieldKind::Count => self.counts += 1,
            FieldKind::Unread(makings) => {
                self.unread += 1;
                self.seems = self.seems.or(makings.seems);
            }
            FieldKind::Rounded => (self.grids, self.rounded) = (self.grids + 1, self.rounded + 1),
            FieldKind::Mask => self.masks += 1,
            FieldKind::Jigsaw => self.jigsaws += 1,
            _ => {}
        }
    }

    pub const fn has_grids(&self) -> bool {
        self.grids + self.masks + self.jigsaws > 0
    }

    pub const fn is_mostly_open(&self) -> bool {
        self.with_blanks * 2 > self.grids
    }

    /// Lower for a column that is more plainly a grid: first fields of their own, then nested ones,
    /// then prose.
    pub const fn obscurity(&self) -> u8 {
        if self.in_prose * 2 > self.grids { 2 } else { self.is_nested as u8 }
    }

    /// Whether its name, or the last key of a nested one, is among these.
    pub fn is_named(&self, names: &[&str]) -> bool {
        let last = self.name.rsplit('.').next().filter(|_| self.is_nested);
        is_among(last.unwrap_or(&self.name).as_bytes(), names)
    }

    pub fn repeats(&self, other: &Self) -> bool {
        self.readable > 0 && self.content.finish() == other.content.finish()
    }

    /// What `--column` would take for it: its name, or else its number.
    pub fn selector(&self) -> String {
        if self.name.is_empty() { (self.index + 1).to_string() } else { self.name.clone() }
    }
}

impl fmt::Display for ColumnSurvey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name.as_str() {
            "" => write!(f, "column {}", self.index + 1),
            name => write!(f, "\"{}\" (column {})", printable(name), self.index + 1),
        }
    }
}

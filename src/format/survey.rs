//! What the first records of a file hold in one column.
//!
//! The fields of CSV, the keys of JSON and the grids on a line are all columns here.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::cells::{self, LONG_RUN};
use super::scan;
use crate::batch::{Parsed, RecordError};
use crate::error::printable;
use crate::grid::{CELLS, Grid};

pub const PUZZLE_NAMES: [&str; 4] = ["puzzle", "quizzes", "quiz", "question"];
pub const SOLUTION_NAMES: [&str; 3] = ["solution", "solutions", "answer"];

pub const PREDICTION_NAMES: [&str; 9] = [
    "prediction",
    "predictions",
    "predicted",
    "pred",
    "guess",
    "response",
    "reply",
    "completion",
    "output",
];

pub fn is_among(name: &[u8], names: &[&str]) -> bool {
    names.iter().any(|usual| name.eq_ignore_ascii_case(usual.as_bytes()))
}

/// Whether a field is one that `count` writes.
pub fn is_count(text: &[u8]) -> bool {
    let digits = text.strip_suffix(b"+").unwrap_or(text);
    (1..=20).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit)
        || cells::is_failure_line(text)
}

/// What a field looks like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FieldKind {
    Empty,
    Count,
    Other,
    /// It has the digits of a grid, in a spelling that is not read.
    Unread,
    /// Most of a grid.
    Damaged {
        has_blanks: bool,
        digits: u8,
    },
    /// A grid that was stored as a floating-point number.
    Rounded,
    /// A grid and nothing else.
    Whole {
        clues: u8,
        hash: u32,
    },
    /// A grid among words, and whether a complete one follows it.
    InProse {
        clues: u8,
        hash: u32,
        has_answer: bool,
    },
    Mask,
}

impl FieldKind {
    /// Judges a field by its text, and by what reading it as a grid alone gave.
    pub fn of(text: &[u8], parsed: Parsed) -> Self {
        let hash = |grid: Grid| {
            let mut hasher = DefaultHasher::new();
            grid.hash(&mut hasher);
            hasher.finish() as u32
        };
        match parsed {
            Ok(grid) if grid.is_mask() && !text.contains(&b'.') => Self::Mask,
            Ok(grid) => Self::Whole { clues: grid.clues() as u8, hash: hash(grid) },
            Err(RecordError::Missing) => Self::Empty,
            Err(RecordError::Rounded) => Self::Rounded,
            Err(_)
                if is_count(
                    text.strip_prefix(b"\"")
                        .and_then(|text| text.strip_suffix(b"\""))
                        .unwrap_or(text),
                ) =>
            {
                Self::Count
            }
            Err(_) if text.len() < LONG_RUN => Self::Other,
            Err(_) => scan::puzzle(text, false).map_or_else(
                |_| Self::without_grid(text),
                |grid| {
                    let has_answer = scan::answer(text) != Ok(grid);
                    Self::InProse { clues: grid.clues() as u8, hash: hash(grid), has_answer }
                },
            ),
        }
    }

    fn without_grid(text: &[u8]) -> Self {
        let count = |test: fn(u8) -> bool| text.iter().filter(|&&byte| test(byte)).count();
        let cells = count(cells::is_cell);
        let letters = count(|byte| byte.is_ascii_alphabetic() && !cells::is_cell(byte));
        if (LONG_RUN..CELLS + LONG_RUN).contains(&cells)
            && letters * 16 < cells
            && !cells::is_border(text)
        {
            let blanks = count(cells::is_blank);
            return Self::Damaged { has_blanks: blanks > 0, digits: (cells - blanks) as u8 };
        }
        if scan::has_digits_of_grid(text) { Self::Unread } else { Self::Other }
    }

    pub const fn is_grid(self) -> bool {
        !matches!(self, Self::Empty | Self::Count | Self::Other | Self::Unread)
    }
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
    pub masks: usize,
    /// Grids of any kind but masks, damaged ones too. The counts that follow are among these.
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
        self.grids += usize::from(kind.is_grid() && kind != FieldKind::Mask);
        let (has_blanks, digits) = match kind {
            FieldKind::Whole { clues, hash } | FieldKind::InProse { clues, hash, .. } => {
                hash.hash(&mut self.content);
                self.readable += 1;
                (usize::from(clues) < CELLS, clues)
            }
            FieldKind::Damaged { has_blanks, digits } => (has_blanks, digits),
            _ => (false, 0),
        };
        self.with_blanks += usize::from(has_blanks);
        self.nearly_complete += usize::from(digits >= 72);
        match kind {
            FieldKind::InProse { has_answer, .. } => {
                self.in_prose += 1;
                self.with_answer += usize::from(has_answer);
            }
            FieldKind::Count => self.counts += 1,
            FieldKind::Unread => self.unread += 1,
            FieldKind::Rounded => self.rounded += 1,
            FieldKind::Mask => self.masks += 1,
            _ => {}
        }
    }

    pub const fn has_grids(&self) -> bool {
        self.grids + self.masks > 0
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

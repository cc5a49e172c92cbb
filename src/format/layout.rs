//! The layouts of output, and the other choices of how it looks.

use crate::scan::{Symbols, line};
use crate::verdict::Verdict;

/// A way to write records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// A character for each cell, on one line.
    Lines,
    /// `puzzle,solution` on each line.
    Pairs,
    /// The count, then pairs.
    Golf,
    /// Every input field, and the results appended.
    Csv,
    /// One JSON object on each line.
    Jsonl,
    /// GeeksforGeeks: nine spaced rows for each grid. Puzzles have a count and `0` blanks.
    Gfg,
    /// 81 numbers on each line, each followed by a space.
    GfgLine,
    /// Jutge: the count, then an empty line before each spaced grid.
    Jutge,
    /// Spaced grids with an empty line between.
    Spaced,
    /// A line for each row, with a character for each cell.
    Packed,
    /// Boxed, for people.
    Pretty,
    /// A NumPy array: uint8 of shape (N, 81), or one number for each count or rating.
    Npy,
    /// Every input column, and the results appended. It needs the cargo feature `parquet`.
    Parquet,
    /// One self-contained page of drawings, for the screen and for printing. It takes at most
    /// 5,000 grids.
    Html,
}

impl Layout {
    /// Every layout.
    pub const ALL: &[Self] = &[
        Self::Lines,
        Self::Pairs,
        Self::Golf,
        Self::Csv,
        Self::Jsonl,
        Self::Gfg,
        Self::GfgLine,
        Self::Jutge,
        Self::Spaced,
        Self::Packed,
        Self::Pretty,
        Self::Npy,
        Self::Parquet,
        Self::Html,
    ];

    /// The layout's name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Lines => "lines",
            Self::Pairs => "pairs",
            Self::Golf => "golf",
            Self::Csv => "csv",
            Self::Jsonl => "jsonl",
            Self::Gfg => "gfg",
            Self::GfgLine => "gfg-line",
            Self::Jutge => "jutge",
            Self::Spaced => "spaced",
            Self::Packed => "packed",
            Self::Pretty => "pretty",
            Self::Npy => "npy",
            Self::Parquet => "parquet",
            Self::Html => "html",
        }
    }

    pub(crate) const fn is_binary(self) -> bool {
        matches!(self, Self::Npy | Self::Parquet)
    }

    /// Whether an output that is named as this layout always gets it.
    pub(crate) const fn is_chosen_by_name(self) -> bool {
        self.is_binary() || matches!(self, Self::Html)
    }

    /// The layout like this one that is text.
    pub(crate) const fn as_text(self) -> Self {
        match self {
            Self::Npy => Self::Lines,
            Self::Parquet => Self::Csv,
            _ => self,
        }
    }

    /// The layout like this one that has room for several named results.
    pub(crate) const fn with_fields(self) -> Option<Self> {
        Some(if matches!(self, Self::Jsonl | Self::Parquet) { self } else { Self::Csv })
    }

    /// Whether it is that of an online judge, which knows only 9x9.
    pub(crate) const fn is_a_judges(self) -> bool {
        matches!(self, Self::Golf | Self::Gfg | Self::GfgLine | Self::Jutge)
    }

    /// The blank that it uses unless told otherwise.
    pub(crate) const fn blank(self) -> u8 {
        match self {
            Self::Gfg | Self::GfgLine => b'0',
            _ => b'.',
        }
    }
}

/// What the user says about the output.
#[derive(Clone, Debug, Default)]
pub struct Style {
    /// Without one, the output mirrors the input.
    pub layout: Option<Layout>,
    pub blank: Option<u8>,
    /// Without them, the output has the input's.
    pub symbols: Option<Symbols>,
    pub no_solution: Option<String>,
    pub multiple: Option<String>,
    /// Whether `pretty` shows givens in bold.
    pub bold: bool,
    /// What npy adds to the value of every cell.
    pub offset: u8,
}

impl Style {
    /// The words that stand for a failed record.
    pub fn failure_text(&self, verdict: Verdict) -> &str {
        match verdict {
            Verdict::Conflict | Verdict::NoSolution => {
                self.no_solution.as_deref().unwrap_or(line::NO_SOLUTION)
            }
            Verdict::Multiple => self.multiple.as_deref().unwrap_or(line::MULTIPLE),
            Verdict::GaveUp => line::GAVE_UP,
            _ => line::INVALID,
        }
    }
}

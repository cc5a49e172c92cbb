//! What is asked of an output: its style by the user, and its content by the command.

use super::Layout;
use crate::format::cells;

/// What the user says about the output.
#[derive(Clone, Debug)]
pub struct Style {
    /// Without one, the output mirrors the input.
    pub layout: Option<Layout>,
    pub blank: Option<u8>,
    pub no_solution: String,
    pub multiple: String,
    /// Whether `pretty` shows givens in bold.
    pub bold: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            layout: None,
            blank: None,
            no_solution: cells::NO_SOLUTION.into(),
            multiple: cells::MULTIPLE.into(),
            bold: false,
        }
    }
}

/// What an output says of each record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Solution,
    /// Any number of solutions.
    Solutions,
    Puzzle,
    /// A generated puzzle, and its solution where the layout has room.
    Generated,
    Count,
    /// A verdict and the number of clues.
    Annotation,
    /// The record byte for byte, unless a layout is asked for.
    Record,
}

impl Content {
    /// The fields that it appends to a record.
    pub(super) const fn fields(self) -> &'static [&'static str] {
        match self {
            Self::Solution | Self::Solutions => &["solution", "status"],
            Self::Generated => &["solution"],
            Self::Count => &["solutions"],
            Self::Annotation => &["verdict", "clues"],
            Self::Puzzle | Self::Record => &[],
        }
    }
}

//! What the user says about an input.

use crate::solver::InstructionSet;

/// A family of text formats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InputFormat {
    /// Decide from the content.
    #[default]
    Auto,
    /// One puzzle on each line.
    Lines,
    /// Rows of delimited fields.
    Csv,
    /// Nine rows for each puzzle, or cells that flow over lines.
    Grid,
    /// JSON or JSON Lines.
    Json,
}

impl InputFormat {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Auto, Self::Lines, Self::Csv, Self::Grid, Self::Json];

    /// The format's name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Lines => "lines",
            Self::Csv => "csv",
            Self::Grid => "grid",
            Self::Json => "json",
        }
    }
}

/// What the user says about a file.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    pub format: InputFormat,
    /// A column's name, or its number from 1.
    pub column: Option<String>,
    pub solution_column: Option<String>,
    pub solution_use: SolutionUse,
    /// Whether records without cells are skipped and counted, rather than malformed.
    pub skip_text: bool,
    /// Whether the text is the records of a wrapped JSON document.
    pub is_unwrapped: bool,
    pub instruction_set: InstructionSet,
}

/// How much a stored solution matters to a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SolutionUse {
    /// Of several possible columns the first will do.
    #[default]
    Incidental,
    /// Several possible columns are refused.
    Checked,
    /// The file is read for its solutions alone, which may be its only grids.
    Sole,
    /// Every line of the file is one answer, whatever it holds.
    EveryLine,
}

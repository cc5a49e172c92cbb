//! What the user says about an input.

use super::cursor::{Cursor, Edge};
use crate::error::{Error, InputError};
use crate::message::Setting;
use crate::scan::{Notation, Symbols, line};
use crate::shape::Shape;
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
    /// A row on each line, or cells that flow over lines.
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
    /// The number of rows in a grid. It is set whenever `boxes` is, and agrees with it.
    pub size: Option<usize>,
    /// The shape, if the rows and columns of a box are known.
    pub boxes: Option<Shape>,
    pub symbols: Option<Symbols>,
    /// A column's name, or its number from 1.
    pub column: Option<String>,
    pub solution_column: Option<String>,
    pub solution_use: SolutionUse,
    /// Whether the stored solutions are a model's predictions, which go by another flag.
    pub are_predictions: bool,
    /// Whether records without cells are skipped and counted, rather than malformed.
    pub skip_text: bool,
    /// Whether the text is the records of a wrapped JSON document.
    pub is_unwrapped: bool,
    pub instruction_set: InstructionSet,
}

impl Hints {
    /// The shape that is asked for, or else 9x9. Fails if no grid has the size.
    pub fn shape(&self) -> Result<Shape, Error> {
        self.shape_or(Shape::CLASSIC.size()).ok_or_else(|| {
            Error::usage(format!(
                "{} must be from 4 to 25 and not prime, so that boxes divide the grid",
                Setting("size")
            ))
        })
    }

    /// The shape to read, given the size that the content suggests. What the user says wins.
    pub fn shape_or(&self, size: usize) -> Option<Shape> {
        self.boxes.or_else(|| Shape::of_size(self.size.unwrap_or(size)))
    }

    /// The size and the symbols of the grids in a text. What the user says wins.
    pub fn notation(&self, text: &[u8]) -> Result<Notation, InputError> {
        let shape = self.size.and_then(|size| self.shape_or(size));
        if let Some((symbols, shape)) = self.symbols.zip(shape)
            && symbols.first(shape.size()).is_none()
        {
            return Err(InputError::whole(format!(
                "{} has too few digits for {shape}",
                Setting("symbols")
            )));
        }
        let mut cursor = Cursor::new(text, Edge::End);
        let first =
            std::iter::from_fn(|| cursor.next_line()).find(|first| !line::is_void(first.text));
        let content = first.map_or(&[][..], |first| &text[first.start.at..]);
        Notation::detect(content, shape, self.symbols).map_err(|[first, second]| {
            InputError::whole(format!(
                "this could be {first} or {second} Sudoku; choose one with {}",
                Setting("size")
            ))
        })
    }

    /// Whether the file is read for its solutions or predictions alone.
    pub const fn is_for_answers(&self) -> bool {
        matches!(self.solution_use, SolutionUse::Sole | SolutionUse::EveryLine)
    }

    /// The setting that names the column of stored solutions.
    pub const fn solution_setting(&self) -> Setting {
        Setting(if self.are_predictions { "prediction_column" } else { "solution_column" })
    }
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

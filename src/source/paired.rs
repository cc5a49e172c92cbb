//! Two inputs in step: puzzles from one, and their stored solutions from the other.
//!
//! Which solution belongs to a record depends on how many records came before it, so both inputs
//! are read on the calling thread. A chunk then carries its batches ready made.

use std::collections::VecDeque;

use super::{Batches, Chunk, KeyField, ReadOptions, open};
use crate::batch::{Batch, Parsed, RecordError, cells_of};
use crate::error::{Error, ErrorKind, InputError};
use crate::format::{Hints, PREDICTION_NAMES, PUZZLE_NAMES, SOLUTION_NAMES, SolutionUse, is_among};
use crate::grid::CELLS;
use crate::input::Input;
use crate::message::{Setting, Warnings};
use crate::shape::Shape;

/// An input whose grids are the stored solutions of the other inputs, record by record.
pub struct SolutionFile<'a> {
    batches: Batches<'a>,
    /// How many solutions it has, and how many puzzles there are.
    pub given: u64,
    pub wanted: u64,
}

impl<'a> SolutionFile<'a> {
    /// The largest chunk to pair, which bounds the memory for the batches of tiny records.
    pub const LARGEST_CHUNK: usize = 256 << 10;

    /// Counts the puzzles and the solutions, which reads every input once. All must be rereadable.
    ///
    /// A file without named columns that has one line for each puzzle is paired line by line, even
    /// where a line is empty or wordy. With `is_by_line`, a file of lines is always read so.
    pub fn new(
        puzzles: &[Input],
        reading: &ReadOptions,
        solutions: &Input,
        column: Option<String>,
        is_by_line: bool,
    ) -> Result<Self, Error> {
        let count =
            |source| Batches::new(source, false)?.skip(u64::MAX).map(|extent| extent.records);
        let wanted =
            puzzles.iter().map(|input| count(open(input, reading)?)).sum::<Result<u64, _>>()?;
        let open_as = |solution_use, solution_column| {
            let hints = Hints {
                solution_use,
                solution_column,
                skip_text: reading.hints.skip_text,
                are_predictions: reading.hints.are_predictions,
                instruction_set: reading.hints.instruction_set,
                ..Hints::default()
            };
            open(solutions, &ReadOptions { hints, ..reading.clone() })
        };
        let as_records = || open_as(SolutionUse::Sole, column.clone());
        let as_lines = || open_as(SolutionUse::EveryLine, None);

        let (records, may_be_lines, is_lines) = match as_records() {
            Ok(source) => {
                let description = source.description();
                let schema = &description.schema;
                let is_usual = |name: &String| {
                    [&PUZZLE_NAMES[..], &SOLUTION_NAMES, &PREDICTION_NAMES]
                        .iter()
                        .any(|usual| is_among(name.as_bytes(), usual))
                };
                let has_header =
                    schema.puzzle_column.iter().any(|name| name.parse::<u64>().is_err());
                let has_names = schema.has_fields
                    && (schema.format != "csv" || has_header && schema.names.iter().any(is_usual));
                let may_be_lines = column.is_none()
                    && schema.reader.is_some()
                    && (!has_names || schema.alternates)
                    && description.preamble.count.is_none();
                let is_lines = schema.format == "lines" && !schema.alternates;
                (count(source), may_be_lines, is_lines)
            }
            Err(error) if error.kind() == ErrorKind::Format && column.is_none() => {
                (Err(error), true, false)
            }
            Err(error) => return Err(error),
        };
        let fits = records.as_ref().is_ok_and(|&records| records == wanted);
        let lines = (may_be_lines && (is_by_line || !fits)).then(|| count(as_lines()?));
        let (source, given) = match lines.and_then(Result::ok) {
            Some(lines) if lines == wanted || is_lines && is_by_line => (as_lines()?, lines),
            _ => (as_records()?, records?),
        };
        Ok(Self { batches: Batches::new(source, true)?, given, wanted })
    }

    /// Opens a file for its records, whatever their number. They are not counted.
    pub fn of_records(
        reading: &ReadOptions,
        solutions: &Input,
        column: Option<String>,
    ) -> Result<Self, Error> {
        let hints = Hints {
            solution_use: SolutionUse::Sole,
            solution_column: column,
            skip_text: reading.hints.skip_text,
            are_predictions: reading.hints.are_predictions,
            instruction_set: reading.hints.instruction_set,
            ..Hints::default()
        };
        let source = open(solutions, &ReadOptions { hints, ..reading.clone() })?;
        Ok(Self { batches: Batches::new(source, true)?, given: 0, wanted: 0 })
    }

    /// Shows `each` every record's value in the column `key`, its solution if that is a grid, and its line.
    pub fn each_keyed(
        &mut self,
        key: &str,
        mut each: impl FnMut(String, Option<&[u8]>, u64),
    ) -> Result<(), Error> {
        while self.batches.advance()? {
            let Batches { source, batch, chunk, .. } = &self.batches;
            let Some(chunk) = chunk.as_ref().filter(|_| batch.len() > 0) else { continue };
            let schema = &source.description().schema;
            let field = KeyField::find(schema, key, Setting("key"))
                .map_err(|error| error.about(self.name()))?;
            for (record, key) in field.values(batch, chunk.text(), schema).into_iter().enumerate() {
                each(key, cells_of(&self.answer(record)).ok(), self.batches.line(record));
            }
        }
        Ok(())
    }

    pub fn name(&self) -> &str {
        &self.batches.source.description().name
    }

    /// The column that the solutions are taken from, if it has columns.
    pub fn column(&self) -> Option<&String> {
        self.batches.source.description().schema.puzzle_column.as_ref()
    }

    pub const fn warnings(&self) -> &Warnings {
        &self.batches.warnings
    }

    pub fn format(&self) -> &'static str {
        self.batches.source.description().schema.format
    }

    /// The solution in a record of the latest batch. Of several grids in a text, it is the last.
    fn answer(&self, record: usize) -> Parsed {
        let Batches { source, batch, chunk, .. } = &self.batches;
        let read = batch.stored_grid(record).unwrap_or(batch.puzzle(record).copied());
        let may_have_more = batch.stored(record).is_none()
            && read.map_or_else(
                |error| error == RecordError::TwoPuzzles || self.format() == "lines",
                |grid| grid.clues() < CELLS,
            );
        let last = || {
            let text = chunk.as_ref()?.text().get(batch.placement(record).puzzle.range())?;
            source.description().schema.reader.as_ref()?.parse_stored(text).ok()
        };
        may_have_more.then(last).flatten().map_or(read, Ok)
    }

    /// Reads a chunk of puzzles, and gives its records the next solutions.
    pub fn pair(&mut self, mut chunk: Box<dyn Chunk + 'a>) -> Result<Box<dyn Chunk + 'a>, Error> {
        let mut batches = VecDeque::new();
        loop {
            let mut batch = Batch::default();
            let read = chunk.read(&mut batch, false);
            for puzzle in 0..batch.len() {
                match self.batches.next_record()? {
                    None => batch.set_stored(puzzle, Err(RecordError::Missing)),
                    Some(record) if batch.shape() == Shape::CLASSIC => {
                        batch.set_stored(puzzle, cells_of(&self.answer(record)));
                    }
                    Some(record) => {
                        let read = &self.batches.batch;
                        let cells = read.stored(record).unwrap_or(read.cells(record));
                        let other = RecordError::OtherSize(read.shape().size() as u8);
                        let fits = read.shape() == batch.shape();
                        batch.set_stored(
                            puzzle,
                            cells.and_then(|cells| fits.then_some(cells).ok_or(other)),
                        );
                    }
                }
            }
            let is_last = read.is_err() || chunk.is_finished();
            batches.push_back((batch, read));
            if is_last {
                return Ok(Box::new(ReadChunk { chunk, batches }));
            }
        }
    }
}

/// A chunk that has been read already.
struct ReadChunk<'a> {
    chunk: Box<dyn Chunk + 'a>,
    batches: VecDeque<(Batch, Result<(), InputError>)>,
}

impl Chunk for ReadChunk<'_> {
    fn read(&mut self, batch: &mut Batch, _: bool) -> Result<(), InputError> {
        let (next, read) = self.batches.pop_front().unwrap_or((Batch::default(), Ok(())));
        *batch = next;
        read
    }

    fn is_finished(&self) -> bool {
        self.batches.is_empty()
    }

    fn lines(&self) -> u64 {
        self.chunk.lines()
    }

    fn size(&self) -> usize {
        self.chunk.size()
    }

    fn text(&self) -> &[u8] {
        self.chunk.text()
    }
}

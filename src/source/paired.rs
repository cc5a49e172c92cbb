//! Two inputs in step: puzzles from one, and their stored solutions from the other.
//!
//! Which solution belongs to a record depends on how many records came before it, so both inputs
//! are read on the calling thread. A chunk then carries its batches ready made.

use std::collections::VecDeque;

use super::{AnySource, Batches, Chunk, Description, KeyField, ReadOptions, open};
use crate::batch::{Batch, RecordError};
use crate::error::{Error, InputError, printable};
use crate::format::{
    Hints, PREDICTION_NAMES, PUZZLE_NAMES, SOLUTION_NAMES, Schema, SolutionUse, TARGET_NAMES,
    borrowed, has_word_among, is_among,
};
use crate::grids::OwnedGrid;
use crate::input::Input;
use crate::message::{Setting, Warnings};
use crate::scan::Parsed;

/// An input whose grids are the stored solutions of the other inputs, record by record.
pub struct SolutionFile<'a> {
    batches: Batches<'a>,
    /// Opens each of the later files, if the input is a folder.
    later: VecDeque<Box<dyn FnOnce() -> Result<Self, Error> + 'a>>,
    /// How many solutions it has, and how many puzzles there are.
    pub given: u64,
    pub wanted: u64,
}

impl<'a> SolutionFile<'a> {
    /// The largest chunk to pair, which bounds the memory for the batches of tiny records.
    pub const LARGEST_CHUNK: usize = 256 << 10;

    /// Counts the puzzles and the solutions, which reads every input once. The puzzles must be
    /// rereadable.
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
        let wanted =
            puzzles.iter().map(|input| count(open(input, reading)?)).sum::<Result<u64, _>>()?;
        let files = solutions.files()?;
        // How many puzzles there are says nothing of how one of several files is to be read.
        let share = (files.len() == 1).then_some(wanted);
        let mut whole =
            Self::of_file(reading, &files[0].rereadable()?, column.clone(), is_by_line, share)?;
        for file in &files[1..] {
            let (reading, file, column) = (reading.clone(), file.rereadable()?, column.clone());
            let open = move || Self::of_file(&reading, &file, column.clone(), is_by_line, None);
            whole.given += open()?.given;
            whole.later.push_back(Box::new(open));
        }
        Ok(Self { wanted, ..whole })
    }

    /// Opens one file, and counts its solutions. `wanted` is how many it should have, if that is known.
    fn of_file(
        reading: &ReadOptions,
        solutions: &Input,
        column: Option<String>,
        is_by_line: bool,
        wanted: Option<u64>,
    ) -> Result<Self, Error> {
        let as_records = || open_answers(solutions, reading, SolutionUse::Sole, column.clone());
        let as_lines = || open_answers(solutions, reading, SolutionUse::EveryLine, None);

        let records = as_records()?;
        let Description { schema, preamble, .. } = records.description();
        let is_usual = |name: &String| {
            let lists = [&PUZZLE_NAMES[..], &SOLUTION_NAMES, &TARGET_NAMES, &PREDICTION_NAMES];
            lists.iter().any(|usual| is_among(name.as_bytes(), usual))
        };
        let has_header = schema.puzzle_column.iter().any(|name| name.parse::<u64>().is_err());
        let has_names = schema.has_fields
            && (schema.format != "csv" || has_header && schema.names.iter().any(is_usual));
        let may_be_lines = column.is_none()
            && schema.reader.is_some()
            && (!has_names || schema.alternates)
            && preamble.count.is_none();
        let is_lines = schema.format == "lines" && !schema.alternates;
        let lines = may_be_lines.then(|| count(as_lines()?)).transpose()?;
        let first_reading = records.description().schema.clone();
        let (source, given) = match lines {
            Some(lines) if is_by_line && (Some(lines) == wanted || is_lines) => {
                (as_lines()?, lines)
            }
            _ => match (count(records)?, lines.filter(|&lines| Some(lines) == wanted)) {
                (given, Some(lines)) if given != lines => (as_lines()?, lines),
                (given, _) => (as_records()?, given),
            },
        };
        refuse_late_key(
            &source.description().name,
            &first_reading,
            reading.hints.solution_setting(),
        )?;
        Ok(Self { given, ..Self::of_source(source, reading, column.is_some())? })
    }

    fn of_source(
        source: AnySource<'a>,
        reading: &ReadOptions,
        is_column_given: bool,
    ) -> Result<Self, Error> {
        let mut file = Self {
            batches: Batches::new(source, true)?,
            later: VecDeque::new(),
            given: 0,
            wanted: 0,
        };
        if reading.hints.are_predictions && !is_column_given {
            file.warn_of_right_answers();
        }
        Ok(file)
    }

    /// Warns if the column that was chosen for a model's answers has the name of the right ones, or
    /// stands among others and has no model's name.
    fn warn_of_right_answers(&mut self) {
        let schema = &self.batches.source.description().schema;
        let Some(name) = self.column().filter(|name| name.parse::<u64>().is_err()) else { return };
        let key = name.rsplit('.').next().unwrap_or(name).as_bytes();
        let reason = if is_among(key, &SOLUTION_NAMES) || is_among(key, &TARGET_NAMES) {
            "its name usually means the right answers"
        } else if schema.names.len() > 1 && !has_word_among(name, &PREDICTION_NAMES) {
            "its name does not say that it holds predictions"
        } else {
            return;
        };
        let mut warning = Warnings::default();
        warning.raise(format_args!(
            "the column \"{}\" is scored, although {reason}; name the model's column with {}",
            printable(name),
            Setting("prediction_column"),
        ));
        let file = self.name().to_owned();
        self.batches.warnings.extend_about(&file, &warning);
    }

    /// Opens a file for its records, whatever their number. They are not counted.
    pub fn of_records(
        reading: &ReadOptions,
        solutions: &Input,
        column: Option<String>,
    ) -> Result<Self, Error> {
        // An answer of mere words is a failed attempt, and to skip it would raise the score.
        let mut reading = reading.clone();
        reading.hints.skip_text = false;
        let source = open_answers(solutions, &reading, SolutionUse::Sole, column.clone())?;
        Self::of_source(source, &reading, column.is_some())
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
                each(key, self.answer(record).as_deref().ok(), self.batches.line(record));
            }
        }
        let schema = &self.batches.source.description().schema;
        refuse_late_key(self.name(), schema, Setting("prediction_column"))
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

    /// The solution in a record of the latest batch. A reader looks for a puzzle, so where it found
    /// no complete grid, the field is read again as an answer.
    fn answer(&self, record: usize) -> Parsed {
        let Batches { source, batch, chunk, .. } = &self.batches;
        let schema = &source.description().schema;
        let read = batch.stored(record).unwrap_or(batch.cells(record));
        let has_own_field = !matches!(
            read,
            Err(RecordError::Json
                | RecordError::Missing
                | RecordError::Fields(_)
                | RecordError::BackslashQuote)
        );
        let may_have_more = batch.stored(record).is_none()
            && has_own_field
            && !read.is_ok_and(|grid| schema.notation.is_complete(grid));
        let again = || {
            let text = chunk.as_ref()?.text().get(batch.placement(record).puzzle.range())?;
            schema.reader.as_ref()?.parse_stored(text).ok()
        };
        may_have_more.then(again).flatten().map_or_else(|| read.map(OwnedGrid::from), Ok)
    }

    /// The index of the next record in the latest batch, which may be that of a later file.
    fn next_record(&mut self) -> Result<Option<usize>, Error> {
        loop {
            let record = self.batches.next_record()?;
            let Some(open) = record.is_none().then(|| self.later.pop_front()).flatten() else {
                return Ok(record);
            };
            let earlier = std::mem::replace(&mut self.batches, open()?.batches);
            self.batches.warnings.extend(&earlier.warnings);
        }
    }

    /// Reads a chunk of puzzles, and gives its records the next solutions.
    pub fn pair(&mut self, mut chunk: Box<dyn Chunk + 'a>) -> Result<Box<dyn Chunk + 'a>, Error> {
        let mut batches = VecDeque::new();
        loop {
            let mut batch = Batch::default();
            let read = chunk.read(&mut batch, false);
            for puzzle in 0..batch.len() {
                let solution = self.next_record()?.map(|record| self.answer(record));
                let sizes =
                    [self.batches.batch.shape(), batch.shape()].map(|shape| shape.size() as u8);
                let solution = solution.unwrap_or(Err(RecordError::Missing)).and_then(|grid| {
                    (sizes[0] == sizes[1])
                        .then_some(grid)
                        .ok_or(RecordError::OtherSize(sizes[0], sizes[1]))
                });
                batch.set_stored(puzzle, borrowed(&solution));
            }
            let is_last = read.is_err() || chunk.is_finished();
            batches.push_back((batch, read));
            if is_last {
                return Ok(Box::new(ReadChunk { chunk, batches }));
            }
        }
    }
}

/// Fails if a file of answers, which has been read to its end, had a key that could hold them but
/// that detection did not see.
fn refuse_late_key(file: &str, schema: &Schema, setting: Setting) -> Result<(), Error> {
    let late = schema.reader.as_ref().and_then(|reader| reader.late_solution_column());
    let Some((late, chosen)) = late.zip(schema.puzzle_column.as_ref()) else { return Ok(()) };
    let (late, chosen) = (printable(&late), printable(chosen));
    Err(Error::format(
        file,
        format!(
            "\"{chosen}\" could hold the answers, but so could \"{late}\", which only later records have; \
             choose one with {setting}. To choose \"{late}\", also add that key to the first record, with the value null"
        ),
    ))
}

fn count(source: AnySource<'_>) -> Result<u64, Error> {
    Ok(Batches::new(source, false)?.skip(u64::MAX)?.records)
}

/// Opens a file of answers. What the user says of the puzzles' format and columns is not about it.
fn open_answers<'a>(
    input: &Input,
    reading: &ReadOptions,
    solution_use: SolutionUse,
    solution_column: Option<String>,
) -> Result<AnySource<'a>, Error> {
    let (format, column) = Default::default();
    let hints = Hints { format, column, solution_use, solution_column, ..reading.hints.clone() };
    open(input, &ReadOptions { hints, ..reading.clone() })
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

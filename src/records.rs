//! Reading records one by one.

use std::collections::VecDeque;
use std::fmt;

use crate::batch::{Parsed, ParsedCells, RecordError};
use crate::error::Error;
use crate::grid::Grid;
use crate::message::{Message, Warnings};
use crate::shape::Shape;
use crate::source::{Batches, Opener};

/// The records of some inputs, as [`Run::records`](crate::Run::records) gives them.
///
/// A malformed record is an ordinary item, and the iteration ends after an [`Error`]. The iterator
/// gives 9x9 grids. For other sizes, use [`Records::next_of_any_size`].
///
/// ```
/// use ninefold::{Input, Run};
///
/// let text = format!("id,puzzle\n1,{}\n2,12345\n", ".".repeat(81));
/// let run = Run::new(Input::reader("text", std::io::Cursor::new(text)));
/// let records = run.records().collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(records[0].puzzle().unwrap().clues(), 0);
/// assert_eq!(records[1].line(), 3);
/// assert!(records[1].puzzle().unwrap_err().to_string().starts_with("expected 81 cells, found 5"));
/// # Ok::<(), ninefold::Error>(())
/// ```
pub struct Records {
    /// Each file, after the index of the input that it belongs to.
    unopened: VecDeque<(usize, Opener<'static>)>,
    batches: Option<Batches<'static>>,
    /// The index of the input that is being read.
    input: usize,
    warnings: Warnings,
}

impl Records {
    pub(crate) fn over(unopened: VecDeque<(usize, Opener<'static>)>) -> Self {
        Self { unopened, batches: None, input: 0, warnings: Warnings::default() }
    }

    /// The warnings about the records read so far, each listed once.
    pub fn warnings(&self) -> &[Message] {
        self.warnings.messages()
    }

    /// The next record, whatever the size of its grids. There is none after an error.
    ///
    /// ```
    /// use ninefold::{Input, Run};
    ///
    /// let mut records = Run::new(Input::reader("text", "12..34..........\n".as_bytes())).records();
    /// let record = records.next_of_any_size()?.unwrap();
    /// assert_eq!((record.shape().size(), &record.puzzle().unwrap()[..3]), (4, &[1, 2, 0][..]));
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn next_of_any_size(&mut self) -> Result<Option<AnyRecord<'_>>, Error> {
        let record = self
            .advance()
            .inspect_err(|_| (self.unopened, self.batches) = (VecDeque::new(), None))?;
        Ok(record.zip(self.batches.as_ref()).map(|(record, batches)| {
            let batch = &batches.batch;
            let is_grid = batch.pencilmarks().is_none();
            AnyRecord {
                input: self.input,
                file_name: &batches.source.description().name,
                line: batches.line(record),
                shape: batch.shape(),
                puzzle: batch.cells(record).and_then(|cells| {
                    is_grid.then_some(cells).ok_or(RecordError::PencilmarksForGrid)
                }),
                solution: batch.stored(record),
            }
        }))
    }

    /// Moves on to the next record, and returns its index in the latest batch.
    fn advance(&mut self) -> Result<Option<usize>, Error> {
        loop {
            let Some(batches) = &mut self.batches else {
                let Some((input, open)) = self.unopened.pop_front() else { return Ok(None) };
                self.batches = Some(Batches::new(open()?, true)?);
                self.input = input;
                continue;
            };
            let record = batches.next_record()?;
            // The warnings can only have changed with the batch.
            if record.is_none_or(|record| record == 0) {
                self.warnings.extend(&batches.warnings);
            }
            if record.is_some() {
                return Ok(record);
            }
            self.batches = None;
        }
    }
}

impl Iterator for Records {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let record = self.next_of_any_size().transpose()?;
        Some(record.map(|AnyRecord { input, line, shape, puzzle, solution, .. }| {
            let classic = |cells: ParsedCells<'_>| match shape {
                Shape::CLASSIC => cells.map(Grid::of_cells),
                _ => cells.and(Err(RecordError::OtherSize(shape.size() as u8, 9))),
            };
            Record { input, line, puzzle: classic(puzzle), solution: solution.map(classic) }
        }))
    }
}

impl std::iter::FusedIterator for Records {}

impl fmt::Debug for Records {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Records").finish_non_exhaustive()
    }
}

/// One record of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    input: usize,
    line: u64,
    puzzle: Parsed,
    solution: Option<Parsed>,
}

impl Record {
    /// Which of the run's inputs it is from, counted from 0.
    pub const fn input(&self) -> usize {
        self.input
    }

    /// Its line, from 1.
    pub const fn line(&self) -> u64 {
        self.line
    }

    /// Its puzzle. The givens are not checked against the rules.
    pub fn puzzle(&self) -> Result<Grid, Malformed> {
        self.puzzle.map_err(Malformed)
    }

    /// Its stored solution, which is not checked. `None` if the record has no field for one.
    pub fn solution(&self) -> Option<Result<Grid, Malformed>> {
        self.solution.map(|solution| solution.map_err(Malformed))
    }
}

/// One record of an input, with grids of any size: their cells in reading order, 0 for a blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AnyRecord<'a> {
    input: usize,
    file_name: &'a str,
    line: u64,
    shape: Shape,
    puzzle: ParsedCells<'a>,
    solution: Option<ParsedCells<'a>>,
}

impl<'a> AnyRecord<'a> {
    /// Which of the run's inputs it is from, counted from 0.
    pub const fn input(&self) -> usize {
        self.input
    }

    /// Its line, from 1.
    pub const fn line(&self) -> u64 {
        self.line
    }

    /// What messages call its file, which may be one of a folder.
    pub const fn file_name(&self) -> &'a str {
        self.file_name
    }

    /// The shape of its grids, which all records of a run share.
    pub const fn shape(&self) -> Shape {
        self.shape
    }

    /// Its puzzle. The givens are not checked against the rules.
    pub fn puzzle(&self) -> Result<&'a [u8], Malformed> {
        self.puzzle.map_err(Malformed)
    }

    /// Its stored solution, which is not checked. `None` if the record has no field for one.
    pub fn solution(&self) -> Option<Result<&'a [u8], Malformed>> {
        self.solution.map(|solution| solution.map_err(Malformed))
    }
}

/// Why a record has no grid where one belongs. It displays as one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Malformed(RecordError);

impl Malformed {
    /// Its text, for a front end that has its own names for the settings.
    pub fn message(&self) -> Message {
        Message::new(self.0)
    }
}

impl fmt::Display for Malformed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

impl std::error::Error for Malformed {}

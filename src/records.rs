//! Reading records one by one.

use std::collections::VecDeque;
use std::fmt;

use crate::batch::{Parsed, RecordError};
use crate::error::Error;
use crate::grid::Grid;
use crate::message::{Message, Warnings};
use crate::source::{Batches, Opener};

/// The records of some inputs, as [`Run::records`](crate::Run::records) gives them.
///
/// A bad record is an ordinary item. An [`Error`] is the last one.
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
    unopened: VecDeque<Opener<'static>>,
    batches: Option<Batches<'static>>,
    /// How many inputs have been opened.
    opened: usize,
    warnings: Warnings,
}

impl Records {
    pub(crate) fn over(unopened: VecDeque<Opener<'static>>) -> Self {
        Self { unopened, batches: None, opened: 0, warnings: Warnings::default() }
    }

    /// What the records read so far gave reason to warn of, each told once.
    pub fn warnings(&self) -> &[Message] {
        self.warnings.messages()
    }

    fn read(&mut self) -> Result<Option<Record>, Error> {
        loop {
            let Some(batches) = &mut self.batches else {
                let Some(open) = self.unopened.pop_front() else { return Ok(None) };
                self.batches = Some(Batches::new(open()?, true)?);
                self.opened += 1;
                continue;
            };
            let record = batches.next_record()?;
            // The warnings can only have changed with the batch.
            if record.is_none_or(|record| record == 0) {
                self.warnings.extend(&batches.warnings);
            }
            if let Some(record) = record {
                return Ok(Some(Record {
                    input: self.opened - 1,
                    line: batches.line(record),
                    puzzle: batches.batch.puzzle(record).copied(),
                    solution: batches.batch.stored_grid(record),
                }));
            }
            self.batches = None;
        }
    }
}

impl Iterator for Records {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read()
            .inspect_err(|_| (self.unopened, self.batches) = (VecDeque::new(), None))
            .transpose()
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

    /// Its puzzle, which need not obey any rule.
    pub fn puzzle(&self) -> Result<Grid, Malformed> {
        self.puzzle.map_err(Malformed)
    }

    /// The solution that it stores, if it has a place for one. That need not be right.
    pub fn solution(&self) -> Option<Result<Grid, Malformed>> {
        self.solution.map(|solution| solution.map_err(Malformed))
    }
}

/// Why a record has no grid where one belongs. It displays as one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Malformed(RecordError);

impl Malformed {
    /// What it displays, for a front end that has its own names for the settings.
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

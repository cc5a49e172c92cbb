//! Two inputs in step: puzzles from one, and their stored solutions from the other.
//!
//! Which solution belongs to a record depends on how many records came before it, so both inputs
//! are read on the calling thread, once. A chunk then carries its batches ready made.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use super::{AnySource, Batches, Chunk, Description, Opener, Source};
use crate::batch::{Batch, Extent, Parsed, RecordError};
use crate::error::{Error, InputError};
use crate::format::{Field, GridRewrite, Originals};

/// The solutions of another file, which go on from one input of puzzles to the next.
struct Solutions<'a> {
    batches: Batches<'a>,
    /// The next record of the latest batch.
    next: usize,
    wanted: u64,
    given: u64,
}

impl Solutions<'_> {
    fn next(&mut self) -> Result<Option<Parsed>, Error> {
        while self.next >= self.batches.batch.len() {
            if !self.batches.advance()? {
                return Ok(None);
            }
            self.next = 0;
        }
        self.next += 1;
        self.given += 1;
        Ok(Some(self.batches.batch.puzzle(self.next - 1).copied()))
    }
}

pub struct Paired<'a> {
    puzzles: AnySource<'a>,
    solutions: Rc<RefCell<Solutions<'a>>>,
    is_last: bool,
}

impl<'a> Paired<'a> {
    /// Gives the records of the `puzzles`, one after another, the grids of `solutions`.
    pub fn all(
        puzzles: VecDeque<Opener<'a>>,
        solutions: AnySource<'a>,
    ) -> Result<VecDeque<Opener<'a>>, Error> {
        let batches = Batches::new(solutions, false)?;
        let solutions = Rc::new(RefCell::new(Solutions { batches, next: 0, wanted: 0, given: 0 }));
        let count = puzzles.len();
        let pair = |(index, open): (usize, Opener<'a>)| -> Opener<'a> {
            let solutions = Rc::clone(&solutions);
            Box::new(move || {
                Ok(Box::new(Self { puzzles: open()?, solutions, is_last: index + 1 == count }))
            })
        };
        Ok(puzzles.into_iter().enumerate().map(pair).collect())
    }
}

impl<'a> Source<'a> for Paired<'a> {
    fn description(&self) -> &Description {
        self.puzzles.description()
    }

    fn cut(&mut self, size: usize) -> Result<Box<dyn Chunk + 'a>, Error> {
        /// Bounds the memory for the batches of a chunk of tiny records.
        const LARGEST: usize = 256 << 10;
        let mut solutions = self.solutions.borrow_mut();
        let mut chunk = self.puzzles.cut(size.min(LARGEST))?;
        let mut batches = VecDeque::new();
        loop {
            let mut batch = Batch::default();
            let read = chunk.read(&mut batch, false);
            solutions.wanted += batch.len() as u64;
            batch.stored.clear();
            for _ in 0..batch.len() {
                batch.stored.push(Some(solutions.next()?.unwrap_or(Err(RecordError::Missing))));
            }
            let is_last = read.is_err() || chunk.is_finished();
            batches.push_back((batch, read));
            if is_last {
                return Ok(Box::new(ReadChunk { chunk, batches }));
            }
        }
    }

    fn is_finished(&self) -> bool {
        self.puzzles.is_finished()
    }

    fn left(&self) -> Option<u64> {
        self.puzzles.left()
    }

    fn progress(&self) -> u64 {
        self.puzzles.progress()
    }

    fn count(&self) -> Result<Option<u64>, Error> {
        self.puzzles.count()
    }

    fn preceding(&self) -> Result<Extent, Error> {
        self.puzzles.preceding()
    }

    fn complaint(&mut self) -> Result<Option<String>, Error> {
        let mut solutions = self.solutions.borrow_mut();
        while self.is_last && solutions.next()?.is_some() {}
        let Solutions { batches, wanted, given, .. } = &*solutions;
        let name = &batches.source.description().name;
        let differs = self.is_last && given != wanted;
        Ok(differs.then(|| format!("{name}: holds {given} solutions for {wanted} puzzles")))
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
}

impl Originals for ReadChunk<'_> {
    fn text(&self) -> &[u8] {
        self.chunk.text()
    }

    fn fields(
        &self,
        batch: &Batch,
        record: usize,
        rewrite: Option<&GridRewrite<'_>>,
        visit: &mut dyn FnMut(Field<'_>),
    ) -> bool {
        self.chunk.fields(batch, record, rewrite, visit)
    }
}

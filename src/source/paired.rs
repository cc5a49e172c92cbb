//! Two inputs in step: puzzles from one, and their stored solutions from the other.
//!
//! Which solution belongs to a record depends on how many records came before it, so both inputs
//! are read on the calling thread, once. A chunk then carries its batches ready made.

use std::collections::VecDeque;

use super::{AnySource, Batches, Chunk};
use crate::batch::{Batch, RecordError};
use crate::error::{Error, InputError};

/// An input whose grids are the stored solutions of the other inputs, record by record.
pub struct SolutionFile<'a> {
    batches: Batches<'a>,
    wanted: u64,
}

impl<'a> SolutionFile<'a> {
    /// The largest chunk to pair, which bounds the memory for the batches of tiny records.
    pub const LARGEST_CHUNK: usize = 256 << 10;

    pub fn new(source: AnySource<'a>) -> Result<Self, Error> {
        Ok(Self { batches: Batches::new(source, false)?, wanted: 0 })
    }

    /// Reads a chunk of puzzles, and gives its records the next solutions.
    pub fn pair(&mut self, mut chunk: Box<dyn Chunk + 'a>) -> Result<Box<dyn Chunk + 'a>, Error> {
        let mut batches = VecDeque::new();
        loop {
            let mut batch = Batch::default();
            let read = chunk.read(&mut batch, false);
            self.wanted += batch.len() as u64;
            batch.stored.clear();
            for _ in 0..batch.len() {
                let solution =
                    self.batches.next_record()?.map(|at| self.batches.batch.puzzle(at).copied());
                batch.stored.push(solution.or(Some(Err(RecordError::Missing))));
            }
            let is_last = read.is_err() || chunk.is_finished();
            batches.push_back((batch, read));
            if is_last {
                return Ok(Box::new(ReadChunk { chunk, batches }));
            }
        }
    }

    /// What is wrong with the number of solutions, once every puzzle has had its turn.
    pub fn complaint(self) -> Result<Option<String>, Error> {
        let Self { batches, wanted } = self;
        let name = batches.source.description().name.clone();
        let given = batches.skip(u64::MAX)?.records;
        Ok((given != wanted)
            .then(|| format!("{name}: holds {given} solutions for {wanted} puzzles")))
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

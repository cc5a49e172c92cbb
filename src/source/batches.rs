//! Reading a source batch by batch, on the calling thread.

use super::{AnySource, Chunk};
use crate::batch::{Batch, Extent};
use crate::error::Error;
use crate::message::Warnings;

pub struct Batches<'a> {
    pub source: AnySource<'a>,
    /// The latest batch, and the chunk that it is from.
    pub batch: Batch,
    pub chunk: Option<Box<dyn Chunk + 'a>>,
    pub chunk_size: usize,
    /// All that the source has warned of so far.
    pub warnings: Warnings,
    /// The lines before the latest chunk, and the records up to the end of the latest batch.
    passed: Extent,
    /// How many records of the latest batch [`Batches::next_record`] has given.
    given: usize,
    with_stored: bool,
    /// What stopped the reading after the latest batch.
    failure: Option<Error>,
}

impl<'a> Batches<'a> {
    pub fn new(source: AnySource<'a>, with_stored: bool) -> Result<Self, Error> {
        let passed = source.preceding()?;
        let batch = Batch::default();
        let mut warnings = Warnings::default();
        source.warn(&mut warnings);
        Ok(Self {
            warnings,
            source,
            batch,
            chunk: None,
            chunk_size: 1 << 17,
            passed,
            given: 0,
            with_stored,
            failure: None,
        })
    }

    /// Reads the next batch, which may be empty. Returns false at the end.
    pub fn advance(&mut self) -> Result<bool, Error> {
        self.failure.take().map_or(Ok(()), Err)?;
        if let Some(finished) = self.chunk.take_if(|chunk| chunk.is_finished()) {
            self.passed.lines += finished.lines();
        }
        let chunk = match &mut self.chunk {
            Some(chunk) => chunk,
            None if self.source.is_finished() => return Ok(false),
            None => self.chunk.insert(self.source.cut(self.chunk_size)?),
        };
        if let Err(error) = chunk.read(&mut self.batch, self.with_stored) {
            self.failure = Some(error.locate(&self.source.description().name, self.passed.lines));
        }
        self.warnings.extend_about(&self.source.description().name, &self.batch.warnings);
        self.passed.records += self.batch.len() as u64 + self.batch.counted.unwrap_or(0);
        Ok(true)
    }

    /// The index of the next record in the latest batch, after reading another batch if need be.
    pub fn next_record(&mut self) -> Result<Option<usize>, Error> {
        while self.given == self.batch.len() {
            if !self.advance()? {
                return Ok(None);
            }
            self.given = 0;
        }
        self.given += 1;
        Ok(Some(self.given - 1))
    }

    /// The line of a record of the latest batch, from 1.
    pub fn line(&self, record: usize) -> u64 {
        self.passed.lines + u64::from(self.batch.placement(record).line) + 1
    }

    /// Reads on to the end, or until `enough` records are passed. Returns how much that is.
    pub fn skip(mut self, enough: u64) -> Result<Extent, Error> {
        self.batch.counted = Some(0);
        while self.passed.records < enough && self.advance()? {}
        Ok(self.passed)
    }
}

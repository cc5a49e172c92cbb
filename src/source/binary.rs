//! What the sources of binary files share.

use std::fs::File;
use std::io::Write;
use std::ops::Range;

use super::{Continuation, Description, Shard};
use crate::error::Error;
use crate::input::OpenInput;

/// How much of a stream is copied or passed over at a time.
pub const PIECE: usize = 1 << 20;

/// An input that has not been read from, as a file that can be read in any order. A stream or a
/// compressed file is copied to a nameless file in the temporary folder.
pub fn seekable(mut opened: OpenInput) -> Result<File, Error> {
    let input = opened.input.clone();
    if opened.plain_size().is_some()
        && let Some(file) = input.file().map_err(|error| input.failed(error))?
    {
        return Ok(file);
    }
    let mut file = tempfile::tempfile().map_err(Error::temporary_file)?;
    while let (piece @ [_, ..], _) = opened.peek(PIECE)? {
        let length = piece.len();
        file.write_all(piece).map_err(Error::temporary_file)?;
        opened.discard(length);
    }
    Ok(file)
}

/// Which rows of a file are read, and how far that has come.
pub struct RowShare {
    /// The rows that are still to be cut.
    pub left: Range<u64>,
    pub first: u64,
    /// The rows of the whole file, and its size as stored if that is known.
    total: u64,
    stored_size: Option<u64>,
}

impl RowShare {
    /// All of so many rows, or a shard's share of them. Notes the shard in the description.
    pub fn new(
        total: u64,
        stored_size: Option<u64>,
        shard: Option<Shard>,
        description: &mut Description,
    ) -> Self {
        let left = shard.map_or(0..total, |shard| shard.bytes(total));
        description.continuation = shard.map(|shard| Continuation {
            is_first: shard.is_first(),
            follows_records: left.start > 0,
        });
        Self { first: left.start, left, total, stored_size }
    }

    /// Cuts the next rows, at most so many.
    pub fn cut(&mut self, most: usize) -> Range<u64> {
        let start = self.left.start;
        self.left.start += self.rows_left().min(most as u64);
        start..self.left.start
    }

    pub const fn rows_left(&self) -> u64 {
        self.left.end - self.left.start
    }

    /// How many rows are read in all.
    pub const fn count(&self) -> u64 {
        self.left.end - self.first
    }

    /// The part of the stored file that the rows cut so far stand for.
    pub fn progress(&self) -> u64 {
        let cut = u128::from(self.left.start - self.first);
        let size = u128::from(self.stored_size.unwrap_or(0));
        (size * cut).checked_div(self.total.into()).unwrap_or(size) as u64
    }
}

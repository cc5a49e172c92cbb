//! Reading one of several equal shares of a file.

use std::ops::Range;
use std::str::FromStr;

use super::Source;
use super::text::TextSource;
use crate::error::Error;
use crate::format::{Preamble, WINDOW};
use crate::message::Setting;

/// The records that begin in one of several equal shares of a file's bytes. The outputs of all
/// shards, joined in order, are the output of the whole run.
///
/// An npy or Parquet input is shared out by rows, and such an output is a whole file for each shard.
///
/// It parses from `K/N`, such as `2/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    number: u64,
    count: u64,
}

impl Shard {
    /// Share `number` of `count`, if `number` is from 1 to `count`.
    pub fn new(number: u64, count: u64) -> Option<Self> {
        (1..=count).contains(&number).then_some(Self { number, count })
    }

    pub(crate) const fn is_first(self) -> bool {
        self.number == 1
    }

    /// Its share of a file of this size, in bytes or in rows.
    pub(crate) fn bytes(self, size: u64) -> Range<u64> {
        let boundary =
            |number: u64| (u128::from(size) * u128::from(number) / u128::from(self.count)) as u64;
        boundary(self.number - 1)..boundary(self.number)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let shard =
            |(number, count): (&str, &str)| Self::new(number.parse().ok()?, count.parse().ok()?);
        let shard = text.split_once('/').and_then(shard);
        shard.ok_or_else(|| Error::usage("expected K/N with K from 1 to N, such as 2/8"))
    }
}

/// Where a shard's output stands among those of the other shards, once they are concatenated.
#[derive(Clone, Copy)]
pub struct Continuation {
    /// Whether it comes first, and so has the header.
    pub is_first: bool,
    /// Whether an earlier one has a record.
    pub follows_records: bool,
}

impl TextSource {
    /// Moves on to a shard's first record, and ends the reading after its last.
    pub(super) fn narrow(&mut self, shard: Shard) -> Result<(), Error> {
        let size = self.text.plain_size();
        let size = size.ok_or_else(|| {
            Error::usage(format!(
                "{} needs an uncompressed UTF-8 file: not a pipe, and not records wrapped in a JSON object",
                Setting("shard")
            ))
        })?;
        let share = shard.bytes(size);
        self.limit = share.start;
        while !self.is_finished() {
            self.cut(WINDOW)?;
        }
        // Damage before the share may have ended the reading. Counting that far reports it.
        let enough = if self.has_ended { u64::MAX } else { 1 };
        let follows_records = self.recount(share.start, enough)?.records > 0;
        self.limit = share.end;
        self.share_start = share.start;
        // The first shard counts the titles, and the last one checks the declared count.
        let Preamble { count, titles, skipped_lines, .. } = &mut self.description.preamble;
        if !shard.is_first() {
            (*titles, *skipped_lines) = (0, 0);
        }
        *count = count.filter(|_| shard.number == shard.count);
        self.description.continuation =
            Some(Continuation { is_first: shard.is_first(), follows_records });
        Ok(())
    }
}

//! One of several equal shares of a file.

use std::ops::Range;
use std::str::FromStr;

/// Share `number` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u64,
    count: u64,
}

impl Shard {
    pub const fn is_first(self) -> bool {
        self.number == 1
    }

    pub const fn is_last(self) -> bool {
        self.number == self.count
    }

    /// The bytes of a file in which this shard's records begin.
    pub fn bytes(self, size: u64) -> Range<u64> {
        let boundary =
            |number: u64| (u128::from(size) * u128::from(number) / u128::from(self.count)) as u64;
        boundary(self.number - 1)..boundary(self.number)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text
            .split_once('/')
            .and_then(|(number, count)| Some((number.parse().ok()?, count.parse().ok()?)));
        match numbers {
            Some((number, count)) if (1..=count).contains(&number) => Ok(Self { number, count }),
            _ => Err("expected K/N with K from 1 to N, such as 2/8"),
        }
    }
}

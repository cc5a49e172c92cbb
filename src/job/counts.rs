//! Numbers that add up over a run.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use crate::search::Searcher;
use crate::shape::Shape;
use crate::verdict::Verdict;

/// A figure that only some commands have.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Statistic {
    /// How often something happened.
    Count(u64),
    /// How many records had each value, such as a number of clues.
    Histogram(BTreeMap<String, u64>),
}

/// How many records got each verdict, and a job's own counters.
#[derive(Clone, Debug, Default)]
pub struct Counts {
    verdicts: [u64; Verdict::ALL.len()],
    /// A bit for each verdict that was tested for.
    tested: u16,
    pub skipped_lines: u64,
    pub statistics: IndexMap<&'static str, Statistic>,
}

impl Counts {
    /// No records yet, from a job that can give these verdicts besides `Ok` and `Malformed`.
    pub fn testing(verdicts: &[Verdict]) -> Self {
        let always = [Verdict::Ok, Verdict::Malformed];
        let tested =
            verdicts.iter().chain(&always).fold(0, |bits, &verdict| bits | 1 << verdict as u16);
        Self { tested, ..Self::default() }
    }

    /// Also tests for `GaveUp`, if the searcher has a limit on guesses.
    pub fn testing_gave_up(self, searcher: &Searcher) -> Self {
        self.testing_if(searcher.settings().max_guesses.is_some(), Verdict::GaveUp)
    }

    pub fn testing_if(mut self, is_tested: bool, verdict: Verdict) -> Self {
        self.tested |= u16::from(is_tested) << verdict as u16;
        self
    }

    pub fn with(mut self, name: &'static str, count: u64) -> Self {
        self.statistics.insert(name, Statistic::Count(count));
        self
    }

    pub fn with_histogram<K: ToString>(
        mut self,
        name: &'static str,
        counts: impl IntoIterator<Item = (K, u64)>,
    ) -> Self {
        let mut histogram = BTreeMap::new();
        for (value, count) in counts {
            *histogram.entry(value.to_string()).or_default() += count;
        }
        self.statistics.insert(name, Statistic::Histogram(histogram));
        self
    }

    /// Adds the histogram `clues`, given the number of clues of each puzzle.
    pub fn with_clues(self, clues: impl Iterator<Item = usize>) -> Self {
        let mut puzzles = [0; Shape::MAX_SIZE * Shape::MAX_SIZE + 1];
        clues.for_each(|clues| puzzles[clues] += 1);
        self.with_histogram("clues", (0..).zip(puzzles).filter(|&(_, count)| count > 0))
    }

    #[inline(always)]
    pub const fn count(&mut self, verdict: Verdict) {
        self.verdicts[verdict as usize] += 1;
    }

    pub const fn count_good(&mut self, records: usize) {
        self.verdicts[Verdict::Ok as usize] += records as u64;
    }

    /// `None` if it was not tested for.
    pub fn of(&self, verdict: Verdict) -> Option<u64> {
        (self.tested >> verdict as u16 & 1 == 1).then_some(self.verdicts[verdict as usize])
    }

    pub fn records(&self) -> u64 {
        self.verdicts.iter().sum()
    }

    pub fn bad_records(&self) -> u64 {
        self.records() - self.verdicts[Verdict::Ok as usize]
    }

    pub fn add(&mut self, other: Self) {
        self.verdicts.iter_mut().zip(other.verdicts).for_each(|(sum, more)| *sum += more);
        self.tested |= other.tested;
        self.skipped_lines += other.skipped_lines;
        for (name, more) in other.statistics {
            match (self.statistics.get_mut(name), more) {
                (Some(Statistic::Count(sum)), Statistic::Count(more)) => *sum += more,
                (Some(Statistic::Histogram(sums)), Statistic::Histogram(more)) => {
                    more.into_iter()
                        .for_each(|(value, count)| *sums.entry(value).or_default() += count);
                }
                (_, first) => _ = self.statistics.insert(name, first),
            }
        }
    }
}

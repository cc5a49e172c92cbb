//! `split`: each record to one of several parts, the same for all equivalent puzzles.

use super::{Counts, Findings, Job, Statistic, refuse_pencilmarks};
use crate::batch::{Batch, Column, Rows, Table};
use crate::cancel::Cancel;
use crate::error::Error;
use crate::message::{Setting, Warnings};
use crate::random::fingerprint;
use crate::rules::{Game, Rules};
use crate::search::Searcher;
use crate::shape::Shape;
use crate::symmetry::Canonicalizer;
use crate::verdict::Verdict;

/// How to choose the part of each record. Start from the default and set the fields you need.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct SplitOptions {
    /// Another seed gives other parts.
    pub seed: u64,
    /// Keep only identical grids together, rather than all equivalent ones. Sizes other than 4x4, 6x6
    /// and 9x9 need this.
    pub exact: bool,
    /// Which records stay together.
    pub group: SplitGroup,
}

/// The grid that decides a record's part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SplitGroup {
    /// Its puzzle.
    #[default]
    Puzzle,
    /// The solution of its puzzle. Without exactly one solution, the puzzle itself decides.
    Solution,
}

impl SplitGroup {
    /// Every choice.
    pub const ALL: &[Self] = &[Self::Puzzle, Self::Solution];

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Puzzle => "puzzle",
            Self::Solution => "solution",
        }
    }
}

#[derive(Clone)]
struct Part {
    /// Its name in messages and statistics.
    name: String,
    /// Its share of the records, from 0 to 1.
    share: f64,
    highest_hash: u64,
}

/// Its first table has the index of every record's part, and then each part has one.
pub struct SplitJob {
    options: SplitOptions,
    parts: Vec<Part>,
    searcher: Searcher,
    canonicalizer: Canonicalizer,
    all: Rows,
    indices: Vec<Option<u64>>,
    rows: Vec<Rows>,
}

impl SplitJob {
    /// Each part has a name and a share. The shares need not add up to 1.
    pub fn new(
        searcher: Searcher,
        parts: &[(String, f64)],
        options: SplitOptions,
    ) -> Result<Self, Error> {
        let total: f64 = parts.iter().map(|(_, share)| share).sum();
        if parts.is_empty() || !total.is_finite() || parts.iter().any(|&(_, share)| share <= 0.0) {
            return Err(Error::usage(
                "split needs at least one part, and every share must be a number above 0",
            ));
        }
        let mut sum = 0.0;
        // The last sum equals the total, and the conversion stops at the highest hash.
        let parts = parts.iter().map(|(name, share)| {
            sum += share;
            let highest_hash = (sum / total * u64::MAX as f64) as u64;
            Part { name: name.clone(), share: share / total, highest_hash }
        });
        Ok(Self::with(searcher, parts.collect(), options))
    }

    fn with(searcher: Searcher, parts: Vec<Part>, options: SplitOptions) -> Self {
        let rows = parts.iter().map(|_| Rows::default()).collect();
        let (canonicalizer, all, indices) = Default::default();
        Self { options, parts, searcher, canonicalizer, all, indices, rows }
    }

    fn hash(&mut self, shape: Shape, record: usize, puzzle: &[u8]) -> u64 {
        let SplitOptions { seed, exact, group } = self.options;
        let found = (group == SplitGroup::Solution).then(|| self.searcher.found(record));
        let only = found.filter(|found| found.solutions() == 1 && !found.gave_up());
        let grid = only.and_then(|found| found.solution()).unwrap_or(puzzle);
        if exact {
            return fingerprint(seed, grid);
        }
        fingerprint(seed, &self.canonicalizer.minlex(classic_game(shape), grid))
    }
}

impl Job for SplitJob {
    fn fork(&self, cancel: &Cancel) -> Box<dyn Job> {
        Box::new(Self::with(self.searcher.fork(cancel), self.parts.clone(), self.options))
    }

    /// A malformed record goes to the first part.
    fn work(&mut self, batch: &Batch, findings: &mut Findings) -> bool {
        self.rows.iter_mut().chain([&mut self.all]).for_each(Rows::clear);
        self.indices.clear();
        if self.options.group == SplitGroup::Solution {
            self.searcher.count(batch.to_search(), 2);
        }
        for record in 0..batch.len() {
            let hash =
                batch.cells(record).map_or(0, |puzzle| self.hash(batch.shape(), record, puzzle));
            let part = self.parts.partition_point(|part| part.highest_hash < hash);
            self.rows[part].push(record, findings.judge_form(batch, record));
            self.indices.push(Some(part as u64));
        }
        self.all.push_all_good(batch.len());
        true
    }

    fn tables(&self) -> Vec<Table<'_>> {
        let all = Table::of(&self.all).with("part", Column::Numbers(&self.indices));
        [all].into_iter().chain(self.rows.iter().map(Table::of)).collect()
    }

    fn admit(&self, shape: Shape, has_pencilmarks: bool) -> Result<(), Error> {
        refuse_pencilmarks("split", has_pencilmarks)?;
        self.searcher.game(shape).check()?;
        if self.options.exact { Ok(()) } else { Canonicalizer::admit(classic_game(shape)) }
    }

    fn counts(&self) -> Counts {
        let sizes = self.parts.iter().zip(&self.rows);
        Counts::testing(&[])
            .with_histogram("parts", sizes.map(|(part, rows)| (&part.name, rows.len() as u64)))
    }

    fn conclude(&self, counts: &Counts, warnings: &mut Warnings) {
        let Some(Statistic::Histogram(sizes)) = counts.statistics.get("parts") else { return };
        let records = counts.of(Verdict::Ok).unwrap_or(0);
        // Parts with one name, such as that of the null device, are counted together.
        let measured = sizes.iter().map(|(name, &size)| {
            let malformed = if *name == self.parts[0].name { counts.bad_records() } else { 0 };
            let parts = self.parts.iter().filter(|part| part.name == *name);
            let asked: f64 = parts.map(|part| part.share).sum();
            (name, (size - malformed) as f64 / records as f64, asked)
        });
        let far = measured.filter(|&(_, got, asked)| is_far(got, asked, records));
        if let Some((name, got, asked)) = far.min_by(|a, b| (a.1 / a.2).total_cmp(&(b.1 / b.2))) {
            warnings.raise(format_args!(
                "{name} got {:.1}% of the records instead of {:.1}%. If the input came from an earlier split, \
                 use another {} this time. Otherwise many of its {}s are equivalent, and those always land in the same part",
                100.0 * got,
                100.0 * asked,
                Setting("seed"),
                self.options.group.name(),
            ));
        }
    }
}

/// Whether a share is off by enough to matter, and by more than chance explains for so many records.
fn is_far(got: f64, asked: f64, records: u64) -> bool {
    /// By Chernoff's bound, chance alone exceeds this in at most one run in e^9, about 8,000.
    const SURPRISE: f64 = 9.0;
    const LEAST_ERROR: f64 = 0.05;
    let term = |got: f64, asked: f64| if got > 0.0 { got * (got / asked).ln() } else { 0.0 };
    let divergence = term(got, asked) + term(1.0 - got, 1.0 - asked);
    (got - asked).abs() > LEAST_ERROR * asked && records as f64 * divergence > SURPRISE
}

/// Puzzles that are equivalent under any rules are so under the classic rules, which keep the most
/// symmetries. So parts chosen under the classic rules have no leak under any others.
const fn classic_game(shape: Shape) -> Game {
    Game { rules: Rules::CLASSIC, shape }
}

//! `check`: a verdict for every record.

use super::{Counts, Detail, Findings, Job, refuse_pencilmarks};
use crate::batch::{Batch, Column, RecordError, Rows, Table};
use crate::cancel::Cancel;
use crate::error::Error;
use crate::grids::clues_in;
use crate::message::Setting;
use crate::rules::{Game, Position};
use crate::search::Searcher;
use crate::shape::Shape;
use crate::verdict::Verdict;

/// Further tests for a check, which always requires that a puzzle has exactly one solution and that a
/// stored solution is right. Start from the default and set the fields you need.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct CheckDemands {
    /// Require minimal puzzles, from which no clue can be removed.
    pub minimal: bool,
    /// Require a stored solution for every puzzle.
    pub require_solutions: bool,
}

/// Its three tables are every record with its verdict, the good records, and the bad ones.
pub struct CheckJob {
    searcher: Searcher,
    demands: CheckDemands,
    has_report: bool,
    all: Rows,
    good: Rows,
    bad: Rows,
    clues: Vec<Option<u64>>,
    solutions_stored: u64,
    solutions_checked: u64,
    solutions_valid: u64,
    guesses: u64,
}

impl CheckJob {
    pub const REPORT_HEADER: &str = "file,line,record,verdict,detail\n";

    pub fn new(searcher: Searcher, demands: CheckDemands, has_report: bool) -> Self {
        Self {
            searcher,
            demands,
            has_report,
            all: Rows::default(),
            good: Rows::default(),
            bad: Rows::default(),
            clues: Vec::new(),
            solutions_stored: 0,
            solutions_checked: 0,
            solutions_valid: 0,
            guesses: 0,
        }
    }

    /// The first thing that is wrong with a grid, in the order of the verdicts.
    #[inline(always)]
    fn examine(
        &mut self,
        batch: &Batch,
        record: usize,
        givens: &[u8],
        game: Game,
    ) -> Option<Detail> {
        let found = self.searcher.found(record);
        let wrong = Detail::of_stored(batch, record, game);
        self.solutions_valid += u64::from(batch.stored(record).is_some() && wrong.is_none());
        let is_lacking = self.demands.require_solutions && batch.stored(record).is_none();
        let wrong = wrong.or(is_lacking.then_some(Detail::StoredNothing));
        self.guesses += found.guesses();
        let spare_clue = || {
            let cell = self.demands.minimal.then(|| self.searcher.spare_clue(record))??;
            Some(Detail::SpareClue(Position::new(game.shape, cell)))
        };
        match found.verdict(givens, game) {
            Verdict::Ok => wrong.or_else(spare_clue),
            Verdict::Multiple => wrong.or(Some(Detail::Multiple)),
            verdict => Detail::of_search(verdict, givens, game),
        }
    }
}

impl Job for CheckJob {
    fn fork(&self, cancel: &Cancel) -> Box<dyn Job> {
        Box::new(Self::new(self.searcher.fork(cancel), self.demands, self.has_report))
    }

    fn work(&mut self, batch: &Batch, findings: &mut Findings) -> bool {
        [&mut self.all, &mut self.good, &mut self.bad].into_iter().for_each(Rows::clear);
        self.clues.clear();
        self.solutions_stored = 0;
        (self.solutions_checked, self.solutions_valid, self.guesses) = (0, 0, 0);
        let game = self.searcher.game(batch.shape());
        if self.demands.minimal {
            self.searcher.test_minimality(batch.puzzles().as_slice());
        } else {
            self.searcher.count(batch.to_search(), 2);
        }
        for record in 0..batch.len() {
            let puzzle = batch.cells(record);
            let detail = match puzzle {
                Ok(puzzle) => self.examine(batch, record, puzzle, game),
                Err(error) => Some(Detail::Malformed(error)),
            };
            let verdict = findings.judge(batch, record, detail);
            let stored = batch.stored(record);
            self.solutions_checked += u64::from(stored.is_some());
            self.solutions_stored +=
                u64::from(!matches!(stored, None | Some(Err(RecordError::Missing))));
            self.clues.push(puzzle.ok().map(|puzzle| clues_in(puzzle) as u64));
            self.all.push(record, verdict);
            match verdict {
                Verdict::Ok => self.good.push(record, verdict),
                Verdict::Malformed => self.bad.push(record, verdict),
                // A bad puzzle is still written as a puzzle, not as a failure.
                _ => self.bad.push(record, Verdict::Ok),
            }
            if let Some(detail) = detail.filter(|_| self.has_report) {
                findings.add_to_report(batch, record, [verdict.to_string(), detail.to_string()]);
            }
        }
        true
    }

    fn tables(&self) -> Vec<Table<'_>> {
        let annotated = Table::of(&self.all)
            .with("verdict", Column::Verdicts(self.all.verdicts()))
            .with("clues", Column::Numbers(&self.clues));
        vec![annotated, Table::of(&self.good), Table::of(&self.bad)]
    }

    fn admit(&self, shape: Shape, has_pencilmarks: bool) -> Result<(), Error> {
        refuse_pencilmarks(Setting("minimal"), has_pencilmarks && self.demands.minimal)?;
        self.searcher.game(shape).check()
    }

    fn counts(&self) -> Counts {
        Counts::testing(&[Verdict::Conflict, Verdict::NoSolution, Verdict::Multiple])
            .testing_gave_up(&self.searcher)
            .testing_if(
                self.solutions_checked > 0 || self.demands.require_solutions,
                Verdict::WrongSolution,
            )
            .testing_if(self.demands.minimal, Verdict::NotMinimal)
            .with("solutions_stored", self.solutions_stored)
            .with("solutions_checked", self.solutions_checked)
            .with("solutions_valid", self.solutions_valid)
            .with("guesses", self.guesses)
            .with_clues(self.clues.iter().flatten().map(|&clues| clues as usize))
    }

    fn needs_stored(&self) -> bool {
        true
    }
}

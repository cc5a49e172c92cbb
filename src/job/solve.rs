//! `solve`: one solution of each puzzle, or all of them.

use super::{Counts, Detail, Findings, Job};
use crate::batch::{Batch, Column, Rows, Table};
use crate::cancel::Cancel;
use crate::error::Error;
use crate::grids::Grids;
use crate::search::{Goal, Listed, Searcher, Solutions};
use crate::shape::Shape;
use crate::verdict::Verdict;

pub struct SolveJob {
    goal: Goal,
    searcher: Searcher,
    /// For [`Goal::All`]: the listing under way, and the index of its current record.
    listing: Option<(Solutions, usize)>,
    rows: Rows,
    solutions: Grids,
    guesses: u64,
    at_limit: u64,
}

impl SolveJob {
    pub fn new(searcher: Searcher, goal: Goal) -> Self {
        Self {
            goal,
            searcher,
            listing: None,
            rows: Rows::default(),
            solutions: Grids::default(),
            guesses: 0,
            at_limit: 0,
        }
    }

    /// Gives each record a row with what its search finds.
    fn solve(&mut self, batch: &Batch, findings: &mut Findings) {
        self.searcher.solve(batch.to_search(), self.goal);
        self.searcher.copy_solutions(&mut self.solutions);
        let mut is_all_good = true;
        self.searcher.tallies().for_each(|tally| {
            self.guesses += tally.guesses;
            is_all_good &= tally.solutions == 1 && !tally.gave_up;
        });
        // The usual case. It cannot hide a malformed record, since that has no solution.
        if is_all_good {
            self.rows.push_all_good(batch.len());
            return findings.counts.count_good(batch.len());
        }
        let game = self.searcher.game(batch.shape());
        for record in 0..batch.len() {
            let detail = Detail::of_found(batch, record, self.searcher.found(record), game);
            self.rows.push(record, findings.judge(batch, record, detail));
        }
    }

    /// Gives each solution a row, as far as a table has room. Returns whether the batch is done.
    fn list(&mut self, batch: &Batch, findings: &mut Findings, limit: u64, smallest: bool) -> bool {
        let (puzzles, game) = (batch.to_search(), self.searcher.game(batch.shape()));
        let (listing, record) = self.listing.get_or_insert_with(|| {
            (Solutions::start(&mut self.searcher, puzzles, limit, smallest), 0)
        });
        let capacity = Batch::capacity_for(game.shape);
        self.solutions.reset(game.shape);
        while self.rows.len() < capacity {
            match listing.next(&mut self.searcher, puzzles, &mut self.solutions) {
                Some(Listed::Solution) => self.rows.push(*record, Verdict::Ok),
                Some(Listed::Finished { verdict, at_limit }) => {
                    let detail = match batch.cells(*record) {
                        Err(error) => Some(Detail::Malformed(error)),
                        Ok(_) if at_limit => Some(Detail::AtLimit(limit)),
                        Ok(givens) => Detail::of_search(verdict, givens, game),
                    };
                    self.at_limit += u64::from(at_limit);
                    let verdict = findings.judge(batch, *record, detail);
                    if verdict != Verdict::Ok {
                        self.rows.push(*record, verdict);
                        self.solutions.push_blank();
                    }
                    *record += 1;
                }
                None => {
                    self.listing = None;
                    return true;
                }
            }
        }
        false
    }
}

impl Job for SolveJob {
    fn fork(&self, cancel: &Cancel) -> Box<dyn Job> {
        Box::new(Self::new(self.searcher.fork(cancel), self.goal))
    }

    fn work(&mut self, batch: &Batch, findings: &mut Findings) -> bool {
        self.rows.clear();
        (self.guesses, self.at_limit) = (0, 0);
        if let Goal::All { limit, smallest } = self.goal {
            return self.list(batch, findings, limit, smallest);
        }
        self.solve(batch, findings);
        true
    }

    fn tables(&self) -> Vec<Table<'_>> {
        vec![
            Table::of(&self.rows)
                .with_answer("solution", Column::Grids(&self.solutions))
                .with_status(),
        ]
    }

    fn admit(&self, shape: Shape, _: bool) -> Result<(), Error> {
        self.searcher.game(shape).check()
    }

    fn counts(&self) -> Counts {
        let counts = Counts::testing(&[Verdict::Conflict, Verdict::NoSolution])
            .testing_gave_up(&self.searcher)
            .testing_if(self.goal == Goal::Unique, Verdict::Multiple);
        match self.goal {
            Goal::All { .. } => counts.with("at_limit", self.at_limit),
            _ => counts.with("guesses", self.guesses),
        }
    }
}

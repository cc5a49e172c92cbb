//! `minimize`: each puzzle with clues removed until none can go.

use super::{Counts, Detail, Findings, Job};
use crate::batch::{Batch, Rows, Table};
use crate::cancel::Cancel;
use crate::grid::Grid;
use crate::grids::Grids;
use crate::random::fingerprint;
use crate::solver::{Minimizer, Outcome, Solver};
use crate::verdict::Verdict;

pub struct MinimizeJob {
    seed: u64,
    solver: Solver,
    minimizer: Minimizer,
    outcomes: Vec<Outcome>,
    rows: Rows,
    puzzles: Grids,
    removed: u64,
}

impl MinimizeJob {
    pub fn new(solver: Solver, seed: u64) -> Self {
        Self {
            seed,
            solver,
            minimizer: Minimizer::default(),
            outcomes: Vec::new(),
            rows: Rows::default(),
            puzzles: Grids::default(),
            removed: 0,
        }
    }
}

impl Job for MinimizeJob {
    fn fork(&self, cancel: &Cancel) -> Box<dyn Job> {
        Box::new(Self::new(self.solver.fork(cancel), self.seed))
    }

    fn work(&mut self, batch: &Batch, findings: &mut Findings) -> bool {
        self.rows.clear();
        self.puzzles.reset(batch.shape());
        self.removed = 0;
        let rules = self.solver.settings().rules;
        // The order depends on the puzzle, and not on its place or on the format of its file.
        let seeds: Vec<u64> =
            batch.grids().iter().map(|puzzle| fingerprint(self.seed, puzzle.values())).collect();
        let outcomes = self.solver.count_into(batch.grids(), 2, &mut self.outcomes);
        let minimal = self.minimizer.run(&mut self.solver, batch.grids(), &seeds, outcomes);
        for (record, (outcome, given)) in outcomes.iter().zip(batch.grids()).enumerate() {
            let detail = Detail::of_outcome(batch.puzzle(record), outcome, rules);
            let puzzle = if detail.is_none() { &minimal[record] } else { given };
            self.rows.push(record, findings.judge(batch, record, detail));
            self.puzzles.push(puzzle.values());
            self.removed += (given.clues() - puzzle.clues()) as u64;
        }
        true
    }

    fn tables(&self) -> Vec<Table<'_>> {
        vec![Table { puzzles: &self.puzzles, ..Table::of(&self.rows) }.with_status()]
    }

    fn counts(&self) -> Counts {
        let rows = self.puzzles.iter().zip(self.rows.verdicts());
        let minimal = rows.filter(|&(_, &verdict)| verdict == Verdict::Ok);
        Counts::testing(&[Verdict::Conflict, Verdict::NoSolution, Verdict::Multiple])
            .testing_if(self.solver.settings().max_guesses.is_some(), Verdict::GaveUp)
            .with("clues_removed", self.removed)
            .with_clues(minimal.map(|(puzzle, _)| Grid::of_cells(puzzle).clues()))
    }
}

//! `generate`: a new puzzle in the place of each seed.

use super::{Counts, Findings, Job};
use crate::batch::{Batch, Column, Rows, Table};
use crate::cancel::Cancel;
use crate::grid::Grid;
use crate::solver::{Generator, Settings, Solver};

/// Which puzzles to make. Start from the default and set the fields you need.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GenerateOptions {
    /// How many. The default is 1.
    pub count: u64,
    /// The same seed gives the same puzzles.
    pub seed: u64,
    /// Removal stops at this many clues. The default, 0, makes minimal puzzles.
    pub clues: usize,
}

impl Default for GenerateOptions {
    fn default() -> Self {
        Self { count: 1, seed: 0, clues: 0 }
    }
}

pub struct GenerateJob {
    settings: Settings,
    options: GenerateOptions,
    generator: Generator,
    rows: Rows,
    puzzles: Vec<Grid>,
    solutions: Vec<Grid>,
}

impl GenerateJob {
    pub fn new(settings: Settings, options: GenerateOptions) -> Self {
        let solver = Solver::with_settings(Settings {
            instruction_set: settings.instruction_set,
            ..Settings::default()
        });
        let generator = Generator::new(solver, options.seed, options.clues);
        Self {
            settings,
            options,
            generator,
            rows: Rows::default(),
            puzzles: Vec::new(),
            solutions: Vec::new(),
        }
    }
}

impl Job for GenerateJob {
    fn fork(&self, _: &Cancel) -> Box<dyn Job> {
        Box::new(Self::new(self.settings, self.options))
    }

    fn work(&mut self, batch: &Batch, findings: &mut Findings) -> bool {
        self.rows.clear();
        self.puzzles.clear();
        self.solutions.clear();
        let made = self.generator.make(batch.offset..batch.offset + batch.len() as u64);
        for (record, made) in made.iter().enumerate() {
            self.rows.push(record, findings.judge(batch, record, None));
            self.puzzles.push(made.puzzle);
            self.solutions.push(made.solution);
        }
        true
    }

    fn tables(&self) -> Vec<Table<'_>> {
        let table = Table { puzzles: &self.puzzles, ..Table::of(&self.rows) };
        vec![table.with("solution", Column::Grids(&self.solutions))]
    }

    fn counts(&self) -> Counts {
        Counts::testing(&[]).with_clues(self.puzzles.iter().map(Grid::clues))
    }
}

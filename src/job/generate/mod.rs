//! `generate`: new puzzles. Each record of a batch is one draw, seeded by its position.
//!
//! If draws can be rejected, the workers draw and test them, and the calling thread then takes the
//! accepted ones in order until it has enough. So the puzzles do not depend on the number of threads.

mod options;

use std::sync::{Arc, Mutex};

pub use self::options::GenerateOptions;
use super::{Counts, Findings, Job, warn_of_unproved};
use crate::batch::{Batch, Column, Rows, Table};
use crate::cancel::Cancel;
use crate::error::Error;
use crate::grid::Grid;
use crate::grids::{Grids, clues_in};
use crate::message::Setting;
use crate::rating::Rater;
use crate::rules::Game;
use crate::search::{Drawer, Draws};
use crate::shape::Shape;
use crate::solver::{Recipe, Settings};
use crate::threads::lock;
use crate::verdict::Verdict;

/// The draws that the calling thread has kept so far.
#[derive(Default)]
struct Kept {
    count: u64,
    /// The index of the draw after the last one that was kept.
    end: u64,
}

pub struct GenerateJob {
    shape: Shape,
    settings: Settings,
    options: GenerateOptions,
    drawer: Drawer,
    drawn: Draws,
    rater: Option<Rater>,
    kept: Arc<Mutex<Kept>>,
    /// Is turned on once enough puzzles are kept.
    enough: Cancel,
    cancel: Cancel,
    rows: Rows,
    puzzles: Grids,
    solutions: Grids,
    draws: u64,
}

impl GenerateJob {
    /// `cancel` stops the search for a first grid that obeys the rules.
    pub fn new(
        shape: Shape,
        settings: Settings,
        options: GenerateOptions,
        cancel: &Cancel,
    ) -> Result<Self, Error> {
        options.check(Game { rules: settings.rules, shape })?;
        let GenerateOptions { clues, max_clues, symmetry, .. } = options;
        let seed = options.seed_of_draws(settings.rules);
        let recipe = Recipe { seed, clues, max_clues, symmetry };
        let drawer = Drawer::new(shape, settings, recipe, cancel).ok_or_else(|| {
            Error::usage(format!(
                "found no {shape} grid that obeys all these rules; take one out of {}",
                Setting("rules")
            ))
        })?;
        Ok(Self {
            shape,
            settings,
            options,
            drawer,
            drawn: Draws::default(),
            rater: options.demand().is_selective().then(|| Rater::new().cancel_with(cancel)),
            kept: Arc::default(),
            enough: Cancel::new(),
            cancel: cancel.clone(),
            rows: Rows::default(),
            puzzles: Grids::default(),
            solutions: Grids::default(),
            draws: 0,
        })
    }

    /// The switch that says when to stop drawing. `None` if every draw is kept.
    pub fn enough(&self) -> Option<&Cancel> {
        self.is_ordered().then_some(&self.enough)
    }
}

impl Job for GenerateJob {
    fn fork(&self, cancel: &Cancel) -> Box<dyn Job> {
        let fork = Self::new(self.shape, self.settings, self.options, cancel);
        Box::new(Self {
            kept: Arc::clone(&self.kept),
            enough: self.enough.clone(),
            ..fork.expect("these options passed before")
        })
    }

    fn work(&mut self, batch: &Batch, findings: &mut Findings) -> bool {
        self.rows.clear();
        self.puzzles.reset(batch.shape());
        self.solutions.reset(batch.shape());
        let is_wanted = || !self.enough.is_cancelled() && !self.cancel.is_cancelled();
        self.draws = if is_wanted() { batch.len() as u64 } else { 0 };
        let keeps_every_draw = !self.is_ordered();
        self.drawer.make(batch.offset..batch.offset + self.draws, &mut self.drawn);
        let drawn = self.drawn.puzzles.iter().zip(self.drawn.solutions.iter());
        for (record, (puzzle, solution)) in drawn.enumerate().take_while(|_| is_wanted()) {
            let is_kept = self.options.max_clues.is_none_or(|most| clues_in(puzzle) <= most)
                && self.rater.as_mut().is_none_or(|rater| {
                    let [puzzle, solution] = [puzzle, solution].map(Grid::of_cells);
                    rater.rate_if(&puzzle, &solution, &self.options.demand()).is_some()
                });
            if is_kept {
                self.rows.push(record, Verdict::Ok);
                self.puzzles.push(puzzle);
                self.solutions.push(solution);
            }
            if is_kept && self.drawn.unproved.contains(&record) {
                warn_of_unproved(self.drawer.removal_effort(), &mut findings.warnings);
            }
            if keeps_every_draw {
                findings.judge(batch, record, None);
            }
        }
        true
    }

    fn tables(&self) -> Vec<Table<'_>> {
        let table = Table { puzzles: &self.puzzles, ..Table::of(&self.rows) };
        vec![table.with("solution", Column::Grids(&self.solutions))]
    }

    fn admit(&self, _: Shape, _: bool) -> Result<(), Error> {
        Ok(())
    }

    fn counts(&self) -> Counts {
        let clues = self.puzzles.iter().take(self.rows.len()).map(clues_in);
        Counts::testing(&[]).with("draws", self.draws).with_clues(clues)
    }

    fn is_ordered(&self) -> bool {
        let GenerateOptions { count, max_clues, .. } = self.options;
        count > 0 && (max_clues.is_some() || self.options.demand().is_selective())
    }

    fn settle(
        &mut self,
        batch: &Batch,
        _: &str,
        _: u64,
        findings: &mut Findings,
    ) -> Result<(), Error> {
        if !self.is_ordered() {
            return Ok(());
        }
        let mut kept = lock(&self.kept);
        let wanted = self.options.count - kept.count;
        self.rows.truncate(usize::try_from(wanted).unwrap_or(usize::MAX));
        let limit = self.options.draw_limit(Game { rules: self.settings.rules, shape: self.shape });
        let check_rejected = |kept: &Kept, until: u64| {
            if until - kept.end < limit {
                Ok(())
            } else {
                Err(self.options.gave_up(limit, kept.count))
            }
        };
        for record in (0..self.rows.len()).map(|row| self.rows.record(row)) {
            check_rejected(&kept, batch.position(record))?;
            kept.end = batch.position(record) + 1;
            kept.count += 1;
            findings.judge(batch, record, None);
        }
        if kept.count < self.options.count {
            return check_rejected(&kept, batch.offset + batch.len() as u64);
        }
        self.enough.cancel();
        self.draws = kept.end.saturating_sub(batch.offset);
        Ok(())
    }
}

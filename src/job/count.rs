//! `count`: how many solutions each puzzle has.

use super::{Detail, Job, Output, Page, Product, Volume, Worker};
use crate::format::{Content, Style};
use crate::output::Destination;
use crate::solver::{Outcome, Settings, Solver};
use crate::verdict::Verdict;

pub struct Count {
    pub destination: Destination,
    pub style: Style,
    pub settings: Settings,
    /// Counting stops here, or never for 0.
    pub limit: u64,
}

impl Job for Count {
    type Worker = Counting;

    fn worker(&self) -> Counting {
        Counting {
            solver: Solver::with_settings(self.settings),
            limit: self.limit,
            outcomes: Vec::new(),
        }
    }

    fn outputs(&self) -> Vec<Output> {
        let (destination, style) = (self.destination.clone(), self.style.clone());
        vec![Output { destination, style, content: Content::Count, volume: Volume::OnePerRecord }]
    }

    fn tests(&self, verdict: Verdict) -> bool {
        verdict == Verdict::GaveUp && self.settings.max_guesses.is_some()
    }
}

pub struct Counting {
    solver: Solver,
    limit: u64,
    outcomes: Vec<Outcome>,
}

impl Worker for Counting {
    fn start(&mut self, page: &Page<'_>) {
        self.solver.count_into(page.batch.grids(), self.limit, &mut self.outcomes);
    }

    fn write(&mut self, page: &Page<'_>, index: usize, product: &mut Product) -> bool {
        let (entry, outcome) = (page.entry(index), &self.outcomes[index]);
        let detail = match entry.puzzle() {
            Ok(puzzle) => (outcome.verdict(puzzle, self.solver.settings().rules)
                == Verdict::GaveUp)
                .then_some(Detail::GaveUp),
            Err(fault) => Some(Detail::Malformed(fault)),
        };
        let at_limit = self.limit > 0 && outcome.solutions() == self.limit;
        let count = match product.judge(&entry, detail) {
            Verdict::Ok => Ok((outcome.solutions(), at_limit)),
            verdict => Err(verdict),
        };
        product.tally.guesses += outcome.guesses();
        product.tally.at_limit += u64::from(at_limit);
        page.writers[0].count(&mut product.sheets[0], &entry, count);
        true
    }
}

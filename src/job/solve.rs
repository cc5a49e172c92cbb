//! `solve`: one solution of each puzzle, or all of them.

use super::{Detail, Job, Output, Page, Product, Volume, Worker};
use crate::format::{Content, Style};
use crate::output::Destination;
use crate::solver::{Enumerator, Event, Outcome, Settings, Solver, room};
use crate::verdict::Verdict;

/// Which solutions are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Any,
    /// The solution, if there is no other.
    Unique,
    Smallest,
    /// Up to `limit`, or all for 0.
    All {
        limit: u64,
        smallest: bool,
    },
}

pub struct Solve {
    pub destination: Destination,
    pub style: Style,
    pub settings: Settings,
    pub goal: Goal,
}

impl Job for Solve {
    type Worker = Solving;

    fn worker(&self) -> Solving {
        let search = match self.goal {
            Goal::Any => Search::UpTo(1),
            Goal::Unique => Search::UpTo(2),
            Goal::Smallest => Search::Smallest,
            Goal::All { limit, smallest } => {
                Search::All(Box::new(Enumerator::new(limit, smallest)), limit)
            }
        };
        Solving { solver: Solver::with_settings(self.settings), search, outcomes: Vec::new() }
    }

    fn outputs(&self) -> Vec<Output> {
        let (content, volume) = match self.goal {
            Goal::All { limit: 0, .. } => (Content::Solutions, Volume::Endless),
            Goal::All { .. } => (Content::Solutions, Volume::Unknown),
            _ => (Content::Solution, Volume::OnePerRecord),
        };
        vec![Output {
            destination: self.destination.clone(),
            style: self.style.clone(),
            content,
            volume,
        }]
    }

    fn tests(&self, verdict: Verdict) -> bool {
        match verdict {
            Verdict::Conflict | Verdict::NoSolution => true,
            Verdict::GaveUp => self.settings.max_guesses.is_some(),
            Verdict::Multiple => self.goal == Goal::Unique,
            _ => false,
        }
    }
}

enum Search {
    UpTo(u64),
    Smallest,
    All(Box<Enumerator>, u64),
}

pub struct Solving {
    solver: Solver,
    search: Search,
    outcomes: Vec<Outcome>,
}

impl Worker for Solving {
    fn start(&mut self, page: &Page<'_>) {
        let (solver, puzzles) = (&mut self.solver, page.batch.grids());
        match &mut self.search {
            Search::UpTo(limit) => _ = solver.count_into(puzzles, *limit, &mut self.outcomes),
            Search::Smallest => solver.smallest(puzzles, room(&mut self.outcomes, puzzles.len())),
            Search::All(enumerator, _) => enumerator.start(solver, puzzles),
        }
    }

    #[inline(always)]
    fn write(&mut self, page: &Page<'_>, index: usize, product: &mut Product) -> bool {
        if matches!(self.search, Search::All(..)) {
            return self.write_next_solution(page, index, product);
        }
        let (entry, outcome, rules) =
            (page.entry(index), &self.outcomes[index], self.solver.settings().rules);
        let detail = match entry.puzzle() {
            Ok(puzzle) => Detail::of_search(outcome.verdict(puzzle, rules), puzzle, rules),
            Err(fault) => Some(Detail::Malformed(fault)),
        };
        let verdict = product.judge(&entry, detail);
        product.tally.guesses += outcome.guesses();
        let solution = outcome.solution().filter(|_| verdict == Verdict::Ok).ok_or(verdict);
        page.writers[0].solution(&mut product.sheets[0], &entry, solution);
        true
    }
}

impl Solving {
    fn write_next_solution(
        &mut self,
        page: &Page<'_>,
        index: usize,
        product: &mut Product,
    ) -> bool {
        let Search::All(enumerator, limit) = &mut self.search else { return true };
        let Some(event) = enumerator.next(&mut self.solver, page.batch.grids()) else {
            return true;
        };
        let (entry, writer) = (page.entry(index), &page.writers[0]);
        let detail = match (event, entry.puzzle()) {
            (Event::Solution(solution), _) => {
                writer.solution(&mut product.sheets[0], &entry, Ok(&solution));
                return false;
            }
            (_, Err(fault)) => Some(Detail::Malformed(fault)),
            (Event::Finished { at_limit: true, .. }, _) => {
                product.tally.at_limit += 1;
                Some(Detail::AtLimit(*limit))
            }
            (Event::Finished { verdict, .. }, Ok(puzzle)) => {
                Detail::of_search(verdict, puzzle, self.solver.settings().rules)
            }
        };
        match product.judge(&entry, detail) {
            Verdict::Ok => {}
            verdict => writer.solution(&mut product.sheets[0], &entry, Err(verdict)),
        }
        true
    }
}

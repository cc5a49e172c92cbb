//! Every solution of every puzzle, in order and in bounded memory.
//!
//! A puzzle with few solutions has them collected and sorted. One with many is split on its first
//! blank into parts, which are treated the same way in ascending order.

use std::ops::Range;

use super::query::Query;
use super::{Outcome, Puzzle, Solver};
use crate::grid::{Digit, Grid};
use crate::verdict::Verdict;

/// A part with more solutions than this is split.
const PART: u64 = 512;
/// About how many solutions are collected at once.
const GROUP: u64 = 4096;

/// What happens to a puzzle. Its last event is `Finished`.
#[derive(Clone, Copy)]
pub enum Event {
    /// The next solution.
    Solution(Grid),
    /// There are no more events. The verdict is `Ok` for any number of solutions above 0.
    Finished { verdict: Verdict, at_limit: bool },
}

/// A puzzle, or what remains of it once its first blanks are filled.
struct Part<P> {
    puzzle: usize,
    grid: P,
    /// Its solutions, counted up to one more than can be collected.
    found: Outcome,
}

/// An enumeration that gives one event at a time.
pub struct Enumerator<P = Grid> {
    /// The most solutions to give for a puzzle.
    limit: u64,
    /// Whether those may be any, so that one search finds them.
    any_will_do: bool,
    /// The parts still to do, the next one last.
    pending: Vec<Part<P>>,
    /// The places in `pending` of the parts whose solutions are collected.
    collected: Range<usize>,
    /// The puzzle of the part under way, and which collected solutions it has yet to give.
    current: Option<(usize, Range<usize>)>,
    /// For the puzzle under way: the solutions given and the guesses made.
    progress: Outcome,
    grids: Vec<P>,
    outcomes: Vec<Outcome>,
    solutions: Vec<(usize, Grid)>,
}

impl<P: Puzzle> Enumerator<P> {
    /// Gives up to `limit` solutions for a puzzle, or all for 0; the smallest ones if asked.
    pub fn new(limit: u64, smallest: bool) -> Self {
        let limit = if limit == 0 { u64::MAX } else { limit };
        Self {
            limit,
            any_will_do: !smallest && limit <= GROUP,
            pending: Vec::new(),
            collected: 0..0,
            current: None,
            progress: Outcome::default(),
            grids: Vec::new(),
            outcomes: Vec::new(),
            solutions: Vec::new(),
        }
    }

    /// Takes on a batch.
    pub fn start(&mut self, solver: &mut Solver, puzzles: &[P]) {
        let outcomes = solver.count_into(puzzles, self.count_limit(), &mut self.outcomes);
        self.collected = 0..0;
        let parts = puzzles.iter().zip(&*outcomes).enumerate().rev();
        self.pending.extend(parts.map(|(puzzle, (&grid, &found))| Part { puzzle, grid, found }));
    }

    /// The next event, puzzle by puzzle, until every one has finished.
    pub fn next(&mut self, solver: &mut Solver, puzzles: &[P]) -> Option<Event> {
        loop {
            if let Some((puzzle, solutions)) = &mut self.current {
                let puzzle = *puzzle;
                if let Some(index) = solutions.next() {
                    return Some(Event::Solution(self.solutions[index].1));
                }
                if let Some(finished) = self.end_part(solver, puzzle, &puzzles[puzzle]) {
                    return Some(finished);
                }
            }
            let next = self.pending.last()?;
            if self.must_split(next) {
                self.split(solver);
            } else if self.collected.contains(&(self.pending.len() - 1)) {
                self.begin_part(solver);
            } else {
                self.collect(solver);
            }
        }
    }

    fn count_limit(&self) -> u64 {
        if self.any_will_do { self.limit } else { PART + 1 }
    }

    fn must_split(&self, part: &Part<P>) -> bool {
        !self.any_will_do && part.found.solutions > PART
    }

    /// Replaces the next part by one for each digit that its first blank may take.
    fn split(&mut self, solver: &mut Solver) {
        let Some(Part { puzzle, grid, found }) = self.pending.pop() else { return };
        let Some(cell) = grid.to_grid().first_blank() else { return };
        self.collected = 0..0;
        self.progress.charge(&found, solver.budget());
        if self.progress.gave_up {
            self.current = Some((puzzle, 0..0));
            return;
        }
        let geometry = solver.settings().rules.geometry();
        let digits = Digit::all().rev().filter(|&digit| grid.fits(geometry, cell, digit));
        self.grids.clear();
        self.grids.extend(digits.map(|digit| grid.with_clue(cell, digit)));
        let outcomes = solver.count_into(&self.grids, PART + 1, &mut self.outcomes);
        self.pending.extend(self.grids.iter().zip(&*outcomes).map(|(&grid, &found)| Part {
            puzzle,
            grid,
            found,
        }));
    }

    /// Lists the solutions of the next few parts in order, each with its part's place in `pending`.
    fn collect(&mut self, solver: &mut Solver) {
        let mut total = 0;
        let ready = self.pending.iter().rev().take_while(|part| {
            let fits = total < GROUP && !self.must_split(part);
            total += part.found.solutions.max(1);
            fits
        });
        self.collected = self.pending.len() - ready.count()..self.pending.len();
        let (limit, first, solutions) =
            (self.count_limit(), self.collected.start, &mut self.solutions);
        self.grids.clear();
        self.grids.extend(self.pending[first..].iter().map(|part| part.grid));
        self.outcomes.resize(self.grids.len(), Outcome::default());
        solutions.clear();
        let each = &mut |part: usize, grid: &Grid| solutions.push((first + part, *grid));
        solver.answer(Query {
            each: Some(each),
            ..solver.query(&self.grids, limit, &mut self.outcomes)
        });
        let firsts = (first..).zip(&self.outcomes);
        solutions.extend(firsts.filter_map(|(part, outcome)| Some((part, *outcome.solution()?))));
        solutions.sort_unstable();
    }

    fn begin_part(&mut self, solver: &Solver) {
        let Some(Part { puzzle, found, .. }) = self.pending.pop() else { return };
        self.progress.charge(&found, solver.budget());
        let first = self.solutions.partition_point(|&(part, _)| part < self.pending.len());
        let end = self.solutions.partition_point(|&(part, _)| part <= self.pending.len());
        // A cancelled solver collects fewer solutions than it had counted.
        self.progress.gave_up |= ((end - first) as u64) < found.solutions;
        let wanted = if self.progress.gave_up {
            0
        } else {
            found.solutions.min(self.limit - self.progress.solutions)
        };
        self.progress.solutions += wanted;
        self.current = Some((puzzle, first..first + wanted as usize));
    }

    /// Finishes the puzzle too if it has no more to give.
    fn end_part(&mut self, solver: &Solver, puzzle: usize, grid: &P) -> Option<Event> {
        self.current = None;
        let at_limit = self.progress.solutions == self.limit;
        if at_limit || self.progress.gave_up {
            while self.pending.pop_if(|part| part.puzzle == puzzle).is_some() {}
        }
        self.pending.last().is_none_or(|part| part.puzzle != puzzle).then(|| {
            let total = std::mem::take(&mut self.progress);
            let verdict = Outcome { solutions: total.solutions.min(1), ..total }
                .verdict(&grid.to_grid(), solver.settings().rules);
            Event::Finished { verdict, at_limit }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cancel::Cancel;

    #[test]
    fn a_cancel_between_counting_and_collecting_gives_up() {
        let cancel = Cancel::new();
        let (mut solver, puzzles) = (Solver::new().cancelled_by(&cancel), [Grid::EMPTY]);
        let mut enumerator = Enumerator::new(1000, false);
        enumerator.start(&mut solver, &puzzles);
        cancel.cancel();
        let last = std::iter::from_fn(|| enumerator.next(&mut solver, &puzzles)).last();
        assert!(matches!(
            last,
            Some(Event::Finished { verdict: Verdict::GaveUp, at_limit: false })
        ));
    }
}

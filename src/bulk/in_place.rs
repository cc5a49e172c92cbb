//! Solving straight from one slice into another, without the pipeline.

use std::sync::Mutex;

use super::Bulk;
use crate::batch::Batch;
use crate::error::Error;
use crate::grids::GridSlice;
use crate::rules::Game;
use crate::search::{Goal, Searcher};
use crate::shape::Shape;
use crate::threads::Threads;
use crate::verdict::Verdict;

impl Bulk {
    /// Has `put` store the result of each puzzle in that puzzle's own `width` slots.
    pub(super) fn solve_in_place<T: Send>(
        &self,
        puzzles: GridSlice<'_>,
        goal: Goal,
        slots: &mut [T],
        width: usize,
        put: impl Fn(&mut [T], Result<&[u8], Verdict>) + Sync,
    ) -> Result<(), Error> {
        if let Goal::All { .. } = goal {
            return Err(Error::usage(
                "solve_into stores one solution for each puzzle; use solve_each for Goal::All",
            ));
        }
        let cancel = &self.control.cancel;
        let game = Game { rules: self.settings.rules, shape: puzzles.shape() };
        game.check()?;
        let threads = Threads::new(self.control.threads);
        // Fewer 9x9 puzzles than this leave lanes idle, while a single larger one may take long.
        let fewest = if game.shape.size() <= Shape::CLASSIC.size() { 256 } else { 1 };
        let unsolved = Mutex::new((0, slots));
        let next_batch = || {
            let (start, slots) = &mut *unsolved.lock().ok()?;
            // Batches shrink towards the end, so that the threads finish together.
            let left = puzzles.len() - *start;
            let share =
                (left / (2 * threads.count - 1)).clamp(fewest, Batch::capacity_for(game.shape));
            let batch = *start..*start + share.min(left);
            *start = batch.end;
            let slots = slots.split_off_mut(..batch.len() * width)?;
            (left > 0 && !cancel.is_cancelled()).then(|| (puzzles.range(batch), slots))
        };
        let work = || {
            let mut searcher = Searcher::cancelled_by(self.settings, cancel);
            while let Some((puzzles, slots)) = next_batch() {
                searcher.solve(puzzles.into(), goal);
                for (index, slots) in slots.chunks_exact_mut(width).enumerate() {
                    let found = searcher.found(index);
                    let verdict = found.verdict(&puzzles[index], game);
                    put(slots, found.solution.filter(|_| verdict == Verdict::Ok).ok_or(verdict));
                }
            }
        };
        if threads.count == 1 {
            work();
        } else {
            let pool =
                threads.pool().map_err(|error| Error::io("cannot start the threads", error))?;
            pool.broadcast(|_| work());
        }
        cancel.check()
    }
}

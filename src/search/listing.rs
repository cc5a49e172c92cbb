//! Every solution of every puzzle of a batch, one at a time.

use super::{Found, Puzzles, Searcher};
use crate::grid::Grid;
use crate::grids::Grids;
use crate::pencilmarks::Pencilmarks;
use crate::solver::general::{Listing, Tally};
use crate::solver::{Enumerator, Event};
use crate::verdict::Verdict;

/// What comes next for the puzzle under way.
pub enum Listed {
    Solution,
    /// It has no more. The verdict is `Ok` for any number of solutions above 0.
    Finished {
        verdict: Verdict,
        at_limit: bool,
    },
}

/// A listing that is under way. Every call must be given the same puzzles.
pub enum Solutions {
    Classic(Enumerator<Grid>),
    Pencilmarks(Enumerator<Pencilmarks>),
    /// With the index of the puzzle under way.
    Other(Listing, usize),
}

impl Solutions {
    /// Lists up to `limit` solutions of each puzzle, or all for 0; the smallest ones if asked.
    pub fn start(
        searcher: &mut Searcher,
        puzzles: Puzzles<'_>,
        limit: u64,
        smallest: bool,
    ) -> Self {
        match puzzles {
            Puzzles::Classic(grids) => {
                let mut enumerator = Enumerator::new(limit, smallest);
                enumerator.start(searcher.solver.get(), grids);
                Self::Classic(enumerator)
            }
            Puzzles::Pencilmarks(pencilmarks) => {
                let mut enumerator = Enumerator::new(limit, smallest);
                enumerator.start(searcher.solver.get(), pencilmarks);
                Self::Pencilmarks(enumerator)
            }
            Puzzles::Other(grids) => {
                let mut listing = Listing::new(limit, smallest);
                grids.get(0).into_iter().for_each(|first| listing.start(first));
                Self::Other(listing, 0)
            }
        }
    }

    /// The next event, puzzle by puzzle, until all have finished. A solution is added to `solutions`.
    #[inline]
    pub fn next(
        &mut self,
        searcher: &mut Searcher,
        puzzles: Puzzles<'_>,
        solutions: &mut Grids,
    ) -> Option<Listed> {
        let event = match (self, puzzles) {
            (Self::Classic(enumerator), Puzzles::Classic(grids)) => {
                enumerator.next(searcher.solver.get(), grids)
            }
            (Self::Pencilmarks(enumerator), Puzzles::Pencilmarks(pencilmarks)) => {
                enumerator.next(searcher.solver.get(), pencilmarks)
            }
            (Self::Other(listing, index), Puzzles::Other(grids)) => {
                let (puzzle, game) = (grids.get(*index)?, searcher.game(grids.shape()));
                if let Some(solution) = listing.next(&mut searcher.general(game.shape).solver) {
                    solutions.push(solution);
                    return Some(Listed::Solution);
                }
                let tally =
                    Tally { solutions: listing.tally().solutions.min(1), ..listing.tally() };
                let verdict = Found { tally, solution: None }.verdict(puzzle, game);
                let at_limit = listing.is_at_limit();
                *index += 1;
                grids.get(*index).into_iter().for_each(|next| listing.start(next));
                Some(Event::Finished { verdict, at_limit })
            }
            _ => unreachable!("a listing stays with its puzzles"),
        };
        Some(match event? {
            Event::Solution(solution) => {
                solutions.classic_mut().push(solution);
                Listed::Solution
            }
            Event::Finished { verdict, at_limit } => Listed::Finished { verdict, at_limit },
        })
    }
}

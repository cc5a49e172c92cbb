//! Taking in the puzzles of a batch: solving runs of easy ones at once, and giving the others lanes.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::board::Board;
use super::easy;
use super::list::LaneList;
use super::narrow::NarrowSearches;
use super::plane::LANES;
use super::sparse::{SPARSE_CLUES, SparsePuzzles};
use super::variants::Support;
use crate::solver::puzzle::Puzzles;
use crate::solver::query::{Outcome, Query};

/// How many puzzles of a run are looked at to decide on the shortcut.
const SAMPLE: usize = 4;
/// The shortcut is not tried if those all have fewer clues than this.
const EASY_CLUES: usize = 30;
/// The shortcut costs two thirds of a step, so it pays if it leaves no more unsolved than this.
const MOST_UNSOLVED: usize = LANES / 3;

/// The puzzles of a batch that have no lane yet.
pub struct Intake {
    /// The first puzzle that has not been looked at.
    next: usize,
    /// Whether the shortcut for easy puzzles has paid so far in this batch.
    tries_shortcut: bool,
    /// The puzzles that the shortcut left unsolved.
    unsolved: LaneList<usize>,
}

impl Intake {
    pub fn new() -> Self {
        Self { next: 0, tries_shortcut: true, unsolved: LaneList::new() }
    }

    /// Admits puzzles until the narrow searches or the sparse puzzles have no free lane, or no
    /// puzzle is left.
    #[simd]
    pub fn admit<S: Simd>(
        &mut self,
        simd: S,
        board: &mut Board<S>,
        supports: &[Support],
        query: &mut Query<'_>,
        narrow: &mut NarrowSearches,
        sparse: &mut SparsePuzzles,
    ) {
        while !narrow.is_full() && sparse.assignment.used < LANES {
            let puzzle = if let Some(puzzle) = self.unsolved.pop() {
                puzzle
            } else if self.tries_shortcut {
                self.try_shortcut(simd, board, supports, query);
                continue;
            } else if self.next < query.puzzles.len() {
                self.next += 1;
                self.next - 1
            } else {
                return;
            };
            // Searches end out of order. Writing in order now lets the processor prefetch.
            query.outcomes[puzzle] = Outcome::default();
            if query.puzzles.clues(puzzle) <= SPARSE_CLUES {
                sparse.admit(simd, query, puzzle);
            } else {
                narrow.admit(simd, query, puzzle);
            }
        }
    }

    #[inline(always)]
    fn try_shortcut<S: Simd>(
        &mut self,
        simd: S,
        board: &mut Board<S>,
        supports: &[Support],
        query: &mut Query<'_>,
    ) {
        let Puzzles::Grids(grids) = query.puzzles else {
            self.tries_shortcut = false;
            return;
        };
        let first = self.next;
        self.tries_shortcut = query.ruled_out.is_empty()
            && first + LANES <= grids.len()
            && grids[first..first + SAMPLE].iter().any(|puzzle| puzzle.clues() >= EASY_CLUES);
        if self.tries_shortcut {
            let outcomes = &mut query.outcomes[first..];
            for lane in easy::solve(simd, board, &grids[first..], outcomes, supports).lanes() {
                self.unsolved.push(first + lane);
            }
            self.next += LANES;
            self.tries_shortcut = self.unsolved.len() <= MOST_UNSOLVED;
        }
    }
}

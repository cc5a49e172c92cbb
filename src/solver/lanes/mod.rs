//! The fast engine: 256 positions at a time, one in each bit of a vector.
//!
//! ```text
//!   nodes, 96 bytes each                     the board: 729 planes of 256 bits
//!
//!            r1c1   r1c2       r9c9                     lane 0  1  2       255
//!   node 0  |1.3..8|.2..9| .. |..4.|  transpose   1 in r1c1 | 1  0  1  ..  0 |
//!   node 1  |..5...|1..7.| .. |.2..|  <-------->  1 in r1c2 | 0  1  0  ..  1 |
//!    ..                                            ..
//!   node 255                                      9 in r9c9 | 0  0  1  ..  0 |
//! ```
//!
//! A node is one position in the search of one puzzle. A step transposes up to 256 nodes
//! into planes. There a cell or a digit is just a choice of vector, so three rounds of propagation
//! need no branch, shuffle or table, and waste no bit. Transposed back, each node is dropped,
//! counted as a solution, kept for another step, or split by a guess. In a search with many
//! solutions, those of a small node are counted all at once, by templates.
//!
//! A puzzle passes through these stages, and leaves as soon as it is answered:
//!
//! ```text
//!   Intake ──┬───────────────────┬──► NarrowSearches ──► Scheduler
//!            └──► SparsePuzzles ─┘    one lane each      many lanes each
//! ```
//!
//! What happens to a node depends on its own puzzle alone. Results are therefore the same in any
//! batch and on any processor.

// Several arrays share each index, and loops over constant ranges are the ones that unroll.
#![allow(clippy::needless_range_loop)]

mod assess;
mod assignment;
mod board;
mod counter;
mod easy;
mod failures;
mod intake;
mod interchangeable;
mod list;
mod narrow;
mod node;
mod places;
mod plane;
mod pool;
mod scheduler;
mod search;
mod singles;
mod sparse;
mod step;
mod suggest;
mod sweep;
mod templates;
#[cfg(test)]
mod tests;
mod transpose;
mod triads;
mod variants;

use fearless_simd::{Level, Simd, dispatch};

use self::board::Board;
use self::intake::Intake;
use self::narrow::{NARROW_NODES, NarrowSearches};
use self::plane::LANES;
use self::pool::Pool;
use self::scheduler::{Scheduler, WaitingSearches};
use self::sparse::SparsePuzzles;
use self::step::step;
use self::variants::Support;
use super::query::Query;
use crate::cancel::Cancel;
use crate::rules::Rules;

/// The engine and all the memory it needs.
pub struct Lanes {
    level: Level,
    supports: Vec<Support>,
    sparse: SparsePuzzles,
    narrow: NarrowSearches,
    waiting: WaitingSearches,
    scheduler: Scheduler,
    pool: Pool,
}

impl Lanes {
    pub fn new(level: Level, rules: Rules) -> Self {
        Self {
            level,
            supports: variants::supports(rules),
            sparse: SparsePuzzles::new(),
            narrow: NarrowSearches::new(),
            waiting: WaitingSearches::with_capacity(2 * LANES),
            scheduler: Scheduler::new(rules),
            pool: Pool::new(),
        }
    }

    /// Answers a query. Once `cancel` is on, every search gives up within a few guesses.
    pub fn run(&mut self, query: &mut Query<'_>, cancel: &Cancel) {
        dispatch!(self.level, simd => self.run_with(simd, query, cancel));
    }

    #[inline(always)]
    fn run_with<S: Simd>(&mut self, simd: S, query: &mut Query<'_>, cancel: &Cancel) {
        let Self { supports, sparse, narrow, waiting, scheduler, pool, .. } = self;
        let board = &mut Board::new(simd);
        let mut intake = Intake::new();
        loop {
            if cancel.is_cancelled() {
                query.max_guesses = 0;
            }
            // The scheduler goes first if it is sure to fill the lanes, or if the pool is nearly full.
            if scheduler.search_count() + waiting.len() < LANES && pool.has_space_for(NARROW_NODES)
            {
                sparse.hand_over(simd, query, narrow);
                if narrow.hand_over_long(query, pool, waiting) {
                    continue;
                }
                intake.admit(simd, board, supports, query, narrow, sparse);
                if narrow.is_full() {
                    let status = step(simd, board, &mut narrow.nodes, &narrow.assignment, supports);
                    narrow.advance(simd, &status, query);
                    continue;
                }
                if sparse.assignment.used > 0 {
                    let status = step(simd, board, &mut sparse.nodes, &sparse.assignment, supports);
                    sparse.advance(simd, &status, query);
                    continue;
                }
                // No puzzle is left to fill the lanes of the narrow searches.
                narrow.hand_over_all(query, pool, waiting);
            }
            scheduler.assign_lanes(simd, query, pool, waiting);
            if scheduler.assignment.used == 0 {
                return;
            }
            let status = step(simd, board, &mut pool.nodes, &scheduler.assignment, supports);
            scheduler.advance(simd, &status, query, pool);
        }
    }
}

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
//! A node is one position in the search of one puzzle. A step deals up to 256 nodes to the lanes
//! and transposes them into planes. There a cell or a digit is just a choice of vector, so three
//! rounds of propagation need no branch, shuffle or table, and waste no bit. Transposed back, each
//! node is dropped, counted as a solution, kept for another step, or split by a guess.
//!
//! What happens to a node depends on its own puzzle alone. Results are therefore the same in any
//! batch and on any processor.

// Several arrays share each index, and loops over constant ranges are the ones that unroll.
#![allow(clippy::needless_range_loop)]

mod assess;
mod blame;
mod board;
mod node;
mod plane;
mod pool;
mod propagate;
mod search;
mod task;
mod transpose;
mod triads;
mod variants;

use fearless_simd::{Level, Simd, dispatch};

use self::board::Board;
use self::plane::{Plane, all};
use self::search::Search;
use self::variants::Support;
use super::query::Query;
use crate::rules::Rules;

/// Rounds of propagation in a step. Fewer take more steps, and more idle in lanes that stalled.
const ROUNDS: usize = 3;

/// The engine and all the memory it needs.
pub struct Lanes {
    level: Level,
    supports: Vec<Support>,
    search: Search,
}

impl Lanes {
    pub fn new(level: Level, rules: Rules) -> Self {
        Self { level, supports: variants::supports(rules), search: Search::new() }
    }

    /// Answers a query.
    pub fn run(&mut self, query: &mut Query<'_>) {
        dispatch!(self.level, simd => self.run_with(simd, query));
    }

    #[inline(always)]
    fn run_with<S: Simd>(&mut self, simd: S, query: &mut Query<'_>) {
        let (mut board, mut waiting) = (Board::new(simd), 0..query.puzzles.len());
        loop {
            self.search.deal(simd, query, &mut waiting);
            let Search { pool, hand, .. } = &self.search;
            if hand.used == 0 {
                return;
            }
            board.load(simd, &pool.nodes, hand.nodes());
            let alive = self.propagate(simd, &mut board);
            let Search { pool, hand, .. } = &mut self.search;
            let status = assess::assess(simd, &mut board, alive, hand.used);
            board.store(simd, &mut pool.nodes, hand.nodes());
            self.search.advance(simd, &status, query);
        }
    }

    /// Returns the lanes in which no contradiction came up.
    #[inline(always)]
    fn propagate<S: Simd>(&self, simd: S, board: &mut Board<S>) -> Plane<S> {
        let (mut alive, wary) = (all(simd), &self.search.hand.wary);
        propagate::begin(simd, board);
        for round in 0..ROUNDS {
            if round == 1 && !wary.is_empty() {
                alive &= triads::fill(simd, board, wary);
            }
            alive &= propagate::round(simd, board);
            if !self.supports.is_empty() {
                variants::remove_unsupported(simd, board, &self.supports);
            }
        }
        alive
    }
}

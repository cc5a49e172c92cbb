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
//! node is dropped, counted as a solution, kept for another step, or split by a guess. A puzzle's
//! first step belongs to the [`Opening`], and the others to the [`Scheduler`].
//!
//! What happens to a node depends on its own puzzle alone. Results are therefore the same in any
//! batch and on any processor.

// Several arrays share each index, and loops over constant ranges are the ones that unroll.
#![allow(clippy::needless_range_loop)]

mod assess;
mod blame;
mod board;
mod hand;
mod list;
mod node;
mod opening;
mod plane;
mod pool;
mod scheduler;
mod search;
mod singles;
mod sweep;
mod transpose;
mod triads;
mod variants;

use fearless_simd::{Level, Simd, dispatch};

use self::assess::LaneStatus;
use self::board::Board;
use self::hand::Hand;
use self::opening::Opening;
use self::plane::all;
use self::pool::Pool;
use self::scheduler::Scheduler;
use self::variants::Support;
use super::query::Query;
use crate::rules::Rules;

/// The engine and all the memory it needs.
pub struct Lanes {
    level: Level,
    supports: Vec<Support>,
    pool: Pool,
    hand: Hand,
    opening: Opening,
    scheduler: Scheduler,
}

impl Lanes {
    pub fn new(level: Level, rules: Rules) -> Self {
        Self {
            level,
            supports: variants::supports(rules),
            pool: Pool::new(),
            hand: Hand::new(),
            opening: Opening::new(),
            scheduler: Scheduler::new(),
        }
    }

    /// Answers a query.
    pub fn run(&mut self, query: &mut Query<'_>) {
        dispatch!(self.level, simd => self.run_with(simd, query));
    }

    #[inline(always)]
    fn run_with<S: Simd>(&mut self, simd: S, query: &mut Query<'_>) {
        let Self { supports, pool, hand, opening, scheduler, .. } = self;
        let mut board = Board::new(simd);
        opening.rewind();
        loop {
            pool.prepare_step();
            let is_opening = opening.deal(simd, query, pool, hand);
            if !is_opening {
                scheduler.deal(simd, query, pool, hand, &mut opening.survivors);
            }
            if hand.used == 0 {
                return;
            }
            let status = step(simd, &mut board, pool, hand, supports);
            if is_opening {
                opening.advance(simd, &status, query, pool, hand);
            } else {
                scheduler.advance(simd, &status, query, pool, hand);
            }
        }
    }
}

/// Propagates in the nodes of a hand.
#[inline(always)]
fn step<S: Simd>(
    simd: S,
    board: &mut Board<S>,
    pool: &mut Pool,
    hand: &Hand,
    supports: &[Support],
) -> LaneStatus {
    let mut alive = all(simd);
    board.load(simd, &pool.nodes, hand.groups());
    for round in 0..hand.rounds {
        if round == 1 && !hand.wary.is_empty() {
            alive &= triads::fill(simd, board, &hand.wary);
        }
        if round % 2 == 0 {
            singles::place_naked(simd, board);
        }
        alive &= sweep::sweep_digits(simd, board);
        if !supports.is_empty() {
            variants::remove_unsupported(simd, board, supports);
        }
    }
    let status = assess::assess(simd, board, alive, hand.used);
    board.store(simd, &mut pool.nodes, hand.groups());
    status
}

//! Every puzzle's first step, taken with other fresh puzzles of its class.
//!
//! Easy puzzles end there and never need a place in the search. Sparse ones propagate for long
//! before their first guess, so they have steps of their own with more rounds between transpositions.

use std::collections::VecDeque;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::assess::Status;
use super::hand::{Hand, ROUNDS};
use super::plane::{LANES, LaneSet};
use super::pool::Pool;
use super::task::{Task, is_sparse};
use crate::solver::query::Query;

/// The rounds of the first step, by class: for most puzzles, and for sparse ones.
const FIRST_ROUNDS: [usize; 2] = [ROUNDS, 10];

/// The puzzles of a batch on their way to the search.
pub struct Opening {
    /// The first puzzle that is in no class yet.
    next: usize,
    /// By class: the puzzles that wait for a hand to fill.
    classes: [Vec<usize>; FIRST_ROUNDS.len()],
    /// The puzzle in each lane.
    dealt: Vec<usize>,
    /// The tasks of the puzzles that need more than their first step.
    pub survivors: VecDeque<Task>,
}

impl Opening {
    pub fn new() -> Self {
        Self {
            next: 0,
            classes: std::array::from_fn(|_| Vec::with_capacity(LANES)),
            dealt: Vec::with_capacity(LANES),
            survivors: VecDeque::with_capacity(2 * LANES),
        }
    }

    /// Starts on a new batch.
    pub fn rewind(&mut self) {
        self.next = 0;
    }

    /// Whether every puzzle of the batch has had its first step.
    #[inline(always)]
    pub fn is_over(&self, query: &Query<'_>) -> bool {
        self.next == query.puzzles.len() && self.classes.iter().all(Vec::is_empty)
    }

    /// Deals fresh puzzles, if the search could run short of tasks. Returns whether it did.
    #[simd]
    pub fn deal<S: Simd>(
        &mut self,
        simd: S,
        query: &Query<'_>,
        pool: &mut Pool,
        hand: &mut Hand,
    ) -> bool {
        if self.survivors.len() >= LANES || !pool.is_roomy() {
            return false;
        }
        let Some(class) = self.fill_a_class(query) else { return false };
        self.dealt.clear();
        std::mem::swap(&mut self.dealt, &mut self.classes[class]);
        for (node, &puzzle) in hand.nodes.iter_mut().zip(&self.dealt) {
            *node = pool.root(simd, query, puzzle);
        }
        hand.close(self.dealt.len(), LaneSet::default(), FIRST_ROUNDS[class]);
        true
    }

    /// Sorts puzzles until one class fills a hand. At the end of the batch, any that is left will do.
    #[inline(always)]
    fn fill_a_class(&mut self, query: &Query<'_>) -> Option<usize> {
        for (at, puzzle) in query.puzzles.iter().enumerate().skip(self.next) {
            let class = usize::from(is_sparse(puzzle));
            self.classes[class].push(at);
            if self.classes[class].len() == LANES {
                self.next = at + 1;
                return Some(class);
            }
        }
        self.next = query.puzzles.len();
        self.classes.iter().position(|puzzles| !puzzles.is_empty())
    }

    /// Answers the puzzles that the step settled, and makes tasks of the others.
    #[simd]
    pub fn advance<S: Simd>(
        &mut self,
        simd: S,
        status: &Status,
        query: &mut Query<'_>,
        pool: &mut Pool,
        hand: &Hand,
    ) {
        let at = |lane: usize| (hand.nodes[lane], Task::new(self.dealt[lane]));
        status.solved.for_each(
            #[inline(always)]
            |lane| {
                let (id, mut task) = at(lane);
                task.count_solution(simd, pool, id, query);
                task.report(query);
            },
        );
        status.dead.for_each(
            #[inline(always)]
            |lane| {
                let (id, task) = at(lane);
                pool.release(id);
                task.report(query);
            },
        );
        status.stalled.for_each(
            #[inline(always)]
            |lane| {
                let (id, mut task) = at(lane);
                task.guess(pool, id, status.suggestion(simd, lane, &pool.nodes[id.index()]));
                self.survivors.push_back(task);
            },
        );
        status.moving.for_each(
            #[inline(always)]
            |lane| {
                let (id, mut task) = at(lane);
                pool.push(&mut task.stack, id);
                self.survivors.push_back(task);
            },
        );
    }
}

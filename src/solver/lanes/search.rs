//! Dealing the nodes of many searches to the lanes, and what becomes of each after a step.

use std::collections::VecDeque;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::assess::Status;
use super::blame::Blame;
use super::hand::{Hand, ROUNDS};
use super::plane::{LANES, LaneSet};
use super::pool::Pool;
use super::task::Task;
use crate::solver::query::Query;

/// A place for a task. There are as many as lanes.
type Slot = u8;

/// The puzzles in flight.
pub struct Search {
    tasks: [Task; LANES],
    blames: [Blame; LANES],
    /// The slot that each lane works for.
    owners: [Slot; LANES],
    /// The slots in use, oldest first.
    queue: Vec<Slot>,
    idle: Vec<Slot>,
}

impl Search {
    pub fn new() -> Self {
        Self {
            tasks: [Task::default(); LANES],
            blames: [Blame::NONE; LANES],
            owners: [0; LANES],
            queue: Vec::with_capacity(LANES),
            idle: (0..=Slot::MAX).collect(),
        }
    }

    /// Retires the tasks that are over, serves the others oldest first, and gives the lanes left
    /// to waiting tasks. When the pool runs low only the oldest goes on, and it cannot run out.
    #[simd]
    pub fn deal<S: Simd>(
        &mut self,
        simd: S,
        query: &mut Query<'_>,
        pool: &mut Pool,
        hand: &mut Hand,
        waiting: &mut VecDeque<Task>,
    ) {
        let Self { tasks, blames, owners, queue, idle } = self;
        let (roomy, mut wary) = (pool.is_roomy(), LaneSet::default());
        let (mut used, mut kept) = (0, 0);
        for at in 0..queue.len() {
            let slot = queue[at];
            let task = &mut tasks[usize::from(slot)];
            if task.retire_if_over(pool, query) {
                idle.push(slot);
                continue;
            }
            if task.is_lost() {
                task.restart();
                blames[usize::from(slot)].restart(task.restarts);
                pool.clear(&mut task.stack);
                let root = pool.root(simd, query, task.puzzle);
                pool.push(&mut task.stack, root);
            }
            queue[kept] = slot;
            kept += 1;
            let end = used + task.width();
            if end <= LANES && (roomy || used == 0) {
                // The top node gets the last lane, so that its children end up on top again.
                for lane in (used..end).rev() {
                    (hand.nodes[lane], owners[lane]) = (pool.pop(&mut task.stack), slot);
                    if task.wary {
                        wary.insert(lane);
                    }
                }
                used = end;
            }
        }
        queue.truncate(kept);
        while (roomy || used == 0)
            && used < LANES
            && let Some(&slot) = idle.last()
            && let Some(mut task) = waiting.pop_front()
        {
            if !task.retire_if_over(pool, query) {
                (hand.nodes[used], owners[used]) = (pool.pop(&mut task.stack), slot);
                tasks[usize::from(slot)] = task;
                queue.extend(idle.pop());
                used += 1;
            }
        }
        hand.close(used, wary, ROUNDS);
    }

    /// Acts on every lane. One loop for each status leaves no branch to mispredict.
    #[simd]
    pub fn advance<S: Simd>(
        &mut self,
        simd: S,
        status: &Status,
        query: &mut Query<'_>,
        pool: &mut Pool,
        hand: &Hand,
    ) {
        let Self { tasks, blames, owners, .. } = self;
        let at = |lane: usize| (hand.nodes[lane], usize::from(owners[lane]));
        status.solved.for_each(
            #[inline(always)]
            |lane| {
                let (id, slot) = at(lane);
                tasks[slot].count_solution(simd, pool, id, query);
            },
        );
        status.dead.for_each(
            #[inline(always)]
            |lane| {
                let (id, slot) = at(lane);
                let task = &mut tasks[slot];
                if task.fail(&query.puzzles[task.puzzle]) {
                    blames[slot] = Blame::NONE;
                }
                if task.wary {
                    blames[slot].add(pool.guessed(id));
                }
                pool.release(id);
            },
        );
        status.stalled.for_each(
            #[inline(always)]
            |lane| {
                let (id, slot) = at(lane);
                let (task, node) = (&mut tasks[slot], &pool.nodes[id.index()]);
                let cell = if task.wary {
                    blames[slot].choose(simd, node)
                } else {
                    status.suggestion(simd, lane, node)
                };
                task.guess(pool, id, cell);
            },
        );
        status.moving.for_each(
            #[inline(always)]
            |lane| {
                let (id, slot) = at(lane);
                pool.push(&mut tasks[slot].stack, id);
            },
        );
    }
}

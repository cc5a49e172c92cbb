//! Dealing nodes to the lanes, and what becomes of each after a step.

use std::ops::Range;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::assess::Status;
use super::blame::Blame;
use super::plane::{LANES, LaneSet};
use super::pool::{NodeId, Pool};
use super::task::{MAX_STACK, Task};
use crate::grid::Grid;
use crate::solver::query::Query;

/// A place for a task. There are as many as lanes.
type Slot = u8;

/// What the lanes hold in one step.
pub struct Hand {
    nodes: [NodeId; LANES],
    owners: [Slot; LANES],
    /// How many lanes hold a node.
    pub used: usize,
    /// The lanes of wary tasks.
    pub wary: LaneSet,
}

impl Hand {
    /// The nodes in groups of 32 lanes, the last one filled up with spares.
    #[inline(always)]
    pub fn nodes(&self) -> &[[NodeId; 32]] {
        &self.nodes.as_chunks().0[..self.used.div_ceil(32)]
    }

    #[inline(always)]
    fn at(&self, lane: usize) -> (NodeId, usize) {
        (self.nodes[lane], usize::from(self.owners[lane]))
    }
}

/// The puzzles in flight.
pub struct Search {
    pub pool: Pool,
    pub hand: Hand,
    tasks: [Task; LANES],
    blames: [Blame; LANES],
    /// The slots in use, oldest first.
    queue: Vec<Slot>,
    idle: Vec<Slot>,
}

impl Search {
    pub fn new() -> Self {
        Self {
            pool: Pool::new(),
            hand: Hand {
                nodes: [NodeId::SPARE; LANES],
                owners: [0; LANES],
                used: 0,
                wary: LaneSet::default(),
            },
            tasks: [Task::default(); LANES],
            blames: [Blame::NONE; LANES],
            queue: Vec::with_capacity(LANES),
            idle: (0..=Slot::MAX).collect(),
        }
    }

    /// Retires the tasks that are over, serves the others oldest first, and gives the lanes left
    /// to waiting puzzles. When the pool runs low only the oldest goes on, and it cannot run out.
    #[simd]
    pub fn deal<S: Simd>(&mut self, simd: S, query: &mut Query<'_>, waiting: &mut Range<usize>) {
        let Self { pool, hand, tasks, blames, queue, idle } = self;
        let roomy = pool.room() > MAX_STACK + 2 * LANES;
        let (mut used, mut kept) = (0, 0);
        hand.wary = LaneSet::default();
        for at in 0..queue.len() {
            let slot = queue[at];
            let task = &mut tasks[usize::from(slot)];
            if task.is_over(query) {
                task.report(query);
                pool.clear(&mut task.stack);
                idle.push(slot);
                continue;
            }
            if task.is_lost() {
                task.restart();
                blames[usize::from(slot)].restart(task.restarts);
                pool.clear(&mut task.stack);
                let root = root(simd, pool, query, task.puzzle);
                pool.push(&mut task.stack, root);
            }
            queue[kept] = slot;
            kept += 1;
            let end = used + task.width();
            if end <= LANES && (roomy || used == 0) {
                // The top node gets the last lane, so that its children end up on top again.
                for lane in (used..end).rev() {
                    (hand.nodes[lane], hand.owners[lane]) = (pool.pop(&mut task.stack), slot);
                    if task.wary {
                        hand.wary.insert(lane);
                    }
                }
                used = end;
            }
        }
        queue.truncate(kept);
        while roomy
            && used < LANES
            && waiting.start < waiting.end
            && let Some(slot) = idle.pop()
        {
            tasks[usize::from(slot)] = Task::new(waiting.start);
            queue.push(slot);
            (hand.nodes[used], hand.owners[used]) = (root(simd, pool, query, waiting.start), slot);
            used += 1;
            waiting.start += 1;
        }
        hand.nodes[used..].fill(NodeId::SPARE);
        hand.used = used;
    }

    /// Acts on every lane. One loop for each status leaves no branch to mispredict.
    #[simd]
    pub fn advance<S: Simd>(&mut self, simd: S, status: &Status, query: &mut Query<'_>) {
        status.solved.for_each(
            #[inline(always)]
            |lane| self.count_solution(simd, lane, query),
        );
        status.dead.for_each(
            #[inline(always)]
            |lane| self.count_failure(lane, query),
        );
        status.stalled.for_each(
            #[inline(always)]
            |lane| self.guess(simd, lane, &status.unpaired),
        );
        status.moving.for_each(
            #[inline(always)]
            |lane| {
                let (id, slot) = self.hand.at(lane);
                self.pool.push(&mut self.tasks[slot].stack, id);
            },
        );
    }

    #[inline(always)]
    fn count_solution<S: Simd>(&mut self, simd: S, lane: usize, query: &mut Query<'_>) {
        let (id, slot) = self.hand.at(lane);
        let (task, node) = (&mut self.tasks[slot], &self.pool.nodes[id.index()]);
        if task.solutions == 0 {
            node.store(simd, &mut query.outcomes[task.puzzle].first);
        }
        if task.solutions < query.limit {
            task.solutions += 1;
            if let Some(each) = query.each.as_mut().filter(|_| task.solutions > 1) {
                let mut solution = Grid::EMPTY;
                node.store(simd, &mut solution);
                each(task.puzzle, &solution);
            }
        }
        self.pool.release(id);
    }

    #[inline(always)]
    fn count_failure(&mut self, lane: usize, query: &Query<'_>) {
        let (id, slot) = self.hand.at(lane);
        let task = &mut self.tasks[slot];
        if task.fail(&query.puzzles[task.puzzle]) {
            self.blames[slot] = Blame::NONE;
        }
        if task.wary {
            self.blames[slot].add(self.pool.guessed(id));
        }
        self.pool.release(id);
    }

    #[inline(always)]
    fn guess<S: Simd>(&mut self, simd: S, lane: usize, unpaired: &LaneSet) {
        let (id, slot) = self.hand.at(lane);
        let (task, node) = (&mut self.tasks[slot], &self.pool.nodes[id.index()]);
        let cell = if task.wary {
            self.blames[slot].choose(simd, node)
        } else if unpaired.has(lane) {
            Blame::NONE.choose(simd, node)
        } else {
            node.suggestion()
        };
        task.guesses += 1;
        self.pool.push_split(&mut task.stack, id, cell);
    }
}

/// A new node for the start of a puzzle's search.
#[inline(always)]
fn root<S: Simd>(simd: S, pool: &mut Pool, query: &Query<'_>, puzzle: usize) -> NodeId {
    let root = pool.take();
    let node = &mut pool.nodes[root.index()];
    node.load(simd, &query.puzzles[puzzle]);
    if let Some(&(cell, digit)) = query.ruled_out.get(puzzle) {
        node.remove(cell, digit);
    }
    root
}

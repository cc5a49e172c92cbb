//! Assigning the nodes of many searches to the lanes, and what becomes of each after a step.

use std::collections::VecDeque;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::assess::LaneStatus;
use super::assignment::{LaneAssignment, ROUNDS};
use super::counter::SolutionCounter;
use super::failures::FailureCounts;
use super::list::LaneList;
use super::places::TwoPlaces;
use super::plane::{LANES, LaneSet};
use super::pool::{NodeId, Pool};
use super::search::PuzzleSearch;
use super::suggest::suggested_guess;
use crate::rules::Rules;
use crate::solver::query::Query;

/// The searches that wait for a place in the scheduler.
pub type WaitingSearches = VecDeque<PuzzleSearch>;

/// How often the scheduler restarted a search.
#[cfg(test)]
#[derive(Clone, Copy, Debug, Default)]
pub struct RestartCounts {
    pub all: u64,
    /// When the search had found a solution.
    pub after_solution: u64,
}

/// A place for a search. There are as many as lanes.
type Slot = u8;

/// The searches that may use several lanes.
pub struct Scheduler {
    pub assignment: LaneAssignment,
    searches: [PuzzleSearch; LANES],
    failure_counts: [FailureCounts; LANES],
    /// The slot that each lane works for.
    owners: [Slot; LANES],
    /// The slots in use, oldest first.
    queue: LaneList<Slot>,
    idle: LaneList<Slot>,
    counter: SolutionCounter,
    #[cfg(test)]
    pub restarts: RestartCounts,
}

impl Scheduler {
    pub fn new(rules: Rules) -> Self {
        Self {
            assignment: LaneAssignment::new(ROUNDS),
            searches: [PuzzleSearch::default(); LANES],
            failure_counts: [FailureCounts::NONE; LANES],
            owners: [0; LANES],
            queue: LaneList::new(),
            idle: LaneList::every_lane(),
            counter: SolutionCounter::new(rules),
            #[cfg(test)]
            restarts: Default::default(),
        }
    }

    pub fn search_count(&self) -> usize {
        self.queue.len()
    }

    /// Serves the searches oldest first, and gives the lanes that are left to waiting ones. When
    /// the pool runs low only the oldest goes on, so the pool cannot run out.
    #[simd]
    pub fn assign_lanes<S: Simd>(
        &mut self,
        simd: S,
        query: &mut Query<'_>,
        pool: &mut Pool,
        waiting: &mut WaitingSearches,
    ) {
        let Self { assignment, searches, failure_counts, owners, queue, idle, .. } = self;
        pool.prepare_step();
        let most_searches = if pool.has_space_for(0) { LANES } else { 1 };
        let mut hard_lanes = LaneSet::default();
        let mut used = 0;
        for &slot in queue.iter().take(most_searches) {
            let search = &mut searches[usize::from(slot)];
            if search.should_restart() {
                #[cfg(test)]
                {
                    self.restarts.all += 1;
                    self.restarts.after_solution += search.solutions.min(1);
                }
                search.restart(simd, pool, query);
                if search.uses_failure_counts {
                    failure_counts[usize::from(slot)].restart(search.restarts);
                }
            }
            let end = used + search.width();
            if end > LANES {
                continue;
            }
            // The top node gets the last lane, so that its children end up on top again.
            for lane in (used..end).rev() {
                assignment.nodes[lane] = pool.pop(&mut search.stack);
                owners[lane] = slot;
            }
            if search.is_hard {
                (used..end).for_each(|lane| hard_lanes.insert(lane));
            }
            used = end;
        }
        while used < LANES
            && queue.len() < most_searches
            && let Some(waiter) = waiting.pop_front()
        {
            let slot = idle.pop().expect("a queue that is not full leaves a slot");
            let search = &mut searches[usize::from(slot)];
            *search = waiter;
            queue.push(slot);
            assignment.nodes[used] = pool.pop(&mut search.stack);
            owners[used] = slot;
            used += 1;
        }
        assignment.nodes[used..].fill(NodeId::DUMMY);
        assignment.used = used;
        assignment.counting_triads = hard_lanes;
    }

    /// Acts on every lane, then retires the searches that are over. One loop for each status
    /// leaves no branch to mispredict.
    #[simd]
    pub fn advance<S: Simd>(
        &mut self,
        simd: S,
        status: &LaneStatus,
        query: &mut Query<'_>,
        pool: &mut Pool,
    ) {
        let Self { assignment, searches, failure_counts, owners, queue, idle, counter, .. } = self;
        let at = |lane: usize| (assignment.nodes[lane], usize::from(owners[lane]));
        for (id, slot) in status.solved.lanes().map(at) {
            searches[slot].count_solution(simd, pool, id, query);
        }
        for (id, slot) in status.dead.lanes().map(at) {
            let search = &mut searches[slot];
            if search.fail() {
                failure_counts[slot] = FailureCounts::NONE;
            }
            if search.uses_failure_counts {
                failure_counts[slot].add(pool.nodes[id.index()].guessed());
            }
            pool.release(id);
        }
        for (id, slot) in status.stalled.lanes().map(at) {
            let search = &mut searches[slot];
            let node = &pool.nodes[id.index()];
            if search.has_many_solutions() && search.count_by_templates(simd, counter, node, query)
            {
                pool.release(id);
                continue;
            }
            let guess = if search.uses_failure_counts {
                let two_places =
                    search.guesses_by_places().then(|| TwoPlaces::of(node, search.interchangeable));
                failure_counts[slot].choose(simd, node, search.interchangeable, two_places.as_ref())
            } else {
                suggested_guess(simd, node)
            };
            search.guess(pool, id, guess);
        }
        for (id, slot) in status.moving.lanes().map(at) {
            pool.push(&mut searches[slot].stack, id);
        }

        let idle_before = idle.len();
        queue.move_to(idle, |slot| searches[usize::from(slot)].is_over(query));
        for &slot in &idle[idle_before..] {
            searches[usize::from(slot)].finish(pool, query);
        }
    }
}

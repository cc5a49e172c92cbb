//! A solver allocates nothing once it is built.

#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

mod common;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use ninefold::{Engine, Grid, Outcome, Rule, Rules, Verdict};

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: It hands every request to the system's allocator unchanged. Growing and zeroing go
// through `alloc` by default, so they are counted too.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: The caller upholds the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: The pointer came from `alloc` above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn solving_counting_and_checking_allocate_nothing() {
    let mut rng = fastrand::Rng::with_seed(1);
    let easy = common::mixed(common::EASY, 100, &mut rng);
    let slow_tail = common::grids(include_str!("data/slow-tail.csv"));
    let varied =
        [common::mixed(common::HARD, 600, &mut rng), slow_tail, vec![Grid::EMPTY; 20]].concat();
    for (engine, rules, puzzles) in [
        (Engine::Lanes, Rules::CLASSIC, &varied),
        (Engine::Lanes, Rules::CLASSIC.with(Rule::AntiKing), &varied),
        (Engine::Backtrack, Rules::CLASSIC, &easy),
    ] {
        let at_first = ALLOCATIONS.get();
        let (mut outcomes, mut verdicts) =
            (vec![Outcome::default(); puzzles.len()], vec![Verdict::Malformed; puzzles.len()]);
        let mut solver = common::solver(engine, rules);
        let once_built = ALLOCATIONS.get();
        assert!(once_built > at_first, "the allocator counts");

        solver.solve(puzzles, &mut outcomes);
        solver.count(puzzles, 2000, &mut outcomes);
        solver.check(puzzles, &mut verdicts);
        assert_eq!(ALLOCATIONS.get(), once_built, "{engine:?} under {rules:?}");
        assert!(verdicts.contains(&Verdict::Multiple) && verdicts.contains(&Verdict::Conflict));
    }
}

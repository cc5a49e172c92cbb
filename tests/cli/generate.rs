use std::collections::BTreeSet;

use ninefold::Cell;

use crate::common::{self, peer_solutions};
use crate::harness::*;

#[test]
fn puzzles_are_unique_and_minimal_by_an_independent_solver() {
    let out = pipe("generate -n 150 --seed 9 --to csv", "").exits(0);
    let (puzzles, solutions) = (column(&out, "puzzle"), column(&out, "solution"));
    assert_eq!(solutions.iter().collect::<BTreeSet<_>>().len(), 150);
    for (puzzle, solution) in puzzles.iter().map(|puzzle| grid(puzzle)).zip(&solutions) {
        assert_eq!(peer_solutions(&puzzle, 2), [grid(solution)]);
        for cell in Cell::all().filter(|&cell| puzzle.get(cell).is_some()) {
            let mut fewer = puzzle;
            fewer.set(cell, None);
            assert_eq!(peer_solutions(&fewer, 2).len(), 2, "{puzzle} without {cell}");
        }
    }
}

#[test]
fn a_seed_fixes_the_bytes() {
    let first = pipe("generate -n 60 --seed 2 -j1", "").exits(0);
    assert_eq!(pipe("generate -n 60 --seed 2 -j3 --chunk-size 500", "").exits(0), first);
    assert!(first.starts_with(&pipe("generate -n 7 --seed 2", "").exits(0)));
    assert_ne!(pipe("generate -n 60 --seed 3", "").exits(0), first);
    let unseeded = pipe("generate -n 3 -q", "");
    let flag = unseeded.err.trim().strip_prefix("ninefold: using ").unwrap().to_owned();
    assert_eq!(pipe(&format!("generate -n 3 {flag}"), "").exits(0), unseeded.exits(0));
}

#[test]
fn removal_stops_at_the_clues_asked_for_or_where_it_must() {
    assert!(
        common::grids(&pipe("generate -n 30 --clues 40", "").exits(0))
            .iter()
            .all(|puzzle| puzzle.clues() == 40)
    );
    let minimal = common::grids(&pipe("generate -n 30 --seed 2", "").exits(0));
    let above = minimal.iter().filter(|puzzle| puzzle.clues() > 24).count();
    let out = pipe("generate -n 30 --seed 2 --clues 24", "")
        .says(&format!("; {above} stayed minimal above 24 clues"))
        .exits(0);
    assert_eq!(
        common::grids(&out).iter().filter(|puzzle| puzzle.clues() == 24).count(),
        30 - above
    );
}

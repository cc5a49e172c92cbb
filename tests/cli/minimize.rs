use ninefold::Cell;

use crate::common::{self, peer_solutions};
use crate::harness::*;

#[test]
fn the_result_is_minimal_and_keeps_its_solution_by_an_independent_solver() {
    let mut puzzles = common::grids(common::EASY)[..40].to_vec();
    puzzles.push(grid(SOLUTION));
    let minimal = common::grids(&pipe("minimize --seed 1", lines(&puzzles)).exits(0));
    assert_eq!(minimal.len(), puzzles.len());
    for (puzzle, minimal) in puzzles.iter().zip(minimal) {
        assert_eq!(peer_solutions(&minimal, 2), peer_solutions(puzzle, 2));
        for cell in Cell::all().filter(|&cell| minimal.get(cell).is_some()) {
            assert_eq!(minimal.get(cell), puzzle.get(cell));
            let mut fewer = minimal;
            fewer.set(cell, None);
            assert_eq!(peer_solutions(&fewer, 2).len(), 2, "{minimal} without {cell}");
        }
    }
}

#[test]
fn the_seed_and_the_puzzle_alone_fix_the_result() {
    let input = lines(&common::grids(common::EASY)[..30]);
    let first = pipe("minimize --seed 1 -j1", &input).exits(0);
    let as_csv = format!("puzzle\r\n{}", input.replace('\n', "\r\n"));
    assert_eq!(pipe("minimize --seed 1 -j3 --chunk-size 300 --to lines", as_csv).exits(0), first);
    assert_ne!(pipe("minimize --seed 2", &input).exits(0), first);
}

#[test]
fn other_fields_stay_and_a_failed_record_keeps_its_puzzle() {
    let fuller = format!("{}{}", &SOLUTION[..40], &PUZZLE[40..]);
    let input =
        format!("id,puzzle,solution\na,{fuller},{SOLUTION}\nb,{MULTIPLE},{SOLUTION}\nc,12,\n");
    let out = pipe("minimize --seed 1", input).exits(1);
    assert_eq!(column(&out, "status"), ["ok", "multiple", "malformed"]);
    assert_eq!(column(&out, "solution"), [SOLUTION, SOLUTION, ""]);
    assert_eq!(column(&out, "puzzle")[1..], [MULTIPLE, "12"]);
    assert!(grid(&column(&out, "puzzle")[0]).clues() < 30);
}

#[test]
fn variant_rules_need_fewer_clues() {
    let roomy = pipe("generate -n 5 --seed 1 --clues 50 --rules diagonal", "").exits(0);
    let minimal = pipe("minimize --seed 1 --rules diagonal", roomy).exits(0);
    pipe("check --minimal --rules diagonal", &minimal).exits(0);
    pipe("check", &minimal).says("5 multiple").exits(1);
}

#[test]
fn a_mask_follows_the_clues() {
    let mask = |puzzle: &str| grid(puzzle).values().map(|value| u8::from(value > 0)).to_vec();
    let fuller = format!("{}{}", &SOLUTION[..40], &PUZZLE[40..]);
    let out = pipe(
        "minimize --seed 1",
        serde_json::json!({ "puzzle": fuller, "mask": mask(&fuller) }).to_string(),
    );
    let record: serde_json::Value = serde_json::from_str(&out.exits(0)).unwrap();
    assert_ne!(record["puzzle"], fuller);
    assert_eq!(record["mask"], serde_json::json!(mask(record["puzzle"].as_str().unwrap())));
}

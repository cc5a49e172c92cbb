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
    assert_eq!(pipe("generate -n 7 --seed 2", "").exits(0), first[..7 * 82]);
    assert_ne!(pipe("generate -n 60 --seed 3", "").exits(0), first);
    let unseeded = pipe("generate -n 3 -q", "");
    let flag = unseeded.err.trim().strip_prefix("ninefold: using ").unwrap().to_owned();
    let repeated = pipe(&format!("generate -n 3 {flag}"), "").exits(0);
    assert_eq!((repeated.lines().count(), &repeated), (3, &unseeded.exits(0)));
}

#[test]
fn removal_stops_at_the_clues_asked_for_or_where_it_must() {
    let roomy = common::grids(&pipe("generate -n 30 --seed 1 --clues 40", "").exits(0));
    assert_eq!(roomy.iter().map(|puzzle| puzzle.clues()).collect::<Vec<_>>(), [40; 30]);
    let ran = pipe("generate -n 30 --seed 2 --clues 24", "");
    let (above, at): (Vec<_>, Vec<_>) =
        common::grids(&ran.out).into_iter().partition(|puzzle| puzzle.clues() > 24);
    ran.says(&format!("; {} could not be reduced to 24 clues", above.len())).exits(0);
    assert!(!at.is_empty() && at.iter().all(|puzzle| puzzle.clues() == 24));
    pipe("check --minimal", lines(above)).exits(0);
}

#[test]
fn runs_with_one_seed_and_different_flags_share_no_solution_grid() {
    let demands =
        ["", "--clues 36", "--clues 37", "--max-clues 81", "--difficulty 0-", "--symmetry mirror"];
    let solutions = |demand: &str| {
        column(&pipe(&format!("generate -n 3 --seed 1 --to csv {demand}"), "").exits(0), "solution")
    };
    assert_eq!(BTreeSet::from_iter(demands.map(solutions).concat()).len(), 3 * demands.len());
    assert_eq!(solutions("--max-clues 81 --max-draws 9"), solutions("--max-clues 81"));
}

#[test]
fn a_filter_keeps_the_same_puzzles_on_any_number_of_threads() {
    let folder = Folder::new();
    let order = "generate -n 12 --seed 4 --symmetry mirror --difficulty hard,expert --max-clues 28";
    let kept = folder.run(&format!("{order} -j1 --stats s")).says(" drawn").exits(0);
    assert_eq!(folder.run(&format!("{order} -j3 --chunk-size 300 --stats t")).exits(0), kept);
    let draws = &folder.json("s")["draws"];
    assert_eq!([draws, &folder.json("t")["records"]], [&folder.json("t")["draws"], &12.into()]);

    let mut meeting = column(&pipe("rate --difficulty hard,expert", &kept).exits(0), "puzzle");
    meeting.retain(|puzzle| grid(puzzle).clues() <= 28);
    assert_eq!((meeting.len(), &lines(meeting)), (12, &kept));
    let pattern: Vec<bool> = kept.replace('\n', "").bytes().map(|cell| cell == b'.').collect();
    assert!(pattern.chunks(9).all(|row| row.iter().eq(row.iter().rev())));
    assert!(pipe(&format!("{order} --to golf"), "").exits(0).starts_with("12\n"));
}

#[test]
fn a_request_that_cannot_be_met_names_the_flag_to_relax() {
    let folder = Folder::new();
    for (flags, cause) in [
        ("--max-clues 16", "raise --max-clues"),
        ("--clues 30 --max-clues 25", "--clues is above"),
        ("--difficulty easy --rules diagonal", "classic rules only"),
        ("--rules diagonal,windoku,anti-knight", "out of --rules"),
        ("--max-clues 18 --max-draws 300", "0 of 1"),
        ("--max-clues 18 --max-draws 300", "relax --max-clues 18"),
        ("--clues 999", "at most 81"),
        ("--difficulty 1.9", "no rating between 1.7 and 2.0; change --difficulty 1.9"),
        ("--difficulty 0", "no puzzle with blanks rates below 1.0"),
        ("--difficulty 12-", "no known puzzle rates above 11.9"),
        ("--difficulty 1- --clues 81", "cannot meet that --difficulty; lower --clues"),
        ("--difficulty easy --technique last-cell --clues 81", "that --technique; lower --clues"),
        ("--difficulty extreme --clues 70 --max-draws 99", "--difficulty extreme or --clues 70"),
    ] {
        folder.run(&format!("generate --seed 1 -o out {flags}")).refuses(cause);
        assert!(folder.names().is_empty());
    }
    assert_eq!(pipe("generate -n 0 --max-clues 17", "").exits(0), "");
    assert_eq!(grid(pipe("generate --clues 81 --difficulty 0", "").exits(0).trim()).clues(), 81);
}

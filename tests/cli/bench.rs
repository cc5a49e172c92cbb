use serde_json::Value;

use crate::harness::*;

#[test]
fn built_in_workloads_need_no_files() {
    let out: Value = serde_json::from_str(
        &pipe("bench --json --puzzles 160 --runs 2 -j2 --budget 0.05", "").exits(0),
    )
    .unwrap();
    let results = out["results"].as_array().unwrap();
    assert_eq!(results.len(), 3 * 2 * 2);
    assert!(results.iter().all(|result| result["verified"] == true));
    let hard = results
        .iter()
        .find(|result| result["workload"] == "hard" && result["engine"] == "lanes")
        .unwrap();
    assert!(hard["puzzles"] == 10 && hard["guesses_per_puzzle"].as_f64() > Some(10.0));
    assert!(hard["solver"]["seconds"].is_f64() && hard["end_to_end"]["spread"].is_f64());
}

#[test]
fn a_puzzle_built_against_the_backtracker_is_over_its_budget() {
    let folder = Folder::new().with("in", lines([PUZZLE, UNSOLVABLE, MULTIPLE]));
    let out = folder.run("bench in --unique --runs 1 -j1 --budget 0.01").exits(0);
    assert!(out.contains("over budget") && out.contains("Every answer was verified"), "{out}");
}

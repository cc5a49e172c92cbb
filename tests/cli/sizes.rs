//! Other sizes than 9x9, and pencilmarks.

use crate::harness::{Folder, PUZZLE, Ran, SOLUTION, column, lines, pipe};

const SMALL: &str = "1.....2..3.....4";
const SMALL_SOLUTION: &str = "1243342143122134";

#[test]
fn generated_and_augmented_puzzles_are_valid_with_any_box() {
    for flags in ["--size 4", "--size 6", "--box 3x2", "--box 2x5", "--size 6 --rules diagonal"] {
        let order = format!("generate -n 2 --seed 1 --to csv {flags}");
        let puzzles = pipe(&format!("{order} -j1"), "").exits(0);
        assert_eq!(pipe(&format!("{order} -j3 --chunk-size 1"), "").exits(0), puzzles);
        let images = pipe(&format!("augment --copies 3 --seed 1 {flags}"), puzzles).exits(0);
        let folder = Folder::new();
        folder.pipe(&format!("check --minimal --stats stats.json {flags}"), images).exits(0);
        assert_eq!(folder.json("stats.json")["solutions_valid"], 6, "{flags}");
    }
}

#[test]
fn symbols_can_be_named() {
    let spelled = |grid: &str| {
        let letter = |digit: char| digit.to_digit(10).map(|value| b" JKLMNOPQR"[value as usize]);
        lines([grid.chars().map(|cell| letter(cell).map_or(cell, char::from)).collect::<String>()])
    };
    let solve = |flags: &str| pipe(&format!("solve --symbols JKLMNOPQR {flags}"), spelled(PUZZLE));
    assert_eq!(solve("").exits(0), spelled(SOLUTION));
    assert_eq!(solve("--write-symbols 123456789").exits(0), lines([SOLUTION]));
    pipe("solve --symbols 12", PUZZLE).refuses("--symbols");
}

#[test]
fn the_first_input_sets_the_size_of_a_run() {
    let folder = Folder::new()
        .with("small", lines([SMALL]))
        .with("classic", lines([PUZZLE]))
        .with("mixed", lines([PUZZLE, PUZZLE, SMALL]));
    let ran =
        folder.run("solve small mixed --stats stats.json").says("mixed:2: this seems to be 9x9");
    assert_eq!(ran.exits(1), lines([SMALL_SOLUTION, "invalid", "invalid", SMALL_SOLUTION]));
    assert_eq!(folder.json("stats.json")["box"], "2x2");
    folder.run("solve classic small").says("small:1: this seems to be 4x4").exits(1);
    folder.run("dedup small --against classic").says("cannot be compared").exits(2);
}

#[test]
fn equivalent_small_puzzles_share_a_part_and_larger_ones_need_exact() {
    let images = pipe("augment --copies 20 --seed 1", lines([SMALL])).exits(0);
    let folder = Folder::new().with("in", &images);
    assert_eq!(folder.run("dedup in").exits(0).lines().count(), 1);
    let sizes = || ["a", "b"].map(|part| folder.read(part).lines().count());
    folder.run("split in --into a=1 --into b=1").exits(0);
    assert!(sizes().contains(&20));
    folder.run("split in --into a=1 --into b=1 --exact").exits(0);
    assert!(matches!(sizes(), [a, b] if a > 0 && b > 0 && a + b == 20));

    let large = lines([format!("8{}", ".".repeat(63))]).repeat(2);
    for command in ["dedup", "split --into a=1", "convert --canonical"] {
        pipe(command, &large).says("--exact").exits(2);
    }
    assert_eq!(pipe("dedup --exact", &large).exits(0).lines().count(), 1);
}

#[test]
fn what_a_size_lacks_is_refused() {
    for (command, words) in [
        ("rate", "9x9"),
        ("explain", "9x9"),
        ("solve --rules windoku", "only at 9x9"),
        ("solve --size 7", "not prime"),
        ("solve --box 1x4", "at least 2"),
        ("solve --size 6 --box 2x2", "--size says 6x6"),
        ("generate --size 4 --clues 17", "at most 16"),
        ("generate --size 4 --max-clues 3", "at least 4 clues"),
        ("generate --size 4 --difficulty easy", "only at 9x9"),
    ] {
        pipe(command, lines([SMALL])).refuses(words);
    }
}

#[test]
fn every_solution_is_listed_under_its_own_puzzle() {
    let puzzles = ["1234341221......", "11..............", "12", SMALL];
    let listed = pipe("solve --all --size 4 --to csv", lines(puzzles)).exits(1);
    assert_eq!(column(&listed, "status"), ["ok", "conflict", "malformed", "ok"]);
    let all = pipe("solve --all --to lines", lines(["1234............"])).exits(0);
    assert_eq!(all.lines().count(), 12);
}

#[test]
fn bench_verifies_other_sizes() {
    let race = format!("--command={}", crate::harness::BINARY);
    let folder = Folder::new();
    let mut command = folder.command("bench --size 6 --puzzles 20 --runs 1 -j1 --json");
    let report = command.arg(race + " solve -q").output().unwrap();
    let report: serde_json::Value = serde_json::from_str(&Ran::from(report).exits(0)).unwrap();
    let rows = report["results"].as_array().unwrap();
    assert_eq!(rows.len(), 3);
    assert!(rows.iter().all(|row| row["workload"] == "6x6" && row["verified"] == true), "{report}");
}

/// The solution as pencilmarks, with every digit allowed in the cells of the first row.
fn pencilmarks() -> String {
    let only = |digit: char| ('1'..='9').map(move |mark| if mark == digit { mark } else { '.' });
    "123456789".repeat(9) + &SOLUTION[9..].chars().flat_map(only).collect::<String>()
}

#[test]
fn pencilmarks_are_solved_counted_and_checked() {
    let marks = pencilmarks();
    let without_the_nine = format!("{}.{}", &marks[..8], &marks[9..]);
    let both = lines([&marks, &without_the_nine]);
    for goal in ["", "--unique", "--smallest", "--all"] {
        let solved = pipe(&format!("solve --to lines {goal}"), &both).exits(1);
        assert_eq!(solved, lines([SOLUTION, "no solution"]), "{goal}");
    }
    assert_eq!(pipe("count", &both).exits(0), "1\n0\n");

    // Any grid keeps the givens of these, but not every grid keeps their candidates.
    let open = format!("12345678.{}", "123456789".repeat(80));
    let table = format!("puzzle,solution\n{marks},{SOLUTION}\n{open},{SOLUTION}\n");
    pipe("check", table)
        .says(":3: the stored solution has 9 at r1c1, which is no candidate")
        .exits(1);
}

#[test]
fn other_commands_refuse_pencilmarks() {
    let others = ["check --minimal", "convert", "dedup", "split --into a=1", "minimize", "augment"];
    for command in others {
        pipe(command, lines([pencilmarks()])).refuses("pencilmarks");
    }
}

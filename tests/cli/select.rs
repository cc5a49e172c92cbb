use std::collections::BTreeMap;

use ninefold::Grid;

use crate::common::grids;
use crate::harness::*;

fn numbered(puzzles: &[Grid]) -> String {
    let rows =
        puzzles.iter().enumerate().map(|(at, puzzle)| format!("{at},\"{puzzle}\",g{}\r\n", at % 3));
    format!("id,puzzle,grade\r\n{}", rows.collect::<String>())
}

fn tally(values: Vec<String>) -> BTreeMap<String, usize> {
    values.into_iter().fold(BTreeMap::new(), |mut counts, value| {
        *counts.entry(value).or_default() += 1;
        counts
    })
}

#[test]
fn records_with_the_clues_are_copied_byte_for_byte() {
    let puzzles = some(200);
    let text = numbered(&puzzles);
    for (flag, range) in [("23-24", 23..=24), ("24", 24..=24), ("25-", 25..=81), ("-23", 0..=23)] {
        let is_kept = |line: usize| line == 0 || range.contains(&puzzles[line - 1].clues());
        let kept = text.split_inclusive('\n').enumerate().filter(|&(line, _)| is_kept(line));
        let kept: String = kept.map(|(_, row)| row).collect();
        assert!((2..200).contains(&kept.lines().count()), "{flag}");
        assert_eq!(pipe(&format!("select --clues {flag}"), &text).exits(0), kept);
    }
    for (flags, cause) in [
        ("--clues 24-23", "23-24"),
        ("--clues -", "a number of clues"),
        ("--clues many", "a number of clues"),
        ("--by grade", "--by needs -n"),
        ("-n 1 --by absent", "\"absent\""),
    ] {
        pipe(&format!("select {flags}"), &text).refuses(cause);
    }
}

#[test]
fn symmetries_are_those_that_generate_makes_at_any_size() {
    for size in ["--size 8 --clues 40", "--size 9 --clues 50"] {
        let made =
            |flags: &str| pipe(&format!("generate -n 3 --seed 1 {size} {flags}"), "").exits(0);
        let kinds = ["mirror", "diagonal", "rotate90"];
        let parts = kinds.map(|kind| made(&format!("--symmetry {kind}")));
        let all = made("") + &parts.concat();
        for (kind, part) in kinds.iter().zip(&parts) {
            assert_eq!(part.lines().count(), 3);
            assert_eq!(&pipe(&format!("select --symmetry {kind}"), &all).exits(0), part);
        }
    }
}

#[test]
fn bad_records_are_reported_once_and_only_a_rating_needs_a_search() {
    let text = lines(["a title", PUZZLE, "# a comment", &PUZZLE[1..], CONFLICT]);
    for sample in ["", "-n 2 --seed 1"] {
        let folder = Folder::new();
        let ran = folder.pipe(&format!("select --stats s {sample}"), &text);
        assert_eq!(ran.err.matches("<stdin>:4").count(), 1);
        assert_eq!(ran.exits(1), lines([PUZZLE, CONFLICT]));
        let keys = ["records", "selected", "left_out", "skipped_lines", "bytes"];
        let converted = folder.pipe("convert --stats t", &text).says("3 records");
        assert_eq!(converted.code, Some(1));
        let bytes = folder.json("t")["bytes"].as_u64().unwrap();
        assert_eq!(keys.map(|key| folder.json("s")[key].clone()), [3, 2, 1, 2, bytes]);
    }
    assert_eq!(
        pipe("select --difficulty 0-", &text).says(":5: 7 appears").exits(1),
        lines([PUZZLE])
    );
}

#[test]
fn a_sample_is_uniform_in_order_and_the_same_on_any_threads() {
    let folder = Folder::new().with("a", numbered(&some(1000))).with("b", numbered(&easy(1000)));
    let order = "select a b -n 600 --seed 5 --to lines";
    let sample = folder.run(&format!("{order} -j1")).exits(0);
    assert_eq!(folder.run(&format!("{order} -j3 --chunk-size 700")).exits(0), sample);
    assert_ne!(folder.run("select a b -n 600 --seed 6 --to lines").exits(0), sample);
    let all = [some(1000), easy(1000)].concat();
    let place = |puzzle: &Grid| all.iter().position(|other| other == puzzle).unwrap();
    let places: Vec<usize> = grids(&sample).iter().map(place).collect();
    assert!(places.len() == 600 && places.is_sorted());
    for quarter in places.chunk_by(|a, b| a / 500 == b / 500) {
        assert!(quarter.len().abs_diff(150) < 40, "{}", quarter.len());
    }
    assert_eq!(folder.run("select a -n 0 --to lines").exits(0), "");
}

#[test]
fn every_format_gives_a_whole_sample() {
    let folder = Folder::new().with("in", lines(some(90)));
    let layouts = ["jsonl", "gfg", "pretty", "npy"].into_iter();
    for layout in layouts.chain(cfg!(feature = "parquet").then_some("parquet")) {
        folder.run(&format!("convert in --to {layout} -o file")).exits(0);
        folder.run("select file -n 30 --seed 1 -o whole").exits(0);
        folder.run("select file -n 30 --seed 1 -o cut --chunk-size 500").exits(0);
        let [whole, cut] =
            ["whole", "cut"].map(|name| folder.run(&format!("convert {name} --to lines")).exits(0));
        assert_eq!((whole.lines().count(), &whole), (30, &cut), "{layout}");
    }
}

#[test]
fn a_sample_can_be_taken_for_each_value() {
    let puzzles = some(60);
    let by_column = pipe("select -n 4 --by grade", numbered(&puzzles)).exits(0);
    assert_eq!(tally(column(&by_column, "grade")).into_values().collect::<Vec<_>>(), [4, 4, 4]);

    let clues =
        |puzzles: &[Grid]| tally(puzzles.iter().map(|puzzle| puzzle.clues().to_string()).collect());
    let ran =
        pipe("select -q -n 9 --by clues", lines(&puzzles)).says("warning: some values have fewer");
    let capped = clues(&puzzles).into_iter().map(|(clues, count)| (clues, count.min(9)));
    assert_eq!(clues(&grids(&ran.exits(0))), capped.collect());
    pipe("select -q -n 61", lines(&puzzles)).says("is 60, fewer than -n 61").exits(0);
}

/// Puzzles that cannot enter the sample are not rated, which must not change it.
#[test]
fn a_sample_by_rating_is_the_sample_of_the_rated_file() {
    let folder = Folder::new().with("in", lines(some(40)));
    let rated = folder.run("rate in").exits(0);
    let capped =
        tally(column(&rated, "grade")).into_iter().map(|(grade, count)| (grade, count.min(2)));
    let sample = folder.run("select in -n 2 --by grade --seed 1 -j1").exits(0);
    assert_eq!(tally(column(&pipe("rate", &sample).exits(0), "grade")), capped.collect());
    assert_eq!(folder.run("select in -n 2 --by grade --seed 1 --chunk-size 99").exits(0), sample);

    let easy = folder.run("select in --difficulty easy").exits(0);
    assert_eq!(easy, lines(column(&folder.run("rate in --difficulty easy").exits(0), "puzzle")));
    let two = folder.run("select in -n 2 --difficulty easy --seed 1 --chunk-size 99").exits(0);
    assert_eq!(two.lines().count(), 2);
    assert_eq!(two, lines(sample.lines().filter(|line| easy.contains(line))));
    folder.pipe("select --difficulty easy", "1.3.............\n").says("only for 9x9").exits(2);
}

#[test]
fn the_summary_counts_the_puzzles_that_were_dropped_for_needing_nested_chains() {
    let input = lines([PUZZLE, NESTED]);
    let ran = pipe("select --technique hidden-single", &input).says("1 selected; 1 needs --nested");
    assert_eq!(ran.exits(0), lines([PUZZLE]));
    for grade in ["medium", "extreme"] {
        let ran = pipe(&format!("select --difficulty {grade}"), &input).says("1 selected");
        assert!(!ran.err.contains("--nested"), "{}", ran.err);
    }
}

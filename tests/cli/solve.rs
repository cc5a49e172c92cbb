use std::io::Read;

use fastrand::Rng;
use ninefold::{Grid, InstructionSet, Rule, Rules};

use crate::common::{self, EASY, MINIMAL, peer_solutions, thinned};
use crate::harness::*;

#[test]
fn judge_samples_come_out_byte_for_byte() {
    for name in ["gfg", "jutge", "jutge-flat"] {
        let path =
            |ending: &str| format!("{}/datasets/{name}.{ending}", env!("CARGO_MANIFEST_DIR"));
        let [input, expected] =
            ["in", "out"].map(|ending| std::fs::read_to_string(path(ending)).unwrap());
        assert_eq!(pipe("solve", &input).exits(0), expected);
        assert_eq!(Folder::new().with("in", &input).run("solve in").exits(0), expected);
    }
}

#[test]
fn bad_records_keep_their_place_and_name_their_line() {
    let input =
        lines([&PUZZLE[..80], PUZZLE, CONFLICT, "# a comment", UNSOLVABLE, "hello", PUZZLE]);
    let ran = pipe("solve -q", input);
    let said = [
        "<stdin>:1: expected 81 cells, found 80",
        "<stdin>:3: 7 appears twice in row 2: r2c1 and r2c2",
        "<stdin>:5: no solution, although no two givens clash",
        "<stdin>:6: expected a puzzle, found other text; --skip-text skips such lines",
    ];
    assert_eq!(ran.err, lines(said));
    assert_eq!(
        ran.exits(1),
        lines(["invalid", SOLUTION, "no solution", "no solution", "invalid", SOLUTION])
    );
}

#[test]
fn twenty_diagnostics_are_shown_and_the_rest_counted() {
    let ran = pipe("solve -q --chunk-size 200 -j3", lines([CONFLICT; 25]));
    assert_eq!(ran.err.lines().count(), 21);
    assert!(
        ran.says("<stdin>:20: ")
            .err
            .lines()
            .last()
            .unwrap()
            .starts_with("... and 5 more bad records")
    );
}

#[test]
fn unique_fails_several_solutions_in_the_users_words() {
    let input = lines([PUZZLE, MULTIPLE, UNSOLVABLE]);
    assert_eq!(
        pipe("solve --unique", &input).exits(1),
        lines([SOLUTION, "multiple solutions", "no solution"])
    );
    let ran = pipe("solve --unique --multiple-text many --no-solution-text -1", &input);
    assert_eq!(ran.exits(1), lines([SOLUTION, "many", "-1"]));
    assert_eq!(pipe("solve --max-guesses 1", MULTIPLE).says(":1: gave up").exits(1), "gave up\n");
}

#[test]
fn statistics_are_null_for_what_was_not_tested() {
    let folder = Folder::new();
    folder
        .pipe("solve --stats s -j3", lines([PUZZLE, CONFLICT]))
        .says("2 records: 1 ok, 1 conflict")
        .says("puzzles/s")
        .exits(1);
    let stats = folder.json("s");
    for (key, count) in [
        ("records", 2),
        ("ok", 1),
        ("conflict", 1),
        ("malformed", 0),
        ("no_solution", 0),
        ("threads", 3),
    ] {
        assert_eq!(stats[key], count, "{key}");
    }
    for key in ["multiple", "wrong_solution", "not_minimal", "gave_up"] {
        assert_eq!(stats.get(key), Some(&serde_json::Value::Null), "{key}");
    }
    assert!(stats["seconds"].is_f64() && stats["puzzles_per_second"].is_f64());
}

#[test]
fn output_is_the_same_however_the_work_is_split() {
    let puzzles = lines(common::mixed(MINIMAL, 700, &mut Rng::with_seed(1)));
    for layout in ["lines", "csv", "jutge", "pretty", "jsonl"] {
        let input = pipe(&format!("convert --to {layout}"), &puzzles).exits(0);
        let folder = Folder::new().with("in", &input);
        let first = folder.run("solve -q -j1 in");
        assert!(first.code == Some(1) && first.out.lines().count() >= 700, "{}", first.err);
        let sets =
            InstructionSet::available().map(|set| format!("--instruction-set {}", set.name()));
        for flags in
            ["-j2 --chunk-size 1", "-j7 --chunk-size 999", "-j3 --no-mmap", "-j1 --chunk-size 500"]
                .map(String::from)
                .into_iter()
                .chain(sets)
        {
            let again = folder.run(&format!("solve -q in {flags}"));
            assert_eq!((&again.err, &again.out), (&first.err, &first.out), "{layout} {flags}");
        }
        let piped = pipe("solve -q -j2 --chunk-size 777", &input);
        assert_eq!(
            (piped.err.replace("<stdin>", "in"), piped.out),
            (first.err, first.out),
            "{layout} from a pipe"
        );
    }
}

#[test]
fn all_solutions_come_in_the_textbook_order() {
    let mut rng = Rng::with_seed(2);
    let mut puzzles: Vec<Grid> = common::grids(EASY)[..40]
        .iter()
        .map(|&puzzle| thinned(puzzle, rng.usize(..10), &mut rng))
        .collect();
    puzzles.insert(20, grid(MULTIPLE));
    let all: Vec<Vec<Grid>> =
        puzzles.iter().map(|puzzle| peer_solutions(puzzle, usize::MAX)).collect();
    let pairs = |limit: usize, count: usize| {
        let each = puzzles.iter().zip(&all).take(count);
        lines(each.flat_map(|(puzzle, all)| {
            all.iter().take(limit).map(move |solution| format!("{puzzle},{solution}"))
        }))
    };
    for (flags, limit) in
        [("--limit 0", usize::MAX), ("--limit 3 -j2 --chunk-size 300", 3), ("", 1000)]
    {
        assert_eq!(
            pipe(&format!("solve --all --smallest {flags}"), lines(&puzzles)).exits(0),
            pairs(limit, 41),
            "{flags}"
        );
    }
    assert_eq!(
        pipe("solve --all --smallest --engine backtrack", lines(&puzzles[..20])).exits(0),
        pairs(1000, 20)
    );
    assert_eq!(pipe("solve --smallest --to pairs", lines(&puzzles)).exits(0), pairs(1, 41));
}

#[test]
fn all_reports_its_limit_and_keeps_failed_records() {
    let ran = pipe("solve --all --limit 7 --to lines -q", lines([CONFLICT, MULTIPLE, "junk"]))
        .says(":2: reached the limit of 7");
    let out = ran.exits(1);
    let solutions: std::collections::BTreeSet<Grid> = common::grids(&out).into_iter().collect();
    assert!(
        solutions.len() == 7
            && solutions.iter().all(|solution| Rules::CLASSIC.accepts(&grid(MULTIPLE), solution))
    );
    assert!(out.starts_with("no solution\n") && out.ends_with("\ninvalid\n"));
    assert!(pipe("solve --all --limit 7 --to golf", MULTIPLE).exits(0).starts_with("7\n"));
    pipe("solve --all --limit 0 --to golf", MULTIPLE).says("count").exits(2);
    assert!(
        pipe("solve --all --limit 0 --max-guesses 2000", MULTIPLE).exits(1).ends_with(",gave up\n")
    );
}

#[test]
fn an_endless_enumeration_stops_quietly_when_the_pipe_closes() {
    let folder = Folder::new().with("empty", lines([Grid::EMPTY; 3]));
    let mut child = folder.command("solve --all --limit 0 -j2 empty").spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100_000]).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
}

#[test]
fn other_rules_hold_in_solutions_and_in_messages() {
    let solution =
        grid(pipe("solve --rules diagonal,anti-king", Grid::EMPTY.to_string()).exits(0).trim());
    assert!(
        Rules::CLASSIC.with(Rule::Diagonal).with(Rule::AntiKing).accepts(&Grid::EMPTY, &solution)
    );
    let knights = format!("..5{}5{}", ".".repeat(10), ".".repeat(67));
    pipe("solve --rules anti-knight", &knights)
        .says("5 appears twice a knight's move apart: r1c3 and r2c5")
        .exits(1);
    pipe("solve", &knights).exits(0);
}

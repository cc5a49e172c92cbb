use fastrand::Rng;
use ninefold::{Cell, Digit, Grid};

use crate::common::{self, peer_solutions, solution, thinned};
use crate::harness::*;

/// A good record, broken so as to earn a verdict.
fn broken(puzzle: Grid, verdict: &str, rng: &mut Rng) -> String {
    let solved = solution(&puzzle);
    let mut blanks: Vec<Cell> = Cell::all().filter(|&cell| puzzle.get(cell).is_none()).collect();
    rng.shuffle(&mut blanks);
    let with = |mut grid: Grid, cell: Cell, digit: Option<Digit>| {
        grid.set(cell, digit);
        grid
    };
    let wrong = |clashing: bool| {
        let all = blanks.iter().flat_map(|&cell| {
            Digit::all()
                .filter(move |&digit| Some(digit) != solved.get(cell))
                .map(move |digit| with(puzzle, cell, Some(digit)))
        });
        all.into_iter()
            .find(|grid| ninefold::Rules::CLASSIC.conflict(grid).is_some() == clashing)
            .unwrap()
    };
    match (verdict, rng.u8(..4)) {
        ("malformed", _) => format!("{puzzle:.70},{solved}"),
        ("conflict", _) => format!("{},{solved}", wrong(true)),
        ("no_solution", _) => format!("{},{solved}", wrong(false)),
        ("wrong_solution", 0) => format!("{puzzle},{solved:.80}"),
        ("wrong_solution", 1) => format!("{puzzle},{}", with(solved, blanks[0], None)),
        ("wrong_solution", 2) => format!(
            "{puzzle},{}",
            with(solved, blanks[0], Digit::new(solved.values()[blanks[0].index()] % 9 + 1))
        ),
        ("wrong_solution", _) => format!("{puzzle},{SOLUTION}"),
        ("multiple", _) => format!("{},{solved}", thinned(puzzle, 1, rng)),
        ("not_minimal", _) => {
            format!("{},{solved}", with(puzzle, blanks[0], solved.get(blanks[0])))
        }
        _ => format!("{puzzle},{solved}"),
    }
}

#[test]
fn each_way_to_break_a_record_earns_its_verdict() {
    const VERDICTS: [&str; 7] =
        ["ok", "malformed", "conflict", "no_solution", "wrong_solution", "multiple", "not_minimal"];
    let mut rng = Rng::with_seed(1);
    let verdicts: Vec<&str> = (0..280).map(|_| VERDICTS[rng.usize(..7)]).collect();
    let rows: Vec<String> = some(280)
        .into_iter()
        .zip(&verdicts)
        .map(|(puzzle, verdict)| broken(puzzle, verdict, &mut rng) + "\r\n")
        .collect();
    let folder = Folder::new().with("in", format!("q,a\r\n{}", rows.concat()));
    let table = folder.run("check in --minimal --report r --annotate a --keep k --reject x --stats s -j2 --chunk-size 2000").exits(1);

    assert_eq!(column(&folder.read("a"), "verdict"), verdicts);
    let picked = |good: bool| {
        rows.iter()
            .zip(&verdicts)
            .filter(|(_, verdict)| (**verdict == "ok") == good)
            .map(|(row, _)| row.as_str())
            .collect::<String>()
    };
    assert_eq!(
        [folder.read("k"), folder.read("x")],
        [true, false].map(|good| format!("q,a\r\n{}", picked(good)))
    );
    let bad = || verdicts.iter().zip(1..).filter(|(verdict, _)| **verdict != "ok");
    assert_eq!(
        column(&folder.read("r"), "record"),
        bad().map(|(_, number)| number.to_string()).collect::<Vec<_>>()
    );
    assert_eq!(
        column(&folder.read("r"), "line"),
        bad().map(|(_, number)| (number + 1).to_string()).collect::<Vec<_>>()
    );
    let (stats, count) = (folder.json("s"), |wanted: &str| {
        verdicts.iter().filter(|&&verdict| verdict == wanted).count()
    });
    for verdict in VERDICTS {
        assert_eq!(stats[verdict], count(verdict), "{verdict}");
        assert!(
            table.lines().any(|line| line
                .split_whitespace()
                .take(2)
                .eq([verdict, &count(verdict).to_string()])),
            "{table}"
        );
    }
    assert_eq!(stats["solutions_checked"], 280);
    assert_eq!(stats["solutions_valid"], count("ok") + count("multiple") + count("not_minimal"));
}

#[test]
fn the_bundled_faulty_set_shows_every_verdict() {
    let folder = Folder::new().with("in", include_str!("../../datasets/faulty.csv"));
    folder.run("check in --minimal --max-guesses 500 --annotate a").exits(1);
    let (expected, found) =
        (column(&folder.read("a"), "expected"), column(&folder.read("a"), "verdict"));
    assert_eq!(found, expected);
    assert!(ninefold::Verdict::ALL.iter().all(|verdict| found.contains(&verdict.to_string())));
}

#[test]
fn another_valid_solution_is_not_a_wrong_prediction() {
    let [stored, other] = peer_solutions(&grid(MULTIPLE), 2)[..] else { panic!() };
    let input =
        format!("puzzle,stored,guess\n{MULTIPLE},{stored},{other}\n{PUZZLE},{SOLUTION},{other}\n");
    pipe("check", &input)
        .says("\"stored\" (column 2)")
        .says("\"guess\"")
        .says("--solution-column")
        .exits(2);
    assert_eq!(column(&pipe("solve", &input).exits(0), "status"), ["ok", "ok"]);
    let folder = Folder::new();
    folder.pipe("check --solution-column guess --stats s", &input).exits(1);
    assert_eq!(
        ["multiple", "wrong_solution", "solutions_valid"].map(|key| folder.json("s")[key].clone()),
        [1, 1, 1]
    );
}

#[test]
fn words_in_place_of_a_solution_are_wrong() {
    pipe("check", format!("puzzle,solution\n{PUZZLE},error\n"))
        .says(":2: the stored solution is not a grid")
        .exits(1);
    pipe("check", format!("3\n{PUZZLE},{SOLUTION}\n{PUZZLE},{SOLUTION}\n{PUZZLE},no solution\n"))
        .says(":4: the stored")
        .exits(1);
    pipe("check", format!("puzzle,solutions\n{PUZZLE},1\n")).exits(0);
}

#[test]
fn solutions_may_come_from_another_file_in_any_layout() {
    let puzzles = lines(some(300));
    for layout in ["lines", "pairs", "csv", "gfg", "jsonl"] {
        let folder = Folder::new()
            .with("p", &puzzles)
            .with("s", pipe(&format!("solve --to {layout}"), &puzzles).exits(0));
        folder.run("check p --solutions s --stats out -j2 --chunk-size 999").exits(0);
        assert_eq!(folder.json("out")["solutions_valid"], 300, "{layout}");
    }
    let folder = Folder::new().with("p", lines([PUZZLE; 2]));
    folder
        .pipe("check p --solutions -", lines([SOLUTION]))
        .says("p:2: the stored")
        .says("1 solutions for 2 puzzles")
        .exits(1);
    folder
        .pipe("check p --solutions -", lines([SOLUTION; 3]))
        .says("3 solutions for 2 puzzles")
        .exits(1);
    folder.pipe("check --solutions -", SOLUTION).says("standard input").exits(2);
}

#[test]
fn kept_records_get_a_new_count_and_separators() {
    let in_layout = |layout: &str, puzzles: &[&str]| {
        pipe(&format!("convert --to {layout}"), lines(puzzles)).exits(0)
    };
    for layout in ["golf", "gfg", "jutge", "spaced", "pretty", "jsonl"] {
        let kept = pipe("check --keep -", in_layout(layout, &[MULTIPLE, PUZZLE, CONFLICT, PUZZLE]))
            .exits(1);
        assert_eq!(kept, in_layout(layout, &[PUZZLE, PUZZLE]), "{layout}");
        assert_eq!(pipe("solve --to lines", kept).exits(0), lines([SOLUTION; 2]), "{layout}");
    }
    let kept =
        pipe("check --keep -", format!("[\"{MULTIPLE}\", \"{PUZZLE}\", \"{PUZZLE}\"]")).exits(1);
    assert_eq!(serde_json::from_str::<Vec<String>>(&kept).unwrap(), [PUZZLE; 2]);
}

#[test]
fn a_closed_pipe_keeps_the_verdicts_exit_code() {
    let folder = Folder::new().with("in", common::EASY.to_owned() + CONFLICT);
    for args in ["check in --reject x", "check in --keep - --reject x --chunk-size 999"] {
        let mut child = folder.command(args).spawn().unwrap();
        drop(child.stdout.take());
        assert_eq!(child.wait().unwrap().code(), Some(1), "{args}");
        assert_eq!(folder.read("x"), lines([CONFLICT]));
    }
}

#[test]
fn an_empty_input_fails_check_alone() {
    assert!(pipe("check", "").says("0 records").exits(1).contains("nothing was checked"));
    for command in ["solve", "count", "convert", "dedup", "augment"] {
        assert_eq!(pipe(command, "# nothing\n\n").says("0 records").exits(0), "");
    }
}

#[test]
fn the_number_of_records_can_be_required() {
    let titled = lines(["ERROR: timeout", PUZZLE, PUZZLE]);
    pipe("check --expect 2", &titled).exits(0);
    for wrong in [0, 1, 3] {
        let ran = pipe(&format!("check -q --expect {wrong}"), &titled).says("records is 2");
        assert!(ran.exits(1).contains("not the expected number"));
    }
    pipe("check --expect 0", "").exits(0);
}

#[test]
fn stored_solutions_can_be_required_and_are_counted() {
    let pair = format!("{PUZZLE},{SOLUTION}");
    let folder = Folder::new().with("some", lines([&pair, &pair, PUZZLE])).with("none", PUZZLE);
    assert!(folder.run("check some").exits(1).contains("found in 2 of 3 records"));
    folder.run("check none").exits(0);
    for (file, cause) in [("some", "is missing"), ("none", "stores no solution")] {
        let args = format!("check {file} --require-solutions --stats s.json");
        folder.run(&args).says(cause).exits(1);
        assert_eq!(folder.json("s.json")["wrong_solution"], 1);
    }
    pipe("check --require-solutions", pair).exits(0);
}

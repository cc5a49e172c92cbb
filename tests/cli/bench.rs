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
    assert!(
        out.contains("over budget") && out.contains("all other puzzles were verified"),
        "{out}"
    );
}

#[test]
fn absurd_sizes_are_refused_with_their_limit() {
    for (flag, limit) in [
        ("--puzzles 18446744073709551615", "100,000,000"),
        ("--puzzles 10000001", "10,000,000 for the built-in"),
        ("--runs 18446744073709551615", "10,000"),
        ("--runs 0", "from 1"),
        ("--budget 1e18", "86,400"),
        ("--budget nan", "86,400"),
    ] {
        pipe(&format!("bench {flag}"), "").refuses(limit);
    }
}

#[cfg(unix)]
mod races {
    use std::fs::{self, File};
    use std::io::Read;
    use std::process::Command;

    use super::*;

    const SOLVE: &str = r#""$NINEFOLD" solve -q -j1"#;
    /// A budget that holds every puzzle of a test, however slow the machine.
    const AMPLE: &str = "--budget 600";

    /// `bench` on the file `in`, with a temporary folder whose name the shell would split.
    fn bench(folder: &Folder, flags: &str, rivals: &[impl AsRef<str>]) -> Command {
        let temporary = folder.path("it's a $folder");
        fs::create_dir_all(&temporary).unwrap();
        let mut command = folder.command(&format!("bench in --engine lanes -j1 --runs 1 {flags}"));
        command.args(rivals.iter().flat_map(|rival| ["--command", rival.as_ref()]));
        command.env("NINEFOLD", BINARY).env("TMPDIR", temporary);
        command
    }

    /// The JSON rows of the rivals. The exit code must agree with them.
    fn race(folder: &Folder, flags: &str, rivals: &[impl AsRef<str>]) -> Vec<Value> {
        let ran = bench(folder, flags, rivals).arg("--json").output().unwrap();
        let report: Value = serde_json::from_slice(&ran.stdout).unwrap();
        let (lanes, rows) = report["results"].as_array().unwrap().split_first().unwrap();
        assert_eq!(lanes["verified"], true);
        assert!(
            rows.iter().map(|row| &row["engine"]).eq(rivals.iter().map(|rival| rival.as_ref()))
        );
        let has_failed = rows.iter().any(|row| row["verified"] == false);
        assert_eq!(ran.status.code(), Some(has_failed.into()));
        rows.to_vec()
    }

    #[track_caller]
    fn assert_fails(row: &Value, problem: &str) {
        assert!(row["problem"].as_str().is_some_and(|text| text.contains(problem)), "{row}");
        assert!(row["verified"] == false && row["speedup"].is_null(), "{row}");
    }

    #[test]
    fn right_answers_pass_however_they_are_read_and_printed() {
        let rivals = [
            SOLVE.into(),
            format!("{SOLVE} {{}}"),
            format!(r#"cat '{{}}' | {SOLVE} && test -s "{{}}""#),
            format!("echo Solving; {SOLVE} --to pairs; echo Done >&2"),
            format!(r#"{SOLVE} | awk '{{ printf "No. %d: %s\r\n", NR, $0 }}'"#),
            format!("sleep 600 & {SOLVE}"),
        ];
        for row in race(&Folder::new().with("in", lines(some(12))), AMPLE, &rivals) {
            assert!(row["verified"] == true && row["puzzles"] == 12, "{row}");
            let seconds = |side: &str| row[side]["seconds"].as_f64().unwrap();
            let speedup = seconds("end_to_end") / seconds("ninefold");
            assert!((row["speedup"].as_f64().unwrap() / speedup - 1.0).abs() < 1e-6, "{row}");
        }
    }

    #[test]
    fn each_failure_is_named_in_its_own_row() {
        let cases = [
            (format!("{SOLVE} | sed '7y/12/21/'"), "wrong answer to puzzle 7"),
            (format!("{SOLVE} | sed 3d"), "11 answers instead of 12"),
            ("cat".into(), "ends in a solution"),
            (format!("{SOLVE} | sed p"), "more answers than puzzles"),
            (format!("yes {SOLUTION}"), "wrong answer to puzzle 1"),
            (format!("{SOLVE}; echo oops >&2; exit 1"), "1; its last message: oops"),
            ("kill -s KILL 0".into(), "signal: 9"),
            ("./no-such-solver".into(), "127"),
        ];
        let folder = Folder::new().with("in", lines(some(12)));
        let rows = race(&folder, AMPLE, &cases.each_ref().map(|(rival, _)| rival));
        rows.iter().zip(&cases).for_each(|(row, (_, problem))| assert_fails(row, problem));
    }

    #[test]
    fn only_puzzles_that_ninefold_solves_need_an_answer() {
        let folder = Folder::new().with("in", lines([CONFLICT, MULTIPLE, UNSOLVABLE, PUZZLE]));
        let rivals = [
            SOLVE.into(),
            format!("{SOLVE} --unique"),
            format!("{SOLVE} | sed 's/^[a-z].*/{SOLUTION}/'"),
        ];
        for (flag, verified) in [("", [true, false, false]), ("--unique", [true, true, false])] {
            let rows = race(&folder, &format!("{AMPLE} {flag}"), &rivals);
            assert!(rows.iter().map(|row| &row["verified"]).eq(&verified), "{flag}: {rows:?}");
        }
    }

    /// A rival whose child holds the FIFO `alive` open, so that reading it ends when that child does.
    const LINGERER: &str = "sleep 600 > alive & wait";

    fn folder_with_fifo() -> Folder {
        let folder = Folder::new().with("in", lines([PUZZLE]));
        assert!(Command::new("mkfifo").arg(folder.path("alive")).status().unwrap().success());
        folder
    }

    #[test]
    fn a_time_out_kills_the_children_too() {
        let folder = folder_with_fifo();
        std::thread::scope(|scope| {
            scope.spawn(|| fs::read(folder.path("alive")).unwrap());
            for row in race(&folder, "--budget 0.5", &[LINGERER, "while :; do printf x; done"]) {
                assert_fails(&row, "timed out");
            }
        });
    }

    #[test]
    fn a_rival_does_not_outlive_ninefold() {
        let folder = folder_with_fifo();
        // Printing more than a pipe holds waits until ninefold is reading, and so watching.
        let rival = format!("head -c 300000 /dev/zero; {LINGERER}");
        let mut ninefold = bench(&folder, AMPLE, &[rival]).spawn().unwrap();
        let mut alive = File::open(folder.path("alive")).unwrap();
        ninefold.kill().unwrap();
        ninefold.wait().unwrap();
        assert_eq!(alive.read(&mut [0]).unwrap(), 0);
    }

    #[test]
    fn the_table_fits_80_columns_and_cuts_no_command() {
        let rivals =
            [SOLVE.into(), format!("{SOLVE} # {}end", "long ".repeat(40)), "x".repeat(200)];
        let folder = Folder::new().with("in", lines(some(3)));
        let out = bench(&folder, AMPLE, &rivals).output().unwrap();
        let out = Ran::from(out).exits(1);
        assert!(out.lines().all(|line| line.len() <= 80), "{out}");
        assert_eq!(out.matches("long").count(), 40, "{out}");
        assert!(out.contains("speedup") && out.contains("FAILED: exit status"), "{out}");
    }
}

#[test]
fn puzzles_without_exactly_one_solution_are_told_of() {
    let folder = Folder::new().with("in", lines([PUZZLE, MULTIPLE, CONFLICT]));
    let order = "bench in --unique --engine lanes -j1 --runs 1";
    let table = folder.run(order).exits(0);
    assert!(
        table.contains("1 of 3 puzzles had several solutions") && !table.contains("Every answer")
    );
    folder.run(&format!("{order} --json -o out")).exits(0);
    let row = &folder.json("out")["results"][0];
    assert_eq!([&row["multiple"], &row["no_solution"]], [1, 1]);
}

#[test]
fn pencilmarks_are_refused_by_name() {
    let folder = Folder::new().with("in", lines(["123456789".repeat(81)]));
    folder.run("bench in").says("expected a grid, found pencilmarks").exits(2);
}

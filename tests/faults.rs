//! One fault, planted anywhere in a clean dataset of any format, is always noticed, and writing a
//! record out again does not change its verdict.

mod common;

use std::io;

use common::written;
use fastrand::Rng;
use ninefold::{AugmentOptions, Bulk, CheckOptions, ErrorKind, Goal, Input, Layout, Output, Run};

/// A puzzle and its solution as 81 characters each, or as what a fault has left of them.
type Pair = [String; 2];

/// A way to write a dataset: what comes first, each record, what stands between, what comes last.
struct Dataset {
    name: &'static str,
    parts: [&'static str; 3],
    record: fn(&Pair, usize) -> String,
}

const fn dataset(
    name: &'static str,
    parts: [&'static str; 3],
    record: fn(&Pair, usize) -> String,
) -> Dataset {
    Dataset { name, parts, record }
}

fn joined(cells: &str, separator: &str) -> String {
    cells.chars().map(String::from).collect::<Vec<_>>().join(separator)
}

fn rows(cells: &str, row: impl Fn(&str) -> String, line_end: &str) -> String {
    cells.as_bytes().chunks(9).map(|cells| row(str::from_utf8(cells).unwrap()) + line_end).collect()
}

fn list(cells: &str, blank: &str) -> String {
    let numbers = rows(cells, |row| format!("[{}]", joined(row, ", ").replace('.', blank)), ", ");
    if cells.len() < 80 {
        format!("{cells:?}")
    } else {
        format!("[{}]", numbers.trim_end_matches([',', ' ']))
    }
}

/// A grid drawn with bars between its stacks, and with spaces for blanks.
fn boxed(cells: &str) -> String {
    const BORDER: &str = "+-----+-----+-----+\n";
    let row = |row: &str| {
        let triads =
            row.as_bytes().chunks(3).map(|cells| joined(str::from_utf8(cells).unwrap(), " "));
        format!("|{}|", triads.collect::<Vec<_>>().join("|").replace('.', " "))
    };
    format!("{BORDER}{}{BORDER}\n", rows(cells, row, "\n"))
}

const PLAIN: [&str; 3] = ["", "", ""];

const DATASETS: &[Dataset] = &[
    dataset("pairs", PLAIN, |[p, s], _| format!("{p},{s}\n")),
    dataset("lines", PLAIN, |[p, s], n| format!("{p} {s} no. {n}\n")),
    dataset("alternating lines", PLAIN, |[p, s], _| format!("{p}\n{s}\n")),
    dataset("alternating grids", PLAIN, |pair, _| {
        pair.each_ref().map(|grid| rows(grid, |row| joined(row, " "), "\n") + "\n").concat()
    }),
    dataset("alternating boxes", PLAIN, |[p, s], _| boxed(p) + &boxed(s)),
    dataset("named csv", ["id,quizzes,solutions\n", "", ""], |[p, s], n| {
        format!("#{n},{},{s}\r\n", p.replace('.', "0"))
    }),
    dataset("unnamed csv", ["a;b;c\n", "", ""], |[p, s], n| {
        format!("{s};\"{}\";{n}\n", p.replace('.', " "))
    }),
    dataset("cell columns", PLAIN, |[p, s], _| {
        format!("{},{}\n", joined(p, ",").replace('.', "0"), joined(s, ","))
    }),
    dataset("prompts", ["question,answer\n", "", ""], |[p, s], _| {
        format!("\"Solve, please:\n{}Use 1 to 9.\",{s}\n", rows(p, |row| joined(row, " "), "\n"))
    }),
    dataset("json lines", PLAIN, |[p, s], n| {
        format!("{{\"id\":{n},\"puzzle\":\"{p}\",\"solution\":\"{s}\"}}\n")
    }),
    dataset("json list", ["[", ",\n", "]"], |[p, s], _| {
        format!("{{\"a\":{{\"start\":{}}},\"b\":{}}}", list(p, "-1"), list(s, "0"))
    }),
    dataset("chats", PLAIN, |[p, s], _| {
        format!(
            "{{\"chat\":[{{\"text\":\"Solve {}\"}},{{\"text\":\"It is {s}.\"}}]}}\n",
            rows(p, |row| joined(row, " "), "\\n")
        )
    }),
    dataset("keyed json", ["{\"version\":2,\"all\":{", ",\n", "}}"], |[p, s], n| {
        format!("\"{n}\":{{\"p\":\"{p}\",\"s\":\"{s}\"}}")
    }),
    dataset(
        "pandas split",
        ["{\"columns\":[\"quiz\",\"answer\"],\"data\":[", ",", "]}"],
        |[p, s], _| format!("[\"{p}\",\"{s}\"]"),
    ),
];

impl Dataset {
    fn run(&self, pairs: &[Pair]) -> Run {
        let [head, between, tail] = self.parts;
        let records: Vec<String> =
            pairs.iter().zip(1..).map(|(pair, number)| (self.record)(pair, number)).collect();
        run_on(format!("{head}{}{tail}", records.join(between)).into())
    }
}

fn run_on(bytes: Vec<u8>) -> Run {
    Run::new(Input::reader("in", io::Cursor::new(bytes))).threads(1)
}

fn clean(count: usize) -> Vec<Pair> {
    let puzzles = &common::grids(common::EASY)[..count];
    let solutions = Bulk::new().solve(puzzles, Goal::Any).unwrap();
    puzzles
        .iter()
        .zip(solutions)
        .map(|(puzzle, solution)| [puzzle.to_string(), solution.unwrap().to_string()])
        .collect()
}

/// Damages a record, given a random cell.
type Fault = fn(&mut Pair, usize);

const FAULTS: &[(&str, Fault)] = &[
    ("a wrong digit in the solution", |[_, solution], cell| {
        solution.replace_range(cell..=cell, if &solution[cell..=cell] == "1" { "2" } else { "1" });
    }),
    ("clashing givens", |[puzzle, _], cell| {
        puzzle.replace_range(cell / 9 * 9..cell / 9 * 9 + 2, "55");
    }),
    ("a blank in the solution", |[_, solution], cell| solution.replace_range(cell..=cell, ".")),
    ("a short solution", |[_, solution], cell| _ = solution.remove(cell)),
    ("a short puzzle", |[puzzle, _], cell| _ = puzzle.remove(cell)),
    ("n/a for the solution", |[_, solution], _| *solution = "n/a".into()),
    ("o for a blank", |[puzzle, _], _| *puzzle = puzzle.replace('.', "o")),
    ("nan for the puzzle", |[puzzle, _], _| *puzzle = "nan".into()),
    ("n/a for the puzzle", |[puzzle, _], _| *puzzle = "n/a".into()),
];

#[test]
fn check_never_passes_a_dataset_with_one_fault() {
    /// More than detection looks at.
    const RECORDS: usize = 1100;
    let mut rng = Rng::with_seed(1);
    let clean = clean(RECORDS);
    for dataset in DATASETS {
        let summary = dataset.run(&clean).check().unwrap();
        let valid = summary.statistic("solutions_valid");
        assert_eq!((summary.is_clean(), valid), (true, Some(RECORDS as u64)), "{}", dataset.name);
        for (fault, plant) in FAULTS {
            let beyond_sample = rng.usize(1001..RECORDS);
            let few = rng.usize(4..12);
            for (count, victim) in
                [(few, 0), (few, few - 1), (few, rng.usize(..few)), (RECORDS, beyond_sample)]
            {
                let mut pairs = clean[..count].to_vec();
                plant(&mut pairs[victim], rng.usize(..81));
                let is_noticed = match dataset.run(&pairs).check() {
                    Ok(summary) => !summary.is_clean(),
                    Err(error) => error.kind() == ErrorKind::Format,
                };
                assert!(
                    is_noticed,
                    "{}: {fault} in record {victim} of {count}: {:?}",
                    dataset.name, pairs[victim]
                );
            }
        }
    }
}

/// The number and the verdict of each bad record, or why the run failed.
fn bad_records(run: &Run) -> Result<Vec<String>, String> {
    let mut report = Vec::new();
    let mut options = CheckOptions::default();
    options.report = Some(Output::writer("report", &mut report));
    run.check_with(options).map_err(|error| error.to_string())?;
    let rows = csv::Reader::from_reader(&report[..]).into_records().map(Result::unwrap);
    Ok(rows.map(|row| format!("{} {}", &row[2], &row[3])).collect())
}

#[test]
fn a_record_that_is_written_out_reads_back_with_the_same_verdict() {
    let mut rng = Rng::with_seed(2);
    let mut changed = Vec::new();
    for dataset in DATASETS {
        for (fault, plant) in FAULTS {
            let mut pairs = clean(12);
            plant(&mut pairs[rng.usize(1..12)], rng.usize(..81));
            let expected = bad_records(&dataset.run(&pairs));
            let count = expected.as_ref().map(Vec::len);
            assert_eq!(count, Ok(1), "{}: {fault}: {expected:?}", dataset.name);
            let parquet = cfg!(feature = "parquet").then_some(Layout::Parquet);
            for layout in [Layout::Pairs, Layout::Csv, Layout::Jsonl].into_iter().chain(parquet) {
                let run = || dataset.run(&pairs).layout(layout);
                let copies = written(|output| run().augment(AugmentOptions::default(), output));
                for output in [
                    written(|output| run().convert(output)),
                    written(|output| run().canonical(output)),
                    copies,
                ] {
                    let found = bad_records(&run_on(output));
                    if found != expected {
                        changed.push(format!(
                            "{}, {fault}, {layout:?}: {expected:?} became {found:?}",
                            dataset.name
                        ));
                    }
                }
            }
        }
    }
    assert!(changed.is_empty(), "{}", changed.join("\n"));
}

//! The binary as a whole: reading, printing, the pipeline by format and threads, and the dataset
//! commands beside the `sudoku` crate.

mod workloads;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use divan::Bencher;
use divan::counter::ItemsCount;
use ninefold::Grid;
use tempfile::TempDir;

const MILLION: usize = 1_000_000;
const LAYOUTS: [&str; 7] = ["lines", "csv", "gfg", "jutge", "packed", "pretty", "jsonl"];

fn main() {
    divan::main();
}

fn run(args: &str, file: Option<&Path>) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ninefold"));
    command.args(args.split(' ')).arg("-q").args(file).stdout(Stdio::null());
    assert!(command.status().unwrap().success(), "{args}");
}

fn measure(bencher: Bencher, items: usize, args: &str, file: Option<&Path>) {
    bencher.counter(ItemsCount::new(items)).bench_local(|| run(args, file));
}

/// Puzzles in a layout, in a folder that lasts as long as the first part of the result. CSV has
/// their solutions too, as the Kaggle sets do.
fn write(puzzles: &[Grid], layout: &str) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let (lines, file) = (folder.path().join("lines"), folder.path().join("file"));
    std::fs::write(&lines, puzzles.iter().map(|puzzle| format!("{puzzle}\n")).collect::<String>())
        .unwrap();
    let command =
        if layout == "csv" { "solve --to pairs".into() } else { format!("convert --to {layout}") };
    run(&format!("{command} -o {}", file.display()), Some(&lines));
    (folder, file)
}

fn million_easy(layout: &str) -> (TempDir, PathBuf) {
    write(&workloads::images(&workloads::grids(workloads::EASY), MILLION), layout)
}

#[divan::bench_group(sample_count = 7, sample_size = 1)]
mod formats {
    use super::*;

    /// Reading a layout, and printing the cheapest.
    #[divan::bench(args = LAYOUTS)]
    fn parse(bencher: Bencher, layout: &str) {
        measure(bencher, MILLION, "convert -j1 --to lines", Some(&million_easy(layout).1));
    }

    /// Printing a layout, after reading the cheapest.
    #[divan::bench(args = LAYOUTS)]
    fn print(bencher: Bencher, layout: &str) {
        measure(
            bencher,
            MILLION,
            &format!("convert -j1 --to {layout}"),
            Some(&million_easy("lines").1),
        );
    }

    #[divan::bench(consts = [1, 2], args = LAYOUTS)]
    fn solve<const THREADS: usize>(bencher: Bencher, layout: &str) {
        measure(bencher, MILLION, &format!("solve -j{THREADS}"), Some(&million_easy(layout).1));
    }

    #[divan::bench]
    fn check_csv(bencher: Bencher) {
        measure(bencher, MILLION, "check -j1", Some(&million_easy("csv").1));
    }
}

#[divan::bench(consts = [1, 2], args = workloads::names(), sample_count = 7, sample_size = 1)]
fn pipeline<const THREADS: usize>(bencher: Bencher, name: &str) {
    let puzzles = workloads::load(name);
    measure(
        bencher,
        puzzles.len(),
        &format!("solve -j{THREADS}"),
        Some(&write(&puzzles, "lines").1),
    );
}

#[divan::bench_group(sample_count = 5, sample_size = 1)]
mod datasets {
    use super::*;

    /// Different puzzles, then a symmetry of each.
    fn with_twins() -> Vec<Grid> {
        let output = Command::new(env!("CARGO_BIN_EXE_ninefold"))
            .args(["generate", "-q", "-n", "20000", "--seed", "1"])
            .output();
        let puzzles = workloads::grids(&String::from_utf8(output.unwrap().stdout).unwrap());
        [workloads::images(&puzzles, puzzles.len()), puzzles].concat()
    }

    #[divan::bench(args = ["dedup", "convert --canonical"])]
    fn canonical(bencher: Bencher, command: &str) {
        let puzzles = with_twins();
        measure(
            bencher,
            puzzles.len(),
            &format!("{command} -j1"),
            Some(&write(&puzzles, "lines").1),
        );
    }

    #[divan::bench]
    fn canonical_sudoku_crate(bencher: Bencher) {
        let puzzles: Vec<_> = with_twins().iter().step_by(8).map(workloads::for_peer).collect();
        bencher
            .counter(ItemsCount::new(puzzles.len()))
            .bench_local(|| puzzles.iter().filter_map(|puzzle| puzzle.canonicalized()).count());
    }

    /// Selecting by clues should take no longer than `convert`.
    #[divan::bench(args = ["convert", "select --clues 30-", "select -n 1000 --seed 1", "select -n 100 --seed 1 --difficulty easy"])]
    fn select(bencher: Bencher, command: &str) {
        measure(bencher, MILLION, &format!("{command} -j1"), Some(&million_easy("lines").1));
    }

    #[divan::bench]
    fn generate(bencher: Bencher) {
        measure(bencher, 20_000, "generate -n 20000 --seed 1 -j1", None);
    }

    #[divan::bench(counters = [ItemsCount::new(2000_usize)])]
    fn generate_sudoku_crate() -> Vec<sudoku::Sudoku> {
        (0..2000).map(|_| sudoku::Sudoku::generate_with_symmetry(sudoku::Symmetry::None)).collect()
    }
}

//! Rating the bundled datasets, beside the time that the `sudoku` crate takes to solve them.

use divan::Bencher;
use divan::counter::ItemsCount;
use ninefold::Grid;
use ninefold::rating::{Grade, Rater};
use sudoku::Sudoku;

const DATASETS: [&str; 3] = ["easy", "minimal", "hard"];

fn main() {
    divan::main();
}

fn load(dataset: &str) -> Vec<Sudoku> {
    let path = format!("{}/datasets/{dataset}.txt", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).expect("the dataset can be read");
    text.lines().map(|line| Sudoku::from_str_line(line).expect("a line is a puzzle")).collect()
}

/// Times a call on each puzzle of a dataset and its solution.
fn time<T>(bencher: Bencher, dataset: &str, call: impl Fn(&mut Rater, &Grid, &Grid) -> T) {
    let grid = |grid: Sudoku| Grid::from_values(grid.to_bytes()).expect("values are at most 9");
    let solved = |puzzle: Sudoku| [puzzle, puzzle.solution().expect("it has one")].map(grid);
    let pairs: Vec<[Grid; 2]> = load(dataset).into_iter().map(solved).collect();
    let mut rater = Rater::new();
    bencher.counter(ItemsCount::new(pairs.len())).bench_local(|| {
        for [puzzle, solution] in &pairs {
            divan::black_box(call(&mut rater, puzzle, solution));
        }
    });
}

#[divan::bench(args = DATASETS, sample_count = 5, sample_size = 1)]
fn rate(bencher: Bencher, dataset: &str) {
    time(bencher, dataset, Rater::rate);
}

#[divan::bench(args = Grade::ALL, sample_count = 5, sample_size = 1)]
fn rate_minimal_within(bencher: Bencher, grade: &Grade) {
    let difficulty = (*grade).into();
    time(bencher, "minimal", |rater, puzzle, solution| {
        rater.rate_within(puzzle, solution, &difficulty)
    });
}

#[divan::bench(args = DATASETS, sample_count = 5, sample_size = 1)]
fn sudoku_crate_solves(bencher: Bencher, dataset: &str) {
    let puzzles = load(dataset);
    let solve = |puzzle: &Sudoku| puzzle.solutions_up_to_buffer(&mut [[0; 81]], 1);
    bencher
        .counter(ItemsCount::new(puzzles.len()))
        .bench_local(|| puzzles.iter().map(solve).sum::<usize>());
}

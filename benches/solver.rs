//! The solver in memory by difficulty, beside the `sudoku` crate and the backtracker.
//!
//! `NINEFOLD_CORPUS` may name a folder of collections, each of which becomes a workload too.

mod workloads;

use divan::Bencher;
use divan::counter::ItemsCount;
use ninefold::{Engine, Grid, Outcome, Settings, Solver};
use sudoku::Sudoku;

fn main() {
    divan::main();
}

fn ours(bencher: Bencher, puzzles: &[Grid], engine: Engine, limit: u64) {
    let mut settings = Settings::default();
    settings.engine = engine;
    let (mut solver, mut outcomes) =
        (Solver::with_settings(settings), vec![Outcome::default(); puzzles.len()]);
    bencher
        .counter(ItemsCount::new(puzzles.len()))
        .bench_local(|| solver.count(puzzles, limit, &mut outcomes));
}

fn theirs(bencher: Bencher, puzzles: &[Grid], limit: usize) {
    let puzzles: Vec<Sudoku> = puzzles.iter().map(workloads::for_peer).collect();
    let count = |puzzle: &Sudoku| puzzle.solutions_up_to_buffer(&mut [[0; 81]], limit);
    bencher
        .counter(ItemsCount::new(puzzles.len()))
        .bench_local(|| puzzles.iter().map(count).sum::<usize>());
}

#[divan::bench_group(sample_count = 7, sample_size = 1)]
mod first_solution {
    use super::*;

    #[divan::bench(args = workloads::names())]
    fn ninefold(bencher: Bencher, name: &str) {
        ours(bencher, &workloads::load(name), Engine::Lanes, 1);
    }

    #[divan::bench(args = workloads::names())]
    fn sudoku_crate(bencher: Bencher, name: &str) {
        theirs(bencher, &workloads::load(name), 1);
    }

    #[divan::bench(args = ["easy"])]
    fn backtracker(bencher: Bencher, name: &str) {
        ours(bencher, &workloads::load(name)[..1000], Engine::Backtrack, 1);
    }
}

#[divan::bench_group(sample_count = 7, sample_size = 1)]
mod unique {
    use super::*;

    #[divan::bench(args = workloads::names())]
    fn ninefold(bencher: Bencher, name: &str) {
        ours(bencher, &workloads::load(name), Engine::Lanes, 2);
    }

    #[divan::bench(args = workloads::names())]
    fn sudoku_crate(bencher: Bencher, name: &str) {
        theirs(bencher, &workloads::load(name), 2);
    }

    /// The crate is left out: these take it minutes.
    #[divan::bench]
    fn slow_tail(bencher: Bencher) {
        let puzzles = workloads::images(
            &workloads::grids(include_str!("../tests/data/slow-tail.csv")),
            10_000,
        );
        ours(bencher, &puzzles, Engine::Lanes, 2);
    }
}

#[divan::bench_group(sample_count = 7, sample_size = 1)]
mod a_million_solutions {
    use super::*;

    fn sparse() -> Vec<Grid> {
        workloads::grids(
            "..1......2..........3......4.......5..5...6..6......4...71.3...8..........9.2....",
        )
    }

    #[divan::bench]
    fn ninefold(bencher: Bencher) {
        ours(bencher, &sparse(), Engine::Lanes, 1_000_000);
    }

    #[divan::bench]
    fn sudoku_crate(bencher: Bencher) {
        let puzzle = workloads::for_peer(&sparse()[0]);
        bencher.bench_local(|| puzzle.solutions_count_up_to(1_000_000));
    }
}

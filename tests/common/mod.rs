//! Puzzles of every kind for the tests, made from the bundled datasets and a seed.

#![allow(dead_code, reason = "each test binary uses its own part")]

use fastrand::Rng;
use ninefold::{
    Cell, Digit, Engine, Error, Grid, Outcome, Output, Rules, Settings, Solver, Summary,
};

pub const EASY: &str = include_str!("../../datasets/easy.txt");
pub const MINIMAL: &str = include_str!("../../datasets/minimal.txt");
pub const HARD: &str = include_str!("../../datasets/hard.txt");

/// The grid at the start of each line that has one.
pub fn grids(text: &str) -> Vec<Grid> {
    text.lines().filter_map(|line| line.get(..81)?.parse().ok()).collect()
}

/// What a command writes to a writer.
pub fn written(command: impl FnOnce(Output<'_>) -> Result<Summary, Error>) -> Vec<u8> {
    let mut bytes = Vec::new();
    command(Output::writer("out", &mut bytes)).unwrap();
    bytes
}

pub fn solver(engine: Engine, rules: Rules) -> Solver {
    let mut settings = Settings::default();
    (settings.engine, settings.rules) = (engine, rules);
    Solver::with_settings(settings)
}

pub fn count(solver: &mut Solver, puzzles: &[Grid], limit: u64) -> Vec<Outcome> {
    let mut outcomes = vec![Outcome::default(); puzzles.len()];
    solver.count(puzzles, limit, &mut outcomes);
    outcomes
}

pub fn solution(puzzle: &Grid) -> Grid {
    *count(&mut Solver::new(), &[*puzzle], 1)[0].solution().expect("it has a solution")
}

/// Clears some of the clues.
pub fn thinned(mut grid: Grid, fewer: usize, rng: &mut Rng) -> Grid {
    let mut clues: Vec<Cell> = Cell::all().filter(|&cell| grid.get(cell).is_some()).collect();
    rng.shuffle(&mut clues);
    clues.iter().take(fewer).for_each(|&cell| grid.set(cell, None));
    grid
}

/// Puts a random digit in a random cell, whatever comes of it.
pub fn disturbed(mut grid: Grid, rng: &mut Rng) -> Grid {
    grid.set(Cell::new(rng.usize(..81)).unwrap(), Digit::new(rng.u8(1..=9)));
    grid
}

/// Puzzles with one solution, with several, with none, and with conflicts, in random order.
pub fn mixed(from: &str, count: usize, rng: &mut Rng) -> Vec<Grid> {
    let known = grids(from);
    let mixed = (0..count).map(|_| match (known[rng.usize(..known.len())], rng.u8(..4)) {
        (puzzle, 0) => puzzle,
        (puzzle, 1) => thinned(puzzle, rng.usize(1..4), rng),
        (puzzle, 2) => disturbed(puzzle, rng),
        (puzzle, _) => disturbed(thinned(puzzle, 2, rng), rng),
    });
    mixed.collect()
}

/// A random symmetry of a grid, by code that shares nothing with the product's.
pub fn shuffled(grid: &Grid, rng: &mut Rng) -> Grid {
    let mut order = || {
        let mut bands = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
        rng.shuffle(&mut bands);
        bands.iter_mut().for_each(|band| rng.shuffle(band));
        bands.concat()
    };
    let (rows, columns, mut digits) = (order(), order(), [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
    rng.shuffle(&mut digits[1..]);
    let (down, across) = if rng.bool() { (9, 1) } else { (1, 9) };
    let value = |at: usize| {
        digits[usize::from(grid.values()[rows[at / 9] * down + columns[at % 9] * across])]
    };
    Grid::from_values(std::array::from_fn(value)).unwrap()
}

pub fn for_peer(puzzle: &Grid) -> sudoku::Sudoku {
    sudoku::Sudoku::from_bytes(*puzzle.values()).unwrap()
}

/// The solutions that the `sudoku` crate finds, ascending.
pub fn peer_solutions(puzzle: &Grid, limit: usize) -> Vec<Grid> {
    let found = for_peer(puzzle).solutions_up_to(limit);
    let mut solutions: Vec<Grid> =
        found.iter().map(|grid| Grid::from_values(grid.to_bytes()).unwrap()).collect();
    solutions.sort_unstable();
    solutions
}

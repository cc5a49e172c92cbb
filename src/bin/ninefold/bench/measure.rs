//! Timing one engine on one workload, and verifying what it answers.

use std::fs::File;
use std::io::{self, BufRead};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;
use std::{env, thread};

use ninefold::{AnySolver, Engine, Found, Goal, GridSlice, Output, Rules, Run, Settings, Shape};
use tempfile::NamedTempFile;

use super::Bench;
use super::times::Times;
use super::workload::{spell, write_lines};
use crate::ending::Failure;

/// One engine on one workload, at one thread count.
pub struct Measurement {
    pub engine: Engine,
    pub threads: usize,
    pub puzzles: usize,
    pub guesses_per_puzzle: f64,
    /// `None` if not even one puzzle fits the budget.
    pub times: Option<EngineTimes>,
    pub verified: bool,
    /// How many of the puzzles have no solution, and how many were seen to have several.
    pub unsolvable: u64,
    pub multiple: u64,
}

pub struct EngineTimes {
    pub solver: Times,
    pub end_to_end: Times,
    /// How many times as fast it is, end to end, as at the first thread count.
    pub scaling: f64,
}

impl Bench {
    /// One measurement for each thread count.
    pub fn measure(
        &self,
        engine: Engine,
        puzzles: GridSlice<'_>,
    ) -> Result<Vec<Measurement>, Failure> {
        let puzzles =
            if engine == Engine::Backtrack { self.within_budget(puzzles) } else { puzzles };
        let file = write_lines(puzzles).map_err(in_temporary_folder)?;
        let mut measurements = (self.threads.iter())
            .map(|&threads| self.measure_on(threads, engine, puzzles, &file))
            .collect::<Result<Vec<_>, _>>()?;
        let mut times = measurements.iter_mut().filter_map(|row| row.times.as_mut());
        if let Some(first) = times.next() {
            times
                .for_each(|later| later.scaling = later.end_to_end.speedup_over(&first.end_to_end));
        }
        Ok(measurements)
    }

    fn measure_on(
        &self,
        threads: usize,
        engine: Engine,
        puzzles: GridSlice<'_>,
        file: &NamedTempFile,
    ) -> Result<Measurement, Failure> {
        let settings = settings(engine, None);
        let shape = puzzles.shape();
        let mut solvers: Vec<_> = (0..threads).map(|_| AnySolver::new(settings)).collect();
        let mut in_memory = || self.solve_in_memory(&mut solvers, puzzles);
        // Each kind of run has one warm-up.
        in_memory()?;
        let solver = Times::of(self.runs, in_memory)?;

        // This warm-up keeps its output, to be verified.
        let written = NamedTempFile::new().map_err(in_temporary_folder)?;
        self.solve_file(file, shape, written.path().into(), settings, threads)?;
        let end_to_end = Times::of(self.runs, || {
            self.solve_file(file, shape, Output::writer("nowhere", io::sink()), settings, threads)
        })?;

        // A search depends on its puzzle alone, so this one finds what the timed ones found.
        let results: Vec<Found<'_>> = solvers[0].count(puzzles, self.solution_limit())?.collect();
        let verified = is_printed(&results, &written).map_err(in_temporary_folder)?
            && puzzles.iter().zip(&results).all(|(puzzle, found)| is_right(shape, puzzle, found));
        let guesses: u64 = results.iter().map(Found::guesses).sum();
        Ok(Measurement {
            engine,
            threads,
            puzzles: puzzles.len(),
            guesses_per_puzzle: guesses as f64 / puzzles.len().max(1) as f64,
            times: (!puzzles.is_empty()).then_some(EngineTimes {
                solver,
                end_to_end,
                scaling: 1.0,
            }),
            verified,
            unsolvable: results.iter().filter(|found| found.solutions() == 0).count() as u64,
            multiple: results.iter().filter(|found| found.solutions() > 1).count() as u64,
        })
    }

    /// As many of the first puzzles as the backtracker can do in each of its runs. A limit on
    /// guesses keeps a single puzzle from overrunning the budget.
    fn within_budget<'a>(&self, puzzles: GridSlice<'a>) -> GridSlice<'a> {
        /// A low estimate of the backtracker's speed.
        const GUESSES_PER_SECOND: f64 = 4e6;
        let share = self.budget_per_run().div_f64(self.threads.len() as f64);
        // A guess looks at more cells in a larger grid.
        let slowdown = (puzzles.shape().cells() as f64 / 81.0).max(1.0);
        let max_guesses = self.budget.as_secs_f64() * GUESSES_PER_SECOND / 8.0 / slowdown;
        let mut solver = AnySolver::new(settings(Engine::Backtrack, Some(max_guesses as u64)));
        let start = Instant::now();
        let fits = |&index: &usize| {
            start.elapsed() < share
                && solver
                    .count(puzzles.range(index..index + 1), self.solution_limit())
                    .is_ok_and(|mut results| results.all(|found| !found.gave_up()))
        };
        puzzles.range(0..(0..puzzles.len()).take_while(fits).count())
    }

    fn solve_in_memory(
        &self,
        solvers: &mut [AnySolver],
        puzzles: GridSlice<'_>,
    ) -> Result<(), Failure> {
        // Several pieces for each thread even out the load.
        let piece_count = if solvers.len() > 1 { 8 * solvers.len() } else { 1 };
        let piece = puzzles.len().div_ceil(piece_count).max(1);
        let taken = AtomicUsize::new(0);
        let next_start = || {
            Some(taken.fetch_add(piece, Ordering::Relaxed)).filter(|&start| start < puzzles.len())
        };
        let work = |solver: &mut AnySolver| {
            while let Some(start) = next_start() {
                let piece = puzzles.range(start..puzzles.len().min(start + piece));
                // The classic rules exist at every size, so this cannot fail.
                drop(solver.count(piece, self.solution_limit()));
            }
        };
        thread::scope(|scope| {
            let spawned = solvers.iter_mut().try_for_each(|solver| {
                thread::Builder::new().spawn_scoped(scope, || work(solver)).map(drop)
            });
            spawned.map_err(|error| format!("cannot start the threads: {error}").into())
        })
    }

    fn solve_file(
        &self,
        file: &NamedTempFile,
        shape: Shape,
        output: Output<'_>,
        settings: Settings,
        threads: usize,
    ) -> Result<(), Failure> {
        let goal = if self.unique { Goal::Unique } else { Goal::Any };
        Run::new(file.path())
            .shape(shape)
            .threads(threads)
            .settings(settings)
            .solve_for(goal, output)?;
        Ok(())
    }
}

fn settings(engine: Engine, max_guesses: Option<u64>) -> Settings {
    let mut settings = Settings::default();
    settings.engine = engine;
    settings.max_guesses = max_guesses;
    settings
}

fn in_temporary_folder(error: io::Error) -> Failure {
    format!("cannot use the temporary folder {}: {error}", env::temp_dir().display()).into()
}

/// A solution is checked by the rules. "No solution" is checked by a second search, on the puzzle
/// rotated by 180 degrees so that it makes other guesses.
fn is_right(shape: Shape, puzzle: &[u8], found: &Found<'_>) -> bool {
    if let Some(solution) = found.solution() {
        return Rules::CLASSIC.accepts_cells(shape, puzzle, solution);
    }
    let rotated: Vec<u8> = puzzle.iter().rev().copied().collect();
    let mut solver = AnySolver::new(Settings::default());
    let second =
        GridSlice::new(shape, &rotated).ok().and_then(|grid| solver.count(grid, 1).ok()?.next());
    second.is_some_and(|second| second.solutions() == 0)
}

/// Whether the file has one line for each result: the solution if there is exactly one, and
/// otherwise "no solution" or "multiple solutions".
fn is_printed(results: &[Found<'_>], file: &NamedTempFile) -> io::Result<bool> {
    let mut lines = io::BufReader::new(File::open(file)?).lines();
    let mut agrees = true;
    for found in results {
        let Some(line) = lines.next().transpose()? else { return Ok(false) };
        agrees &= match found.solution().filter(|_| found.solutions() == 1) {
            Some(solution) => line.as_bytes() == spell(solution),
            None => line.contains("solution"),
        };
    }
    Ok(agrees && lines.next().is_none())
}

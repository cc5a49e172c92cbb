//! Timing one engine on one workload, and verifying what it answers.

use std::fs::File;
use std::io::{self, BufRead};
use std::sync::Mutex;
use std::thread;
use std::time::Instant;

use ninefold::{Engine, Goal, Grid, Outcome, Output, Rules, Run, Settings, Solver};
use tempfile::NamedTempFile;

use super::Bench;
use super::times::Times;
use super::workload::write_lines;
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
}

pub struct EngineTimes {
    pub solver: Times,
    pub end_to_end: Times,
    /// How many times as fast it is, end to end, as at the first thread count.
    pub scaling: f64,
}

impl Bench {
    /// One measurement for each thread count.
    pub fn measure(&self, engine: Engine, puzzles: &[Grid]) -> Result<Vec<Measurement>, Failure> {
        let puzzles = if engine == Engine::Backtrack { self.affordable(puzzles) } else { puzzles };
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
        puzzles: &[Grid],
        file: &NamedTempFile,
    ) -> Result<Measurement, Failure> {
        let settings = settings(engine, None);
        let mut solvers: Vec<_> = (0..threads).map(|_| Solver::with_settings(settings)).collect();
        let mut outcomes = vec![Outcome::default(); puzzles.len()];
        let mut in_memory = || self.solve_in_memory(&mut solvers, puzzles, &mut outcomes);
        // Each kind of run has one warm-up.
        in_memory()?;
        let solver = Times::of(self.runs, in_memory)?;

        // This warm-up keeps its output, to be verified.
        let written = NamedTempFile::new().map_err(in_temporary_folder)?;
        self.solve_file(file, written.path().into(), settings, threads)?;
        let end_to_end = Times::of(self.runs, || {
            self.solve_file(file, Output::writer("nowhere", io::sink()), settings, threads)
        })?;

        let verified = is_printed(&outcomes, &written).map_err(in_temporary_folder)?
            && puzzles.iter().zip(&outcomes).all(|(puzzle, outcome)| is_right(puzzle, outcome));
        let guesses: u64 = outcomes.iter().map(Outcome::guesses).sum();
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
        })
    }

    /// As many of the first puzzles as the backtracker can do in each of its runs. A limit on
    /// guesses keeps a single puzzle from overrunning the budget.
    fn affordable<'a>(&self, puzzles: &'a [Grid]) -> &'a [Grid] {
        /// A low estimate of the backtracker's speed.
        const GUESSES_PER_SECOND: f64 = 4e6;
        let share = self.budget_per_run().div_f64(self.threads.len() as f64);
        let max_guesses = Some((self.budget.as_secs_f64() * GUESSES_PER_SECOND / 8.0) as u64);
        let mut solver = Solver::with_settings(settings(Engine::Backtrack, max_guesses));
        let mut outcome = [Outcome::default()];
        let start = Instant::now();
        let fits = |puzzle: &&Grid| {
            start.elapsed() < share && {
                solver.count(&[**puzzle], self.solution_limit(), &mut outcome);
                !outcome[0].gave_up()
            }
        };
        &puzzles[..puzzles.iter().take_while(fits).count()]
    }

    fn solve_in_memory(
        &self,
        solvers: &mut [Solver],
        puzzles: &[Grid],
        outcomes: &mut [Outcome],
    ) -> Result<(), Failure> {
        // Several pieces for each thread even out the load.
        let piece_count = if solvers.len() > 1 { 8 * solvers.len() } else { 1 };
        let piece = puzzles.len().div_ceil(piece_count).max(1);
        let pieces = Mutex::new(puzzles.chunks(piece).zip(outcomes.chunks_mut(piece)));
        let next_piece = || pieces.lock().ok()?.next();
        let work = |solver: &mut Solver| {
            while let Some((puzzles, outcomes)) = next_piece() {
                solver.count(puzzles, self.solution_limit(), outcomes);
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
        output: Output<'_>,
        settings: Settings,
        threads: usize,
    ) -> Result<(), Failure> {
        let goal = if self.unique { Goal::Unique } else { Goal::Any };
        Run::new(file.path()).threads(threads).settings(settings).solve_for(goal, output)?;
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
    format!("the temporary folder: {error}").into()
}

/// A solution is checked by the rules. "No solution" is checked by a second search, on the puzzle
/// rotated by 180 degrees so that it makes other guesses.
fn is_right(puzzle: &Grid, outcome: &Outcome) -> bool {
    outcome.solution().map_or_else(
        || {
            let mut values = *puzzle.values();
            values.reverse();
            let mut second = [Outcome::default()];
            Solver::new().solve(Grid::from_values(values).as_slice(), &mut second);
            second[0].solutions() == 0
        },
        |solution| Rules::CLASSIC.accepts(puzzle, solution),
    )
}

/// Whether the file has a line for each outcome, with its solution if it has exactly one.
fn is_printed(outcomes: &[Outcome], file: &NamedTempFile) -> io::Result<bool> {
    let mut lines = io::BufReader::new(File::open(file)?).lines();
    let mut agrees = true;
    for outcome in outcomes {
        let printed = lines.next().transpose()?.map(|line| line.parse::<Grid>().ok());
        agrees &= printed == Some(outcome.solution().copied().filter(|_| outcome.solutions() == 1));
    }
    Ok(agrees && lines.next().is_none())
}

//! Timing one engine on one workload, and verifying what it answers.

use std::io::{self, BufRead, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use ninefold::{Engine, Goal, Grid, Outcome, Output, Rules, Run, Settings, Solver};
use tempfile::NamedTempFile;

use super::workload::Workload;
use crate::ending::Failure;

/// How to measure.
pub struct Bench {
    pub unique: bool,
    pub runs: usize,
    pub budget: Duration,
    pub threads: Vec<usize>,
}

/// The times of repeated runs over the same puzzles, ascending.
pub struct Times(Vec<Duration>);

impl Times {
    fn of(runs: usize, mut run: impl FnMut() -> Result<(), Failure>) -> Result<Self, Failure> {
        let timed = (0..runs)
            .map(|_| (Instant::now(), run()))
            .map(|(start, run)| run.map(|()| start.elapsed()));
        let mut times = timed.collect::<Result<Vec<_>, _>>()?;
        times.sort_unstable();
        Ok(Self(times))
    }

    pub fn median(&self) -> Duration {
        (self.0[(self.0.len() - 1) / 2] + self.0[self.0.len() / 2]) / 2
    }

    /// From the quickest run to the slowest, as a part of the median.
    pub fn spread(&self) -> f64 {
        (self.0[self.0.len() - 1] - self.0[0]).as_secs_f64() / self.median().as_secs_f64().max(1e-9)
    }
}

pub struct Measurement {
    pub workload: String,
    pub engine: Engine,
    pub threads: usize,
    pub puzzles: usize,
    pub guesses: u64,
    /// Both are absent if not even one puzzle fits the budget.
    pub solver: Option<Times>,
    pub end_to_end: Option<Times>,
    pub verified: bool,
}

impl Bench {
    const fn limit(&self) -> u64 {
        if self.unique { 2 } else { 1 }
    }

    /// One measurement for each thread count.
    pub fn measure(
        &self,
        workload: &Workload,
        engine: Engine,
    ) -> Result<Vec<Measurement>, Failure> {
        let settings = settings(engine, None);
        let puzzles = &workload.puzzles[..if engine == Engine::Backtrack {
            self.affordable(&workload.puzzles)
        } else {
            workload.puzzles.len()
        }];
        let file = write_lines(puzzles).map_err(in_temporary_folder)?;
        let mut outcomes = vec![Outcome::default(); puzzles.len()];
        let mut measure = |threads: usize| {
            let mut solvers: Vec<Solver> =
                (0..threads).map(|_| Solver::with_settings(settings)).collect();
            let mut in_memory = || self.solve_in_memory(&mut solvers, puzzles, &mut outcomes);
            let solver = in_memory().and_then(|()| Times::of(self.runs, in_memory))?;
            // The warm-up keeps its output, to be verified.
            let written = NamedTempFile::new().map_err(in_temporary_folder)?;
            self.solve_file(&file, written.path().into(), settings, threads)?;
            let end_to_end = Times::of(self.runs, || {
                self.solve_file(&file, Output::writer("nowhere", io::sink()), settings, threads)
            })?;
            let printed = is_printed(&outcomes, &written).map_err(in_temporary_folder)?;
            Ok(Measurement {
                workload: workload.name.clone(),
                engine,
                threads,
                puzzles: puzzles.len(),
                guesses: outcomes.iter().map(Outcome::guesses).sum(),
                solver: (!puzzles.is_empty()).then_some(solver),
                end_to_end: (!puzzles.is_empty()).then_some(end_to_end),
                verified: printed
                    && puzzles
                        .iter()
                        .zip(&outcomes)
                        .all(|(puzzle, outcome)| is_right(puzzle, outcome)),
            })
        };
        self.threads.iter().map(|&threads| measure(threads)).collect()
    }

    /// How many of the first puzzles the backtracker can do in each of its runs. A limit on guesses
    /// keeps a single puzzle from overrunning the budget.
    fn affordable(&self, puzzles: &[Grid]) -> usize {
        /// Roughly, and on the low side.
        const GUESSES_PER_SECOND: f64 = 4e6;
        let share = self.budget.div_f64((2 * (self.runs + 1) * self.threads.len()) as f64);
        let max_guesses = Some((self.budget.as_secs_f64() * GUESSES_PER_SECOND / 8.0) as u64);
        let mut solver = Solver::with_settings(settings(Engine::Backtrack, max_guesses));
        let (start, mut outcome) = (Instant::now(), [Outcome::default()]);
        let fits = |puzzle: &&Grid| {
            start.elapsed() < share && {
                solver.count(&[**puzzle], self.limit(), &mut outcome);
                !outcome[0].gave_up()
            }
        };
        puzzles.iter().take_while(fits).count()
    }

    fn solve_in_memory(
        &self,
        solvers: &mut [Solver],
        puzzles: &[Grid],
        outcomes: &mut [Outcome],
    ) -> Result<(), Failure> {
        let piece =
            puzzles.len().div_ceil(if solvers.len() > 1 { 8 * solvers.len() } else { 1 }).max(1);
        let pieces = Mutex::new(puzzles.chunks(piece).zip(outcomes.chunks_mut(piece)));
        let work = |solver: &mut Solver| {
            while let Some((puzzles, outcomes)) =
                pieces.lock().ok().and_then(|mut pieces| pieces.next())
            {
                solver.count(puzzles, self.limit(), outcomes);
            }
        };
        std::thread::scope(|scope| {
            let spawned = solvers.iter_mut().try_for_each(|solver| {
                std::thread::Builder::new().spawn_scoped(scope, || work(solver)).map(drop)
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

fn write_lines(puzzles: &[Grid]) -> io::Result<NamedTempFile> {
    let mut file = io::BufWriter::new(NamedTempFile::new()?);
    puzzles.iter().try_for_each(|puzzle| writeln!(file, "{puzzle}"))?;
    Ok(file.into_inner()?)
}

/// A solution is checked by the rules. The lack of one is checked on the puzzle turned half round,
/// whose search takes another course.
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
    let (mut lines, mut agrees) = (io::BufReader::new(std::fs::File::open(file)?).lines(), true);
    for outcome in outcomes {
        let printed = lines.next().transpose()?.map(|line| line.parse::<Grid>().ok());
        agrees &= printed == Some(outcome.solution().copied().filter(|_| outcome.solutions() == 1));
    }
    Ok(agrees && lines.next().is_none())
}

//! Racing another solver: its whole process against ninefold's, on the same puzzles.

use std::time::Duration;
use std::{env, fmt, io};

use ninefold::{GridSlice, Shape};
use tempfile::NamedTempFile;

use super::answers::AnswerKey;
use super::process::{self, Finished, PLACEHOLDER};
use super::times::{Times, ratio};
use super::workload::write_lines;
use super::{Bench, shell};

/// A run is killed once it has taken the whole budget and this much more.
const GRACE: Duration = Duration::from_secs(1);

pub struct Race {
    pub command: String,
    /// How many of the workload's first puzzles both sides were given.
    pub puzzles: usize,
    pub result: Result<RaceTimes, Problem>,
}

pub struct RaceTimes {
    pub rival: Times,
    pub ninefold: Times,
}

impl RaceTimes {
    /// How many times as fast ninefold is.
    pub fn speedup(&self) -> f64 {
        self.ninefold.speedup_over(&self.rival)
    }
}

/// Why a race has no times.
pub enum Problem {
    TimedOut(Duration),
    Failed(String),
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TimedOut(limit) => {
                write!(
                    f,
                    "timed out after {:.1} s; raise --budget to allow more",
                    limit.as_secs_f64()
                )
            }
            Self::Failed(reason) => f.write_str(reason),
        }
    }
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        Self::Failed(format!("cannot be run: {error}"))
    }
}

impl Race {
    pub fn run(bench: &Bench, command: &str, puzzles: GridSlice<'_>) -> Self {
        let mut size = 1;
        let result = grow(bench, command, puzzles, &mut size)
            .and_then(|sample| take_turns(bench, command, &sample));
        Self { command: command.into(), puzzles: size, result }
    }
}

/// Runs the command on ever more of the first puzzles, until a run fills its share of the budget.
/// These runs are also its warm-up. `size` ends as the size of the sample that is returned, or that
/// the command failed on.
fn grow<'a>(
    bench: &Bench,
    command: &str,
    puzzles: GridSlice<'a>,
    size: &mut usize,
) -> Result<Sample<'a>, Problem> {
    let share = bench.budget_per_run();
    let mut sample = Sample::new(bench, puzzles.range(0..*size))?;
    let mut time = sample.time(command)?;
    while time < share && *size < puzzles.len() {
        let growth = ratio(share, time).clamp(2.0, 16.0);
        *size = puzzles.len().min((*size as f64 * growth) as usize);
        let larger = Sample::new(bench, puzzles.range(0..*size))?;
        time = match larger.time(command) {
            // Like the backtracker, it stops short of a puzzle that is too slow for the budget.
            Err(Problem::TimedOut(_)) => break,
            time => time?,
        };
        sample = larger;
    }
    *size = sample.key.puzzles().len();
    Ok(sample)
}

/// The two sides run in turns, so that a change in the machine's load slows both alike.
fn take_turns(bench: &Bench, command: &str, sample: &Sample) -> Result<RaceTimes, Problem> {
    let own_command = own_command(bench, command, sample.key.puzzles().shape())?;
    let time_own = || {
        let blame = |problem| Problem::Failed(format!("ninefold's own run: {problem}"));
        sample.time(&own_command).map_err(blame)
    };
    // A warm-up, as the rival has had.
    time_own()?;
    let mut rival = Vec::new();
    let mut ninefold = Vec::new();
    for _ in 0..bench.runs {
        rival.push(sample.time(command)?);
        ninefold.push(time_own()?);
    }
    Ok(RaceTimes { rival: Times::new(rival), ninefold: Times::new(ninefold) })
}

/// The command for ninefold's side. It goes through the shell and gets its input as the rival does.
fn own_command(bench: &Bench, rival: &str, shape: Shape) -> io::Result<String> {
    let binary = shell::quote(&env::current_exe()?.to_string_lossy());
    let unique = if bench.unique { "--unique" } else { "" };
    let file = if rival.contains(PLACEHOLDER) { PLACEHOLDER } else { "" };
    let boxes = format!("--box {}x{}", shape.box_rows(), shape.box_columns());
    Ok(format!("{binary} solve -q -j{} {boxes} {unique} {file}", bench.race_threads()))
}

/// The first puzzles of a workload, in a file for a process to solve.
struct Sample<'a> {
    file: NamedTempFile,
    key: AnswerKey<'a>,
    time_limit: Duration,
}

impl<'a> Sample<'a> {
    fn new(bench: &Bench, puzzles: GridSlice<'a>) -> io::Result<Self> {
        Ok(Self {
            file: write_lines(puzzles)?,
            key: AnswerKey::new(puzzles, bench.solution_limit()).map_err(io::Error::other)?,
            time_limit: bench.budget + GRACE,
        })
    }

    /// The time of one run of a command, if all its answers are right.
    fn time(&self, command: &str) -> Result<Duration, Problem> {
        let puzzles = self.key.puzzles();
        let Finished { time, status, answers, last_message } =
            process::run(command, self.file.path(), puzzles, self.time_limit)?
                .ok_or(Problem::TimedOut(self.time_limit))?;
        // Many solvers, and ninefold too, exit with 1 after a puzzle that has no answer.
        let is_expected_failure = status.code() == Some(1) && self.key.required() < puzzles.len();
        // Reading stops at a surplus answer, and the closed pipe may be what ended the process.
        let was_cut_off = answers.len() > puzzles.len() * puzzles.shape().cells();
        if !(status.success() || is_expected_failure || was_cut_off) {
            let separator = if last_message.is_empty() { "" } else { "; its last message: " };
            return Err(Problem::Failed(format!("{status}{separator}{last_message}")));
        }
        self.key.verify(&answers).map_err(Problem::Failed)?;
        Ok(time)
    }
}

//! `ninefold bench`.

mod answers;
mod json;
mod measure;
mod process;
mod race;
mod shell;
mod status;
mod table;
mod times;
mod workload;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::ValueHint;
use ninefold::{Engine, Output, Run, refuse_overlap, thread_count};

use self::measure::Measurement;
use self::race::Race;
use self::status::Status;
use self::workload::Workload;
use crate::args::{self, InputArgs, one_of};
use crate::ending::{Ending, Failure};
use crate::words::{counted, note_no_effect, number, say};

const MOST_RUNS: usize = 10_000;
const MOST_PUZZLES: usize = 100_000_000;
/// Lower than for files, because a built-in workload always fills memory with that many.
const MOST_BUILT_IN_PUZZLES: usize = 10_000_000;
const LONGEST_BUDGET: Duration = Duration::from_secs(86_400);

const EXAMPLES: &str = "\
Examples:
  ninefold bench
  ninefold bench hardest.txt --unique --engine lanes -j 1,8,64
  ninefold bench --command 'qqwing --solve --one-line' --budget 10
  ninefold bench --size 16
  ninefold bench --json > results.json";

/// Measure solving speed, on your files or on built-in puzzles
///
/// Each figure is the median of several runs after a warm-up, and every answer is verified. Solver
/// time covers only the search, in memory. End-to-end time adds reading a file, parsing and
/// printing. Without files, the workloads are shuffled copies of built-in puzzles, at 9x9 or at the
/// size that --size gives.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("files", |files| files.help("Files to measure on; without any, the built-in workloads")))]
pub struct Args {
    /// The engines to measure, separated by commas
    #[arg(long, value_delimiter = ',', default_value = "lanes,backtrack", value_parser = one_of(Engine::ALL, Engine::name))]
    engine: Vec<Engine>,

    /// Compare with another solver: a shell command that reads one puzzle per line and prints one
    /// solution per line. It reads standard input, or a file whose path replaces {}. May be
    /// repeated
    #[arg(long = "command", value_name = "CMD", value_hint = ValueHint::CommandString)]
    commands: Vec<String>,

    /// Thread counts to measure, separated by commas. A single number N means 1, 2, 4 and so on up
    /// to N [default: all cores]
    #[arg(short = 'j', long, value_name = "N", value_delimiter = ',')]
    threads: Vec<NonZeroUsize>,

    /// Also prove each solution unique
    #[arg(long)]
    unique: bool,

    /// How many timed runs to take the median of
    #[arg(long, value_name = "N", default_value = "5", value_parser = up_to::<MOST_RUNS>)]
    runs: usize,

    /// Use at most this many puzzles in each workload
    #[arg(long, value_name = "N", default_value = "250000", value_parser = up_to::<MOST_PUZZLES>)]
    puzzles: usize,

    /// Roughly how long the backtrack engine and each --command may spend on a workload. They get
    /// as many puzzles as fit [default: 1]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    budget: Option<Duration>,

    /// The seed for shuffling the built-in puzzles [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Write JSON instead of a table
    #[arg(long)]
    json: bool,

    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,

    /// Do not say what is being measured
    #[arg(short, long)]
    quiet: bool,

    #[command(flatten)]
    input: InputArgs,
}

fn up_to<const MOST: usize>(text: &str) -> Result<usize, String> {
    let count = text.parse().ok().filter(|count| (1..=MOST).contains(count));
    count.ok_or_else(|| format!("expected a number from 1 to {}", number(MOST as u64)))
}

fn seconds(text: &str) -> Result<Duration, String> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|&time| time <= LONGEST_BUDGET).ok_or_else(|| {
        format!("expected a number of seconds from 0 to {}", number(LONGEST_BUDGET.as_secs()))
    })
}

/// How to measure.
struct Bench {
    unique: bool,
    runs: usize,
    budget: Duration,
    threads: Vec<usize>,
}

impl Bench {
    /// How many solutions of a puzzle are looked for.
    const fn solution_limit(&self) -> u64 {
        if self.unique { 2 } else { 1 }
    }

    /// The time to aim at for one run: half of the budget, divided among the runs and the warm-up.
    /// The backtracker is timed in two ways, and a command may take up to twice the aim.
    fn budget_per_run(&self) -> Duration {
        self.budget.div_f64(2.0 * (self.runs + 1) as f64)
    }

    /// How many threads ninefold has when it races a command.
    fn race_threads(&self) -> usize {
        self.threads[0]
    }
}

/// All that was measured on one workload.
struct Results {
    workload: String,
    measurements: Vec<Measurement>,
    races: Vec<Race>,
}

impl Results {
    fn is_verified(&self) -> bool {
        self.measurements.iter().all(|measurement| measurement.verified)
            && self.races.iter().all(|race| race.result.is_ok())
    }
}

impl Args {
    pub fn run(self) -> Result<Ending, Failure> {
        let output = self.output.as_deref().map_or(Output::stdout(), args::output);
        let inputs = if self.input.files.is_empty() { Vec::new() } else { self.input.inputs()? };
        args::check_report_name(&output, self.json)?;
        note_no_effect(self.seed.is_some() && !inputs.is_empty(), "--seed", "when files are given");
        let uses_budget = self.engine.contains(&Engine::Backtrack) || !self.commands.is_empty();
        note_no_effect(
            self.budget.is_some() && !uses_budget,
            "--budget",
            "without --command or the backtrack engine",
        );
        refuse_overlap(&inputs, std::slice::from_ref(&output))?;
        if inputs.is_empty() && self.puzzles > MOST_BUILT_IN_PUZZLES {
            let most = number(MOST_BUILT_IN_PUZZLES as u64);
            return Err(format!("--puzzles is at most {most} for the built-in workloads").into());
        }
        let bench = Bench {
            unique: self.unique,
            runs: self.runs,
            budget: self.budget.unwrap_or(Duration::from_secs(1)),
            threads: self.thread_counts(),
        };

        let read =
            |input| Workload::read(input, self.input.configure(Run::default())?, self.puzzles);
        let built_in = if inputs.is_empty() {
            let shape = self.input.size.shape()?.unwrap_or_default();
            Workload::built_in(shape, self.puzzles, self.seed.unwrap_or(1))?
        } else {
            Vec::new()
        };
        let mut results = Vec::new();
        let mut has_malformed = false;
        for workload in inputs.iter().map(read).chain(built_in.into_iter().map(Ok)) {
            let workload = workload?;
            if workload.malformed > 0 {
                has_malformed = true;
                say(format_args!(
                    "{}: left out {}; `ninefold check` lists them",
                    workload.name,
                    counted(workload.malformed, "malformed record")
                ));
            }
            results.push(self.measure(&bench, workload)?);
        }

        let render = if self.json { json::render } else { table::render };
        output.write_whole(render(&bench, &results).as_bytes())?;
        Ok(Ending::of(has_malformed || !results.iter().all(Results::is_verified)))
    }

    fn measure(&self, bench: &Bench, workload: Workload) -> Result<Results, Failure> {
        let Workload { name, puzzles, .. } = workload;
        let status = Status::start(&name, self.quiet);
        let mut measurements = Vec::new();
        for &engine in &self.engine {
            status.measuring(engine.name(), &name);
            measurements.extend(bench.measure(engine, puzzles.as_slice())?);
        }
        let mut races = Vec::new();
        for command in &self.commands {
            status.measuring(command, &name);
            races.push(Race::run(bench, command, puzzles.as_slice()));
        }
        Ok(Results { workload: name, measurements, races })
    }

    fn thread_counts(&self) -> Vec<usize> {
        let capped = |threads: Option<NonZeroUsize>| thread_count(threads.map_or(0, usize::from));
        if self.threads.len() > 1 {
            return self.threads.iter().map(|&threads| capped(Some(threads))).collect();
        }
        let most = capped(self.threads.first().copied());
        (0..).map(|power| 1 << power).take_while(|&threads| threads < most).chain([most]).collect()
    }
}

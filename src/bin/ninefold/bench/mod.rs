//! `ninefold bench`.

mod measure;
mod table;
mod workload;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::ValueHint;
use ninefold::{Engine, Output, Run, refuse_overlap, thread_count};

use self::measure::{Bench, Measurement};
use self::workload::Workload;
use crate::args::{self, InputArgs, one_of};
use crate::ending::{Ending, Failure};
use crate::words::say;

const EXAMPLES: &str = "\
Examples:
  ninefold bench
  ninefold bench hardest.txt --unique --engine lanes -j 1,8,64
  ninefold bench --json > results.json";

/// Measure throughput, on files or on built-in workloads
///
/// Each figure is the median of repeated runs after a warm-up, with every answer verified. Solver
/// time covers the search in memory. End-to-end time adds reading a file, parsing and printing.
/// Without files, the workloads are seeded symmetries of the bundled datasets.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("files", |files| files.help("Files to measure on; without any, the built-in workloads")))]
pub struct Args {
    /// The engines to measure, separated by commas
    #[arg(long, value_delimiter = ',', default_value = "lanes,backtrack", value_parser = one_of(Engine::ALL, Engine::name))]
    engine: Vec<Engine>,

    /// Thread counts, separated by commas; a single one stands for 1, 2, 4 and so on up to it [default: all cores]
    #[arg(short = 'j', long, value_name = "N", value_delimiter = ',')]
    threads: Vec<NonZeroUsize>,

    /// Also prove each solution unique
    #[arg(long)]
    unique: bool,

    /// How many timed runs each figure is the median of
    #[arg(long, value_name = "N", default_value = "5")]
    runs: NonZeroUsize,

    /// The most puzzles in one workload
    #[arg(long, value_name = "N", default_value = "250000")]
    puzzles: NonZeroUsize,

    /// The time that the backtracker gets for each workload; it takes as many puzzles as fit
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = seconds)]
    budget: Duration,

    /// Chooses the symmetries of the built-in workloads
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Write JSON instead of a table
    #[arg(long)]
    json: bool,

    /// Write here instead of standard output
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,

    /// Do not say what is being measured
    #[arg(short, long)]
    quiet: bool,

    #[command(flatten)]
    input: InputArgs,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds")
}

impl Args {
    pub fn run(self) -> Result<Ending, Failure> {
        let output = self.output.as_deref().map_or(Output::stdout(), args::output);
        let inputs = if self.input.files.is_empty() { Vec::new() } else { self.input.inputs()? };
        refuse_overlap(&inputs, std::slice::from_ref(&output))?;
        let size = self.puzzles.get();
        let read = |input| Workload::read(input, self.input.configure(Run::default()), size);
        let built_in = inputs.is_empty().then(|| Workload::built_in(size, self.seed));
        let workloads = inputs.iter().map(read).chain(built_in.into_iter().flatten());
        let bench = Bench {
            unique: self.unique,
            runs: self.runs.get(),
            budget: self.budget,
            threads: self.thread_counts(),
        };
        let (mut measurements, mut faulty): (Vec<Measurement>, bool) = (Vec::new(), false);
        for workload in workloads {
            let workload = workload?;
            if workload.malformed > 0 {
                faulty = true;
                say(format_args!(
                    "{}: left out {} malformed records; `ninefold check` names them",
                    workload.name, workload.malformed
                ));
            }
            if !self.quiet {
                say(format_args!("measuring {}", workload.name));
            }
            for &engine in &self.engine {
                measurements.extend(bench.measure(&workload, engine)?);
            }
        }
        let text = if self.json {
            table::json(&bench, &measurements)
        } else {
            table::text(&bench, &measurements)
        };
        output.write_whole(text.as_bytes())?;
        Ok(if faulty || measurements.iter().any(|measurement| !measurement.verified) {
            Ending::Faulty
        } else {
            Ending::Clean
        })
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

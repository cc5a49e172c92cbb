//! `ninefold generate`.

use super::Ending;
use super::args::{OutputArgs, RunArgs};
use super::progress::Progress;
use super::session::{self, Session};
use super::stats::Extras;
use crate::error::Error;
use crate::pipeline::{self, Generate};
use crate::solver::Settings;

const EXAMPLES: &str = "\
Examples:
  ninefold generate -n 1000000 --seed 1 --to csv -o train.csv
  ninefold generate -n 4 --clues 36 --to pretty";

/// Make random puzzles that have one solution
///
/// They are minimal unless --clues stops the removal early. The layouts pairs, golf, csv and jsonl
/// include the solutions.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many puzzles to make
    #[arg(short = 'n', long, default_value_t = 1)]
    count: u64,

    /// Stop removing at this many clues; a puzzle that cannot go so low stays minimal
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=81))]
    clues: Option<u8>,

    /// The same seed gives the same puzzles [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Args {
    pub fn run(self) -> Result<Ending, Error> {
        let (seed, clues) = (session::seed(self.seed), self.clues.map(usize::from));
        let job = Generate {
            destination: self.output.destination(),
            style: self.output.style(),
            settings: Settings {
                instruction_set: self.run.instruction_set(),
                ..Settings::default()
            },
            count: self.count,
            seed,
            clues: clues.unwrap_or(0),
        };
        let session = Session::new(&self.run, Extras::Generate { seed, clues });
        let mut progress = Progress::of_puzzles(self.count, self.run.quiet);
        let summary = pipeline::generate(&session.plan, &job, &mut progress);
        progress.finish();
        session.conclude(&summary?);
        Ok(session.ending())
    }
}

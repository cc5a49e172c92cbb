//! `ninefold augment`.

use super::Ending;
use super::args::{InputArgs, OutputArgs, RunArgs};
use super::session::{self, Session};
use super::stats::Extras;
use crate::error::Error;
use crate::job::Augment;

const EXAMPLES: &str = "\
Examples:
  ninefold augment train.csv --copies 100 --seed 1 -o large.csv
  ninefold augment puzzles.txt --copies 8 --to pairs";

/// Replace each record with random symmetries of it
///
/// Every grid in a record is transformed alike, and its other fields are kept.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many records to write for each
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    copies: u64,

    /// The same seed and input give the same output [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Args {
    pub fn run(self) -> Result<Ending, Error> {
        let seed = session::seed(self.seed);
        let job = Augment {
            destination: self.output.destination(),
            style: self.output.style(),
            copies: self.copies,
            seed,
        };
        Session::reading(&self.input, None, &self.run, Extras::Augment { seed })?.finish(job)
    }
}

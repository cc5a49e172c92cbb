//! `ninefold convert`.

use super::Ending;
use super::args::{InputArgs, OutputArgs, RunArgs, ShardArgs};
use super::session::Session;
use super::stats::Extras;
use crate::error::Error;
use crate::job::Convert;

const EXAMPLES: &str = "\
Examples:
  ninefold convert euler.txt --to lines
  ninefold convert train.csv --to jsonl -o train.jsonl.zst
  ninefold convert puzzles.txt --canonical --blank 0";

/// Rewrite puzzles in another layout, without solving
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Write each puzzle's minlex form, and transform the record's other grids alike
    #[arg(long)]
    canonical: bool,

    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    shard: ShardArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Args {
    pub fn run(self) -> Result<Ending, Error> {
        let job = Convert {
            destination: self.output.destination(),
            style: self.output.style(),
            canonical: self.canonical,
        };
        Session::reading(&self.input, self.shard.shard, &self.run, Extras::None)?.finish(job)
    }
}

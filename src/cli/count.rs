//! `ninefold count`.

use super::Ending;
use super::args::{InputArgs, OutputArgs, RunArgs, SearchArgs, ShardArgs};
use super::session::Session;
use super::stats::Extras;
use crate::error::Error;
use crate::job::Count;

const EXAMPLES: &str = "\
Examples:
  ninefold count puzzles.txt
  ninefold count sparse.csv --limit 1000000 -o counted.csv
  ninefold count puzzles.txt --to pairs --rules anti-knight";

/// Write the number of solutions of each puzzle
///
/// One number per line, or in CSV an appended column. N+ means that counting stopped at the limit.
/// Zero or many solutions is an answer, not a failure.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Stop counting here; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    limit: u64,

    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    shard: ShardArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Args {
    pub fn run(self) -> Result<Ending, Error> {
        let settings = self.search.settings(&self.run);
        let job = Count {
            destination: self.output.destination(),
            style: self.output.style(),
            settings,
            limit: self.limit,
        };
        Session::reading(&self.input, self.shard.shard, &self.run, Extras::Limited)?.finish(job)
    }
}

//! `ninefold count`.

use crate::args::{InputArgs, OutputArgs, RulesArgs, RunArgs, SearchArgs, ShardArgs};
use crate::ending::{Ending, Failure};
use crate::session::Session;
use crate::words;

const EXAMPLES: &str = "\
Examples:
  ninefold count puzzles.txt
  ninefold count sparse.csv --limit 1000000 -o counted.csv
  ninefold count puzzles.txt --to pairs --rules anti-knight";

/// Count the solutions of each puzzle
///
/// Writes one number per line, or appends the column solutions to CSV and Parquet. For other input,
/// add --to pairs, csv or jsonl to keep each puzzle beside its number. A count such as 10000+ means
/// that counting stopped at --limit. A puzzle with no solution or with several is not an error here.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Stop counting at this many solutions; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    limit: u64,

    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    shard: ShardArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Args {
    pub fn run(self) -> Result<Ending, Failure> {
        let mut session = Session::reading("count", &self.input, &self.run)?
            .sharded(&self.shard)
            .writing(&self.output)
            .with_rules(&self.rules)
            .searching(&self.search);
        session.remark = Box::new(words::reached_the_limit);
        session.finish(|run| run.count(self.limit, self.output.output()))
    }
}

//! `ninefold minimize`.

use serde_json::json;

use crate::args::{InputArgs, OutputArgs, RulesArgs, RunArgs, SearchArgs, ShardArgs};
use crate::ending::{Ending, Failure};
use crate::session::{self, Session};
use crate::words::counted;

const EXAMPLES: &str = "\
Examples:
  ninefold minimize puzzles.txt --seed 1 -o minimal.txt
  ninefold minimize x-sudoku.csv --rules diagonal";

/// Remove every clue that a puzzle does not need
///
/// Clues are removed in random order for as long as the solution stays unique. Above 16x16 a few
/// removable clues may remain. A puzzle without exactly one solution is reported, and keeps its
/// place in the output.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The same seed gives the same result for a puzzle [default: random, and printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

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
        let mut session = Session::reading("minimize", &self.input, &self.run)?
            .sharded(&self.shard)
            .writing(&self.output)
            .with_rules(&self.rules)
            .searching(&self.search);
        let seed = session::seed(self.seed);
        session.extra_stats = Box::new(move |_| json!({ "seed": seed }));
        session.remark = Box::new(|summary| {
            Some(format!("{} removed", counted(summary.statistic("clues_removed")?, "clue")))
        });
        session.finish(|run| run.minimize(seed, self.output.output()))
    }
}

//! `ninefold convert`.

use crate::args::{InputArgs, OutputArgs, RulesArgs, RunArgs, ShardArgs};
use crate::ending::{Ending, Failure};
use crate::session::Session;

const EXAMPLES: &str = "\
Examples:
  ninefold convert euler.txt --to lines
  ninefold convert train.csv --to jsonl -o train.jsonl.zst
  ninefold convert puzzles.txt --canonical --blank 0";

/// Rewrite puzzles in another layout, without solving
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Write each puzzle in its canonical (minlex) form, which is the same for all equivalent
    /// puzzles. The record's other grids are transformed to match
    #[arg(long)]
    canonical: bool,

    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    shard: ShardArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Args {
    pub fn run(self) -> Result<Ending, Failure> {
        let output = self.output.output();
        let session = Session::reading("convert", &self.input, &self.run)?
            .sharded(&self.shard)
            .writing(&self.output)
            .with_rules(&self.rules);
        self.rules.note_if_unused(self.canonical || self.output.is_page(), "without --canonical");
        session
            .finish(|run| if self.canonical { run.canonical(output) } else { run.convert(output) })
    }
}

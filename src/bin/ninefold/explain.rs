//! `ninefold explain`.

use ninefold::ExplainOptions;

use crate::args::{InputArgs, OutputArgs, RunArgs, SearchArgs, ShardArgs};
use crate::ending::{Ending, Failure};
use crate::session::Session;
use crate::words::{counted, joined, need_nested};

const EXAMPLES: &str = "\
Examples:
  ninefold explain puzzle.txt
  ninefold explain puzzle.txt --steps 1
  ninefold explain puzzle.txt -o steps.html
  ninefold explain train.parquet -o traces.parquet
  ninefold explain hardest.txt --nested --to jsonl";

/// Show how each puzzle is solved, step by step
///
/// The steps are those by which `ninefold rate` rates the puzzle. For plain puzzles the output is
/// the grid, and then a numbered line for each step. The layout html draws each step. The layouts
/// csv, jsonl and parquet append the columns rating, steps and status, and npy holds the order in
/// which the cells are filled. Only a puzzle with exactly one solution can be explained.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Stop after this many steps; 1 gives a hint. An unfinished puzzle gets no rating
    #[arg(long, value_name = "N")]
    steps: Option<usize>,

    /// Also finish the very hardest puzzles, which need nested chains. Each can take seconds
    #[arg(long)]
    nested: bool,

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
    pub fn run(self) -> Result<Ending, Failure> {
        let mut options = ExplainOptions::default();
        options.steps = self.steps;
        options.nested = self.nested;
        let mut session = Session::reading("explain", &self.input, &self.run)?
            .sharded(&self.shard)
            .writing(&self.output)
            .searching(&self.search);
        session.remark = Box::new(|summary| {
            let steps = summary.statistic("steps").map(|steps| counted(steps, "step"));
            joined([steps, need_nested(summary)])
        });
        session.finish(|run| run.explain(options, self.output.output()))
    }
}

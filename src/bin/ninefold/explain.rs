//! `ninefold explain`.

use ninefold::ExplainOptions;

use crate::args::{InputArgs, OutputArgs, RunArgs, SearchArgs, ShardArgs};
use crate::ending::{Ending, Failure};
use crate::rate::need_nested;
use crate::session::Session;
use crate::words::counted;

const EXAMPLES: &str = "\
Examples:
  ninefold explain puzzle.txt
  ninefold explain puzzle.txt --steps 1
  ninefold explain train.parquet -o traces.parquet
  ninefold explain hardest.txt --nested --to jsonl";

/// Show the steps by which each puzzle is solved and rated
///
/// Input without fields gives a transcript: the puzzle, then a numbered line for each step. csv,
/// jsonl and parquet get the columns rating, steps and status. npy gets the order in which the cells
/// are filled. A puzzle without exactly one solution fails.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Stop after this many steps, so that 1 gives a hint; the rating is then empty
    #[arg(long, value_name = "N")]
    steps: Option<usize>,

    /// Follow the scale to its top, with nested chains; the hardest puzzles then take seconds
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
            Some(steps.into_iter().chain(need_nested(summary)).collect::<Vec<_>>().join("; "))
        });
        session.finish(|run| run.explain(options, self.output.output()))
    }
}

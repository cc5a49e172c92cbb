//! `ninefold solve`.

use ninefold::{Goal, Run};

use crate::args::{InputArgs, OutputArgs, RulesArgs, RunArgs, SearchArgs, ShardArgs};
use crate::ending::{Ending, Failure};
use crate::session::Session;
use crate::words::{self, note_no_effect};

const EXAMPLES: &str = "\
Examples:
  ninefold solve puzzles.txt -o solutions.txt
  ninefold solve train.csv.gz --unique -o solved.csv.gz
  ninefold solve one.txt --all --smallest --limit 10 --to pretty
  ninefold solve x-sudoku.txt --rules diagonal";

/// Solve each puzzle
///
/// A puzzle that cannot be solved keeps its place in the output, as a line such as "no solution".
/// In CSV, JSON and Parquet its solution is empty, and the column status says why.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Also prove that the solution is unique, and fail a puzzle that has several
    #[arg(long, conflicts_with = "all")]
    unique: bool,

    /// Write the lexicographically smallest solution. With --all, list the solutions from the
    /// smallest up
    #[arg(long)]
    smallest: bool,

    /// Write every solution, up to --limit for each puzzle
    #[arg(long)]
    all: bool,

    /// With --all, stop after this many solutions of a puzzle; 0 for no limit [default: 1000]
    #[arg(long, value_name = "N", requires = "all")]
    limit: Option<u64>,

    /// Write this instead of "no solution"
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    no_solution_text: Option<String>,

    /// Write this instead of "multiple solutions"
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    multiple_text: Option<String>,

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
        let goal = match self {
            Self { all: true, limit, smallest, .. } => {
                Goal::All { limit: limit.unwrap_or(1000), smallest }
            }
            Self { unique: true, .. } => Goal::Unique,
            Self { smallest: true, .. } => Goal::Smallest,
            _ => Goal::Any,
        };
        note_no_effect(self.unique && self.smallest, "--smallest", "with --unique");
        note_no_effect(
            !self.unique && self.multiple_text.is_some(),
            "--multiple-text",
            "without --unique",
        );
        let mut session = Session::reading("solve", &self.input, &self.run)?
            .sharded(&self.shard)
            .writing(&self.output)
            .with_rules(&self.rules)
            .searching(&self.search);
        session.run =
            self.no_solution_text.as_deref().into_iter().fold(session.run, Run::no_solution_text);
        session.run =
            self.multiple_text.as_deref().into_iter().fold(session.run, Run::multiple_text);
        session.remark = Box::new(words::reached_the_limit);
        session.finish(|run| run.solve_for(goal, self.output.output()))
    }
}

//! `ninefold solve`.

use super::Ending;
use super::args::{InputArgs, OutputArgs, RunArgs, SearchArgs, ShardArgs};
use super::session::Session;
use super::stats::Extras;
use crate::error::Error;
use crate::format::Style;
use crate::job::{Goal, Solve};

const EXAMPLES: &str = "\
Examples:
  ninefold solve puzzles.txt -o solutions.txt
  ninefold solve train.csv.gz --unique -o solved.csv.gz
  ninefold solve one.txt --all --smallest --limit 10 --to pretty
  ninefold solve x-sudoku.txt --rules diagonal";

/// Write a solution of each puzzle
///
/// A record that fails keeps its place: one line stands for the grid, or in CSV and JSON an empty
/// solution and the verdict as its status.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Also prove that the solution is the only one
    #[arg(long, conflicts_with = "all")]
    unique: bool,

    /// Give the lexicographically smallest solution, or with --all the smallest ones, ascending
    #[arg(long)]
    smallest: bool,

    /// Write every solution, up to --limit for each puzzle
    #[arg(long)]
    all: bool,

    /// The most solutions for one puzzle under --all; 0 for no limit [default: 1000]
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
    search: SearchArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Args {
    pub fn run(self) -> Result<Ending, Error> {
        let (goal, extras) = match self {
            Self { all: true, limit, smallest, .. } => {
                (Goal::All { limit: limit.unwrap_or(1000), smallest }, Extras::Limited)
            }
            Self { unique: true, .. } => (Goal::Unique, Extras::Search),
            Self { smallest: true, .. } => (Goal::Smallest, Extras::Search),
            _ => (Goal::Any, Extras::Search),
        };
        let usual = self.output.style();
        let style = Style {
            no_solution: self.no_solution_text.unwrap_or(usual.no_solution),
            multiple: self.multiple_text.unwrap_or(usual.multiple),
            ..usual
        };
        let job = Solve {
            destination: self.output.destination(),
            style,
            settings: self.search.settings(&self.run),
            goal,
        };
        Session::reading(&self.input, self.shard.shard, &self.run, extras)?.finish(job)
    }
}

//! `ninefold generate`.

use ninefold::{GenerateOptions, Summary};
use serde_json::json;

use crate::args::{OutputArgs, RunArgs};
use crate::ending::{Ending, Failure};
use crate::session::{self, Session};
use crate::words::number;

const EXAMPLES: &str = "\
Examples:
  ninefold generate -n 1000000 --seed 1 --to csv -o train.csv
  ninefold generate -n 4 --clues 36 --to pretty";

/// Make random puzzles that have one solution
///
/// They are minimal unless --clues stops the removal early. The layouts pairs, golf, csv and jsonl
/// include the solutions.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many puzzles to make
    #[arg(short = 'n', long, default_value_t = 1)]
    count: u64,

    /// Stop removing at this many clues; a puzzle that cannot go so low stays minimal
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=81))]
    clues: Option<u8>,

    /// The same seed gives the same puzzles [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Args {
    pub fn run(self) -> Result<Ending, Failure> {
        let mut options = GenerateOptions::default();
        options.count = self.count;
        options.seed = session::seed(self.seed);
        options.clues = self.clues.map_or(0, usize::from);
        let clues = self.clues;
        let mut session = Session::new(&self.run).writing(&self.output);
        session.target = Some(self.count);
        session.extra_stats = Box::new(
            move |summary| json!({ "seed": options.seed, "above_clues": clues.map(|clues| above(summary, clues)) }),
        );
        session.remark = Box::new(move |summary| {
            clues.map(|clues| {
                format!("{} stayed minimal above {clues} clues", number(above(summary, clues)))
            })
        });
        session.finish(|run| run.generate(options, self.output.output()))
    }
}

/// How many puzzles have more clues than this.
fn above(summary: &Summary, clues: u8) -> u64 {
    let histogram = summary.histogram("clues");
    histogram
        .iter()
        .filter(|(value, _)| value.parse().ok() > Some(clues))
        .map(|(_, count)| count)
        .sum()
}

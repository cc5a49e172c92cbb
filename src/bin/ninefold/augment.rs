//! `ninefold augment`.

use ninefold::AugmentOptions;
use serde_json::json;

use crate::args::{InputArgs, OutputArgs, RulesArgs, RunArgs};
use crate::ending::{Ending, Failure};
use crate::session::{self, Session};

const EXAMPLES: &str = "\
Examples:
  ninefold augment train.csv --copies 100 --seed 1 -o large.csv
  ninefold augment puzzles.txt --copies 8 --to pairs";

/// Shuffle each puzzle into random equivalent ones
///
/// The digits are relabelled, and the rows and columns reordered. Every grid in a record, such as
/// its solution, is transformed in the same way. CSV, JSON and Parquet keep their other fields. For
/// input with one puzzle per line, add --to pairs to keep the solutions, or --to csv to keep all
/// the text.
///
/// For variant puzzles, give --rules. Then only rotations, reflections and relabelling are used, so
/// that the puzzles stay valid.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many shuffled copies to write of each record
    #[arg(long, value_name = "N", default_value_t = 1)]
    copies: u64,

    /// Also write the original record, before its copies
    #[arg(long)]
    keep_original: bool,

    /// The same seed and input give the same output [default: random, and printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Args {
    pub fn run(self) -> Result<Ending, Failure> {
        let mut session = Session::reading("augment", &self.input, &self.run)?
            .writing(&self.output)
            .with_rules(&self.rules);
        let mut options = AugmentOptions::default();
        options.copies = self.copies;
        options.keep_original = self.keep_original;
        options.seed = session::seed(self.seed);
        session.extra_stats = Box::new(move |_| json!({ "seed": options.seed }));
        session.finish(|run| run.augment(options, self.output.output()))
    }
}

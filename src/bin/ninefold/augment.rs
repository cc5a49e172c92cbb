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

/// Replace each record with random symmetries of it
///
/// Every grid in a record is transformed alike. CSV and JSON keep their other fields; for one-line
/// input, --to pairs keeps the solution and --to csv all the text. Give --rules for variant puzzles:
/// only rotations, reflections and relabelling keep them valid.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many copies to write of each record
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    copies: u64,

    /// Write each record itself before its copies
    #[arg(long)]
    keep_original: bool,

    /// The same seed and input give the same output [default: a new one, which is printed]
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

//! `ninefold generate`.

use ninefold::rating::{Difficulty, Techniques};
use ninefold::{ClueSymmetry, GenerateOptions, Summary};
use serde_json::json;

use crate::args::{OffsetArgs, OutputArgs, RulesArgs, RunArgs, SizeArgs, one_of};
use crate::ending::{Ending, Failure};
use crate::session::{self, Session};
use crate::words::{counted, joined, note_no_effect, number};

const EXAMPLES: &str = "\
Examples:
  ninefold generate -n 1000000 --seed 1 --to csv -o train.csv
  ninefold generate -n 4 --clues 36 --to pretty
  ninefold generate -n 12 --difficulty easy -o puzzles.html
  ninefold generate -n 100 --difficulty hard --symmetry rotate180 --max-clues 28
  ninefold generate -n 10 --rules diagonal
  ninefold generate -n 100 --size 6";

/// Generate random puzzles that have exactly one solution
///
/// By default the puzzles are minimal: removing any clue would allow a second solution. Above 16x16
/// a few removable clues may remain. The layouts pairs, golf, csv, jsonl, parquet and html include
/// the solutions.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many puzzles to make
    #[arg(short = 'n', long, default_value_t = 1)]
    count: u64,

    /// Stop removing clues when this many are left. A puzzle has more if no further clue can be
    /// removed
    #[arg(long, value_name = "N")]
    clues: Option<usize>,

    /// Keep only puzzles of these grades (easy, medium, hard, expert, extreme), or in a range of
    /// ratings such as 2.6-4.4
    #[arg(long, value_name = "D")]
    difficulty: Option<Difficulty>,

    /// Keep only puzzles that are solved with this technique, or with any of a list such as
    /// x-wing,naked-pair
    #[arg(long, value_name = "NAME")]
    technique: Option<Techniques>,

    /// Make the pattern of clues symmetric
    #[arg(long, value_name = "KIND", value_parser = one_of(ClueSymmetry::ALL, ClueSymmetry::name))]
    symmetry: Option<ClueSymmetry>,

    /// Keep only puzzles with at most this many clues
    #[arg(long, value_name = "N")]
    max_clues: Option<usize>,

    /// Give up when this many random puzzles in a row fail --difficulty, --technique or --max-clues
    /// [default: 250000, but fewer with --rules or above 9x9]
    #[arg(long, value_name = "N")]
    max_draws: Option<u64>,

    /// The same seed and flags give the same puzzles [default: random, and printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    size: SizeArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    offset: OffsetArgs,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Args {
    pub fn run(self) -> Result<Ending, Failure> {
        let shape = self.size.shape()?.unwrap_or_default();
        for (flag, clues) in [("--clues", self.clues), ("--max-clues", self.max_clues)] {
            if clues.is_some_and(|clues| clues > shape.cells()) {
                return Err(
                    format!("{flag} is at most {} for a {shape} grid", shape.cells()).into()
                );
            }
        }
        let mut options = GenerateOptions::default();
        options.count = self.count;
        options.seed = session::seed(self.seed);
        options.clues = self.clues.unwrap_or(0);
        options.max_clues = self.max_clues;
        options.difficulty = self.difficulty;
        options.techniques = self.technique;
        options.symmetry = self.symmetry;
        options.max_draws = self.max_draws;
        let is_selective =
            self.max_clues.is_some() || self.difficulty.is_some() || self.technique.is_some();
        let reason = "without --difficulty, --technique or --max-clues";
        note_no_effect(self.max_draws.is_some() && !is_selective, "--max-draws", reason);
        let clues = self.clues;
        let mut session =
            Session::new("generate", &self.run).writing(&self.output).with_rules(&self.rules);
        session.run = self.size.configure(self.offset.configure(session.run))?;
        session.target = Some(self.count);
        session.extra_stats = Box::new(
            move |summary| json!({ "seed": options.seed, "above_clues": clues.map(|clues| above(summary, clues)) }),
        );
        session.remark = Box::new(move |summary| {
            let draws = summary.statistic("draws").filter(|_| is_selective);
            let drawn = draws.map(|draws| format!("{} drawn in all", counted(draws, "puzzle")));
            let unreduced = clues.and_then(|clues| {
                let count = above(summary, clues);
                (count > 0)
                    .then(|| format!("{} could not be reduced to {clues} clues", number(count)))
            });
            joined([drawn, unreduced])
        });
        session.finish(|run| run.generate(options, self.output.output()))
    }
}

/// How many puzzles have more clues than this.
fn above(summary: &Summary, clues: usize) -> u64 {
    let histogram = summary.histogram("clues");
    histogram
        .iter()
        .filter(|(value, _)| value.parse().ok() > Some(clues))
        .map(|(_, count)| count)
        .sum()
}

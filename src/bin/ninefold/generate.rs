//! `ninefold generate`.

use ninefold::rating::{Difficulty, Techniques};
use ninefold::{ClueSymmetry, GenerateOptions, Summary};
use serde_json::json;

use crate::args::{OffsetArgs, OutputArgs, RulesArgs, RunArgs, SizeArgs, one_of};
use crate::ending::{Ending, Failure};
use crate::session::{self, Session, note_no_effect};
use crate::words::number;

const EXAMPLES: &str = "\
Examples:
  ninefold generate -n 1000000 --seed 1 --to csv -o train.csv
  ninefold generate -n 4 --clues 36 --to pretty
  ninefold generate -n 100 --difficulty hard --symmetry rotate180 --max-clues 28
  ninefold generate -n 10 --rules diagonal
  ninefold generate -n 100 --size 6";

/// Make random puzzles that have one solution
///
/// They are minimal unless --clues stops the removal early, or the size is above 16. The layouts pairs, golf, csv, jsonl
/// and parquet include the solutions.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many puzzles to make
    #[arg(short = 'n', long, default_value_t = 1)]
    count: u64,

    /// Stop removing at this many clues; a puzzle that cannot go so low stays minimal
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(0..=625))]
    clues: Option<u16>,

    /// Keep only puzzles of these grades (easy, medium, hard, expert, extreme), or in a range of
    /// ratings such as 2.6-4.4
    #[arg(long, value_name = "D")]
    difficulty: Option<Difficulty>,

    /// Keep only puzzles whose steps use this technique, or one of a list, such as x-wing,naked-pair
    #[arg(long, value_name = "NAME")]
    technique: Option<Techniques>,

    /// Make the pattern of clues symmetric
    #[arg(long, value_name = "KIND", value_parser = one_of(ClueSymmetry::ALL, ClueSymmetry::name))]
    symmetry: Option<ClueSymmetry>,

    /// Keep only puzzles with at most this many clues
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(0..=625))]
    max_clues: Option<u16>,

    /// Give up after this many draws in a row that are not kept [default: 250000, and fewer with --rules or
    /// above 9x9]
    #[arg(long, value_name = "N")]
    max_draws: Option<u64>,

    /// The same seed gives the same puzzles [default: a new one, which is printed]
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
            if clues.is_some_and(|clues| usize::from(clues) > shape.cells()) {
                return Err(
                    format!("{flag} is at most {} for a {shape} grid", shape.cells()).into()
                );
            }
        }
        let mut options = GenerateOptions::default();
        options.count = self.count;
        options.seed = session::seed(self.seed);
        options.clues = self.clues.map_or(0, usize::from);
        options.max_clues = self.max_clues.map(usize::from);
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
            let drawn = draws.map(|draws| format!("{} drawn", number(draws)));
            let stayed = clues.map(|clues| {
                format!("{} stayed minimal above {clues} clues", number(above(summary, clues)))
            });
            drawn.into_iter().chain(stayed).reduce(|first, second| format!("{first}; {second}"))
        });
        session.finish(|run| run.generate(options, self.output.output()))
    }
}

/// How many puzzles have more clues than this.
fn above(summary: &Summary, clues: u16) -> u64 {
    let histogram = summary.histogram("clues");
    histogram
        .iter()
        .filter(|(value, _)| value.parse().ok() > Some(clues))
        .map(|(_, count)| count)
        .sum()
}

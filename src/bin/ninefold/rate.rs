//! `ninefold rate`.

use ninefold::rating::{Demand, Difficulty, Grade, Techniques};
use ninefold::{RateOptions, Summary};

use crate::args::{InputArgs, OutputArgs, RunArgs, SearchArgs, ShardArgs};
use crate::ending::{Ending, Failure};
use crate::histogram;
use crate::session::Session;
use crate::words::{joined, need_nested, number};

const EXAMPLES: &str = "\
Examples:
  ninefold rate train.csv -o rated.csv
  ninefold rate puzzles.txt --to lines
  ninefold rate puzzles.txt --difficulty expert,extreme -o hardest.csv
  ninefold rate puzzles.txt --technique x-wing,swordfish -o fish.csv
  ninefold rate hardest.txt --nested";

/// Rate the difficulty of each puzzle on the scale of Sudoku Explainer
///
/// Appends the columns rating, grade, technique and status. The grade is easy up to a rating of
/// 1.5, medium up to 2.5, hard up to 4.4, expert up to 7.5, and extreme above that. The very
/// hardest puzzles are graded extreme, but get a rating only with --nested. Only a puzzle with
/// exactly one solution can be rated.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Also append ep, the score of the hardest step until the first digit is placed, and ed, the
    /// score of the first step
    #[arg(long)]
    opening: bool,

    #[command(flatten)]
    filter: FilterArgs,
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

/// The flags that `rate` and `select` share, which keep puzzles by their rating and their steps.
#[derive(clap::Args)]
pub struct FilterArgs {
    /// Keep only puzzles of these grades (easy, medium, hard, expert, extreme), or in a range of
    /// ratings such as 2.6-4.4. A range with an end above 9.0 turns on --nested
    #[arg(long, value_name = "D")]
    difficulty: Option<Difficulty>,

    /// Keep only puzzles that are solved with this technique, or with any of a list such as
    /// x-wing,naked-pair
    #[arg(long, value_name = "NAME")]
    technique: Option<Techniques>,

    /// Also rate the very hardest puzzles, which need nested chains. Each can take seconds
    #[arg(long)]
    nested: bool,
}

impl FilterArgs {
    pub fn demand(&self) -> Demand {
        let mut demand = Demand::default();
        demand.difficulty = self.difficulty;
        demand.techniques = self.technique;
        demand.nested = self.nested;
        demand
    }
}

impl Args {
    pub fn run(self) -> Result<Ending, Failure> {
        let mut options = RateOptions::default();
        options.opening = self.opening;
        let demand = self.filter.demand();
        options.difficulty = demand.difficulty;
        options.techniques = demand.techniques;
        options.nested = demand.nested;
        let mut session = Session::reading("rate", &self.input, &self.run)?
            .sharded(&self.shard)
            .writing(&self.output)
            .searching(&self.search);
        session.remark =
            Box::new(move |summary| joined([left_out(summary, demand), need_nested(summary)]));
        session.details = Box::new(grades);
        session.finish(|run| run.rate(options, self.output.output()))
    }
}

/// How many puzzles the filter dropped, if there is one.
fn left_out(summary: &Summary, demand: Demand) -> Option<String> {
    let flags = match (demand.difficulty, demand.techniques) {
        (Some(_), Some(_)) => "--difficulty or --technique",
        (Some(_), None) => "--difficulty",
        (None, Some(_)) => "--technique",
        (None, None) => return None,
    };
    Some(format!("{} left out by {flags}", number(summary.statistic("left_out")?)))
}

fn grades(summary: &Summary) -> Option<String> {
    let mut rows = summary.histogram("grades");
    rows.sort_by_key(|&(name, _)| Grade::ALL.iter().position(|grade| grade.name() == name));
    histogram::render("Grade", &rows, summary.records())
}

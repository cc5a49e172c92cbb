//! `ninefold rate`.

use ninefold::rating::{Demand, Difficulty, Grade, Techniques};
use ninefold::{RateOptions, Summary};

use crate::args::{InputArgs, OutputArgs, RunArgs, SearchArgs, ShardArgs};
use crate::ending::{Ending, Failure};
use crate::histogram;
use crate::session::Session;
use crate::words::number;

const EXAMPLES: &str = "\
Examples:
  ninefold rate train.csv -o rated.csv
  ninefold rate puzzles.txt --to lines
  ninefold rate puzzles.txt --difficulty expert,extreme -o hardest.csv
  ninefold rate puzzles.txt --technique x-wing,swordfish -o fish.csv
  ninefold rate hardest.txt --nested";

/// Append each puzzle's difficulty on the scale of Sudoku Explainer
///
/// The columns are rating, grade, technique and status. The grades are easy up to 1.5, medium up to
/// 2.5, hard up to 4.4, expert up to 7.5, and extreme. A puzzle that needs nested chains is extreme,
/// and has no rating without --nested. A puzzle without exactly one solution fails.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Also append ep, the hardest step up to the first digit placed, and ed, the first step
    #[arg(long)]
    opening: bool,

    #[command(flatten)]
    demand: DemandArgs,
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

/// The flags that choose puzzles by their rating and their steps.
#[derive(clap::Args)]
pub struct DemandArgs {
    /// Write only the records of these grades, or in a range of ratings such as 2.6-4.4; an end
    /// above 9.0 turns on --nested
    #[arg(long, value_name = "D")]
    difficulty: Option<Difficulty>,

    /// Write only the records whose steps use this technique, or one of a list, such as
    /// x-wing,naked-pair
    #[arg(long, value_name = "NAME")]
    technique: Option<Techniques>,

    /// Follow the scale to its top, with nested chains; the hardest puzzles then take seconds
    #[arg(long)]
    nested: bool,
}

impl DemandArgs {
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
        let demand = self.demand.demand();
        options.difficulty = demand.difficulty;
        options.techniques = demand.techniques;
        options.nested = demand.nested;
        let mut session = Session::reading("rate", &self.input, &self.run)?
            .sharded(&self.shard)
            .writing(&self.output)
            .searching(&self.search);
        session.remark = Box::new(move |summary| {
            let remarks = left_out(summary, demand).into_iter().chain(need_nested(summary));
            remarks.reduce(|first, second| format!("{first}; {second}"))
        });
        session.details = Box::new(grades);
        session.finish(|run| run.rate(options, self.output.output()))
    }
}

fn left_out(summary: &Summary, demand: Demand) -> Option<String> {
    let difficulty = demand.difficulty.map(|difficulty| format!("not {difficulty}"));
    let techniques = demand.techniques.map(|techniques| format!("without {techniques}"));
    let reason = difficulty.into_iter().chain(techniques).reduce(|a, b| format!("{a} or {b}"))?;
    Some(format!("{} left out as {reason}", number(summary.statistic("left_out")?)))
}

/// Says how many puzzles were too hard to finish, if any were.
pub fn need_nested(summary: &Summary) -> Option<String> {
    let count = summary.statistic("need_nested").filter(|&count| count > 0)?;
    Some(format!("{} {} --nested", number(count), if count == 1 { "needs" } else { "need" }))
}

fn grades(summary: &Summary) -> Option<String> {
    let mut rows = summary.histogram("grades");
    rows.sort_by_key(|&(name, _)| Grade::ALL.iter().position(|grade| grade.name() == name));
    histogram::render("Grade", &rows, summary.records())
}

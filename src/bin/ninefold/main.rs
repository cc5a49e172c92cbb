//! The `ninefold` command. It uses the library as any other program would.

mod advice;
mod args;
mod augment;
mod bar;
mod bench;
mod check;
mod check_page;
mod check_table;
mod completions;
mod convert;
mod count;
mod dedup;
mod ending;
mod explain;
mod generate;
mod histogram;
mod minimize;
mod panics;
mod rate;
mod score;
mod score_page;
mod score_table;
mod select;
mod session;
mod signals;
mod solve;
mod split;
mod stats;
mod words;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::ending::{Ending, Failure};

const OVERVIEW: &str = "\
Examples:
  ninefold solve puzzles.csv -o solved.csv
  ninefold check train.csv --keep clean.csv --report faults.csv
  ninefold dedup test.txt --against train.txt
  ninefold generate -n 4 | ninefold solve --to pretty
  ninefold generate -n 12 --difficulty easy -o puzzles.html

Exit codes:
  0  every record was good
  1  the run finished, but some records were bad
  2  the run could not finish, and no output file was changed";

/// Solve, validate, rate and generate Sudoku puzzles by the million
///
/// The input can be one puzzle per line, grids drawn in rows, CSV, JSON, NumPy arrays or Parquet,
/// at any size from 4x4 to 25x25. Its format is detected from its content. Results come in the
/// order of the input. `ninefold COMMAND --help` describes a command.
#[derive(Parser)]
#[command(name = "ninefold", version, after_help = OVERVIEW, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Check(check::Args),
    Count(count::Args),
    Rate(rate::Args),
    Explain(explain::Args),
    Convert(convert::Args),
    Dedup(dedup::Args),
    Select(select::Args),
    Split(split::Args),
    Generate(generate::Args),
    Minimize(minimize::Args),
    Augment(augment::Args),
    Score(score::Args),
    Bench(bench::Args),
    Completions(completions::Args),
}

/// Runs the command that the process was given. A usage error ends the process with code 2.
fn run() -> Result<Ending, Failure> {
    let Cli { command } = Cli::try_parse()
        .map_err(|error| advice::on_usage(&error).unwrap_or_else(|| error.exit()))?;
    signals::clean_up_on_termination()?;
    match command {
        Command::Solve(args) => args.run(),
        Command::Check(args) => args.run(),
        Command::Count(args) => args.run(),
        Command::Rate(args) => args.run(),
        Command::Explain(args) => args.run(),
        Command::Convert(args) => args.run(),
        Command::Dedup(args) => args.run(),
        Command::Select(args) => args.run(),
        Command::Split(args) => args.run(),
        Command::Generate(args) => args.run(),
        Command::Minimize(args) => args.run(),
        Command::Augment(args) => args.run(),
        Command::Score(args) => args.run(),
        Command::Bench(args) => args.run(),
        Command::Completions(args) => args.run(Cli::command()),
    }
}

fn main() -> ExitCode {
    panics::hide_decoder_panics();
    ending::exit_code(run())
}

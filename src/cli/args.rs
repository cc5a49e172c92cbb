//! The flags that several commands share, and their translation into settings.

use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};

use crate::error::Error;
use crate::format::{Hints, Kind, Layout, Selector, Style};
use crate::grid::cell_value;
use crate::input::Origin;
use crate::output::Destination;
use crate::pipeline::{Reading, Shard};
use crate::rules::Rule;
use crate::solver::{Engine, InstructionSet, Settings};

/// A parser for the names of a few values.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    values: &[T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> + use<T> {
    let values = values.to_vec();
    PossibleValuesParser::new(values.iter().copied().map(name)).try_map(move |given| {
        values.iter().copied().find(|&value| name(value) == given).ok_or("unknown name")
    })
}

pub fn destination(path: Option<&Path>) -> Option<Destination> {
    path.map(Destination::from_argument)
}

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub struct InputArgs {
    /// Files to read in order; none, or -, is standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub files: Vec<PathBuf>,

    /// The kind of input, if its content should not decide
    #[arg(long, value_name = "KIND", default_value = "auto", value_parser = one_of(Kind::ALL, Kind::name))]
    from: Kind,

    /// The column or key that holds the puzzle: its name, or its number from 1
    #[arg(long, value_name = "COLUMN")]
    column: Option<Selector>,

    /// The column or key that holds the stored solution
    #[arg(long, value_name = "COLUMN")]
    solution_column: Option<Selector>,

    /// Read files instead of mapping them, for those that may shrink meanwhile
    #[arg(long)]
    no_mmap: bool,
}

impl InputArgs {
    pub fn origins(&self) -> Result<Vec<Origin>, Error> {
        if self.files.is_empty() && std::io::stdin().is_terminal() {
            return Err(Error::usage("no input: name a file, or pipe puzzles in (see --help)"));
        }
        let named = self.files.iter().map(|path| Origin::from_argument(path));
        Ok(named.chain(self.files.is_empty().then_some(Origin::Stdin)).collect())
    }

    pub fn reading(&self) -> Reading {
        let hints = Hints {
            kind: self.from,
            column: self.column.clone(),
            solution_column: self.solution_column.clone(),
            ..Hints::default()
        };
        Reading { hints, no_mmap: self.no_mmap }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub struct ShardArgs {
    /// Take only the records that begin in the K-th of N equal shares of the file
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// Write here instead of standard output; .gz and .zst are compressed
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,

    /// The layout, if it should not mirror the input
    #[arg(long, value_name = "LAYOUT", value_parser = one_of(Layout::ALL, Layout::name))]
    to: Option<Layout>,

    /// Write blanks as this character
    #[arg(long, value_name = "CHAR", value_parser = blank, allow_hyphen_values = true)]
    blank: Option<u8>,
}

fn blank(text: &str) -> Result<u8, &'static str> {
    match text.as_bytes() {
        &[byte] if cell_value(byte) == Some(0) => Ok(byte),
        _ => Err("expected one of 0 . _ ? * - x"),
    }
}

impl OutputArgs {
    pub fn destination(&self) -> Destination {
        destination(self.output.as_deref()).unwrap_or(Destination::Stdout)
    }

    pub fn style(&self) -> Style {
        let bold = self.destination() == Destination::Stdout
            && std::io::stdout().is_terminal()
            && console::colors_enabled();
        Style { layout: self.to, blank: self.blank, bold, ..Style::default() }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct SearchArgs {
    /// Rules on top of the classic ones, separated by commas
    #[arg(long, value_name = "RULES", value_delimiter = ',', value_parser = one_of(Rule::ALL, Rule::name))]
    rules: Vec<Rule>,

    /// The algorithm; backtrack is the slow textbook baseline
    #[arg(long, default_value = "lanes", value_parser = one_of(Engine::ALL, Engine::name))]
    engine: Engine,

    /// Give up on a record that needs more guesses than this
    #[arg(long, value_name = "N")]
    max_guesses: Option<u64>,
}

impl SearchArgs {
    pub fn settings(&self, run: &RunArgs) -> Settings {
        let rules = self.rules.iter().copied().collect();
        Settings {
            rules,
            engine: self.engine,
            max_guesses: self.max_guesses,
            instruction_set: run.instruction_set(),
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Run")]
pub struct RunArgs {
    /// How many threads to use [default: all cores]
    #[arg(short = 'j', long, value_name = "N")]
    threads: Option<usize>,

    /// Show no progress bar and no summary; diagnostics stay
    #[arg(short, long)]
    pub quiet: bool,

    /// Write the summary here as JSON
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub stats: Option<PathBuf>,

    /// For tests: cut the input into chunks of this size
    #[arg(long, value_name = "BYTES", hide = true)]
    pub chunk_size: Option<NonZeroUsize>,

    /// For tests: use these vector instructions
    #[arg(long, value_name = "NAME", hide = true, value_parser = one_of(&InstructionSet::available().collect::<Vec<_>>(), InstructionSet::name))]
    instruction_set: Option<InstructionSet>,
}

impl RunArgs {
    pub fn threads(&self) -> Option<NonZeroUsize> {
        self.threads.and_then(NonZeroUsize::new)
    }

    pub fn instruction_set(&self) -> InstructionSet {
        self.instruction_set.unwrap_or_default()
    }
}

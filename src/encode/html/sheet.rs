//! A page of numbered entries, and its limit.

use super::entry::{Entry, Subject};
use super::markup::{self, extra_rules, grouped, put};
use super::steps;
use crate::encode::{OutputBuffer, Packer};
use crate::error::Error;
use crate::message::{Setting, Warnings};
use crate::output::Sink;
use crate::rules::{Game, Rule};
use crate::shape::Shape;

/// Browsers take long to open or print a page with more grids than this.
const MOST_GRIDS: u64 = 5000;

/// Gathers the entries of a page.
pub struct Sheet {
    subject: Subject,
    game: Game,
    /// Whether the run makes the puzzles, each with its solution.
    is_generated: bool,
    entries: Vec<Entry>,
    grids: u64,
}

impl Sheet {
    pub const fn new(subject: Subject, game: Game, is_generated: bool) -> Self {
        Self { subject, game, is_generated, entries: Vec::new(), grids: 0 }
    }

    /// The entries of each record.
    fn records(&self) -> impl Iterator<Item = &[Entry]> {
        self.entries.chunk_by(|first, second| first.record == second.record)
    }

    /// The error for a page that is too long, with a number of puzzles that would fit.
    fn refusal(&self, name: &str) -> Error {
        // The advice must also hold for puzzles that were not reached, so it assumes that each may
        // need this many grids, or as many as the longest so far.
        let (counted, assumed_grids) = match self.subject {
            Subject::Puzzles => (", solutions included", 2),
            Subject::Solutions => ("", 1),
            Subject::Steps => (", one for each step", 250),
        };
        let grids_of = |entries: &[Entry]| entries.iter().map(|entry| entry.grids).sum();
        let fitting = MOST_GRIDS / self.records().map(grids_of).fold(assumed_grids, u64::max);
        let sample = format!("`ninefold select -n {} FILE`", fitting.max(1));
        let advice = match self.subject {
            _ if self.is_generated => format!(
                "ask for at most {}, or write a .csv and take a sample of it with {sample}",
                Setting("count").of(fitting)
            ),
            _ if fitting > 0 => format!("first take a sample of the puzzles with {sample}"),
            Subject::Solutions => {
                format!("lower {}, and take fewer puzzles with {sample}", Setting("limit"))
            }
            _ => format!("lower {}, and take fewer puzzles with {sample}", Setting("copies")),
        };
        Error::usage(format!(
            "{name}: a page takes at most {} grids{counted}; {advice}",
            grouped(MOST_GRIDS)
        ))
    }

    /// The heading of each entry. The solutions of one puzzle share its number.
    fn headings(&self) -> Vec<String> {
        let of_record = |(entries, number): (&[Entry], usize)| match entries.len() {
            1 => vec![format!("Puzzle {number}")],
            count => (1..=count).map(|at| format!("Puzzle {number}, solution {at}")).collect(),
        };
        match self.subject {
            Subject::Solutions => self.records().zip(1..).flat_map(of_record).collect(),
            _ => (1..=self.entries.len()).map(|number| format!("Puzzle {number}")).collect(),
        }
    }

    fn page(&self) -> String {
        let (title, class) = match self.subject {
            Subject::Puzzles => ("Sudoku", "puzzles"),
            Subject::Solutions => ("Sudoku solutions", "puzzles"),
            Subject::Steps => ("Sudoku, step by step", "steps"),
        };
        let mut page = markup::start(title, &format!("{class} {}", size_class(self.game.shape)));
        let out = &mut page;
        markup::put_rules(out, self.game.rules);
        match self.subject {
            _ if self.entries.is_empty() => out.push_str("<p>There are no puzzles.</p>\n"),
            Subject::Steps => steps::put_key(out),
            _ => {}
        }
        // A printed sheet may be handed out without the first, which explains the rules.
        let rules = Vec::from_iter(extra_rules(self.game.rules).map(Rule::name)).join(", ");
        let rules = if rules.is_empty() { rules } else { format!(" <small>{rules}</small>") };
        out.push_str("<main>\n");
        for (Entry { figure, steps, .. }, heading) in self.entries.iter().zip(self.headings()) {
            put!(out, "<figure><h2>{heading}{rules}</h2>{figure}</figure>\n{steps}");
        }
        out.push_str("</main>\n");
        if self.entries.iter().any(|entry| !entry.solution.is_empty()) {
            out.push_str("<section class=\"solutions\">\n<h1>Solutions</h1>\n");
            let numbered = self.entries.iter().map(|entry| &entry.solution).zip(1..);
            for (solution, number) in numbered.filter(|(solution, _)| !solution.is_empty()) {
                put!(out, "<figure><h2>Solution {number}</h2>{solution}</figure>\n");
            }
            out.push_str("</section>\n");
        }
        page + markup::END
    }
}

/// Tells the style sheet how many grids fit side by side.
pub const fn size_class(shape: Shape) -> &'static str {
    match shape.size() {
        ..=6 => "up-to-6",
        7..=9 => "up-to-9",
        10..=12 => "up-to-12",
        13..=16 => "up-to-16",
        _ => "up-to-25",
    }
}

impl Packer for Sheet {
    fn expect(&self, rows: u64, sink: &Sink<'_>) -> Result<(), Error> {
        let grids = rows.saturating_mul(1 + u64::from(self.is_generated));
        if grids > MOST_GRIDS { Err(self.refusal(&sink.name)) } else { Ok(()) }
    }

    fn pack(&mut self, buffer: &OutputBuffer, sink: &mut Sink<'_>) -> Result<(), Error> {
        for entry in &buffer.entries {
            self.entries.push(entry.clone());
            self.grids += entry.grids;
            if self.grids > MOST_GRIDS {
                return Err(self.refusal(&sink.name));
            }
        }
        Ok(())
    }

    fn finish(self: Box<Self>, sink: &mut Sink<'_>) -> Result<Warnings, Error> {
        sink.write(self.page().as_bytes())?;
        Ok(Warnings::default())
    }
}

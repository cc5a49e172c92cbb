//! The encoder for explanations that people read: each puzzle, then a numbered line for each step.

use std::io::{self, Write};

use super::{Encoder, OutputBuffer};
use crate::batch::Table;
use crate::error::InputError;
use crate::format::{BatchView, Frame, OutputRow, Schema};
use crate::grid::{CELLS, Cell, Digit};
use crate::rating::Explanation;
use crate::verdict::Verdict;

#[derive(Clone)]
pub struct TranscriptEncoder {
    /// Whether the puzzle is drawn as a grid, under the line that spells it.
    is_drawn: bool,
    frame: Frame,
}

impl TranscriptEncoder {
    pub fn new(is_drawn: bool) -> Self {
        Self { is_drawn, frame: Frame { separator: b"\n", ..Frame::default() } }
    }

    fn push(&self, out: &mut Vec<u8>, row: OutputRow<'_>) -> io::Result<()> {
        let BatchView { batch, table, style, .. } = row.view;
        if let Ok(grid) = batch.puzzle(row.record()) {
            let marks = batch.pencilmarks().map(|all| &all[row.record()]);
            let blank = char::from(style.blank.unwrap_or(b'.')).to_string();
            let line = marks.map_or_else(|| grid.to_string(), ToString::to_string);
            let line = line.replace('.', &blank);
            writeln!(out, "{line}")?;
            if self.is_drawn {
                let digits = |cell: Cell| -> String {
                    let Some(marks) = marks else { return line[cell.index()..][..1].into() };
                    let allowed = Digit::all().filter(|&digit| marks.allows(cell, digit));
                    allowed.map(|digit| char::from(b'0' + digit.get())).collect()
                };
                draw(out, &Cell::all().map(digits).collect::<Vec<_>>())?;
            }
        }
        match table.explanations().filter(|_| row.verdict() == Verdict::Ok) {
            Some(explanations) => push_steps(out, &explanations[row.index]),
            None => writeln!(out, "{}", style.failure_text(row.verdict())),
        }
    }
}

/// Draws the cells in their boxes, each as wide as the widest.
fn draw(out: &mut Vec<u8>, cells: &[String]) -> io::Result<()> {
    let width = cells.iter().map(String::len).max().unwrap_or(0);
    let border = format!("+{}", "-".repeat(3 * width + 4)).repeat(3) + "+";
    for band in cells.chunks(CELLS / 3) {
        writeln!(out, "{border}")?;
        for row in band.chunks(9) {
            for [a, b, c] in row.as_chunks().0 {
                write!(out, "| {a:width$} {b:width$} {c:width$} ")?;
            }
            writeln!(out, "|")?;
        }
    }
    writeln!(out, "{border}")
}

fn push_steps(out: &mut Vec<u8>, explanation: &Explanation) -> io::Result<()> {
    let width = explanation.steps().len().to_string().len();
    for (step, number) in explanation.steps().zip(1..) {
        writeln!(out, "{number:width$}. {} ({}): {}", step.technique, step.score, step.text)?;
    }
    let Some(rating) = explanation.rating() else { return Ok(()) };
    let hardest = explanation.steps().position(|step| Some(step.score) == rating.er());
    match (rating.er(), hardest) {
        (None, _) => writeln!(out, "No rating: the next step needs nested chains."),
        (Some(er), Some(at)) => {
            writeln!(out, "Rating {er} ({}), from step {}.", rating.grade(), at + 1)
        }
        (Some(er), None) if er.tenths() == 0 => writeln!(out, "Rating {er}: the grid is complete."),
        (Some(er), None) => {
            writeln!(out, "Rating {er}: no technique of the scale finds a next step.")
        }
    }
}

impl Encoder for TranscriptEncoder {
    fn frame(&self) -> &Frame {
        &self.frame
    }

    fn shows_stored(&self) -> bool {
        false
    }

    fn for_input(&self, _: &Schema, _: &Table<'_>) -> Option<Box<dyn Encoder>> {
        Some(Box::new(self.clone()))
    }

    fn encode(
        &self,
        view: &BatchView<'_>,
        first: usize,
        out: &mut OutputBuffer,
    ) -> Result<usize, InputError> {
        Ok(out.push_rows(view, first, &self.frame, |out, row| {
            self.push(out, row).expect("writing to memory cannot fail");
        }))
    }
}

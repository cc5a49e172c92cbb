//! The steps of an explanation, each beside the position in which it is taken.

use super::drawing::{Board, Drawing};
use super::marks::{self, MOST_ARROWS};
use super::markup::{Text, put};
use crate::grid::{CELLS, Cell, Digit, Grid};
use crate::pencilmarks::Pencilmarks;
use crate::rating::{Explanation, Step};
use crate::rules::Rules;

/// The digits and the candidates between two steps.
struct Position {
    filled: [u8; CELLS],
    candidates: Pencilmarks,
}

impl Position {
    fn before_steps(puzzle: &Drawing<'_>) -> Self {
        let open = Pencilmarks::from(Grid::EMPTY);
        let mut position =
            Self { filled: [0; CELLS], candidates: *puzzle.candidates.unwrap_or(&open) };
        for (cell, &clue) in Cell::all().zip(puzzle.clues) {
            Digit::new(clue).into_iter().for_each(|digit| position.place(cell, digit));
        }
        position
    }

    fn place(&mut self, cell: Cell, digit: Digit) {
        self.filled[cell.index()] = digit.get();
        let peers = Rules::CLASSIC.geometry().peers(cell);
        peers.cells().for_each(|peer| self.candidates.remove(peer, digit));
    }

    fn take(&mut self, step: &Step<'_>) {
        step.place.iter().for_each(|&(cell, digit)| self.place(cell, digit));
        step.remove.iter().for_each(|&(cell, digit)| self.candidates.remove(cell, digit));
    }
}

/// Writes a numbered list with one drawing for each step.
pub fn put_steps(out: &mut String, explanation: &Explanation, puzzle: &Drawing<'_>, board: &Board) {
    let mut position = Position::before_steps(puzzle);
    out.push_str("<ol>\n");
    for (step, number) in explanation.steps().zip(1..) {
        out.push_str("<li class=\"step\">");
        let drawing = Drawing {
            filled: &position.filled,
            candidates: Some(&position.candidates),
            step: Some(step),
            has_coordinates: true,
            ..*puzzle
        };
        drawing.put(out, board);
        put!(out, "<div><h3>{number}. {} <small>{}</small></h3>", step.technique, step.score);
        if marks::arrows(&step) > MOST_ARROWS {
            out.push_str("<p class=\"aside\">This chain has too many links to draw.</p>");
        }
        put_text(out, step.text);
        out.push_str("</div></li>\n");
        position.take(&step);
    }
    out.push_str("</ol>\n");
}

/// Gives a paragraph to each sentence and to each branch of a chain. The spans keep a browser from
/// breaking a line in the middle of an arrow.
fn put_text(out: &mut String, text: &str) {
    for paragraph in text.replace(". ", ".\n").replace("; also ", ";\nalso ").lines() {
        let class = if paragraph.starts_with("also ") { " class=\"branch\"" } else { "" };
        let links: Vec<_> = paragraph.split("->").map(|link| Text(link).to_string()).collect();
        put!(out, "<p{class}>{}</p>", links.join("<span>-&gt;</span>"));
    }
}

/// Says whether the steps solve the puzzle, and else why they end.
pub fn ending(explanation: &Explanation, puzzle: &Drawing<'_>) -> String {
    let mut position = Position::before_steps(puzzle);
    explanation.steps().for_each(|step| position.take(&step));
    let steps = explanation.steps().len();
    let steps = format!("{steps} step{}", if steps == 1 { "" } else { "s" });
    match explanation.rating().map(|rating| rating.er()) {
        _ if !position.filled.contains(&0) => format!("Solved in {steps}."),
        None => format!("Stopped after {steps}, as asked."),
        Some(None) => format!("After {steps}, the next one needs nested chains (see --nested)."),
        Some(Some(_)) => format!("After {steps}, no technique of the scale finds another."),
    }
}

/// Writes the key to the marks.
pub fn put_key(out: &mut String) {
    const AT: [usize; 2] = [6, 6];
    type Draw = fn(&mut String);
    let items: [(usize, Draw, &str); 6] = [
        (12, |out| marks::put_circle(out, "placed", AT), "placed"),
        (12, |out| marks::put_slash(out, AT), "removed"),
        (12, |out| marks::put_circle(out, "pattern", AT), "in the pattern"),
        (12, |out| marks::put_square(out, "assumed", AT), "start of a chain"),
        (30, |out| marks::put_arrow(out, [0, 11], [32, 11], true), "then true"),
        (30, |out| marks::put_arrow(out, [0, 11], [32, 11], false), "then false"),
    ];
    out.push_str("<p class=\"key\">");
    for (width, draw, meaning) in items {
        put!(out, "<span><svg viewBox=\"0 0 {width} 12\" aria-hidden=\"true\">");
        draw(out);
        put!(out, "</svg> {meaning}</span> ");
    }
    let notation = Text(
        "r4c5=7 says that row 4, column 5 holds 7, and r4c5<>7 that it does not. \
         Boxes are numbered in reading order. Shaded cells are those that the step changes.",
    );
    put!(out, "</p>\n<p class=\"aside\">{notation}</p>\n");
}

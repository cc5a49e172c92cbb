//! The one way to draw a grid, at any size.
//!
//! A page may hold thousands, so a drawing has few elements: all lines of one weight are one path,
//! and all digits of one kind are one text with a position for each character.

use super::marks::{self, CELL};
use super::markup::put;
use crate::format::BatchView;
use crate::grid::{Cell, Digit};
use crate::pencilmarks::Pencilmarks;
use crate::rating::Step;
use crate::rules::{Game, Rule};
use crate::scan::Symbols;

/// What all drawings of an input have in common.
#[derive(Clone, Copy, Debug)]
pub struct Board {
    pub game: Game,
    symbols: Symbols,
    /// Whether digits are written as numbers, rather than as one symbol each.
    has_numbers: bool,
}

impl Board {
    pub fn new(view: &BatchView<'_>, game: Game) -> Self {
        let has_numbers = view.schema.notation.has_numbers && view.style.symbols.is_none();
        Self { game, symbols: *view.symbols(), has_numbers }
    }

    /// For steps, whose text names the digits 1 to 9 however the input spells them.
    pub const fn with_plain_digits(game: Game) -> Self {
        Self { game, symbols: Symbols::DIGITS, has_numbers: false }
    }

    /// Only ASCII letters and digits, which need no escaping.
    fn spell(&self, digit: u8) -> String {
        if self.has_numbers {
            self.symbols.number(digit).to_string()
        } else {
            char::from(self.symbols.spell(digit, b'.')).into()
        }
    }
}

/// What one grid shows. The default is an empty grid.
#[derive(Clone, Copy, Default)]
pub struct Drawing<'a> {
    pub clues: &'a [u8],
    /// The digits of the cells that have no clue.
    pub filled: &'a [u8],
    /// Shown in the cells that have no digit.
    pub candidates: Option<&'a Pencilmarks>,
    /// The indices of the cells to frame as faulty.
    pub faults: &'a [usize],
    /// The step whose pattern and conclusion are marked.
    pub step: Option<Step<'a>>,
    /// Whether rows and columns are numbered, for a text that names cells.
    pub has_coordinates: bool,
}

impl<'a> Drawing<'a> {
    /// A puzzle as it was given: its pencilmarks if it has them, and else its clues.
    pub fn of_puzzle(clues: &'a [u8], candidates: Option<&'a Pencilmarks>) -> Self {
        Self {
            clues: if candidates.is_some() { &[] } else { clues },
            candidates,
            ..Self::default()
        }
    }

    pub fn put(&self, out: &mut String, board: &Board) {
        let shape = board.game.shape;
        let margin = if self.has_coordinates { 8 + shape.size() * 2 / 3 } else { 2 };
        let extent = margin + CELL * shape.size() + 2;
        put!(out, "<svg class=\"grid\" viewBox=\"-{margin} -{margin} {extent} {extent}\" ");
        put!(out, "role=\"img\" aria-label=\"{shape} grid\">");
        put_rule_marks(out, board.game);
        let concluded = self.step.iter().flat_map(|step| step.place.iter().chain(step.remove));
        put_cells(out, "concluded", concluded.map(|(cell, _)| cell.index()), shape.size());
        put_lines(out, board.game);
        put_cells(out, "fault", self.faults.iter().copied(), shape.size());
        if self.has_coordinates {
            put_coordinates(out, shape.size(), margin);
        }
        self.step.iter().for_each(|step| marks::put_marks(out, step));
        self.put_digits(out, board);
        self.put_candidates(out, board);
        out.push_str("</svg>");
    }

    fn digit(&self, cell: usize) -> Option<u8> {
        [self.clues, self.filled]
            .iter()
            .find_map(|cells| cells.get(cell).copied().filter(|&digit| digit != 0))
    }

    fn put_digits(&self, out: &mut String, board: &Board) {
        const BASELINE: usize = 22;
        const PITCH: isize = 11;
        let size = board.game.shape.size();
        let (mut clues, mut filled) = (Glyphs::default(), Glyphs::default());
        for cell in 0..size * size {
            let Some(digit) = self.digit(cell) else { continue };
            let glyphs =
                if self.clues.get(cell) == Some(&digit) { &mut clues } else { &mut filled };
            let (x, y) = (CELL * (cell % size) + CELL / 2, CELL * (cell / size) + BASELINE);
            glyphs.add(&board.spell(digit), x as isize, y as isize, PITCH);
        }
        clues.put(out, "clues");
        filled.put(out, "filled");
    }

    fn put_candidates(&self, out: &mut String, board: &Board) {
        let Some(candidates) = self.candidates else { return };
        let (mut plain, mut placed) = (Glyphs::default(), Glyphs::default());
        for cell in Cell::all().filter(|cell| self.digit(cell.index()).is_none()) {
            for digit in Digit::all().filter(|&digit| candidates.allows(cell, digit)) {
                let is_placed = self.step.is_some_and(|step| step.place.contains(&(cell, digit)));
                let [x, y] = marks::centre((cell, digit));
                let glyphs = if is_placed { &mut placed } else { &mut plain };
                glyphs.add(&board.spell(digit.get()), x as isize, y as isize + 3, 0);
            }
        }
        plain.put(out, "candidates");
        placed.put(out, "candidates inverse");
    }
}

/// Draws the windows and the diagonals. The other rules have no marks.
fn put_rule_marks(out: &mut String, Game { rules, shape }: Game) {
    if rules.has(Rule::Windoku) {
        out.push_str("<path class=\"windows\" d=\"");
        for [x, y] in [[1, 1], [5, 1], [1, 5], [5, 5]] {
            put!(out, "M{} {}h{2}v{2}h-{2}z", CELL * x, CELL * y, CELL * 3);
        }
        out.push_str("\"/>");
    }
    if rules.has(Rule::Diagonal) {
        let side = CELL * shape.size();
        put!(out, "<path class=\"diagonals\" d=\"M0 0L{side} {side}M{side} 0L0 {side}\"/>");
    }
}

fn put_lines(out: &mut String, Game { shape, .. }: Game) {
    let side = CELL * shape.size();
    for (class, is_of_box) in [("cells", false), ("boxes", true)] {
        put!(out, "<path class=\"{class}\" d=\"");
        for line in 0..=shape.size() {
            if line.is_multiple_of(shape.box_rows()) == is_of_box {
                put!(out, "M0 {}h{side}", CELL * line);
            }
            if line.is_multiple_of(shape.box_columns()) == is_of_box {
                put!(out, "M{} 0v{side}", CELL * line);
            }
        }
        out.push_str("\"/>");
    }
}

/// Draws a square inside each of some cells.
fn put_cells(out: &mut String, class: &str, cells: impl Iterator<Item = usize>, size: usize) {
    let square = |cell: usize| {
        format!(
            "M{} {}h{2}v{2}h-{2}z",
            CELL * (cell % size) + 2,
            CELL * (cell / size) + 2,
            CELL - 4
        )
    };
    let squares: String = cells.map(square).collect();
    if !squares.is_empty() {
        put!(out, "<path class=\"{class}\" d=\"{squares}\"/>");
    }
}

fn put_coordinates(out: &mut String, size: usize, margin: usize) {
    let mut glyphs = Glyphs::default();
    for line in 0..size {
        let (number, middle) = ((line + 1).to_string(), (CELL * line + CELL / 2) as isize);
        glyphs.add(&number, middle, -5, 5);
        glyphs.add(&number, -(margin as isize) / 2 - 1, middle + 3, 5);
    }
    glyphs.put(out, "coordinates");
}

/// Characters, each with the place of its middle on its baseline.
#[derive(Default)]
struct Glyphs {
    xs: String,
    ys: String,
    text: String,
}

impl Glyphs {
    /// Adds a word that is centred at `x`, and whose characters are `pitch` apart.
    fn add(&mut self, word: &str, x: isize, y: isize, pitch: isize) {
        let first = x - pitch * (word.len() as isize - 1) / 2;
        for place in 0..word.len() as isize {
            put!(&mut self.xs, "{} ", first + pitch * place);
            put!(&mut self.ys, "{y} ");
        }
        self.text.push_str(word);
    }

    fn put(&self, out: &mut String, class: &str) {
        let (xs, ys, text) = (self.xs.trim_end(), self.ys.trim_end(), &self.text);
        if !text.is_empty() {
            put!(out, "<text class=\"{class}\" x=\"{xs}\" y=\"{ys}\">{text}</text>");
        }
    }
}

//! Stating the open part of a puzzle as a formula, and reading solutions back.
//!
//! Each candidate is a variable. So is each digit of a segment, which is the part of a row or a
//! column that lies in one box. Exactly one literal is true in each of these groups:
//!
//! - the candidates of a cell;
//! - the segments of a row, a column or a box that can hold a digit;
//! - the candidates for a digit in a segment, and "the digit is not in this segment".
//!
//! Propagating those groups finds singles and locked candidates, and the segments let one learnt
//! clause say what would take many clauses about cells.

use super::deduction::Deduction;
use super::layout::{Layout, bits};
use super::search::{Formula, Literal, Search, not};
use crate::shape::Shape;

/// A puzzle with so many candidates in the average blank is likely to have many solutions.
const LOOSE_CANDIDATES: usize = 6;

/// For each digit, the literals of a group that is being collected.
type DigitGroups = [Vec<Literal>; Shape::MAX_SIZE];

#[derive(Default)]
pub struct Encoding {
    /// The puzzle, and the solution that was read last.
    grid: Vec<u8>,
    /// The cell and the digit of each of the first variables.
    candidates: Vec<(u16, u8)>,
    /// For each cell, its digits and the literal of the smallest.
    cells: Vec<(u32, Literal)>,
    segment: DigitGroups,
    line: DigitGroups,
    /// The boxes that the lines under way cross.
    boxes: Vec<DigitGroups>,
}

impl Encoding {
    pub fn write(&mut self, layout: &Layout, deduction: &Deduction, formula: &mut Formula) {
        deduction.grid().clone_into(&mut self.grid);
        self.write_cells(deduction, formula);
        let (size, shape) = (layout.size(), layout.shape);
        self.write_lines(&layout.houses[..size], shape.box_columns(), formula);
        self.write_lines(&layout.houses[size..2 * size], shape.box_rows(), formula);
        for diagonal in &layout.houses[3 * size..] {
            self.write_diagonal(diagonal, formula);
        }
        self.write_variant_peers(layout, deduction, formula);
    }

    /// The solution that the search has just found.
    pub fn read(&mut self, search: &Search) -> &[u8] {
        for (&(cell, digit), literal) in self.candidates.iter().zip((0..).step_by(2)) {
            if search.is_true(literal) {
                self.grid[usize::from(cell)] = digit;
            }
        }
        &self.grid
    }

    fn write_cells(&mut self, deduction: &Deduction, formula: &mut Formula) {
        self.candidates.clear();
        self.cells.clear();
        self.cells.resize(self.grid.len(), (0, 0));
        let group = &mut self.segment[0];
        for blank in deduction.blanks() {
            for digit in bits(blank.candidates) {
                self.candidates.push((blank.cell as u16, digit as u8 + 1));
                group.push(formula.new_variable());
            }
            self.cells[blank.cell] = (blank.candidates, group[0]);
            formula.exactly_one(group);
            group.clear();
        }
        formula.close_cells(self.candidates.len() >= LOOSE_CANDIDATES * deduction.blanks().len());
    }

    /// Writes the rows or the columns, their segments, and the boxes as made of those segments.
    fn write_lines(&mut self, lines: &[Vec<usize>], segment_length: usize, formula: &mut Formula) {
        let lines_in_box = lines.len() / segment_length;
        self.boxes.resize_with(self.boxes.len().max(lines_in_box), DigitGroups::default);
        for band in lines.chunks(lines_in_box) {
            for line in band {
                for (at, segment) in line.chunks(segment_length).enumerate() {
                    for digit in bits(self.collect_segment(segment)) {
                        let holds_digit = any_of(&mut self.segment[digit], formula);
                        self.line[digit].push(holds_digit);
                        self.boxes[at][digit].push(holds_digit);
                    }
                }
                write_groups(&mut self.line, formula);
            }
            self.boxes.iter_mut().for_each(|groups| write_groups(groups, formula));
        }
    }

    fn write_diagonal(&mut self, diagonal: &[usize], formula: &mut Formula) {
        self.collect_segment(diagonal);
        for (digit, group) in (1..).zip(&mut self.segment[..diagonal.len()]) {
            if diagonal.iter().all(|&cell| self.grid[cell] != digit) {
                formula.at_least_one(group);
            }
            group.clear();
        }
    }

    fn write_variant_peers(&self, layout: &Layout, deduction: &Deduction, formula: &mut Formula) {
        for blank in deduction.blanks() {
            for &peer in layout.variant_peers[blank.cell].iter().filter(|&&peer| peer < blank.cell)
            {
                for digit in bits(blank.candidates & self.cells[peer].0) {
                    formula.not_both(self.literal(blank.cell, digit), self.literal(peer, digit));
                }
            }
        }
    }

    /// Sorts the candidates of some cells into `segment`, and returns their digits.
    fn collect_segment(&mut self, cells: &[usize]) -> u32 {
        cells.iter().fold(0, |all_digits, &cell| {
            let (digits, first) = self.cells[cell];
            for (digit, literal) in bits(digits).zip((first..).step_by(2)) {
                self.segment[digit].push(literal);
            }
            all_digits | digits
        })
    }

    fn literal(&self, cell: usize, digit: usize) -> Literal {
        let (digits, first) = self.cells[cell];
        first + 2 * (digits & ((1 << digit) - 1)).count_ones() as Literal
    }
}

/// A literal that is true if one of `group` is, of which at most one may be. Empties the group.
fn any_of(group: &mut Vec<Literal>, formula: &mut Formula) -> Literal {
    let mut any = group[0];
    if group.len() > 1 {
        any = formula.new_variable();
        group.push(not(any));
        formula.exactly_one(group);
    }
    group.clear();
    any
}

/// Writes and empties the groups of a house. An empty one belongs to a digit that is placed.
fn write_groups(groups: &mut DigitGroups, formula: &mut Formula) {
    for group in groups.iter_mut().filter(|group| !group.is_empty()) {
        formula.exactly_one(group);
        group.clear();
    }
}

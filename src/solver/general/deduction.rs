//! What follows from a puzzle without a guess, which is all that an easy one needs.

use super::layout::{Layout, digit_bit};
use super::{Question, matching};
use crate::shape::Shape;

/// A set of digits for each house. Any `u8` is an index, so none needs checking.
type HouseDigits = [u32; 256];

/// A cell that is still open.
#[derive(Clone, Copy)]
pub struct Blank {
    pub cell: usize,
    /// Bit 0 stands for the digit 1.
    pub candidates: u32,
    houses: [u8; 3],
}

/// A puzzle with its singles placed, and its candidates narrowed by subsets.
pub struct Deduction {
    grid: Vec<u8>,
    blanks: Vec<Blank>,
    /// For each cell, the digits that it may not take for a reason other than its houses.
    ruled_out: Vec<u32>,
    placed: HouseDigits,
    /// The digits that had one place left in the house at the last count.
    hidden: HouseDigits,
}

impl Default for Deduction {
    fn default() -> Self {
        let (placed, hidden) = ([0; 256], [0; 256]);
        Self { grid: Vec::new(), blanks: Vec::new(), ruled_out: Vec::new(), placed, hidden }
    }
}

impl Deduction {
    /// Deduces all it can. Returns false if the puzzle proves to have no solution.
    pub fn run(&mut self, layout: &Layout, question: Question<'_>) -> bool {
        if !self.load(layout, question) {
            return false;
        }
        while self.place_singles(layout) {
            match self.narrow_houses(layout) {
                Some(true) => {}
                unchanged => return unchanged.is_some(),
            }
        }
        false
    }

    pub fn grid(&self) -> &[u8] {
        &self.grid
    }

    /// The open cells in reading order. Each has at least two candidates.
    pub fn blanks(&self) -> &[Blank] {
        &self.blanks
    }

    fn load(&mut self, layout: &Layout, question: Question<'_>) -> bool {
        question.puzzle.clone_into(&mut self.grid);
        self.blanks.clear();
        self.ruled_out.clear();
        self.ruled_out.resize(layout.cells(), 0);
        self.placed[..layout.houses.len()].fill(0);
        self.hidden[..layout.houses.len()].fill(0);
        if let Some((cell, digit)) = question.ruled_out {
            self.ruled_out[cell] = digit_bit(digit);
        }
        for (cell, (&digit, &houses)) in
            question.puzzle.iter().zip(&layout.classic_houses).enumerate()
        {
            let blank = Blank { cell, candidates: layout.all_digits(), houses };
            if digit == 0 {
                self.blanks.push(blank);
            } else if self.candidates(blank) & digit_bit(digit) == 0 {
                return false;
            } else {
                self.place(layout, blank, digit_bit(digit));
            }
        }
        true
    }

    #[inline]
    fn candidates(&self, blank: Blank) -> u32 {
        blank.candidates & !(union(&self.placed, blank.houses) | self.ruled_out[blank.cell])
    }

    #[inline]
    fn place(&mut self, layout: &Layout, blank: Blank, digit: u32) {
        self.grid[blank.cell] = digit.trailing_zeros() as u8 + 1;
        for house in blank.houses {
            self.placed[usize::from(house)] |= digit;
        }
        for &peer in &layout.variant_peers[blank.cell] {
            self.ruled_out[peer] |= digit;
        }
    }

    /// Places singles until there are none. Returns false on a contradiction.
    fn place_singles(&mut self, layout: &Layout) -> bool {
        let mut is_counted = false;
        while !self.blanks.is_empty() {
            let before = self.blanks.len();
            if !self.sweep(layout) {
                return false;
            }
            if self.blanks.len() < before {
                is_counted = false;
            } else if is_counted {
                break;
            } else if self.find_hidden(layout) {
                is_counted = true;
            } else {
                return false;
            }
        }
        true
    }

    /// Returns whether the subsets of any house rule out a candidate, or `None` on a contradiction.
    fn narrow_houses(&mut self, layout: &Layout) -> Option<bool> {
        if self.blanks.is_empty() {
            return Some(false);
        }
        self.blanks.iter().for_each(|blank| self.ruled_out[blank.cell] = !blank.candidates);
        let mut has_changed = false;
        let (mut cells, mut candidates) = ([0; Shape::MAX_SIZE], [0; Shape::MAX_SIZE]);
        for house in &layout.houses {
            let mut count = 0;
            for &cell in house {
                (cells[count], candidates[count]) = (cell, !self.ruled_out[cell]);
                count += usize::from(self.grid[cell] == 0);
            }
            matching::narrow(&mut candidates[..count]).then_some(())?;
            for (&cell, &candidates) in cells[..count].iter().zip(&candidates) {
                has_changed |= self.ruled_out[cell] != !candidates;
                self.ruled_out[cell] = !candidates;
            }
        }
        Some(has_changed)
    }

    /// Updates every blank once, and places it if it is a single. Returns false on a contradiction.
    fn sweep(&mut self, layout: &Layout) -> bool {
        let mut kept = 0;
        for at in 0..self.blanks.len() {
            let blank = self.blanks[at];
            let candidates = self.candidates(blank);
            let hidden = candidates & union(&self.hidden, blank.houses);
            let choices = if hidden == 0 { candidates } else { hidden };
            if choices.is_power_of_two() {
                self.place(layout, blank, choices);
            } else if candidates == 0 || hidden != 0 {
                return false;
            } else {
                self.blanks[kept] = Blank { candidates, ..blank };
                kept += 1;
            }
        }
        self.blanks.truncate(kept);
        true
    }

    /// Counts the places of each digit in each row, column and box. Returns false if one has none.
    fn find_hidden(&mut self, layout: &Layout) -> bool {
        let (mut once, mut twice): (HouseDigits, HouseDigits) = ([0; 256], [0; 256]);
        for blank in &self.blanks {
            for house in blank.houses.map(usize::from) {
                twice[house] |= once[house] & blank.candidates;
                once[house] |= blank.candidates;
            }
        }
        (0..3 * layout.size()).all(|house| {
            self.hidden[house] = once[house] & !twice[house];
            once[house] | self.placed[house] == layout.all_digits()
        })
    }
}

#[inline]
fn union(digits: &HouseDigits, houses: [u8; 3]) -> u32 {
    houses.iter().fold(0, |union, &house| union | digits[usize::from(house)])
}

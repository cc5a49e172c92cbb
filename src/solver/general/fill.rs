//! Random solution grids.

use super::layout::bits;
use super::{GeneralSolver, Question, Tally};
use crate::random::Random;
use crate::rules::Rules;

/// The guesses for each cell that the first attempt at a grid may take.
const FIRST_EFFORT: u64 = 8;
/// The guesses of the last attempt. Only several extra rules together have needed as many.
const LAST_EFFORT: u64 = 500_000;

impl GeneralSolver {
    /// Writes a random grid that obeys the rules. If the tally has no solution and has not given
    /// up, there is no such grid. If it has given up, another call may still find one.
    ///
    /// It scatters random clues and completes them. Each attempt that fails is followed by one
    /// with fewer clues and more guesses, down to a first row alone, which fits any rules that
    /// can be obeyed at all.
    pub fn fill(&mut self, random: &mut Random, grid: &mut [u8]) -> Tally {
        let (size, cells) = (self.layout.size(), self.layout.cells());
        let mut scattered = cells / if self.layout.rules == Rules::CLASSIC { 4 } else { 8 };
        let mut effort = FIRST_EFFORT * cells as u64;
        let mut tally = Tally::default();
        let mut clues = vec![0; cells];
        loop {
            self.scatter(random, scattered, &mut clues);
            if scattered == 0 {
                // Under strict rules many calls get this far. With the first row always in
                // order, they would all find the same grid.
                random.shuffle(&mut clues[..size]);
            }
            let question = self.question(&clues, 1, tally);
            let effort_now = if scattered == 0 { LAST_EFFORT } else { effort };
            let max_guesses = question.max_guesses.min(effort_now);
            let found = self.answer(Question { max_guesses, ..question }, grid, None);
            tally.guesses += found.guesses;
            tally.gave_up = tally.guesses > self.max_guesses || self.meter.cancel.is_cancelled();
            if found.solutions > 0 || tally.gave_up || scattered == 0 {
                (tally.solutions, tally.gave_up) = (found.solutions, found.gave_up);
                break;
            }
            scattered = scattered * 7 / 8;
            effort += effort / 8;
        }
        if tally.solutions > 0 {
            // The search favours small digits, which renaming them hides.
            let mut names: Vec<u8> = (1..=size as u8).collect();
            random.shuffle(&mut names);
            grid.iter_mut().for_each(|digit| *digit = names[usize::from(*digit) - 1]);
        }
        tally
    }

    /// Writes the first row in order, and makes `tries` attempts to add a clue that clashes with none.
    fn scatter(&self, random: &mut Random, tries: usize, clues: &mut [u8]) {
        let size = self.layout.size();
        clues.fill(0);
        clues.iter_mut().zip(1..=size as u8).for_each(|(cell, digit)| *cell = digit);
        for _ in 0..tries {
            let mut dice = random.dice();
            let cell = size + dice.roll(clues.len() - size);
            let allowed = self.layout.allowed_digits(clues, cell);
            if let Some(digit) = bits(allowed).nth(dice.roll(allowed.count_ones() as usize)) {
                clues[cell] = digit as u8 + 1;
            }
        }
    }
}

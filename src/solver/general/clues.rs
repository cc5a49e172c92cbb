//! Whether a puzzle with one solution needs its clues, and removing those that it does not.

use std::ops::RangeInclusive;

use super::{GeneralSolver, Question, Tally};
use crate::shape::Shape;

/// What a search for a second solution says of some clues.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Need {
    Needed,
    Spare,
    Unknown,
}

/// The budget of guesses for proving that one clue can go.
///
/// Up to 16x16 this is far more than a clue takes under the classic rules, and up to 20x20 it is
/// mostly enough. Above that most of the last clues use up any effort, so it is kept small.
pub const fn removal_effort(shape: Shape) -> u64 {
    match shape.size() {
        ..=16 => 100_000,
        17..=20 => 1000,
        _ => 250,
    }
}

impl GeneralSolver {
    /// The first clue that a puzzle with one solution can do without. The guesses are added to
    /// `tally`, and if that gives up, `None` does not mean that the puzzle is minimal.
    pub fn spare_clue(&mut self, puzzle: &[u8], tally: &mut Tally) -> Option<usize> {
        let buffer = &mut [0; Shape::MAX_SIZE * Shape::MAX_SIZE][..puzzle.len()];
        buffer.copy_from_slice(puzzle);
        for (cell, &digit) in puzzle.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            buffer[cell] = 0;
            match self.need(buffer, cell, digit, u64::MAX, tally) {
                Need::Needed => buffer[cell] = digit,
                Need::Spare => return Some(cell),
                Need::Unknown => break,
            }
        }
        None
    }

    /// The most guesses that [`Self::remove_clues`] spends on proving that one clue can go.
    pub const fn removal_effort(&self) -> u64 {
        self.removal_effort
    }

    /// Takes each group of cells in turn, and removes its clues if `solution` stays the only one
    /// and no fewer clues than `wanted` remain. The guesses are added to `tally`. The remaining
    /// groups stay once that gives up, or once more clues than `wanted` have had to stay.
    ///
    /// Returns how many groups stay only because [`Self::removal_effort`] did not settle them.
    pub fn remove_clues(
        &mut self,
        puzzle: &mut [u8],
        solution: &[u8],
        groups: impl IntoIterator<Item = impl AsRef<[usize]>>,
        wanted: RangeInclusive<usize>,
        tally: &mut Tally,
    ) -> usize {
        let mut clues = puzzle.iter().filter(|&&digit| digit != 0).count();
        let (mut kept, mut unproved) = (0, 0);
        let mut removed = Vec::new();
        for group in groups {
            let group = group.as_ref();
            let in_group = group.iter().filter(|&&cell| puzzle[cell] != 0).count();
            if clues < wanted.start() + in_group {
                continue;
            }
            // A group can go exactly if its clues can go one after the other.
            let mut need = Need::Spare;
            removed.clear();
            for &cell in group {
                if need == Need::Spare && std::mem::take(&mut puzzle[cell]) != 0 {
                    removed.push(cell);
                    need = self.need(puzzle, cell, solution[cell], self.removal_effort, tally);
                }
            }
            if need == Need::Spare {
                clues -= in_group;
            } else {
                removed.iter().for_each(|&cell| puzzle[cell] = solution[cell]);
                kept += in_group;
            }
            if tally.gave_up || kept > *wanted.end() {
                break;
            }
            unproved += usize::from(need == Need::Unknown);
        }
        unproved
    }

    /// A clue is needed exactly if the puzzle without it has a solution with another digit there.
    fn need(
        &mut self,
        without: &[u8],
        cell: usize,
        digit: u8,
        effort: u64,
        tally: &mut Tally,
    ) -> Need {
        let question = self.question(without, 1, *tally);
        let max_guesses = question.max_guesses.min(effort);
        let ruled_out = Some((cell, digit));
        let rival = &mut [0; Shape::MAX_SIZE * Shape::MAX_SIZE][..without.len()];
        let found = self.answer(Question { ruled_out, max_guesses, ..question }, rival, None);
        tally.guesses += found.guesses;
        tally.gave_up |= tally.guesses > self.max_guesses || self.meter.cancel.is_cancelled();
        match found {
            Tally { solutions: 1.., .. } => Need::Needed,
            Tally { gave_up: true, .. } => Need::Unknown,
            _ => Need::Spare,
        }
    }
}

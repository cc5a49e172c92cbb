//! A plain search for grids of up to 64 cells, where one word holds the places of a digit.
//!
//! Such puzzles take less time than stating them for the clause learner would. The rare one that
//! keeps failing here goes to the learner after all.

use std::ops::ControlFlow;

use super::Question;
use super::layout::{Layout, bits};
use super::meter::Meter;

const MAX_SIZE: usize = 8;
/// The search hands a puzzle over after this many dead ends without a solution between them.
const MAX_DEAD_ENDS: u32 = 500;

/// A position of the search. Bit 0 of each word is the first cell.
#[derive(Clone, Copy)]
struct Position {
    /// For each digit, the cells that hold it or still may.
    places: [u64; MAX_SIZE],
    open: u64,
}

pub struct SmallSearch {
    size: usize,
    all_cells: u64,
    peers: [u64; 64],
    houses: Vec<u64>,
    /// The other branch of each guess under way.
    pending: Vec<Position>,
}

impl SmallSearch {
    /// Returns `None` if the grid is too large.
    pub fn new(layout: &Layout) -> Option<Self> {
        if layout.size() > MAX_SIZE {
            return None;
        }
        let mut peers = [0; 64];
        for (cell, peers) in peers.iter_mut().enumerate().take(layout.cells()) {
            *peers = cell_set(layout.peers(cell));
        }
        Some(Self {
            size: layout.size(),
            all_cells: cell_set(0..layout.cells()),
            peers,
            houses: layout.houses.iter().map(|house| cell_set(house.iter().copied())).collect(),
            pending: Vec::new(),
        })
    }

    /// Breaks with the number of solutions, or continues if the puzzle is one for the learner.
    pub fn run(
        &mut self,
        question: Question<'_>,
        meter: &mut Meter,
        first: &mut [u8],
    ) -> ControlFlow<u64> {
        let Some(mut position) = self.load(question) else { return ControlFlow::Break(0) };
        let (mut solutions, mut dead_ends) = (0, 0);
        self.pending.clear();
        loop {
            match self.deduce(&mut position) {
                None if dead_ends == MAX_DEAD_ENDS => return ControlFlow::Continue(()),
                None => dead_ends += 1,
                Some(0) => {
                    if solutions == 0 {
                        self.write(&position, first);
                    }
                    (solutions, dead_ends) = (solutions + 1, 0);
                    if solutions == question.limit {
                        break;
                    }
                }
                Some(_) if !meter.allows_guess() => break,
                Some(best_cells) => {
                    self.guess(&mut position, best_cells.trailing_zeros() as usize);
                    continue;
                }
            }
            let Some(other_branch) = self.pending.pop() else { break };
            position = other_branch;
        }
        ControlFlow::Break(solutions)
    }

    /// Returns `None` if the givens clash or exceed the size.
    fn load(&self, question: Question<'_>) -> Option<Position> {
        let mut holding = [0; MAX_SIZE];
        let mut seen = [0; MAX_SIZE];
        let givens = filled_cells(question.puzzle);
        for cell in bits(givens) {
            let digit = usize::from(question.puzzle[cell] - 1);
            if digit >= self.size {
                return None;
            }
            holding[digit] |= 1 << cell;
            seen[digit] |= self.peers[cell];
        }
        let open = self.all_cells & !givens;
        let mut places = [0; MAX_SIZE];
        let mut clashes = 0;
        for digit in 0..self.size {
            places[digit] = holding[digit] | open & !seen[digit];
            clashes |= holding[digit] & seen[digit];
        }
        if let Some((cell, digits)) = question.ruled_out {
            bits(digits).for_each(|digit| places[digit] &= !(1 << cell));
        }
        (clashes == 0).then_some(Position { places, open })
    }

    /// Places singles. Returns the open cells that are best to guess in, or `None` at a dead end.
    #[inline]
    fn deduce(&self, position: &mut Position) -> Option<u64> {
        while position.open != 0 {
            let (mut once, mut twice, mut thrice) = (0, 0, 0);
            for &places in &position.places[..self.size] {
                thrice |= twice & places;
                twice |= once & places;
                once |= places;
            }
            if once != self.all_cells {
                return None;
            }
            let singles = position.open & !twice;
            if singles != 0 {
                self.place_singles(position, singles)?;
            } else if !self.narrow_to_hidden_singles(position)? {
                let pairs = position.open & !thrice;
                return Some(if pairs == 0 { position.open } else { pairs });
            }
        }
        Some(0)
    }

    /// Returns `None` if two of the singles clash.
    #[inline]
    fn place_singles(&self, position: &mut Position, singles: u64) -> Option<()> {
        position.open &= !singles;
        let mut clashes = 0;
        for places in &mut position.places[..self.size] {
            let seen = bits(*places & singles).fold(0, |seen, cell| seen | self.peers[cell]);
            clashes |= *places & singles & seen;
            *places &= !seen;
        }
        (clashes == 0).then_some(())
    }

    /// Turns hidden singles into naked ones, and returns whether there were any.
    #[inline]
    fn narrow_to_hidden_singles(&self, position: &mut Position) -> Option<bool> {
        for digit in 0..self.size {
            let places = position.places[digit] & position.open;
            let hidden = self.houses.iter().fold(0, |hidden, &house| {
                let own = places & house;
                hidden | if own & own.wrapping_sub(1) == 0 { own } else { 0 }
            });
            if hidden != 0 {
                position.places.iter_mut().for_each(|places| *places &= !hidden);
                position.places[digit] |= hidden;
                return Some(true);
            }
        }
        Some(false)
    }

    /// Leaves a cell its smallest digit, and keeps the position without that digit for later.
    #[inline]
    fn guess(&mut self, position: &mut Position, cell: usize) {
        let bit = 1 << cell;
        let digit = position.places.iter().position(|places| places & bit != 0).unwrap_or(0);
        let mut other_branch = *position;
        other_branch.places[digit] &= !bit;
        self.pending.push(other_branch);
        position.places.iter_mut().for_each(|places| *places &= !bit);
        position.places[digit] |= bit;
    }

    fn write(&self, position: &Position, solution: &mut [u8]) {
        for (&places, digit) in position.places[..self.size].iter().zip(1..) {
            bits(places).for_each(|cell| solution[cell] = digit);
        }
    }
}

fn cell_set(cells: impl Iterator<Item = usize>) -> u64 {
    cells.fold(0, |set, cell| set | 1 << cell)
}

fn filled_cells(grid: &[u8]) -> u64 {
    grid.iter().rfold(0, |set, &digit| set << 1 | u64::from(digit != 0))
}

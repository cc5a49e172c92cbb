//! Solutions in lexicographic order, from searches that are free to guess where they like.

use super::layout::{bits, digit_bit};
use super::{Engine, GeneralSolver, Tally};

/// A part of a listing with more solutions than this is split.
const PART: u64 = 512;
/// A listing of any solutions, up to this many, takes a single search.
const ONE_SEARCH: u64 = 4096;

impl GeneralSolver {
    /// Finds the lexicographically smallest solution. The tally counts one solution at most.
    ///
    /// It walks the cells of any solution, and asks at each whether a smaller digit has one too.
    pub fn smallest(&mut self, puzzle: &[u8], solution: &mut [u8]) -> Tally {
        if self.engine == Engine::Backtrack {
            return self.count(puzzle, 1, solution);
        }
        let mut tally = self.count(puzzle, 2, solution);
        let has_several = tally.solutions > 1;
        tally.solutions = tally.solutions.min(1);
        if !has_several {
            return tally;
        }
        let mut settled = puzzle.to_vec();
        for cell in (0..puzzle.len()).filter(|&cell| puzzle[cell] == 0) {
            let smaller = digit_bit(solution[cell]) - 1;
            for digit in bits(self.layout.allowed_digits(&settled, cell) & smaller) {
                settled[cell] = digit as u8 + 1;
                let found = self.answer(self.question(&settled, 1, tally), solution, None);
                tally.charge(found);
                if tally.gave_up {
                    return tally;
                }
                if found.solutions > 0 {
                    break;
                }
            }
            settled[cell] = solution[cell];
        }
        tally
    }
}

/// The solutions of one puzzle in ascending order, one at a time and in bounded memory.
///
/// A puzzle with few solutions has them collected and sorted. One with many is split into parts,
/// one for each digit of its first blank.
pub struct Listing {
    /// The most solutions to give for a puzzle.
    limit: u64,
    /// Whether those may be any, so that one search finds them.
    any_will_do: bool,
    cells: usize,
    /// The parts still to do, end to end, the next one last.
    pending: Vec<u8>,
    part: Vec<u8>,
    first: Vec<u8>,
    /// The solutions of the part under way, end to end.
    collected: Vec<u8>,
    /// Where those that are yet to be given start, the next one last.
    order: Vec<usize>,
    tally: Tally,
}

impl Listing {
    /// Gives up to `limit` solutions for a puzzle, or all for 0; the smallest ones if asked.
    pub fn new(limit: u64, smallest: bool) -> Self {
        let limit = if limit == 0 { u64::MAX } else { limit };
        Self {
            limit,
            any_will_do: !smallest && limit <= ONE_SEARCH,
            cells: 0,
            pending: Vec::new(),
            part: Vec::new(),
            first: Vec::new(),
            collected: Vec::new(),
            order: Vec::new(),
            tally: Tally::default(),
        }
    }

    /// Takes on a puzzle, and drops what was left of the last.
    pub fn start(&mut self, puzzle: &[u8]) {
        self.cells = puzzle.len();
        puzzle.clone_into(&mut self.pending);
        self.first.resize(self.cells, 0);
        self.order.clear();
        self.tally = Tally::default();
    }

    /// The next solution, until there are no more, the limit is reached or the search gives up.
    pub fn next(&mut self, solver: &mut GeneralSolver) -> Option<&[u8]> {
        while !self.is_at_limit() && !self.tally.gave_up {
            if let Some(start) = self.order.pop() {
                self.tally.solutions += 1;
                return Some(&self.collected[start..start + self.cells]);
            }
            if self.pending.is_empty() {
                break;
            }
            self.take_part(solver);
        }
        None
    }

    /// The solutions given and the guesses made since the start.
    pub const fn tally(&self) -> Tally {
        self.tally
    }

    /// Whether as many solutions were given as the limit allows.
    pub const fn is_at_limit(&self) -> bool {
        self.tally.solutions == self.limit
    }

    /// Collects the solutions of the next part, or splits it.
    fn take_part(&mut self, solver: &mut GeneralSolver) {
        let Self { cells, part, first, collected, .. } = self;
        let cells = *cells;
        part.clear();
        part.extend(self.pending.drain(self.pending.len() - cells..));
        collected.clear();
        let limit = if self.any_will_do { self.limit } else { PART + 1 };
        let question = solver.question(part, limit, self.tally);
        let found = solver.answer(question, first, Some(&mut |grid| collected.extend(grid)));
        self.tally.charge(found);
        if !self.any_will_do && found.solutions > PART {
            self.split(solver);
        } else if found.solutions > 0 {
            collected.extend(&*first);
            self.order.extend((0..collected.len()).step_by(cells));
            self.order
                .sort_unstable_by_key(|&start| std::cmp::Reverse(&collected[start..][..cells]));
        }
    }

    /// Splits the part that was just searched, on its first blank.
    fn split(&mut self, solver: &GeneralSolver) {
        let Some(cell) = self.part.iter().position(|&digit| digit == 0) else { return };
        let allowed = solver.layout.allowed_digits(&self.part, cell);
        for digit in (1..=solver.layout.size() as u8).rev() {
            if allowed & digit_bit(digit) != 0 {
                self.part[cell] = digit;
                self.pending.extend(&self.part);
            }
        }
    }
}

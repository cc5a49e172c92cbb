//! The oracle: it fills the cell with the fewest digits, and deduces nothing.

use crate::rules::{Rule, Rules};
use crate::shape::Shape;

pub struct Backtracker {
    /// It gives up after trying this many digits.
    pub max_steps: u32,
    size: u8,
    peers: Vec<Vec<usize>>,
}

impl Backtracker {
    pub fn new(shape: Shape, rules: Rules) -> Self {
        let size = shape.size();
        let must_differ = |a: usize, b: usize| {
            let [(r1, c1), (r2, c2)] = [a, b].map(|cell| (cell / size, cell % size));
            let (down, across) = (r1.abs_diff(r2), c1.abs_diff(c2));
            let share_box = r1 / shape.box_rows() == r2 / shape.box_rows()
                && c1 / shape.box_columns() == c2 / shape.box_columns();
            let share_diagonal = r1 == c1 && r2 == c2 || r1 + c1 == size - 1 && r2 + c2 == size - 1;
            down * across == 0
                || share_box
                || rules.has(Rule::Diagonal) && share_diagonal
                || rules.has(Rule::AntiKnight) && down * across == 2
                || rules.has(Rule::AntiKing) && down * across == 1
        };
        let peers_of = |a| (0..shape.cells()).filter(|&b| a != b && must_differ(a, b)).collect();
        Self { max_steps: 300, size: size as u8, peers: (0..shape.cells()).map(peers_of).collect() }
    }

    /// The digits that no peer of a cell holds.
    pub fn allowed(&self, grid: &[u8], cell: usize) -> impl Iterator<Item = u8> + use<> {
        let seen = self.peers[cell].iter().fold(0, |seen, &peer| seen | 1u32 << grid[peer]);
        (1..=self.size).filter(move |digit| seen >> digit & 1 == 0)
    }

    pub fn accepts(&self, puzzle: &[u8], solution: &[u8]) -> bool {
        solution.iter().enumerate().all(|(cell, &digit)| {
            [0, digit].contains(&puzzle[cell])
                && self.allowed(solution, cell).any(|own| own == digit)
        })
    }

    /// Every solution in ascending order, or `None` if that takes too long. No givens may clash.
    pub fn solutions(&self, puzzle: &[u8]) -> Option<Vec<Vec<u8>>> {
        let mut solutions = Vec::new();
        let digits = |cell| self.allowed(puzzle, cell).fold(0, |set, digit| set | 1 << digit);
        let blanks = (0..puzzle.len()).filter(|&cell| puzzle[cell] == 0);
        let blanks: Vec<_> = blanks.map(|cell| (cell, digits(cell))).collect();
        self.search(&mut puzzle.to_vec(), &blanks, &mut solutions, &mut 0)?;
        solutions.sort();
        Some(solutions)
    }

    /// Each blank comes with its digits, as bits.
    fn search(
        &self,
        grid: &mut [u8],
        blanks: &[(usize, u32)],
        solutions: &mut Vec<Vec<u8>>,
        steps: &mut u32,
    ) -> Option<()> {
        let Some(&(cell, digits)) = blanks.iter().min_by_key(|blank| blank.1.count_ones()) else {
            solutions.push(grid.to_vec());
            return Some(());
        };
        for digit in (1..=self.size).filter(|digit| digits >> digit & 1 == 1) {
            *steps += 1;
            if *steps > self.max_steps {
                return None;
            }
            grid[cell] = digit;
            let mut rest: Vec<_> = blanks.iter().copied().filter(|blank| blank.0 != cell).collect();
            for peer in &self.peers[cell] {
                if let Ok(at) = rest.binary_search_by_key(peer, |blank| blank.0) {
                    rest[at].1 &= !(1 << digit);
                }
            }
            self.search(grid, &rest, solutions, steps)?;
        }
        Some(())
    }
}

//! A plain search for grids of up to 64 cells, where one word holds the places of a digit and one
//! vector holds those of all digits.
//!
//! Such puzzles take less time than stating them for the clause learner would. The rare one that
//! keeps failing here goes to the learner after all.

use std::array::from_fn;

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x16, u64x8};

use super::layout::{Layout, bits};
use super::meter::Meter;
use super::{Collector, Question};

const MAX_SIZE: usize = 8;
const MAX_CELLS: usize = MAX_SIZE * MAX_SIZE;

/// For each digit, a set of cells. Bit 0 is the first cell.
type Places = [u64; MAX_SIZE];

/// For each digit, every bit of its own word. The last entry is for numbers that are no digit.
const ONLY: [Places; MAX_SIZE + 1] = {
    let mut only = [[0; MAX_SIZE]; MAX_SIZE + 1];
    let mut digit = 0;
    while digit < MAX_SIZE {
        only[digit][digit] = u64::MAX;
        digit += 1;
    }
    only
};

/// One position of the search.
#[derive(Clone, Copy)]
struct Node<S: Simd> {
    /// For each digit, the open cells that may take it.
    places: u64x8<S>,
    open: u64,
}

pub struct SmallSearch {
    /// The search hands a puzzle over after this many dead ends without a solution.
    pub max_dead_ends: u32,
    level: Level,
    /// Every cell for each digit of the grid, and none for the digits above.
    everywhere: Places,
    /// For each cell, the cells that must differ from it.
    peers: [u64; MAX_CELLS],
    houses: Vec<u64>,
    /// The digits on the way to the current node. Open cells hold leftovers.
    grid: [u8; MAX_CELLS],
    /// The other branch of each guess under way.
    pending: Vec<(Places, u64)>,
}

impl SmallSearch {
    /// Returns `None` if the grid is too large.
    pub fn new(layout: &Layout) -> Option<Self> {
        let (size, cells) = (layout.size(), layout.cells());
        (size <= MAX_SIZE).then(|| Self {
            max_dead_ends: 500,
            level: Level::new(),
            everywhere: from_fn(|digit| if digit < size { cell_set(0..cells) } else { 0 }),
            peers: from_fn(|cell| if cell < cells { cell_set(layout.peers(cell)) } else { 0 }),
            houses: layout.houses.iter().map(|house| cell_set(house.iter().copied())).collect(),
            grid: [0; MAX_CELLS],
            pending: Vec::new(),
        })
    }

    /// Returns false, with nothing found, if the puzzle is one for the learner.
    #[inline]
    pub fn run(
        &mut self,
        question: Question<'_>,
        meter: &mut Meter,
        found: &mut Collector<'_, '_>,
    ) -> bool {
        dispatch!(self.level, simd => self.run_with(simd, question, meter, found))
    }

    #[inline(always)]
    fn run_with<S: Simd>(
        &mut self,
        simd: S,
        question: Question<'_>,
        meter: &mut Meter,
        found: &mut Collector<'_, '_>,
    ) -> bool {
        let Some(mut node) = self.load(simd, question) else { return true };
        let mut dead_ends = 0;
        self.pending.clear();
        loop {
            match self.deduce(&mut node) {
                None if found.solutions > 0 => {}
                None if dead_ends == self.max_dead_ends => return false,
                None => dead_ends += 1,
                Some(0) => {
                    found.record(|| &self.grid[..question.puzzle.len()]);
                    if found.solutions == question.limit {
                        return true;
                    }
                }
                Some(_) if !meter.allows_guess() => return true,
                Some(best_cells) => {
                    self.guess(&mut node, best_cells.trailing_zeros() as usize);
                    continue;
                }
            }
            let Some((places, open)) = self.pending.pop() else { return true };
            node = Node { places: places.simd_into(simd), open };
        }
    }

    /// Returns `None` if the givens clash or exceed the size.
    #[inline(always)]
    fn load<S: Simd>(&mut self, simd: S, question: Question<'_>) -> Option<Node<S>> {
        self.grid[..question.puzzle.len()].copy_from_slice(question.puzzle);
        let givens = filled_cells(simd, question.puzzle);
        let (mut holding, mut seen) = (u64x8::splat(simd, 0), u64x8::splat(simd, 0));
        for cell in bits(givens) {
            let digit = usize::from(self.grid[cell] - 1).min(MAX_SIZE);
            let only = u64x8::simd_from(simd, ONLY[digit]);
            holding |= only & 1 << cell;
            seen |= only & self.peers[cell];
        }
        let mut places = u64x8::simd_from(simd, self.everywhere) & !seen;
        let allowed = Places::from(holding & places).iter().fold(0, |all, cells| all | cells);
        if let Some((cell, digit)) = question.ruled_out {
            places &= !(u64x8::simd_from(simd, ONLY[usize::from(digit - 1)]) & 1 << cell);
        }
        let open = self.everywhere[0] & !givens;
        (allowed == givens).then_some(Node { places: places & open, open })
    }

    /// Places singles. Returns the open cells that are best to guess in, or `None` at a dead end.
    #[inline(always)]
    fn deduce<S: Simd>(&mut self, node: &mut Node<S>) -> Option<u64> {
        while node.open != 0 {
            let [once, twice, thrice] = overlaps(node.places.into());
            if once != node.open {
                return None;
            }
            let mut singles = once & !twice;
            if singles == 0 {
                let hidden = self.hidden_singles(node.places);
                [singles, ..] = overlaps(hidden.into());
                if singles == 0 {
                    let pairs = once & !thrice;
                    return Some(if pairs == 0 { once } else { pairs });
                }
                node.places = node.places & !singles | hidden;
            }
            self.place(node, singles)?;
        }
        Some(0)
    }

    /// Gives each cell its smallest digit. Returns `None` if two of them clash.
    #[inline(always)]
    fn place<S: Simd>(&mut self, node: &mut Node<S>, cells: u64) -> Option<()> {
        let simd = node.places.simd;
        let mut seen = u64x8::splat(simd, 0);
        for cell in bits(cells) {
            let digit = smallest_digit(node.places, cell);
            self.grid[cell] = digit as u8 + 1;
            seen |= u64x8::simd_from(simd, ONLY[digit]) & self.peers[cell];
        }
        let is_clear = (node.places & seen & cells).simd_eq(0).all_true();
        node.places &= !(seen | cells);
        node.open &= !cells;
        is_clear.then_some(())
    }

    /// For each digit, the cells that are its only place in a house.
    #[inline(always)]
    fn hidden_singles<S: Simd>(&self, places: u64x8<S>) -> u64x8<S> {
        let none = u64x8::splat(places.simd, 0);
        let mut hidden = none;
        for &house in &self.houses {
            let own = places & house;
            hidden |= (own & (own - 1)).simd_eq(0).select(own, none);
        }
        hidden
    }

    /// Leaves a cell its smallest digit, and keeps the node without that digit for later.
    #[inline(always)]
    fn guess<S: Simd>(&mut self, node: &mut Node<S>, cell: usize) {
        let Node { places, open } = *node;
        let guess = u64x8::simd_from(places.simd, ONLY[smallest_digit(places, cell)]) & 1 << cell;
        self.pending.push(((places ^ guess).into(), open));
        node.places = places & !(1 << cell) | guess;
    }
}

#[inline(always)]
fn smallest_digit<S: Simd>(places: u64x8<S>, cell: usize) -> usize {
    let lacking = (places & 1 << cell).simd_eq(0).to_bitmask() as u8;
    lacking.trailing_ones() as usize
}

/// The cells that are in at least one, two and three of the sets.
#[inline(always)]
fn overlaps(sets: Places) -> [u64; 3] {
    sets.iter().fold([0; 3], |[once, twice, thrice], set| {
        [once | set, twice | once & set, thrice | twice & set]
    })
}

fn cell_set(cells: impl Iterator<Item = usize>) -> u64 {
    cells.fold(0, |set, cell| set | 1 << cell)
}

/// The cells that are not blank. A grid has at least 16, so its last 16 can be read at once.
#[inline(always)]
fn filled_cells<S: Simd>(simd: S, grid: &[u8]) -> u64 {
    let mut filled = 0;
    for start in (0..grid.len()).step_by(16) {
        let start = start.min(grid.len() - 16);
        let is_blank = u8x16::from_slice(simd, &grid[start..start + 16]).simd_eq(0);
        filled |= (is_blank.to_bitmask() ^ 0xffff) << start;
    }
    filled
}

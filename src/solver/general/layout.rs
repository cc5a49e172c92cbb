//! Which cells of a shape must differ under a set of rules.

use crate::rules::{Game, Position, Rule, Rules};
use crate::shape::Shape;

/// The houses of a grid, and the other cells that the rules keep apart.
pub struct Layout {
    pub shape: Shape,
    pub rules: Rules,
    /// The cells of the rows, the columns, the boxes and then the diagonals, each in reading order.
    pub houses: Vec<Vec<usize>>,
    /// For each cell, the places in `houses` of its row, its column and its box.
    pub classic_houses: Vec<[u8; 3]>,
    /// For each cell, the cells that must differ from it and share none of those three houses.
    pub variant_peers: Vec<Vec<usize>>,
}

impl Layout {
    pub fn new(shape: Shape, rules: Rules) -> Self {
        let size = shape.size();
        let cells = || 0..shape.cells();
        let houses_of = |cell: usize| {
            let (row, column) = (cell / size, cell % size);
            let first_of_band = row - row % shape.box_rows();
            [row, size + column, 2 * size + first_of_band + column / shape.box_columns()]
        };
        let classic_houses: Vec<_> =
            cells().map(|cell| houses_of(cell).map(|at| at as u8)).collect();
        let mut houses = vec![Vec::new(); 3 * size];
        for cell in cells() {
            houses_of(cell).into_iter().for_each(|house| houses[house].push(cell));
        }
        if rules.has(Rule::Diagonal) {
            houses.push((0..size).map(|row| row * size + row).collect());
            houses.push((0..size).map(|row| row * size + size - 1 - row).collect());
        }
        let mut variant_peers = vec![Vec::new(); shape.cells()];
        if rules != Rules::CLASSIC {
            let positions: Vec<_> = cells().map(|cell| Position::new(shape, cell)).collect();
            for a in cells() {
                for b in 0..a {
                    if (0..3).all(|at| classic_houses[a][at] != classic_houses[b][at])
                        && (Game { rules, shape }).must_differ(positions[a], positions[b])
                    {
                        variant_peers[a].push(b);
                        variant_peers[b].push(a);
                    }
                }
            }
        }
        Self { shape, rules, houses, classic_houses, variant_peers }
    }

    pub const fn size(&self) -> usize {
        self.shape.size()
    }

    pub const fn cells(&self) -> usize {
        self.shape.cells()
    }

    /// Every digit, with bit 0 for the digit 1.
    pub const fn all_digits(&self) -> u32 {
        (1 << self.size()) - 1
    }

    /// The cells that must differ from this one, some of them twice.
    pub fn peers(&self, cell: usize) -> impl Iterator<Item = usize> {
        let houses = self.classic_houses[cell].map(|house| &self.houses[usize::from(house)]);
        let seen = houses.into_iter().flatten().chain(&self.variant_peers[cell]);
        seen.copied().filter(move |&peer| peer != cell)
    }

    /// The digits that no peer of a cell holds.
    pub fn allowed_digits(&self, grid: &[u8], cell: usize) -> u32 {
        self.peers(cell).fold(self.all_digits(), |digits, peer| digits & !digit_bit(grid[peer]))
    }
}

/// The set of one digit, which is empty for a blank.
pub const fn digit_bit(digit: u8) -> u32 {
    1u32.unbounded_shl(digit as u32) >> 1
}

/// The places of the set bits, lowest first.
pub fn bits(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut set = set.into();
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}

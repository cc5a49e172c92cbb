//! One symmetry: a transposition, an order of rows and of columns, and new names for the digits.

use crate::grid::Grid;
use crate::random::Random;

/// An order of the nine rows or columns that keeps each band or stack together.
pub type LineOrder = [u8; 9];

/// New names for the digits, given out in order of first appearance.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Labels {
    /// By old value. 0 marks the blank, and a digit that has no name yet.
    names: [u8; 10],
    given: u8,
}

impl Labels {
    /// The name of a value, which gets the next one if it has none.
    #[inline]
    pub fn name(&mut self, value: u8) -> u8 {
        let name = &mut self.names[usize::from(value)];
        let new = u8::from((*name == 0) & (value != 0));
        self.given += new;
        *name += new * self.given;
        *name
    }
}

/// A map from grids to grids that keeps the classic rules.
#[derive(Clone, Copy, Debug)]
pub struct Transform {
    transposed: bool,
    /// For each row of the image, the row that it comes from once the grid is transposed.
    rows: LineOrder,
    columns: LineOrder,
    /// By old value, the new one.
    digits: [u8; 10],
}

impl Transform {
    /// Any of the 1,218,998,108,160 symmetries, each as likely.
    pub fn random(random: &mut Random) -> Self {
        let mut line_order = || {
            let (bands, lines) =
                (random.permutation::<3>(), [(); 3].map(|()| random.permutation::<3>()));
            std::array::from_fn(|at| bands[at / 3] * 3 + lines[at / 3][at % 3])
        };
        let (rows, columns, names) = (line_order(), line_order(), random.permutation::<9>());
        let digits =
            std::array::from_fn(|value| value.checked_sub(1).map_or(0, |at| names[at] + 1));
        Self { transposed: random.coin(), rows, columns, digits }
    }

    /// Moves the cells as given, and names the digits in the order in which the image of `grid`
    /// shows them.
    pub(super) fn relabelling(
        grid: &Grid,
        transposed: bool,
        rows: LineOrder,
        columns: LineOrder,
    ) -> Self {
        let moves =
            Self { transposed, rows, columns, digits: std::array::from_fn(|value| value as u8) };
        let mut labels = Labels::default();
        for &value in moves.apply(grid).values().iter().chain(&moves.digits) {
            labels.name(value);
            if labels.given == 9 {
                break;
            }
        }
        Self { digits: labels.names, ..moves }
    }

    /// The image of a grid.
    pub fn apply(&self, grid: &Grid) -> Grid {
        let (down, across) = if self.transposed { (1, 9) } else { (9, 1) };
        let mut image = Grid::EMPTY;
        for (line, &row) in image.values_mut().as_chunks_mut::<9>().0.iter_mut().zip(&self.rows) {
            for (value, &column) in line.iter_mut().zip(&self.columns) {
                let old = grid.values()[usize::from(row * down + column * across)];
                *value = self.digits[usize::from(old)];
            }
        }
        image
    }
}

/// The rows of a grid, then its columns.
pub fn lines_of(grid: &Grid) -> [[[u8; 9]; 9]; 2] {
    let values = grid.values();
    [(9, 1), (1, 9)].map(|(down, across)| {
        std::array::from_fn(|line| std::array::from_fn(|at| values[line * down + at * across]))
    })
}

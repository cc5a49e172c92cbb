//! The boxes, columns and rows, and which cells see each other.

use crate::grid::{CELLS, box_of, cell_in_box};
use crate::sets::{CellSet, NineSet, peers};

/// The number of houses.
pub const HOUSES: usize = 27;

/// A box, column or row. They are numbered in that order, in which most techniques scan them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct House(u8);

/// The three kinds of house.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HouseKind {
    Box,
    Column,
    Row,
}

impl HouseKind {
    /// The house of this kind with a number from 0 to 8.
    pub const fn house(self, number: usize) -> House {
        House::new(self as usize * 9 + number)
    }

    pub fn houses(self) -> impl Iterator<Item = House> + Clone {
        (0..9).map(move |number| self.house(number))
    }

    /// The house of this kind that has the cell.
    pub const fn around(self, cell: usize) -> House {
        self.house(match self {
            Self::Box => box_of(cell),
            Self::Column => cell % 9,
            Self::Row => cell / 9,
        })
    }
}

impl House {
    pub const fn new(index: usize) -> Self {
        Self(index as u8)
    }

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..HOUSES).map(Self::new)
    }

    /// A cell's box, row and column.
    #[inline]
    pub const fn around(cell: usize) -> [Self; 3] {
        static AROUND: [[House; 3]; CELLS] = table!(CELLS, [House(0); 3], |cell| {
            [
                HouseKind::Box.around(cell),
                HouseKind::Row.around(cell),
                HouseKind::Column.around(cell),
            ]
        });
        AROUND[cell]
    }

    /// The houses that have all of these cells: box, row, column.
    pub fn holding(cells: CellSet) -> impl Iterator<Item = Self> + Clone {
        let around = cells.iter().take(1).flat_map(Self::around);
        around.filter(move |house| cells.is_subset(house.cells()))
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn kind(self) -> HouseKind {
        [HouseKind::Box, HouseKind::Column, HouseKind::Row][self.index() / 9]
    }

    /// The cell at a position, 0 to 8 in reading order.
    #[inline]
    pub const fn cell(self, position: usize) -> usize {
        static CELL_AT: [u8; HOUSES * 9] = table!(HOUSES * 9, 0, |at| match at / CELLS {
            0 => cell_in_box(at / 9, at % 9),
            1 => at % 9 * 9 + at / 9 % 9,
            _ => at % CELLS,
        } as u8);
        CELL_AT[self.index() * 9 + position] as usize
    }

    #[inline]
    pub const fn cells(self) -> CellSet {
        static MASKS: [CellSet; HOUSES] = table!(HOUSES, CellSet::EMPTY, |house| {
            const BOX: u128 = 0o007_007_007;
            const COLUMN: u128 = 0o001_001_001_001_001_001_001_001_001;
            const ROW: u128 = 0o777;
            CellSet([BOX, COLUMN, ROW][house / 9] << House::new(house).cell(0))
        });
        MASKS[self.index()]
    }

    /// The cells at these positions.
    pub fn cells_at(self, positions: NineSet) -> CellSet {
        positions.iter().map(|position| self.cell(position)).collect()
    }

    /// The positions of those of these cells that are in the house.
    pub fn positions(self, cells: CellSet) -> NineSet {
        NineSet::ALL.filter(|position| cells.has(self.cell(position)))
    }
}

/// The cells that see all of these.
#[inline]
pub fn common_peers(cells: CellSet) -> CellSet {
    cells.iter().fold(CellSet::ALL, |common, cell| common & peers(cell))
}

/// A cell's peers among some cells: those in its box, then the rest of its row and of its column.
pub fn in_peer_order(cell: usize, among: CellSet) -> impl Iterator<Item = usize> + Clone {
    let others = among - CellSet::only(cell);
    let [in_box, in_row, in_column] = House::around(cell).map(|house| house.cells() & others);
    in_box.iter().chain((in_row - in_box).iter()).chain((in_column - in_box).iter())
}

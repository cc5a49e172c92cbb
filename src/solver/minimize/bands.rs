//! Sets of cells in one vector: 27 bits for each band, in reading order, and an empty fourth lane.

use fearless_simd::{Simd, mask8x32, prelude::*, u8x32, u32x4};

use crate::grid::{CELLS, Cell, Grid};

/// A set of cells.
pub type Bands<S> = u32x4<S>;
/// The same outside a vector.
pub type StoredBands = [u32; 4];

const ROW: u32 = 0o000_000_777;
const COLUMN: u32 = 0o001_001_001;
const BOX: u32 = 0o007_007_007;
const BAND: u32 = 0o777_777_777;

/// For each band, where a vector that covers it starts in a grid, and how many cells come first.
const SPANS: [(usize, usize); 3] = [(0, 0), (27, 0), (CELLS - 32, 5)];

/// A cell, and its row, column and box without it.
#[derive(Clone, Copy)]
pub struct CellHouses {
    pub cell: StoredBands,
    pub houses: [StoredBands; 3],
}

impl CellHouses {
    #[inline(always)]
    pub fn of(cell: Cell) -> &'static Self {
        static ALL: [CellHouses; CELLS] = {
            let mut all = [CellHouses { cell: [0; 4], houses: [[0; 4]; 3] }; CELLS];
            let mut at = 0;
            while at < CELLS {
                let CellHouses { cell, houses: [row, column, box_cells] } = &mut all[at];
                let band = at / 27;
                cell[band] = 1 << (at % 27);
                *column = [COLUMN << (at % 9), COLUMN << (at % 9), COLUMN << (at % 9), 0];
                column[band] ^= cell[band];
                row[band] = ROW << (at % 27 / 9 * 9) ^ cell[band];
                box_cells[band] = BOX << (at % 9 / 3 * 3) ^ cell[band];
                at += 1;
            }
            all
        };
        &ALL[cell.index()]
    }
}

/// The cells of a grid that have this value.
#[inline(always)]
pub fn holding<S: Simd>(simd: S, grid: &Grid, value: u8) -> Bands<S> {
    let mut bands = [0; 4];
    for (band, (start, before)) in bands.iter_mut().zip(SPANS) {
        let values = u8x32::from_slice(simd, &grid.values()[start..start + 32]);
        *band = values.simd_eq(value).to_bitmask() as u32 >> before;
    }
    Bands::simd_from(simd, bands) & BAND
}

/// Copies a grid, with blanks in these cells.
#[inline(always)]
pub fn copy_except<S: Simd>(grid: &Grid, blanks: Bands<S>, copy: &mut Grid) {
    let simd = blanks.simd;
    let bits = u128::from(blanks[0]) | u128::from(blanks[1]) << 27 | u128::from(blanks[2]) << 54;
    for start in [0, 32, CELLS - 32] {
        let values = u8x32::from_slice(simd, &grid.values()[start..start + 32]);
        mask8x32::from_bitmask(simd, (bits >> start) as u64)
            .select(u8x32::splat(simd, 0), values)
            .store_slice(&mut copy.values_mut()[start..start + 32]);
    }
}

/// All cells of the rows, columns and boxes that these cells are in. The fourth lane is junk.
#[inline(always)]
pub fn cells_seen_from<S: Simd>(cells: Bands<S>) -> Bands<S> {
    // Each house is folded onto its first cell, and spread out again by a multiplication.
    let triads = cells | cells >> 1 | cells >> 2;
    let rows = (triads | triads >> 3 | triads >> 6) & COLUMN;
    let boxes = (triads | triads >> 9 | triads >> 18) & 0o111;
    let halves = cells | cells.slide::<2>(cells);
    let stacked = halves | halves.slide::<1>(halves);
    let columns = (stacked | stacked >> 9 | stacked >> 18) & ROW;
    (rows * ROW) | (boxes * BOX) | (columns * COLUMN)
}

#[inline(always)]
pub fn is_empty<S: Simd>(cells: Bands<S>) -> bool {
    cells.simd_eq(0).all_true()
}

/// Takes one branch where three tests would take three.
#[inline(always)]
pub fn any_is_empty<S: Simd>([a, b, c]: [Bands<S>; 3]) -> bool {
    let empty_lanes = a.simd_eq(0).to_bitmask().max(b.simd_eq(0).to_bitmask());
    empty_lanes.max(c.simd_eq(0).to_bitmask()) == 0b1111
}

//! The templates of a digit: the ways to place it nine times so that no two places see each other.
//!
//! Every rule says only which cells must differ. So under any rules, a solution is one template for
//! each digit such that no two overlap.

use fearless_simd::{Simd, prelude::*, u8x32};

use crate::grid::{CELLS, Cell};
use crate::rules::Rules;
use crate::sets::{CellSet, NineSet};

/// The most templates that a list holds, so that a set of them fits a `u64`.
pub const MAX_TEMPLATES: usize = 64;
/// Listing is abandoned when there are more ways than this to fill the first rows.
const MAX_PARTIAL: usize = 128;

/// The templates of one digit.
#[derive(Clone, Copy)]
pub struct Templates {
    /// By row and template: the column in which the digit stands.
    columns: [[u8; MAX_TEMPLATES]; 9],
    len: usize,
}

impl Templates {
    pub const NONE: Self = Self { columns: [[0; MAX_TEMPLATES]; 9], len: 0 };

    #[inline(always)]
    pub const fn len(&self) -> usize {
        self.len
    }

    /// The set of all templates, with a bit for each.
    #[inline(always)]
    pub const fn all(&self) -> u64 {
        !u64::MAX.unbounded_shl(self.len as u32)
    }

    /// The cell that a template has in a row.
    #[inline(always)]
    pub const fn cell(&self, template: usize, row: usize) -> usize {
        9 * row + self.columns[row][template] as usize
    }

    /// The set of the templates that have this cell.
    #[inline(always)]
    pub fn using<S: Simd>(&self, simd: S, cell: usize) -> u64 {
        let mut using = 0;
        for (half, &columns) in self.columns[cell / 9].as_chunks().0.iter().enumerate() {
            let matches = u8x32::simd_from(simd, columns).simd_eq((cell % 9) as u8);
            using |= matches.to_bitmask() << (32 * half);
        }
        using & self.all()
    }
}

/// Lists templates under one set of rules.
pub struct TemplateLister {
    /// By cell: the cells that it does not see, and itself.
    unseen: [CellSet; CELLS],
    /// The places left to the digit for each way to fill the rows so far, and one row more.
    partial: [[CellSet; MAX_PARTIAL + 1]; 2],
}

impl TemplateLister {
    pub fn new(rules: Rules) -> Self {
        let mut unseen = [CellSet::ALL; CELLS];
        for (cell, unseen) in Cell::all().zip(&mut unseen) {
            *unseen -= rules.geometry().peers(cell);
        }
        Self { unseen, partial: [[CellSet::EMPTY; MAX_PARTIAL + 1]; 2] }
    }

    /// Lists the templates within these places. Returns false if there are too many.
    #[inline(always)]
    pub fn list(&mut self, mut places: CellSet, templates: &mut Templates) -> bool {
        let mut open_rows = NineSet::EMPTY;
        for row in 0..9 {
            match columns_in(places, row).single() {
                Some(column) => places &= self.unseen[9 * row + column],
                None => open_rows |= NineSet::only(row),
            }
        }
        let [mut before, mut after] = self.partial.each_mut();
        before[0] = places;
        let mut len = 1;
        for row in open_rows.iter() {
            let mut grown = 0;
            for cell in columns_in(places, row).iter().map(|column| 9 * row + column) {
                let (only, unseen) = (CellSet::only(cell), self.unseen[cell]);
                for &partial in &before[..len] {
                    // Writing every time, and counting only what fits, needs no branch.
                    after[grown.min(MAX_PARTIAL)] = partial & unseen;
                    grown += usize::from(!(partial & only).is_empty());
                }
            }
            if grown > MAX_PARTIAL {
                return false;
            }
            (before, after, len) = (after, before, grown);
        }
        if len > MAX_TEMPLATES {
            return false;
        }
        for (template, &cells) in before[..len].iter().enumerate() {
            for row in 0..9 {
                templates.columns[row][template] = columns_in(cells, row).0.trailing_zeros() as u8;
            }
        }
        templates.len = len;
        true
    }
}

/// The columns that a set of cells has in a row.
#[inline(always)]
const fn columns_in(cells: CellSet, row: usize) -> NineSet {
    NineSet((cells.0 >> (9 * row)) as u16 & NineSet::ALL.0)
}

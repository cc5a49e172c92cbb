//! Propagation for rules beyond the classic ones, from a table.
//!
//! One test serves every rule: a digit may stay in a cell only if each house still has a place
//! for it that the cell does not see. That clears the peers of a placed digit, and finds hidden
//! singles and locked candidates in any house.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::board::Board;
use super::plane::none;
use crate::grid::Cell;
use crate::rules::{Geometry, Rules};
use crate::sets::{CellSet, peers};

/// A cell, and the cells of one house that it does not see.
pub struct Support {
    cell: Cell,
    unseen: Vec<Cell>,
}

/// The tests that these rules add to classic propagation. The classic rules add none.
pub fn supports(rules: Rules) -> Vec<Support> {
    let mut supports = Vec::new();
    if rules == Rules::CLASSIC {
        return supports;
    }
    let geometry = rules.geometry();
    // Without the implied houses, a search can take millions of guesses to rediscover them.
    let implied = rules.implied_houses();
    let houses = geometry.houses.iter().map(|house| house.cells).chain(implied.iter().copied());
    for (index, house) in houses.enumerate() {
        for cell in Cell::all().filter(|&cell| !house.has(cell.index())) {
            let shared = implied.iter().copied().filter(|cells| cells.has(cell.index()));
            let unseen = house - geometry.peers(cell) - shared.collect::<CellSet>();
            let known = match index {
                ..Geometry::CLASSIC_HOUSES => house - peers(cell.index()),
                _ => house,
            };
            if unseen != known {
                supports.push(Support { cell, unseen: unseen.cells().collect() });
            }
        }
    }
    supports
}

/// Removes every candidate that lacks one of its supports.
#[simd]
pub fn remove_unsupported<S: Simd>(simd: S, board: &mut Board<S>, supports: &[Support]) {
    let digits = &mut board.digits;
    for Support { cell, unseen } in supports {
        let mut elsewhere = [none(simd); 9];
        for other in unseen {
            for (elsewhere, cells) in elsewhere.iter_mut().zip(&*digits) {
                *elsewhere |= cells[other.index()];
            }
        }
        for (elsewhere, cells) in elsewhere.into_iter().zip(&mut *digits) {
            cells[cell.index()] &= elsewhere;
        }
    }
}

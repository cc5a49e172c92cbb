//! The search for unique rectangles and loops.
//!
//! All cells of a loop have the two digits of its start. Their other candidates are their *extras*.

use super::deadly_loop::{BestOfLoops, DeadlyLoop};
use crate::rating::deduction::Deduction;
use crate::rating::house::House;
use crate::rating::marks::Marks;
use crate::sets::{CellSet, NineSet, peers};

/// The best deduction from any loop through a bivalue cell.
pub fn find(marks: &Marks) -> Option<Deduction> {
    let bivalue = marks.bivalue();
    let small = marks.with_two_to::<3>();
    let mut best = BestOfLoops::NONE;
    // Most loops are found several times.
    let mut seen = Vec::new();
    for start in bivalue.iter() {
        let pair = marks.digits(start);
        let holders = pair.iter().fold(CellSet::ALL, |cells, digit| cells & marks.cells(digit));
        let plain = holders & bivalue;
        // A loop with one bivalue cell has at least three with extras, and then each has just one.
        let eligible = if plain.has_several() { holders } else { holders & small };
        let Some(usable) = usable_cells(eligible, start) else { continue };
        let walk = LoopWalk { marks, start, pair, holders, plain, usable };
        walk.enter(start, None, LoopPath::default(), &mut |cells| {
            if !seen.contains(&cells) {
                seen.push(cells);
                DeadlyLoop::new(marks, pair, cells).offer_all(&mut best);
            }
        });
    }
    best.into_item()
}

/// Narrows cells to those that have a second one in each of their houses, as the cells of a loop
/// do. Gives `None` as soon as the start is lost.
fn usable_cells(mut cells: CellSet, start: usize) -> Option<CellSet> {
    loop {
        let has_company =
            |cell| House::around(cell).iter().all(|house| (house.cells() & cells).has_several());
        if !has_company(start) {
            return None;
        }
        let narrowed = cells.filter(has_company);
        if narrowed == cells {
            return Some(cells);
        }
        cells = narrowed;
    }
}

/// A depth-first walk from one bivalue cell.
struct LoopWalk<'a> {
    marks: &'a Marks,
    start: usize,
    pair: NineSet,
    /// The cells that have both digits of the pair.
    holders: CellSet,
    /// The holders that have no extras.
    plain: CellSet,
    /// The holders that can be on a loop.
    usable: CellSet,
}

/// The cells walked so far. They take two colours in turn.
#[derive(Clone, Copy, Default)]
struct LoopPath {
    cells: CellSet,
    length: usize,
    /// By colour: all cells of the houses that have a cell of that colour.
    covered: [CellSet; 2],
    /// By colour: those houses, one bit each.
    houses: [u32; 2],
    cells_with_extras: usize,
    /// The extras of every cell looked at on the way, whether it was entered or not. That hides a
    /// few loops, and the scale depends on it.
    extras_seen: NineSet,
}

impl LoopPath {
    /// Whether cells with extras can no longer join.
    fn is_saturated(&self) -> bool {
        self.cells_with_extras >= 2 && self.extras_seen.has_several()
    }
}

impl LoopWalk<'_> {
    /// Adds a cell, reached through the given one of its three houses, and walks on from it.
    fn enter(
        &self,
        cell: usize,
        through: Option<usize>,
        mut path: LoopPath,
        found: &mut impl FnMut(CellSet),
    ) {
        let houses = House::around(cell);
        for house in houses {
            path.covered[path.length % 2] |= house.cells();
            path.houses[path.length % 2] |= 1 << house.index();
        }
        path.cells |= CellSet::only(cell);
        path.length += 1;
        path.cells_with_extras += usize::from(!self.plain.has(cell));

        let onward = (0..3).filter(|&kind| Some(kind) != through);
        if path.length >= 4 && path.houses[0] == path.houses[1] {
            // Each house of the path has both colours, so no further cell can join.
            if onward.map(|kind| houses[kind]).any(|house| house.cells().has(self.start)) {
                found(path.cells);
            }
            return;
        }
        // No loop has two cells of one colour in a house.
        let open = self.usable - path.covered[path.length % 2];
        if path.is_saturated() && (open & self.plain & peers(cell)).is_empty() {
            return;
        }
        for kind in onward {
            for next in (houses[kind].cells() & (self.holders - path.cells)).iter() {
                path.extras_seen |= self.marks.digits(next) - self.pair;
                if open.has(next) && (self.plain.has(next) || !path.is_saturated()) {
                    self.enter(next, Some(kind), path, found);
                }
            }
        }
    }
}

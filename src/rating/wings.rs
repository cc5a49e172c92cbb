//! XY-wing and XYZ-wing: a pivot cell sees two wings, {x,z} and {y,z}.

use super::Technique;
use super::basis::Basis;
use super::deduction::Deduction;
use super::house::in_peer_order;
use super::lowest::Lowest;
use super::marks::Marks;
use crate::sets::{CellSet, NineSet, peers};

/// The pivot is {x,y}, so one wing is z.
pub fn xy(marks: &Marks) -> Option<Deduction> {
    let bivalue = marks.bivalue();
    bivalue.iter().find_map(|cell| {
        let [x, y] = marks.digits(cell).exactly()?;
        let wings = peers(cell) & bivalue;
        let with_x = (wings & marks.cells(x)) - marks.cells(y);
        let with_y = (wings & marks.cells(y)) - marks.cells(x);
        let mut pivot = Pivot::new(marks, Technique::XyWing, cell);
        for wing in with_x.iter() {
            let z = (marks.digits(wing) - NineSet::only(x)).single()?;
            pivot.try_wings(wing, with_y & marks.cells(z), z, peers(wing));
        }
        pivot.first.into_item()
    })
}

/// The pivot is {x,y,z}, so it or one wing is z.
pub fn xyz(marks: &Marks) -> Option<Deduction> {
    let bivalue = marks.bivalue();
    (marks.with_two_to::<3>() - bivalue).iter().find_map(|cell| {
        let digits = marks.digits(cell);
        let [x, y, z] = digits.exactly()?.map(|digit| marks.cells(digit));
        let wings = peers(cell) & bivalue & (x & y | x & z | y & z);
        if !wings.has_several() {
            return None;
        }
        let mut pivot = Pivot::new(marks, Technique::XyzWing, cell);
        for wing in wings.iter() {
            let y = (digits - marks.digits(wing)).single()?;
            for z in marks.digits(wing).iter() {
                let others = wings & marks.cells(y) & marks.cells(z);
                pivot.try_wings(wing, others, z, peers(cell) & peers(wing));
            }
        }
        pivot.first.into_item()
    })
}

/// The search around one pivot.
struct Pivot<'a> {
    marks: &'a Marks,
    technique: Technique,
    cell: usize,
    /// The deduction whose wings come first in peer order.
    first: Lowest<[usize; 2], Deduction>,
}

impl<'a> Pivot<'a> {
    fn new(marks: &'a Marks, technique: Technique, cell: usize) -> Self {
        Self { marks, technique, cell, first: Lowest::NONE }
    }

    /// Pairs a wing with each of the others. Each pair removes z from the targets that see both.
    #[inline]
    fn try_wings(&mut self, wing: usize, others: CellSet, z: usize, targets: CellSet) {
        let targets = targets & self.marks.cells(z);
        for other in others.iter().filter(|&other| !(targets & peers(other)).is_empty()) {
            self.offer([wing, other], z, targets & peers(other));
        }
    }

    #[cold]
    fn offer(&mut self, mut wings: [usize; 2], z: usize, targets: CellSet) {
        let rank =
            |wing| in_peer_order(self.cell, CellSet::ALL).take_while(|&at| at != wing).count();
        wings.sort_by_key(|&wing| rank(wing));
        let removed = self.marks.select(NineSet::only(z), targets);
        if let Some(found) = Deduction::removing(self.technique, removed) {
            self.first.offer(wings.map(rank), found.on(Basis::Wing { pivot: self.cell, wings }));
        }
    }
}

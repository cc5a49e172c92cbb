//! XY-wing and XYZ-wing: a pivot cell sees two wings, {x,z} and {y,z}.

use super::Technique;
use super::deduction::Deduction;
use super::pencilmarks::Pencilmarks;
use crate::sets::{CellSet, NineSet, peers};

/// The pivot is {x,y}, so one wing is z.
pub fn xy(marks: &Pencilmarks) -> Option<Deduction> {
    let bivalue = marks.bivalue();
    bivalue.iter().find_map(|pivot| {
        let [x, y] = marks.digits(pivot).exactly()?;
        let wings = peers(pivot) & bivalue;
        let with_x = (wings & marks.cells(x)) - marks.cells(y);
        let with_y = (wings & marks.cells(y)) - marks.cells(x);
        with_x.iter().find_map(|wing| {
            let z = (marks.digits(wing) - NineSet::only(x)).single()?;
            remove(marks, Technique::XyWing, z, peers(wing), with_y & marks.cells(z))
        })
    })
}

/// The pivot is {x,y,z}, so it or one wing is z.
pub fn xyz(marks: &Pencilmarks) -> Option<Deduction> {
    let bivalue = marks.bivalue();
    (marks.with_two_to::<3>() - bivalue).iter().find_map(|pivot| {
        let digits = marks.digits(pivot);
        let [x, y, z] = digits.exactly()?.map(|digit| marks.cells(digit));
        let wings = peers(pivot) & bivalue & (x & y | x & z | y & z);
        if !wings.has_several() {
            return None;
        }
        wings.iter().find_map(|wing| {
            let y = (digits - marks.digits(wing)).single()?;
            marks.digits(wing).iter().find_map(|z| {
                let other_wings = wings & marks.cells(y) & marks.cells(z);
                remove(marks, Technique::XyzWing, z, peers(pivot) & peers(wing), other_wings)
            })
        })
    })
}

/// Removes z from those targets that also see one of the other wings.
#[inline]
fn remove(
    marks: &Pencilmarks,
    technique: Technique,
    z: usize,
    targets: CellSet,
    other_wings: CellSet,
) -> Option<Deduction> {
    other_wings.iter().find_map(|wing| {
        Deduction::removing(technique, marks.select(NineSet::only(z), targets & peers(wing)))
    })
}

//! Singles, locked digits, sets, fish and wings.

use crate::grid::CELLS;
use crate::rating::Technique;
use crate::rating::candidate::Candidate;
use crate::rating::deduction::Deduction;
use crate::rating::house::{House, HouseKind, common_peers, in_peer_order};
use crate::rating::marks::Marks;
use crate::sets::{CellSet, NineSet};

fn places(marks: &Marks, house: House, digit: usize) -> CellSet {
    marks.cells(digit) & house.cells()
}

fn empty_count(marks: &Marks, house: House) -> usize {
    (marks.empty() & house.cells()).iter().count()
}

fn place(technique: Technique, cell: usize, digit: usize) -> Option<Deduction> {
    Some(Deduction::placing(technique, Candidate::new(cell, digit)))
}

pub fn last_cell(marks: &Marks) -> Option<Deduction> {
    let house = House::all().find(|&house| empty_count(marks, house) == 1)?;
    (0..9)
        .find_map(|digit| place(Technique::LastCell, places(marks, house, digit).single()?, digit))
}

pub fn hidden_single(marks: &Marks) -> Option<Deduction> {
    House::all().find_map(|house| {
        let found = (0..9).find_map(|digit| {
            place(Technique::HiddenSingle, places(marks, house, digit).single()?, digit)
        })?;
        Some(if house.kind() == HouseKind::Box { found } else { found.plus(3) })
    })
}

pub fn naked_single(marks: &Marks) -> Option<Deduction> {
    (0..CELLS).find_map(|cell| place(Technique::NakedSingle, cell, marks.digits(cell).single()?))
}

/// Each digit whose two or more places in house A all lie in house B, with A and B.
fn locked_digits(marks: &Marks, [a, b]: [HouseKind; 2]) -> Vec<(House, House, usize)> {
    let mut found = Vec::new();
    for a in a.houses() {
        for b in b.houses() {
            for digit in 0..9 {
                let places = places(marks, a, digit);
                if places.has_several() && places.is_subset(b.cells()) {
                    found.push((a, b, digit));
                }
            }
        }
    }
    found
}

pub fn locked(
    marks: &Marks,
    technique: Technique,
    kinds: [[HouseKind; 2]; 2],
) -> Option<Deduction> {
    kinds.into_iter().flat_map(|kinds| locked_digits(marks, kinds)).find_map(|(a, b, digit)| {
        Deduction::removing(technique, marks.select(NineSet::only(digit), b.cells() - a.cells()))
    })
}

pub fn direct_locked(
    marks: &Marks,
    technique: Technique,
    kinds: [[HouseKind; 2]; 2],
) -> Option<Deduction> {
    kinds.into_iter().find_map(|kinds| {
        locked_digits(marks, kinds).into_iter().find_map(|(a, b, digit)| {
            let others = kinds[0].houses().filter(|&other| other != a);
            others
                .map(|other| places(marks, other, digit))
                .filter(|places| places.has_several())
                .find_map(|places| place(technique, (places - b.cells()).single()?, digit))
        })
    })
}

/// The union of `size` chosen sets, if each has two or more members and it has `size`.
fn tight(chosen: NineSet, set: impl Fn(usize) -> NineSet) -> Option<NineSet> {
    let union: NineSet = chosen.iter().map(&set).collect();
    (union.len() == chosen.len() && chosen.iter().all(|at| set(at).has_several())).then_some(union)
}

/// Each hidden set: its house, digits and cells.
fn hidden_sets(marks: &Marks, size: usize) -> impl Iterator<Item = (House, NineSet, CellSet)> {
    House::all().flat_map(move |house| {
        NineSet::ALL.subsets(size).filter_map(move |digits| {
            let positions = tight(digits, |digit| marks.places(house, digit))?;
            Some((house, digits, house.cells_at(positions)))
        })
    })
}

pub fn direct_hidden_set(marks: &Marks, technique: Technique, size: usize) -> Option<Deduction> {
    hidden_sets(marks, size).find_map(|(house, digits, cells)| {
        let others =
            (NineSet::ALL - digits).filter(|digit| places(marks, house, digit).has_several());
        others.iter().find_map(|digit| {
            place(technique, (places(marks, house, digit) - cells).single()?, digit)
        })
    })
}

pub fn hidden_set(marks: &Marks, technique: Technique, size: usize) -> Option<Deduction> {
    hidden_sets(marks, size).filter(|&(house, ..)| empty_count(marks, house) > 2 * size).find_map(
        |(_, digits, cells)| {
            Deduction::removing(technique, marks.select(NineSet::ALL - digits, cells))
        },
    )
}

pub fn naked_set(marks: &Marks, technique: Technique, size: usize) -> Option<Deduction> {
    House::all().filter(|&house| empty_count(marks, house) >= 2 * size).find_map(|house| {
        NineSet::ALL.subsets(size).find_map(|positions| {
            let digits = tight(positions, |position| marks.digits(house.cell(position)))?;
            let rest = house.cells_at(NineSet::ALL - positions);
            Deduction::removing(technique, marks.select(digits, rest))
        })
    })
}

pub fn fish(marks: &Marks, technique: Technique, size: usize) -> Option<Deduction> {
    let times_placed =
        |digit| HouseKind::Row.houses().filter(|&row| marks.places(row, digit).is_empty()).count();
    let digits = NineSet::ALL.filter(|digit| times_placed(digit) <= 9 - 2 * size);
    [HouseKind::Column, HouseKind::Row].into_iter().find_map(|base| {
        NineSet::ALL.subsets(size).find_map(|lines| {
            digits.iter().find_map(|digit| {
                let crossing = tight(lines, |line| marks.places(base.house(line), digit))?;
                let rest =
                    (NineSet::ALL - lines).iter().map(|line| base.house(line).cells_at(crossing));
                Deduction::removing(technique, marks.select(NineSet::only(digit), rest.collect()))
            })
        })
    })
}

/// An XY-wing, whose pivot has two candidates, or an XYZ-wing, whose pivot has three.
pub fn wing(marks: &Marks, technique: Technique, pivot_size: usize) -> Option<Deduction> {
    (0..CELLS).filter(|&pivot| marks.digits(pivot).len() == pivot_size).find_map(|pivot| {
        let wings =
            in_peer_order(pivot, CellSet::ALL).filter(|&wing| marks.digits(wing).len() == 2);
        wings.clone().find_map(|one| {
            wings.clone().find_map(|other| {
                let z = marks.digits(one) & marks.digits(other);
                let xyz = marks.digits(one) | marks.digits(other);
                if z.len() != 1 || marks.digits(pivot) | z != xyz {
                    return None;
                }
                let with_z = CellSet::from_iter([pivot, one, other]) & marks.cells(z.single()?);
                Deduction::removing(technique, marks.select(z, common_peers(with_z)))
            })
        })
    })
}

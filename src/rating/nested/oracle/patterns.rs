//! Locked digits, pairs and X-wings as inner rules.

use super::deleted;
use crate::rating::Technique;
use crate::rating::candidate::{Candidate, Constraint};
use crate::rating::chains::Literal;
use crate::rating::house::{House, HouseKind};
use crate::rating::marks::Marks;
use crate::rating::nested::InnerRule;
use crate::rating::proof::Pattern;
use crate::sets::NineSet;

/// A rule's findings in its order, each with its removals and its parents.
pub fn find(
    outer: &Marks,
    working: &Marks,
    rule: InnerRule,
) -> Vec<(Pattern, Vec<Candidate>, Vec<Literal>)> {
    let members = |constraints: &[Constraint]| -> Vec<Candidate> {
        constraints.iter().flat_map(|each| each.members(working.options(*each))).collect()
    };
    let mut found = Vec::new();
    let mut offer = |technique, bases: &[Constraint], covers: &[Constraint]| {
        let is_in = |constraints: &[Constraint], candidate: Candidate| {
            candidate.memberships().iter().any(|member| constraints.contains(&member.constraint))
        };
        let has_several = |&base: &Constraint| working.options(base).has_several();
        if !bases.iter().all(has_several) || !members(bases).iter().all(|&at| is_in(covers, at)) {
            return;
        }
        let mut removals = members(covers);
        removals.retain(|&candidate| !is_in(bases, candidate));
        removals.sort();
        let mut parents: Vec<_> =
            bases.iter().flat_map(|&at| deleted(outer, working, at)).collect();
        parents.retain(|parent| !is_in(covers, parent.candidate));
        if rule == InnerRule::HiddenPair {
            parents.sort_by_key(|parent| parent.candidate);
        }
        let candidates = members(bases).into_iter().collect();
        let pattern = Pattern { technique, bases: bases.into(), covers: covers.into(), candidates };
        found.push((pattern, removals, parents));
    };
    let pairs: Vec<[usize; 2]> = NineSet::ALL.subsets(2).filter_map(NineSet::exactly).collect();
    let covered = |bases: [Constraint; 2]| {
        (working.options(bases[0]) | working.options(bases[1])).exactly::<2>()
    };
    let empty_cells = |house: House| (house.cells() & outer.empty()).iter().count();
    match rule {
        InnerRule::Locked => {
            use HouseKind::{Box, Column, Row};
            for (base_kind, cover_kind) in [(Box, Column), (Box, Row), (Column, Box), (Row, Box)] {
                let technique =
                    if base_kind == Box { Technique::Pointing } else { Technique::Claiming };
                for base in base_kind.houses() {
                    let crosses = |cover: &House| !(cover.cells() & base.cells()).is_empty();
                    for cover in cover_kind.houses().filter(crosses) {
                        for digit in 0..9 {
                            let [base, cover] =
                                [base, cover].map(|h| Constraint::of_house(h, digit));
                            offer(technique, &[base], &[cover]);
                        }
                    }
                }
            }
        }
        InnerRule::HiddenPair => {
            for house in House::all().filter(|&house| empty_cells(house) > 4) {
                for digits in &pairs {
                    let bases = digits.map(|digit| Constraint::of_house(house, digit));
                    if let Some(positions) = covered(bases) {
                        let covers = positions.map(|at| Constraint::of_cell(house.cell(at)));
                        offer(Technique::HiddenPair, &bases, &covers);
                    }
                }
            }
        }
        InnerRule::NakedPair => {
            for house in House::all().filter(|&house| empty_cells(house) >= 4) {
                for positions in &pairs {
                    let bases = positions.map(|at| Constraint::of_cell(house.cell(at)));
                    if let Some(digits) = covered(bases) {
                        let covers = digits.map(|digit| Constraint::of_house(house, digit));
                        offer(Technique::NakedPair, &bases, &covers);
                    }
                }
            }
        }
        _ => {
            use HouseKind::{Column, Row};
            let unplaced =
                |digit| Row.houses().filter(|&row| !outer.places(row, digit).is_empty()).count();
            for (base_kind, cover_kind) in [(Column, Row), (Row, Column)] {
                for lines in &pairs {
                    for digit in 0..9 {
                        let of = |kind: HouseKind, at| Constraint::of_house(kind.house(at), digit);
                        let bases = lines.map(|line| of(base_kind, line));
                        if let Some(lines) = covered(bases).filter(|_| unplaced(digit) >= 4) {
                            offer(Technique::XWing, &bases, &lines.map(|at| of(cover_kind, at)));
                        }
                    }
                }
            }
        }
    }
    found
}

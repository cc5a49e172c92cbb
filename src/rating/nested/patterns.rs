//! Locked digits, pairs and X-wings as inner rules.
//!
//! Every round applies all findings of its rule, so a new finding has a base that has since come
//! down to two or three candidates. Only those constraints are searched.

use super::InnerRule;
use super::bits::Bits;
use super::numbering::{Numbering, Remaining};
use super::working::Working;
use crate::rating::Technique;
use crate::rating::candidate::Constraint;
use crate::rating::house::House;
use crate::rating::house::HouseKind::{Box, Column, Row};
use crate::rating::proof::Pattern;
use crate::sets::NineSet;

/// A pattern that removes something. A locked digit names its base and its cover twice.
#[derive(Clone, Copy)]
pub struct Found<const W: usize> {
    /// Its place in the scan order of its rule.
    pub order: [u8; 4],
    pub removals: Bits<W>,
    technique: Technique,
    bases: [Constraint; 2],
    covers: [Constraint; 2],
}

impl<const W: usize> Found<W> {
    /// Its parents among the deleted candidates, as two sets in their order.
    pub fn parents(&self, numbering: &Numbering<W>, deleted: Bits<W>) -> [Bits<W>; 2] {
        let outside = deleted - numbering.set(self.covers[0]);
        let [first, second] = self.bases.map(|base| numbering.set(base) & outside);
        if self.technique == Technique::XWing {
            [first, second]
        } else {
            [first | second, Bits::EMPTY]
        }
    }

    pub fn pattern(&self, grid: &Remaining<W>) -> Pattern {
        let size = if self.bases[0] == self.bases[1] { 1 } else { 2 };
        let candidates = self.bases.iter().flat_map(|base| base.members(grid.options(*base)));
        Pattern {
            technique: self.technique,
            bases: self.bases[..size].into(),
            covers: self.covers[..size].into(),
            candidates: candidates.collect(),
        }
    }
}

/// Offers the findings of one of the four rules, in any order and perhaps more than once.
#[inline]
pub fn find<const W: usize>(
    numbering: &Numbering<W>,
    outer: &Remaining<W>,
    working: &mut Working<W>,
    rule: InnerRule,
    mut offer: impl FnMut(Found<W>),
) {
    let (grid, narrowed) = working.unsearched(rule as usize);
    let mut offer = |technique,
                     bases: [Constraint; 2],
                     covers: [Constraint; 2],
                     order: [usize; 4]| {
        let union = |[a, b]: [Constraint; 2]| numbering.set(a) | numbering.set(b);
        let removals = (union(covers) - union(bases)) & grid.ids;
        if !removals.is_empty() && has_room(outer, technique, bases[0], covers[0]) {
            offer(Found { order: order.map(|at| at as u8), removals, technique, bases, covers });
        }
    };
    for &base in narrowed {
        let options = grid.options(base);
        if !options.has_several() {
            continue;
        }
        let (house, digit) = house_and_digit(base);
        // The other constraints, among nine, that are left with the same two positions.
        let twins = |own: usize, constraint: &dyn Fn(usize) -> Constraint| {
            let same = (0..9).map(|at| u16::from(grid.options(constraint(at)) == options) << at);
            let others = NineSet(same.sum()) - NineSet::only(own);
            others.iter().map(move |other| [own.min(other), own.max(other)])
        };
        match (rule, base.is_cell(), options.exactly::<2>()) {
            (InnerRule::Locked, false, _) => {
                if let Some((kind, cover)) = crossing(house, options) {
                    let technique =
                        if kind < 2 { Technique::Pointing } else { Technique::Claiming };
                    let order = [kind, house.index(), cover.index(), digit];
                    offer(technique, [base; 2], [Constraint::of_house(cover, digit); 2], order);
                }
            }
            (InnerRule::HiddenPair, false, Some(positions)) => {
                let of_digit = |digit| Constraint::of_house(house, digit);
                for [a, b] in twins(digit, &of_digit) {
                    let covers = positions.map(|at| Constraint::of_cell(house.cell(at)));
                    let order = [0, house.index(), b, a];
                    offer(Technique::HiddenPair, [a, b].map(of_digit), covers, order);
                }
            }
            (InnerRule::NakedPair, true, Some(digits)) => {
                let cell = base.index() - Constraint::of_cell(0).index();
                let positions = [cell / 9 % 3 * 3 + cell % 3, cell % 9, cell / 9];
                for (house, own) in House::around(cell).into_iter().zip(positions) {
                    let of_position = |at| Constraint::of_cell(house.cell(at));
                    for [a, b] in twins(own, &of_position) {
                        let covers = digits.map(|digit| Constraint::of_house(house, digit));
                        let order = [0, house.index(), b, a];
                        offer(Technique::NakedPair, [a, b].map(of_position), covers, order);
                    }
                }
            }
            (InnerRule::XWing, false, Some(lines)) if house.kind() != Box => {
                let [along, across] =
                    if house.kind() == Column { [Column, Row] } else { [Row, Column] };
                let of_line = |line| Constraint::of_house(along.house(line), digit);
                for [a, b] in twins(house.index() % 9, &of_line) {
                    let covers = lines.map(|line| Constraint::of_house(across.house(line), digit));
                    let order = [along as usize, b, a, digit];
                    offer(Technique::XWing, [a, b].map(of_line), covers, order);
                }
            }
            _ => {}
        }
    }
}

/// What a constraint of a house is about. For that of a cell the result means nothing.
fn house_and_digit(constraint: Constraint) -> (House, usize) {
    (House::new(constraint.index() / 9), constraint.index() % 9)
}

/// The house that crosses this one in all of two or more positions, and the kind of that crossing:
/// box and column, box and row, column and box, or row and box.
#[inline]
fn crossing(house: House, positions: NineSet) -> Option<(usize, House)> {
    let first = positions.0.trailing_zeros() as usize;
    let is_in_a_third = positions.is_subset(NineSet(0o7 << (first / 3 * 3)));
    let (kind, cover) = match house.index() / 9 {
        0 if positions.is_subset(NineSet(0o111 << (first % 3))) => (0, Column),
        _ if !is_in_a_third => return None,
        0 => (1, Row),
        line => (1 + line, Box),
    };
    Some((kind, cover.around(house.cell(first))))
}

/// Whether the outer grid has as many empty cells, or lines without the digit, as a pattern needs.
fn has_room<const W: usize>(
    outer: &Remaining<W>,
    technique: Technique,
    base: Constraint,
    cover: Constraint,
) -> bool {
    let is_open = |constraint: &Constraint| !outer.options(*constraint).is_empty();
    let empty_cells = |(house, _): (House, usize)| {
        (0..9).map(|at| Constraint::of_cell(house.cell(at))).filter(is_open).count()
    };
    match technique {
        Technique::HiddenPair => empty_cells(house_and_digit(base)) > 4,
        Technique::NakedPair => empty_cells(house_and_digit(cover)) >= 4,
        Technique::XWing => {
            let (_, digit) = house_and_digit(base);
            Row.houses().map(|row| Constraint::of_house(row, digit)).filter(is_open).count() >= 4
        }
        _ => true,
    }
}

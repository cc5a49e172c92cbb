//! Aligned pair and triple exclusion.
//!
//! The *base* is two or three empty cells, and an *excluder* is a cell with few candidates that
//! sees them all. A filling of the base is impossible if it repeats a digit in a house, or takes
//! all candidates of an excluder. A candidate that is in no possible filling is removed.

use super::Technique;
use super::basis::Basis;
use super::candidate::Candidate;
use super::deduction::Deduction;
use super::house::{House, in_peer_order};
use super::lowest::Lowest;
use super::marks::Marks;
use crate::sets::{CellSet, NineSet, in_several, peers};

/// The first pair in set order that removes a candidate.
pub fn pair(marks: &Marks) -> Option<Deduction> {
    let bivalue = marks.bivalue();
    let mut first_base = Lowest::NONE;
    for digit in 0..9 {
        let excluders = bivalue & marks.cells(digit);
        // With one excluder, the pattern would be a naked pair.
        for cell in (in_several(excluders.iter().map(peers)) & marks.cells(digit)).iter() {
            let target = Candidate::new(cell, digit);
            if !marks.is_true(target)
                && let Some(partner) =
                    partners(marks, target, excluders & peers(cell)).iter().next()
            {
                let base = CellSet::only(cell) | CellSet::only(partner);
                first_base.offer(base.0, base);
            }
        }
    }
    let base = first_base.into_item()?;
    let is_excluded = |&target: &Candidate| {
        let excluders = bivalue & marks.cells(target.digit()) & peers(target.cell());
        !(partners(marks, target, excluders) & base).is_empty()
    };
    let removed = marks.candidates(base).filter(is_excluded).collect();
    Some(Deduction::removing(Technique::AlignedPairExclusion, removed)?.on(Basis::Aligned(base)))
}

/// The cells that could take no digit if the target were true, given the bivalue cells that see it
/// and have its digit.
fn partners(marks: &Marks, target: Candidate, excluders: CellSet) -> CellSet {
    let mut barred = [CellSet::EMPTY; 9];
    for excluder in excluders.iter() {
        for digit in marks.digits(excluder).iter() {
            barred[digit] |= peers(excluder);
        }
    }
    barred[target.digit()] = peers(target.cell());
    let fillable: CellSet = (0..9).map(|digit| marks.cells(digit) - barred[digit]).collect();
    marks.empty() - fillable - CellSet::only(target.cell())
}

/// The first triple that removes a candidate. Pairs go in set order, and each takes as its third
/// cell the excluders that either of them sees.
pub fn triple(marks: &Marks) -> Option<Deduction> {
    let small = marks.with_two_to::<3>();
    for second in marks.empty().iter() {
        let near_second = small & peers(second);
        let firsts = in_several(near_second.iter().map(peers)) & marks.empty();
        for first in (firsts & CellSet::below(second)).iter() {
            let common = near_second & peers(first);
            let thirds = promising_thirds(marks, [first, second], common, small);
            if thirds.is_empty() {
                continue;
            }
            let found = in_peer_order(first, thirds)
                .chain(in_peer_order(second, thirds - peers(first)))
                .find_map(|third| exclude(marks, [first, second, third], common & peers(third)));
            if found.is_some() {
                return found;
            }
        }
    }
    None
}

/// The `small` cells that might make a productive base with a pair, which sees these excluders.
fn promising_thirds(
    marks: &Marks,
    [first, second]: [usize; 2],
    excluders: CellSet,
    small: CellSet,
) -> CellSet {
    // The base must be able to take all candidates of two excluders. With only one, the pattern
    // would be a wing or a naked set.
    let in_pair = marks.digits(first) | marks.digits(second);
    let completing = excluders.iter().map(|excluder| match marks.digits(excluder) - in_pair {
        NineSet::EMPTY => peers(excluder),
        missing => {
            missing.single().map_or(CellSet::EMPTY, |digit| peers(excluder) & marks.cells(digit))
        }
    });
    let pair = CellSet::only(first) | CellSet::only(second);
    let mut thirds = (in_several(completing) & small) - pair;

    // Within one house, the pattern would be a naked or hidden set.
    for house in
        House::around(first).map(House::cells).into_iter().filter(|&house| pair.is_subset(house))
    {
        let seeing_outside: CellSet = (excluders - house).iter().map(peers).collect();
        thirds -= house - seeing_outside;
    }
    // Leave out the triples that have come up before, with one of the pair as their third cell.
    for (cell, other) in [(first, second), (second, first)] {
        if small.has(cell) {
            let seen = if peers(cell).has(other) { CellSet::ALL } else { peers(cell) };
            thirds -= seen & CellSet::below(cell);
        }
    }
    thirds
}

/// Removes the candidates of a base that are in no possible filling.
fn exclude(marks: &Marks, base: [usize; 3], excluders: CellSet) -> Option<Deduction> {
    let [a, b, c] = base;
    let clash = |cell, other, digit| if peers(cell).has(other) { digit } else { NineSet::EMPTY };
    let mut possible = [NineSet::EMPTY; 3];
    for in_a in marks.digits(a).iter().map(NineSet::only) {
        for in_b in (marks.digits(b) - clash(a, b, in_a)).iter().map(NineSet::only) {
            let mut in_c = marks.digits(c) - clash(a, c, in_a) - clash(b, c, in_b);
            for excluder in excluders.iter() {
                let left = marks.digits(excluder) - in_a - in_b;
                in_c -= match left.len() {
                    0 => NineSet::ALL,
                    1 => left,
                    _ => NineSet::EMPTY,
                };
            }
            if !in_c.is_empty() {
                possible = [possible[0] | in_a, possible[1] | in_b, possible[2] | in_c];
            }
        }
    }
    let impossible = base.into_iter().zip(possible).flat_map(|(cell, possible)| {
        (marks.digits(cell) - possible).iter().map(move |digit| Candidate::new(cell, digit))
    });
    let found = Deduction::removing(Technique::AlignedTripleExclusion, impossible.collect())?;
    Some(found.on(Basis::Aligned(base.into_iter().collect())))
}

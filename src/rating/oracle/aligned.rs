//! Aligned pair and triple exclusion.

use crate::rating::Technique;
use crate::rating::candidate::Candidate;
use crate::rating::deduction::Deduction;
use crate::rating::house::{common_peers, in_peer_order};
use crate::rating::marks::Marks;
use crate::sets::{CellSet, NineSet, peers};

pub fn pair(marks: &Marks) -> Option<Deduction> {
    let excluders = marks.empty().filter(|cell| marks.digits(cell).len() == 2);
    pairs(marks).find_map(|base| exclude(marks, Technique::AlignedPairExclusion, &base, excluders))
}

pub fn triple(marks: &Marks) -> Option<Deduction> {
    let excluders = marks.empty().filter(|cell| matches!(marks.digits(cell).len(), 2 | 3));
    pairs(marks).find_map(|[a, b]| {
        let thirds = in_peer_order(a, excluders).chain(in_peer_order(b, excluders - peers(a)));
        thirds
            .filter(|&c| c != a && c != b)
            .find_map(|c| exclude(marks, Technique::AlignedTripleExclusion, &[a, b, c], excluders))
    })
}

/// The pairs of empty cells in set order.
fn pairs(marks: &Marks) -> impl Iterator<Item = [usize; 2]> {
    let empty = marks.empty().iter();
    empty.clone().flat_map(move |b| empty.clone().filter(move |&a| a < b).map(move |a| [a, b]))
}

fn exclude(
    marks: &Marks,
    technique: Technique,
    base: &[usize],
    excluders: CellSet,
) -> Option<Deduction> {
    let cells = base.iter().copied().collect();
    let excluders = excluders & common_peers(cells);
    if !excluders.has_several() {
        return None;
    }
    let mut possible = Vec::new();
    fill(marks, base, excluders, &mut Vec::new(), &mut possible);
    let removed = marks.candidates(cells).filter(|candidate| !possible.contains(candidate));
    Deduction::removing(technique, removed.collect())
}

/// Completes a filling of the base in every way, and notes the candidates of those that stand.
fn fill(
    marks: &Marks,
    unfilled: &[usize],
    excluders: CellSet,
    filling: &mut Vec<Candidate>,
    possible: &mut Vec<Candidate>,
) {
    let Some((&cell, rest)) = unfilled.split_first() else {
        let used: NineSet = filling.iter().map(|candidate| candidate.digit()).collect();
        if !excluders.iter().any(|excluder| marks.digits(excluder).is_subset(used)) {
            possible.extend_from_slice(filling);
        }
        return;
    };
    for digit in marks.digits(cell).iter() {
        if !filling.iter().any(|other| other.digit() == digit && peers(cell).has(other.cell())) {
            filling.push(Candidate::new(cell, digit));
            fill(marks, rest, excluders, filling, possible);
            filling.pop();
        }
    }
}

//! Aligned pair and triple exclusion.

use super::Description;
use super::notation::{At, and, cells, marked};
use crate::rating::candidate::Candidate;
use crate::rating::chains::Literal;
use crate::rating::deduction::Effect;
use crate::rating::house::common_peers;
use crate::rating::marks::Marks;
use crate::sets::{CellSet, NineSet};

/// A way to fill the base without repeating a digit in a house, and the cell that it would leave
/// without a candidate.
struct Filling {
    candidates: Vec<Candidate>,
    emptied: usize,
}

impl Description<'_> {
    pub(super) fn aligned(&mut self, base: CellSet) {
        let marks = self.marks;
        let Effect::Remove(removed) = &self.step.effect else { return };
        let cases: Vec<(Candidate, Vec<Filling>)> = removed
            .in_reading_order()
            .map(|target| (target, fillings(marks, base, target)))
            .collect();
        let excluders: CellSet = cases
            .iter()
            .flat_map(|(_, fillings)| fillings)
            .map(|filling| filling.emptied)
            .collect();
        self.rest_on(NineSet::ALL, base | excluders);
        say!(self, "{} each see {}. ", and(marked(marks, base)), and(marked(marks, excluders)));
        for (target, fillings) in &cases {
            let rest = and(cells(base - CellSet::only(target.cell())));
            say!(self, "If {}, every legal way to fill {rest} ", Literal::on(*target));
            say!(self, "leaves a cell without a candidate");
            for (at, Filling { candidates, emptied }) in fillings.iter().enumerate() {
                let filled = and(candidates[1..].iter().copied().map(Literal::on));
                let separator = if at == 0 { ':' } else { ';' };
                say!(self, "{separator} {filled} would empty {}", At(*emptied));
            }
            say!(self, ". ");
        }
        say!(self, "Every cell needs a digit");
        self.conclude();
    }
}

/// The ways to fill the base that start with a candidate which the step removes.
fn fillings(marks: &Marks, base: CellSet, target: Candidate) -> Vec<Filling> {
    let mut ways = vec![vec![target]];
    for cell in (base - CellSet::only(target.cell())).iter() {
        let extend = |way: &Vec<Candidate>| {
            let clashes = |next: &Candidate| {
                way.iter().any(|earlier| earlier.constraints_shared_with(*next).next().is_some())
            };
            let fitting = marks.candidates(CellSet::only(cell)).filter(|next| !clashes(next));
            fitting.map(|next| [way.as_slice(), &[next]].concat()).collect::<Vec<_>>()
        };
        ways = ways.iter().flat_map(extend).collect();
    }
    let excluders = common_peers(base) & marks.empty();
    let with_emptied = |candidates: Vec<Candidate>| {
        let digits: NineSet = candidates.iter().map(|candidate| candidate.digit()).collect();
        let emptied = excluders.iter().find(|&cell| marks.digits(cell).is_subset(digits));
        Filling {
            candidates,
            emptied: emptied.expect("a removed candidate is in no possible filling"),
        }
    };
    ways.into_iter().map(with_emptied).collect()
}

//! Levels 1 to 5 as the scale defines them, with no shortcut. The tests hold the fast search to it.

mod branch;
mod finding;
mod linear;
mod patterns;

use std::rc::Rc;

pub use self::branch::Branch;
use self::finding::Finding;
use super::InnerRule;
use crate::rating::candidate::{CANDIDATES, Candidate, Constraint};
use crate::rating::chains::Literal;
use crate::rating::marks::Marks;
use crate::rating::proof::{Form, Proof};
use crate::sets::CellSet;

/// How an assumption is propagated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Search {
    Multiple,
    /// Dynamic chains with these inner rules.
    Dynamic(&'static [InnerRule]),
}

/// The proof of the step that a search with these inner rules takes.
pub fn step(marks: &Marks, rules: &'static [InnerRule]) -> Option<Proof> {
    branching(marks, Search::Dynamic(rules)).first().map(Finding::proof)
}

/// All findings of a search for multiple or dynamic chains, best first.
fn branching(marks: &Marks, search: Search) -> Vec<Finding> {
    let fewest_digits = if search == Search::Multiple { 3 } else { 2 };
    let mut from_on: Vec<Option<Rc<Branch>>> = vec![None; CANDIDATES];
    let mut from_on = |candidate: Candidate| {
        let new = || Rc::new(Branch::new(marks, Literal::on(candidate), search));
        Rc::clone(from_on[candidate.index()].get_or_insert_with(new))
    };
    let members = |constraint: Constraint| constraint.members(marks.options(constraint));
    let mut found = Vec::new();
    for cell in marks.empty().iter().filter(|&cell| marks.digits(cell).len() >= fewest_digits) {
        for start in marks.candidates(CellSet::only(cell)) {
            if search != Search::Multiple {
                let off = Rc::new(Branch::new(marks, Literal::off(start), search));
                let both = [from_on(start), off];
                found.extend(both.iter().filter_map(Finding::contradiction));
                if marks.digits(cell).len() >= 3 {
                    found.extend(Finding::common(Form::Double, &both));
                }
            }
            for house in marks.constraints_led_by(start).filter(|house| !house.is_cell()) {
                let branches: Vec<_> = members(house).map(&mut from_on).collect();
                found.extend(Finding::common(Form::Cases(house), &branches));
            }
        }
        let cell = Constraint::of_cell(cell);
        let branches: Vec<_> = members(cell).map(&mut from_on).collect();
        found.extend(Finding::common(Form::Cases(cell), &branches));
    }
    found.sort_by_key(|finding| {
        let preference = match finding.form {
            Form::Double => 0,
            Form::Cases(constraint) if constraint.is_cell() => 1,
            Form::Cases(_) => 2,
            _ => 3,
        };
        (finding.length, preference)
    });
    found
}

/// The candidates of a constraint that the outer grid has and the working grid does not, as off.
fn deleted(outer: &Marks, working: &Marks, constraint: Constraint) -> Vec<Literal> {
    let positions = outer.options(constraint) - working.options(constraint);
    constraint.members(positions).map(Literal::off).collect()
}

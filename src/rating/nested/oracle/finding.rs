//! A chain's ends, length, parents and proof.

use std::rc::Rc;

use super::branch::{Branch, Node};
use super::deleted;
use crate::rating::candidate::Candidate;
use crate::rating::chains::Literal;
use crate::rating::deduction::Effect;
use crate::rating::marks::Marks;
use crate::rating::proof::{Form, Proof, Reason};
use crate::sets::CellSet;

/// A chain of any kind.
pub struct Finding {
    pub form: Form,
    pub length: usize,
    effect: Effect,
    branches: Vec<Rc<Branch>>,
    /// The literal in which every branch ends, unless they end in their last consequence.
    common: Option<Literal>,
}

impl Finding {
    fn new(form: Form, branches: &[Rc<Branch>], common: Option<Literal>, proved: Literal) -> Self {
        let branches = branches.to_vec();
        let mut finding = Self { form, length: 0, effect: proved.effect(), branches, common };
        let nodes = finding.traces().concat();
        let mut distinct = Vec::new();
        let mut length = nodes.len();
        for chain in nodes.iter().filter_map(|node| node.carried.as_ref()) {
            let identity = chain.identity();
            if !distinct.contains(&identity) {
                distinct.push(identity);
                length += chain.length;
            }
        }
        finding.length = length;
        finding
    }

    pub fn cycle(path: Branch, effect: Effect) -> Self {
        let length = path.nodes.len();
        Self { form: Form::Cycle, length, effect, branches: vec![Rc::new(path)], common: None }
    }

    pub fn forcing(path: Branch, end: Literal) -> Self {
        Self::new(Form::Forcing, &[Rc::new(path)], Some(end), end)
    }

    pub fn contradiction(branch: &Rc<Branch>) -> Option<Self> {
        let proved = branch.nodes[0].implication.literal.opposite();
        let branches = std::slice::from_ref(branch);
        branch.last.is_some().then(|| Self::new(Form::Contradiction, branches, None, proved))
    }

    /// A finding for each literal that is in every branch: on before off, as in the first branch.
    pub fn common(form: Form, branches: &[Rc<Branch>]) -> Vec<Self> {
        let mut literals: Vec<_> =
            branches[0].nodes.iter().map(|node| node.implication.literal).collect();
        literals.retain(|&literal| branches.iter().all(|branch| branch.node(literal).is_some()));
        literals.sort_by_key(|literal| !literal.is_on);
        literals.into_iter().map(|end| Self::new(form, branches, Some(end), end)).collect()
    }

    /// The trace of each end. A cycle has one here: its start and then its other nodes backwards.
    fn traces(&self) -> Vec<Vec<&Node>> {
        let first = &*self.branches[0];
        let ends: Vec<(&Branch, Option<&Node>)> = match (self.common, &first.last) {
            (Some(end), _) => self.branches.iter().map(|each| (&**each, each.node(end))).collect(),
            (None, Some(last)) if self.form == Form::Contradiction => {
                let other = first.node(last.implication.literal.opposite());
                let mut both = vec![(first, Some(last)), (first, other)];
                both.rotate_left(usize::from(!last.implication.literal.is_on));
                both
            }
            (None, last) => vec![(first, last.as_ref())],
        };
        ends.into_iter().map(|(branch, end)| branch.trace(end.expect("ends are known"))).collect()
    }

    /// What decides whether two carried chains are the same.
    fn identity(&self) -> Vec<Vec<Literal>> {
        let literals = |trace: Vec<&Node>| trace.iter().map(|n| n.implication.literal).collect();
        self.traces().into_iter().map(literals).collect()
    }

    /// What it removes as an inner chain, in reading order.
    pub fn removals(&self, working: &Marks) -> Vec<Candidate> {
        let mut removals: Vec<_> = match self.effect {
            Effect::Remove(candidates) => candidates.iter().collect(),
            Effect::Place(on) => {
                working.candidates(CellSet::only(on.cell())).filter(|&other| other != on).collect()
            }
        };
        removals.sort();
        removals
    }

    /// The deleted candidates on which it rests as an inner chain.
    pub fn parents(&self, outer: &Marks, working: &Marks) -> Vec<Literal> {
        let mut links = Vec::new();
        for node in self.traces().concat() {
            match (&node.implication.reason, self.form) {
                (&Reason::LastIn(link), _) | (Reason::Assumed, Form::Cases(link)) => {
                    links.push(link)
                }
                _ => {}
            }
        }
        for node in self.branches[0].nodes.iter().filter(|_| self.form == Form::Cycle) {
            if let Reason::Rival(link) = node.implication.reason {
                links.push(link);
            }
        }
        let mut parents = Vec::new();
        for parent in links.into_iter().flat_map(|link| deleted(outer, working, link)) {
            if !parents.contains(&parent) {
                parents.push(parent);
            }
        }
        parents
    }

    pub fn proof(&self) -> Proof {
        let needed = self.traces().concat();
        let implications = |branch: &Rc<Branch>| {
            let nodes = branch.nodes.iter().chain(&branch.last);
            let nodes = nodes.filter(|&node| needed.iter().any(|&other| std::ptr::eq(node, other)));
            nodes.map(|node| node.implication.clone()).collect()
        };
        let branches = self.branches.iter().map(implications).collect();
        Proof { form: self.form, branches, effect: self.effect, length: self.length }
    }
}

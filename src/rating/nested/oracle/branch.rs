//! Propagation, with rounds of inner rules.

use std::collections::VecDeque;
use std::rc::Rc;

use super::finding::Finding;
use super::{Search, branching, deleted, linear, patterns};
use crate::rating::candidate::{CANDIDATES, Candidate, Constraint};
use crate::rating::chains::Literal;
use crate::rating::marks::Marks;
use crate::rating::nested::{InnerRule, rules_of};
use crate::rating::proof::{Implication, Reason};

/// An implication, and the inner chain that it carries.
#[derive(Clone)]
pub struct Node {
    pub implication: Implication,
    pub carried: Option<Rc<Finding>>,
}

impl Node {
    pub fn new(literal: Literal, reason: Reason, premises: Vec<Literal>) -> Self {
        Self { implication: Implication { literal, reason, premises }, carried: None }
    }
}

/// What follows from an assumption.
pub struct Branch {
    pub nodes: Vec<Node>,
    /// The consequence at which it stopped: a contradiction, or the start of a cycle again.
    pub last: Option<Node>,
    /// By candidate, off and on: the index of its node.
    indices: Vec<[Option<u16>; 2]>,
}

impl Branch {
    pub fn assuming(assumption: Literal) -> Self {
        let mut branch =
            Self { nodes: Vec::new(), last: None, indices: vec![[None; 2]; CANDIDATES] };
        branch.push(Node::new(assumption, Reason::Assumed, Vec::new()));
        branch
    }

    pub fn new(outer: &Marks, assumption: Literal, search: Search) -> Self {
        let mut branch = Self::assuming(assumption);
        let mut working = outer.clone();
        let mut on_queue = VecDeque::from([assumption]);
        let mut off_queue = VecDeque::new();
        loop {
            while let Some(cause) = on_queue.pop_front().or_else(|| off_queue.pop_front()) {
                for (literal, link) in consequences(&working, cause) {
                    if branch.node(literal).is_some() {
                        continue;
                    }
                    let node = if literal.is_on {
                        let premises = [vec![cause], deleted(outer, &working, link)].concat();
                        Node::new(literal, Reason::LastIn(link), premises)
                    } else {
                        Node::new(literal, Reason::Rival(link), vec![cause])
                    };
                    if branch.node(literal.opposite()).is_some() {
                        branch.last = Some(node);
                        return branch;
                    }
                    branch.push(node);
                    if literal.is_on { &mut on_queue } else { &mut off_queue }.push_back(literal);
                }
                if !cause.is_on && search != Search::Multiple {
                    working.remove(cause.candidate);
                }
            }
            let Search::Dynamic(rules) = search else { return branch };
            let known = branch.nodes.len();
            for &rule in rules {
                branch.play_round(outer, &working, rule);
                if branch.nodes.len() > known {
                    break;
                }
            }
            off_queue.extend(branch.nodes[known..].iter().map(|node| node.implication.literal));
            if off_queue.is_empty() {
                return branch;
            }
        }
    }

    /// Adds an off node for each candidate that a finding with a parent removes.
    fn play_round(&mut self, outer: &Marks, working: &Marks, rule: InnerRule) {
        let findings = match rule {
            InnerRule::Locked | InnerRule::HiddenPair | InnerRule::NakedPair | InnerRule::XWing => {
                for (pattern, removals, parents) in patterns::find(outer, working, rule) {
                    self.remove(&removals, parents, Reason::Pattern(pattern), None);
                }
                return;
            }
            InnerRule::Linear => linear::find(working),
            InnerRule::Multiple => branching(working, Search::Multiple),
            InnerRule::Dynamic => branching(working, Search::Dynamic(&[])),
            InnerRule::LevelTwo => branching(working, Search::Dynamic(rules_of(2))),
        };
        let mut seen = std::collections::BTreeSet::new();
        for finding in findings {
            let removals = finding.removals(working);
            if seen.insert(removals.clone()) {
                let parents = finding.parents(outer, working);
                let reason = Reason::Chain(finding.proof().into());
                self.remove(&removals, parents, reason, Some(Rc::new(finding)));
            }
        }
    }

    fn remove(
        &mut self,
        removals: &[Candidate],
        parents: Vec<Literal>,
        reason: Reason,
        carried: Option<Rc<Finding>>,
    ) {
        for literal in removals.iter().copied().map(Literal::off) {
            if !parents.is_empty() && self.node(literal).is_none() {
                let node = Node::new(literal, reason.clone(), parents.clone());
                self.push(Node { carried: carried.clone(), ..node });
            }
        }
    }

    pub fn push(&mut self, node: Node) {
        let Literal { candidate, is_on } = node.implication.literal;
        self.indices[candidate.index()][usize::from(is_on)] = Some(self.nodes.len() as u16);
        self.nodes.push(node);
    }

    pub fn node(&self, Literal { candidate, is_on }: Literal) -> Option<&Node> {
        self.indices[candidate.index()][usize::from(is_on)].map(|at| &self.nodes[usize::from(at)])
    }

    /// A node and its ancestors, breadth first.
    pub fn trace<'a>(&'a self, end: &'a Node) -> Vec<&'a Node> {
        let mut trace = vec![end];
        let mut is_listed = [[false; 2]; CANDIDATES];
        let mut next = 0;
        while let Some(node) = trace.get(next) {
            for &parent in &node.implication.premises {
                let is_listed = &mut is_listed[parent.candidate.index()][usize::from(parent.is_on)];
                if !std::mem::replace(is_listed, true) {
                    trace.extend(self.node(parent));
                }
            }
            next += 1;
        }
        trace
    }
}

/// The consequences of a literal in order, each with the constraint of its link.
pub fn consequences(marks: &Marks, cause: Literal) -> Vec<(Literal, Constraint)> {
    let mut found = Vec::new();
    for member in cause.candidate.memberships() {
        let others = marks.options(member.constraint) - member.own;
        for candidate in member.constraint.members(others) {
            let literal = Literal { candidate, is_on: !cause.is_on };
            if (cause.is_on || others.len() == 1) && found.iter().all(|&(old, _)| old != literal) {
                found.push((literal, member.constraint));
            }
        }
    }
    found
}

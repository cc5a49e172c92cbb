//! Bounds on what an assumption can lead to, found with sets alone.
//!
//! The screen applies a level's rules in any order until none removes anything. Its rules find at
//! least what the scale's do, and they find no less in a grid with fewer candidates. So a branch
//! knows nothing beyond its bound, and each bound can start from that of the last step.

use super::bits::Bits;
use super::numbering::{Claim, Numbering, Remaining};
use super::reach::Reach;
use super::working::Working;
use super::{InnerRule, patterns, rules_of};
use crate::rating::candidate::{CONSTRAINTS, Constraint, Membership};
use crate::sets::NineSet;

/// The most that an assumption can do without a contradiction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Consequences<const W: usize> {
    /// The candidates that are not off.
    pub left: Bits<W>,
    pub on: Bits<W>,
}

/// The consequences of an assumption, or `None` if it may lead to a contradiction.
pub type Bound<const W: usize> = Option<Consequences<W>>;

/// The bounds of one puzzle's assumptions.
pub struct Screen<const W: usize> {
    /// For levels 1 to 4, by claim: the bound when it was last asked for.
    bounds: [Vec<Option<Bound<W>>>; 4],
    working: Working<W>,
    reach: Reach<W>,
    /// By id: the assumptions under which it is on, and those under which it is off.
    states: Vec<[Bits<W>; 2]>,
}

impl<const W: usize> Screen<W> {
    pub fn new(numbering: &Numbering<W>, outer: &Remaining<W>) -> Self {
        Self {
            bounds: std::array::from_fn(|_| vec![None; 2 * numbering.len()]),
            working: Working::new(outer),
            reach: Reach::default(),
            states: vec![[Bits::EMPTY; 2]; numbering.len()],
        }
    }

    /// The bound at a level, 1 to 5. The grid must have no candidate that an earlier one lacked.
    pub fn bound(
        &mut self,
        numbering: &Numbering<W>,
        outer: &Remaining<W>,
        level: usize,
        assumption: Claim,
    ) -> Bound<W> {
        // Level 5 has no screen, so any assumption may lead to a contradiction.
        let of_level = self.bounds.get(level - 1)?;
        // Start from the earlier bounds. If one of them allows a contradiction, so does this one.
        let mut left = outer.ids;
        if let Some(last) = of_level[assumption.index()] {
            left = last?.left;
            if left.is_subset(outer.ids) {
                return last;
            }
        }
        if level > 1
            && let Some(lower) = self.bounds[level - 2][assumption.index()]
        {
            left &= lower?.left;
        }
        let id = assumption.id();
        left -= if assumption.is_on() { numbering.rivals(id) } else { Bits::only(id) };
        let bound = self.close(numbering, outer, level, outer.ids - left);
        self.bounds[level - 1][assumption.index()] = Some(bound);
        bound
    }

    /// Turns candidates off, and applies a level's rules until none removes anything.
    fn close(
        &mut self,
        numbering: &Numbering<W>,
        outer: &Remaining<W>,
        level: usize,
        mut off: Bits<W>,
    ) -> Bound<W> {
        self.working.reset(outer);
        let mut on = Bits::EMPTY;
        while !off.is_empty() {
            on |= self.delete(numbering, off)?;
            off = Bits::EMPTY;
            // Pairs and X-wings are cycles, so the levels with inner chains can do without them.
            for &rule in if level == 1 { rules_of(1) } else { &[InnerRule::Locked] } {
                let note = |found: patterns::Found<W>| off |= found.removals;
                patterns::find(numbering, outer, &mut self.working, rule, note);
            }
            if off.is_empty() && level >= 2 {
                off = self.reach.refuted(numbering, &self.working.grid);
            }
            if off.is_empty() && level >= 3 {
                off = if level == 3 {
                    self.by_multiple(numbering)
                } else {
                    self.by_dynamic(numbering)
                };
            }
        }
        Some(Consequences { left: self.working.grid.ids, on })
    }

    /// Deletes candidates, and the rivals of every single that this leaves. It returns those singles,
    /// or `None` if a constraint is left with nothing.
    fn delete(&mut self, numbering: &Numbering<W>, mut off: Bits<W>) -> Option<Bits<W>> {
        let mut singles = Bits::EMPTY;
        while !off.is_empty() {
            let mut next = Bits::EMPTY;
            for id in off.iter() {
                for kind in NineSet(self.working.delete(numbering, id)).iter() {
                    let Membership { constraint, .. } = numbering.memberships(id)[kind];
                    let left = self.working.grid.options(constraint);
                    left.single()?;
                    let single = numbering.first(constraint, left);
                    singles |= Bits::only(single);
                    next |= numbering.rivals(single);
                }
            }
            off = next & self.working.grid.ids;
        }
        Some(singles)
    }

    /// What multiple chains remove, including those that the scale skips.
    fn by_multiple(&mut self, numbering: &Numbering<W>) -> Bits<W> {
        let grid = &self.working.grid;
        self.reach.complete(numbering, grid);
        let wide = constraints().filter(|&constraint| grid.options(constraint).len() > 2);
        wide.fold(Bits::EMPTY, |all, constraint| {
            all | self.reach.common(numbering, grid, constraint)
        })
    }

    /// Some of what dynamic chains remove, and nothing only if they remove nothing.
    ///
    /// All candidates are assumed on at once, with one bit for each. An assumption of off gives
    /// nothing, or the same as a strong link's other end being on.
    fn by_dynamic(&mut self, numbering: &Numbering<W>) -> Bits<W> {
        let grid = &self.working.grid;
        let all = grid.ids;
        for id in all.iter() {
            self.states[id] = [Bits::only(id), numbering.rivals(id) & all];
        }
        let open: Vec<_> = constraints().filter(|&each| grid.options(each).has_several()).collect();
        let mut refuted = Bits::EMPTY;
        let mut sweeps = 0;
        loop {
            let mut changed = Bits::EMPTY;
            for &constraint in &open {
                let members = numbering.members(constraint, grid.options(constraint));
                // The assumptions under which a member is on, one is not off, and two are not off.
                let [mut any_on, mut any_left, mut two_left] = [Bits::EMPTY; 3];
                for [on, off] in members.clone().map(|id| self.states[id]) {
                    refuted |= any_on & on;
                    any_on |= on;
                    two_left |= any_left - off;
                    any_left |= all - off;
                }
                refuted |= all - any_left;
                changed |= all - two_left - any_on;
                for id in members {
                    let [on, off] = &mut self.states[id];
                    changed |= any_on - *on - *off;
                    *off |= any_on - *on;
                    *on |= all - two_left - *off;
                }
            }
            sweeps += 1;
            if (changed - refuted).is_empty() || sweeps > 1 && !refuted.is_empty() {
                break;
            }
        }
        if !refuted.is_empty() {
            return refuted;
        }
        // No assumption is refuted. A candidate still goes if each member of a constraint turns it off.
        let follows_from_all = |&id: &usize| {
            let [_, causes] = self.states[id];
            // Rivals alone make a locked digit, and those are gone.
            let distant = (causes - numbering.rivals(id)).iter();
            let mut memberships = distant.flat_map(|cause| numbering.memberships(cause));
            memberships.any(|member| (numbering.set(member.constraint) & all).is_subset(causes))
        };
        all.iter().filter(follows_from_all).collect()
    }
}

fn constraints() -> impl Iterator<Item = Constraint> {
    (0..CONSTRAINTS).map(Constraint::new)
}

//! The grid from which propagation deletes candidates.

use super::numbering::{Numbering, Remaining};
use crate::rating::candidate::{CONSTRAINTS, Constraint, Membership};

/// A working grid, and where patterns may have appeared in it.
pub struct Working<const W: usize> {
    pub grid: Remaining<W>,
    /// Each constraint as it came down to three candidates, and again to two.
    narrowed: [Constraint; 2 * CONSTRAINTS + 1],
    narrowed_count: usize,
    /// By pattern: how many of `narrowed` it has been searched in.
    searched: [usize; 4],
}

impl<const W: usize> Working<W> {
    /// A copy of a grid in which no pattern removes anything.
    #[inline]
    pub fn new(outer: &Remaining<W>) -> Self {
        let narrowed = [Constraint::new(0); 2 * CONSTRAINTS + 1];
        Self { grid: outer.clone(), narrowed, narrowed_count: 0, searched: [0; 4] }
    }

    /// Starts again from another such grid.
    #[inline]
    pub fn reset(&mut self, outer: &Remaining<W>) {
        self.grid.ids = outer.ids;
        self.grid.options = outer.options;
        self.narrowed_count = 0;
        self.searched = [0; 4];
    }

    /// Deletes a candidate. Bit `n` of the result is set if that leaves the `n`-th of its
    /// constraints with at most one.
    #[inline]
    pub fn delete(&mut self, numbering: &Numbering<W>, id: usize) -> u16 {
        self.grid.ids.remove(id);
        let mut decided = 0;
        for (kind, &Membership { constraint, own }) in numbering.memberships(id).iter().enumerate()
        {
            let options = &mut self.grid.options[constraint.index()];
            *options -= own;
            let left = options.len();
            self.narrowed[self.narrowed_count] = constraint;
            self.narrowed_count += usize::from(matches!(left, 2 | 3));
            decided |= u16::from(left < 2) << kind;
        }
        decided
    }

    /// The constraints in which a pattern, 0 to 3, may have appeared since the last such call.
    #[inline]
    pub fn unsearched(&mut self, pattern: usize) -> (&Remaining<W>, &[Constraint]) {
        let start = std::mem::replace(&mut self.searched[pattern], self.narrowed_count);
        (&self.grid, &self.narrowed[start..self.narrowed_count])
    }
}

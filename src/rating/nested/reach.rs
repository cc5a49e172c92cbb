//! What every candidate implies through the strong links of a grid, with no order and no lengths.

use super::bits::Bits;
use super::numbering::{Numbering, Remaining};
use crate::rating::candidate::{CONSTRAINTS, Constraint};

/// The implications of a grid that is not changed on the way.
///
/// An implication also holds backwards with on and off exchanged, so each set has two readings.
#[derive(Default)]
pub struct Reach<const W: usize> {
    /// The candidates that have a strong link.
    pub linked: Bits<W>,
    /// By id: the candidates that are off if it is on. Also those that, when on, turn it off.
    pub from_on: Vec<Bits<W>>,
    /// By id: the candidates that are off if it is off. Also those that, when on, turn it on.
    pub from_off: Vec<Bits<W>>,
    /// By id: the candidates to which it has a strong link.
    partners: Vec<Bits<W>>,
    /// The candidates of the grid that was last passed to [`refuted`](Self::refuted).
    searched: Bits<W>,
}

impl<const W: usize> Reach<W> {
    /// Works out the sets of the linked candidates, and returns all candidates that turn themselves
    /// off. Those are exactly the ones that cycles and forcing chains remove.
    pub fn refuted(&mut self, numbering: &Numbering<W>, grid: &Remaining<W>) -> Bits<W> {
        let Self { from_on, from_off, partners, .. } = self;
        for sets in [&mut *from_on, from_off, partners] {
            sets.resize(numbering.len(), Bits::EMPTY);
        }
        let mut strong = [0; CONSTRAINTS + 1];
        let mut count = 0;
        for (index, options) in grid.options.iter().enumerate() {
            strong[count] = index as u16;
            count += usize::from(options.len() == 2);
        }
        self.linked.iter().for_each(|id| partners[id] = Bits::EMPTY);
        let mut linked = Bits::EMPTY;
        for constraint in strong[..count].iter().map(|&index| Constraint::new(index.into())) {
            let both = numbering.set(constraint) & grid.ids;
            linked |= both;
            for id in numbering.members(constraint, grid.options(constraint)) {
                partners[id] |= both;
            }
        }
        for id in linked.iter() {
            partners[id].remove(id);
            from_on[id] = numbering.rivals(id) & grid.ids;
            from_off[id] = Bits::EMPTY;
        }
        let mut pending = linked;
        while !pending.is_empty() {
            let mut changed = Bits::EMPTY;
            for id in pending.iter() {
                let implied = partners[id].iter().fold(Bits::EMPTY, |all, at| all | from_on[at]);
                if implied != from_off[id] {
                    from_off[id] = implied;
                    for rival in (numbering.rivals(id) & linked).iter() {
                        from_on[rival] |= implied;
                        changed |= partners[rival];
                    }
                }
            }
            pending = changed;
        }
        self.linked = linked;
        self.searched = grid.ids;
        linked.iter().fold(Bits::EMPTY, |all, id| all | (from_on[id] & from_off[id]))
    }

    /// Works out `from_on` for all candidates.
    pub fn complete(&mut self, numbering: &Numbering<W>, grid: &Remaining<W>) {
        if self.searched != grid.ids {
            self.refuted(numbering, grid);
        }
        for id in (grid.ids - self.linked).iter() {
            let rivals = numbering.rivals(id) & grid.ids;
            let linked = (rivals & self.linked).iter();
            self.from_on[id] = linked.fold(rivals, |all, rival| all | self.from_off[rival]);
        }
    }

    /// After [`complete`](Self::complete): what is off whichever candidate of a constraint is on.
    #[inline]
    pub fn common(&self, numbering: &Numbering<W>, grid: &Remaining<W>, of: Constraint) -> Bits<W> {
        numbering.members(of, grid.options(of)).fold(grid.ids, |all, id| all & self.from_on[id])
    }
}

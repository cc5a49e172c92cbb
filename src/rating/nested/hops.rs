//! The moves of the search for cycles and forcing chains.

use std::ops::Range;

use super::bits::Bits;
use super::numbering::{Numbering, Remaining};
use crate::rating::chains::Pass;

/// A rival that is turned off, and the candidate that this turns on.
#[derive(Clone, Copy, Default)]
pub struct Hop {
    pub off: u16,
    pub on: u16,
    /// The passes that may take it, one bit each.
    passes: u8,
}

impl Hop {
    /// A stand-in for the hop to a search's start.
    pub fn to(start: usize) -> Self {
        Self { on: start as u16, ..Self::default() }
    }

    #[inline]
    pub fn is_in(self, pass: Pass) -> bool {
        self.passes & pass as u8 != 0
    }
}

/// The hops from some candidates being on, each candidate's in the order of its consequences.
#[derive(Default)]
pub struct Hops {
    pub all: Vec<Hop>,
    /// By id: where its hops are.
    ranges: Vec<Range<usize>>,
}

impl Hops {
    /// Lists the hops from `sources`. `linked` are the candidates that have a strong link.
    pub fn list<const W: usize>(
        &mut self,
        numbering: &Numbering<W>,
        grid: &Remaining<W>,
        linked: Bits<W>,
        sources: Bits<W>,
    ) {
        self.all.clear();
        self.ranges.resize(numbering.len(), 0..0);
        for id in sources.iter() {
            let start = self.all.len();
            for off in numbering.rivals_in_order(id).filter(|&rival| linked.has(rival)) {
                let is_in_cell = numbering.cell(off) == numbering.cell(id);
                let hops = hops_over(numbering, grid, off, is_in_cell);
                self.all.extend(hops.filter(|hop| usize::from(hop.on) != id));
            }
            self.ranges[id] = start..self.all.len();
        }
    }

    /// The indices in `all` of the hops from a candidate.
    #[inline]
    pub fn of(&self, id: usize) -> Range<usize> {
        self.ranges[id].clone()
    }
}

/// The hops over an off node, which was reached by a link in its cell or by another.
#[inline]
pub fn hops_over<const W: usize>(
    numbering: &Numbering<W>,
    grid: &Remaining<W>,
    off: usize,
    is_reached_in_cell: bool,
) -> impl Iterator<Item = Hop> {
    numbering.partners(grid, off).map(move |on| {
        let also = match numbering.cell(on) == numbering.cell(off) {
            true => Pass::Y as u8,
            false if is_reached_in_cell => 0,
            false => Pass::X as u8,
        };
        Hop { off: off as u16, on: on as u16, passes: Pass::Xy as u8 | also }
    })
}

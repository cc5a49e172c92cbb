//! Cycles and forcing chains as an inner rule, in the scale's order.
//!
//! [`Reach`] tells which starts can give a finding, and only those are searched. The searches go
//! from on node to on node, one [`Hop`] at a time.

use std::ops::Range;

use super::bits::Bits;
use super::hops::{Hop, Hops, hops_over};
use super::numbering::{Claim, Numbering, Remaining};
use super::reach::Reach;
use crate::rating::Technique::{self, Cycle, ForcingChain};
use crate::rating::chains::Pass;

/// An on node of a search tree.
#[derive(Clone, Copy, Default)]
struct Visit {
    hop: Hop,
    /// The index of the on node before it.
    parent: u16,
    /// The number of nodes on its path.
    length: u16,
}

/// A cycle or a forcing chain.
pub struct Chain<const W: usize> {
    /// The lower, the better.
    rank: u64,
    pub removals: Bits<W>,
    /// Where its nodes are in [`Linear::paths`].
    pub path: Range<usize>,
}

/// Finds the chains of a round.
#[derive(Default)]
pub struct Linear<const W: usize> {
    /// Best first. A chain may be left out if better ones remove all that it does.
    pub chains: Vec<Chain<W>>,
    /// The nodes of the chains, each chain's from its end back to its assumption.
    pub paths: Vec<Claim>,
    hops: Hops,
    tree: Vec<Visit>,
    /// By id: the number of the last search that reached it on.
    reached: Vec<u32>,
    searches: u32,
    /// At index n: the candidates whose shortest forcing chain from on has 2n nodes or more.
    unsettled: Vec<Bits<W>>,
}

impl<const W: usize> Linear<W> {
    /// Finds the chains of a grid, given its reach and the candidates that they remove.
    pub fn find(
        &mut self,
        numbering: &Numbering<W>,
        grid: &Remaining<W>,
        reach: &Reach<W>,
        refuted: Bits<W>,
    ) {
        self.chains.clear();
        self.paths.clear();
        self.hops.list(numbering, grid, reach.linked, reach.linked | refuted);
        self.tree.resize(numbering.len() + 2, Visit::default());
        self.reached.clear();
        self.reached.resize(numbering.len(), 0);
        self.searches = 0;
        self.unsettled.clear();
        for id in refuted.iter() {
            let length =
                self.search(numbering, grid, Claim::on(id), Pass::Xy, ForcingChain, usize::MAX);
            self.search(numbering, grid, Claim::on(id), Pass::X, ForcingChain, usize::MAX);
            if self.unsettled.len() <= length / 2 {
                self.unsettled.resize(length / 2 + 1, Bits::EMPTY);
            }
            self.unsettled[length / 2].insert(id);
        }
        for half in (1..self.unsettled.len()).rev() {
            let longer = self.unsettled[half];
            self.unsettled[half - 1] |= longer;
        }
        for id in reach.linked.iter() {
            // What a cycle removes is off whether its start is on or off.
            let targets = reach.from_on[id] & reach.from_off[id];
            if !targets.is_empty() {
                let longest = self.longest_useful(targets);
                for (pass, longest) in
                    [(Pass::X, usize::MAX), (Pass::Y, usize::MAX), (Pass::Xy, longest)]
                {
                    self.search(numbering, grid, Claim::on(id), pass, Cycle, longest);
                }
            }
            if numbering.partners(grid, id).any(|partner| reach.from_off[id].has(partner)) {
                let longest = self.longest_useful(numbering.others_in_cell(grid, id));
                for (pass, longest) in [(Pass::X, usize::MAX), (Pass::Xy, longest)] {
                    self.search(numbering, grid, Claim::off(id), pass, ForcingChain, longest);
                }
            }
        }
        self.chains.sort_unstable_by_key(|chain| chain.rank);
    }

    /// The greatest length at which a chain of the XY pass can be the first to remove one of these.
    fn longest_useful(&self, targets: Bits<W>) -> usize {
        2 * self.unsettled.iter().rposition(|unsettled| unsettled.meets(targets)).unwrap_or(0)
    }

    /// Adds the cycles of a start or its forcing chain, whichever is wanted, up to a length. It
    /// returns the length of the forcing chain, or 0.
    #[inline]
    fn search(
        &mut self,
        numbering: &Numbering<W>,
        grid: &Remaining<W>,
        start: Claim,
        pass: Pass,
        wanted: Technique,
        longest: usize,
    ) -> usize {
        let wants_cycles = wanted == Cycle;
        let id = start.id();
        self.searches += 1;
        let mut count = 0;
        if start.is_on() {
            self.tree[0] = Visit { hop: Hop::to(id), parent: 0, length: 1 };
            self.reached[id] = self.searches;
            count = 1;
        } else {
            for hop in hops_over(numbering, grid, id, false) {
                count += self.enqueue(Visit { hop, parent: 0, length: 2 }, pass, count);
            }
        }
        let goals = match (wants_cycles, start.is_on()) {
            (true, _) => Bits::EMPTY,
            (false, false) => Bits::only(id),
            (false, true) if pass == Pass::X => {
                numbering.rivals(id) - numbering.set(numbering.cell(id))
            }
            (false, true) => numbering.rivals(id),
        };
        let mut next = 0;
        while next < count {
            let Visit { hop: Hop { on, .. }, length, .. } = self.tree[next];
            let full_length = usize::from(length) + usize::from(start.is_on());
            if full_length > longest {
                break;
            }
            if goals.has(on.into()) {
                let removals =
                    if start.is_on() { Bits::only(id) } else { numbering.others_in_cell(grid, id) };
                let first = self.paths.len();
                self.paths.extend(start.is_on().then_some(start.opposite()));
                self.push_path(next);
                self.add(first, pass, ForcingChain, removals);
                return full_length;
            }
            for index in self.hops.of(on.into()) {
                let hop = self.hops.all[index];
                if wants_cycles && usize::from(hop.on) == id && hop.is_in(pass) {
                    self.close_cycle(numbering, grid, next, hop, pass);
                }
                let visit = Visit { hop, parent: next as u16, length: length + 2 };
                count += self.enqueue(visit, pass, count);
            }
            next += 1;
        }
        0
    }

    /// Writes an on node at the end of the tree, and returns 1 if it is new and the pass allows it.
    #[inline]
    fn enqueue(&mut self, visit: Visit, pass: Pass, count: usize) -> usize {
        let reached = &mut self.reached[usize::from(visit.hop.on)];
        let is_new = visit.hop.is_in(pass) & (*reached != self.searches);
        *reached = if is_new { self.searches } else { *reached };
        self.tree[count] = visit;
        usize::from(is_new)
    }

    /// An on node of the tree, and those before it.
    fn ancestry(&self, index: usize) -> impl Iterator<Item = Visit> {
        let parent =
            |visit: &Visit| (visit.length > 2).then(|| self.tree[usize::from(visit.parent)]);
        std::iter::successors(Some(self.tree[index]), parent)
    }

    fn push_path(&mut self, index: usize) {
        let mut paths = std::mem::take(&mut self.paths);
        for Visit { hop, length, .. } in self.ancestry(index) {
            paths.push(Claim::on(hop.on.into()));
            paths.extend((length > 1).then_some(Claim::off(hop.off.into())));
        }
        self.paths = paths;
    }

    /// Adds the cycle that a hop from an on node back to the start closes, if it removes something.
    fn close_cycle(
        &mut self,
        numbering: &Numbering<W>,
        grid: &Remaining<W>,
        index: usize,
        last: Hop,
        pass: Pass,
    ) {
        let hops = self.ancestry(index).filter(|visit| visit.length > 1).map(|visit| visit.hop);
        let [mut see_on, mut see_off, mut inside] = [Bits::EMPTY; 3];
        for (at, hop) in std::iter::once(last).chain(hops).enumerate() {
            if at > 0 && hop.off == last.off {
                return;
            }
            let [on, off] = [hop.on, hop.off].map(usize::from);
            see_on |= numbering.rivals(on);
            see_off |= numbering.rivals(off);
            inside |= numbering.set(numbering.cell(on)) | numbering.set(numbering.cell(off));
        }
        let removals = (see_on & see_off & grid.ids) - inside;
        if !removals.is_empty() {
            let first = self.paths.len();
            self.paths.extend([Claim::on(last.on.into()), Claim::off(last.off.into())]);
            self.push_path(index);
            self.add(first, pass, Cycle, removals);
        }
    }

    /// Adds the chain whose nodes are in `paths` from an index on.
    fn add(&mut self, first: usize, pass: Pass, technique: Technique, removals: Bits<W>) {
        let is_cycle = technique == Cycle;
        let path = first..self.paths.len();
        let length = path.len() - usize::from(is_cycle);
        let start = self.paths[path.end - 1];
        let score = pass.score(technique, length);
        // What ranks a chain, most important first, and the bits that each key needs.
        let keys = [
            (usize::from(score.tenths()), 8),
            (usize::from(!pass.is_favoured(technique, score)), 1),
            (length, 12),
            (pass as usize, 3),
            (start.index(), 11),
            (usize::from(!is_cycle), 1),
            (self.chains.len(), 24),
        ];
        let rank = keys.iter().fold(0, |rank, &(key, bits)| rank << bits | key as u64);
        self.chains.push(Chain { rank, removals, path });
    }
}

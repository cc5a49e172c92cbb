//! A quick test that spares most searches for cycles.
//!
//! A cycle removes a candidate only if it passes through a true and a false candidate of that
//! digit which both see it. Then each of the two being wrong makes the other wrong. The test looks
//! for such a pair in a graph of the true candidates alone, whose sets of nodes are sets of cells.

use super::links::{LinkEnd, NO_END, StrongLinks};
use crate::grid::CELLS;
use crate::rating::marks::Marks;
use crate::sets::{CellSet, peers};

/// False if no cycle of at most this length removes anything.
pub fn may_find_cycle(marks: &Marks, links: &StrongLinks, longest: usize) -> bool {
    let graph = TrueGraph::new(links);
    let most_layers = longest / 2;
    graph.false_ends().any(|end| {
        let digit = end.candidate.digit();
        let targets = marks.cells(digit) & peers(end.candidate.cell());
        graph.layers(graph.partners(end)).take(most_layers).enumerate().any(|(depth, layer)| {
            (layer & graph.by_digit[digit]).iter().any(|cell| {
                let mut way_back = graph.layers(CellSet::only(cell)).take(most_layers - depth);
                !(targets & peers(cell)).is_empty()
                    && way_back.any(|layer| !(layer & graph.rivals(end)).is_empty())
            })
        })
    })
}

/// The true ends of strong links, each named by its cell.
struct TrueGraph<'a> {
    links: &'a StrongLinks,
    by_digit: [CellSet; 9],
    all: CellSet,
    /// For each: those that it turns on by way of one false end.
    successors: [CellSet; CELLS],
}

impl<'a> TrueGraph<'a> {
    fn new(links: &'a StrongLinks) -> Self {
        let mut by_digit = [CellSet::EMPTY; 9];
        for end in links.ends.iter().filter(|end| end.is_true) {
            by_digit[end.candidate.digit()] |= CellSet::only(end.candidate.cell());
        }
        let all = by_digit.into_iter().collect();
        let mut graph = Self { links, by_digit, all, successors: [CellSet::EMPTY; CELLS] };
        for end in graph.false_ends() {
            let partners = graph.partners(end);
            for rival in graph.rivals(end).iter() {
                graph.successors[rival] |= partners;
            }
        }
        graph
    }

    fn false_ends(&self) -> impl Iterator<Item = &'a LinkEnd> + use<'a> {
        self.links.ends[1..].iter().filter(|end| !end.is_true)
    }

    /// The true ends that turn a false one off.
    fn rivals(&self, end: &LinkEnd) -> CellSet {
        let cell = end.candidate.cell();
        peers(cell) & self.by_digit[end.candidate.digit()] | CellSet::only(cell) & self.all
    }

    /// The true ends that are on if a false one is off.
    fn partners(&self, end: &LinkEnd) -> CellSet {
        let linked = end.partners.into_iter().filter(|&partner| partner != NO_END);
        linked.map(|partner| self.links.ends[usize::from(partner)].candidate.cell()).collect()
    }

    /// The layers of a breadth-first search, beginning with the given one.
    fn layers(&self, first: CellSet) -> impl Iterator<Item = CellSet> {
        let mut seen = CellSet::EMPTY;
        let mut last: Option<CellSet> = None;
        std::iter::from_fn(move || {
            let next = |last: CellSet| last.iter().map(|cell| self.successors[cell]).collect();
            let layer = last.map_or(first, next) - seen;
            seen |= layer;
            last = Some(layer);
            (!layer.is_empty()).then_some(layer)
        })
    }
}

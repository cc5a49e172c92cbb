//! Counting the solutions of a node without making a node for each.
//!
//! Once every digit has at most 64 [templates](super::templates), the digits are put in order,
//! fewest templates first, and are given one each in turn. A *selection* has settled the first
//! digits. For each later digit it holds the set of templates that overlap none of those chosen, so
//! choosing a template is one AND of vectors.

use fearless_simd::{Simd, prelude::*, u64x8};
use fearless_simd_macros::simd;

use super::node::Node;
use super::templates::{MAX_TEMPLATES, TemplateLister, Templates};
use crate::grid::CELLS;
use crate::rules::Rules;
use crate::sets::CellSet;

/// A digit with more places than this seldom has few enough templates, so listing is not tried.
const MAX_PLACES: u32 = 32;
/// How many selections are extended in one loop.
const GROUP: usize = 64;
/// The most selections that wait at one depth: fewer than a group, and the extensions of a group.
const WAITING: usize = 2 * GROUP;
/// A selection with eight digits that leaves the ninth a template is a solution, so only those with
/// one to seven digits have to wait.
const DEPTHS: usize = 7;

/// A set of templates for each digit but the first in the order.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct TemplateSets([u64; 8]);

/// Counts solutions under one set of rules. Its memory is reserved, but untouched until needed.
pub struct SolutionCounter {
    lister: TemplateLister,
    templates: [Templates; 9],
    /// By digit in the order, and by template: the templates of later digits that do not overlap
    /// it. The sets of the other digits are full.
    compatible: Vec<[TemplateSets; MAX_TEMPLATES]>,
    /// Entry `n` holds selections of `n + 1` digits, whose set `n` is the next to choose from. The
    /// last entry takes the solutions, which are only counted.
    selections: Vec<[TemplateSets; WAITING]>,
}

impl SolutionCounter {
    pub fn new(rules: Rules) -> Self {
        Self {
            lister: TemplateLister::new(rules),
            templates: [Templates::NONE; 9],
            compatible: Vec::with_capacity(DEPTHS + 1),
            selections: Vec::with_capacity(DEPTHS + 1),
        }
    }

    /// The number of a node's solutions, up to `limit`, or `None` if it has too many templates.
    #[simd]
    pub fn count<S: Simd>(&mut self, simd: S, node: &Node, limit: u64) -> Option<u64> {
        let mut places = node.places(simd);
        // The digit that is most likely to have too many templates is listed first.
        places.sort_by_key(|cells| std::cmp::Reverse(cells.0.count_ones()));
        if places[0].0.count_ones() > MAX_PLACES {
            return None;
        }
        for digit in 0..9 {
            if !self.lister.list(places[digit], &mut self.templates[digit]) {
                return None;
            }
        }
        let mut order: [usize; 9] = std::array::from_fn(|digit| digit);
        order.sort_by_key(|&digit| self.templates[digit].len());
        self.compatible.resize_with(DEPTHS + 1, || [TemplateSets::default(); MAX_TEMPLATES]);
        self.selections.resize_with(DEPTHS + 1, || [TemplateSets::default(); WAITING]);
        self.find_compatible(simd, &places, order);
        Some(self.count_selections(simd, order, limit))
    }

    /// Fills `compatible`, from the last digit to the first.
    #[simd]
    fn find_compatible<S: Simd>(&mut self, simd: S, places: &[CellSet; 9], order: [usize; 9]) {
        // By cell: the templates of the digits so far that use it.
        let mut using = [TemplateSets::default(); CELLS];
        for at in (0..8).rev() {
            let (templates, next) = (&self.templates[order[at]], order[at + 1]);
            for cell in places[next].iter() {
                using[cell].0[at] = self.templates[next].using(simd, cell);
            }
            for (template, compatible) in
                self.compatible[at][..templates.len()].iter_mut().enumerate()
            {
                let mut overlapping = u64x8::splat(simd, 0);
                for row in 0..9 {
                    overlapping |= u64x8::simd_from(simd, using[templates.cell(template, row)].0);
                }
                compatible.0 = *!overlapping;
            }
        }
    }

    /// Extends selections a group at a time, until none is left or `limit` are complete.
    #[simd]
    fn count_selections<S: Simd>(&mut self, simd: S, order: [usize; 9], limit: u64) -> u64 {
        let all: [u64; 8] = std::array::from_fn(|set| self.templates[order[set + 1]].all());
        let mut waiting = [0; DEPTHS + 1];
        for compatible in &self.compatible[0][..self.templates[order[0]].len()] {
            let selection = u64x8::simd_from(simd, all) & u64x8::simd_from(simd, compatible.0);
            self.selections[0][waiting[0]].0 = *selection;
            waiting[0] += usize::from(is_viable(selection));
        }
        let mut solutions = 0;
        // The deepest full group goes first, so that the next depth has space for its extensions.
        while solutions < limit
            && let Some(depth) = (0..DEPTHS)
                .rfind(|&depth| waiting[depth] >= GROUP)
                .or_else(|| (0..DEPTHS).find(|&depth| waiting[depth] > 0))
        {
            self.extend(simd, depth, &mut waiting);
            solutions += std::mem::take(&mut waiting[DEPTHS]) as u64;
        }
        solutions.min(limit)
    }

    /// Gives each of the last selections at a depth its next template. Those with further templates
    /// to try stay. The loop writes every result and counts the useful ones, so it has no branch.
    #[inline(always)]
    fn extend<S: Simd>(&mut self, simd: S, depth: usize, waiting: &mut [usize; DEPTHS + 1]) {
        let (shallower, deeper) = self.selections.split_at_mut(depth + 1);
        let (selections, extensions) = (&mut shallower[depth], &mut deeper[0]);
        let compatible = &self.compatible[depth + 1];
        let group = waiting[depth].saturating_sub(GROUP)..waiting[depth];
        let (mut kept, mut extended) = (group.start, waiting[depth + 1]);
        for at in group {
            let selection = u64x8::simd_from(simd, selections[at % WAITING].0);
            let choices = selections[at % WAITING].0[depth];
            let template = choices.trailing_zeros() as usize % MAX_TEMPLATES;
            let extension = selection & u64x8::simd_from(simd, compatible[template].0);
            extensions[extended % WAITING].0 = *extension;
            extended += usize::from(is_viable(extension));
            let untried = choices & (choices - 1);
            selections[kept % WAITING].0 = *selection;
            selections[kept % WAITING].0[depth] = untried;
            kept += usize::from(untried != 0);
        }
        (waiting[depth], waiting[depth + 1]) = (kept, extended);
    }
}

/// Whether a selection leaves every digit a template.
#[inline(always)]
fn is_viable<S: Simd>(selection: u64x8<S>) -> bool {
    !selection.simd_eq(0).any_true()
}

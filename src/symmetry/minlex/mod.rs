//! The minlex form: the smallest string among all images of a grid, blanks lowest.
//!
//! The image is built row by row, keeping every draft that gives the smallest rows so far. Columns
//! and stacks stay unordered for as long as they read alike, so blanks cause no branching. A cheap
//! sketch of each possible row picks the few that are worth arranging in full.

mod complete;
mod draft;
mod leaders;
#[cfg(test)]
mod oracle;
mod sketch;
#[cfg(test)]
mod tests;

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x16};
use fearless_simd_macros::simd;

use self::draft::{Draft, Reading, Ties};
use self::leaders::Leaders;
use self::sketch::Sketcher;
use super::orders::Orders;
use super::transform::{LineValues, Transform, lines_of};
use crate::grid::{CELLS, Grid};
use crate::rules::Rules;

/// Above this many drafts it pays to merge those with the same future.
const MERGE_ABOVE: usize = 64;

/// Reusable buffers for the search.
#[derive(Default)]
pub struct Minlex {
    /// The drafts whose rows so far are smallest, by the reading of the last.
    drafts: Leaders<Draft>,
    /// The ways to go on whose sketch is smallest: a draft's index, and its next row.
    shortlist: Leaders<(u32, u8)>,
    /// The drafts with one more row, by the reading of that row.
    extended: Leaders<Draft>,
}

impl Minlex {
    /// A symmetry that gives the grid its minlex form. If there are several, the choice depends on
    /// the grid alone.
    pub fn transform(&mut self, grid: &Grid) -> Transform {
        dispatch!(Level::new(), simd => self.search(simd, grid)).finish()
    }

    #[simd]
    fn search<S: Simd>(&mut self, simd: S, grid: &Grid) -> Draft {
        let lines = lines_of(grid);
        let is_solution = grid.clues() == CELLS && Rules::CLASSIC.accepts(&Grid::EMPTY, grid);
        let repeats = has_repeat_across(simd, &lines[0]) | has_repeat_across(simd, &lines[1]);
        self.drafts.clear();
        let (mut ties, first_place) = if is_solution {
            complete::first_two_rows(&lines, &mut self.drafts);
            (Ties::NONE, 2)
        } else {
            self.drafts.offer(0, Draft::new(false));
            self.drafts.offer(0, Draft::new(true));
            (Ties::ALL, 0)
        };
        for place in first_place..9 {
            if self.drafts.items().len() > MERGE_ABOVE && matches!(place, 3 | 6) {
                self.drafts.merge_by(Draft::future);
            }
            self.add_row(simd, &lines, place, &ties, repeats);
            std::mem::swap(&mut self.drafts, &mut self.extended);
            if ties != Ties::NONE {
                ties = ties.after(self.drafts.least());
            }
        }
        self.drafts.items()[0]
    }

    /// Extends the drafts by each row that may read smallest at this place of the image. `repeats`
    /// says whether any line of the grid has a digit twice.
    #[inline(always)]
    fn add_row<S: Simd>(
        &mut self,
        simd: S,
        lines: &[[LineValues; 9]; 2],
        place: usize,
        ties: &Ties,
        repeats: bool,
    ) {
        let cells =
            |draft: &Draft, row: u8| &lines[usize::from(draft.transposed)][usize::from(row)];
        let ranks = Sketcher::ranks(simd, ties);
        self.shortlist.clear();
        for (index, draft) in (0..).zip(self.drafts.items()) {
            let sketcher = Sketcher::new(ranks, draft);
            for row in draft.next_rows(place) {
                // A sketch says nothing of a row in which a digit repeats.
                let sketch = if repeats { 0 } else { sketcher.sketch(cells(draft, row)) };
                self.shortlist.offer(sketch, (index, row));
            }
        }
        self.extended.clear();
        for &(index, row) in self.shortlist.items() {
            let draft = self.drafts.items()[index as usize].with_row(place, row);
            let row = cells(&draft, row);
            NewRow { row, ties, extended: &mut self.extended }.order_stacks(draft);
        }
    }
}

/// The search for the orders of columns in which one more row reads smallest.
struct NewRow<'a> {
    row: &'a LineValues,
    ties: &'a Ties,
    extended: &'a mut Leaders<Draft>,
}

impl NewRow<'_> {
    /// Tries each order of the tied stacks that might read smallest.
    #[inline(always)]
    fn order_stacks(&mut self, mut draft: Draft) {
        if *self.ties == Ties::NONE {
            let mut reading = 0;
            for at in 0..9 {
                let value = self.row[usize::from(draft.columns.get(at))];
                reading = reading << 4 | Reading::from(draft.labels.name(value));
            }
            return self.extended.offer(reading, draft);
        }
        if self.ties.stacks == Ties::NONE.stacks {
            return self.order_columns(draft);
        }
        let stacks = [draft.stack(0), draft.stack(1), draft.stack(2)];
        let mut clues = [0; 3];
        for (at, &column) in stacks.as_flattened().iter().enumerate() {
            clues[at / 3] += u32::from(self.row[usize::from(column)] != 0);
        }
        // A tied stack puts its blanks first, so it reads smaller the fewer clues it has.
        let keys = [0, 1, 2].map(|stack| self.ties.stacks[stack] << 2 | clues[stack]);
        for order in Orders::ascending(keys, |stack, _| clues[stack] != 0) {
            for at in 0..9 {
                draft.columns.set(at, stacks[order[at / 3]][at % 3]);
            }
            self.order_columns(draft);
        }
    }

    /// Tries each order of the tied columns that might read smallest.
    #[inline(always)]
    fn order_columns(&mut self, draft: Draft) {
        for (draft, reading) in self.arrange(draft, 0, 0) {
            for (draft, reading) in self.arrange(draft, 1, reading) {
                // The last stack still reads as blank, which no way to go on can beat.
                if reading <= self.extended.least() {
                    for (draft, reading) in self.arrange(draft, 2, reading) {
                        self.extended.offer(reading, draft);
                    }
                }
            }
        }
    }

    /// The orders of one stack that put blanks first, then names ascending, then new digits in any
    /// order. Each comes with the reading up to the end of that stack.
    #[inline(always)]
    fn arrange(
        &self,
        draft: Draft,
        stack: usize,
        reading: Reading,
    ) -> impl Iterator<Item = (Draft, Reading)> + use<> {
        let columns = draft.stack(stack);
        let values = columns.map(|column| self.row[usize::from(column)]);
        let ranks = self.ties.columns[stack];
        let keys = [0, 1, 2].map(|at| ranks[at] << 4 | u32::from(draft.labels.peek(values[at])));
        Orders::ascending(keys, |a, b| values[a] != values[b]).map(
            #[inline(always)]
            move |order| {
                let mut draft = draft;
                let mut reading = reading;
                for (at, from) in (3 * stack..).zip(order) {
                    draft.columns.set(at, columns[from]);
                    reading |= Reading::from(draft.labels.name(values[from])) << (32 - 4 * at);
                }
                (draft, reading)
            },
        )
    }
}

/// Whether two of the lines have the same digit at the same place.
#[inline(always)]
fn has_repeat_across<S: Simd>(simd: S, lines: &[LineValues; 9]) -> bool {
    let mut repeated = u8x16::splat(simd, 0);
    for (at, &line) in lines.iter().enumerate() {
        let line = u8x16::simd_from(simd, line);
        for &earlier in &lines[..at] {
            repeated = line.simd_eq(earlier).select(repeated | line, repeated);
        }
    }
    repeated.simd_ne(0).any_true()
}

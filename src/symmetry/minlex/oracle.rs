//! A plain search for the minlex form, which the tests compare the fast one with.
//!
//! The image is built row by row, keeping every draft that gives the smallest rows so far. A draft
//! leaves columns and stacks unordered for as long as they read alike, so blanks cause no branching.

use crate::grid::Grid;
use crate::symmetry::orders::ORDERS;
use crate::symmetry::transform::{FORWARDS, LineOrder, LineValues, Transform, UNCHANGED, lines_of};

/// A row of the image.
type Row = [u8; 9];

/// Above this many drafts it pays to merge those with the same future.
const MERGE_ABOVE: usize = 256;

/// New names for the digits, given out in order of first appearance.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Labels {
    /// By old value. 0 marks the blank, and a digit that has no name yet.
    names: [u8; 10],
    given: u8,
}

impl Labels {
    /// The name of a value, which gets the next one if it has none.
    fn name(&mut self, value: u8) -> u8 {
        let name = &mut self.names[usize::from(value)];
        let new = u8::from((*name == 0) & (value != 0));
        self.given += new;
        *name += new * self.given;
        *name
    }
}

/// All that matters for the rest of an image.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    transposed: bool,
    /// A bit for each row that is used.
    used: u16,
    columns: LineOrder,
    /// Bit `n` says that columns `n` and `n + 1` of the image may still change places.
    tied_columns: u8,
    /// The same for stacks. Only blank ones are tied, and they come first.
    tied_stacks: u8,
    labels: Labels,
}

/// The first rows of an image.
#[derive(Clone, Copy)]
struct Draft {
    state: State,
    rows: LineOrder,
}

/// Reusable buffers for the search.
#[derive(Default)]
pub struct Oracle {
    drafts: Vec<Draft>,
    extended: Vec<Draft>,
    /// The smallest reading of the row under way.
    best: Row,
}

impl Oracle {
    /// A symmetry that gives the grid its minlex form.
    pub fn transform(&mut self, grid: &Grid) -> Transform {
        let lines = lines_of(grid);
        self.drafts.clear();
        self.drafts.extend([false, true].map(|transposed| {
            let state = State {
                transposed,
                used: 0,
                columns: FORWARDS,
                tied_columns: 0b1101_1011,
                tied_stacks: 0b11,
                labels: Labels::default(),
            };
            Draft { state, rows: [0; 9] }
        }));
        for place in 0..9 {
            self.best = [u8::MAX; 9];
            for at in 0..self.drafts.len() {
                let draft = self.drafts[at];
                self.add_row(draft, place, &lines[usize::from(draft.state.transposed)]);
            }
            // In the first row, no two drafts are alike.
            if place > 0 && self.extended.len() > MERGE_ABOVE {
                self.extended.sort_by_key(|draft| draft.state);
                self.extended.dedup_by_key(|draft| draft.state);
            }
            std::mem::swap(&mut self.drafts, &mut self.extended);
            self.extended.clear();
        }
        let Draft { state, rows } = self.drafts[0];
        let mut labels = state.labels;
        let mut digits = UNCHANGED;
        digits[..10].iter_mut().for_each(|digit| *digit = labels.name(*digit));
        Transform { digits, ..Transform::moving(state.transposed, rows, state.columns) }
    }

    /// Tries each row that may come at this place of the image.
    fn add_row(&mut self, draft: Draft, place: usize, rows: &[LineValues; 9]) {
        let band = usize::from(draft.rows[place - place % 3]) / 3 * 3;
        let choices = if place.is_multiple_of(3) { 0..9 } else { band..band + 3 };
        for row in choices.filter(|row| draft.state.used >> row & 1 == 0) {
            let mut draft = draft;
            draft.rows[place] = row as u8;
            draft.state.used |= 1 << row;
            self.order_stacks(draft, &rows[row]);
        }
    }

    /// Tries each order of the tied stacks that puts those still blank first.
    fn order_stacks(&mut self, draft: Draft, row: &LineValues) {
        let State { columns, tied_stacks, .. } = draft.state;
        let stacks = columns.as_chunks::<3>().0;
        let filled =
            |stack: usize| stacks[stack].iter().any(|&column| row[usize::from(column)] != 0);
        for order in orders_within(tied_stacks) {
            let mut draft = draft;
            let mut in_order = true;
            for pair in (0..2).filter(|pair| tied_stacks >> pair & 1 == 1) {
                let [left, right] = [order[pair], order[pair + 1]];
                if filled(right) {
                    draft.state.tied_stacks &= !(1 << pair);
                } else {
                    in_order &= !filled(left) && left < right;
                }
            }
            if in_order {
                draft.state.columns = std::array::from_fn(|at| stacks[order[at / 3]][at % 3]);
                self.order_columns(draft, row, 0, [0; 9]);
            }
        }
    }

    /// Tries each order of the tied columns from this stack on that might read smallest.
    fn order_columns(&mut self, draft: Draft, row: &LineValues, stack: usize, mut reading: Row) {
        let start = stack * 3;
        let end = start + 3;
        let tied = draft.state.tied_columns >> start & 0b11;
        'orders: for order in orders_within(tied) {
            let mut next = draft;
            let columns = order.map(|at| draft.state.columns[start + at]);
            let values = columns.map(|column| row[usize::from(column)]);
            for pair in (0..2).filter(|pair| tied >> pair & 1 == 1) {
                if values[pair] != values[pair + 1] {
                    next.state.tied_columns &= !(1 << (start + pair));
                } else if order[pair] > order[pair + 1] {
                    continue 'orders;
                }
            }
            next.state.columns[start..end].copy_from_slice(&columns);
            reading[start..end].copy_from_slice(&values.map(|value| next.state.labels.name(value)));
            // The rest of the reading is blank, so it is no more than any way to go on.
            if as_number(&reading) > as_number(&self.best) {
                continue;
            }
            if stack < 2 {
                self.order_columns(next, row, stack + 1, reading);
                continue;
            }
            if reading != self.best {
                self.best = reading;
                self.extended.clear();
            }
            self.extended.push(next);
        }
    }
}

/// The orders of three things that only move tied neighbours.
fn orders_within(tied: u8) -> impl Iterator<Item = [usize; 3]> {
    let allowed: &[usize] = match tied {
        0b00 => &[0],
        0b01 => &[0, 1],
        0b10 => &[0, 2],
        _ => &[0, 1, 2, 3, 4, 5],
    };
    allowed.iter().map(|&at| ORDERS[at])
}

/// A number that orders as the row does.
fn as_number(row: &Row) -> u128 {
    row.iter().fold(0, |number, &value| number << 8 | u128::from(value))
}

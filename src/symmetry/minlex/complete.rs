//! The first two rows of the minlex form of a solution grid.
//!
//! Every first row reads `123456789`, in all 1,296 orders of its columns. The second row then
//! reads, for each column, the place of its *target*: the column in which the first row has the
//! same digit. It is smallest if each target takes the first place that is free, so the order of
//! the first stack settles all nine columns.

use super::draft::{Draft, Labels, Nibbles};
use super::leaders::Leaders;
use crate::symmetry::orders::ORDERS;
use crate::symmetry::transform::{LineOrder, LineValues};

/// Offers every draft of two rows that may be smallest. The grid obeys the classic rules.
pub fn first_two_rows(lines: &[[LineValues; 9]; 2], drafts: &mut Leaders<Draft>) {
    for (transposed, rows) in [false, true].into_iter().zip(lines) {
        for band in [0, 3, 6] {
            for [first, second, _] in ORDERS.map(|order| order.map(|row| band + row)) {
                let draft = Draft::new(transposed).with_row(0, first as u8);
                order_columns(draft.with_row(1, second as u8), &rows[first], &rows[second], drafts);
            }
        }
    }
}

fn order_columns(
    mut draft: Draft,
    first: &LineValues,
    second: &LineValues,
    drafts: &mut Leaders<Draft>,
) {
    let mut column_of = [0; 10];
    for (column, &digit) in (0..9).zip(first) {
        column_of[usize::from(digit)] = column;
    }
    let targets = std::array::from_fn(|column| column_of[usize::from(second[column])]);
    for stack in [0, 3, 6] {
        for order in ORDERS {
            let Some(columns) = settle(order.map(|at| stack + at as u8), &targets) else {
                continue;
            };
            let labels = Labels::of_full_row(columns.map(|column| first[usize::from(column)]));
            let names = columns.map(|column| labels.peek(second[usize::from(column)]));
            let reading = names.iter().fold(0, |reading, &name| reading << 4 | u64::from(name));
            if reading <= drafts.least() {
                draft.columns = Nibbles::of(columns);
                draft.labels = labels;
                drafts.offer(reading, draft);
            }
        }
    }
}

/// The best order of all columns that starts with these, unless the second row would not open with
/// `45`. Some order always does, since two of a stack's three targets must share a stack.
#[inline(always)]
fn settle([a, b, c]: [u8; 3], targets: &[u8; 9]) -> Option<LineOrder> {
    let target = |column: u8| targets[usize::from(column)];
    let [d, e] = [a, b].map(target);
    if d / 3 != e / 3 {
        return None;
    }
    let f = third_in_stack(d, e);
    let [g, h] = if target(c) == f {
        // Each stack sends all its digits to the next one.
        [d, e].map(target)
    } else {
        // The second stack sends one digit back to the first, and two on to the third.
        [target(c), if target(d) / 3 == a / 3 { target(e) } else { target(d) }]
    };
    Some([a, b, c, d, e, f, g, h, third_in_stack(g, h)])
}

/// The column that shares a stack with these two.
#[inline(always)]
fn third_in_stack(a: u8, b: u8) -> u8 {
    a / 3 * 9 + 3 - a - b
}

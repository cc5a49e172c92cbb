//! Choosing what to guess.
//!
//! To refute quickly, the search takes a variable that took part in recent conflicts, and that
//! decides much whether it is true or false. Where solutions are plentiful, such guesses lead into
//! dead ends that are hard to refute, so it can also fill the cell with the fewest candidates.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u32x16};

use super::formula::{Formula, SLOTS};
use super::table::Table;
use super::trail::Trail;
use super::{Literal, not};
use crate::shape::Shape;

/// How many variables are looked at closely for each guess.
const FINALISTS: usize = 16;
/// The low bits of an activity give way to the number of its variable when they are compared.
const VARIABLE_BITS: u32 = (1 << 15) - 1;
/// The weight of a conflict, relative to the next one.
const DECAY: f32 = 0.99;
/// The impact of assigning a literal that implies others.
const IMPLYING: u32 = 256;
/// The impact of taking a member from a group, by the group's count.
const SHRINKING: [u16; 256] = {
    let mut impacts = [0; 256];
    let mut count = 2;
    while count <= Shape::MAX_SIZE {
        impacts[count] = (4 * IMPLYING as usize / (count * count)) as u16;
        count += 1;
    }
    impacts
};

#[derive(Default)]
pub struct Brancher {
    /// How much each variable took part in recent conflicts.
    activities: Table<f32>,
    variables: u16,
    /// What a conflict adds to an activity. It grows, so that old conflicts count for less.
    step: f32,
}

impl Brancher {
    pub fn reset(&mut self, formula: &Formula, trail: &Trail) {
        (self.variables, self.step) = (formula.literals / 2, 1.0);
        self.activities[0..self.variables.next_multiple_of(FINALISTS as u16)].fill(0.0);
        // Until there are conflicts, the members of small groups come first.
        for variable in 0..self.variables {
            let if_false = impact(not(2 * variable), trail, formula);
            self.activities[variable] = if_false as f32 / (2 * IMPLYING) as f32;
        }
    }

    #[inline]
    pub fn bump(&mut self, literal: Literal) {
        self.activities[literal / 2] += self.step;
    }

    /// Makes the conflicts so far count for less.
    pub fn decay(&mut self) {
        self.step /= DECAY;
        if self.step > 1e15 {
            self.step *= 1e-15;
            for activity in &mut self.activities[0..self.variables] {
                *activity = (*activity * 1e-15).max(1e-15);
            }
        }
    }

    /// The literal to guess. Some variable must be open.
    #[inline(never)]
    pub fn choose(&self, trail: &Trail, formula: &Formula) -> Literal {
        let padded = self.variables.next_multiple_of(FINALISTS as u16);
        let (activities, values) = (&self.activities[0..padded], &trail.is_true[0..2 * padded]);
        let keys = dispatch!(Level::new(), simd => most_active(simd, activities, values));
        let mut best = (0, 0.0);
        for key in keys.into_iter().filter(|&key| key != 0) {
            let variable = (key & VARIABLE_BITS) as u16;
            let literal = 2 * variable;
            let [if_true, if_false] =
                [literal, not(literal)].map(|own| impact(own, trail, formula));
            let score = self.activities[variable] * if_true as f32 * if_false as f32;
            if score > best.1 {
                best = (if if_true >= if_false { literal } else { not(literal) }, score);
            }
        }
        best.0
    }
}

/// The first candidate of the counted cell that has the fewest, if one is open.
pub fn fill_tightest_cell(trail: &Trail, formula: &Formula) -> Option<Literal> {
    let counts = &formula.counts[SLOTS as u16..formula.cell_groups];
    let fewest =
        counts.iter().copied().min().filter(|&count| usize::from(count) <= Shape::MAX_SIZE)?;
    let group = SLOTS + counts.iter().position(|&count| count == fewest)?;
    formula.members(group as u16).iter().copied().find(|&member| !trail.is_false(member))
}

/// An estimate of how much would follow from a literal.
#[inline]
fn impact(literal: Literal, trail: &Trail, formula: &Formula) -> u32 {
    let shrinking = |true_literal: Literal| -> u32 {
        let groups = formula.slots[not(true_literal)].iter();
        groups.map(|&group| u32::from(SHRINKING[usize::from(formula.counts[group])])).sum()
    };
    let further = formula.implied_by(literal).iter().map(|&implied| {
        let impact = shrinking(implied) + IMPLYING * u32::from(formula.implies_any[implied]);
        impact * u32::from(!trail.is_true[implied])
    });
    IMPLYING / 8 + shrinking(literal) + further.sum::<u32>()
}

/// For each lane, the open variable with the highest activity, in the low bits of that activity.
/// Positive floats are ordered as their bits are. Only the padding has an activity of 0.
///
/// A level assigns hundreds of variables, so this scan costs less than keeping a heap would.
#[inline(always)]
fn most_active<S: Simd>(simd: S, activities: &[f32], values: &[bool]) -> [u32; FINALISTS] {
    let mut best = u32x16::splat(simd, 0);
    let mut variables = u32x16::from_fn(simd, |lane| lane as u32);
    let values = values.as_chunks::<2>().0.as_chunks::<FINALISTS>().0;
    for (activities, values) in activities.as_chunks::<FINALISTS>().0.iter().zip(values) {
        let values = u32x16::from_fn(
            simd,
            #[inline(always)]
            |lane| u16::from_ne_bytes([values[lane][0].into(), values[lane][1].into()]).into(),
        );
        let activities = u32x16::from_fn(simd, |lane| activities[lane].to_bits());
        let keys = activities << 1 & !VARIABLE_BITS | variables;
        let is_open = values.simd_eq(0) & activities.simd_ne(0);
        best = best.max(is_open.select(keys, u32x16::splat(simd, 0)));
        variables += FINALISTS as u32;
    }
    best.into()
}

//! The symmetries that a set of rules allows, and drawing one of them at random.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x16};

use super::orders::ORDERS;
use super::transform::{BACKWARDS, ByteTable, FORWARDS, Transform, UNCHANGED};
use crate::random::{Dice, Random};
use crate::rules::Rules;

/// The eight rotations and reflections, which keep every rule.
pub static RIGID: [Transform; 8] = {
    let directions = [FORWARDS, BACKWARDS];
    let mut transforms = [Transform::IDENTITY; 8];
    let mut at = 0;
    while at < 8 {
        transforms[at] = Transform::moving(at >= 4, directions[at / 2 % 2], directions[at % 2]);
        at += 1;
    }
    transforms
};

/// For rows and for columns, the first line of the band that each line comes from in each order of
/// the bands. Like the next table, it gives a line as the index of its first cell.
static BAND_STARTS: [[ByteTable; 6]; 2] = [band_starts(9), band_starts(1)];
/// For rows and for columns, each line's place in its band in each way to order all three bands.
static PLACES_IN_BANDS: [[ByteTable; 216]; 2] = [places_in_bands(9), places_in_bands(1)];

const fn band_starts(stride: u8) -> [ByteTable; 6] {
    let mut tables = [[0; 16]; 6];
    let mut at = 0;
    while at < 6 * 9 {
        tables[at / 9][at % 9] = 3 * stride * ORDERS[at / 9][at % 9 / 3] as u8;
        at += 1;
    }
    tables
}

const fn places_in_bands(stride: u8) -> [ByteTable; 216] {
    let mut tables = [[0; 16]; 216];
    let mut at = 0;
    while at < 216 * 9 {
        let order = at / 9 / [1, 6, 36][at % 9 / 3] % 6;
        tables[at / 9][at % 9] = stride * ORDERS[order][at % 3] as u8;
        at += 1;
    }
    tables
}

// A Fisher-Yates shuffle of the digits, in three parts.
static SHUFFLES_TO_5: [ByteTable; 2 * 3 * 4 * 5] = shuffles(2, 5);
static SHUFFLES_TO_7: [ByteTable; 6 * 7] = shuffles(6, 7);
static SHUFFLES_TO_9: [ByteTable; 8 * 9] = shuffles(8, 9);

/// Every way for the digits from `first` to `last` to swap in turn with one that is no larger.
const fn shuffles<const N: usize>(first: usize, last: usize) -> [ByteTable; N] {
    let mut tables = [UNCHANGED; N];
    let mut at = 0;
    while at < N {
        let mut choices = at;
        let mut digit = first;
        while digit <= last {
            tables[at].swap(digit, 1 + choices % digit);
            choices /= digit;
            digit += 1;
        }
        at += 1;
    }
    tables
}

impl Transform {
    /// One of the 1,218,998,108,160 symmetries of the classic rules, uniformly at random.
    #[inline]
    pub fn random(random: &mut Random) -> Self {
        dispatch!(Level::new(), simd => {
            let mut dice = random.dice();
            let way = dice.roll(2);
            Self {
                rows: random_lines(simd, way, &mut dice),
                columns: random_lines(simd, 1 - way, &mut dice),
                digits: random_digits(simd, &mut random.dice()),
            }
        })
    }

    /// A uniformly random symmetry of these rules. Rules beyond the classic ones leave only the
    /// rotations and reflections, with relabelling.
    #[inline]
    pub fn random_under(rules: Rules, random: &mut Random) -> Self {
        if rules == Rules::CLASSIC {
            return Self::random(random);
        }
        let mut dice = random.dice();
        let digits = dispatch!(Level::new(), simd => random_digits(simd, &mut dice));
        Self { digits, ..*dice.choose(&RIGID) }
    }
}

/// An order of the rows if `way` is 0, and of the columns if it is 1.
#[inline(always)]
fn random_lines<S: Simd>(simd: S, way: usize, dice: &mut Dice) -> ByteTable {
    (choose(simd, dice, &BAND_STARTS[way]) + choose(simd, dice, &PLACES_IN_BANDS[way])).into()
}

#[inline(always)]
fn random_digits<S: Simd>(simd: S, dice: &mut Dice) -> ByteTable {
    choose(simd, dice, &SHUFFLES_TO_5)
        .swizzle_dyn(choose(simd, dice, &SHUFFLES_TO_7))
        .swizzle_dyn(choose(simd, dice, &SHUFFLES_TO_9))
        .into()
}

#[inline(always)]
fn choose<S: Simd>(simd: S, dice: &mut Dice, tables: &[ByteTable]) -> u8x16<S> {
    u8x16::simd_from(simd, *dice.choose(tables))
}

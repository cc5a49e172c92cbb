//! Counting the rows in a page of lists, which its header does not do.
//!
//! Each value has a repetition level, which is 0 for the first value of a row.

use parquet::basic::Encoding;
use parquet::column::page::Page;

use super::header::read_unsigned;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RowStarts {
    /// How many rows start in the page.
    pub count: u64,
    /// Whether its first value belongs to a row of the page before.
    pub is_mid_row: bool,
}

impl RowStarts {
    /// `None` if the levels cannot be read.
    pub fn of(page: &Page, highest_level: i16) -> Option<Self> {
        let values = u64::from(page.num_values());
        let levels = match page {
            Page::DictionaryPage { .. } => return Some(Self::default()),
            _ if highest_level == 0 => return Some(Self { count: values, is_mid_row: false }),
            Page::DataPage { buf, rep_level_encoding: Encoding::RLE, .. } => {
                let (length, rest) = buf.split_first_chunk()?;
                rest.get(..u32::from_le_bytes(*length) as usize)?
            }
            Page::DataPage { .. } => return None,
            Page::DataPageV2 { buf, rep_levels_byte_len, .. } => {
                buf.get(..*rep_levels_byte_len as usize)?
            }
        };
        Self::in_levels(levels, highest_level.ilog2() as usize + 1, values)
    }

    /// Levels of `width` bits come in runs: one level repeated, or groups of eight packed together.
    fn in_levels(mut runs: &[u8], width: usize, values: u64) -> Option<Self> {
        let (mut starts, mut seen) = (Self::default(), 0);
        while seen < values {
            let head = read_unsigned(&mut runs).ok()?;
            let mut add = |is_start: bool, repeats: u64| {
                let repeats = repeats.min(values - seen);
                starts.is_mid_row |= seen == 0 && repeats > 0 && !is_start;
                starts.count += if is_start { repeats } else { 0 };
                seen += repeats;
            };
            if head & 1 == 0 {
                add(runs.split_off(..width.div_ceil(8))?.iter().all(|&byte| byte == 0), head >> 1);
                continue;
            }
            // Some writers leave out the end of the last group.
            let length = usize::try_from(head >> 1).ok()?.saturating_mul(width).min(runs.len());
            for group in runs.split_off(..length)?.chunks(width) {
                let bits = group.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte));
                for level in 0..8 * group.len() / width {
                    add(bits >> (level * width) & ((1 << width) - 1) == 0, 1);
                }
            }
        }
        Some(starts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_kinds_of_run_are_counted() {
        // Three ones; then 0, 2, 2, 0, 1, 1, 1, 0 in two bits each; then five zeros.
        let runs = [3 << 1, 1, 1 << 1 | 1, 0b00_10_10_00, 0b00_01_01_01, 5 << 1, 0];
        let starts = |runs, values| RowStarts::in_levels(runs, 2, values);
        assert_eq!(starts(&runs, 16), Some(RowStarts { count: 8, is_mid_row: true }));
        assert_eq!(starts(&runs, 7), Some(RowStarts { count: 2, is_mid_row: true }));
        assert_eq!(starts(&runs[2..], 9), Some(RowStarts { count: 4, is_mid_row: false }));
        assert_eq!(starts(&runs, 17), None);
    }
}

//! Telling a header from the titles above it and from damaged records below it.
//!
//! In doubt the earlier row is the header. A header taken for a record gets a message, while a
//! record taken for a header would be lost.

use std::cmp::Reverse;

use super::sample::{CsvSample, SampleRow};
use crate::format::hints::Hints;
use crate::format::names::{PUZZLE_NAMES, SOLUTION_NAMES, is_among};
use crate::format::sample::as_count;
use crate::scan::line;

fn has_usual_name(row: &SampleRow<'_>) -> bool {
    let lists = [&PUZZLE_NAMES[..], &SOLUTION_NAMES, &["grid", "board", "clues", "id"]];
    row.names().any(|name| lists.iter().any(|usual| is_among(name.as_bytes(), usual)))
}

impl CsvSample<'_> {
    /// The row that is the header, if any is.
    pub fn header(&self) -> Option<usize> {
        let above = &self.rows[..self.first_data];
        let candidates = (0..above.len()).filter(|&at| self.may_be_header(at));
        candidates.max_by_key(|&at| {
            let row = &above[at];
            // An index column has no name, and an empty row sets a title apart.
            let names = row.filled().count() + usize::from(row.fields[0].is_empty());
            let is_adjacent = above[at..].iter().all(|row| row.filled().count() > 0);
            (
                has_usual_name(row),
                !row.is_comment(),
                is_adjacent,
                names.min(self.width),
                Reverse(at),
            )
        })
    }

    fn may_be_header(&self, at: usize) -> bool {
        let row = &self.rows[at];
        let fewest_names =
            if self.width == 1 || self.width == 2 && row.fields[0].is_empty() { 1 } else { 2 };
        let is_remark = row.is_comment()
            && (row.fields.len() != self.width
                || !has_usual_name(row)
                    && (row.content.starts_with(b"# ") || at + 1 < self.first_data));
        row.filled().count() >= fewest_names
            && !is_remark
            && !line::is_border(row.content)
            && self.has_names(row)
    }

    /// Names are words, or the numbers that pandas and spreadsheets count columns by. A row with
    /// other numbers needs a further sign that it is no record.
    fn has_names(&self, row: &SampleRow<'_>) -> bool {
        let numbers: Vec<u64> = row.filled().filter_map(as_count).collect();
        let counts_columns = numbers.len() > 1
            && numbers[0] <= 1
            && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1);
        let names_numbers = |(column, name): (usize, &&[u8])| {
            let is_number = |record: &SampleRow<'_>| {
                record.fields.get(column).is_some_and(|field| as_count(field).is_some())
            };
            name.iter().any(u8::is_ascii_alphabetic) && self.data().all(is_number)
        };
        numbers.is_empty()
            || counts_columns
            || has_usual_name(row)
            || row.filled().count() >= self.notation.cells()
            || row.fields.iter().enumerate().any(names_numbers)
    }

    /// The first record of a table without a header. A full row above the first grid is a record
    /// that lost its own.
    pub fn first_record(&self) -> usize {
        let starts_with_id =
            self.data().next().is_some_and(|row| as_count(row.fields[0]).is_some());
        let is_full = |row: &SampleRow<'_>| {
            let is_filled =
                row.filled().count() > 1 || starts_with_id && as_count(row.fields[0]).is_some();
            self.width > 1
                && row.fields.len() == self.width
                && is_filled
                && !(row.is_comment() && row.content.get(1) == Some(&b' '))
                && !line::is_border(row.content)
        };
        self.rows[..self.first_data].iter().position(is_full).unwrap_or(self.first_data)
    }

    /// Whether a header lacks the name of the first column, as R writes it. That shows where the
    /// names of grids, the usual ones or those that the user gives, stand over grids only that way.
    pub fn is_one_name_short(&self, header: &SampleRow<'_>, hints: &Hints) -> bool {
        let given =
            [&hints.column, &hints.solution_column].into_iter().flatten().map(String::as_str);
        let wanted: Vec<&str> =
            PUZZLE_NAMES.into_iter().chain(SOLUTION_NAMES).chain(given).collect();
        let named =
            header.names().enumerate().filter(|(_, name)| is_among(name.as_bytes(), &wanted));
        let named: Vec<usize> = named.map(|(column, _)| column).take(wanted.len()).collect();
        let holds_grids = |column: usize| {
            self.data().any(|row| row.kinds.get(column).is_some_and(|kind| kind.is_grid()))
        };
        let fitting =
            |shift: usize| named.iter().filter(|&&column| holds_grids(column + shift)).count();
        header.fields.len() + 1 == self.width && fitting(1) > fitting(0)
    }

    /// The one row of a file that is nothing but a header, as a run leaves that kept no record.
    pub fn lone_header(&self) -> Option<&SampleRow<'_>> {
        let mut filled =
            self.rows.iter().filter(|row| row.filled().count() > 0 && !line::is_void(row.content));
        let row = filled
            .next()
            .filter(|_| filled.next().is_none() && self.first_data == self.rows.len())?;
        let is_name = |name: &[u8]| {
            name[0].is_ascii_alphabetic()
                && name.iter().all(|byte| byte.is_ascii_alphanumeric() || *byte == b'_')
        };
        (has_usual_name(row) || row.filled().count() > 1 && row.filled().all(is_name))
            .then_some(row)
    }
}

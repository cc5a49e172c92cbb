//! What the tests of every format use to say which records a text must give.

use crate::source::ReadOptions;
use crate::source::probe::{probe, read};

pub const P: &str =
    "004300209005009001070060043006002087190007400050083000600000105003508690042910300";
pub const S: &str =
    "864371259325849761971265843436192587198657432257483916689734125713528694542916378";

pub fn joined(cells: &str, separator: &str) -> String {
    cells.chars().map(String::from).collect::<Vec<_>>().join(separator)
}

pub fn rows(row: impl Fn(&str) -> String) -> Vec<String> {
    (0..9).map(|at| row(&P[at * 9..][..9]) + "\n").collect()
}

/// Expects a `P` for each record that is the puzzle, and a `-` for each malformed one.
#[track_caller]
pub fn assert_records(text: &str, expected: &str) {
    let (found, error) = read(text.as_bytes(), 1 << 20, &ReadOptions::default());
    let puzzle: Vec<u8> = P.bytes().map(|digit| digit - b'0').collect();
    let mark = |grid: &[u8]| if *grid == puzzle { 'P' } else { '?' };
    let marks: String = found.iter().map(|record| record.2.as_deref().map_or('-', mark)).collect();
    assert_eq!((marks.as_str(), error), (expected, None), "{text:.2000}");
    probe(&text.as_bytes()[text.len().saturating_sub(4000)..]);
}

#[track_caller]
pub fn assert_refused(text: &str, words: &str) {
    let (_, error) = read(text.as_bytes(), 1 << 20, &ReadOptions::default());
    assert!(error.as_ref().is_some_and(|error| error.contains(words)), "{error:?}");
}

//! The ways of writing a puzzle that are named, but not read.

use memchr::{memchr_iter, memmem};

use super::line;
use crate::batch::RecordError;
use crate::grid::{CELLS, cell_value};

/// The sparsest 9x9 puzzle has so many clues.
const FEWEST_CLUES: usize = 17;

/// What a text is, if it stands in for a grid that was lost.
pub fn stand_in(text: &[u8]) -> Option<RecordError> {
    const PLACEHOLDERS: [&str; 6] = ["nan", "none", "null", "na", "<na>", "n/a"];
    let text = text.trim_ascii();
    let text = text.strip_prefix(b"\"").and_then(|text| text.strip_suffix(b"\"")).unwrap_or(text);
    let mut words = text.split(|byte| b" \t\"'".contains(byte));
    let fields = text.split(|byte| b",;\t ".contains(byte)).filter(|field| !field.is_empty());
    let is_placeholder = |field: &[u8]| {
        PLACEHOLDERS.iter().any(|word| field.trim_ascii().eq_ignore_ascii_case(word.as_bytes()))
    };
    // An id and a rating may stand beside it, but not as many numbers as make a row.
    let is_short_number = |field: &[u8]| field.len() <= 12 && field.iter().any(u8::is_ascii_digit);
    let may_have_numbers = || fields.clone().nth(3).is_none();
    let is_part = |field| is_placeholder(field) || is_short_number(field) && may_have_numbers();
    match () {
        () if fields.clone().all(is_part) && fields.clone().any(is_placeholder) => {
            Some(RecordError::Placeholder)
        }
        () if line::is_failure(text) => Some(RecordError::EarlierFailure),
        () => (text.len() < 256 && words.any(is_rounded)).then_some(RecordError::Rounded),
    }
}

/// Whether a word is a number like `4.3E+78`, of about the size of a 9x9 grid.
fn is_rounded(word: &[u8]) -> bool {
    match word {
        [b'1'..=b'9', fraction @ .., b'e' | b'E', b'+', b'4'..=b'8', b'0'..=b'9']
        | [b'1'..=b'9', fraction @ .., b'e' | b'E', b'4'..=b'8', b'0'..=b'9'] => match fraction {
            [b'.' | b',', digits @ ..] => digits.iter().all(u8::is_ascii_digit),
            _ => fraction.is_empty() && word.contains(&b'+'),
        },
        _ => false,
    }
}

/// What a text is, if it lists a puzzle's clues or candidates in some way other than as a grid.
pub fn listing(text: &[u8]) -> Option<RecordError> {
    let has_marks = |word: &[u8]| {
        word.iter().filter(|&&byte| byte != b'+').count() == CELLS
            && word.windows(2).any(|pair| matches!(pair, [b'+', b'1'..=b'9']))
    };
    let count = |key: &str| memmem::find_iter(text, key).count();
    let numbers: Vec<&[u8]> =
        text.split(|byte| !byte.is_ascii_digit()).filter(|number| !number.is_empty()).collect();
    match () {
        () if text.len() < CELLS => None,
        () if text.split(|&byte| cell_value(byte).is_none() && byte != b'+').any(has_marks) => {
            Some(RecordError::PlacedMarks)
        }
        () if count("{") >= FEWEST_CLUES
            && count("row") + count("\"r\"") + count("\"x\"") >= FEWEST_CLUES =>
        {
            Some(RecordError::CellObjects)
        }
        () if are_triples(&numbers) => Some(RecordError::Triples),
        () => are_candidates(&numbers).then_some(RecordError::CandidateLists),
    }
}

/// Whether numbers, taken by threes, name one cell after another in reading order.
fn are_triples(numbers: &[&[u8]]) -> bool {
    let digits = numbers.concat();
    let (triples, rest) = digits.as_chunks::<3>();
    rest.is_empty() && triples.len() >= FEWEST_CLUES && triples.is_sorted_by(|a, b| a[..2] < b[..2])
}

/// Whether there is a number for each cell, whose digits rise as candidates do.
fn are_candidates(numbers: &[&[u8]]) -> bool {
    let rises = |number: &&[u8]| number[0] != b'0' && number.is_sorted_by(|a, b| a < b);
    numbers.get(..CELLS).is_some_and(|cells| {
        cells.iter().all(rises) && cells.iter().filter(|cell| cell.len() > 1).count() >= 4
    })
}

/// How many cells a text names as the forums do, such as `r4c5`.
pub fn count_coordinates(text: &[u8]) -> usize {
    let is_coordinate = |&at: &usize| {
        let digits = text[..at].iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
        let before = &text[..at - digits];
        (1..=2).contains(&digits)
            && matches!(before, [.., b'r' | b'R'])
            && !matches!(before, [.., b'0'..=b'9' | b'a'..=b'm' | b'o'..=b'z' | b'A'..=b'Z', _])
            && text.get(at + 1).is_some_and(u8::is_ascii_digit)
    };
    memchr_iter(b'c', text).chain(memchr_iter(b'C', text)).filter(is_coordinate).count()
}

//! Finding and reading the cells of a grid within a line or a field.

use std::borrow::Cow;
use std::ops::Range;

use fearless_simd::{Simd, prelude::*, u8x32};

use super::fast_paths;
use crate::batch::{Parsed, RecordError};
use crate::grid::{CELLS, Cell, Grid, cell_value};

/// A run of this many cells is a puzzle, whole or damaged, and never a title or a label.
pub const SUSPECT_RUN: usize = 20;
/// A run of this many cells is most of a grid.
pub const LONG_RUN: usize = CELLS / 2 + 1;

/// The lines that stand for failed records in output.
pub const NO_SOLUTION: &str = "no solution";
pub const MULTIPLE: &str = "multiple solutions";
pub const GAVE_UP: &str = "gave up";
pub const INVALID: &str = "invalid";

#[inline(always)]
pub const fn is_cell(byte: u8) -> bool {
    const TABLE: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0);
        while byte < 256 {
            table[byte] = cell_value(byte as u8).is_some();
            byte += 1;
        }
        table
    };
    TABLE[byte as usize]
}

#[inline(always)]
pub const fn is_blank(byte: u8) -> bool {
    matches!(cell_value(byte), Some(0))
}

/// Reads 81 cells whose blanks are `0`, `.` or `blank`, without a branch. After a `false` the grid
/// is still a grid, but not this one.
#[inline(always)]
pub fn decode(text: &[u8; CELLS], blank: u8, grid: &mut Grid) -> bool {
    let mut bad = 0;
    let mut read = |byte: u8, value: &mut u8| {
        let digit = byte.wrapping_sub(b'0');
        *value = if digit <= 9 { digit } else { 0 };
        bad |= u8::from((digit > 9) & (byte != b'.') & (byte != blank));
    };
    // Eighty cells fill whole vectors.
    let ([text @ .., last], [values @ .., last_value]) = (text, grid.values_mut());
    text.iter().zip(values).for_each(|(&byte, value)| read(byte, value));
    read(*last, last_value);
    bad == 0 && fast_paths::are_on()
}

/// The same as [`decode`] in three vectors, for a loop that is compiled for each instruction set.
#[inline(always)]
pub fn decode_on<S: Simd>(simd: S, text: &[u8; CELLS], blank: u8, grid: &mut Grid) -> bool {
    let zero = u8x32::splat(simd, 0);
    let mut stray = zero;
    for start in [0, 32, CELLS - 32] {
        let bytes = u8x32::from_slice(simd, &text[start..start + 32]);
        let is_digit = (bytes - b'0').simd_le(9);
        is_digit.select(bytes - b'0', zero).store_slice(&mut grid.values_mut()[start..start + 32]);
        stray |= is_digit.select(zero, (bytes ^ b'.').min(bytes ^ blank));
    }
    stray.simd_eq(0).all_true() && fast_paths::are_on()
}

/// Whether 81 bytes are all digits, without a branch.
#[inline(always)]
pub fn are_digits([most @ .., last]: &[u8; CELLS]) -> bool {
    most.iter().fold(0, |highest, byte| byte.wrapping_sub(b'0').max(highest)) <= 9
        && last.is_ascii_digit()
}

/// Copies every other byte, and tells whether those between are `gaps`.
#[inline(always)]
pub fn unspace(spaced: &[u8; 2 * CELLS], gaps: &[u8; CELLS], cells: &mut [u8; CELLS]) -> bool {
    let mut stray = spaced[2 * CELLS - 1] ^ gaps[CELLS - 1];
    for at in 0..CELLS - 1 {
        cells[at] = spaced[2 * at];
        stray |= spaced[2 * at + 1] ^ gaps[at];
    }
    cells[CELLS - 1] = spaced[2 * CELLS - 2];
    stray == 0
}

/// The length of the space, rule or punctuation at the start of `text`, or 0.
#[inline]
pub const fn separator_length(text: &[u8]) -> usize {
    match text {
        [b' ' | b'\t' | b'\r' | b'\n' | b',' | b';' | b'|' | b'/' | b'!' | b'=' | b'+', ..]
        | [b'[' | b']' | b'(' | b')' | b'{' | b'}' | b'\'' | b'"' | 0xa0, ..] => 1,
        // A no-break space, and white space and quotes as code spells them.
        [0xc2, 0xa0, ..] | [b'\\', b'n' | b'r' | b't' | b'"', ..] => 2,
        // A box-drawing character as JSON spells it.
        [b'\\', b'u', b'2', b'5', b'0'..=b'7', _, ..] => 6,
        // Box-drawing characters, and a byte-order mark left by joining files.
        [0xe2, 0x94 | 0x95, _, ..] | [0xef, 0xbb, 0xbf, ..] => 3,
        _ => 0,
    }
}

/// What a text consists of.
#[derive(Clone, Copy)]
pub enum Token<'a> {
    /// A run of cells. The numbers `-1` and `3.0` come as the single cells `0` and `3`.
    Cells(&'a [u8]),
    Separator(u8),
    /// The rest of the text, from a byte that is neither.
    Other(&'a [u8]),
}

pub fn tokens(text: &[u8]) -> impl Iterator<Item = Token<'_>> {
    placed_tokens(text).map(|(_, token)| token)
}

/// The tokens of a text, each with its place.
pub fn placed_tokens(text: &[u8]) -> impl Iterator<Item = (Range<usize>, Token<'_>)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let rest = text.get(at..).filter(|rest| !rest.is_empty())?;
        let cells = rest.iter().take_while(|&&byte| is_cell(byte)).count();
        let (token, length) = match (cells, separator_length(rest)) {
            (1.., _) => (Token::Cells(without_number_marks(&rest[..cells])), cells),
            (0, length @ 1..) => (Token::Separator(rest[0]), length),
            _ => (Token::Other(rest), 1),
        };
        at += length;
        Some((at - length..at, token))
    })
}

const fn without_number_marks(run: &[u8]) -> &[u8] {
    match run {
        b"-1" | b"-1.0" => b"0",
        [digit @ b'0'..=b'9', b'.', b'0'] => std::slice::from_ref(digit),
        _ => run,
    }
}

/// The character that a word means, if the word is one cell.
#[inline]
pub const fn single(word: &[u8]) -> Option<u8> {
    match *without_number_marks(word) {
        [cell] if is_cell(cell) => Some(cell),
        // R's missing value.
        [b'N', b'A'] => Some(b'0'),
        _ => None,
    }
}

/// The blank that a text uses, if the text is nothing but cells and separators.
pub fn own_blank(text: &[u8]) -> Option<u8> {
    let runs = tokens(text).map_while(|token| match token {
        Token::Cells(cells) => Some(cells),
        Token::Separator(_) => Some(&[][..]),
        Token::Other(_) => None,
    });
    runs.flatten().copied().find(|&cell| is_blank(cell))
}

/// Reads a field that holds one grid and nothing else: 81 cells, packed or in equal groups, with
/// any separators, quotes and brackets.
#[inline(always)]
pub fn parse(text: &[u8]) -> Parsed {
    let mut grid = Grid::EMPTY;
    match text.try_into() {
        Ok(packed) if decode(packed, b'.', &mut grid) => Ok(grid),
        _ => parse_loosely(text),
    }
}

/// Reads 81 characters in which a space is the only blank. Spaced digits that have lost their end
/// are not such a grid.
fn parse_with_spaces(text: &[u8]) -> Option<Grid> {
    let text: &[u8; CELLS] = text.try_into().ok()?;
    let is_spaced = text.iter().skip(1).step_by(2).all(|&byte| byte == b' ')
        && text.iter().step_by(2).all(|&byte| byte != b' ');
    let is_read =
        text.iter().all(|byte| matches!(byte, b' ' | b'1'..=b'9')) && *text != [b' '; CELLS];
    Grid::from_values(text.map(|byte| byte.saturating_sub(b'0'))).filter(|_| is_read && !is_spaced)
}

fn parse_loosely(text: &[u8]) -> Parsed {
    if let Some(grid) = parse_with_spaces(text) {
        return Ok(grid);
    }
    if is_rounded(text) {
        return Err(RecordError::Rounded);
    }
    let bracket = [b']', b')'].into_iter().find(|bracket| text.contains(bracket));
    let row_end = bracket.unwrap_or(b'\n');
    let (mut grid, mut count, mut group, mut even) = (Grid::EMPTY, 0, None, true);
    for token in tokens(text) {
        match token {
            Token::Cells(cells) => {
                even &= *group.get_or_insert(cells.len()) == cells.len();
                for (value, &byte) in grid.values_mut().iter_mut().skip(count).zip(cells) {
                    *value = cell_value(byte).unwrap_or_default();
                }
                count += cells.len();
            }
            Token::Separator(byte) => even &= byte != row_end || count % 9 == 0,
            Token::Other(rest) => return Err(stray_character(text, count, rest)),
        }
    }
    match count {
        CELLS if even => Ok(grid),
        CELLS => Err(RecordError::Uneven),
        0 => Err(RecordError::Missing),
        ..CELLS if group == Some(count) && is_number(text) => {
            Err(RecordError::ShortNumber(count as u32))
        }
        _ => Err(RecordError::Cells(count as u32)),
    }
}

fn stray_character(text: &[u8], cells_before: usize, rest: &[u8]) -> RecordError {
    let found = rest.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
    match Cell::new(cells_before) {
        _ if is_failure_line(text) => RecordError::EarlierFailure,
        Some(cell) if text.iter().filter(|&&byte| is_cell(byte)).count() >= SUSPECT_RUN => {
            RecordError::Character(cell, found.unwrap_or(char::from(rest[0])))
        }
        _ => RecordError::Text,
    }
}

/// Whether the cells of a text are digits only, and the first is not 0.
fn is_number(text: &[u8]) -> bool {
    let mut cells = text.iter().filter(|&&byte| is_cell(byte)).peekable();
    cells.peek() != Some(&&b'0') && cells.all(u8::is_ascii_digit)
}

/// Whether a field is a number like `4.3E+78`, of about the size of a grid.
pub fn is_rounded(text: &[u8]) -> bool {
    let text = text.trim_ascii();
    let text = text.strip_prefix(b"\"").and_then(|text| text.strip_suffix(b"\"")).unwrap_or(text);
    match text {
        [b'1'..=b'9', fraction @ .., b'e' | b'E', b'+', b'4'..=b'8', b'0'..=b'9']
        | [b'1'..=b'9', fraction @ .., b'e' | b'E', b'4'..=b'8', b'0'..=b'9'] => match fraction {
            [b'.' | b',', digits @ ..] => digits.iter().all(u8::is_ascii_digit),
            _ => fraction.is_empty() && text.contains(&b'+'),
        },
        _ => false,
    }
}

/// The runs of at least `shortest` cells in a text. A run of `-`, `_` or `*` alone is a rule, unless
/// that is the file's blank.
pub fn runs(text: &[u8], shortest: usize, blank: u8) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        while text.len() - at >= shortest {
            // A run that is long enough covers the last byte of the window.
            if let Some(gap) = text[at..at + shortest].iter().rposition(|&byte| !is_cell(byte)) {
                at += gap + 1;
                continue;
            }
            let start = at;
            at +=
                shortest + text[at + shortest..].iter().take_while(|&&byte| is_cell(byte)).count();
            if !is_rule(&text[start..at], blank) {
                return Some(start..at);
            }
        }
        None
    })
}

#[inline]
fn is_rule(run: &[u8], blank: u8) -> bool {
    run.iter().all(|byte| matches!(byte, b'-' | b'*' | b'_'))
        && (run.len() != CELLS || run[0] != blank)
}

/// Whether a line is drawn of rules, corners and spaces alone. An empty line is not.
pub fn is_border(line: &[u8]) -> bool {
    let mut rest = line.trim_ascii();
    let (drawn, has_dash) = (!rest.is_empty(), line.contains(&b'-'));
    loop {
        rest = match rest {
            [] => return drawn,
            [
                b'-' | b'_' | b'=' | b'+' | b'*' | b'|' | b'!' | b'~' | b'`' | b' ' | b'\t',
                rest @ ..,
            ]
            | [0xe2, 0x94 | 0x95, _, rest @ ..]
            | [b'\\', b'u', b'2', b'5', b'0'..=b'7', _, rest @ ..] => rest,
            // The corners of `.-----.`, `:-----:` and `'-----'`.
            [b':' | b'\'', rest @ ..] if has_dash => rest,
            [b'.', rest @ ..] if line.windows(3).any(|three| three == b"---") => rest,
            _ => return false,
        };
    }
}

/// Whether a line holds nothing to read: white space, a comment, or the word `end`.
pub fn is_void(line: &[u8]) -> bool {
    is_comment(line.trim_ascii()) || is_spacing(line)
}

pub fn is_comment(text: &[u8]) -> bool {
    matches!(text, [b'#', ..] | [b'/', b'/', ..])
}

/// Whether a line only shapes its file, so that passing over it loses nothing.
pub fn is_layout(line: &[u8]) -> bool {
    is_spacing(line) || is_border(line)
}

fn is_spacing(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    // Ctrl-Z ends files from DOS.
    matches!(line, [] | [0x1a] | [0xef, 0xbb, 0xbf]) || line.eq_ignore_ascii_case(b"end")
}

pub fn is_failure_line(line: &[u8]) -> bool {
    [NO_SOLUTION, MULTIPLE, GAVE_UP, INVALID]
        .iter()
        .any(|words| line.trim_ascii().eq_ignore_ascii_case(words.as_bytes()))
}

/// Whether a line is a one-line record, good or bad, rather than a title, a label or a border.
pub fn is_record(line: &[u8], blank: u8) -> bool {
    let has_run = runs(line, SUSPECT_RUN, blank).next().is_some();
    if is_border(line) {
        return line.contains(&blank) && parse(line).is_ok();
    }
    let is_4x4 = |word: &[u8]| word.len() == 16 && word.iter().all(|byte| b".01234".contains(byte));
    has_run
        || parse_with_spaces(line).is_some()
        || is_4x4(line.trim_ascii())
        || is_failure_line(line)
        || line.split(u8::is_ascii_whitespace).any(is_rounded)
        || is_spaced_grid(line)
}

/// Whether a text is cells in small groups and little else, and too many for a row.
pub fn is_spaced_grid(text: &[u8]) -> bool {
    let (mut cells, mut others) = (0, 0);
    for token in tokens(text) {
        match token {
            Token::Cells(run) if run.len() <= 27 => cells += run.len(),
            Token::Cells(run) => others += run.len(),
            Token::Other(_) => others += 1,
            Token::Separator(_) => {}
        }
    }
    cells >= SUSPECT_RUN && others * 8 < cells
}

/// Text as a string. What is not UTF-8 is taken for Windows-1252, which Excel saves.
pub fn to_unicode(text: &[u8]) -> Cow<'_, str> {
    let legacy = |_| encoding_rs::WINDOWS_1252.decode_without_bom_handling(text).0;
    str::from_utf8(text).map_or_else(legacy, Cow::Borrowed)
}

/// Writes a grid as 81 characters.
#[inline(always)]
pub fn push(out: &mut Vec<u8>, cells: &[u8], blank: u8) {
    let spell = |value: u8| if value == 0 { blank } else { b'0' + value };
    // Eighty cells fill whole vectors.
    let Ok([values @ .., last]) = <&[u8; CELLS]>::try_from(cells) else {
        let symbol = |&value: &u8| if value > 9 { b'A' + value - 10 } else { spell(value) };
        return out.extend(cells.iter().map(symbol));
    };
    let mut text = *values;
    text.iter_mut().for_each(|cell| *cell = spell(*cell));
    out.extend_from_slice(&text);
    out.push(spell(*last));
}

/// The lines of a text, which may be a string whose line ends are written as `\n`.
pub fn lines(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let ends = memchr::memchr2_iter(b'\n', b'\\', text).filter_map(|at| match text[at..] {
        [b'\n', ..] => Some(at..at + 1),
        [_, b'n', ..] => Some(at..at + 2),
        _ => None,
    });
    let ends = ends.chain(std::iter::once(text.len()..text.len()));
    ends.scan(0, |start, end| Some(std::mem::replace(start, end.end)..end.start))
}

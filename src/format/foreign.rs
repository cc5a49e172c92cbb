//! Naming files that are something other than 9x9 Sudoku.

use memchr::memmem;

use super::cells;
use super::sample::{commonest, says_something};
use crate::batch::RecordError;
use crate::error::InputError;
use crate::grid::CELLS;

fn seems(what: &str, advice: &str) -> Result<(), InputError> {
    Err(InputError::whole(format!("this seems to be {what}; {advice}")))
}

/// Refuses archives, documents and the like by their first bytes. Some hold readable puzzles, which
/// must not be picked out of them.
pub fn refuse_container(text: &[u8], refuses_markup: bool) -> Result<(), InputError> {
    const EXPORT: &str = "export it as CSV first";
    const UNPACK: &str = "unpack it first (gzip and zstd are read directly)";
    let has = |part: &str| memmem::find(text, part.as_bytes()).is_some();
    match text {
        [b'P', b'K', 3 | 5, 4 | 6, ..] if has("xl/") || has("[Content_Types].xml") => {
            seems("an xlsx workbook, which is a zip archive", EXPORT)
        }
        [b'P', b'K', 3 | 5, 4 | 6, ..] if has(".npy") => seems(
            "an npz file, which is a zip archive",
            "unpack it, and name one of its .npy files",
        ),
        [b'P', b'K', 3 | 5, 4 | 6, ..] => seems("a zip archive", UNPACK),
        [b'B', b'Z', b'h', b'1'..=b'9', b'1', b'A', b'Y', ..] => {
            seems("binary data compressed with bzip2", UNPACK)
        }
        [0xfd, b'7', b'z', b'X', b'Z', ..] => seems("binary data compressed with xz", UNPACK),
        _ if text.get(257..262) == Some(b"ustar") && text[..257].contains(&0) => {
            seems("binary data in a tar archive", UNPACK)
        }
        _ if text.starts_with(b"version https://git-lfs") => {
            seems("a Git LFS pointer", "run `git lfs pull` to get the file itself")
        }
        _ if refuses_markup && is_markup(text.trim_ascii_start()) => {
            seems("XML or HTML", "extract the puzzles as text first")
        }
        _ if count_controls(text) * 16 > text.len().min(HEAD) => refuse_binary(text),
        _ => Ok(()),
    }
}

/// How much of a file is searched for signs of binary data.
const HEAD: usize = 4096;

fn count_controls(text: &[u8]) -> usize {
    text.iter().take(HEAD).filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count()
}

fn is_markup(text: &[u8]) -> bool {
    matches!(text, [b'<', b'?' | b'!', ..])
        || matches!(text, [b'<', b'a'..=b'z' | b'A'..=b'Z', ..])
            && (memmem::find(text, b"</").is_some() || memmem::find(text, b"/>").is_some())
}

/// Refuses a text with any control character, which is harmless where puzzles are found around it.
pub fn refuse_binary(text: &[u8]) -> Result<(), InputError> {
    let is_wide = |pair: &[u8; 2]| (pair[0] == 0) != (pair[1] == 0);
    match text.as_chunks::<2>().0.get(..16) {
        Some(pairs) if pairs.iter().all(is_wide) => {
            seems("UTF-16 without a byte-order mark, or binary data", "save it as UTF-8")
        }
        _ if count_controls(text) > 0 => seems("binary data", "only text is read"),
        _ => Ok(()),
    }
}

/// Refuses a file whose lines are mostly rows or grids of another size, pencilmarks or triples.
pub fn refuse_other_kind<'a>(lines: impl Iterator<Item = &'a [u8]>) -> Result<(), InputError> {
    /// This is settled long before a sample ends.
    const LINES: usize = 64;
    let lines: Vec<&[u8]> = lines.filter(|line| says_something(line)).take(LINES).collect();
    let measures: Vec<(usize, u32)> = lines.iter().filter_map(|line| measure(line)).collect();
    let symbols = commonest(measures.iter().map(|&(symbols, _)| symbols)).unwrap_or(0);
    let alike = || measures.iter().filter(|measure| measure.0 == symbols);
    let highest = alike().map(|&(_, highest)| highest).max().unwrap_or(0);
    let kind = match symbols {
        _ if alike().count() * 2 <= measures.len() => None,
        3 => are_triples(&lines.join(&b' ')).then_some(RecordError::Triples),
        // Each line may be a grid, or else one row of a grid.
        _ => of_measure(symbols, highest).or_else(|| {
            of_measure(symbols * symbols, highest)
                .filter(|_| symbols != 27 && alike().count() >= symbols)
        }),
    };
    kind.map_or(Ok(()), |kind| Err(InputError::whole(kind.to_string())))
}

/// What the text of one record or field is, if it is a known kind that is not read.
pub fn of_record(text: &[u8]) -> Option<RecordError> {
    let has_marks = |word: &[u8]| {
        word.iter().filter(|&&byte| byte != b'+').count() == CELLS
            && word.windows(2).any(|pair| matches!(pair, [b'+', b'1'..=b'9']))
    };
    let count = |key: &str| memmem::find_iter(text, key).count();
    match () {
        () if text.split(|&byte| !cells::is_cell(byte) && byte != b'+').any(has_marks) => {
            Some(RecordError::PlacedMarks)
        }
        () if count("row") + count("\"r\"") + count("\"x\"") >= 17 && count("{") >= 17 => {
            Some(RecordError::CellObjects)
        }
        () if text.len() > CELLS && are_triples(text) => Some(RecordError::Triples),
        () => measure(text)
            .filter(|&(symbols, _)| symbols != PENCILMARKS || text.len() > 2 * CELLS)
            .and_then(|(symbols, highest)| of_measure(symbols, highest)),
    }
}

/// Whether the digits of a text, taken by threes, name one cell after another in reading order.
fn are_triples(text: &[u8]) -> bool {
    let digits: Vec<u8> = text.iter().copied().filter(u8::is_ascii_digit).collect();
    let (triples, rest) = digits.as_chunks::<3>();
    rest.is_empty() && triples.len() >= 17 && triples.is_sorted_by(|a, b| a[..2] < b[..2])
}

const PENCILMARKS: usize = 9 * CELLS;

/// The kind of grid that has so many symbols, and this as its highest value.
const fn of_measure(symbols: usize, highest: u32) -> Option<RecordError> {
    Some(match (symbols, highest) {
        (PENCILMARKS, ..=9) => RecordError::Pencilmarks,
        (16, 1..=4) | (36, 1..=6) | (144 | 256 | 625, 10..) => {
            RecordError::OtherSize(symbols.isqrt() as u8)
        }
        _ => return None,
    })
}

/// How many cells of any Sudoku a text seems to hold, and the highest value among them.
fn measure(text: &[u8]) -> Option<(usize, u32)> {
    let value =
        |byte: u8| if cells::is_blank(byte) { Some(0) } else { char::from(byte).to_digit(36) };
    let is_word = |word: &&[u8]| {
        word.iter().all(|byte| cells::is_cell(*byte) || matches!(byte, b'A'..=b'Y' | b'a'..=b'g'))
    };
    let parts = cells::lines(text).flat_map(|line| text[line].split(|&byte| value(byte).is_none()));
    let words: Vec<&[u8]> = parts
        .filter(|word| !(word.is_empty() || word.len() > 4 && cells::is_border(word)))
        .filter(is_word)
        .collect();
    let longest = *words.iter().max_by_key(|word| word.len())?;
    let packed =
        |text: &[u8]| (text.len(), text.iter().filter_map(|&byte| value(byte)).max().unwrap_or(0));
    let are_candidates = |word: &&[u8]| {
        word.iter().all(|byte| matches!(byte, b'1'..=b'9')) && word.is_sorted_by(|a, b| a < b)
    };
    Some(match longest.len() {
        _ if words.iter().any(|word| word.len() == CELLS) => (CELLS, 9),
        length @ 16.. if words.len() != length => packed(longest),
        2..=9 if matches!(words.len(), 9 | CELLS) && words.iter().all(are_candidates) => {
            (PENCILMARKS, 9)
        }
        2 if words.iter().any(|word| word.len() == 1) || words.len() > 8 => {
            let number = |word: &&[u8]| {
                word.iter()
                    .filter_map(|&byte| value(byte))
                    .fold(0, |number, digit| number * 10 + digit)
            };
            (words.len(), words.iter().map(number).max().unwrap_or(0))
        }
        _ => packed(&words.concat()),
    })
}

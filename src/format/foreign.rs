//! Naming files that are something other than 9x9 Sudoku.

use memchr::memmem;

use super::cells;
use super::sample::{commonest, says_something};
use crate::error::InputError;
use crate::grid::CELLS;

fn seems(what: &str, advice: &str) -> Result<(), InputError> {
    Err(InputError::whole(format!("this seems to be {what}; {advice}")))
}

/// Refuses archives, documents and the like by their first bytes. Some hold readable puzzles, which
/// must not be picked out of them.
pub fn refuse_container(text: &[u8]) -> Result<(), InputError> {
    const EXPORT: &str = "export it as CSV first";
    const UNPACK: &str = "unpack it first (gzip and zstd are read directly)";
    let has = |part: &str| memmem::find(text, part.as_bytes()).is_some();
    match text {
        [b'P', b'A', b'R', b'1', ..] => seems("a Parquet file", EXPORT),
        [b'P', b'K', 3 | 5, 4 | 6, ..] if has("xl/") || has("[Content_Types].xml") => {
            seems("an xlsx workbook, which is a zip archive", EXPORT)
        }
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
        _ if is_markup(text.trim_ascii_start()) => {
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

/// Refuses a file whose lines are mostly rows or grids of another size, or pencilmarks.
pub fn refuse_other_size<'a>(lines: impl Iterator<Item = &'a [u8]>) -> Result<(), InputError> {
    /// This is settled long before a sample ends.
    const LINES: usize = 64;
    let measures: Vec<Measure> =
        lines.filter(|line| says_something(line)).take(LINES).filter_map(measure).collect();
    let Some(symbols) = commonest(measures.iter().map(|measure| measure.symbols)) else {
        return Ok(());
    };
    let alike = || measures.iter().filter(|measure| measure.symbols == symbols);
    let (lines, highest) =
        (alike().count(), alike().map(|measure| measure.highest).max().unwrap_or(0));
    let side = match (symbols, highest) {
        _ if lines * 2 <= measures.len() => return Ok(()),
        (PENCILMARKS, ..=9) => {
            return seems(
                "pencilmarks (729 characters, or lists of candidates)",
                "only 81-cell grids are read",
            );
        }
        (16, 1..=4) => 4,
        (36, 1..=6) => 6,
        (256, 10..) => 16,
        (625, 10..) => 25,
        (4, 1..=4) | (6, 1..=6) | (12 | 16 | 25, 10..) if lines >= symbols => symbols,
        _ => return Ok(()),
    };
    seems(&format!("{side}x{side} Sudoku"), "only 9x9 is read")
}

const PENCILMARKS: usize = 9 * CELLS;

/// How many cells of any Sudoku a line seems to hold, and the highest value among them.
struct Measure {
    symbols: usize,
    highest: u32,
}

fn measure(line: &[u8]) -> Option<Measure> {
    let value =
        |byte: u8| if cells::is_blank(byte) { Some(0) } else { char::from(byte).to_digit(36) };
    let is_word = |word: &&[u8]| {
        word.iter().all(|byte| cells::is_cell(*byte) || matches!(byte, b'A'..=b'Y' | b'a'..=b'g'))
    };
    let parts = line.split(|&byte| value(byte).is_none());
    let words: Vec<&[u8]> = parts.filter(|word| !word.is_empty()).filter(is_word).collect();
    let longest = *words.iter().max_by_key(|word| word.len())?;
    let packed = |text: &[u8]| Measure {
        symbols: text.len(),
        highest: text.iter().filter_map(|&byte| value(byte)).max().unwrap_or(0),
    };
    let is_number = |word: &[u8]| word.iter().all(|byte| matches!(byte, b'1'..=b'9'));
    Some(match longest.len() {
        _ if words.iter().any(|word| word.len() == CELLS) => Measure { symbols: CELLS, highest: 9 },
        16.. => packed(longest),
        3..=9
            if words.len() == 9 && words.iter().all(|word| is_number(word) && word.is_sorted()) =>
        {
            Measure { symbols: PENCILMARKS, highest: 9 }
        }
        2 if words.iter().any(|word| word.len() == 1) || words.len() > 8 => {
            let number = |word: &&[u8]| {
                word.iter()
                    .filter_map(|&byte| value(byte))
                    .fold(0, |number, digit| number * 10 + digit)
            };
            Measure { symbols: words.len(), highest: words.iter().map(number).max().unwrap_or(0) }
        }
        _ => packed(&words.concat()),
    })
}

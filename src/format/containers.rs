//! Naming files that are not plain text: archives, documents and binary data.

use memchr::memmem;

use crate::error::InputError;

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
        _ if count_controls(text) > 0 => {
            seems("binary data", "only text, npy and Parquet files are read")
        }
        _ => Ok(()),
    }
}

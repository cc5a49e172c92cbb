//! The lines that hold no cells: borders, comments, and the words for a failed record.

use memchr::{memchr_iter, memchr2_iter};

/// The lines that stand for failed records in output.
pub const NO_SOLUTION: &str = "no solution";
pub const MULTIPLE: &str = "multiple solutions";
pub const GAVE_UP: &str = "gave up";
pub const INVALID: &str = "invalid";

/// Whether a line is drawn of rules, corners and spaces alone. An empty line is not.
pub fn is_border(line: &[u8]) -> bool {
    let mut rest = line.trim_ascii();
    let (drawn, mut has_dash, mut has_rule) = (!rest.is_empty(), None, None);
    let has_three_dashes = || memchr_iter(b'-', line).any(|at| line[at..].starts_with(b"---"));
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
            [b':' | b'\'', rest @ ..] if *has_dash.get_or_insert_with(|| line.contains(&b'-')) => {
                rest
            }
            [b'.', rest @ ..] if *has_rule.get_or_insert_with(has_three_dashes) => rest,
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

pub fn is_failure(line: &[u8]) -> bool {
    [NO_SOLUTION, MULTIPLE, GAVE_UP, INVALID]
        .iter()
        .any(|words| line.trim_ascii().eq_ignore_ascii_case(words.as_bytes()))
}

/// Where a comment starts within a line, or else its length.
pub fn comment_start(line: &[u8]) -> usize {
    let mut marks = memchr2_iter(b'#', b'/', line);
    marks.find(|&at| is_comment(&line[at..])).unwrap_or(line.len())
}

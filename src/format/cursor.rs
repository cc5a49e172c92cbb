//! A place in a piece of text, and lines that end in LF, CRLF or a bare CR.

use memchr::{memchr2, memchr2_iter, memrchr2};

/// What comes after a piece of text. It fills a word, since copying the padding of a [`Cursor`]
/// stalls the processor once for each record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(usize)]
pub enum Edge {
    /// More text, perhaps of the same record or line.
    Open,
    /// The end of the file.
    #[default]
    End,
}

impl Edge {
    pub const fn of(is_end: bool) -> Self {
        if is_end { Self::End } else { Self::Open }
    }
}

/// A byte offset, and how many line ends lie before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub at: usize,
    pub line: usize,
}

/// A reader's place in a piece of text. Copying it looks ahead.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub text: &'a [u8],
    pub position: Position,
    pub edge: Edge,
}

/// One line without its line end.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a [u8],
    pub start: Position,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a [u8], edge: Edge) -> Self {
        Self { text, position: Position::default(), edge }
    }

    #[inline(always)]
    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.position.at..]
    }

    /// Whether the text may go on within a record or a line.
    #[inline(always)]
    pub fn is_open(&self) -> bool {
        self.edge == Edge::Open
    }

    /// Moves past a byte-order mark, such as joining files leaves. Returns whether there was one.
    #[inline(always)]
    pub fn skip_byte_order_mark(&mut self) -> bool {
        let is_mark = matches!(self.rest(), [0xef, 0xbb, 0xbf, ..]);
        self.position.at += 3 * usize::from(is_mark);
        is_mark
    }

    /// Takes the next line, unless the text has ended or might cut it short.
    #[inline]
    pub fn next_line(&mut self) -> Option<Line<'a>> {
        let (rest, start) = (self.rest(), self.position);
        let length = memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        (!rest.is_empty() && self.finish_line(start.at + length))
            .then(|| Line { text: &rest[..length], start })
    }

    /// Moves past the line end at `end`. Fails if there is none, or if it might be cut short.
    #[inline(always)]
    pub fn finish_line(&mut self, end: usize) -> bool {
        let length = match &self.text[end..] {
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            [] | [b'\r'] if self.is_open() => return false,
            [b'\r', ..] => 1,
            [] => 0,
            _ => return false,
        };
        self.position = Position { at: end + length, line: self.position.line + 1 };
        true
    }

    /// Moves on to `end`, which does not split a CRLF, counting the line ends on the way.
    pub fn move_to(&mut self, end: usize) {
        let passed = &self.text[self.position.at..end];
        let ends =
            memchr2_iter(b'\n', b'\r', passed).filter(|&at| !passed[at..].starts_with(b"\r\n"));
        self.position = Position { at: end, line: self.position.line + ends.count() };
    }

    /// Moves past bytes of a kind, but not past a CR that an LF may yet follow.
    pub fn skip_while(&mut self, skipped: impl Fn(u8) -> bool) {
        let rest = self.rest();
        let length = rest.iter().take_while(|&&byte| skipped(byte)).count();
        let undecided = self.is_open() && length == rest.len() && rest.ends_with(b"\r");
        self.move_to(self.position.at + length - usize::from(undecided));
    }
}

/// The length of the whole lines at the start of a text that goes on.
pub fn whole_lines(text: &[u8]) -> usize {
    memrchr2(b'\n', b'\r', text.strip_suffix(b"\r").unwrap_or(text)).map_or(0, |end| end + 1)
}

/// Ends the last line of a text, as the last line of a file may lack its line end.
#[inline]
pub fn end_line(text: &mut Vec<u8>) {
    if !matches!(text.last(), None | Some(b'\n' | b'\r')) {
        text.push(b'\n');
    }
}

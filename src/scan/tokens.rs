//! Cutting text into cells, words and line ends. Gaps and markup yield nothing.
//!
//! The text may be a string of JSON or a field of CSV as it stands in its file, escapes and all, so
//! that the place of every cell is a place in the file.

use std::ops::Range;

use super::notation::Notation;

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// One cell: a symbol, a separated number, or `null` or `""` in a list.
    Cell(u8),
    /// Several cells, with a character for each.
    Run,
    /// Either of those: `*5*` may be a 5 in italics, or a 5 between two blanks.
    Marked(u8),
    /// A word, or any other character that is neither a cell nor a gap.
    Word,
    /// A closing bracket, which no row can span.
    Close,
    LineEnd,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub place: Range<usize>,
}

/// The tokens of a text. Cloning it looks ahead.
#[derive(Clone)]
pub struct Tokens<'a> {
    notation: &'a Notation,
    text: &'a [u8],
    pub at: usize,
    /// Whether a list is open that holds only cells so far. A line end is then a gap.
    is_in_list: bool,
    has_strings: bool,
    /// Where the list's latest element starts, as long as it holds no token.
    element: Option<usize>,
}

/// A run of so many cells is a grid, whole or damaged, even where it touches a label.
const LONG_RUN: usize = 41;

impl Notation {
    pub(super) fn tokens<'a>(&'a self, text: &'a [u8]) -> Tokens<'a> {
        Tokens { notation: self, text, at: 0, is_in_list: false, has_strings: false, element: None }
    }

    /// The value of a text that is exactly one cell, such as `5`, `12`, `3.0`, `-1` or `NA`. It may
    /// be too high for the size.
    #[inline]
    pub fn single(&self, word: &[u8]) -> Option<u8> {
        if let [byte] = *word {
            return self.value(byte);
        }
        match self.tokens(word).next()? {
            Token { kind: Kind::Cell(value) | Kind::Marked(value), place }
                if place.len() == word.len() =>
            {
                Some(value)
            }
            _ => None,
        }
    }

    /// Whether a text holds nothing but gaps and brackets.
    pub fn is_empty(&self, text: &[u8]) -> bool {
        self.tokens(text).all(|token| matches!(token.kind, Kind::Close | Kind::LineEnd))
    }

    /// The character of the first blank in a text, unless a word comes before it.
    pub fn first_blank(&self, text: &[u8]) -> Option<u8> {
        let mut tokens = self.tokens(text).take_while(|token| token.kind != Kind::Word);
        tokens.find_map(|Token { kind, place }| match kind {
            Kind::Cell(0) if place.len() > 1 => Some(b'0'),
            Kind::Cell(1..) => None,
            _ => text[place].iter().copied().find(|&byte| self.is_blank(byte)),
        })
    }

    /// The value of one symbol, or above 9x9 of a number with two digits.
    fn bare_value(&self, word: &[u8]) -> Option<u8> {
        match *word {
            [byte] => self.value(byte),
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] if self.size() > 9 => {
                Some((tens - b'0') * 10 + ones - b'0' + u8::from(self.symbols.start_at_zero()))
            }
            _ => None,
        }
    }

    /// The value and the length of a number like `3.0` or `3.000e+00` that a text starts with.
    fn float(&self, text: &[u8]) -> Option<(u8, usize)> {
        let digits = |from: usize| {
            from + text[from..].iter().take_while(|byte| byte.is_ascii_digit()).count()
        };
        let point = digits(usize::from(text[0] == b'-'));
        if !(1..=2).contains(&point) || text.get(point) != Some(&b'.') {
            return None;
        }
        let fraction = point + 1..digits(point + 1);
        let end = match text[fraction.end..] {
            [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => digits(fraction.end + 2),
            _ if text[fraction.clone()].iter().all(|&digit| digit == b'0') => fraction.end,
            _ => return None,
        };
        let goes_on = text.get(end).is_some_and(|&next| self.is_in_word(next));
        if fraction.is_empty() || goes_on || self.symbols.start_at_zero() {
            return None;
        }
        let number: f64 = str::from_utf8(&text[..end]).ok()?.parse().ok()?;
        let is_cell = number == -1.0 || number < 100.0 && f64::from(number as u8) == number;
        is_cell.then_some((number as u8, end))
    }

    /// The cells of a run that is a whole row or grid with a few marks around it, such as emphasis
    /// or a full stop. If a puzzle with blanks is all of `text`, it needs marks on both sides, since
    /// a mark on one side may be a cell too many.
    fn unmarked(&self, run: &[u8], text: &[u8]) -> Option<Range<usize>> {
        let has_room = |cells: &usize| (cells + 1..=cells + 8).contains(&run.len());
        let cells = [self.size(), self.cells()].into_iter().find(has_room)?;
        if run.len().is_multiple_of(self.size()) && run[0] != b'*' {
            return None;
        }
        let is_mark = |byte: &u8| !byte.is_ascii_alphanumeric();
        let marks = run.iter().take_while(|byte| is_mark(byte)).count();
        let is_bare_grid = cells == self.cells() && text.trim_ascii() == run;
        [marks, 2, 0].into_iter().map(|start| start..start + cells).find(|inner| {
            let Some(core) = run.get(inner.clone()) else { return false };
            let (before, after) = (&run[..inner.start], &run[inner.end..]);
            let is_complete = || !core.iter().any(|&byte| self.is_blank(byte));
            before.iter().chain(after).all(|byte| is_mark(byte) && !core.contains(byte))
                && (!is_bare_grid || !before.is_empty() && !after.is_empty() || is_complete())
        })
    }
}

/// The part of a word that its emphasis and its full stop leave.
pub fn core(word: &[u8]) -> Range<usize> {
    let is_emphasis = |byte: &&u8| matches!(byte, b'*' | b'_');
    let word = word.strip_suffix(b".").unwrap_or(word);
    let start = word.iter().take_while(is_emphasis).count();
    let end = word.len() - word.iter().rev().take_while(is_emphasis).count();
    if start < end { start..end } else { 0..word.len() }
}

/// The length of a character that draws a box, as it is or as JSON escapes it.
pub const fn box_character(text: &[u8]) -> Option<usize> {
    match text {
        [0xe2, 0x94 | 0x95, _, ..] => Some(3),
        [b'\\', b'u', b'2', b'5', b'0'..=b'7', _, ..] => Some(6),
        _ => None,
    }
}

/// The length of a command of LaTeX after its backslash, with the arguments that hold no cells.
fn latex_command(text: &[u8]) -> Option<usize> {
    let mut length = text.iter().take_while(|byte| byte.is_ascii_lowercase()).count();
    let arguments = match &text[..length] {
        [] | [_] | [_, _] => return None,
        b"begin" => 2,
        name => usize::from(name == b"end" || name.ends_with(b"color")),
    };
    for _ in 0..arguments {
        let closing = text[length..].iter().take(128).position(|&byte| byte == b'}');
        length += closing.filter(|_| text[length] == b'{').map_or(0, |closing| closing + 1);
    }
    Some(length)
}

/// The length of a tag such as `<td>` or `</answer>`.
fn tag(text: &[u8]) -> Option<usize> {
    let is_in_name = |byte: &&u8| byte.is_ascii_alphabetic() || b"/_ ".contains(byte);
    let end = 1 + text[1..].iter().take_while(is_in_name).count();
    (end > 1 && text.get(end) == Some(&b'>')).then_some(end + 1)
}

/// A character beyond ASCII is a word, unless it is a space, a comma, a bullet or a byte-order mark.
fn kind_of_wide(character: Option<char>) -> Option<Kind> {
    let is_gap = |own: char| own.is_whitespace() || matches!(own, '，' | '、' | '•' | '\u{feff}');
    (!character.is_some_and(is_gap)).then_some(Kind::Word)
}

/// What stands at the start of a text that starts with no cell and no word, and its length.
/// `None` is a gap.
#[inline]
fn punctuation(text: &[u8]) -> (Option<Kind>, usize) {
    match text {
        [
            b' ' | b'\t' | b',' | b';' | b'|' | b'/' | b'!' | b'=' | b'+' | b'&' | b'$' | b'`',
            ..,
        ]
        | [b'[' | b'(' | b'{' | b'}' | b'\'' | b'"' | 0xa0, ..] => (None, 1),
        [b']' | b')', ..] => (Some(Kind::Close), 1),
        [b'\r', b'\n', ..] => (Some(Kind::LineEnd), 2),
        [b'\r' | b'\n', ..] => (Some(Kind::LineEnd), 1),
        [0xe2 | b'\\', ..] if box_character(text).is_some() => {
            (None, box_character(text).unwrap_or(1))
        }
        [b'\\', b'u', code @ ..] if code.len() >= 4 && code[0].is_ascii_hexdigit() => {
            let code = str::from_utf8(&code[..4]).map(|digits| u32::from_str_radix(digits, 16));
            (kind_of_wide(code.ok().and_then(Result::ok).and_then(char::from_u32)), 6)
        }
        [b'\\', b'n', ..] => (Some(Kind::LineEnd), 2),
        [b'\\', rest @ ..] => match (latex_command(rest), rest) {
            (Some(length), _) => (None, 1 + length),
            (None, [b'r' | b't' | b'[' | b']' | b'(' | b')', ..]) => (None, 2),
            (None, _) => (None, 1),
        },
        [b'<', ..] => tag(text).map_or((Some(Kind::Word), 1), |length| (None, length)),
        [0xc0..=0xff, rest @ ..] => {
            let length = 1 + rest.iter().take_while(|byte| matches!(byte, 0x80..0xc0)).count();
            let character = str::from_utf8(&text[..length]).ok().and_then(|own| own.chars().next());
            (kind_of_wide(character), length)
        }
        _ => (Some(Kind::Word), 1),
    }
}

impl Tokens<'_> {
    /// Reads the word of cells, letters and digits that starts here.
    #[inline(never)]
    fn word(&mut self) -> Token {
        let (notation, start) = (self.notation, self.at);
        let rest = &self.text[start..];
        let length = rest.iter().take_while(|&&byte| notation.is_in_word(byte)).count();
        let word = &rest[..length];
        let is_packed = word.iter().all(|&byte| notation.is_cell(byte));
        let number =
            notation.float(rest).or(notation.bare_value(word).map(|value| (value, length)));
        let (kind, length) = match (word, number) {
            (b"-1", _) if notation.shape.box_columns() == 2 => (Kind::Marked(0), length),
            (b"-1" | b"NA", _) => (Kind::Cell(0), length),
            (b"null" | b"None" | b"nan" | b"NaN", _) if self.is_in_list => (Kind::Cell(0), length),
            (_, Some((value, length))) => (Kind::Cell(value), length),
            _ if !is_packed => self.part_with_letters(word),
            (b"..", _) => (Kind::Run, length),
            _ => (notation.bare_value(&word[core(word)]).map_or(Kind::Run, Kind::Marked), length),
        };
        self.at += length;
        let inner = (kind == Kind::Run).then(|| notation.unmarked(&word[..length], self.text));
        let inner = inner.flatten().unwrap_or(0..length);
        Token { kind, place: start + inner.start..start + inner.end }
    }

    /// The first part of a word that has letters: all of it, unless it is a grid with a short label.
    fn part_with_letters(&self, word: &[u8]) -> (Kind, usize) {
        const LONGEST_LABEL: usize = 16;
        if word.len() <= LONG_RUN {
            return (Kind::Word, word.len());
        }
        // A grid that starts early enough and is long enough lies over this place.
        let (before, after) = word.split_at(LONGEST_LABEL);
        let is_cell = |byte: &&u8| self.notation.is_cell(**byte);
        let start = LONGEST_LABEL - before.iter().rev().take_while(is_cell).count();
        let length = LONGEST_LABEL - start + after.iter().take_while(is_cell).count();
        match start {
            _ if length < LONG_RUN || word.len() - length > LONGEST_LABEL => {
                (Kind::Word, word.len())
            }
            0 => (Kind::Run, length),
            _ => (Kind::Word, start),
        }
    }

    /// Whether a line end at this place only lays out a list. In a list of strings, any other lies
    /// within a string, where it ends a row.
    fn lays_out_list(&self, at: usize) -> bool {
        const LONGEST_INDENT: usize = 64;
        let follows_element = || {
            matches!(
                self.text[at.saturating_sub(LONGEST_INDENT)..at].trim_ascii_end(),
                [.., b'[' | b',' | b'"']
            )
        };
        self.is_in_list && (!self.has_strings || follows_element())
    }

    /// The empty string that ends here as an element of a list, if there is one.
    fn empty_string(&mut self) -> Option<Token> {
        let element = &self.text[self.element.take()?..self.at];
        let is_quote = |byte: &u8| matches!(byte, b'"' | b'\'');
        let (first, last) =
            (element.iter().position(is_quote)?, element.iter().rposition(is_quote)?);
        let start = self.at - element.len();
        let first = first - usize::from(element[..first].ends_with(b"\\"));
        (last > first + usize::from(element[first] == b'\\'))
            .then_some(Token { kind: Kind::Cell(0), place: start + first..start + last + 1 })
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    #[inline(always)]
    fn next(&mut self) -> Option<Token> {
        loop {
            let (start, byte) = (self.at, *self.text.get(self.at)?);
            if byte == b' ' {
                self.at += 1;
                continue;
            }
            if self.notation.is_in_word(byte) {
                let is_alone =
                    self.text.get(start + 1).is_none_or(|&next| !self.notation.is_in_word(next));
                self.element = None;
                if let Some(value) = self.notation.value(byte).filter(|_| is_alone) {
                    self.at += 1;
                    return Some(Token { kind: Kind::Cell(value), place: start..self.at });
                }
                let token = self.word();
                self.is_in_list &= token.kind != Kind::Word;
                return Some(token);
            }
            if matches!(byte, b',' | b']')
                && let Some(token) = self.empty_string()
            {
                return Some(token);
            }
            let (kind, length) = punctuation(&self.text[start..]);
            self.at += length;
            self.is_in_list |= byte == b'[';
            self.has_strings = byte != b'[' && (self.has_strings || byte == b'"');
            match kind {
                None if self.is_in_list && matches!(byte, b'[' | b',') => {
                    self.element = Some(self.at);
                }
                Some(Kind::LineEnd) if self.lays_out_list(start) => {}
                Some(kind) => {
                    (self.is_in_list, self.element) = (false, None);
                    return Some(Token { kind, place: start..self.at });
                }
                None => {}
            }
        }
    }
}

//! The size of the grids in a text, and the characters that stand for their digits.

use crate::grid::cell_value;
use crate::shape::Shape;

/// The characters that stand for the digits, smallest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symbols {
    bytes: [u8; Shape::MAX_SIZE],
    count: u8,
}

impl Symbols {
    pub const DIGITS: Self = Self::all(b"123456789ABCDEFGHIJKLMNOP");
    pub const FROM_ZERO: Self = Self::all(b"0123456789ABCDEFGHIJKLMNO");
    pub const LETTERS: Self = Self::all(b"ABCDEFGHIJKLMNOPQRSTUVWXY");

    const fn all(bytes: &[u8; Shape::MAX_SIZE]) -> Self {
        Self { bytes: *bytes, count: Shape::MAX_SIZE as u8 }
    }

    /// The symbols in a text, of which the first 25 count. `None` unless they are at least four
    /// different ASCII letters or digits.
    pub fn new(text: &str) -> Option<Self> {
        let given = &text.as_bytes()[..text.len().min(Shape::MAX_SIZE)];
        let is_new = |at: usize| !given[..at].contains(&given[at]);
        let mut bytes = [0; Shape::MAX_SIZE];
        bytes[..given.len()].copy_from_slice(given);
        let are_valid = given.iter().all(u8::is_ascii_alphanumeric) && (0..given.len()).all(is_new);
        (are_valid && given.len() >= 4).then_some(Self { bytes, count: given.len() as u8 })
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..usize::from(self.count)]
    }

    /// Those that a grid of this size uses, if there are enough.
    pub fn first(&self, size: usize) -> Option<&[u8]> {
        self.as_bytes().get(..size)
    }

    /// Whether a character is one of those that a grid of this size uses, in either case.
    pub fn has(&self, byte: u8, size: usize) -> bool {
        self.as_bytes().iter().take(size).any(|symbol| symbol.eq_ignore_ascii_case(&byte))
    }

    /// This blank, or `.` if it is one of the digits of a grid of this size.
    pub fn free_blank(&self, blank: u8, size: usize) -> u8 {
        if self.has(blank, size) { b'.' } else { blank }
    }

    /// Whether the digits up to 9 stand for themselves.
    #[inline(always)]
    pub fn are_plain(&self) -> bool {
        let plain = usize::from(self.count).min(9);
        self.bytes[..9] == *b"123456789" || self.bytes[..plain] == b"123456789"[..plain]
    }

    /// The character for a value, which is 0 for a blank.
    #[inline(always)]
    pub fn spell(&self, value: u8, blank: u8) -> u8 {
        self.bytes.get(usize::from(value).wrapping_sub(1)).copied().unwrap_or(blank)
    }

    /// The number that stands for a digit where cells are written as numbers.
    pub const fn number(&self, digit: u8) -> u8 {
        digit - self.start_at_zero() as u8
    }

    pub(super) const fn start_at_zero(&self) -> bool {
        self.bytes[0] == b'0'
    }

    pub(super) fn in_lower_case(mut self) -> Self {
        self.bytes.make_ascii_lowercase();
        self
    }
}

/// Whether a character is one of those that may stand for a blank.
#[inline(always)]
pub const fn is_blank(byte: u8) -> bool {
    matches!(cell_value(byte), Some(0))
}

/// How a text spells its grids.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notation {
    pub shape: Shape,
    pub symbols: Symbols,
    /// Whether digits above 9 are written as numbers, rather than as letters.
    pub has_numbers: bool,
    /// Whether a puzzle has nine characters for each cell. It is then read as 729 values.
    pub has_pencilmarks: bool,
    is_classic: bool,
    values: [u8; 256],
}

/// These stand in the table of values for a letter or digit that is no cell, and for any other byte.
const OTHER_LETTER: u8 = u8::MAX - 1;
const NOT_IN_WORD: u8 = u8::MAX;

impl Notation {
    /// Letters count in either case. A plain digit is a cell even if the size has no room for it,
    /// so that a grid with such a digit is found, and then refused.
    pub fn new(shape: Shape, symbols: Symbols) -> Self {
        let mut values = std::array::from_fn(|byte| match cell_value(byte as u8) {
            Some(value) if value == 0 || symbols.are_plain() => value,
            _ if (byte as u8).is_ascii_alphanumeric() => OTHER_LETTER,
            _ => NOT_IN_WORD,
        });
        for change_case in [u8::to_ascii_lowercase, u8::to_ascii_uppercase, u8::clone] {
            for (symbol, value) in symbols.as_bytes().iter().zip(1..=shape.size() as u8) {
                values[usize::from(change_case(symbol))] = value;
            }
        }
        let is_classic = shape == Shape::CLASSIC && symbols.are_plain();
        Self { shape, symbols, has_numbers: false, has_pencilmarks: false, is_classic, values }
    }

    pub fn with_pencilmarks(self, has_pencilmarks: bool) -> Self {
        Self { has_pencilmarks, ..self }
    }

    pub(super) fn with_numbers(self, has_numbers: bool) -> Self {
        Self { has_numbers, ..self }
    }

    /// Whether grids are 9x9 in plain digits, as the vector fast paths need.
    #[inline(always)]
    pub const fn is_classic(&self) -> bool {
        self.is_classic && !self.has_pencilmarks
    }

    #[inline(always)]
    pub const fn size(&self) -> usize {
        self.shape.size()
    }

    #[inline(always)]
    pub const fn cells(&self) -> usize {
        self.shape.cells()
    }

    /// The value of a character that is a cell. It is 0 for a blank.
    #[inline(always)]
    pub const fn value(&self, byte: u8) -> Option<u8> {
        match self.values[byte as usize] {
            OTHER_LETTER.. => None,
            value => Some(value),
        }
    }

    #[inline(always)]
    pub const fn is_cell(&self, byte: u8) -> bool {
        self.value(byte).is_some()
    }

    #[inline(always)]
    pub const fn is_blank(&self, byte: u8) -> bool {
        self.values[byte as usize] == 0
    }

    /// Whether a character is a cell, a letter or a digit.
    #[inline(always)]
    pub(super) const fn is_in_word(&self, byte: u8) -> bool {
        self.values[byte as usize] != NOT_IN_WORD
    }

    /// Reads a character into each cell, without a branch. False if one is not a blank or a digit
    /// of this size.
    #[inline]
    pub fn decode(&self, text: &[u8], cells: &mut [u8]) -> bool {
        let mut highest = 0;
        for (cell, &byte) in cells.iter_mut().zip(text) {
            *cell = self.values[usize::from(byte)];
            highest = highest.max(*cell);
        }
        usize::from(highest) <= self.size()
    }
}

impl Default for Notation {
    fn default() -> Self {
        Self::new(Shape::CLASSIC, Symbols::DIGITS)
    }
}

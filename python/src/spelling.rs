//! Grids as strings, with one character for each cell.

use ninefold::{Grid, Shape};

const USUAL: &[u8] = b"123456789ABCDEFGHIJKLMNOP";
const FROM_ZERO: &[u8] = b"0123456789ABCDEFGHIJKLMNO";
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXY";
/// Each of these is a blank, unless it is a digit.
const BLANKS: &[u8] = b"0._?*-xX";
/// Stands for a character that is neither a digit nor a blank.
const NO_CELL: u8 = u8::MAX;

/// The characters that some strings use for the digits and for a blank.
#[derive(Clone, Copy)]
pub struct Spelling {
    shape: Shape,
    /// The blank, and then the digits.
    symbols: [u8; Shape::MAX_SIZE + 1],
    values: [u8; 256],
}

impl Spelling {
    /// The spelling of some strings: `1-9` and then `A-P`, or letters from `A`. Above 9x9 the
    /// digits start at `0` if the highest usual digit is absent, and either another mark is the
    /// blank or every string is a full grid. The first blank and the case of the letters are kept.
    pub fn of<T: AsRef<str>>(shape: Shape, texts: impl Iterator<Item = T>) -> Self {
        let size = shape.size();
        let (mut is_used, mut marks) = ([false; 256], Vec::new());
        let mut zeros_fill_a_digit = size > 9;
        for text in texts {
            zeros_fill_a_digit = zeros_fill_a_digit && text.as_ref().matches('0').count() == size;
            for byte in text.as_ref().trim().bytes() {
                if !std::mem::replace(&mut is_used[usize::from(byte)], true) {
                    marks.push(byte);
                }
            }
            // At 9x9 only the blank is in question.
            if shape == Shape::CLASSIC && marks.iter().any(|mark| BLANKS.contains(mark)) {
                break;
            }
        }
        let uses = |any: &[u8]| marks.iter().any(|mark| any.contains(&mark.to_ascii_uppercase()));
        let zero_is_a_digit = uses(b"0")
            && !uses(&USUAL[size - 1..size])
            && (zeros_fill_a_digit || uses(&BLANKS[1..]));
        let digits = match size {
            9 => USUAL,
            _ if uses(b"ABCDEFGHIJKLMNOP") && !uses(&USUAL[..9]) => LETTERS,
            10.. if zero_is_a_digit => FROM_ZERO,
            _ => USUAL,
        };
        let mut spelling =
            Self { shape, symbols: [b'.'; Shape::MAX_SIZE + 1], values: [NO_CELL; 256] };
        BLANKS.iter().for_each(|&blank| spelling.values[usize::from(blank)] = 0);
        let is_lower = marks.iter().any(|&mark| matches!(mark, b'a'..=b'p'));
        for (value, &upper) in (1..).zip(&digits[..size]) {
            let lower = upper.to_ascii_lowercase();
            spelling.symbols[usize::from(value)] = if is_lower { lower } else { upper };
            (spelling.values[usize::from(upper)], spelling.values[usize::from(lower)]) =
                (value, value);
        }
        let blank = marks.iter().find(|&&mark| spelling.values[usize::from(mark)] == 0);
        spelling.symbols[0] = blank.copied().unwrap_or(b'.');
        spelling
    }

    /// The same digits, with the blank that other strings use first.
    pub fn with_blank_of<T: AsRef<str>>(mut self, mut texts: impl Iterator<Item = T>) -> Self {
        let is_blank = |&mark: &u8| self.values[usize::from(mark)] == 0;
        self.symbols[0] =
            texts.find_map(|text| text.as_ref().bytes().find(is_blank)).unwrap_or(b'.');
        self
    }

    /// The characters of the digits, smallest first.
    pub fn digits(&self) -> &str {
        str::from_utf8(&self.symbols[1..=self.shape.size()]).expect("the symbols are ASCII")
    }

    /// Appends the cells of a text, or says why it is not a grid.
    pub fn parse(&self, text: &str, cells: &mut Vec<u8>) -> Result<(), String> {
        if self.shape == Shape::CLASSIC {
            cells.extend_from_slice(
                text.parse::<Grid>().map_err(|error| error.to_string())?.values(),
            );
            return Ok(());
        }
        let (size, length) = (self.shape.size(), text.chars().count());
        if length != self.shape.cells() {
            return Err(format!("expected {} cells, found {length}", self.shape.cells()));
        }
        for (cell, found) in text.chars().enumerate() {
            match u8::try_from(found).map_or(NO_CELL, |byte| self.values[usize::from(byte)]) {
                NO_CELL => {
                    let (row, column) = (cell / size + 1, cell % size + 1);
                    return Err(format!(
                        "{found:?} at r{row}c{column} is neither a digit nor a blank"
                    ));
                }
                value => cells.push(value),
            }
        }
        Ok(())
    }

    #[inline]
    pub fn spell(&self, cells: &[u8], text: &mut [u8]) {
        for (symbol, &value) in text.iter_mut().zip(cells) {
            *symbol = self.symbols[usize::from(value)];
        }
    }
}

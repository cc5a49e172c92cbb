//! Grids as strings, with one character for each cell.

use ninefold::{AnySize, Grid, Shape};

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
    /// The spelling of some strings. Their digits are detected as those of a file are, except that
    /// 9x9 always has 1 to 9. The blank is the first one that they use.
    pub fn of<T: AsRef<str>>(shape: Shape, texts: impl Iterator<Item = T> + Clone) -> Self {
        let digits = match shape {
            Shape::CLASSIC => "123456789".into(),
            _ => AnySize::symbols_in(shape, texts.clone()),
        };
        let mut spelling =
            Self { shape, symbols: [b'.'; Shape::MAX_SIZE + 1], values: [NO_CELL; 256] };
        BLANKS.iter().for_each(|&blank| spelling.values[usize::from(blank)] = 0);
        for (value, digit) in (1..).zip(digits.bytes()) {
            spelling.symbols[usize::from(value)] = digit;
            spelling.values[usize::from(digit.to_ascii_uppercase())] = value;
            spelling.values[usize::from(digit.to_ascii_lowercase())] = value;
        }
        spelling.with_blank_of(texts)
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

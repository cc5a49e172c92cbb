//! What the header of an array says, and whether that is an array of grids.

use npyz::{DType, NpyHeader, Order};

use super::numbers::NumberType;
use crate::error::{InputError, printable};
use crate::shape::Shape;

pub const MAGIC: &[u8] = b"\x93NUMPY";

/// The longest header that NumPy itself reads, with the bytes before it.
pub const LONGEST_HEADER: usize = 10_000 + 12;

/// The header of an array of grids.
#[derive(Clone)]
pub struct Header {
    /// Its own size in bytes.
    pub size: usize,
    pub rows: u64,
    pub numbers: NumberType,
    /// The array's shape without its first length, such as (81) or (2, 9, 9).
    pub row_shape: Vec<u64>,
    /// The number of rows in a grid.
    pub side: usize,
    /// Whether each row holds a puzzle and its solution.
    pub has_pairs: bool,
    /// Whether the first cells of all grids come first, then the next cells, and so on.
    pub is_fortran: bool,
}

impl Header {
    /// Reads the header at the start of a file. The size of its array fits a `u64`.
    pub fn parse(start: &[u8]) -> Result<Self, InputError> {
        let (before, text) = split(start)?;
        refuse_extremes(text)?;
        let header = NpyHeader::from_reader(start).map_err(|error| {
            // The parser's message goes on to draw the place of the error.
            let error = error.to_string();
            corrupt(error.split([':', '\n']).next().unwrap_or_default())
        })?;
        let DType::Plain(name) = header.dtype() else { return Err(structured()) };
        let numbers = NumberType::new(name)?;
        let (&rows, row_shape) = header.shape().split_first().unwrap_or((&0, &[]));
        let pair = row_shape.strip_prefix(&[2]);
        let side = match *pair.unwrap_or(row_shape) {
            [cells] if cells.isqrt().pow(2) == cells => cells.isqrt(),
            [height, width] if height == width => height,
            _ => 0,
        };
        let shape = usize::try_from(side).ok().and_then(Shape::of_size).ok_or_else(|| {
            InputError::whole(format!(
                "the array has the shape {}, but 9x9 grids need (N, 81) or (N, 9, 9), and pairs of puzzle and solution need (N, 2, 81) or (N, 2, 9, 9); the same pattern holds for other sizes",
                spell_shape(header.shape())
            ))
        })?;
        Ok(Self {
            size: before + text.len(),
            rows,
            numbers,
            row_shape: row_shape.to_vec(),
            side: shape.size(),
            has_pairs: pair.is_some(),
            is_fortran: header.order() == Order::Fortran,
        })
    }

    /// The numbers in one grid.
    pub const fn cells(&self) -> usize {
        self.side * self.side
    }

    /// The bytes of one row.
    pub const fn row_size(&self) -> usize {
        (1 + self.has_pairs as usize) * self.cells() * self.numbers.size()
    }

    /// Where in its row a number belongs that has this place in Fortran order, in which the first
    /// index changes fastest.
    pub fn place_in_row(&self, fortran_place: usize) -> usize {
        let lengths = self.row_shape.iter().map(|&length| length as usize);
        let step = |(place, rest), length| (place * length + rest % length, rest / length);
        lengths.fold((0, fortran_place), step).0
    }
}

/// The header of an array in C order, byte for byte as NumPy writes it.
pub fn spell_header(type_name: &str, rows: u64, row_shape: &[u64]) -> Vec<u8> {
    /// This leaves room for any count, and the numbers start at a multiple of 64.
    const LENGTH: u8 = 118;
    let shape = spell_shape(&[&[rows], row_shape].concat());
    let text = format!("{{'descr': '{type_name}', 'fortran_order': False, 'shape': {shape}, }}");
    let padded = format!("{text:width$}\n", width = usize::from(LENGTH) - 1);
    [MAGIC, &[1, 0, LENGTH, 0], padded.as_bytes()].concat()
}

fn spell_shape(shape: &[u64]) -> String {
    let lengths: Vec<String> = shape.iter().map(u64::to_string).collect();
    format!("({}{})", lengths.join(", "), if shape.len() == 1 { "," } else { "" })
}

/// How many bytes come before the header's text, and that text. The parser would allocate whatever
/// length the file claims, so this is checked first.
fn split(start: &[u8]) -> Result<(usize, &[u8]), InputError> {
    let truncated = || InputError::whole("the npy file is truncated within its header");
    let (before, length) = match *start.get(MAGIC.len()..).unwrap_or_default() {
        [1, 0, a, b, ..] => (10, usize::from(u16::from_le_bytes([a, b]))),
        [2 | 3, 0, a, b, c, d, ..] => (12, u32::from_le_bytes([a, b, c, d]) as usize),
        [major, minor, _, _, _, _, ..] => {
            return Err(corrupt(&format!("it has the unknown version {major}.{minor}")));
        }
        _ => return Err(truncated()),
    };
    if length > LONGEST_HEADER - before {
        return Err(corrupt(&format!("it claims to be {length} bytes long")));
    }
    Ok((before, start.get(before..before + length).ok_or_else(truncated)?))
}

/// The parser takes exponential time over nested brackets, and multiplies the shape unchecked.
fn refuse_extremes(text: &[u8]) -> Result<(), InputError> {
    if text.contains(&b'[') {
        return Err(structured());
    }
    if text.iter().filter(|byte| b"({".contains(byte)).count() > 4 {
        return Err(corrupt("it has too many brackets"));
    }
    let text = String::from_utf8_lossy(text);
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    let mut lengths = words.filter(|word| word.starts_with(|first: char| first.is_ascii_digit()));
    let size = lengths
        .try_fold(16, |size: u64, length| size.checked_mul(length.parse::<u64>().ok()?.max(2)));
    size.map(drop).ok_or_else(|| corrupt("no file could hold an array of its shape"))
}

fn corrupt(cause: &str) -> InputError {
    InputError::whole(format!("the npy header is corrupt: {}", printable(cause)))
}

fn structured() -> InputError {
    InputError::whole("the array has a structured type; save the field with the grids on its own")
}

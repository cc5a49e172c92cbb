//! What the header of an array says, and whether that is an array of grids.

use npyz::{DType, NpyHeader, Order};

use super::numbers::NumberType;
use crate::error::{InputError, printable};
use crate::format::Storage;
use crate::grid::CELLS;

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
    /// Whether the shape is (N, 9, 9) rather than (N, 81).
    pub is_square: bool,
    /// Whether the first cells of all grids come first, then the next cells, and so on.
    pub is_fortran: bool,
}

impl Storage for Header {}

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
        let (rows, is_square) = match *header.shape() {
            [rows, 81] => (rows, false),
            [rows, 9, 9] => (rows, true),
            ref shape => {
                NumberType::new(name)?;
                let shape = spell_shape(shape);
                return Err(InputError::whole(format!(
                    "the array has the shape {shape}, but grids need (N, 81) or (N, 9, 9)"
                )));
            }
        };
        Ok(Self {
            size: before + text.len(),
            rows,
            numbers: NumberType::new(name)?,
            is_square,
            is_fortran: header.order() == Order::Fortran,
        })
    }

    /// The bytes of one grid.
    pub const fn row_size(&self) -> usize {
        CELLS * self.numbers.size()
    }

    /// The shape of one grid.
    pub const fn row_shape(&self) -> &'static [u64] {
        if self.is_square { &[9, 9] } else { &[81] }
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

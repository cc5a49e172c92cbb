//! Reading the numbers of an array as the cells of grids.

use npyz::{Endianness, TypeChar, TypeStr};

use crate::batch::{Batch, Parsed, Placement, RecordError};
use crate::error::{Error, InputError};
use crate::grid::{CELLS, Cell, Grid};

/// Stands for any number that is negative, large or not whole.
const NO_CELL: u16 = u16::MAX;

/// A row's numbers, each of which is exact or else [`NO_CELL`].
type Numbers = [u16; CELLS];

/// The type of an array's numbers.
#[derive(Clone)]
pub struct NumberType {
    /// As NumPy spells it, such as `<i8`.
    pub name: String,
    size: usize,
    is_unsigned: bool,
    read: fn(&[u8], &mut Numbers),
}

impl NumberType {
    pub fn new(name: TypeStr) -> Result<Self, InputError> {
        let is_big_endian = name.endianness() == Endianness::Big;
        // Each type and byte order gets a loop of its own, which the compiler can vectorise.
        macro_rules! reader {
            ($type:ty, $narrow:expr) => {
                if is_big_endian {
                    |bytes, row| fill(bytes, row, |number| $narrow(<$type>::from_be_bytes(number)))
                } else {
                    |bytes, row| fill(bytes, row, |number| $narrow(<$type>::from_le_bytes(number)))
                }
            };
        }
        let read: fn(&[u8], &mut Numbers) = match (name.type_char(), name.size_field()) {
            (TypeChar::Uint, 1) => reader!(u8, of_integer),
            (TypeChar::Int, 1) => reader!(i8, of_integer),
            // A negative number reads as a large one, which is no cell either.
            (TypeChar::Int | TypeChar::Uint, 2) => reader!(u16, of_integer),
            (TypeChar::Int | TypeChar::Uint, 4) => reader!(u32, of_integer),
            (TypeChar::Int | TypeChar::Uint, 8) => reader!(u64, of_integer),
            (TypeChar::Float, 2) => reader!(u16, of_half),
            (TypeChar::Float, 4) => reader!(f32, of_float),
            (TypeChar::Float, 8) => reader!(f64, of_float),
            (kind, _) => return Err(refusal(kind, &name)),
        };
        let is_unsigned = name.type_char() == TypeChar::Uint;
        Ok(Self { name: name.to_string(), size: name.size_field() as usize, is_unsigned, read })
    }

    /// The bytes of one number.
    pub const fn size(&self) -> usize {
        self.size
    }

    /// Adds a record for each row of `bytes`, in which every cell is `offset` too high.
    pub fn read_grids(&self, bytes: &[u8], offset: u8, batch: &mut Batch) {
        for (index, row) in bytes.chunks_exact(CELLS * self.size).enumerate() {
            let placement = Placement::of_row(index);
            let as_bytes = <&[u8; CELLS]>::try_from(row).ok().filter(|_| self.is_unsigned);
            let is_read = as_bytes.is_some_and(|row| {
                batch.push_with(placement, |grid| copy_bytes(row, offset, grid))
            });
            if !is_read {
                batch.push(placement, grid_of(&self.row(row), offset));
            }
        }
    }

    /// Fails if most of these rows hold value + 1. Such a row has no 0, and it has a 10 for each 9
    /// or at least a 1 for each blank. Rows of zeros are failed records, and show nothing.
    pub fn refuse_shifted(&self, bytes: &[u8]) -> Result<(), InputError> {
        let rows = bytes.chunks_exact(CELLS * self.size).map(|row| self.row(row));
        let rows: Vec<Numbers> = rows.filter(|row| *row != [0; CELLS]).collect();
        let is_shifted = |row: &&Numbers| {
            row.iter().all(|number| (1..=10).contains(number))
                && (row.contains(&10) || row.iter().filter(|&&number| number == 1).count() > 27)
        };
        let shifted: Vec<&Numbers> = rows.iter().filter(is_shifted).collect();
        if shifted.len() * 2 > rows.len() && shifted.iter().any(|row| row.contains(&10)) {
            return Err(InputError::whole(
                "the array's values go up to 10, with no 0; if each is the cell's value + 1, say so with --offset 1",
            ));
        }
        Ok(())
    }

    fn row(&self, bytes: &[u8]) -> Numbers {
        let mut row = [0; CELLS];
        (self.read)(bytes, &mut row);
        row
    }
}

/// Fails unless a 9 still fits a byte with this offset.
pub fn check_offset(offset: u8) -> Result<(), Error> {
    offset.checked_add(9).map(drop).ok_or_else(|| Error::usage("--offset must be at most 246"))
}

fn refusal(kind: TypeChar, name: &TypeStr) -> InputError {
    let held = match kind {
        TypeChar::Object => "Python objects",
        TypeChar::Bool => "booleans",
        TypeChar::ByteStr | TypeChar::UnicodeStr => "strings",
        _ => "values of another type",
    };
    InputError::whole(format!(
        "the array holds {held} ({name}), but grids need integers or floats of up to 64 bits"
    ))
}

#[inline(always)]
fn fill<const SIZE: usize>(bytes: &[u8], row: &mut Numbers, read: impl Fn([u8; SIZE]) -> u16) {
    row.iter_mut().zip(bytes.as_chunks().0).for_each(|(number, &bytes)| *number = read(bytes));
}

#[inline(always)]
fn of_integer(number: impl TryInto<u16>) -> u16 {
    number.try_into().unwrap_or(NO_CELL)
}

#[inline(always)]
fn of_float(number: impl Into<f64>) -> u16 {
    let number = number.into();
    if f64::from(number as u16) == number { number as u16 } else { NO_CELL }
}

/// Moved to the places that they have in an `f32`, the bits of a float16 are off by a fixed factor.
#[inline(always)]
fn of_half(bits: u16) -> u16 {
    const FACTOR: f32 = (1u128 << 112) as f32;
    let bits = u32::from(bits);
    of_float(f32::from_bits((bits & 0x8000) << 16 | (bits & 0x7fff) << 13) * FACTOR)
}

/// The quick way for uint8. Returns false if a value is out of range.
#[inline(always)]
fn copy_bytes(row: &[u8; CELLS], offset: u8, grid: &mut Grid) -> bool {
    // Eighty cells fill whole vectors.
    let [most @ .., last] = row;
    let [values @ .., last_value] = grid.values_mut();
    let mut lowered = *most;
    lowered.iter_mut().for_each(|value| *value = value.wrapping_sub(offset));
    *values = lowered;
    *last_value = last.wrapping_sub(offset);
    lowered.into_iter().fold(*last_value, u8::max) <= 9
}

fn grid_of(row: &Numbers, offset: u8) -> Parsed {
    let values = row.map(|number| number.wrapping_sub(offset.into()).min(10) as u8);
    Grid::from_values(values).ok_or_else(|| {
        match Cell::all().find(|cell| values[cell.index()] > 9) {
            Some(cell) if *row != [0; CELLS] => RecordError::Number { cell, lowest: offset },
            _ => RecordError::EarlierFailure,
        }
    })
}

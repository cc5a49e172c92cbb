//! Reading the numbers of an array as the cells of grids.

use npyz::{Endianness, TypeChar, TypeStr};

use crate::error::InputError;

/// Stands for any number that is negative, large or not whole.
const NO_CELL: u16 = u16::MAX;

/// Takes numbers, and an offset to subtract from each, to as many values.
type Lower = fn(&[u8], u8, &mut [u8]);

/// The type of an array's numbers.
#[derive(Clone)]
pub struct NumberType {
    /// As NumPy spells it, such as `<i8`.
    pub name: String,
    size: usize,
    is_unsigned: bool,
    lower: Lower,
}

impl NumberType {
    pub fn new(name: TypeStr) -> Result<Self, InputError> {
        let is_big_endian = name.endianness() == Endianness::Big;
        // Each type and byte order gets a loop of its own, which the compiler can vectorise.
        macro_rules! reader {
            ($type:ty, $narrow:expr) => {
                if is_big_endian {
                    |bytes, offset, values| {
                        fill(bytes, offset, values, |number| {
                            $narrow(<$type>::from_be_bytes(number))
                        })
                    }
                } else {
                    |bytes, offset, values| {
                        fill(bytes, offset, values, |number| {
                            $narrow(<$type>::from_le_bytes(number))
                        })
                    }
                }
            };
        }
        let lower: Lower = match (name.type_char(), name.size_field()) {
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
        Ok(Self { name: name.to_string(), size: name.size_field() as usize, is_unsigned, lower })
    }

    /// The bytes of one number.
    pub const fn size(&self) -> usize {
        self.size
    }

    /// Whether the numbers are uint8, and so their own values.
    pub const fn is_byte(&self) -> bool {
        self.is_unsigned && self.size == 1
    }

    /// Replaces `values` with the numbers in `bytes`, each less `offset`. What is then negative,
    /// large or not whole becomes 255.
    pub fn lower(&self, bytes: &[u8], offset: u8, values: &mut Vec<u8>) {
        values.resize(bytes.len() / self.size, 0);
        (self.lower)(bytes, offset, values);
    }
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
fn fill<const SIZE: usize>(
    bytes: &[u8],
    offset: u8,
    values: &mut [u8],
    read: impl Fn([u8; SIZE]) -> u16,
) {
    for (value, &number) in values.iter_mut().zip(bytes.as_chunks().0) {
        *value = read(number).wrapping_sub(offset.into()).min(u8::MAX.into()) as u8;
    }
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

//! Types whose values are carried as the bytes that the file has.
//!
//! Arrow would change them on the way: it has no room for a late INT96 timestamp, drops the months
//! of an interval, and writes a decimal in a width of its own.

use arrow_array::ArrowPrimitiveType;
use arrow_array::temporal_conversions::{date32_to_datetime, time64ns_to_time};
use arrow_array::types::{Decimal256Type, DecimalType};
use arrow_schema::Field;
use parquet::basic::{ConvertedType, LogicalType, Type as PhysicalType};
use parquet::schema::types::Type;

/// The key under which a field's metadata notes its type. It is never written to a file.
const MARK: &str = "ninefold:opaque";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Opaque {
    Int96,
    Interval,
    Uuid,
    Decimal {
        scale: i8,
    },
    /// Anything else that is no text, such as a geometry.
    Bytes,
}

impl Opaque {
    pub fn of_leaf(leaf: &Type) -> Option<Self> {
        let info = leaf.get_basic_info();
        match leaf.get_physical_type() {
            PhysicalType::INT96 => return Some(Self::Int96),
            PhysicalType::BYTE_ARRAY | PhysicalType::FIXED_LEN_BYTE_ARRAY => {}
            _ => return None,
        }
        match (info.converted_type(), info.logical_type_ref()) {
            (ConvertedType::INTERVAL, _) => Some(Self::Interval),
            (ConvertedType::DECIMAL, _) => Some(
                leaf.get_scale().try_into().map_or(Self::Bytes, |scale| Self::Decimal { scale }),
            ),
            (_, Some(LogicalType::Uuid)) => Some(Self::Uuid),
            (ConvertedType::UTF8 | ConvertedType::JSON | ConvertedType::ENUM, _)
            | (ConvertedType::NONE, None | Some(LogicalType::Float16 | LogicalType::Unknown)) => {
                None
            }
            _ => Some(Self::Bytes),
        }
    }

    /// The field, with a note that its bytes have this type.
    pub fn mark(self, mut field: Field) -> Field {
        let name = match self {
            Self::Int96 => "int96".into(),
            Self::Interval => "interval".into(),
            Self::Uuid => "uuid".into(),
            Self::Decimal { scale } => scale.to_string(),
            Self::Bytes => "bytes".into(),
        };
        field.metadata_mut().insert(MARK, name);
        field
    }

    /// The type that a field is marked with.
    #[inline]
    pub fn of_field(field: &Field) -> Option<Self> {
        Some(match field.metadata().get(MARK)?.as_str() {
            "int96" => Self::Int96,
            "interval" => Self::Interval,
            "uuid" => Self::Uuid,
            other => other.parse().map_or(Self::Bytes, |scale| Self::Decimal { scale }),
        })
    }

    /// A value as text, unless the type has no text or the bytes are not one of its values.
    pub fn spell(self, bytes: &[u8]) -> Option<String> {
        match self {
            Self::Int96 => timestamp(bytes),
            Self::Interval => interval(bytes),
            Self::Uuid => {
                let parts =
                    [0..4, 4..6, 6..8, 8..10, 10..16].map(|part| bytes.get(part).map(hexadecimal));
                Some(parts.into_iter().collect::<Option<Vec<_>>>()?.join("-"))
            }
            Self::Decimal { scale } => decimal(bytes, scale),
            Self::Bytes => None,
        }
    }
}

pub fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The bytes are the nanoseconds within the day, and then the Julian day.
fn timestamp(bytes: &[u8]) -> Option<String> {
    const JULIAN_DAY_OF_1970: i32 = 2_440_588;
    let (nanoseconds, day) = bytes.split_first_chunk()?;
    let day = i32::from_le_bytes(day.try_into().ok()?).checked_sub(JULIAN_DAY_OF_1970)?;
    let time = time64ns_to_time(i64::from_le_bytes(*nanoseconds))?;
    Some(format!("{:?}", date32_to_datetime(day)?.date().and_time(time)))
}

/// The bytes are months, days and milliseconds.
fn interval(bytes: &[u8]) -> Option<String> {
    let parts: [[u8; 4]; 3] = bytes.as_chunks().0.try_into().ok()?;
    let [months, days, milliseconds] = parts.map(u32::from_le_bytes);
    Some(format!("P{months}M{days}DT{}S", f64::from(milliseconds) / 1000.0))
}

/// The bytes are the digits as one signed number, the highest byte first.
fn decimal(bytes: &[u8], scale: i8) -> Option<String> {
    let mut wide = [if *bytes.first()? < 0x80 { 0 } else { 0xff }; 32];
    wide[32usize.checked_sub(bytes.len())?..].copy_from_slice(bytes);
    let digits = <Decimal256Type as ArrowPrimitiveType>::Native::from_be_bytes(wide);
    Some(Decimal256Type::format_decimal(digits, Decimal256Type::MAX_PRECISION, scale))
}

//! The types of columns as a note in the footer declares them to Arrow.
//!
//! They say what Parquet's own types cannot: time zones, durations, categories, and layouts in
//! memory such as views and lists of a fixed size.

use std::sync::Arc;

use arrow_cast::base64::{BASE64_STANDARD, Engine};
use arrow_schema::{DataType, Field, FieldRef, Fields, Schema};

/// Reads the note. For a column whose type only polars has, `substitute` is given the index.
pub fn decode(note: &str, mut substitute: impl FnMut(usize) -> Option<Field>) -> Option<Schema> {
    /// The message follows a marker and its length.
    const START: usize = 8;
    let bytes = BASE64_STANDARD.decode(note).ok()?;
    arrow_ipc::convert::try_schema_from_ipc_buffer(&bytes).ok().or_else(|| {
        let schema = arrow_ipc::root_as_message(bytes.get(START..)?).ok()?.header_as_schema()?;
        let fields = schema.fields().filter(|fields| fields.iter().any(has_128_bit_integers))?;
        let field = |(index, field)| match has_128_bit_integers(field) {
            true => substitute(index),
            false => Some(field.into()),
        };
        fields.iter().enumerate().map(field).collect::<Option<Fields>>().map(Schema::new)
    })
}

fn has_128_bit_integers(field: arrow_ipc::Field<'_>) -> bool {
    field.type_as_int().is_some_and(|integer| integer.bitWidth() == 128)
        || field.children().into_iter().flatten().any(has_128_bit_integers)
}

/// A field with each of its innermost fields replaced, in the order of Parquet's leaves.
pub fn map_leaves(field: &FieldRef, replace: &mut dyn FnMut(&FieldRef) -> FieldRef) -> FieldRef {
    let kind = match (field.data_type(), inner(field.data_type())) {
        (DataType::Struct(members), _) => {
            DataType::Struct(members.iter().map(|member| map_leaves(member, replace)).collect())
        }
        (kind, Some(inner)) => with_inner(kind, map_leaves(inner, replace)),
        (_, None) => return replace(field),
    };
    Arc::new((**field).clone().with_data_type(kind))
}

/// Whether a field holds categories with an order of their own. Those of polars have it in a note.
pub fn is_ordered(field: &Field) -> bool {
    field.dict_is_ordered() == Some(true)
        || field.metadata().keys().any(|key| lists_categories(key))
}

/// Whether it is such a field, or has one within it.
pub fn has_order(field: &Field) -> bool {
    match (field.data_type(), inner(field.data_type())) {
        (DataType::Struct(members), _) => members.iter().any(|member| has_order(member)),
        (_, Some(inner)) => has_order(inner),
        (_, None) => is_ordered(field),
    }
}

/// The same field for categories that have no order, and may be any.
pub fn unordered(field: &Field) -> Field {
    let mut field = field.clone().with_dict_is_ordered(false);
    field.metadata_mut().retain(|key, _| !lists_categories(key));
    field
}

/// The same field of categories, with indices that can tell so many apart. An enum that lists its
/// categories has room for them.
pub fn with_room_for(field: Field, categories: usize) -> Field {
    let DataType::Dictionary(index, values) = field.data_type() else { return field };
    let bits = index.primitive_width().map_or(u32::MAX, |bytes| 8 * bytes as u32);
    let has_room =
        bits >= i32::BITS || categories < 1 << (bits - u32::from(index.is_signed_integer()));
    if has_room || field.metadata().keys().any(|key| lists_categories(key)) {
        return field;
    }
    let kind = DataType::Dictionary(Box::new(wide_index(index)), values.clone());
    field.with_data_type(kind)
}

/// An index keeps its sign, since polars reads no signed one within a list.
fn wide_index(index: &DataType) -> DataType {
    if index.is_unsigned_integer() { DataType::UInt32 } else { DataType::Int32 }
}

/// The field that holds the values of both, if they differ in no more than nullability, layout,
/// the names within lists and maps, and fields that can only be null.
pub fn common(ours: &Field, theirs: &Field) -> Option<Field> {
    let mut field = match (ours.data_type(), theirs.data_type()) {
        (_, DataType::Null) => ours.clone(),
        (DataType::Null, _) => theirs.clone().with_name(ours.name()),
        (first, second) => {
            let is_ordered =
                [ours, theirs].iter().all(|field| field.dict_is_ordered() == Some(true));
            let mut field = ours.clone().with_data_type(common_type(first, second)?);
            field.metadata_mut().retain(|key, value| theirs.metadata().get(key) == Some(value));
            field.with_dict_is_ordered(is_ordered)
        }
    };
    field.set_nullable(ours.is_nullable() || theirs.is_nullable());
    Some(field)
}

fn common_type(ours: &DataType, theirs: &DataType) -> Option<DataType> {
    use DataType::{
        Binary, BinaryView, Dictionary, LargeBinary, LargeUtf8, Map, Struct, Utf8, Utf8View,
    };
    Some(match (ours, theirs) {
        (Dictionary(our_index, ours), Dictionary(their_index, theirs)) => {
            let index = if our_index == their_index {
                (**our_index).clone()
            } else {
                wide_index(our_index)
            };
            Dictionary(Box::new(index), Box::new(common_type(ours, theirs)?))
        }
        (Dictionary(_, values), other) | (other, Dictionary(_, values)) => {
            common_type(values, other)?
        }
        (Struct(ours), Struct(theirs)) => {
            let names = |members: &Fields| {
                members.iter().map(|member| member.name().clone()).collect::<Vec<_>>()
            };
            Struct(common_members(ours, theirs).filter(|_| names(ours) == names(theirs))?)
        }
        (Map(ours, is_sorted), Map(theirs, is_also_sorted)) => {
            let (Struct(first), Struct(second)) = (ours.data_type(), theirs.data_type()) else {
                return None;
            };
            let entry = (**ours).clone().with_data_type(Struct(common_members(first, second)?));
            Map(Arc::new(entry), *is_sorted && *is_also_sorted)
        }
        (Map(..), _) | (_, Map(..)) => return None,
        _ => match (inner(ours), inner(theirs)) {
            (Some(first), Some(second)) => {
                let element = Arc::new(common(first, second)?);
                let [ours, theirs] =
                    [ours, theirs].map(|list| with_inner(list, Arc::clone(&element)));
                if ours == theirs { ours } else { DataType::List(element) }
            }
            _ => match (ours, theirs) {
                _ if ours == theirs => ours.clone(),
                (Utf8 | LargeUtf8 | Utf8View, Utf8 | LargeUtf8 | Utf8View) => ours.clone(),
                (Binary | LargeBinary | BinaryView, Binary | LargeBinary | BinaryView) => {
                    ours.clone()
                }
                _ => return None,
            },
        },
    })
}

fn common_members(ours: &Fields, theirs: &Fields) -> Option<Fields> {
    let members = ours.iter().zip(theirs).map(|(ours, theirs)| common(ours, theirs));
    members.collect::<Option<Fields>>().filter(|_| ours.len() == theirs.len())
}

/// The element of a list of any layout, or the entry of a map.
fn inner(kind: &DataType) -> Option<&FieldRef> {
    match kind {
        DataType::List(inner)
        | DataType::LargeList(inner)
        | DataType::ListView(inner)
        | DataType::LargeListView(inner)
        | DataType::FixedSizeList(inner, _)
        | DataType::Map(inner, _) => Some(inner),
        _ => None,
    }
}

fn with_inner(kind: &DataType, inner: FieldRef) -> DataType {
    match *kind {
        DataType::LargeList(_) => DataType::LargeList(inner),
        DataType::ListView(_) => DataType::ListView(inner),
        DataType::LargeListView(_) => DataType::LargeListView(inner),
        DataType::FixedSizeList(_, length) => DataType::FixedSizeList(inner, length),
        DataType::Map(_, is_sorted) => DataType::Map(inner, is_sorted),
        _ => DataType::List(inner),
    }
}

/// Whether polars lists the categories of an enum under this key of a field's metadata.
fn lists_categories(key: &str) -> bool {
    key.starts_with("_PL_ENUM_VALUES")
}

//! Giving an array the exact type that a table has for it.

use std::mem::discriminant;
use std::sync::Arc;

use arrow_array::{Array, ArrayRef, make_array, new_null_array};
use arrow_schema::{ArrowError, DataType, Field};

/// The same values in a type whose inner fields have other names, metadata or nullability. Nulls
/// fit any type.
pub fn conform(array: &ArrayRef, kind: &DataType) -> Result<ArrayRef, ArrowError> {
    if array.data_type() == kind {
        return Ok(Arc::clone(array));
    }
    if array.logical_null_count() == array.len() {
        return Ok(new_null_array(kind, array.len()));
    }
    if discriminant(array.data_type()) != discriminant(kind) || !kind.is_nested() {
        return Err(ArrowError::CastError(format!("{} is not {kind}", array.data_type())));
    }
    with_children(array, kind, |field, child| conform(&child, field.data_type()))
}

/// A list, a map or a struct as one of this type. `change` is given each array within it, and the
/// field that the type has for that array.
pub fn with_children<E: From<ArrowError>>(
    array: &ArrayRef,
    kind: &DataType,
    change: impl Fn(&Field, ArrayRef) -> Result<ArrayRef, E>,
) -> Result<ArrayRef, E> {
    let fields = match kind {
        DataType::Struct(members) => &members[..],
        DataType::List(inner) | DataType::Map(inner, _) => std::slice::from_ref(inner),
        _ => &[],
    };
    let data = array.to_data();
    let children = fields.iter().zip(data.child_data());
    let children =
        children.map(|(field, child)| Ok(change(field, make_array(child.clone()))?.to_data()));
    let children = children.collect::<Result<_, E>>()?;
    Ok(make_array(data.into_builder().data_type(kind.clone()).child_data(children).build()?))
}

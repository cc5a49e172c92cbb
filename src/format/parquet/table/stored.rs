//! The types of columns as Parquet has them: trees of groups, with the values in their leaves.

use std::sync::Arc;

use arrow_schema::{FieldRef, Schema, SchemaRef};
use parquet::arrow::parquet_to_arrow_schema;
use parquet::basic::{ConvertedType, LogicalType, Repetition, Type as PhysicalType};
use parquet::errors::Result;
use parquet::schema::types::{SchemaDescriptor, Type, TypePtr};

use super::declared::map_leaves;
use crate::format::parquet::opaque::Opaque;

pub fn root(columns: impl IntoIterator<Item = TypePtr>) -> Result<SchemaDescriptor> {
    let root = Type::group_type_builder("schema").with_fields(columns.into_iter().collect());
    Ok(SchemaDescriptor::new(Arc::new(root.build()?)))
}

/// The schema under which Arrow reads and writes the pages of a file with this one. Its opaque
/// leaves are plain bytes, whose pages are encoded alike.
pub fn carrier(stored: &SchemaDescriptor) -> Result<SchemaDescriptor> {
    fn of_node(node: &TypePtr) -> Result<TypePtr> {
        match **node {
            Type::GroupType { .. } => with_children(node, node.get_fields().iter().map(of_node)),
            Type::PrimitiveType { physical_type: PhysicalType::INT96, .. } => {
                bare_leaf(node, PhysicalType::FIXED_LEN_BYTE_ARRAY, 12, None)
            }
            Type::PrimitiveType { physical_type, type_length, .. } => match Opaque::of_leaf(node) {
                Some(_) => bare_leaf(node, physical_type, type_length, None),
                None => Ok(Arc::clone(node)),
            },
        }
    }
    Ok(SchemaDescriptor::new(of_node(&stored.root_schema_ptr())?))
}

/// The types of the arrays that hold the columns of a file. Opaque fields are marked.
pub fn plain(stored: &SchemaDescriptor) -> Result<SchemaRef> {
    let mut leaves = stored.columns().iter().map(|leaf| Opaque::of_leaf(leaf.self_type()));
    let mut mark = |field: &FieldRef| match leaves.next().flatten() {
        Some(opaque) => Arc::new(opaque.mark((**field).clone())),
        None => Arc::clone(field),
    };
    let unmarked = parquet_to_arrow_schema(&carrier(stored)?, None)?;
    let fields = unmarked.fields().iter().map(|field| map_leaves(field, &mut mark));
    Ok(Arc::new(Schema::new(fields.collect::<Vec<_>>())))
}

/// Whether a type has an annotation from a later version of Parquet, which cannot be written.
pub fn has_unknown_annotation(node: &Type) -> bool {
    is_unknown(node)
        || node.is_group() && node.get_fields().iter().any(|child| has_unknown_annotation(child))
}

/// The same type where it can be written, and else the nearest one that can.
pub fn writable(node: &TypePtr) -> Result<TypePtr> {
    match **node {
        _ if is_null(node) => bare_leaf(node, PhysicalType::INT32, -1, Some(LogicalType::Unknown)),
        Type::PrimitiveType { physical_type, type_length, .. } if is_unknown(node) => {
            bare_leaf(node, physical_type, type_length, None)
        }
        Type::PrimitiveType { .. } => Ok(Arc::clone(node)),
        Type::GroupType { ref basic_info, ref fields } => {
            let is_map = matches!(
                basic_info.converted_type(),
                ConvertedType::MAP | ConvertedType::MAP_KEY_VALUE
            );
            let group = with_children(node, fields.iter().map(writable))?;
            match group.get_fields() {
                // Old writers call a map's keys optional. Arrow's writer never does.
                [entry] if is_map && entry.is_group() && entry.get_fields().len() == 2 => {
                    let [key, value] = [0, 1].map(|index| &entry.get_fields()[index]);
                    let key = with_repetition(key, Repetition::REQUIRED);
                    with_children(node, [with_children(entry, [key, Ok(Arc::clone(value))])])
                }
                _ => with_repetition(&group, repetition(node)),
            }
        }
    }
}

/// The type that holds the values of both, if they differ in no more than nullability, names, and
/// leaves that can only be null. Names are those of `ours`.
pub fn common(ours: &TypePtr, theirs: &TypePtr) -> Option<TypePtr> {
    let both = match (repetition(ours), repetition(theirs)) {
        (ours, theirs) if ours == theirs => ours,
        (Repetition::REPEATED, _) | (_, Repetition::REPEATED) => return None,
        _ => Repetition::OPTIONAL,
    };
    let model = match (&**ours, &**theirs) {
        _ if is_null(theirs) => Arc::clone(ours),
        _ if is_null(ours) => Arc::clone(theirs),
        (Type::GroupType { fields: first, .. }, Type::GroupType { fields: second, .. }) => {
            let children = first.iter().zip(second).map(|(ours, theirs)| common(ours, theirs));
            let children: Vec<TypePtr> = children.collect::<Option<_>>()?;
            let is_alike = first.len() == second.len()
                && (both == Repetition::REPEATED || mean_the_same(ours, theirs));
            with_children(ours, children.into_iter().map(Ok)).ok().filter(|_| is_alike)?
        }
        (
            Type::PrimitiveType { physical_type: first, type_length: first_length, .. },
            Type::PrimitiveType { physical_type: second, type_length: second_length, .. },
        ) if first == second
            && (*first != PhysicalType::FIXED_LEN_BYTE_ARRAY || first_length == second_length)
            && mean_the_same(ours, theirs) =>
        {
            Arc::clone(ours)
        }
        _ => return None,
    };
    rebuilt(&model, ours.name(), both).ok()
}

/// Writers state one type by the new kind of annotation, by the old kind, or by both.
fn mean_the_same(ours: &Type, theirs: &Type) -> bool {
    let (ours, theirs) = (ours.get_basic_info(), theirs.get_basic_info());
    let old_kinds =
        [ours, theirs].map(|info| match (info.converted_type(), info.logical_type_ref()) {
            (ConvertedType::NONE, Some(_)) => None,
            (ConvertedType::INT_32 | ConvertedType::INT_64, _) => Some(ConvertedType::NONE),
            (converted, _) => Some(converted),
        });
    match (ours.logical_type_ref(), theirs.logical_type_ref()) {
        (Some(ours), Some(theirs)) => ours == theirs,
        _ => old_kinds[0] == old_kinds[1],
    }
}

pub fn with_repetition(node: &Type, repetition: Repetition) -> Result<TypePtr> {
    rebuilt(node, node.name(), repetition)
}

fn repetition(node: &Type) -> Repetition {
    let info = node.get_basic_info();
    if info.has_repetition() { info.repetition() } else { Repetition::REQUIRED }
}

fn is_null(node: &Type) -> bool {
    node.is_primitive() && node.get_basic_info().logical_type_ref() == Some(&LogicalType::Unknown)
}

fn is_unknown(node: &Type) -> bool {
    matches!(node.get_basic_info().logical_type_ref(), Some(LogicalType::_Unknown { .. }))
}

fn id(node: &Type) -> Option<i32> {
    let info = node.get_basic_info();
    info.has_id().then(|| info.id())
}

fn with_children(
    group: &Type,
    children: impl IntoIterator<Item = Result<TypePtr>>,
) -> Result<TypePtr> {
    let fields = children.into_iter().collect::<Result<_>>()?;
    Ok(Arc::new(Type::GroupType { basic_info: group.get_basic_info().clone(), fields }))
}

/// A leaf in the place of another, with none of its annotations.
fn bare_leaf(
    leaf: &Type,
    physical: PhysicalType,
    length: i32,
    logical: Option<LogicalType>,
) -> Result<TypePtr> {
    let builder = Type::primitive_type_builder(leaf.name(), physical)
        .with_repetition(repetition(leaf))
        .with_length(length)
        .with_logical_type(logical)
        .with_id(id(leaf));
    builder.build().map(Arc::new)
}

fn rebuilt(node: &Type, name: &str, repetition: Repetition) -> Result<TypePtr> {
    let converted = node.get_basic_info().converted_type();
    let logical = node.get_basic_info().logical_type_ref().filter(|_| !is_unknown(node)).cloned();
    let built = match *node {
        Type::PrimitiveType { physical_type, type_length, scale, precision, .. } => {
            Type::primitive_type_builder(name, physical_type)
                .with_repetition(repetition)
                .with_converted_type(converted)
                .with_logical_type(logical)
                .with_length(type_length)
                .with_scale(scale)
                .with_precision(precision)
                .with_id(id(node))
                .build()
        }
        Type::GroupType { ref fields, .. } => Type::group_type_builder(name)
            .with_repetition(repetition)
            .with_converted_type(converted)
            .with_logical_type(logical)
            .with_fields(fields.clone())
            .with_id(id(node))
            .build(),
    };
    built.map(Arc::new)
}

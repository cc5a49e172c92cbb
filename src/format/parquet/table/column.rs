//! The type of one column, and how it widens to hold the column of another part.

use std::sync::Arc;

use arrow_schema::{DataType, Field, FieldRef, Schema};
use parquet::arrow::ArrowSchemaConverter;
use parquet::basic::{Repetition, Type as PhysicalType};
use parquet::errors::Result;
use parquet::schema::printer::print_schema;
use parquet::schema::types::TypePtr;

use super::categories::Categories;
use super::{declared, stored};
use crate::error::printable;
use crate::format::parquet::opaque::Opaque;
use crate::message::Warnings;

#[derive(Clone)]
pub struct ColumnType {
    pub stored: TypePtr,
    pub declared: Field,
    /// `Some` for a column of categories that are strings or bytes.
    pub categories: Option<Categories>,
    /// Whether the statistics show that it has no value, so that its type means nothing.
    pub(super) is_all_null: bool,
}

impl ColumnType {
    pub(super) fn new(
        stored: &TypePtr,
        declared: &FieldRef,
        losses: &mut Warnings,
    ) -> Result<Self> {
        let has_categories = matches!(declared.data_type(), DataType::Dictionary(..))
            && stored.is_primitive()
            && stored.get_physical_type() == PhysicalType::BYTE_ARRAY
            && Opaque::of_leaf(stored).is_none();
        let mut column = Self {
            stored: stored::writable(stored)?,
            declared: (**declared).clone(),
            categories: has_categories.then(Categories::default),
            is_all_null: false,
        };
        if stored::has_unknown_annotation(stored) {
            losses.raise(format_args!(
                "{} has a type that ninefold does not know, so it keeps its bytes but not that type",
                column.title()
            ));
        }
        // Within a list or a struct, categories are neither kept in order nor counted.
        if stored.is_group() {
            column.change_leaves(losses, |leaf| {
                declared::with_room_for(leaf.clone().with_dict_is_ordered(false), usize::MAX)
            });
        }
        Ok(column)
    }

    /// A column that ninefold makes.
    pub(super) fn of_field(field: Field) -> Result<Self> {
        let schema = ArrowSchemaConverter::new().convert(&Schema::new(vec![field.clone()]))?;
        let stored = Arc::clone(&schema.root_schema().get_fields()[0]);
        Ok(Self { stored, declared: field, categories: None, is_all_null: false })
    }

    pub fn name(&self) -> &str {
        self.declared.name()
    }

    /// Each row group of an output has all categories, which those of its inputs may not have had.
    pub fn make_room_for_categories(&mut self) {
        if let Some(categories) = &self.categories {
            self.declared = declared::with_room_for(self.declared.clone(), categories.len());
        }
    }

    /// Takes note that values were written which are not among its categories, at most so many.
    pub fn outgrow_categories(&mut self, further: usize, losses: &mut Warnings) {
        let count = self.categories.as_ref().map_or(0, Categories::len) + further;
        if !declared::is_ordered(&self.declared)
            && self.categories.as_ref().is_some_and(Categories::are_too_many)
        {
            losses.raise(self.loss_of_order());
        }
        self.change_leaves(losses, |leaf| {
            declared::with_room_for(declared::unordered(leaf), count)
        });
    }

    /// Widens it to hold the column of another part. True if it takes on the type of that one. The
    /// error tells how the types differ.
    pub(super) fn merge(
        &mut self,
        theirs: &Self,
        losses: &mut Warnings,
    ) -> std::result::Result<bool, String> {
        let [our_type, their_type] = [self.declared.data_type(), theirs.declared.data_type()];
        let common = stored::common(&self.stored, &theirs.stored)
            .zip(declared::common(&self.declared, &theirs.declared));
        let is_void = |column: &Self| column.is_all_null || column.declared.data_type().is_null();
        if (common.is_none() || our_type != their_type) && (is_void(self) || is_void(theirs)) {
            let is_retyped = our_type.is_null() || !is_void(theirs);
            if is_retyped {
                self.clone_from(theirs);
            }
            self.declared.set_nullable(true);
            self.stored = stored::with_repetition(&self.stored, Repetition::OPTIONAL)
                .map_err(|error| error.to_string())?;
            return Ok(is_retyped);
        }
        let (stored, declared) = common.ok_or_else(|| self.difference(theirs))?;
        let was_ordered = [&self.declared, &theirs.declared].into_iter().any(declared::has_order);
        (self.stored, self.declared) = (stored, declared);
        self.is_all_null &= theirs.is_all_null;

        let has_one_order = match (&mut self.categories, &theirs.categories) {
            (Some(ours), Some(theirs)) => ours.merge(theirs),
            _ => self.categories.take().is_none(),
        };
        if !has_one_order {
            self.declared = declared::unordered(&self.declared);
        }
        if was_ordered && !declared::has_order(&self.declared) {
            losses.raise(self.loss_of_order());
        }
        self.make_room_for_categories();
        Ok(false)
    }

    /// Fails unless it holds the column of another part as it is, and tells how the types differ.
    pub(super) fn admit(&self, theirs: &Self) -> std::result::Result<(), String> {
        let mut widened = self.clone();
        widened.merge(theirs, &mut Warnings::default())?;
        let is_same = widened.stored == self.stored && widened.declared == self.declared;
        if is_same { Ok(()) } else { Err(self.difference(theirs)) }
    }

    /// Changes the innermost fields that are declared, and warns if categories lose their order.
    fn change_leaves(&mut self, losses: &mut Warnings, change: impl Fn(&Field) -> Field) {
        let mut loses_order = false;
        let changed = declared::map_leaves(&Arc::new(self.declared.clone()), &mut |leaf| {
            let changed = change(leaf);
            loses_order |= declared::is_ordered(leaf) && !declared::is_ordered(&changed);
            Arc::new(changed)
        });
        self.declared = Arc::unwrap_or_clone(changed);
        if loses_order {
            losses.raise(self.loss_of_order());
        }
    }

    fn title(&self) -> String {
        format!("the column \"{}\"", printable(self.name()))
    }

    fn loss_of_order(&self) -> String {
        format!("{} keeps its values, but not the order of its categories", self.title())
    }

    fn difference(&self, theirs: &Self) -> String {
        let is_declared_alike = self.declared.data_type() == theirs.declared.data_type();
        let [ours, theirs] = [self, theirs].map(|column| {
            let mut spelled = Vec::new();
            print_schema(&mut spelled, &column.stored);
            let words: Vec<_> =
                spelled.utf8_chunks().flat_map(|text| text.valid().split_whitespace()).collect();
            match column.declared.data_type() {
                _ if is_declared_alike => printable(words.join(" ").trim_end_matches(';')),
                kind => printable(&kind.to_string()),
            }
        });
        let name = printable(self.name());
        if ours == theirs {
            return format!("its column \"{name}\" has other categories or other metadata");
        }
        format!("its column \"{name}\" is `{theirs}`, not `{ours}`")
    }
}

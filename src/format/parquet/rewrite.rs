//! Changing the grids in a column, however deep they lie, while its type stays.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use arrow_array::{Array, ArrayRef, BinaryArray, BooleanArray, Int8Array, UInt32Array};
use arrow_cast::{CastOptions, cast_with_options};
use arrow_schema::{ArrowError, DataType, Field};

use super::conform::with_children;
use super::item::Item;
use super::listed::{Listed, is_number};
use super::opaque::Opaque;
use crate::error::InputError;
use crate::format::rewrite::GridRewrite;

/// For each value of an array, the index of the output row that it is part of, if any.
type Owners = [Option<usize>];

/// The new numbers for a grid among the innermost values of some lists, and the index of its first
/// cell there.
type Image = (usize, Vec<Option<i8>>);

impl From<ArrowError> for InputError {
    fn from(error: ArrowError) -> Self {
        Self::whole(format!("a column cannot be written: {error}"))
    }
}

/// A column's values in some records, each changed by the rewrite at its index, if there is one.
pub fn rewritten(
    field: &Field,
    column: &ArrayRef,
    records: &UInt32Array,
    rewrites: &[Option<GridRewrite<'_>>],
) -> Result<ArrayRef, InputError> {
    let taken = arrow_select::take::take(column, records, None)?;
    if taken.data_type().is_primitive() || rewrites.iter().all(Option::is_none) {
        return Ok(taken);
    }
    let owners: Vec<_> = (0..rewrites.len()).map(Some).collect();
    Rewriter { rewrites }.array(field, taken, &owners, None)
}

/// A string with its grids changed. Other bytes stay, unless they are the values of a grid's cells.
pub fn rewrite_text<'a>(text: &'a [u8], rewrite: &GridRewrite<'_>) -> Cow<'a, [u8]> {
    let (size, cells) = (rewrite.notation.size(), rewrite.notation.cells());
    if text.len() == cells && text.iter().all(|&value| usize::from(value) <= size) {
        rewrite.image(text).to_vec().into()
    } else if text.len() >= cells && str::from_utf8(text).is_ok() {
        rewrite.apply(text).into()
    } else {
        text.into()
    }
}

struct Rewriter<'r, 'a> {
    rewrites: &'r [Option<GridRewrite<'a>>],
}

impl Rewriter<'_, '_> {
    /// `images` has those of the grids that an outer list of numbers has found in this array.
    fn array(
        &self,
        field: &Field,
        array: ArrayRef,
        owners: &Owners,
        images: Option<&[Image]>,
    ) -> Result<ArrayRef, InputError> {
        match array.data_type() {
            _ if Opaque::of_field(field).is_some() => Ok(array),
            DataType::Utf8 | DataType::Binary | DataType::FixedSizeBinary(_) => {
                self.texts(field, &array, owners)
            }
            DataType::Struct(_) => with_children(&array, array.data_type(), |field, member| {
                self.array(field, member, owners, None)
            }),
            DataType::List(_) | DataType::Map(..) => self.lists(field, &array, owners, images),
            kind if is_number(kind) => with_images(array, images.unwrap_or_default()),
            _ => Ok(array),
        }
    }

    fn lists(
        &self,
        field: &Field,
        array: &ArrayRef,
        owners: &Owners,
        images: Option<&[Image]>,
    ) -> Result<ArrayRef, InputError> {
        let found = (images.is_none() && holds_numbers(array.data_type())).then(|| {
            let mut found = Vec::new();
            self.each_row(owners, |range, rewrite| {
                range.for_each(|index| {
                    add_images(&Item::at(field, array, index), rewrite, false, &mut found)
                });
            });
            found
        });
        with_children(array, array.data_type(), |element, inner| {
            let mut inner_owners = vec![None; inner.len()];
            for (index, &owner) in owners.iter().enumerate() {
                if let Item::List(_, _, range) = Item::at(field, array, index) {
                    inner_owners[range].fill(owner);
                }
            }
            self.array(element, inner, &inner_owners, images.or(found.as_deref()))
        })
    }

    /// Calls `change` with the values of each output row that is to change.
    fn each_row(&self, owners: &Owners, mut change: impl FnMut(Range<usize>, &GridRewrite<'_>)) {
        let mut start = 0;
        for run in owners.chunk_by(|a, b| a == b) {
            if let Some(rewrite) = run[0].and_then(|owner| self.rewrites[owner].as_ref()) {
                change(start..start + run.len(), rewrite);
            }
            start += run.len();
        }
    }

    fn texts(
        &self,
        field: &Field,
        array: &ArrayRef,
        owners: &Owners,
    ) -> Result<ArrayRef, InputError> {
        let text = |index| match Item::at(field, array, index) {
            Item::Text(text) => Some(Cow::Borrowed(text)),
            _ => None,
        };
        let mut texts: Vec<_> = (0..array.len()).map(text).collect();
        self.each_row(owners, |range, rewrite| rewrite_texts(&mut texts[range], rewrite));
        cast(&texts.into_iter().collect::<BinaryArray>(), array.data_type())
    }
}

/// An array of numbers with the images of its grids in their places.
fn with_images(array: ArrayRef, images: &[Image]) -> Result<ArrayRef, InputError> {
    if images.is_empty() {
        return Ok(array);
    }
    let (mut numbers, mut is_changed) = (vec![Some(0); array.len()], vec![false; array.len()]);
    for (start, image) in images {
        numbers[*start..][..image.len()].copy_from_slice(image);
        is_changed[*start..][..image.len()].fill(true);
    }
    let numbers = cast(&Int8Array::from(numbers), array.data_type())?;
    Ok(arrow_select::zip::zip(&BooleanArray::from(is_changed), &numbers, &array)?)
}

/// Changes the strings of one row. Short ones may together be the rows or the cells of a grid.
fn rewrite_texts(texts: &mut [Option<Cow<'_, [u8]>>], rewrite: &GridRewrite<'_>) {
    let mut short = Vec::new();
    for text in texts.iter_mut().flatten() {
        if text.len() >= rewrite.notation.cells() {
            *text = rewrite_text(text, rewrite).into_owned().into();
        } else if !text.contains(&b'\n') {
            short.push(text);
        }
    }
    if short.len() >= rewrite.notation.size() {
        let are_cells = short.iter().all(|text| text.len() <= 3 && !text.contains(&b','));
        let gap = if are_cells { b',' } else { b'\n' };
        let joined = short.iter().map(|text| &text[..]).collect::<Vec<_>>().join(&gap);
        let changed = rewrite_text(&joined, rewrite);
        for (text, part) in short.into_iter().zip(changed.split(|&byte| byte == gap)) {
            *text = part.to_vec().into();
        }
    }
}

/// Whether a type is lists of numbers, to any depth.
fn holds_numbers(kind: &DataType) -> bool {
    match kind {
        DataType::List(inner) => holds_numbers(inner.data_type()),
        _ => is_number(kind),
    }
}

/// Adds the image of the grid that an item is, or of those that it lists. Zeros and ones in such a
/// list may be a plane of a one-hot grid, which does not move as a mask does.
fn add_images(item: &Item<'_>, rewrite: &GridRewrite<'_>, is_inner: bool, images: &mut Vec<Image>) {
    let notation = rewrite.notation;
    if let Some(Ok(listed)) = Listed::of(item, notation.size()) {
        if let Ok(grid) = listed.read(notation)
            && (!is_inner || grid.iter().any(|&value| value > 1))
            && let Some(image) = rewrite.follower(&grid)
        {
            let blank = listed.blank(notation);
            let spell = |&value: &u8| {
                if value == 0 { blank } else { Some(notation.symbols.number(value) as i8) }
            };
            images.push((listed.cells.start, image.iter().map(spell).collect()));
        }
    } else if let Item::List(element, inner, range) = item
        && inner.data_type().is_nested()
    {
        range
            .clone()
            .for_each(|index| add_images(&Item::at(element, *inner, index), rewrite, true, images));
    }
}

/// Fails where Arrow would otherwise put a null for a value that does not fit.
fn cast(array: &dyn Array, kind: &DataType) -> Result<Arc<dyn Array>, InputError> {
    Ok(cast_with_options(array, kind, &CastOptions { safe: false, ..CastOptions::default() })?)
}

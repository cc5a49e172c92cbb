//! Reading a model's answers, where a row without a grid is a result and not an error.

use ninefold::AnySize;
use pyo3::prelude::*;

use crate::array::Row;
use crate::content::{Content, each_item, is_text, text_of};
use crate::errors::row_error;
use crate::form::Container;
use crate::given::Given;
use crate::lists::{Fault, NestedLists, as_plain, is_missing};

/// The name of the argument, for messages.
const NAME: &str = "predictions";

/// The predicted grid for each puzzle, if there is one.
#[derive(Default)]
pub struct Predictions {
    cells: Vec<u8>,
    /// Where each row's cells end. A row without a grid has none.
    ends: Vec<usize>,
}

impl Predictions {
    /// A missing row, a text without a grid, and a row with a value out of range have no grid. A row
    /// of another type or shape is an error.
    pub fn read(puzzles: &Given<'_>, given: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (shape, offset) = (puzzles.form().shape, puzzles.offset());
        let content = Content::of(NAME, given, Some(shape), offset.into())?;
        puzzles.expect_as_many(NAME, content.len())?;
        let mut predictions = Self::default();
        match content {
            Content::Array(array) => array.each_row(|row| {
                predictions.push(if let Row::Grid(grid) = row { Some(grid) } else { None });
                true
            })?,
            Content::Strings(items) | Content::Lists(items) => each_item(&items, |row, item| {
                grid_in(item, row, puzzles).map(|grid| predictions.push(grid.as_deref()))
            })?,
        }
        Ok(predictions)
    }

    pub fn rows(&self) -> Vec<Option<&[u8]>> {
        let places = [0].iter().chain(&self.ends).zip(&self.ends);
        places.map(|(&start, &end)| (start < end).then(|| &self.cells[start..end])).collect()
    }

    fn push(&mut self, grid: Option<&[u8]>) {
        self.cells.extend_from_slice(grid.unwrap_or_default());
        self.ends.push(self.cells.len());
    }
}

/// The grid in one answer, which may be a text, nested lists or missing. A text uses the digits of
/// the puzzles.
fn grid_in(item: &Bound<'_, PyAny>, row: usize, puzzles: &Given<'_>) -> PyResult<Option<Vec<u8>>> {
    let form = puzzles.form();
    let item = if is_text(item) { item.clone() } else { as_plain(item)? };
    if let Some(text) = text_of(&item) {
        let symbols = match &form.container {
            Container::Strings(spelling) => Some(spelling.digits()),
            Container::Array { .. } => None,
        };
        return Ok(AnySize::prediction_in(form.shape, symbols, &text));
    }
    if is_missing(&item) {
        return Ok(None);
    }
    let lists = NestedLists::of(&item)?.map_err(Fault::Shape);
    match lists.and_then(|lists| lists.cells(form.shape, puzzles.offset())) {
        Ok(cells) => Ok(Some(cells)),
        Err(Fault::Value(_)) => Ok(None),
        Err(Fault::Shape(cause)) => Err(row_error(NAME, row, cause)),
    }
}

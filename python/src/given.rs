//! An argument that holds grids: an array, nested lists, or a sequence of strings.

use ninefold::{GridSlice, Shape};
use pyo3::prelude::*;

use crate::array::Row;
use crate::content::{Content, each_item, text_of};
use crate::errors::{row_error, value_error};
use crate::form::{Container, Form};
use crate::keywords::{self, Whole};
use crate::lists::{Fault, NestedLists, is_missing};
use crate::spelling::Spelling;

pub struct Given<'py> {
    /// The argument's name, for messages.
    name: &'static str,
    offset: u8,
    form: Form,
    content: Content<'py>,
}

impl<'py> Given<'py> {
    /// The argument `puzzles`, with the keywords `box` and `offset`.
    pub fn puzzles(
        given: &Bound<'py, PyAny>,
        given_box: Option<&Bound<'py, PyAny>>,
        offset: Whole,
    ) -> PyResult<Self> {
        Self::new("puzzles", given, keywords::boxes(given_box)?, offset)
    }

    /// Takes whatever NumPy makes an array of, so tensors and the columns of data frames too.
    /// The grids must have the shape `wanted`, if that is given.
    fn new(
        name: &'static str,
        given: &Bound<'py, PyAny>,
        wanted: Option<Shape>,
        offset: Whole,
    ) -> PyResult<Self> {
        let content = Content::of(name, given, wanted, offset)?;
        let shape = wanted.or(content.shape()?).unwrap_or_default();
        let offset = keywords::offset(offset, shape)?;
        let container = match &content {
            Content::Strings(items) => {
                Container::Strings(Spelling::of(shape, items.iter().filter_map(text_of)))
            }
            _ => Container::Array { is_square: content.is_square()?, offset },
        };
        Ok(Self { name, offset, form: Form { shape, container }, content })
    }

    /// Another argument, which must have a row for each of these. Its strings have the same digits.
    pub fn partner(&self, name: &'static str, given: &Bound<'py, PyAny>) -> PyResult<Self> {
        let mut partner = self.alike(name, given)?;
        if let (Container::Strings(spelling), Content::Strings(items)) =
            (self.form.container, &partner.content)
        {
            partner.form.container =
                Container::Strings(spelling.with_blank_of(items.iter().filter_map(text_of)));
        }
        self.expect_as_many(name, partner.len())?;
        Ok(partner)
    }

    /// Another argument, with any number of grids of the same shape.
    pub fn alike(&self, name: &'static str, given: &Bound<'py, PyAny>) -> PyResult<Self> {
        Self::new(name, given, Some(self.form.shape), self.offset.into())
    }

    pub fn expect_as_many(&self, name: &str, rows: usize) -> PyResult<()> {
        if rows == self.len() {
            return Ok(());
        }
        let own_name = self.name;
        Err(value_error(format_args!("{name} has {rows} rows, but {own_name} has {}", self.len())))
    }

    pub fn len(&self) -> usize {
        self.content.len()
    }

    pub const fn offset(&self) -> u8 {
        self.offset
    }

    pub const fn form(&self) -> Form {
        self.form
    }

    /// Every row must be a grid.
    pub fn grids(&self) -> PyResult<Cells<'_>> {
        self.cells(false)
    }

    /// Every row must be a grid, or what `solve` returns for a failure. That reads as the empty
    /// grid, which solves nothing.
    pub fn solutions(&self) -> PyResult<Cells<'_>> {
        self.cells(true)
    }

    /// The grid in one item of nested lists. See [`Given::solutions`] for `may_fail`.
    fn listed_grid(
        &self,
        row: usize,
        item: &Bound<'_, PyAny>,
        may_fail: bool,
    ) -> PyResult<Vec<u8>> {
        let shape = self.form.shape;
        if may_fail && is_missing(item) {
            return Ok(vec![0; shape.cells()]);
        }
        let lists = NestedLists::of(item)?.map_err(|cause| row_error(self.name, row, cause))?;
        let offset = if may_fail && lists.is_zeros() { 0 } else { self.offset };
        lists
            .cells(shape, offset)
            .map_err(|(Fault::Shape(cause) | Fault::Value(cause))| row_error(self.name, row, cause))
    }

    fn cells(&self, may_fail: bool) -> PyResult<Cells<'_>> {
        let (shape, mut cells) = (self.form.shape, Vec::new());
        if let Content::Array(array) = &self.content
            && let Some(grids) = array.in_place()
        {
            return Ok(Cells::InPlace(grids));
        }
        cells
            .try_reserve_exact(self.len().saturating_mul(shape.cells()))
            .map_err(std::io::Error::from)?;
        let push_blank = |cells: &mut Vec<u8>| cells.resize(cells.len() + shape.cells(), 0);
        match (&self.content, &self.form.container) {
            (Content::Array(array), _) => array.each_row(|row| {
                match row {
                    Row::Grid(grid) => cells.extend_from_slice(grid),
                    Row::Zeros if may_fail => push_blank(&mut cells),
                    _ => return false,
                }
                true
            })?,
            (Content::Strings(items), Container::Strings(spelling)) => {
                each_item(items, |row, item| {
                    let read = match text_of(item) {
                        Some(text) => spelling.parse(text.trim(), &mut cells),
                        None if may_fail && is_missing(item) => {
                            push_blank(&mut cells);
                            Ok(())
                        }
                        None => {
                            Err(format!("expected a string, found {}", item.get_type().name()?))
                        }
                    };
                    read.map_err(|cause| row_error(self.name, row, cause))
                })?
            }
            (Content::Strings(items) | Content::Lists(items), _) => {
                each_item(items, |row, item| {
                    self.listed_grid(row, item, may_fail).map(|grid| cells.extend(grid))
                })?;
            }
        }
        Ok(Cells::Converted(shape, cells))
    }
}

/// The grids of an argument.
pub enum Cells<'a> {
    InPlace(GridSlice<'a>),
    Converted(Shape, Vec<u8>),
}

impl Cells<'_> {
    pub fn as_slice(&self) -> GridSlice<'_> {
        match self {
            Self::InPlace(grids) => *grids,
            Self::Converted(shape, cells) => {
                GridSlice::new(*shape, cells).expect("every row was checked")
            }
        }
    }
}

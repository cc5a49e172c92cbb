//! The encoder for npy: an array with one grid or one number for each row.

use std::sync::Arc;

use super::{Encoder, OutputBuffer};
use crate::batch::{Column, Table, Value};
use crate::error::InputError;
use crate::format::npy::{Header, check_offset, spell_header};
use crate::format::{BatchView, Frame, Origin, OutputRow, Schema};
use crate::grid::CELLS;
use crate::shape::Shape;
use crate::verdict::Verdict;

/// What each row of the array is.
#[derive(Clone, PartialEq, Eq)]
enum Content {
    Grids(Shape),
    /// A puzzle and its stored solution, as in the input.
    Pairs(Shape),
    Counts,
    Ratings,
    /// The place of each cell in the order in which an explanation fills them.
    Orders,
    /// A row of the input as it stands, which is an array too.
    Verbatim {
        type_name: String,
        shape: Vec<u64>,
        size: usize,
    },
}

impl Content {
    fn verbatim(header: &Header) -> Self {
        let type_name = header.numbers.name.clone();
        Self::Verbatim { type_name, shape: header.row_shape.clone(), size: header.row_size() }
    }

    fn header(&self, rows: u64) -> Vec<u8> {
        match self {
            Self::Grids(shape) => spell_header("|u1", rows, &[shape.cells() as u64]),
            Self::Pairs(shape) => spell_header("|u1", rows, &[2, shape.cells() as u64]),
            Self::Orders => spell_header("|u1", rows, &[CELLS as u64]),
            Self::Counts => spell_header("<u8", rows, &[]),
            Self::Ratings => spell_header("<f8", rows, &[]),
            Self::Verbatim { type_name, shape, .. } => spell_header(type_name, rows, shape),
        }
    }
}

#[derive(Clone)]
pub struct NpyEncoder {
    content: Content,
    frame: Frame,
}

impl NpyEncoder {
    /// Writes the table's answers, or else its puzzles. Those of an array of pairs keep their solutions.
    pub fn new(schema: &Schema, table: &Table<'_>) -> Self {
        let has_pairs = matches!(&schema.origin, Origin::Npy(header) if header.has_pairs);
        Self::of(match table.columns.first().filter(|_| table.has_answer) {
            Some((_, Column::Tallies { .. } | Column::Numbers(_))) => Content::Counts,
            Some((_, Column::Scores(..))) => Content::Ratings,
            None if table.explanations().is_some() => Content::Orders,
            None if has_pairs => Content::Pairs(schema.shape()),
            _ => Content::Grids(schema.shape()),
        })
    }

    /// Copies the rows of an array, and keeps its type and shape.
    pub fn verbatim(header: &Header) -> Self {
        Self::of(Content::verbatim(header))
    }

    fn of(content: Content) -> Self {
        let spelled = content.clone();
        let frame =
            Frame { count: Some(Arc::new(move |rows| spelled.header(rows))), ..Frame::default() };
        Self { content, frame }
    }

    #[inline(always)]
    fn push(&self, out: &mut Vec<u8>, row: OutputRow<'_>) {
        match self.content {
            Content::Grids(shape) => push_grid(out, shape, shown_grid(row), row),
            Content::Pairs(shape) => {
                let puzzle = shown_grid(row);
                let solution = puzzle.and_then(|_| row.stored_solution()?.ok());
                push_grid(out, shape, puzzle, row);
                push_grid(out, shape, solution.as_deref(), row);
            }
            Content::Orders => {
                let all = row.view.table.explanations().filter(|_| row.verdict() == Verdict::Ok);
                out.extend(all.map_or([0; CELLS], |all| all[row.index].order_of_filling()));
            }
            Content::Counts => out.extend(match row.shown() {
                Value::Number(count) | Value::AtLeast(count) => count.to_le_bytes(),
                _ => [0; 8],
            }),
            Content::Ratings => out.extend(f64::to_le_bytes(match row.value(0) {
                Value::Score(Some(score)) => score.to_f64(),
                _ if row.verdict() == Verdict::Ok => f64::INFINITY,
                _ => f64::NAN,
            })),
            Content::Verbatim { size, .. } => {
                out.extend_from_slice(&row.view.text[row.record() * size..][..size]);
            }
        }
    }
}

/// A record without results, as for `--reject`, is its puzzle whatever its verdict.
#[inline(always)]
fn shown_grid(row: OutputRow<'_>) -> Option<&[u8]> {
    match row.shown() {
        Value::Grid(cells) => Some(cells),
        _ => row.cells().filter(|_| row.view.table.columns.is_empty()),
    }
}

/// A failure is zeros, whatever the offset.
#[inline(always)]
fn push_grid(out: &mut Vec<u8>, shape: Shape, cells: Option<&[u8]>, row: OutputRow<'_>) {
    match (cells, row.view.style.offset) {
        // A copy of a known length needs no call.
        (Some(cells), 0) if cells.len() == CELLS => out.extend_from_slice(&cells[..CELLS]),
        (Some(cells), offset) => out.extend(cells.iter().map(|cell| cell + offset)),
        (None, _) => out.resize(out.len() + shape.cells(), 0),
    }
}

impl Encoder for NpyEncoder {
    fn frame(&self) -> &Frame {
        &self.frame
    }

    fn shows_fields(&self) -> bool {
        false
    }

    fn shows_stored(&self) -> bool {
        matches!(self.content, Content::Pairs(_))
    }

    fn for_input(&self, schema: &Schema, _: &Table<'_>) -> Option<Box<dyn Encoder>> {
        let fits = !matches!(self.content, Content::Verbatim { .. })
            || matches!(&schema.origin, Origin::Npy(header) if Content::verbatim(header) == self.content);
        fits.then(|| Box::new(self.clone()) as Box<dyn Encoder>)
    }

    fn encode(
        &self,
        view: &BatchView<'_>,
        first: usize,
        out: &mut OutputBuffer,
    ) -> Result<usize, InputError> {
        if let Content::Grids(shape) | Content::Pairs(shape) = self.content {
            check_offset(view.style.offset, shape)
                .map_err(|error| InputError::whole(error.to_string()))?;
        }
        Ok(out.push_rows(view, first, &self.frame, |out, row| self.push(out, row)))
    }
}

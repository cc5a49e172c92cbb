//! The encoder for npy: an array with one grid or one number for each row.

use std::sync::Arc;

use super::{Encoder, OutputBuffer};
use crate::batch::{Column, Table, Value};
use crate::error::InputError;
use crate::format::npy::{Header, spell_header};
use crate::format::{BatchView, Frame, OutputRow, Schema};
use crate::grid::CELLS;
use crate::verdict::Verdict;

/// What each row of the array is.
#[derive(Clone, PartialEq, Eq)]
enum Content {
    Grids,
    Counts,
    Ratings,
    /// A row of the input as it stands, which is an array too.
    Verbatim {
        type_name: String,
        shape: &'static [u64],
        size: usize,
    },
}

impl Content {
    fn verbatim(header: &Header) -> Self {
        let type_name = header.numbers.name.clone();
        Self::Verbatim { type_name, shape: header.row_shape(), size: header.row_size() }
    }

    fn header(&self, rows: u64) -> Vec<u8> {
        match self {
            Self::Grids => spell_header("|u1", rows, &[CELLS as u64]),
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
    /// Writes the table's answers, or else its puzzles.
    pub fn new(table: &Table<'_>) -> Self {
        Self::of(match table.columns.first().filter(|_| table.has_answer) {
            Some((_, Column::Tallies { .. } | Column::Numbers(_))) => Content::Counts,
            Some((_, Column::Scores(..))) => Content::Ratings,
            _ => Content::Grids,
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
            Content::Grids => {
                // A record without results, as for `--reject`, is its puzzle whatever its verdict.
                let shown = match row.cells() {
                    Some(puzzle) if row.view.table.columns.is_empty() => Value::Grid(puzzle),
                    _ => row.shown(),
                };
                let offset = row.view.style.offset;
                match shown {
                    Value::Grid(grid) if offset == 0 => out.extend_from_slice(grid),
                    Value::Grid(grid) => out.extend(grid.iter().map(|cell| cell + offset)),
                    _ => out.extend_from_slice(&[0; CELLS]),
                }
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

impl Encoder for NpyEncoder {
    fn frame(&self) -> &Frame {
        &self.frame
    }

    fn shows_stored(&self) -> bool {
        false
    }

    fn for_input(&self, schema: &Schema, _: &Table<'_>) -> Option<Box<dyn Encoder>> {
        let fits = !matches!(self.content, Content::Verbatim { .. })
            || schema.stored_as().is_some_and(|header| Content::verbatim(header) == self.content);
        fits.then(|| Box::new(self.clone()) as Box<dyn Encoder>)
    }

    fn encode(
        &self,
        view: &BatchView<'_>,
        first: usize,
        out: &mut OutputBuffer,
    ) -> Result<usize, InputError> {
        let mut next = first;
        while next < view.table.rows.len() && out.bytes.len() < OutputBuffer::FULL {
            self.push(&mut out.bytes, view.row(next));
            next += 1;
        }
        out.rows += (next - first) as u64;
        Ok(next)
    }
}

//! The reader of a file of grids: the fast path where it fits, and else the general one.

use fearless_simd::Level;

use super::gather::{Arrangement, Gap};
use super::regular::Regular;
use crate::batch::{Batch, Span};
use crate::format::cursor::{Cursor, Edge};
use crate::format::reader::Reader;
use crate::format::record::{Frame, RecordText};
use crate::format::stop::Stop;
use crate::scan::Notation;

pub struct Grids {
    pub arrangement: Arrangement,
    pub regular: Option<Regular>,
    /// Whether a gap stands before the first grid too, as after the count in Jutge's layout.
    pub has_leading_gap: bool,
}

impl Grids {
    /// A reader with the fast path that the first records of a file allow.
    pub fn new(arrangement: Arrangement, mut cursor: Cursor<'_>, level: Level) -> Self {
        const TRIED: usize = 8;
        let general = Self { arrangement, regular: None, has_leading_gap: false };
        let mut batch = general.new_batch();
        while batch.len() < TRIED
            && !cursor.rest().is_empty()
            && general.advance(&mut cursor, &mut batch, true).is_ok()
        {}
        Self {
            regular: Regular::learn(&general.arrangement, cursor.text, &batch, level),
            ..general
        }
    }
}

impl Reader for Grids {
    fn notation(&self) -> &Notation {
        &self.arrangement.notation
    }

    fn step(&self, cursor: &mut Cursor<'_>, batch: &mut Batch) -> Result<(), Stop> {
        let (start, first_field) = (cursor.position, batch.fields.len());
        let read_regular = |cursor: &mut Cursor<'_>, batch: &mut Batch| {
            let label = Span::from(first_field..batch.fields.len());
            self.regular.as_ref().is_some_and(|regular| regular.read(start, label, cursor, batch))
        };
        let is_done = cursor.finish_line(start.at)
            || read_regular(cursor, batch)
            || self.arrangement.pass_layout(cursor)?
            || !self.arrangement.pass_label(cursor, batch)?
            || read_regular(cursor, batch);
        if is_done { Ok(()) } else { self.arrangement.read_grid(start, first_field, cursor, batch) }
    }

    fn read_run(&self, _: Level, cursor: &mut Cursor<'_>, end: usize, batch: &mut Batch, _: usize) {
        if let Some(regular) = &self.regular {
            regular.read_run(cursor, end, batch);
        }
    }

    fn cut(&self, level: Level, text: &[u8]) -> usize {
        if let Some(boundary) =
            self.regular.as_ref().and_then(|regular| regular.late_boundary(text))
        {
            return boundary;
        }
        let mut cursor = Cursor::new(text, Edge::Open);
        let mut batch = self.new_batch();
        // Regular grids are then only matched, and not read.
        batch.counted = Some(0);
        loop {
            self.read_run(level, &mut cursor, text.len(), &mut batch, Batch::CAPACITY);
            if self.advance(&mut cursor, &mut batch, false).is_err() {
                return cursor.position.at;
            }
            batch.clear();
        }
    }

    fn label(&self, record: RecordText<'_>) -> Vec<u8> {
        record.noted_fields().map(|[_, line]| line.trim_ascii()).collect::<Vec<_>>().join(&b' ')
    }

    fn verbatim_frame(&self) -> Frame {
        let Arrangement { outer, spacer, .. } = self.arrangement;
        let separator: &[u8] = if outer > Gap::NONE || spacer { b"\n" } else { b"" };
        let header = if self.has_leading_gap { separator.to_vec() } else { Vec::new() };
        Frame { header, separator, ..Frame::default() }
    }
}

//! The fast path of the reader of grids: 9x9 records that are written just as one of the sample is.

use fearless_simd::{Level, Simd, dispatch};

use super::gather::Arrangement;
use super::line_kind::LineKind;
use super::template::Template;
use crate::batch::{Batch, Placement, Span};
use crate::format::cursor::{Cursor, Edge, Position};
use crate::grid::Grid;

/// How the usual grid is written, from its first row to the end of its frame.
#[derive(Clone, Debug)]
pub struct Regular {
    arrangement: Arrangement,
    template: Template,
    /// The length of its rows, and of what stands between them.
    rows_length: usize,
    /// The frame above it, and how many lines that has.
    top: Vec<u8>,
    top_lines: usize,
    level: Level,
}

impl Regular {
    /// The place after the usual frame above a grid, if that stands here.
    #[inline(always)]
    fn past_top<'a>(&self, mut cursor: Cursor<'a>) -> Cursor<'a> {
        if !self.top.is_empty() && cursor.rest().starts_with(&self.top) {
            cursor.position.at += self.top.len();
            cursor.position.line += self.top_lines;
        }
        cursor
    }

    /// Learns from one of the first records of a file: the second, if that is good, since the first
    /// may have more of a frame.
    pub fn learn(
        arrangement: &Arrangement,
        text: &[u8],
        batch: &Batch,
        level: Level,
    ) -> Option<Self> {
        let Arrangement { notation, framed, spacer, .. } = arrangement;
        let learn = |record: usize| {
            let placement = batch.placement(record);
            let (whole, rows) = (placement.whole.range(), placement.puzzle.range());
            let mut bottom = Cursor::new(&text[rows.end..whole.end], Edge::End);
            arrangement.next_if(&mut bottom, |class| *framed && class == LineKind::Border).ok()?;
            let grid = &text[rows.start..rows.end + bottom.position.at];
            let has_label = !placement.fields.range().is_empty();
            let top = if has_label { &[] } else { &text[whole.start..rows.start] };
            let mut past_top = Cursor::new(top, Edge::End);
            past_top.move_to(top.len());
            Some(Self {
                arrangement: arrangement.clone(),
                template: Template::learn(grid, notation, &arrangement.rows)?,
                rows_length: rows.len(),
                top: top.to_vec(),
                top_lines: past_top.position.line,
                level,
            })
            // A frame that is missing here may be there in the next grid.
            .filter(|_| *framed == (bottom.position.at > 0) && !spacer)
        };
        let records = (1..batch.len()).chain(0..batch.len().min(1));
        records
            .filter(|&record| notation.is_classic() && batch.error(record).is_none())
            .find_map(learn)
    }

    /// Reads the regular records that start here and before `end`, as many as fit.
    pub fn read_run(&self, cursor: &mut Cursor<'_>, end: usize, batch: &mut Batch) {
        let mut next = *cursor;
        dispatch!(self.level, simd => while batch.len() < Batch::CAPACITY && next.position.at < end {
            let start = next.position;
            if !next.finish_line(start.at) {
                let rows = self.past_top(next);
                let after = match &mut batch.counted {
                    Some(count) => self.past_regular(simd, rows, None).inspect(|_| *count += 1),
                    None => self.push_regular(simd, start, Span::default(), rows, batch),
                };
                let Some(after) = after else { break };
                next = after;
            }
        });
        *cursor = next;
    }

    /// Reads the grid of a record that began at `start` with a label, if the grid is regular.
    pub fn read(
        &self,
        start: Position,
        label: Span,
        cursor: &mut Cursor<'_>,
        batch: &mut Batch,
    ) -> bool {
        let after =
            dispatch!(self.level, simd => self.push_regular(simd, start, label, *cursor, batch));
        after.map(|after| *cursor = after).is_some()
    }

    /// A place near the end of a text where a record surely ends. Where gaps set the grids apart, nine
    /// rows between two empty lines are a grid of their own, whatever came before.
    pub fn late_boundary(&self, text: &[u8]) -> Option<usize> {
        const NEAR: usize = 4 << 10;
        let Self { arrangement, template, level, .. } = self;
        if !arrangement.is_delimited() || template.lines != 9 || arrangement.rows.sections {
            return None;
        }
        for at in (text.len().saturating_sub(NEAR)..text.len()).rev() {
            if matches!(text[..at], [.., b'\n', b'\n'] | [.., b'\n', b'\r', b'\n'])
                && matches!(text.get(at + template.length), Some(b'\n' | b'\r'))
                && dispatch!(*level, simd => template.read(simd, &text[at..], None))
            {
                return Some(at + template.length);
            }
        }
        None
    }

    /// The place after a regular grid, if one starts here and nothing more belongs to it.
    #[inline(always)]
    fn past_regular<'a, S: Simd>(
        &self,
        simd: S,
        rows: Cursor<'a>,
        grid: Option<&mut Grid>,
    ) -> Option<Cursor<'a>> {
        let (Self { arrangement, template, .. }, Position { at, line }) = (self, rows.position);
        let position = Position { at: at + template.length, line: line + template.lines };
        let after = Cursor { position, ..rows };
        let may_go_on = if arrangement.framed {
            arrangement.has_captions()
        } else {
            arrangement.is_delimited()
        };
        let is_whole = template.read(simd, rows.rest(), grid)
            && (!may_go_on
                || matches!(after.rest(), [b'\n' | b'\r', ..])
                || self.ends_before(after));
        is_whole.then_some(after)
    }

    /// Whether the next line is sure to be no part of the grid above it.
    #[inline(never)]
    fn ends_before(&self, mut next: Cursor<'_>) -> bool {
        let arrangement = &self.arrangement;
        let goes_on = |class: LineKind| {
            class.is_row() && !arrangement.framed
                || class == LineKind::Text && arrangement.has_captions()
        };
        matches!(arrangement.next_if(&mut next, goes_on), Ok(None))
    }

    /// Adds the record that began at `start`, if its rows are regular. Returns the place after it.
    #[inline(always)]
    fn push_regular<'a, S: Simd>(
        &self,
        simd: S,
        start: Position,
        label: Span,
        rows: Cursor<'a>,
        batch: &mut Batch,
    ) -> Option<Cursor<'a>> {
        let Position { at, line } = rows.position;
        let whole = start.at..at + self.template.length;
        let placement = Placement::new(whole, at..at + self.rows_length, line);
        let mut after = None;
        batch.push_with(
            Placement { fields: label, ..placement },
            #[inline(always)]
            |grid| {
                after = self.past_regular(simd, rows, Some(grid));
                after.is_some()
            },
        );
        after
    }
}

//! The fast path of the reader of grids: records that are written just as one of the sample is.

use fearless_simd::Level;

use super::read::Grids;
use super::template::Template;
use crate::batch::{Batch, Placement, Span};
use crate::format::{Cursor, Edge, LineKind, Position, Reader};
use crate::grid::Grid;

/// How the usual grid is written, from its first row to the end of its frame.
#[derive(Clone, Debug)]
pub struct Regular {
    template: Template,
    /// The length of its rows, and of what stands between them.
    rows_length: usize,
    /// The frame above it, and how many lines that has.
    top: Vec<u8>,
    top_lines: usize,
}

impl Grids {
    /// Learns the fast path from a record at the start of a file: the second, if that is good, since
    /// the first may have more of a frame.
    pub fn learn(&mut self, mut cursor: Cursor<'_>, level: Level) {
        const TRIED: usize = 8;
        let mut batch = Batch::default();
        while batch.len() < TRIED
            && !cursor.rest().is_empty()
            && self.advance(&mut cursor, &mut batch, true).is_ok()
        {}
        let text = cursor.text;
        let learn = |record: usize| {
            let placement = batch.placement(record);
            let (whole, rows) = (placement.whole.range(), placement.puzzle.range());
            let mut bottom = Cursor::new(&text[rows.end..whole.end], Edge::End);
            self.next_if(&mut bottom, |class| self.framed && class == LineKind::Border).ok()?;
            let grid = &text[rows.start..rows.end + bottom.position.at];
            let has_label = !placement.fields.range().is_empty();
            let top = if has_label { &[] } else { &text[whole.start..rows.start] };
            let mut past_top = Cursor::new(top, Edge::End);
            past_top.move_to(top.len());
            Some(Regular {
                template: Template::learn(grid, &self.rows, level)?,
                rows_length: rows.len(),
                top: top.to_vec(),
                top_lines: past_top.position.line,
            })
            // A frame that is missing here may be there in the next grid.
            .filter(|_| self.framed == (bottom.position.at > 0) && !self.spacer)
        };
        let records = (1..batch.len()).chain(0..batch.len().min(1));
        self.regular = records.filter(|&record| batch.puzzle(record).is_ok()).find_map(learn);
    }

    /// A place near the end of a text where a record surely ends. Where gaps set the grids apart, nine
    /// rows between two empty lines are a grid of their own, whatever came before.
    pub(super) fn late_boundary(&self, text: &[u8]) -> Option<usize> {
        const NEAR: usize = 4 << 10;
        let Regular { template, .. } = self.regular.as_ref()?;
        let is_plain = self.is_delimited() && template.lines == 9 && !self.rows.sections;
        let starts = (text.len().saturating_sub(NEAR)..text.len()).rev().filter(|_| is_plain);
        let mut starts = starts
            .filter(|&at| matches!(text[..at], [.., b'\n', b'\n'] | [.., b'\n', b'\r', b'\n']));
        let is_alone = |&at: &usize| {
            template.read(&text[at..], None)
                && matches!(text.get(at + template.length), Some(b'\n' | b'\r'))
        };
        starts.find(is_alone).map(|at| at + template.length)
    }

    /// The place after the usual frame above a grid, if that stands here.
    #[inline(always)]
    pub(super) fn past_top<'a>(&self, mut cursor: Cursor<'a>) -> Cursor<'a> {
        if let Some(Regular { top, top_lines, .. }) = &self.regular
            && !top.is_empty()
            && cursor.rest().starts_with(top)
        {
            cursor.position.at += top.len();
            cursor.position.line += top_lines;
        }
        cursor
    }

    /// The place after a regular grid, if one starts here and nothing more belongs to it.
    #[inline(always)]
    pub(super) fn past_regular<'a>(
        &self,
        cursor: Cursor<'a>,
        grid: Option<&mut Grid>,
    ) -> Option<Cursor<'a>> {
        let template = &self.regular.as_ref()?.template;
        let Position { at, line } = cursor.position;
        let position = Position { at: at + template.length, line: line + template.lines };
        let after = Cursor { position, ..cursor };
        let goes_on = |class: LineKind| {
            class.is_row() && !self.framed || class == LineKind::Text && self.has_captions()
        };
        let ends_here = || {
            matches!(after.rest(), [b'\n' | b'\r', ..])
                || matches!(self.next_if(&mut { after }, goes_on), Ok(None))
        };
        let may_go_on = if self.framed { self.has_captions() } else { self.is_delimited() };
        (template.read(cursor.rest(), grid) && (!may_go_on || ends_here())).then_some(after)
    }

    /// The fast path, for a record that began at `start`.
    #[inline(always)]
    pub(super) fn read_regular(
        &self,
        start: Position,
        label: Span,
        cursor: &mut Cursor<'_>,
        batch: &mut Batch,
    ) -> bool {
        let Some(Regular { template, rows_length, .. }) = &self.regular else { return false };
        let Position { at, line } = cursor.position;
        let record = Placement::new(start.at..at + template.length, at..at + rows_length, line);
        batch.push_with(
            Placement { fields: label, ..record },
            #[inline(always)]
            |grid| self.past_regular(*cursor, Some(grid)).map(|after| *cursor = after).is_some(),
        )
    }
}

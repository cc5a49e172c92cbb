//! Rows whose blanks are not written at all, so that only bars or delimiters show their cells.

use std::ops::Range;

use super::notation::Notation;
use super::tokens::box_character;

/// The place of a cell within its line, and its value.
pub type DrawnCell = (Range<usize>, u8);

impl Notation {
    /// A row whose blanks are spaces, and which has at least one. The place of a blank lies beyond
    /// a line that has lost its trailing spaces.
    pub(super) fn barred_row(&self, line: &[u8]) -> Option<Vec<DrawnCell>> {
        let (mut bars, mut digits, mut at) = (Vec::new(), 0, 0);
        while let Some(&byte) = line.get(at) {
            let bar = box_character(&line[at..]).or(matches!(byte, b'|' | b'!').then_some(1));
            match (bar, self.value(byte)) {
                (Some(length), _) => bars.push(at..at + length),
                (None, Some(1..)) => digits += 1,
                _ if byte == b' ' => {}
                _ => return None,
            }
            at += bar.unwrap_or(1);
        }
        // Bars stand between the boxes or between all cells, and perhaps at both ends as well.
        let width = bars.get(1)?.start - bars[0].end;
        [self.shape.box_columns(), 1].into_iter().find_map(|together| {
            let inner = match (bars.len() + 1).checked_sub(self.size() / together)? {
                0 => &bars[..],
                2 => &bars[1..bars.len() - 1],
                _ => return None,
            };
            let spacings = [(0, 1, together), (0, 2, 2 * together - 1), (1, 2, 2 * together + 1)];
            let (margin, step, _) =
                spacings.into_iter().chain([(1, 3, 3 * together)]).find(|fit| fit.2 == width)?;
            let first = inner[0].start.checked_sub(width)?;
            let starts = || [first].into_iter().chain(inner.iter().map(|bar| bar.end));
            let places = starts().flat_map(|start| (start + margin..).step_by(step).take(together));
            let value = |at: usize| line.get(at).and_then(|&byte| self.value(byte)).unwrap_or(0);
            let row: Vec<DrawnCell> = places.map(|at| (at..at + 1, value(at))).collect();
            let is_even = starts().zip(inner).all(|(start, bar)| start + width == bar.start);
            let filled = row.iter().filter(|cell| cell.1 != 0).count();
            (is_even && filled == digits && filled < self.size()).then_some(row)
        })
    }

    /// A row of delimited fields, each one cell or empty. Empty fields may follow it. In a table
    /// between bars, the row's header may come first, and is left out.
    pub(super) fn delimited_row(&self, line: &[u8], delimiter: u8) -> Option<Vec<DrawnCell>> {
        let count = memchr::memchr_iter(delimiter, line).count() + 1;
        let is_table = delimiter == b'|' && matches!(line.trim_ascii(), [b'|', .., b'|']);
        let skipped = match count.checked_sub(self.size())? {
            surplus @ (2 | 3) if is_table => surplus - 1,
            _ => 0,
        };
        let mut fields = line.split(|&byte| byte == delimiter).skip(skipped).map(|field| {
            let inner = match field.trim_ascii() {
                [b'"', inner @ .., b'"'] => inner.trim_ascii(),
                inner => inner,
            };
            let start = inner.as_ptr().addr() - line.as_ptr().addr();
            Some((
                start..start + inner.len(),
                if inner.is_empty() { 0 } else { self.single(inner)? },
            ))
        });
        let row = fields.by_ref().take(self.size()).collect::<Option<Vec<DrawnCell>>>()?;
        fields.all(|field| field.is_some_and(|(place, _)| place.is_empty())).then_some(row)
    }

    /// A row of either kind, in which every blank is unwritten and at least one cell is blank.
    pub(super) fn drawn_row(&self, line: &[u8]) -> Option<Vec<DrawnCell>> {
        let has_only_empty_blanks = |row: &Vec<DrawnCell>| {
            let mut blanks = row.iter().filter(|cell| cell.1 == 0).peekable();
            blanks.peek().is_some() && blanks.all(|cell| cell.0.is_empty())
        };
        self.barred_row(line).or_else(|| {
            let first = memchr::memchr3(b',', b';', b'\t', line).unwrap_or(line.len());
            let delimiter = if line[..first].contains(&b'|') { b'|' } else { *line.get(first)? };
            self.delimited_row(line, delimiter).filter(has_only_empty_blanks)
        })
    }
}

//! The first rows of a file under one delimiter, and which of them are records.

use super::read::CsvRow;
use super::syntax::{bare, fields, unquote};
use crate::format::cursor::Position;
use crate::format::record::to_unicode;
use crate::format::sample::{SAMPLE_SIZE, Sample, commonest};
use crate::format::survey::FieldKind;
use crate::scan::{Notation, line};

/// One row of the sample.
pub struct SampleRow<'a> {
    pub start: Position,
    /// The row with its line end, and without.
    pub whole: &'a [u8],
    pub content: &'a [u8],
    pub fields: Vec<&'a [u8]>,
    pub kinds: Vec<FieldKind>,
    /// Whether it is a record, good or bad.
    is_data: bool,
    notation: &'a Notation,
}

impl<'a> SampleRow<'a> {
    fn new(
        notation: &'a Notation,
        start: Position,
        whole: &'a [u8],
        content: &'a [u8],
        delimiter: u8,
    ) -> Self {
        let fields: Vec<&[u8]> = fields(content, delimiter).map(|field| &content[field]).collect();
        let kinds = fields.iter().map(|field| FieldKind::of(notation, bare(field))).collect();
        let row = Self { start, whole, content, fields, kinds, is_data: false, notation };
        Self { is_data: row.holds_data(), ..row }
    }

    /// The fields that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = &'a [u8]> {
        self.fields.iter().map(|field| bare(field)).filter(|field| !field.is_empty())
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        self.fields.iter().map(|field| to_unicode(&unquote(field)).trim().to_owned())
    }

    pub fn is_comment(&self) -> bool {
        line::is_comment(self.content)
    }

    /// Whether it has at least so many fields of one cell, and few others.
    fn has_single_cells(&self, fewest: usize) -> bool {
        let singles = self.fields.iter().filter(|field| is_one_cell(self.notation, field)).count();
        // Empty columns beside a field that holds a grid are not the blanks of another.
        let fewest_filled = if self.kinds.iter().any(|kind| kind.is_grid()) {
            2 * self.notation.size() - 1
        } else {
            1
        };
        singles >= fewest
            && singles * 4 >= self.fields.len() * 3
            && self.filled().filter(|field| is_one_cell(self.notation, field)).count()
                >= fewest_filled
    }

    /// Whether it holds a grid with a column for each cell.
    pub fn has_cell_columns(&self) -> bool {
        self.fields.len() >= self.notation.cells()
            && self.has_single_cells(self.notation.cells() - 2)
    }

    pub fn has_whole_grid(&self) -> bool {
        // Words around a grid show a field only in quotes. Otherwise they are just a label.
        let is_whole = |(kind, field): (&FieldKind, &&[u8])| match kind {
            FieldKind::InProse(..) => field.trim_ascii().starts_with(b"\""),
            _ => matches!(kind, FieldKind::Whole(..) | FieldKind::Mask | FieldKind::Jigsaw),
        };
        self.has_cell_columns() || self.kinds.iter().zip(&self.fields).any(is_whole)
    }

    fn has_grid(&self) -> bool {
        self.has_cell_columns() || self.kinds.iter().any(|kind| kind.is_grid())
    }

    /// A `#` row is a record only with a grid after an id.
    fn holds_data(&self) -> bool {
        match self.content {
            [b'#', b' ', ..] | [b'/', b'/', ..] => false,
            [b'#', ..] => self.has_grid() && self.fields[0].len() < 12,
            row if line::is_border(row) => false,
            row => {
                self.has_grid()
                    || self.has_single_cells(2 * self.notation.size() + 2)
                    || self.notation.makings(row).is_some()
            }
        }
    }
}

pub fn is_one_cell(notation: &Notation, field: &[u8]) -> bool {
    bare(field).is_empty() || notation.single(bare(field)).is_some()
}

pub struct CsvSample<'a> {
    pub notation: &'a Notation,
    pub delimiter: u8,
    pub rows: Vec<SampleRow<'a>>,
    /// The first row that is a record for certain.
    pub first_data: usize,
    /// The most common number of fields in a record.
    pub width: usize,
}

impl<'a> CsvSample<'a> {
    pub fn read(sample: &Sample<'a>, delimiter: u8) -> Self {
        let (mut cursor, mut rows, mut first_data) =
            (sample.cursor_at(Position::default()), Vec::new(), None);
        while rows.len() < first_data.map_or(sample.lines.len(), |first| first + SAMPLE_SIZE) {
            let (start, mut by_line) = (cursor.position, cursor);
            let Some(line) = by_line.next_line() else { break };
            // A stray quote in a title is harmless, and one in a record is for the reader to report.
            let quoted = (!line::is_comment(line.text))
                .then(|| CsvRow::take(&mut cursor, delimiter, |_, _| {}));
            let content = if let Some(Ok(row)) = quoted {
                &sample.text[row.content]
            } else {
                cursor = by_line;
                line.text
            };
            let row = SampleRow::new(
                sample.notation,
                start,
                &sample.text[start.at..cursor.position.at],
                content,
                delimiter,
            );
            first_data = first_data.or(row.is_data.then_some(rows.len()));
            rows.push(row);
        }
        let with_grids = rows.iter().filter(|row| row.is_data && row.has_grid());
        // The row above the records, which may be a header, has the casting vote.
        let first_data = first_data.unwrap_or(rows.len());
        let widths = with_grids.flat_map(|row| [row.fields.len(); 2]).chain(
            rows[..first_data]
                .last()
                .filter(|_| first_data < rows.len())
                .map(|row| row.fields.len()),
        );
        let width = commonest(widths.map(std::cmp::Reverse)).map_or(0, |width| width.0);
        Self { notation: sample.notation, delimiter, rows, first_data, width }
    }

    /// The records.
    pub fn data(&self) -> impl Iterator<Item = &SampleRow<'a>> {
        let is_noise =
            |row: &SampleRow<'_>| line::is_void(row.content) || line::is_border(row.content);
        self.rows[self.first_data..].iter().filter(move |row| row.is_data || !is_noise(row))
    }

    /// How well the delimiter sets grids apart: the rows where it frees a whole one, and any one.
    pub fn score(&self) -> (usize, usize) {
        let split = || self.data().filter(|row| row.fields.len() > 1);
        (
            split().filter(|row| row.has_whole_grid()).count(),
            split().filter(|row| row.has_grid()).count(),
        )
    }
}

//! What one line of a file of grids is.

use crate::scan::{LineRow, Notation, are_row_headers, line};

/// The part that a line plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    Empty,
    /// A border, a comment, or the heading over numbered rows.
    Border,
    Row(LineRow),
    /// Much like a row, but with too few or too many cells.
    WrongRow,
    /// A label, a title, or what is left of a row.
    Text,
    /// A whole record on one line.
    Record,
    /// A heading such as `[Puzzle]` in an `.sdk` file, and whether it is that one.
    Section(bool),
}

impl LineKind {
    pub const fn is_row(self) -> bool {
        matches!(self, Self::Row(..) | Self::WrongRow)
    }

    pub const fn is_gap(self) -> bool {
        matches!(self, Self::Empty | Self::Border)
    }

    /// Whether it is a row of nothing but empty fields.
    pub fn is_empty_fields(self) -> bool {
        matches!(self, Self::Row(row) if row.blank == Some(0) && row.is_blank())
    }
}

/// How a file writes its rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RowStyle {
    /// The blank, or 0 while it is unknown.
    pub blank: u8,
    /// How many cells stand together.
    pub group: u8,
    /// The delimiter of a table in which an empty field is a blank.
    pub delimiter: Option<u8>,
    /// Whether the file has `.sdk` sections.
    pub sections: bool,
    /// Whether text stands between the grids. Then only its place tells a wrong row from a label.
    pub labelled: bool,
    /// Whether each row starts with its number, a bullet or a name.
    pub has_row_headers: bool,
}

/// Whether most rows among some lines have headers. Numbers among those must count up.
pub fn have_row_headers<'a>(notation: &Notation, lines: impl Iterator<Item = &'a [u8]>) -> bool {
    let size = notation.size();
    let said = lines.filter(|text| !line::is_void(text) && !line::is_border(text)).take(20 * size);
    let rows: Vec<LineRow> = said.filter_map(|text| notation.row(text)).collect();
    let headed: Vec<&LineRow> =
        rows.iter().filter(|row| row.lead.is_some() || row.has_words).collect();
    let is_grid = |rows: &[&LineRow]| are_row_headers(rows.iter().filter_map(|row| row.lead));
    headed.len() * 3 > rows.len() * 2 && headed.windows(size).any(is_grid)
}

impl RowStyle {
    pub fn classify(&self, notation: &Notation, text: &[u8]) -> LineKind {
        if let Some(row) =
            self.delimiter.and_then(|delimiter| notation.row_of_fields(text, delimiter))
        {
            return LineKind::Row(row);
        }
        match text.trim_ascii() {
            [] => LineKind::Empty,
            [b'[', name @ .., b']']
                if self.sections && name.first().is_some_and(u8::is_ascii_alphabetic) =>
            {
                LineKind::Section(name.eq_ignore_ascii_case(b"puzzle"))
            }
            trimmed if line::is_void(trimmed) => LineKind::Border,
            _ if line::is_border(text) => {
                self.row_of_blanks(notation, text).map_or(LineKind::Border, LineKind::Row)
            }
            _ => self.classify_content(notation, text),
        }
    }

    /// A line that looks like a border is a row if it is spelled as this file's rows of blanks are.
    fn row_of_blanks(&self, notation: &Notation, text: &[u8]) -> Option<LineRow> {
        let row =
            (text.contains(&self.blank) && !text.contains(&b'+')).then(|| notation.row(text))??;
        let has_fitting_lead = row.lead.is_none() || self.has_row_headers;
        let is_alike = row.blank == Some(self.blank) && row.group == self.group;
        (is_alike && has_fitting_lead && !row.has_words).then_some(row)
    }

    fn classify_content(&self, notation: &Notation, text: &[u8]) -> LineKind {
        let content = &text[..line::comment_start(text)];
        let row = notation.row(content).filter(|row| row.blank != Some(0) || self.has_row_headers);
        match row {
            Some(row) if self.has_row_headers && (row.lead.is_some() || row.has_words) => {
                LineKind::Row(row)
            }
            Some(row) if self.has_row_headers && row.numbers_columns() => LineKind::Border,
            Some(row) if !self.has_row_headers && row.lead.is_none() && !row.has_words => {
                LineKind::Row(row)
            }
            _ if notation.is_empty(content) => LineKind::Empty,
            _ if notation.is_record(text, self.blank) => LineKind::Record,
            _ if !self.labelled && notation.is_like_row(content) => LineKind::WrongRow,
            _ => LineKind::Text,
        }
    }
}

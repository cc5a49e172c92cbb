//! What one line of a file of nine-row grids is.

use super::cells::{self, Token};
use super::csv::syntax::{bare, fields};
use super::fast_paths;

/// The part that a line plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    Empty,
    /// A border or a comment.
    Border,
    /// Nine cells, and the size of their groups.
    Row([u8; 9], u8),
    /// Much like a row, but not nine cells.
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
}

/// How a file writes its rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RowStyle {
    /// The blank, or 0 while it is unknown.
    pub blank: u8,
    /// How many cells stand together: 1, 3 or 9.
    pub group: u8,
    /// The delimiter of a table in which an empty field is a blank.
    pub hollow: Option<u8>,
    /// Whether the file has `.sdk` sections.
    pub sections: bool,
    /// Whether text stands between the grids. Then only its place tells a wrong row from a label.
    pub labelled: bool,
}

impl RowStyle {
    /// The cells of a row come back as their characters.
    pub fn classify(&self, line: &[u8]) -> LineKind {
        if let Some(cells) = self.hollow.and_then(|delimiter| hollow_row(line, delimiter)) {
            return LineKind::Row(cells, 1);
        }
        if let Some(row) = plain_row(line).filter(|_| fast_paths::are_on()) {
            return row;
        }
        if let Some(row) = barred_row(line).map(|row| row.map(|(_, cell)| cell))
            && (self.blank == b' ' || row != [b' '; 9])
        {
            return LineKind::Row(row, 1);
        }
        match line.trim_ascii() {
            [] => LineKind::Empty,
            [b'[', name @ .., b']']
                if self.sections && name.first().is_some_and(u8::is_ascii_alphabetic) =>
            {
                LineKind::Section(name.eq_ignore_ascii_case(b"puzzle"))
            }
            line if cells::is_void(line) => LineKind::Border,
            line => self.classify_content(line),
        }
    }

    fn classify_content(&self, line: &[u8]) -> LineKind {
        if !line.contains(&self.blank) && cells::is_border(line) {
            return LineKind::Border;
        }
        let content = &line
            [..(0..line.len()).find(|&at| cells::is_comment(&line[at..])).unwrap_or(line.len())];
        let (mut row, mut count, mut group, mut even) = ([0; 9], 0, None, true);
        let (mut others, mut letters, mut has_word) = (0, 0, false);
        for token in cells::tokens(content) {
            letters = if matches!(token, Token::Other([b'A'..=b'Z' | b'a'..=b'z' | 0x80.., ..])) {
                letters + 1
            } else {
                0
            };
            has_word |= letters >= 4;
            match token {
                Token::Cells(cells) => {
                    even &= *group.get_or_insert(cells.len()) == cells.len();
                    row.iter_mut().skip(count).zip(cells).for_each(|(cell, &byte)| *cell = byte);
                    count += cells.len();
                }
                Token::Other(_) => others += 1,
                Token::Separator(_) => {}
            }
        }
        let group = group.unwrap_or(0).min(9) as u8;
        let is_row = count == 9 && even && others == 0;
        if cells::is_border(line) {
            let of_blanks =
                is_row && row == [self.blank; 9] && group == self.group && !line.contains(&b'+');
            return if of_blanks { LineKind::Row(row, group) } else { LineKind::Border };
        }
        match count {
            _ if is_row => LineKind::Row(row, group),
            0 if others == 0 => LineKind::Empty,
            _ if cells::is_record(line, self.blank) => LineKind::Record,
            5.. if others < count && !has_word && !self.labelled => LineKind::WrongRow,
            _ => LineKind::Text,
        }
    }
}

/// The fast path: nine cells that are not all blank, among spaces, bars and commas.
#[inline]
fn plain_row(line: &[u8]) -> Option<LineKind> {
    let (mut row, mut count, mut places, mut plain) = ([0; 16], 0, 0_u64, line.len() < 64);
    for (at, &byte) in line.iter().take(64).enumerate() {
        let is_cell = cells::is_cell(byte);
        row[count % 16] = byte;
        count += usize::from(is_cell);
        places |= u64::from(is_cell) << at;
        plain &= is_cell | matches!(byte, b' ' | b'|' | b',');
    }
    let row: [u8; 9] = *row
        .first_chunk()
        .filter(|row: &&[u8; 9]| plain && count == 9 && row.iter().any(u8::is_ascii_digit))?;
    let starts = places & !(places << 1);
    [1, 3, 9]
        .into_iter()
        .find(|&group: &u8| starts.wrapping_mul((1 << group) - 1) == places)
        .map(|group| LineKind::Row(row, group))
}

/// Nine fields, each one cell or empty, with an empty one given as `.`.
pub fn hollow_row(line: &[u8], delimiter: u8) -> Option<[u8; 9]> {
    let line = match line.trim_ascii() {
        [b'|', inner @ .., b'|'] if delimiter == b'|' && fields(inner, delimiter).count() == 9 => {
            inner
        }
        _ => line,
    };
    let (mut row, mut values) =
        ([b'.'; 9], fields(line, delimiter).map(|field| bare(&line[field])));
    for cell in &mut row {
        match values.next()? {
            [] => {}
            value => *cell = cells::single(value)?,
        }
    }
    values.all(<[u8]>::is_empty).then_some(row)
}

/// A row whose blanks are spaces, and whose bars show where its cells lie. It gives the place and
/// the character of each cell. A row without a space for a blank is not such a row.
pub fn barred_row(line: &[u8]) -> Option<[(usize, u8); 9]> {
    let mut bars = Vec::new();
    let mut digits_in_line = 0;
    for (place, token) in cells::placed_tokens(line) {
        match token {
            Token::Separator(b'|' | b'!' | 0xe2) => bars.push(place),
            Token::Separator(b'\\') if place.len() == 6 => bars.push(place),
            Token::Separator(b' ' | b'\r') => {}
            Token::Cells(run) if run.iter().all(|byte| matches!(byte, b'1'..=b'9')) => {
                digits_in_line += place.len()
            }
            _ => return None,
        }
    }
    // Bars stand between the boxes or between all cells, and perhaps at both ends as well.
    let inner = match bars.len() {
        2 | 8 => &bars[..],
        4 | 10 => &bars[1..bars.len() - 1],
        _ => return None,
    };
    let width = inner[1].start - inner[0].end;
    let starts =
        std::iter::once(inner[0].start.checked_sub(width)?).chain(inner.iter().map(|bar| bar.end));
    let starts: Vec<usize> = starts.collect();
    let places: &[usize] = match (inner.len(), width) {
        (2, 3) => &[0, 1, 2],
        (2, 5) => &[0, 2, 4],
        (2, 7) => &[1, 3, 5],
        (2, 9) => &[1, 4, 7],
        (8, 1) => &[0],
        (8, 3) => &[1],
        _ => return None,
    };
    let row: [(usize, u8); 9] = std::array::from_fn(|cell| {
        let at = starts[cell / places.len()] + places[cell % places.len()];
        (at, line.get(at).copied().filter(|&byte| byte != b'\r').unwrap_or(b' '))
    });
    let is_even = starts.iter().zip(inner).all(|(start, bar)| start + width == bar.start);
    let digits = row.iter().filter(|(_, cell)| cell.is_ascii_digit()).count();
    let spaces = row.iter().filter(|&&(_, cell)| cell == b' ').count();
    (is_even && digits == digits_in_line && spaces > 0 && digits + spaces == 9).then_some(row)
}

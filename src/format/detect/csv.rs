//! Detecting delimited rows: the delimiter, the header and the columns.

use std::ops::Range;

use super::columns::{self, Column, Sight};
use super::sample::{SAMPLE_SIZE, Sample, as_count};
use super::{Attempt, Detected, Hints, Kind, Refusal, commonest, commonest_blank};
use crate::format::cursor::Position;
use crate::format::fault::Fatal;
use crate::format::read::{Csv, Field, Row, Shape};
use crate::format::syntax::csv::{bare, fields, unquote};
use crate::format::syntax::to_unicode;
use crate::format::{Layout, cells};
use crate::grid::CELLS;

/// Names that mark a header where nothing else tells it from a title. They never choose a column.
const PUZZLE_NAMES: [&str; 4] = ["puzzle", "quizzes", "quiz", "question"];

/// One row of the sample.
struct Sampled<'a> {
    start: Position,
    /// The row with its line end, and without.
    whole: &'a [u8],
    content: &'a [u8],
    fields: Vec<&'a [u8]>,
    sights: Vec<Sight>,
}

impl<'a> Sampled<'a> {
    fn new(start: Position, whole: &'a [u8], content: &'a [u8], delimiter: u8) -> Self {
        let fields: Vec<&[u8]> = fields(content, delimiter).map(|field| &content[field]).collect();
        let sights =
            fields.iter().map(|field| Sight::of(field, cells::parse(bare(field)))).collect();
        Self { start, whole, content, fields, sights }
    }

    fn filled(&self) -> impl Iterator<Item = &'a [u8]> {
        self.fields.iter().map(|field| bare(field)).filter(|field| !field.is_empty())
    }

    fn is_spread(&self) -> bool {
        self.fields.len() >= CELLS
            && self.fields.iter().filter(|field| is_one_cell(field)).count() >= CELLS - 2
            && self.filled().count() > 0
    }

    fn has_whole_grid(&self) -> bool {
        self.is_spread() || self.sights.iter().any(|sight| matches!(sight, Sight::Whole(_)))
    }

    fn has_grid(&self) -> bool {
        self.is_spread() || self.sights.iter().any(|sight| sight.is_grid())
    }

    /// Whether the row is a record, good or bad. A `#` row is one only if it has a grid after its id.
    fn is_data(&self) -> bool {
        match self.content {
            [b'#', ..] => {
                self.sights[1..].iter().any(|sight| sight.is_grid())
                    && !self.sights[0].is_grid()
                    && self.fields[0].len() < 12
            }
            row if cells::is_border(row) => false,
            row => {
                self.has_grid()
                    || cells::is_failure_line(row)
                    || cells::runs(row, cells::SUSPECT_RUN, 0).next().is_some()
            }
        }
    }

    fn names(&self) -> impl Iterator<Item = String> {
        self.fields.iter().map(|field| to_unicode(&unquote(field)).trim().to_owned())
    }

    fn names_a_puzzle(&self) -> bool {
        self.names().any(|name| PUZZLE_NAMES.contains(&name.to_lowercase().as_str()))
    }

    /// Names are words, or the numbers that pandas and spreadsheets count columns by.
    fn may_be_header(&self, width: usize) -> bool {
        let numbers: Vec<u64> = self.filled().filter_map(as_count).collect();
        let counts_columns = numbers.len() > 1
            && numbers[0] <= 1
            && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1);
        let is_comment = self.content.starts_with(b"#") && self.fields.len() != width;
        self.filled().count()
            >= width.min(2) - usize::from(width == 2 && bare(self.fields[0]).is_empty())
            && (numbers.is_empty() || counts_columns || self.names_a_puzzle())
            && !is_comment
            && !cells::is_border(self.content)
    }
}

fn is_one_cell(field: &[u8]) -> bool {
    matches!(bare(field), [] | [b'0'..=b'9', b'.', b'0'])
        || matches!(bare(field), &[byte] if cells::is_cell(byte))
}

/// The first rows under one delimiter.
struct Table<'a> {
    delimiter: u8,
    rows: Vec<Sampled<'a>>,
    /// The first row that is a record.
    first_data: usize,
    /// The most common number of fields in a record.
    width: usize,
    trouble: Option<Fatal>,
}

impl<'a> Table<'a> {
    fn read(sample: &Sample<'a>, delimiter: u8) -> Self {
        let (mut cursor, mut rows, mut first_data, mut trouble) =
            (sample.cursor_at(Position::default()), Vec::new(), None, None);
        while !cursor.rest().is_empty()
            && rows.len() < first_data.map_or(sample.lines.len(), |first| first + SAMPLE_SIZE)
        {
            let (start, mut by_line) = (cursor.position, cursor);
            let Some(line) = by_line.next_line() else { break };
            let content = match if line.text.starts_with(b"#") {
                Ok(None)
            } else {
                Row::take(&mut cursor, delimiter, |_, _| {})
            } {
                Ok(Some(row)) => &sample.text[row.content],
                unread => {
                    trouble = trouble.or(unread.err());
                    cursor = by_line;
                    line.text
                }
            };
            let row =
                Sampled::new(start, &sample.text[start.at..cursor.position.at], content, delimiter);
            first_data = first_data.or(row.is_data().then_some(rows.len()));
            rows.push(row);
        }
        let widths = rows
            .iter()
            .filter(|row| row.is_data() && row.has_grid())
            .map(|row| std::cmp::Reverse(row.fields.len()));
        let width = commonest(widths).map_or(0, |width| width.0);
        Self { delimiter, first_data: first_data.unwrap_or(rows.len()), rows, width, trouble }
    }

    fn data(&self) -> impl Iterator<Item = &Sampled<'a>> {
        self.rows[self.first_data..].iter().filter(|row| {
            row.is_data() || !cells::is_void(row.content) && !cells::is_border(row.content)
        })
    }

    /// How well the delimiter sets grids apart: the rows where it frees a whole one, and any one.
    fn score(&self) -> (usize, usize) {
        let split = || self.data().filter(|row| row.fields.len() > 1);
        (
            split().filter(|row| row.has_whole_grid()).count(),
            split().filter(|row| row.has_grid()).count(),
        )
    }

    /// Of the rows above the records, the one with the most names. A comment is the last resort.
    fn header(&self) -> Option<usize> {
        let candidates = (0..self.first_data).filter(|&at| self.rows[at].may_be_header(self.width));
        candidates
            .max_by_key(|&at| {
                let row = &self.rows[at];
                (
                    row.names_a_puzzle(),
                    !row.content.starts_with(b"#"),
                    row.filled().count().min(self.width),
                )
            })
            .filter(|&at| {
                !self.rows[at].content.starts_with(b"#")
                    || self.rows[at].names_a_puzzle()
                    || at + 1 == self.first_data && !self.rows[at].content.starts_with(b"# ")
            })
    }

    /// The first column of each grid that is spread over 81.
    fn spreads(&self, names: &[String]) -> Result<Vec<usize>, Refusal> {
        let rows: Vec<&Sampled<'_>> =
            self.data().filter(|row| row.is_spread() && row.fields.len() == self.width).collect();
        let holds_cells = |&column: &usize| {
            rows.iter().filter(|row| is_one_cell(row.fields[column])).count() * 10
                > rows.len() * 9 - 9
        };
        if rows.is_empty() {
            return Ok(Vec::new());
        }
        let columns: Vec<usize> = (0..self.width).filter(holds_cells).collect();
        let runs = columns.chunk_by(|a, b| a + 1 == *b).filter(|run| run.len() >= CELLS);
        let mut spreads = Vec::new();
        for mut run in runs.map(|run| run[0]..run[0] + run.len()) {
            // Beside the cells may stand a short id or rating, which only its name or values betray.
            let is_foreign = |column: usize| {
                let values = || rows.iter().map(|row| bare(row.fields[column]));
                let counts_rows = rows.len() > 2
                    && (0..2).any(|from| {
                        values().zip(from..).all(|(value, number)| as_count(value) == Some(number))
                    });
                let unnumbered = names.iter().any(|name| !name.is_empty())
                    && !names[column].contains(|letter: char| letter.is_ascii_digit());
                counts_rows
                    || unnumbered
                    || values().all(<[u8]>::is_empty) && column + 1 == self.width
                    || names[column].starts_with("Unnamed")
            };
            while !run.len().is_multiple_of(CELLS) {
                run = match (is_foreign(run.start), is_foreign(run.end - 1)) {
                    (true, _) => run.start + 1..run.end,
                    (false, true) => run.start..run.end - 1,
                    (false, false) => return Err(unclear_spread(&run)),
                };
            }
            spreads.extend(run.step_by(CELLS));
        }
        Ok(spreads)
    }
}

fn unclear_spread(run: &Range<usize>) -> Refusal {
    let (first, last) = (run.start + 1, run.end);
    Refusal::Whole(format!(
        "columns {first} to {last} all hold single cells, but a grid has 81; give the number of its first with --column"
    ))
}

pub fn detect(sample: &Sample<'_>, hints: &Hints) -> Attempt {
    let head = &sample.text[..sample.end.at];
    let delimiters =
        b",;\t|".iter().copied().filter(|&delimiter| memchr::memchr(delimiter, head).is_some());
    let best = delimiters
        .rev()
        .map(|delimiter| Table::read(sample, delimiter))
        .max_by_key(|table| (table.score(), table.header().is_some()));
    match best {
        Some(table) if table.score().1 > 0 && is_convincing(&table, sample, hints) => {
            describe(&table, sample, hints).map(Some)
        }
        Some(table) if table.first_data == table.rows.len() && table.trouble.is_none() => {
            Ok(header_only(&table, sample))
        }
        Some(table) if table.score().1 > 0 => Ok(None),
        _ => one_column(sample, hints),
    }
}

/// Lines with a comma here and there are better read as lines, and so is a count followed by
/// `puzzle,solution`.
fn is_convincing(table: &Table<'_>, sample: &Sample<'_>, hints: &Hints) -> bool {
    let has_run = |row: &&Sampled<'_>| {
        row.has_whole_grid() || cells::runs(row.content, CELLS, 0).any(|run| run.len() == CELLS)
    };
    let (freed, holding) = (table.score().0, table.data().filter(has_run).count());
    match table.header() {
        _ if hints.kind == Kind::Csv => true,
        Some(_) => freed * 2 >= holding,
        None => {
            let whole_lines = table
                .data()
                .filter(|row| row.is_spread() && row.fields.len() > 2 * CELLS + 9)
                .count();
            freed * 10 >= holding * 9
                && whole_lines == 0
                && sample.preamble(table.rows[table.first_data].start.line).count.is_none()
        }
    }
}

/// A single column is CSV if the user says so, or if its header is the usual name for it.
fn one_column(sample: &Sample<'_>, hints: &Hints) -> Attempt {
    let names_a_puzzle =
        |text: &[u8]| PUZZLE_NAMES.iter().any(|name| bare(text) == name.as_bytes());
    let by_name = hints.column.as_ref().is_some_and(columns::Selector::is_name);
    if hints.kind != Kind::Csv
        && !by_name
        && !sample.lines.first().is_some_and(|line| names_a_puzzle(line.text))
    {
        return Ok(None);
    }
    let table = Table::read(sample, b',');
    match table.width {
        1 if table.data().filter(|row| row.has_whole_grid()).count() * 2
            >= table.data().count() =>
        {
            describe(&table, sample, hints).map(Some)
        }
        0 => Ok(header_only(&table, sample)),
        _ => Ok(None),
    }
}

/// A header with no rows under it, as a run leaves that kept no record.
fn header_only(table: &Table<'_>, sample: &Sample<'_>) -> Option<Detected> {
    let mut filled =
        table.rows.iter().filter(|row| row.filled().count() > 0 && !cells::is_void(row.content));
    let row = filled.next().filter(|_| filled.next().is_none() && sample.is_whole())?;
    let names: Vec<String> = row.names().collect();
    let puzzle = Field::One(
        names.iter().position(|name| PUZZLE_NAMES.contains(&name.to_lowercase().as_str()))?,
    );
    let csv = Csv {
        delimiter: table.delimiter,
        blank: b'.',
        header: row.whole.to_vec(),
        names,
        puzzle,
        solution: None,
        spreads: Vec::new(),
    };
    Some(Detected::new(Shape::Csv(csv), b'.', Layout::Csv, sample.end, sample.preamble(0)))
}

fn describe(table: &Table<'_>, sample: &Sample<'_>, hints: &Hints) -> Result<Detected, Refusal> {
    let header = table.header().map(|at| (at, &table.rows[at]));
    let mut names: Vec<String> = header.map_or_else(Vec::new, |(_, row)| row.names().collect());
    names.resize(names.len().max(table.width), String::new());
    let spreads = table.spreads(&names).or_else(|refusal| {
        let named = [&hints.column, &hints.solution_column].into_iter().flatten();
        let firsts: Vec<usize> = named
            .filter_map(|selector| selector.index_among(&names))
            .filter(|first| first + CELLS <= table.width)
            .collect();
        if firsts.is_empty() { Err(refusal) } else { Ok(firsts) }
    })?;
    let field = |column: usize| {
        if spreads.contains(&column) { Field::Spread(column) } else { Field::One(column) }
    };
    let header_bytes = header.map_or_else(Vec::new, |(_, row)| row.whole.to_vec());
    let mut csv = Csv {
        delimiter: table.delimiter,
        blank: b'.',
        header: header_bytes,
        names,
        puzzle: Field::One(0),
        solution: None,
        spreads: spreads.clone(),
    };

    let mut columns: Vec<Column> =
        csv.names.iter().enumerate().map(|(index, name)| Column::new(index, name)).collect();
    for row in table.data() {
        for (column, &sight) in columns.iter_mut().zip(&row.sights) {
            match field(column.index) {
                Field::One(_) => column.add(sight),
                spread @ Field::Spread(first) => {
                    let text = row.fields[first..].join(&table.delimiter);
                    column.add(csv.parse(spread, &text).map_or(Sight::Other, Sight::Whole));
                }
            }
        }
    }
    let (puzzle, solution) = columns::choose(&columns, hints)?;
    (csv.puzzle, csv.solution) = (field(puzzle), solution.map(field));
    let spelled = table
        .data()
        .filter(|row| row.has_whole_grid())
        .filter_map(|row| row.fields.get(csv.puzzle.columns()));
    csv.blank = commonest_blank(spelled.flatten().copied().flatten()).unwrap_or(b'.');

    // Without a header, a full row above the first grid is a record that lost its own.
    let is_full = |row: &Sampled<'_>| {
        table.width > 1
            && row.fields.len() == table.width
            && row.filled().count() > 1
            && !row.content.starts_with(b"#")
    };
    let first = header.map_or_else(
        || table.rows[..table.first_data].iter().position(is_full).unwrap_or(table.first_data),
        |(at, _)| at + 1,
    );
    let mut preamble =
        sample.preamble(header.map_or(&table.rows[first], |(_, row)| row).start.line);
    preamble.titles += u64::from(header.is_some() && preamble.count.take().is_some());
    let blank = csv.blank;
    Ok(Detected::new(Shape::Csv(csv), blank, Layout::Csv, table.rows[first].start, preamble))
}

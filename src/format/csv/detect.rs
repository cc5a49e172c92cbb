//! Detecting delimited rows.

use std::sync::Arc;

use super::cell_columns;
use super::read::{Csv, GridColumns};
use super::sample::{CsvSample, SampleRow};
use super::syntax::bare;
use crate::error::InputError;
use crate::format::columns;
use crate::format::hints::{Hints, InputFormat, SolutionUse};
use crate::format::layout::Layout;
use crate::format::names::{
    PREDICTION_NAMES, PUZZLE_NAMES, SOLUTION_NAMES, TARGET_NAMES, is_among,
};
use crate::format::sample::{Attempt, Detected, Preamble, Sample, as_count, commonest_blank};
use crate::format::schema::{Origin, Schema};
use crate::format::survey::{ColumnSurvey, FieldKind};

/// The unit separator, which no text has.
const NO_DELIMITER: u8 = 0x1f;

pub fn detect(sample: &Sample<'_>, hints: &Hints) -> Attempt {
    if let Some(table) = named_answers(sample, hints) {
        return describe(&table, sample, hints).map(Some);
    }
    let head = &sample.text[..sample.end.at];
    let delimiters =
        b",;\t|".iter().copied().filter(|&delimiter| memchr::memchr(delimiter, head).is_some());
    let tables = delimiters.rev().map(|delimiter| CsvSample::read(sample, delimiter));
    match tables.max_by_key(|table| (table.score(), table.header().is_some())) {
        Some(table) if table.score().1 > 0 => is_convincing(&table, sample, hints)
            .then(|| describe(&table, sample, hints))
            .transpose(),
        Some(table) if table.first_data == table.rows.len() => Ok(without_records(&table, sample)),
        _ => one_column(sample, hints),
    }
}

/// A file of answers is a table, however few of its rows hold a grid, if its first row has the name
/// that the user gives or a model's name, or is only the name of an answer.
fn named_answers<'a>(sample: &Sample<'a>, hints: &Hints) -> Option<CsvSample<'a>> {
    let is_name = |own: &String, width: usize| match &hints.solution_column {
        Some(given) => own == given && as_count(given.as_bytes()).is_none(),
        None => {
            let is_among = |names: &[&str]| is_among(own.as_bytes(), names);
            is_among(&PREDICTION_NAMES)
                || width == 1 && (is_among(&SOLUTION_NAMES) || is_among(&TARGET_NAMES))
        }
    };
    let first = sample.lines.first().filter(|_| hints.solution_use == SolutionUse::Sole)?;
    let mut delimiters: Vec<u8> =
        b",;\t|".iter().copied().filter(|own| first.text.contains(own)).collect();
    // In a single column, a comma between words parts no fields.
    delimiters.extend(delimiters.is_empty().then_some(NO_DELIMITER));
    delimiters.into_iter().find_map(|delimiter| {
        let table = CsvSample::read(sample, delimiter);
        let header = table.rows.first().filter(|_| table.first_data > 0)?;
        let width = header.fields.len();
        let is_named = table.width <= width && header.names().any(|own| is_name(&own, width));
        is_named.then_some(CsvSample { first_data: 1, width, ..table })
    })
}

/// Lines with a comma here and there are better read as lines, and so is a count followed by
/// `puzzle,solution`.
fn is_convincing(table: &CsvSample<'_>, sample: &Sample<'_>, hints: &Hints) -> bool {
    let has_run = |row: &&SampleRow<'_>| {
        row.has_whole_grid() || !sample.notation.scan(row.content).grids.is_empty()
    };
    let (freed, holding) = (table.score().0, table.data().filter(has_run).count());
    match table.header() {
        _ if hints.format == InputFormat::Csv => true,
        Some(_) => freed * 2 >= holding,
        None => {
            let is_flattened = table.data().any(|row| {
                row.has_cell_columns() && row.fields.len() >= 3 * sample.notation.cells()
            });
            let is_counted =
                sample.preamble(table.rows[table.first_record()].start.line).count.is_some();
            freed * 10 >= holding * 9 && !is_flattened && !is_counted
        }
    }
}

/// A single column is CSV if the user says so, if its header is the usual name for it, or if it
/// holds prompts in quotes.
fn one_column(sample: &Sample<'_>, hints: &Hints) -> Attempt {
    let is_usual = |text: &[u8]| PUZZLE_NAMES.iter().any(|name| bare(text) == name.as_bytes());
    let is_declared = hints.format == InputFormat::Csv
        || hints.column.as_ref().is_some_and(|column| column.parse::<usize>().is_err())
        || sample.lines.first().is_some_and(|line| is_usual(line.text));
    if !is_declared && !sample.lines.get(1).is_some_and(|line| line.text.starts_with(b"\"")) {
        return Ok(None);
    }
    let table = CsvSample::read(sample, b',');
    let is_prompt = |row: &&SampleRow<'_>| {
        let has_lone_quote =
            || bare(row.content).chunk_by(u8::eq).any(|run| run[0] == b'"' && run.len() % 2 == 1);
        matches!(row.kinds[..], [FieldKind::InProse(..)]) && !has_lone_quote()
    };
    if !is_declared && table.data().filter(is_prompt).count() * 2 <= table.data().count() {
        return Ok(None);
    }
    let are_bare =
        table.data().filter(|row| row.has_whole_grid()).count() * 2 >= table.data().count();
    match table.width {
        0 => Ok(without_records(&table, sample)),
        1 if are_bare => describe(&table, sample, hints).map(Some),
        _ => Ok(None),
    }
}

/// A file of just a header.
fn without_records(table: &CsvSample<'_>, sample: &Sample<'_>) -> Option<Detected> {
    let csv = with_header(
        table,
        Some(table.lone_header().filter(|_| sample.is_whole())?),
        &Hints::default(),
    );
    let schema = schema_of(&csv);
    Some(Detected::new(
        csv,
        schema,
        sample.end,
        Preamble { is_everything: true, ..Preamble::default() },
    ))
}

fn schema_of(csv: &Csv) -> Schema {
    let schema =
        Schema::of_text(Origin::Csv(Arc::new(csv.clone())), Layout::Csv, &csv.notation, csv.blank);
    let one = |columns: GridColumns| {
        Some(columns.columns()).filter(|all| all.len() == 1).map(|all| all.start)
    };
    let has_spread_solution = matches!(csv.solution, Some(GridColumns::CellColumns(..)));
    Schema { has_spread_solution, ..schema }.with_fields(
        &csv.names,
        one(csv.puzzle),
        csv.solution.and_then(one),
    )
}

/// The shape of a table whose columns are yet to be found.
fn with_header(table: &CsvSample<'_>, header: Option<&SampleRow<'_>>, hints: &Hints) -> Csv {
    let mut names: Vec<String> = header.map_or_else(Vec::new, |row| row.names().collect());
    let is_header_short = header.is_some_and(|header| table.is_one_name_short(header, hints));
    if is_header_short {
        names.insert(0, String::new());
    }
    names.resize(names.len().max(table.width), String::new());
    Csv {
        notation: table.notation.clone(),
        delimiter: table.delimiter,
        blank: b'.',
        header: header.map_or_else(Vec::new, |row| row.whole.to_vec()),
        is_header_short,
        names,
        width: table.width,
        puzzle: GridColumns::One(0),
        solution: None,
        cell_columns: Vec::new(),
        is_filled: Vec::new(),
        is_sole: false,
    }
}

fn describe(
    table: &CsvSample<'_>,
    sample: &Sample<'_>,
    hints: &Hints,
) -> Result<Detected, InputError> {
    let header = table.header();
    let mut csv = with_header(table, header.map(|at| &table.rows[at]), hints);
    csv.cell_columns = cell_columns::first_columns(table, &csv.names, hints)?;
    let field = |column: usize| {
        if csv.cell_columns.binary_search(&column).is_ok() {
            GridColumns::CellColumns(column, sample.notation.cells())
        } else {
            GridColumns::One(column)
        }
    };

    let mut columns: Vec<ColumnSurvey> =
        csv.names.iter().enumerate().map(|(index, name)| ColumnSurvey::new(index, name)).collect();
    for row in table.data() {
        for (column, &kind) in columns.iter_mut().zip(&row.kinds) {
            column.add(match field(column.index) {
                GridColumns::One(_) => kind,
                GridColumns::CellColumns(..) if row.fields.len() != table.width => FieldKind::Empty,
                spread @ GridColumns::CellColumns(first, _) => csv
                    .parse(spread, &row.fields[first..].join(&csv.delimiter))
                    .map_or(FieldKind::Other, |grid| {
                        FieldKind::of_grid(sample.notation, &grid, b"")
                    }),
            });
        }
    }
    let chosen = columns::choose(&columns, hints)?;
    let puzzle = field(chosen.0.index);
    let solution = chosen.1.map(|column| field(column.index));
    let is_filled = columns.iter().map(|column| column.filled > 0).collect();
    let spelled = table
        .data()
        .filter(|row| row.has_whole_grid())
        .filter_map(|row| row.fields.get(puzzle.columns()));
    let blank =
        commonest_blank(spelled.flatten().filter_map(|field| sample.notation.first_blank(field)))
            .unwrap_or(b'.');

    let (top, first) =
        header.map_or_else(|| (table.first_record(), table.first_record()), |at| (at, at + 1));
    let mut preamble = sample.preamble(table.rows[top].start.line);
    // A number above a header is a title, such as a year.
    let year = u64::from(preamble.count.take_if(|_| header.is_some()).is_some());
    preamble.titles += year;
    preamble.skipped_lines += year;
    let is_sole = hints.solution_use == SolutionUse::Sole;
    let csv = Csv { puzzle, solution, blank, is_filled, is_sole, ..csv };
    let schema = schema_of(&csv).reading(chosen.0, chosen.1);
    // A file of answers may end after its header.
    let start = table.rows.get(first).map_or(sample.end, |row| row.start);
    Ok(Detected::new(csv, schema, start, preamble))
}

//! The one place that decides which column holds the puzzle and which the solution, for every format.

use super::hints::{Hints, SolutionUse};
use super::names::{PREDICTION_NAMES, PUZZLE_NAMES, SOLUTION_NAMES, has_word_among, is_among};
use super::survey::ColumnSurvey;
use crate::batch::RecordError;
use crate::error::{InputError, printable};
use crate::message::Setting;

const COLUMN: Setting = Setting("column");

/// The puzzle's column, and the solution's. They are the same where one text holds both.
pub fn choose<'a>(
    columns: &'a [ColumnSurvey],
    hints: &Hints,
) -> Result<(&'a ColumnSurvey, Option<&'a ColumnSurvey>), InputError> {
    let given = |wanted: &Option<String>, flag: Setting| {
        wanted.as_ref().map(|wanted| select(columns, wanted, flag)).transpose()
    };
    let puzzle = given(&hints.column, COLUMN)?;
    let solution = given(&hints.solution_column, hints.solution_setting())?;
    let is_sole = hints.solution_use == SolutionUse::Sole;
    let others: Vec<&ColumnSurvey> = columns
        .iter()
        .filter(|column| solution.is_none_or(|given| given.index != column.index))
        .collect();
    let solution = match solution {
        None if is_sole => find_answers(&others, hints)?,
        given => given,
    };
    // A wrong answer may look like a map of regions, as 123456789 in every row does.
    let is_map = |column: &&&ColumnSurvey| {
        2 * column.jigsaws > column.filled
            && !column.is_named(&SOLUTION_NAMES)
            && !column.is_named(&PREDICTION_NAMES)
    };
    if let Some(regions) = others.iter().find(is_map)
        && puzzle.is_none_or(|puzzle| puzzle.index == regions.index)
        && !is_sole
    {
        return Err(InputError::whole(format!(
            "in {regions}, {}; to ignore the regions, name the column of puzzles with {COLUMN}",
            RecordError::Jigsaw
        )));
    }
    let puzzle = match (puzzle, solution) {
        (_, Some(solution)) if is_sole => return Ok((solution, None)),
        (Some(puzzle), Some(solution))
            if puzzle.index == solution.index && puzzle.with_answer == 0 =>
        {
            return Err(InputError::whole(format!(
                "{COLUMN} and {} both name {puzzle}",
                hints.solution_setting()
            )));
        }
        (Some(puzzle), _) if !puzzle.has_grids() && puzzle.filled > 0 => {
            return Err(InputError::whole(format!(
                "{COLUMN} names {puzzle}, which holds no puzzle that can be read"
            )));
        }
        (Some(puzzle), _) => puzzle,
        (None, _) if is_sole => find_puzzle(&others, hints.solution_setting())?,
        (None, _) => refuse_stand_in(find_puzzle(&others, COLUMN)?, &others)?,
    };
    let solution =
        solution.map_or_else(|| find_solution(&others, puzzle, hints), |given| Ok(Some(given)))?;
    Ok(if is_sole { (solution.unwrap_or(puzzle), None) } else { (puzzle, solution) })
}

/// The column to grade in a file of answers. The file may hold the puzzles and their right solutions
/// too, which would score well, so none is chosen while another could be the model's.
fn find_answers<'a>(
    columns: &[&'a ColumnSurvey],
    hints: &Hints,
) -> Result<Option<&'a ColumnSurvey>, InputError> {
    let mut pool = named_predictions(columns);
    if pool.is_empty() {
        let mut open = columns.to_vec();
        open.retain(|column| {
            column.is_mostly_open() && column.with_answer + column.nearly_complete == 0
        });
        prefer(&mut open, |column| column.is_named(&PUZZLE_NAMES));
        let is_puzzle = |column: &ColumnSurvey| {
            column.is_named(&PUZZLE_NAMES) && column.with_answer == 0
                || column.is_named(&["prompt", "input", "instruction"]) && columns.len() > 1
                || open
                    .first()
                    .is_some_and(|puzzle| column.index == puzzle.index || column.repeats(puzzle))
        };
        let has_telling_name = |column: &ColumnSurvey| {
            column.filled > column.counts
                && (has_word_among(&column.name, &PREDICTION_NAMES)
                    || hints.are_predictions && column.is_named(&["output", "answer"]))
                && !has_word_among(&column.name, &["time", "at", "id", "ms", "seconds", "tokens"])
        };
        let may_be_answers = |column: &&ColumnSurvey| {
            (column.grids > 0 || hints.are_predictions && column.unread + column.jigsaws > 0)
                && !is_puzzle(column)
        };
        pool.extend(
            columns
                .iter()
                .copied()
                .filter(|column| may_be_answers(column) || has_telling_name(column)),
        );
    }
    let (role, flag) =
        (if hints.are_predictions { "prediction" } else { "solution" }, hints.solution_setting());
    // A model may agree with the right answers all through the sample, and differ later.
    let first_two = pool.first().zip(pool.get(1)).map(|(first, second)| (*first, *second));
    match if hints.are_predictions { first_two } else { rivals(&pool) } {
        Some((first, second)) => Err(ambiguous(first, second, role, flag)),
        None if pool.is_empty()
            && columns.len() > 1
            && hints.are_predictions
            && with_grids(columns).iter().all(|column| !column.name.is_empty()) =>
        {
            Err(InputError::whole(format!(
                "the only grids in this file seem to be puzzles; name the column of answers with {flag}"
            )))
        }
        None => Ok(pool.first().copied()),
    }
}

/// The columns whose name is a model's, whatever they hold. For an object with such a name, those
/// of its members that hold grids stand in.
fn named_predictions<'a>(columns: &[&'a ColumnSurvey]) -> Vec<&'a ColumnSurvey> {
    let members = |object: &ColumnSurvey| {
        let prefix = format!("{}.", object.name);
        columns
            .iter()
            .copied()
            .filter(move |column| column.is_nested && column.name.starts_with(&prefix))
    };
    let is_name = |key: &str| is_among(key.replace([' ', '-'], "_").as_bytes(), &PREDICTION_NAMES);
    let is_named = |column: &&ColumnSurvey| column.name.rsplit('.').next().is_some_and(is_name);
    let mut named: Vec<&ColumnSurvey> = Vec::new();
    for column in columns.iter().copied().filter(is_named) {
        let mut own: Vec<&ColumnSurvey> =
            members(column).filter(|member| member.grids > 0).collect();
        own.extend(own.is_empty().then_some(column));
        own.retain(|column| named.iter().all(|known| known.index != column.index));
        named.extend(own);
    }
    named
}

/// The columns that hold grids as a rule, and not just here and there.
fn with_grids<'a>(columns: &[&'a ColumnSurvey]) -> Vec<&'a ColumnSurvey> {
    let most = columns.iter().map(|column| column.grids).max().unwrap_or(0);
    let is_usual = |column: &&ColumnSurvey| match most {
        0 => column.masks > 0,
        _ => column.grids > 0 && (column.grids * 2 >= column.filled || column.grids * 2 > most),
    };
    columns.iter().copied().filter(is_usual).collect()
}

/// Keeps the columns that pass a test, unless none does.
fn prefer(columns: &mut Vec<&ColumnSurvey>, test: impl Fn(&ColumnSurvey) -> bool) -> bool {
    let any_passes = columns.iter().any(|column| test(column));
    columns.retain(|column| !any_passes || test(column));
    any_passes
}

fn prefer_plain(columns: &mut Vec<&ColumnSurvey>) {
    let least = columns.iter().map(|column| column.obscurity()).min();
    prefer(columns, |column| Some(column.obscurity()) == least);
}

/// Whether a column called the solution has blanks where one that stands for the puzzle has none.
fn is_swapped(solution: &ColumnSurvey, puzzle: &ColumnSurvey) -> bool {
    solution.is_mostly_open()
        && solution.readable > 0
        && puzzle.grids > 0
        && puzzle.with_blanks + puzzle.rounded == 0
}

/// Content decides first: blanks, and then plainness. Names decide what is left.
fn find_puzzle<'a>(
    columns: &[&'a ColumnSurvey],
    flag: Setting,
) -> Result<&'a ColumnSurvey, InputError> {
    let mut pool = with_grids(columns);
    let mut others: Vec<&ColumnSurvey> =
        pool.iter().copied().filter(|column| !column.is_named(&SOLUTION_NAMES)).collect();
    prefer(&mut others, |column| column.is_named(&PUZZLE_NAMES));
    pool.retain(|column| {
        !column.is_named(&SOLUTION_NAMES) || others.iter().all(|other| is_swapped(column, other))
    });
    let _ = prefer(&mut pool, |column| column.is_mostly_open() && column.readable > 0)
        || prefer(&mut pool, |column| column.with_blanks > 0)
        || prefer(&mut pool, |column| column.rounded > 0);
    prefer_plain(&mut pool);
    // Of two names with the same grids, `puzzle` is the one that ninefold's own output keeps.
    if rivals(&pool).is_none() {
        prefer(&mut pool, |column| column.name == "puzzle");
    } else {
        prefer(&mut pool, |column| column.is_named(&PUZZLE_NAMES));
    }
    match rivals(&pool) {
        // Where every grid is rounded, every record is malformed whichever is meant.
        Some((first, second)) if first.rounded < first.grids => {
            Err(ambiguous(first, second, "puzzle", flag))
        }
        _ => {
            prefer(&mut pool, |column| column.is_named(&PUZZLE_NAMES));
            pool.first().copied().ok_or_else(|| {
                InputError::whole("no column holds a puzzle, apart from the column of solutions")
            })
        }
    }
}

/// Complete grids are the puzzles only if nothing else could be.
fn refuse_stand_in<'a>(
    found: &'a ColumnSurvey,
    columns: &[&'a ColumnSurvey],
) -> Result<&'a ColumnSurvey, InputError> {
    let may_be_answers = found.nearly_complete * 2 > found.grids || found.is_named(&SOLUTION_NAMES);
    if found.is_named(&PUZZLE_NAMES) || !may_be_answers {
        return Ok(found);
    }
    let others = || columns.iter().copied().filter(|column| column.index != found.index);
    let named =
        others().find(|column| column.is_named(&PUZZLE_NAMES) && !is_swapped(found, column));
    let unread =
        || others().find(|column| column.unread + column.masks > 0 && !found.is_mostly_open());
    match named.or_else(unread) {
        None => Ok(found),
        Some(named) if named.filled == 0 || named.grids > 0 => Ok(named),
        Some(unread) => Err(InputError::whole(format!(
            "{unread} seems to be the puzzle but cannot be read as a grid, and {found} may be its answer; to take {found} as the puzzle, name it with {COLUMN}"
        ))),
    }
}

/// A name decides first, whatever stands under it. Then content does: complete grids, else nearly
/// complete ones, else an answer in a text that has the puzzle too.
fn find_solution<'a>(
    columns: &[&'a ColumnSurvey],
    puzzle: &'a ColumnSurvey,
    hints: &Hints,
) -> Result<Option<&'a ColumnSurvey>, InputError> {
    let is_other = |column: &&ColumnSurvey| column.index != puzzle.index;
    let holds_counts = |column: &ColumnSurvey| {
        column.is_named(&["solutions"]) && column.counts > 0 && column.counts == column.filled
    };
    let is_named = |column: &&ColumnSurvey| {
        column.is_named(&SOLUTION_NAMES) && !holds_counts(column) && !is_swapped(column, puzzle)
    };
    let mut pool: Vec<&ColumnSurvey> =
        columns.iter().copied().filter(is_other).filter(is_named).collect();
    prefer(&mut pool, ColumnSurvey::has_grids);
    if pool.is_empty() {
        let is_solved = |column: &&ColumnSurvey| {
            !column.is_mostly_open() || column.nearly_complete * 2 > column.grids
        };
        pool.extend(with_grids(columns).into_iter().filter(is_other).filter(is_solved));
        pool.retain(|column| column.readable + column.nearly_complete + column.rounded > 0);
        pool.retain(|column| !column.repeats(puzzle));
        prefer(&mut pool, |column| !column.is_mostly_open());
    }
    prefer_plain(&mut pool);
    match rivals(&pool) {
        Some((first, second)) if hints.solution_use != SolutionUse::Incidental => {
            Err(ambiguous(first, second, "solution", hints.solution_setting()))
        }
        _ => {
            let answers_puzzle = |column: &&ColumnSurvey| {
                column.with_answer > 0 && (!is_other(column) || column.repeats(puzzle))
            };
            Ok(pool.into_iter().chain(columns.iter().copied().filter(answers_puzzle)).next())
        }
    }
}

/// Two of the columns that differ in content.
fn rivals<'a>(columns: &[&'a ColumnSurvey]) -> Option<(&'a ColumnSurvey, &'a ColumnSurvey)> {
    let (first, rest) = columns.split_first()?;
    rest.iter().find(|column| !column.repeats(first)).map(|second| (*first, *second))
}

fn ambiguous(first: &ColumnSurvey, second: &ColumnSurvey, role: &str, flag: Setting) -> InputError {
    InputError::whole(format!(
        "both {first} and {second} could be the {role}; choose one with {flag}"
    ))
}

fn select<'a>(
    columns: &'a [ColumnSurvey],
    wanted: &str,
    flag: Setting,
) -> Result<&'a ColumnSurvey, InputError> {
    let numbered = columns.iter().find(|column| wanted.parse() == Ok(column.index + 1));
    let mut named = columns.iter().filter(|column| column.name == *wanted);
    match (numbered, named.next(), named.next()) {
        (Some(column), ..) | (None, Some(column), None) => Ok(column),
        (None, Some(first), Some(second)) => Err(InputError::whole(format!(
            "{flag} could mean {first} or {second}; give the column's number instead"
        ))),
        _ => columns
            .iter()
            .find(|column| column.name.to_lowercase() == wanted.to_lowercase())
            .ok_or_else(|| {
                let known: Vec<String> =
                    columns.iter().take(12).map(ColumnSurvey::to_string).collect();
                InputError::whole(format!(
                    "{flag} names \"{}\", but there is no such column; this file has {}",
                    printable(wanted),
                    known.join(", ")
                ))
            }),
    }
}

/// What the columns of a file without a readable grid seem to hold, if that has a name.
pub fn foreign_kind(columns: &[ColumnSurvey]) -> Option<RecordError> {
    columns.iter().find_map(|column| column.seems)
}

/// Refuses column flags for a file that has no columns.
pub fn refuse_selectors(hints: &Hints) -> Result<(), InputError> {
    match (&hints.column, &hints.solution_column) {
        (None, None) => Ok(()),
        _ => Err(InputError::whole(format!(
            "{COLUMN} and {} do not apply: this file has no columns",
            hints.solution_setting()
        ))),
    }
}

//! The one scanner that finds grids in any text: a field, a line, a prompt or a chat.

use std::ops::Range;

use super::cells::{self, LONG_RUN, Token};
use super::{foreign, rows};
use crate::batch::{Parsed, RecordError};
use crate::grid::{CELLS, Grid};

/// One cell as it stands in a text: its place, and the character that it means.
pub type Spelled = (Range<usize>, u8);

/// A grid in a text.
pub struct FoundGrid {
    pub grid: Grid,
    pub cells: Vec<Spelled>,
}

/// The grids in a text, in order. A grid is 81 cells in equal groups, on one line or in rows on
/// successive lines, with any borders between the rows and any words around them.
pub fn grids(text: &[u8]) -> Vec<FoundGrid> {
    if text.len() < CELLS {
        return Vec::new();
    }
    if let Ok(grid) = cells::parse(text) {
        let as_it_stands =
            || text.iter().enumerate().map(|(at, &byte)| (at..at + 1, byte)).collect();
        let cells = if text.len() == CELLS {
            as_it_stands()
        } else {
            groups(text, 0).flatten().flatten().collect()
        };
        return vec![FoundGrid { grid, cells }];
    }
    let (mut found, mut rows) = (Vec::new(), Vec::new());
    for line in cells::lines(text) {
        let pieces = pieces(text, line.clone());
        // A border may stand between any two rows, and an empty line between two bands.
        let line = text[line].trim_ascii();
        let is_gap = cells::is_border(line) || line.is_empty() && rows.len() % 27 == 0;
        if pieces.is_empty() && !is_gap {
            take_grids(&mut rows, &mut found);
        }
        for mut piece in pieces {
            if piece.len() >= CELLS {
                take_grids(&mut rows, &mut found);
                take_grids(&mut piece, &mut found);
            }
            rows.append(&mut piece);
        }
    }
    take_grids(&mut rows, &mut found);
    found
}

/// The puzzle in a text: its only grid, or its only grid with blanks. In a file that has solutions,
/// a complete grid among words is one of those, and never the puzzle.
#[inline(always)]
pub fn puzzle(text: &[u8], has_solutions: bool) -> Parsed {
    cells::parse(text).or_else(|error| puzzle_in_prose(text, has_solutions, error))
}

fn puzzle_in_prose(text: &[u8], has_solutions: bool, error: RecordError) -> Parsed {
    let found = grids(text);
    let mut grids: Vec<Grid> = found.iter().map(|found| found.grid).collect();
    if has_solutions || grids.iter().any(|grid| grid.clues() < CELLS) {
        grids.retain(|grid| grid.clues() < CELLS);
    }
    grids.dedup();
    // A complete grid may answer a puzzle that cannot be read, and a long run may be a damaged one.
    let rest = without(text, &found);
    let has_unread = |grid: Grid| match grid.clues() {
        CELLS => has_digits_of_grid(&rest),
        _ => cells::runs(&rest, LONG_RUN, 0)
            .any(|run| rest[run].iter().filter(|&&cell| cells::is_blank(cell)).count() > 9),
    };
    match grids[..] {
        [grid] if !has_unread(grid) => Ok(grid),
        [] | [_] => Err(error),
        _ => Err(RecordError::TwoPuzzles),
    }
}

/// The answer in a text: its last grid.
#[inline(always)]
pub fn answer(text: &[u8]) -> Parsed {
    cells::parse(text).or_else(|error| grids(text).last().map(|found| found.grid).ok_or(error))
}

/// The answer in a record for which no solution was expected, if it seems to have one all the same:
/// a nearly complete grid, a long run of digits, or in the puzzle's own text the digits of a whole grid.
pub fn stray_answer(record: &[u8], puzzle_place: Range<usize>, puzzle: &Grid) -> Option<Parsed> {
    const NEARLY_ALL: usize = CELLS - 18;
    let digits = |text: &[u8]| text.iter().filter(|byte| matches!(byte, b'1'..=b'9')).count();
    if record.len() < CELLS + NEARLY_ALL || digits(record) < puzzle.clues() + NEARLY_ALL {
        return None;
    }
    let found = grids(record);
    let is_answer = |grid: &Grid| grid != puzzle && grid.clues() >= CELLS - 9 && !grid.is_mask();
    let rest = without(record, &found);
    let is_like_grid = |digits: usize| (NEARLY_ALL..=CELLS + 18).contains(&digits);
    let run =
        || cells::runs(&rest, NEARLY_ALL, 0).find(|run| is_like_grid(digits(&rest[run.clone()])));
    let in_prose =
        || is_like_grid(possible_clues(&rest[puzzle_place])).then_some(Err(RecordError::Text));
    let answer = found.iter().map(|found| found.grid).rfind(is_answer).map(Ok);
    answer.or_else(|| run().map(|run| cells::parse(&rest[run]))).or_else(in_prose)
}

/// A text with spaces in place of the cells of its grids.
pub fn without(text: &[u8], grids: &[FoundGrid]) -> Vec<u8> {
    let mut rest = text.to_vec();
    grids
        .iter()
        .flat_map(|found| &found.cells)
        .for_each(|(place, _)| rest[place.clone()].fill(b' '));
    rest
}

/// Whether a text could be a grid in a spelling that is not read: it has as many short numbers as
/// the sparsest puzzle has clues, or as many digits among blanks of one unknown letter.
pub fn has_digits_of_grid(text: &[u8]) -> bool {
    const FEWEST_CLUES: usize = 17;
    text.len() >= LONG_RUN && possible_clues(text) >= FEWEST_CLUES
}

fn possible_clues(text: &[u8]) -> usize {
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || cells::is_cell(*byte);
    let is_time = |part: &[u8]| {
        part.windows(4).any(|four| matches!(four, [b':', b'0'..=b'5', b'0'..=b'9', b':']))
    };
    let parts = cells::lines(text).flat_map(|line| text[line].split(|byte| b" ,".contains(byte)));
    let words = parts
        .filter(|part| part.len() > LONG_RUN || !is_time(part))
        .flat_map(|part| part.split(|byte| !is_in_word(byte)));
    let clues = words.map(|word| {
        let mut letters = word.iter().filter(|&&byte| !cells::is_cell(byte));
        let has_one_letter = letters.next().map(|first| letters.all(|letter| letter == first));
        let counts = match has_one_letter {
            None => word.len() <= 3 || word.len() == 9 || word.len() >= LONG_RUN,
            Some(has_one_letter) => has_one_letter && matches!(word.len(), 9 | CELLS),
        };
        usize::from(counts) * word.iter().filter(|byte| matches!(byte, b'1'..=b'9')).count()
    });
    clues.sum()
}

/// Moves cells that make whole grids to `found`, and drops any others.
fn take_grids(cells: &mut Vec<Spelled>, found: &mut Vec<FoundGrid>) {
    if let (grids, []) = cells.as_chunks::<CELLS>() {
        found.extend(grids.iter().filter_map(|cells| {
            let grid = cells::parse(&cells.each_ref().map(|&(_, cell)| cell)).ok()?;
            Some(FoundGrid { grid, cells: cells.to_vec() })
        }));
    }
    cells.clear();
}

/// The stretches of a line that are whole rows: cells in equal groups, with no word among them.
fn pieces(text: &[u8], line: Range<usize>) -> Vec<Vec<Spelled>> {
    let content = &text[line.clone()];
    // A row that has lost its trailing spaces has no place to write a cell to.
    if let Some(row) = rows::barred_row(content).filter(|row| row[8].0 < content.len()) {
        return vec![row.map(|(at, cell)| (line.start + at..line.start + at + 1, cell)).into()];
    }
    if cells::is_border(content) || foreign::of_record(content).is_some() {
        return Vec::new();
    }
    let (mut pieces, mut size) = (vec![Vec::new()], 0);
    for group in groups(content, line.start) {
        let piece: &mut Vec<Spelled> = pieces.last_mut().expect("there is always a last piece");
        let Some(mut group) = group else {
            pieces.push(Vec::new());
            continue;
        };
        // Marks around 81 digits, one that ends a sentence, and the stars of bold Markdown are no blanks.
        let stop = group.last().map(|&(_, cell)| cell).filter(|cell| b".?".contains(cell));
        let is_stop = |&(_, cell): &Spelled| Some(cell) == stop;
        let is_digit = |(_, cell): &Spelled| cell.is_ascii_digit();
        let marks = group.iter().position(is_digit).unwrap_or(0);
        if group.iter().filter(|cell| is_digit(cell)).count() == CELLS
            && group[marks..][..CELLS].iter().all(is_digit)
        {
            group = group[marks..][..CELLS].to_vec();
        } else if [size + 1, CELLS + 1].contains(&group.len())
            && size + group.len() > 1
            && group.iter().chain(&*piece).position(is_stop) == Some(group.len() - 1)
        {
            group.pop();
        } else if group.len() == CELLS + 4
            && [0, 1, CELLS + 2, CELLS + 3].iter().all(|&at| group[at].1 == b'*')
        {
            group = group[2..CELLS + 2].to_vec();
        }
        match std::mem::replace(&mut size, group.len()) == group.len() {
            true => piece.append(&mut group),
            false => pieces.push(group),
        }
    }
    pieces.retain(|piece| !piece.is_empty() && piece.len().is_multiple_of(9));
    pieces
}

/// The groups of cells in a text that starts at `offset`. `None` stands for whatever no row can
/// span: a word, or a bracket that closes in mid-row.
fn groups(text: &[u8], offset: usize) -> impl Iterator<Item = Option<Vec<Spelled>>> {
    let (mut count, mut word_end) = (0, usize::MAX);
    cells::placed_tokens(text).filter_map(move |(place, token)| {
        let is_letter = |at: usize| text.get(at).is_some_and(u8::is_ascii_alphabetic);
        let is_in_word = word_end == place.start || is_letter(place.end);
        let group = match token {
            Token::Cells(cells) if cells.len() >= LONG_RUN || !is_in_word => {
                let width = place.len() / cells.len();
                let starts = (offset + place.start..).step_by(width);
                Some(
                    starts.zip(cells).map(|(at, &cell)| (at..at + width, cell)).collect::<Vec<_>>(),
                )
            }
            Token::Separator(byte) if count % 9 == 0 || !b"])".contains(&byte) => return None,
            _ => None,
        };
        word_end = if matches!(token, Token::Other(_)) && is_letter(place.start) {
            place.end
        } else {
            word_end
        };
        count = group.as_ref().map_or(0, |group| count + group.len());
        Some(group)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::expect::{P, S, joined, rows};

    fn found(text: &str) -> Vec<String> {
        grids(text.as_bytes())
            .iter()
            .map(|found| found.grid.to_string().replace('.', "0"))
            .collect()
    }

    #[test]
    fn a_grid_is_found_among_any_words() {
        let spaced = rows(|row| joined(row, " ")).concat();
        let boxed =
            rows(|row| format!("|{}|{}|{}|", &row[..3], &row[3..6], &row[6..]).replace('0', " "));
        for text in [
            format!("Solve this 9x9 grid, with 0 for a gap: {P}. Use 1 to 9."),
            format!("<puzzle>{P}</puzzle>"),
            format!("It is **{P}**"),
            format!("Use 1, 2, 3, 4, 5, 6, 7, 8, 9 once:\n\n{spaced}\nBlanks are 0."),
            format!("Blanks are 0.\n{}.", spaced.trim_end()),
            format!("Go:\n{}", spaced.replace('0', "-1")).replace('\n', "\\n"),
            (1..)
                .zip(rows(|row| joined(row, ",")))
                .map(|(at, row)| format!("Row {at}: [{}] ", row.trim()))
                .collect(),
            format!(
                "Fill in:\n+---+---+---+\n{}",
                boxed.chunks(3).map(|band| band.concat() + "+---+---+---+\n").collect::<String>()
            ),
            format!("Cells:\n{}", rows(|row| format!("{}\n-+-+-", joined(row, "|"))).concat()),
        ] {
            assert_eq!(found(&text), [P], "{text}");
        }
        assert_eq!(found(&format!("From {P} I get\n{spaced}and then {S}.")), [P, P, S]);
    }

    #[test]
    fn what_is_not_81_cells_in_rows_is_no_grid() {
        let triples: Vec<String> =
            (0..27).map(|at| format!("({},{},5)", at / 9 + 1, at % 9 + 1)).collect();
        for text in [
            format!("Solve {P}1 now"),
            format!("Solve {} now", &P[1..]),
            format!("Solve {}. now", P.replace('0', ".")),
            format!("Solve\n{}", rows(|row| format!("7 {}", joined(row, " "))).concat()),
            format!("Solve\n{}", rows(str::to_owned)[1..].concat()),
            format!("Clues: {}", triples.join(", ")),
        ] {
            assert_eq!(found(&text), [""; 0], "{text}");
            assert!(has_digits_of_grid(text.as_bytes()), "{text}");
        }
    }

    #[test]
    fn dates_and_hashes_are_not_the_digits_of_a_grid() {
        for text in [
            "made on 2024-11-25 12:34:56.123456 and changed on 2024-12-13 17:28:39",
            "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08",
            "urn:uuid:123e4567-e89b-12d3-a456-426614174000, version 1.2.3",
        ] {
            assert!(!has_digits_of_grid(text.as_bytes()), "{text}");
        }
    }
}

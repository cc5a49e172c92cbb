//! Reading the solutions that a solver prints, and verifying them.

use std::io::{self, BufRead, BufReader, Read};

use ninefold::{AnySolver, Error, GridSlice, Rules, Settings, Shape};

use super::workload::SYMBOLS;
use crate::words::{counted, number};

/// Reads the answers in a solver's output: the symbols of a full grid that end a line. Memory is
/// bounded whatever it prints: reading stops at the first answer beyond `most`, and only the end of a
/// long line is kept.
pub fn read(output: impl Read, shape: Shape, most: usize) -> io::Result<Vec<u8>> {
    const PIECE: usize = 1 << 16;
    let mut output = BufReader::with_capacity(PIECE, output);
    let mut answers = Vec::new();
    let mut line = Vec::new();
    while answers.len() <= most * shape.cells() {
        let length = output.by_ref().take(PIECE as u64).read_until(b'\n', &mut line)?;
        if length == PIECE && !line.ends_with(b"\n") {
            line.drain(..line.len() - PIECE);
            continue;
        }
        if line.is_empty() {
            break;
        }
        let end = line.trim_ascii_end().rchunks_exact(shape.cells()).next();
        answers.extend_from_slice(end.filter(|end| is_answer(end, shape)).unwrap_or_default());
        line.clear();
    }
    Ok(answers)
}

/// It has no early exit, so that it compiles to vector code and keeps up with the fastest solver.
fn is_answer(symbols: &[u8], shape: Shape) -> bool {
    let highest = SYMBOLS[shape.size() - 1];
    let is_digit = |symbol: u8| matches!(symbol, b'1'..=b'9' | b'A'..) & (symbol <= highest);
    symbols.iter().fold(true, |all, &symbol| all & is_digit(symbol))
}

/// Some puzzles, and which of them a solver must answer.
pub struct AnswerKey<'a> {
    puzzles: GridSlice<'a>,
    is_required: Vec<bool>,
}

impl<'a> AnswerKey<'a> {
    /// A puzzle must be answered if counting its solutions up to `limit` gives 1. So a limit of 2
    /// lets a solver pass over puzzles with several solutions.
    pub fn new(puzzles: GridSlice<'a>, limit: u64) -> Result<Self, Error> {
        let mut solver = AnySolver::new(Settings::default());
        let is_required =
            solver.count(puzzles, limit)?.map(|found| found.solutions() == 1).collect();
        Ok(Self { puzzles, is_required })
    }

    pub const fn puzzles(&self) -> GridSlice<'a> {
        self.puzzles
    }

    /// How many of the puzzles must be answered.
    pub fn required(&self) -> usize {
        self.is_required.iter().filter(|&&is_required| is_required).count()
    }

    /// Checks the answers by the rules, in order. The error says what is wrong with them.
    pub fn verify(&self, answers: &[u8]) -> Result<(), String> {
        let shape = self.puzzles.shape();
        let mut answers = answers.chunks_exact(shape.cells()).peekable();
        let required = self.required();
        let Some(mut optional) = answers.len().checked_sub(required) else {
            if answers.len() == 0 {
                return Err("no line of its output ends in a solution".into());
            }
            let given = counted(answers.len() as u64, "answer");
            return Err(format!("{given} instead of {}", number(required as u64)));
        };
        for (place, (puzzle, &is_required)) in (1..).zip(self.puzzles.iter().zip(&self.is_required))
        {
            let is_right = |answer: &&[u8]| solves(shape, puzzle, answer);
            if is_required {
                let wrong = || format!("wrong answer to puzzle {}", number(place));
                answers.next_if(is_right).ok_or_else(wrong)?;
            } else if optional > 0 && answers.next_if(is_right).is_some() {
                optional -= 1;
            }
        }
        if optional > 0 { Err("more answers than puzzles with a solution".into()) } else { Ok(()) }
    }
}

fn solves(shape: Shape, puzzle: &[u8], answer: &[u8]) -> bool {
    let value = |&symbol: &u8| if symbol <= b'9' { symbol - b'0' } else { symbol - b'A' + 10 };
    Rules::CLASSIC.accepts_cells(shape, puzzle, &answer.iter().map(value).collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_is_found_at_the_end_of_a_line_of_any_length() {
        for length in [0, (1 << 16) - 83, (1 << 16) - 81, (1 << 16) - 40, 200_000] {
            let line = "x".repeat(length) + &"7".repeat(81);
            let output = format!("{line}\r\nno grid\n{}\n{line}", "0".repeat(81));
            assert_eq!(
                read(output.as_bytes(), Shape::CLASSIC, 9).unwrap(),
                [b'7'; 2 * 81],
                "{length}"
            );
        }
    }
}

//! Reading the solutions that a solver prints, and verifying them.

use std::io::{self, BufRead, BufReader, Read};

use ninefold::{Grid, Outcome, Rules, Solver};

use crate::words::{counted, number};

/// The ASCII digits, 1 to 9, that end a line of output.
pub type Answer = [u8; 81];

/// Reads the answers in a solver's output. Memory is bounded whatever it prints: reading stops at
/// the first answer beyond `most`, and only the end of a long line is kept.
pub fn read(output: impl Read, most: usize) -> io::Result<Vec<Answer>> {
    const PIECE: usize = 1 << 16;
    let mut output = BufReader::with_capacity(PIECE, output);
    let mut answers = Vec::new();
    let mut line = Vec::new();
    while answers.len() <= most {
        let length = output.by_ref().take(PIECE as u64).read_until(b'\n', &mut line)?;
        if length == PIECE && !line.ends_with(b"\n") {
            line.drain(..line.len() - PIECE);
            continue;
        }
        if line.is_empty() {
            break;
        }
        answers.extend(line.trim_ascii_end().last_chunk().filter(|end| is_answer(end)));
        line.clear();
    }
    Ok(answers)
}

/// It has no early exit, so that it compiles to vector code and keeps up with the fastest solver.
fn is_answer(bytes: &Answer) -> bool {
    bytes.iter().fold(true, |all, byte| all & matches!(byte, b'1'..=b'9'))
}

/// Some puzzles, and which of them a solver must answer.
pub struct AnswerKey<'a> {
    puzzles: &'a [Grid],
    outcomes: Vec<Outcome>,
}

impl<'a> AnswerKey<'a> {
    /// A puzzle must be answered if counting its solutions up to `limit` gives 1. So a limit of 2
    /// lets a solver pass over puzzles with several solutions.
    pub fn new(puzzles: &'a [Grid], limit: u64) -> Self {
        let mut outcomes = vec![Outcome::default(); puzzles.len()];
        Solver::new().count(puzzles, limit, &mut outcomes);
        Self { puzzles, outcomes }
    }

    pub const fn puzzles(&self) -> usize {
        self.puzzles.len()
    }

    /// How many of the puzzles must be answered.
    pub fn required(&self) -> usize {
        self.outcomes.iter().filter(|outcome| outcome.solutions() == 1).count()
    }

    /// Checks the answers by the rules, in order. The error says what is wrong with them.
    pub fn verify(&self, answers: &[Answer]) -> Result<(), String> {
        let required = self.required();
        let Some(mut spare) = answers.len().checked_sub(required) else {
            if answers.is_empty() {
                return Err("no line of its output ends in a solution".into());
            }
            let given = counted(answers.len() as u64, "answer");
            return Err(format!("{given} instead of {}", number(required as u64)));
        };
        let mut answers = answers.iter().peekable();
        for (place, (puzzle, outcome)) in (1..).zip(self.puzzles.iter().zip(&self.outcomes)) {
            let is_right = |answer: &&Answer| solves(puzzle, answer);
            if outcome.solutions() == 1 {
                let wrong = || format!("wrong answer to puzzle {}", number(place));
                answers.next_if(is_right).ok_or_else(wrong)?;
            } else if spare > 0 && answers.next_if(is_right).is_some() {
                spare -= 1;
            }
        }
        if spare > 0 { Err("more answers than puzzles with a solution".into()) } else { Ok(()) }
    }
}

fn solves(puzzle: &Grid, answer: &Answer) -> bool {
    Grid::from_values(answer.map(|digit| digit - b'0'))
        .is_some_and(|grid| Rules::CLASSIC.accepts(puzzle, &grid))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_is_found_at_the_end_of_a_line_of_any_length() {
        for length in [0, (1 << 16) - 83, (1 << 16) - 81, (1 << 16) - 40, 200_000] {
            let line = "x".repeat(length) + &"7".repeat(81);
            let output = format!("{line}\r\nno grid\n{}\n{line}", "0".repeat(81));
            assert_eq!(read(output.as_bytes(), 9).unwrap(), [[b'7'; 81]; 2], "{length}");
        }
    }
}

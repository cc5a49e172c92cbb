//! Saying why a text is not a grid.

use super::notation::Notation;
use super::tokens::{Kind, Token};
use crate::batch::RecordError;

impl Notation {
    /// What is wrong with a text in which the scanner found no grid.
    #[cold]
    pub fn fault(&self, text: &[u8]) -> RecordError {
        let makings = self.makings(text);
        if let Some(seems) = makings.and_then(|makings| makings.seems) {
            return seems;
        }
        let size = self.size() as u8;
        let text = self.longest_word(text).filter(|_| makings.is_some()).unwrap_or(text);
        let (mut count, mut groups) = (0, 0);
        for Token { kind, place } in self.tokens(text) {
            match kind {
                Kind::Cell(_) => count += 1,
                Kind::Marked(_) if place.len() != self.shape.box_columns() => count += 1,
                Kind::Marked(_) | Kind::Run => count += place.len(),
                Kind::Word => {
                    let cells =
                        text[place.clone()].iter().take_while(|&&byte| self.is_cell(byte)).count();
                    let (cell, rest) = (count + cells, &text[place.start + cells..]);
                    let is_among_cells = makings.is_some() && cell < self.cells();
                    return match rest.utf8_chunks().next() {
                        Some(chunk) if is_among_cells && (cell > 0 || self.is_one_stray(rest)) => {
                            let found = chunk.valid().chars().next().unwrap_or(rest[0].into());
                            RecordError::Character { cell: cell as u16, size, found }
                        }
                        _ => makings.map_or(RecordError::Text(size), |makings| {
                            RecordError::of_count(makings.cells, size)
                        }),
                    };
                }
                Kind::Close | Kind::LineEnd => continue,
            }
            groups += 1;
        }
        let digits = text.iter().copied().filter(|&byte| self.is_cell(byte));
        let is_number =
            digits.clone().all(|byte| byte.is_ascii_digit()) && digits.take(1).ne([b'0']);
        match count {
            0 => RecordError::Missing,
            _ if count < self.cells() && groups == 1 && is_number => {
                RecordError::ShortNumber(count as u32, size)
            }
            _ => RecordError::of_count(count, size),
        }
    }

    /// The word of a text that is most of a grid, if it has one.
    fn longest_word<'a>(&self, text: &'a [u8]) -> Option<&'a [u8]> {
        let words = text.split(|byte| byte.is_ascii_whitespace() || b",;:|\"".contains(byte));
        let is_damaged = |word: &&[u8]| {
            word.len() != self.cells() || !word.iter().all(|&byte| self.is_cell(byte))
        };
        words.filter(|word| word.len() * 4 > self.cells() + 48).find(is_damaged)
    }

    /// Whether a text starts with one character in the place of a cell, rather than with a word.
    fn is_one_stray(&self, text: &[u8]) -> bool {
        text.get(1).is_none_or(|&next| !next.is_ascii_alphabetic() || self.is_cell(next))
    }
}

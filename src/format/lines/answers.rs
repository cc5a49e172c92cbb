//! A file of answers, in which every line is one, even an empty or a wordy one.

use fearless_simd::Level;

use crate::batch::{Batch, Placement};
use crate::format::cursor::{Cursor, Position, whole_lines};
use crate::format::layout::Layout;
use crate::format::reader::{Reader, push_record};
use crate::format::sample::{Detected, Preamble};
use crate::format::schema::{Origin, Schema};
use crate::format::stop::Stop;
use crate::scan::Notation;

pub struct AnswerLines(Notation);

impl AnswerLines {
    pub fn detected(notation: &Notation) -> Detected {
        let schema = Schema::of_text(Origin::Lines { puzzle: 0 }, Layout::Lines, notation, b'.');
        Detected::new(Self(notation.clone()), schema, Position::default(), Preamble::default())
    }
}

impl Reader for AnswerLines {
    fn notation(&self) -> &Notation {
        &self.0
    }

    fn step(&self, cursor: &mut Cursor<'_>, batch: &mut Batch) -> Result<(), Stop> {
        let line = cursor.next_line().ok_or(Stop::NeedMoreInput)?;
        let whole = line.start.at..cursor.position.at;
        let placement = Placement::new(whole.clone(), whole, line.start.line);
        push_record(batch, placement, &self.0.answer(line.text));
        Ok(())
    }

    fn cut(&self, _: Level, text: &[u8]) -> usize {
        whole_lines(text)
    }
}

//! A file of answers, in which every line is one, even an empty or a wordy one.

use std::any::Any;

use fearless_simd::Level;

use crate::batch::{Batch, Placement};
use crate::format::{Cursor, Reader, Stop, scan, whole_lines};

pub struct AnswerLines;

impl Reader for AnswerLines {
    fn step(&self, cursor: &mut Cursor<'_>, batch: &mut Batch) -> Result<(), Stop> {
        let line = cursor.next_line().ok_or(Stop::NeedMoreInput)?;
        let whole = line.start.at..cursor.position.at;
        batch.push(Placement::new(whole.clone(), whole, line.start.line), scan::answer(line.text));
        Ok(())
    }

    fn cut(&self, _: Level, text: &[u8]) -> usize {
        whole_lines(text)
    }

    fn is_like(&self, other: &dyn Any) -> bool {
        other.is::<Self>()
    }
}

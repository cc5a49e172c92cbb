//! Pages for the screen and for printing: self-contained HTML, with each grid drawn in SVG.
//!
//! Workers draw each row as an [`Entry`]. A [`Sheet`] numbers the entries and writes the page once
//! it has them all, so a run that fails writes no part of one.

// Each module imports only from those below it.
mod report;
mod sheet;

mod entry;

mod caption;
mod faults;
mod steps;

mod drawing;
mod marks;

mod markup;

use std::io;

pub use self::entry::Entry;
use self::entry::Subject;
pub use self::faults::BadRecords;
pub use self::report::{ReportPage, ReportRow};
use self::sheet::Sheet;
use super::{Encoder, OutputBuffer, Packer};
use crate::batch::Table;
use crate::error::{Error, InputError};
use crate::format::{BatchView, Frame, Schema};
use crate::rules::{Game, Rules};
use crate::threads::Threads;

#[derive(Clone)]
pub struct HtmlEncoder {
    subject: Subject,
    game: Game,
    /// Whether the table brings a solution for each puzzle, as that of `generate` does.
    makes_solutions: bool,
    /// It is empty, since the sheet writes all that stands around the entries.
    frame: Frame,
}

impl HtmlEncoder {
    pub fn new(schema: &Schema, table: &Table<'_>, rules: Rules) -> Result<Self, Error> {
        let game = Game { rules, shape: schema.shape() };
        game.check()?;
        let makes_solutions = !table.has_answer && entry::has_grids(table);
        Ok(Self { subject: Subject::of(table), game, makes_solutions, frame: Frame::default() })
    }
}

impl Encoder for HtmlEncoder {
    fn frame(&self) -> &Frame {
        &self.frame
    }

    fn shows_stored(&self) -> bool {
        self.subject == Subject::Puzzles
    }

    fn for_input(&self, schema: &Schema, _: &Table<'_>) -> Option<Box<dyn Encoder>> {
        (schema.shape() == self.game.shape).then(|| Box::new(self.clone()) as Box<dyn Encoder>)
    }

    fn encode(
        &self,
        view: &BatchView<'_>,
        first: usize,
        out: &mut OutputBuffer,
    ) -> Result<usize, InputError> {
        view.check_symbols()?;
        let mut next = first;
        while next < view.table.rows.len() && out.size() < OutputBuffer::FULL {
            let entry = Entry::new(view.row(next), self.subject, self.game);
            out.typed_size += entry.size();
            out.entries.push(entry);
            next += 1;
        }
        out.rows += (next - first) as u64;
        Ok(next)
    }

    fn packer<'a>(&self, _: &'a Threads) -> io::Result<Option<Box<dyn Packer + 'a>>> {
        Ok(Some(Box::new(Sheet::new(self.subject, self.game, self.makes_solutions))))
    }
}

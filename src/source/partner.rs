//! A source whose records take their stored solutions from another input.

use std::cell::RefCell;
use std::rc::Rc;

use super::{AnySource, Chunk, Description, Opener, SolutionFile, Source};
use crate::batch::Extent;
use crate::error::Error;
use crate::message::Warnings;

/// The other input that a source takes its stored solutions from.
#[derive(Clone)]
pub struct Partner {
    pub name: String,
    pub format: &'static str,
    /// The column of the solutions, if the input has columns.
    pub column: Option<String>,
    pub warnings: Warnings,
}

impl Partner {
    pub fn of(file: &SolutionFile<'_>) -> Self {
        let (name, column) = (file.name().into(), file.column().cloned());
        Self { name, format: file.format(), column, warnings: file.warnings().clone() }
    }
}

/// How records get their solutions.
#[derive(Clone)]
pub enum Pairing<'a> {
    /// Each takes the next one of this file.
    InOrder(Rc<RefCell<SolutionFile<'a>>>),
    /// The job has them all, from this input, and finds each record's by its key.
    ByKey(Partner),
}

impl<'a> Pairing<'a> {
    pub fn in_order(file: SolutionFile<'a>) -> Self {
        Self::InOrder(Rc::new(RefCell::new(file)))
    }

    pub fn opener(&self, open: Opener<'a>) -> Opener<'a> {
        let pairing = self.clone();
        Box::new(move || Ok(Box::new(Paired { puzzles: open()?, pairing })))
    }
}

struct Paired<'a> {
    puzzles: AnySource<'a>,
    pairing: Pairing<'a>,
}

impl<'a> Source<'a> for Paired<'a> {
    fn description(&self) -> &Description {
        self.puzzles.description()
    }

    fn partner(&self) -> Option<Partner> {
        Some(match &self.pairing {
            Pairing::InOrder(file) => Partner::of(&file.borrow()),
            Pairing::ByKey(partner) => partner.clone(),
        })
    }

    fn warn(&self, warnings: &mut Warnings) {
        self.puzzles.warn(warnings);
        self.partner().inspect(|partner| warnings.extend(&partner.warnings));
    }

    fn cut(&mut self, size: usize) -> Result<Box<dyn Chunk + 'a>, Error> {
        let Pairing::InOrder(file) = &self.pairing else { return self.puzzles.cut(size) };
        file.borrow_mut().pair(self.puzzles.cut(size.min(SolutionFile::LARGEST_CHUNK))?)
    }

    fn is_finished(&self) -> bool {
        self.puzzles.is_finished()
    }

    fn left(&self) -> Option<u64> {
        self.puzzles.left()
    }

    fn progress(&self) -> u64 {
        self.puzzles.progress()
    }

    fn count(&self) -> Result<Option<u64>, Error> {
        self.puzzles.count()
    }

    fn preceding(&self) -> Result<Extent, Error> {
        self.puzzles.preceding()
    }
}

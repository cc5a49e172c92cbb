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
    /// The input of this name, as the first of its files shows it.
    pub fn of(name: String, file: &SolutionFile<'_>) -> Self {
        let column = file.column().cloned();
        Self { name, format: file.format(), column, warnings: file.warnings().clone() }
    }
}

/// How the records of some sources get their solutions.
#[derive(Clone)]
pub struct Pairing<'a> {
    partner: Partner,
    /// Each record takes the next solution of this file. Without it the job has them all, and finds
    /// each record's by its key.
    file: Option<Rc<RefCell<SolutionFile<'a>>>>,
}

impl<'a> Pairing<'a> {
    pub fn in_order(name: String, file: SolutionFile<'a>) -> Self {
        Self { partner: Partner::of(name, &file), file: Some(Rc::new(RefCell::new(file))) }
    }

    pub const fn by_key(partner: Partner) -> Self {
        Self { partner, file: None }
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
        Some(self.pairing.partner.clone())
    }

    fn warn(&self, warnings: &mut Warnings) {
        self.puzzles.warn(warnings);
        warnings.extend(&self.pairing.partner.warnings);
        self.pairing.file.iter().for_each(|file| warnings.extend(file.borrow().warnings()));
    }

    fn cut(&mut self, size: usize) -> Result<Box<dyn Chunk + 'a>, Error> {
        let Some(file) = &self.pairing.file else { return self.puzzles.cut(size) };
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

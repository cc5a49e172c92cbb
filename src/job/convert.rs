//! `convert`: the same puzzles in another layout, or in their minlex form.

use super::{Job, Output, Page, Product, Volume, Worker};
use crate::format::{Content, Style};
use crate::output::Destination;
use crate::symmetry::Minlex;

pub struct Convert {
    pub destination: Destination,
    pub style: Style,
    pub canonical: bool,
}

impl Job for Convert {
    type Worker = Converting;

    fn worker(&self) -> Converting {
        Converting { minlex: self.canonical.then(Minlex::default) }
    }

    fn outputs(&self) -> Vec<Output> {
        let (destination, style) = (self.destination.clone(), self.style.clone());
        vec![Output { destination, style, content: Content::Puzzle, volume: Volume::OnePerRecord }]
    }
}

pub struct Converting {
    minlex: Option<Minlex>,
}

impl Worker for Converting {
    fn write(&mut self, page: &Page<'_>, index: usize, product: &mut Product) -> bool {
        let entry = page.entry(index);
        let transform = self
            .minlex
            .as_mut()
            .zip(entry.puzzle().ok())
            .map(|(minlex, puzzle)| minlex.transform(puzzle));
        product.judge_form(&entry);
        page.writers[0].puzzle(&mut product.sheets[0], &entry, transform.as_ref());
        true
    }
}

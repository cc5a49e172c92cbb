//! `augment`: random symmetries of each record.

use super::{Job, Output, Page, Product, Volume, Worker};
use crate::format::{Content, Style};
use crate::output::Destination;
use crate::random::Random;
use crate::symmetry::Transform;

pub struct Augment {
    pub destination: Destination,
    pub style: Style,
    /// At least 1.
    pub copies: u64,
    pub seed: u64,
}

impl Job for Augment {
    type Worker = Augmenting;

    fn worker(&self) -> Augmenting {
        Augmenting { copies: self.copies, seed: self.seed, written: 0 }
    }

    fn outputs(&self) -> Vec<Output> {
        let (destination, style) = (self.destination.clone(), self.style.clone());
        vec![Output { destination, style, content: Content::Puzzle, volume: Volume::Unknown }]
    }
}

pub struct Augmenting {
    copies: u64,
    seed: u64,
    /// The copies so far of the record under way.
    written: u64,
}

impl Worker for Augmenting {
    /// A malformed record is written once.
    fn write(&mut self, page: &Page<'_>, index: usize, product: &mut Product) -> bool {
        let entry = page.entry(index);
        let mut random = Random::new(&[
            self.seed,
            page.input,
            page.offset + entry.offset() as u64,
            self.written,
        ]);
        page.writers[0].puzzle(
            &mut product.sheets[0],
            &entry,
            Some(&Transform::random(&mut random)),
        );
        self.written += 1;
        let done = self.written == self.copies || entry.puzzle().is_err();
        if done {
            self.written = 0;
            product.judge_form(&entry);
        }
        done
    }
}

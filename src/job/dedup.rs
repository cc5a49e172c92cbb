//! `dedup`: the first record of each puzzle.
//!
//! Workers write every record and work out its key. The calling thread then strikes out the
//! entries whose key it has met.

use super::seen::{Key, KeyMaker, Seen};
use super::{Job, Output, Page, Place, Product, Report, Volume, Worker};
use crate::error::Error;
use crate::format::{Content, Style};
use crate::output::Destination;
use crate::symmetry::{Minlex, representative};

/// An origin has a line number in its low bits, and a file's index above them.
const LINE_BITS: u32 = 44;

pub struct Dedup {
    exact: bool,
    /// Without an output, the job only takes note of puzzles.
    output: Option<Output>,
    report: Option<Destination>,
    maker: KeyMaker,
    seen: Seen,
    files: Vec<String>,
}

impl Dedup {
    /// A job that takes note of the puzzles it reads, so that a later run drops them.
    pub fn new(exact: bool) -> Self {
        Self {
            exact,
            output: None,
            report: None,
            maker: KeyMaker::default(),
            seen: Seen::default(),
            files: Vec::new(),
        }
    }

    /// Makes it write the records that it has not met before.
    pub fn write_to(
        &mut self,
        destination: Destination,
        style: Style,
        report: Option<Destination>,
    ) {
        self.output =
            Some(Output { destination, style, content: Content::Record, volume: Volume::Unknown });
        self.report = report;
    }
}

impl Job for Dedup {
    type Worker = Keying;

    fn worker(&self) -> Keying {
        Keying {
            minlex: (!self.exact).then(Minlex::default),
            maker: self.maker.clone(),
            marks: Vec::new(),
        }
    }

    fn outputs(&self) -> Vec<Output> {
        self.output.iter().cloned().collect()
    }

    fn report(&self) -> Option<Report> {
        self.report.clone().map(|destination| Report {
            destination,
            header: "file,line,record,twin_file,twin_line\n",
        })
    }

    fn commit(
        &mut self,
        worker: &mut Keying,
        product: &mut Product,
        place: Place<'_>,
    ) -> Result<(), Error> {
        if self.files.last().is_none_or(|file| file != place.file) {
            self.files.push(place.file.to_owned());
        }
        let (file, mut twins) = ((self.files.len() as u64 - 1) << LINE_BITS, Vec::new());
        let (mut start, mut kept) = (0, 0);
        for Mark { key, line, record, end } in worker.marks.drain(..) {
            let line = place.line + line as u64;
            let twin = key.map_or(Ok(None), |key| self.seen.insert(&key, file | line))?;
            if let Some(twin) = twin {
                product.tally.duplicates += 1;
                twins.extend(self.report.is_some().then_some((
                    line,
                    place.record + record as u64,
                    twin,
                )));
            } else if let Some(sheet) = product.sheets.first_mut() {
                sheet.bytes.copy_within(start..end, kept);
                kept += end - start;
            }
            start = end;
        }
        if let Some(sheet) = product.sheets.first_mut() {
            sheet.bytes.truncate(kept);
            sheet.entries -= product.tally.duplicates;
        }
        let rows = twins.into_iter().map(|(line, record, twin)| {
            let (twin_file, twin_line) =
                (&self.files[(twin >> LINE_BITS) as usize], twin & ((1 << LINE_BITS) - 1));
            [
                place.file.into(),
                line.to_string(),
                record.to_string(),
                twin_file.clone(),
                twin_line.to_string(),
            ]
        });
        Product::report_rows(&mut product.report, rows);
        Ok(())
    }
}

/// One record on its way to the set.
struct Mark {
    /// A malformed record has none, and is kept.
    key: Option<Key>,
    line: usize,
    record: usize,
    /// Where its entry ends in the sheet.
    end: usize,
}

pub struct Keying {
    /// Absent where grids are compared as they are.
    minlex: Option<Minlex>,
    maker: KeyMaker,
    marks: Vec<Mark>,
}

impl Worker for Keying {
    fn write(&mut self, page: &Page<'_>, index: usize, product: &mut Product) -> bool {
        let entry = page.entry(index);
        let key = entry.puzzle().ok().map(|puzzle| match &mut self.minlex {
            Some(minlex) => self.maker.key(&representative(puzzle, minlex)),
            None => self.maker.key(puzzle),
        });
        if let Some(sheet) = product.sheets.first_mut() {
            page.writers[0].puzzle(sheet, &entry, None);
        }
        self.marks.push(Mark {
            key,
            line: entry.line(),
            record: product.judged,
            end: product.size(),
        });
        product.judge_form(&entry);
        true
    }
}

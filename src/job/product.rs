//! What a worker makes of a chunk: entries, counts and findings.

use super::finding::{Detail, Finding};
use crate::format::{Entry, Sheet};
use crate::grid::CELLS;
use crate::verdict::Verdict;

/// Counts that add up over a run.
#[derive(Clone, Debug)]
pub struct Tally {
    /// By verdict.
    verdicts: [u64; Verdict::ALL.len()],
    /// By number of clues, where the job looks at that.
    pub clues: [u64; CELLS + 1],
    pub guesses: u64,
    pub solutions_checked: u64,
    pub solutions_valid: u64,
    pub duplicates: u64,
    pub at_limit: u64,
}

impl Default for Tally {
    fn default() -> Self {
        Self {
            verdicts: [0; Verdict::ALL.len()],
            clues: [0; CELLS + 1],
            guesses: 0,
            solutions_checked: 0,
            solutions_valid: 0,
            duplicates: 0,
            at_limit: 0,
        }
    }
}

impl Tally {
    pub const fn of(&self, verdict: Verdict) -> u64 {
        self.verdicts[verdict as usize]
    }

    pub fn records(&self) -> u64 {
        self.verdicts.iter().sum()
    }

    #[inline(always)]
    pub const fn count(&mut self, verdict: Verdict) {
        self.verdicts[verdict as usize] += 1;
    }

    pub fn add(&mut self, other: &Self) {
        let lists = self
            .verdicts
            .iter_mut()
            .zip(other.verdicts)
            .chain(self.clues.iter_mut().zip(other.clues));
        lists.for_each(|(sum, more)| *sum += more);
        self.guesses += other.guesses;
        self.solutions_checked += other.solutions_checked;
        self.solutions_valid += other.solutions_valid;
        self.duplicates += other.duplicates;
        self.at_limit += other.at_limit;
    }
}

/// The results since the last commit. Its memory is reused.
#[derive(Default)]
pub struct Product {
    /// One for each output.
    pub sheets: Vec<Sheet>,
    /// Rows for the job's report.
    pub report: Vec<u8>,
    pub tally: Tally,
    pub findings: Vec<Finding>,
    /// How many records of the chunk are judged, earlier commits included.
    pub judged: usize,
}

impl Product {
    /// Work pauses once this much waits to be written.
    pub const FULL: usize = 4 << 20;

    pub fn new(outputs: usize) -> Self {
        Self {
            sheets: std::iter::repeat_with(Sheet::default).take(outputs).collect(),
            ..Self::default()
        }
    }

    /// How many bytes wait to be written.
    #[inline(always)]
    pub fn size(&self) -> usize {
        self.sheets.iter().map(|sheet| sheet.bytes.len()).sum()
    }

    /// Gives the next record its verdict: that of the detail, or `Ok` without one.
    #[inline(always)]
    pub fn judge(&mut self, entry: &Entry<'_>, detail: Option<Detail>) -> Verdict {
        let verdict = detail.as_ref().map_or(Verdict::Ok, Detail::verdict);
        if let Some(detail) = detail {
            self.findings.push(Finding { line: entry.line(), record: self.judged, detail });
        }
        self.tally.count(verdict);
        self.judged += 1;
        verdict
    }

    /// Judges a record by whether it is a grid.
    #[inline(always)]
    pub fn judge_form(&mut self, entry: &Entry<'_>) {
        self.judge(entry, entry.puzzle().err().map(Detail::Malformed));
    }

    /// Empties it after a commit.
    pub fn clear(&mut self) {
        for sheet in &mut self.sheets {
            sheet.bytes.clear();
            sheet.entries = 0;
        }
        self.report.clear();
        self.findings.clear();
        self.tally = Tally::default();
    }

    /// Appends rows to the report.
    pub fn report_rows<const N: usize>(
        report: &mut Vec<u8>,
        rows: impl Iterator<Item = [String; N]>,
    ) {
        let mut writer = csv::Writer::from_writer(report);
        for row in rows {
            writer.write_record(row).expect("rows of one length can be written to memory");
        }
    }
}

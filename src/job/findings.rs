//! What a job has to say about records, besides their results.

use super::counts::Counts;
use super::detail::Detail;
use crate::batch::{Batch, Extent};
use crate::message::Warnings;
use crate::verdict::Verdict;

/// Something said about a record, with what lies before that record in its chunk.
pub struct Remark<T> {
    pub before: Extent,
    pub content: T,
}

/// The findings since the last commit. Its memory is reused.
#[derive(Default)]
pub struct Findings {
    pub counts: Counts,
    /// The first few bad records, and the first few good ones that need a notice.
    pub details: Vec<Remark<Detail>>,
    /// The last two fields of each row for the job's report.
    pub report: Vec<Remark<[String; 2]>>,
    /// What the job has to warn of. The run tells each once.
    pub warnings: Warnings,
    /// How many records of the chunk come before the batch.
    pub records_before: u64,
    notices: u64,
}

impl Findings {
    /// How many bad records of a run get a diagnostic, and how many good ones a notice.
    pub const SHOWN: u64 = 20;

    /// Gives a record its verdict: that of the detail, or `Ok` without one.
    #[inline(always)]
    pub(super) fn judge(
        &mut self,
        batch: &Batch,
        record: usize,
        detail: Option<Detail>,
    ) -> Verdict {
        let verdict = detail.map_or(Verdict::Ok, |detail| self.keep(batch, record, detail));
        self.counts.count(verdict);
        verdict
    }

    /// Judges a record by whether it is a grid.
    #[inline(always)]
    pub(super) fn judge_form(&mut self, batch: &Batch, record: usize) -> Verdict {
        self.judge(batch, record, batch.error(record).map(Detail::Malformed))
    }

    pub(super) fn add_to_report(&mut self, batch: &Batch, record: usize, content: [String; 2]) {
        self.report.push(Remark { before: self.before(batch, record), content });
    }

    pub fn clear(&mut self) {
        self.counts = Counts::default();
        self.details.clear();
        self.report.clear();
        self.notices = 0;
    }

    fn keep(&mut self, batch: &Batch, record: usize, detail: Detail) -> Verdict {
        let is_notice = detail.verdict() == Verdict::Ok;
        let kept = if is_notice { self.notices } else { self.details.len() as u64 - self.notices };
        if kept < Self::SHOWN {
            self.notices += u64::from(is_notice);
            self.details.push(Remark { before: self.before(batch, record), content: detail });
        }
        detail.verdict()
    }

    fn before(&self, batch: &Batch, record: usize) -> Extent {
        let lines = batch.placement(record).line.into();
        Extent { lines, records: self.records_before + record as u64 }
    }
}

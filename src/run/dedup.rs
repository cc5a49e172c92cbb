//! Deduplicating, against other inputs too.

use super::Run;
use crate::error::{Error, ErrorKind};
use crate::format::Hints;
use crate::input::Input;
use crate::job::DedupJob;
use crate::output::Output;
use crate::pipeline::{self, Plan, RowCount, Summary};
use crate::source::{self, ReadOptions};

/// Which records count as duplicates. Start from the default and set the fields you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DedupOptions<'a> {
    /// Drop only identical puzzles, and keep those that are merely equivalent.
    pub exact: bool,
    /// Also drop every puzzle that one of these holds.
    pub against: Vec<Input>,
    /// Gets CSV that names each dropped record, and the earlier record that it repeats.
    pub report: Option<Output<'a>>,
}

impl Run {
    /// Writes each record whose puzzle is not equivalent to an earlier one, byte for byte unless a
    /// layout is set.
    pub fn dedup<'a>(
        &self,
        options: DedupOptions<'a>,
        output: impl Into<Output<'a>>,
    ) -> Result<Summary, Error> {
        let DedupOptions { exact, against, report } = options;
        self.refuse_shard("dedup")?;
        let mut plan = self.plan()?;
        plan.outputs.push(self.table_output(output, |_| None, RowCount::Unknown)?);
        plan.report = report.map(|output| (output, DedupJob::REPORT_HEADER));
        self.check_plan(&plan, &against)?;

        let mut job = DedupJob::new(self.settings.rules, exact);
        for input in &Input::all_files(&against)? {
            let sources = [source::opener(input, &self.reading_for(input)?)].into();
            let aside = Plan { sources, size: input.size()?, ..Plan::default() };
            // The faults of this input count, but its records do not.
            let aside = pipeline::run(&job, aside, &self.control)?;
            plan.summary.has_other_faults |= !aside.is_clean();
            plan.summary.formats.extend(aside.formats);
            plan.summary.warnings.extend(&aside.warnings);
            plan.summary.unshown += aside.unshown;
            plan.summary.diagnostics.extend(aside.diagnostics);
        }
        job.has_report = plan.report.is_some();
        pipeline::run(&job, plan, &self.control)
    }

    /// How to read a file of `against`: with the options for the inputs, such as their column, or
    /// by detection alone if those do not fit it.
    fn reading_for(&self, input: &Input) -> Result<ReadOptions, Error> {
        let is_refused = input.size()?.is_some()
            && source::open(input, &self.reading)
                .is_err_and(|error| error.kind() == ErrorKind::Format);
        let hints = match self.reading.hints.clone() {
            Hints { size, boxes, .. } if is_refused => Hints { size, boxes, ..Hints::default() },
            hints => hints,
        };
        Ok(ReadOptions { hints, ..self.reading.clone() })
    }
}

//! Selecting, which reads its inputs twice for a sample.

use super::Run;
use crate::error::Error;
use crate::job::{SelectJob, SelectOptions};
use crate::message::Setting;
use crate::output::Output;
use crate::pipeline::{self, RowCount, Summary};

impl Run {
    /// Writes the records that meet every demand, in input order and byte for byte unless a layout is
    /// set. A bad record is left out.
    ///
    /// For a sample the inputs are read twice, and a stream is first copied to the temporary folder.
    /// Memory grows only with the size of the sample.
    pub fn select<'a>(
        &self,
        options: SelectOptions,
        output: impl Into<Output<'a>>,
    ) -> Result<Summary, Error> {
        let output = self.table_output(output, |_| None, RowCount::Unknown)?;
        let is_sampled = options.count.is_some();
        let job = SelectJob::new(self.searcher(), options)?;
        if !is_sampled {
            return self.run(&job, output);
        }
        self.refuse_shard(&format!("select {}", Setting("count")))?;
        let mut plan = self.plan()?;
        plan.outputs.push(output);
        self.check_plan(&plan, &[])?;

        let copied = self.rereadable()?;
        let (first, second) = (copied.plan()?, copied.plan()?);
        plan.size = first.size.map(|size| 2 * size);
        (plan.sources, plan.inputs) = (first.sources, first.inputs);
        plan.repeat(second.sources);
        plan.reviews.push(Box::new(|summary| {
            let is_whole = summary.statistic("selected") == job.sampled();
            is_whole.then_some(None).ok_or_else(|| {
                Error::format("cannot take the sample", "an input changed while it was read")
            })
        }));
        pipeline::run(&job, plan, &self.control)
    }
}

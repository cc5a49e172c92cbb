//! Turning the settings of a run into a plan for the pipeline, and refusing those that cannot work.

use super::Run;
use crate::error::Error;
use crate::format::{Layout, Style, npy};
use crate::grid::cell_value;
use crate::input::Input;
use crate::job::Job;
use crate::message::Setting;
use crate::output::{Output, refuse_overlap};
use crate::pipeline::{self, DefaultLayout, Objection, Plan, RowCount, Summary, TableOutput};
use crate::scan::Symbols;
use crate::source::{self, Opener};

impl Run {
    pub(super) fn refuse_shard(&self, command: &str) -> Result<(), Error> {
        if self.reading.shard.is_some() {
            return Err(Error::usage(format!(
                "{command} needs its whole input, so it cannot be used with {}",
                Setting("shard")
            )));
        }
        Ok(())
    }

    /// A plan that reads the inputs and writes only what is made from the summary.
    pub(super) fn plan<'a>(&self) -> Result<Plan<'a>, Error> {
        let reading = &self.reading.for_one_run();
        let inputs = Input::all_files(&self.inputs)?;
        if reading.shard.is_some() && inputs.len() != 1 {
            return Err(Error::usage(format!("{} takes exactly one file", Setting("shard"))));
        }
        let sizes = inputs.iter().map(Input::size).collect::<Result<Vec<_>, _>>()?;
        let share = |size: u64| reading.shard.map_or(0..size, |shard| shard.bytes(size));
        let size =
            sizes.into_iter().sum::<Option<u64>>().map(share).map(|share| share.end - share.start);
        let sources = inputs.iter().map(|input| source::opener(input, reading)).collect();
        Ok(Plan { size, inputs, ..self.plan_over(sources) })
    }

    pub(super) fn plan_over<'a>(&self, sources: Vec<Opener<'a>>) -> Plan<'a> {
        let summary_outputs = self.summary_outputs.clone();
        let mut plan = Plan { sources: sources.into(), summary_outputs, ..Plan::default() };
        if self.reading.offset > 0 {
            plan.reviews.push(Box::new(review_offset));
        }
        plan
    }

    /// The same run over the files of its inputs, in a form that can be read more than once.
    pub(super) fn rereadable(&self) -> Result<Self, Error> {
        let inputs = Input::all_files(&self.inputs)?.into_iter().map(|input| input.rereadable());
        Ok(Self { inputs: inputs.collect::<Result<_, _>>()?, ..self.clone() })
    }

    /// Where a job's first table goes.
    pub(super) fn table_output<'a>(
        &self,
        output: impl Into<Output<'a>>,
        default_layout: DefaultLayout,
        rows: RowCount,
    ) -> Result<TableOutput<'a>, Error> {
        let as_blank = |blank: char| {
            let byte = u8::try_from(blank).ok().filter(|&byte| cell_value(byte) == Some(0));
            byte.ok_or_else(|| Error::usage("a blank must be one of 0 . _ ? * - x"))
        };
        let style = Style { blank: self.blank.map(as_blank).transpose()?, ..self.style.clone() };
        Ok(TableOutput {
            output: output.into(),
            table: 0,
            style,
            rules: self.settings.rules,
            default_layout,
            rows,
            adds_fields: None,
        })
    }

    /// Fails if an output of the plan would harm one of the inputs, `others` included, or cannot
    /// be written as asked.
    pub(super) fn check_plan(&self, plan: &Plan<'_>, others: &[Input]) -> Result<(), Error> {
        npy::check_offset(self.style.offset, self.reading.hints.shape()?)?;
        for (setting, symbols) in
            [("symbols", &self.symbols), ("write_symbols", &self.write_symbols)]
        {
            if symbols.as_deref().is_some_and(|symbols| Symbols::new(symbols).is_none()) {
                return Err(Error::usage(format!(
                    "{} takes at least four different letters or digits, such as 0123456789ABCDEF",
                    Setting(setting)
                )));
            }
        }
        let report = plan.report.iter().map(|(output, _)| output);
        let texts = self.summary_outputs.iter().map(|summary| &summary.output);
        report.clone().chain(texts).try_for_each(Output::expect_text)?;
        for TableOutput { output, style, .. } in &plan.outputs {
            output.expect_no_image()?;
            self.refuse_page_of_shard(output, style.layout)?;
        }
        let summaries = plan.summary_outputs.iter().map(|summary| &summary.output);
        let outputs = plan.outputs.iter().map(|table| &table.output).chain(report).chain(summaries);
        refuse_overlap(&[&self.inputs, others].concat(), &outputs.cloned().collect::<Vec<_>>())
    }

    pub(super) fn refuse_page_of_shard(
        &self,
        output: &Output<'_>,
        layout: Option<Layout>,
    ) -> Result<(), Error> {
        if self.reading.shard.is_some() && layout.or(Layout::named_by(output)) == Some(Layout::Html)
        {
            return Err(Error::usage(format!(
                "{}: shards of html cannot be joined; write the page without {}",
                output.name(),
                Setting("shard")
            )));
        }
        Ok(())
    }

    /// Runs a job that has one table from the inputs to an output.
    pub(super) fn run(&self, job: &dyn Job, output: TableOutput<'_>) -> Result<Summary, Error> {
        let plan = Plan { outputs: vec![output], ..self.plan()? };
        self.check_plan(&plan, &[])?;
        pipeline::run(job, plan, &self.control)
    }
}

/// Notes that the offset was given in vain, if it was.
fn review_offset(summary: &Summary) -> Result<Option<Objection>, Error> {
    let offset = Setting("offset");
    let note = format!("{offset} has no effect, since no input or output is an npy file");
    Ok((!summary.formats.contains(Layout::Npy.name())).then_some(Objection::Note(note)))
}

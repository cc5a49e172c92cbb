//! Checking, with its several inputs and outputs.

use std::sync::{Arc, Mutex};

use super::Run;
use crate::encode::BadRecords;
use crate::error::Error;
use crate::format::{Layout, SolutionUse, Style};
use crate::input::Input;
use crate::job::{CheckDemands, CheckJob, Findings};
use crate::message::Setting;
use crate::output::Output;
use crate::pipeline::{
    self, DefaultLayout, Objection, Plan, RowCount, Summary, SummaryOutput, TableOutput,
};
use crate::source::{self, Pairing, SolutionFile};
use crate::threads::lock;

/// What to check and to write. Start from the default and set the fields you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CheckOptions<'a> {
    /// Also require minimal puzzles, from which no clue can be removed.
    pub minimal: bool,
    /// Give a record without a stored solution the verdict `wrong_solution`.
    pub require_solutions: bool,
    /// The run is not clean unless it has exactly this many records.
    pub expect: Option<u64>,
    /// Take the stored solutions from here, record by record. [`Run::solution_column`] then applies
    /// to this input.
    pub solutions: Option<Input>,
    /// Gets CSV with the file, line, record, verdict and detail of every bad record.
    pub report: Option<Output<'a>>,
    /// Gets every record, with its verdict and its number of clues appended.
    pub annotate: Option<Output<'a>>,
    /// Gets the good records, byte for byte.
    pub keep: Option<Output<'a>>,
    /// Gets the bad records, byte for byte.
    pub reject: Option<Output<'a>>,
    /// The layout of `annotate`, `keep` and `reject`, if they should not mirror the input.
    pub layout: Option<Layout>,
    /// Gets the page that the function makes of the summary and the first bad records.
    #[doc(hidden)]
    pub page: Option<(Output<'static>, Render)>,
}

type Render = fn(&Summary, &BadRecords) -> String;

impl Run {
    /// Gives every record a verdict, stored solutions included, and writes nothing.
    pub fn check(&self) -> Result<Summary, Error> {
        self.check_with(CheckOptions::default())
    }

    /// Gives every record a verdict, and writes what the options ask for.
    pub fn check_with(&self, options: CheckOptions<'_>) -> Result<Summary, Error> {
        let CheckOptions { minimal, require_solutions, expect, solutions, layout, .. } = options;
        let CheckOptions { report, annotate, keep, reject, page, .. } = options;
        annotate.iter().try_for_each(|output| expect_fields(output, layout, "verdicts"))?;
        let mut run = self.clone();
        let solution_column = run.reading.hints.solution_column.take_if(|_| solutions.is_some());
        if solutions.is_none() {
            run.reading.hints.solution_use = SolutionUse::Checked;
        }
        let mut plan = run.plan()?;
        let outputs: [(_, DefaultLayout); 3] =
            [(annotate, Layout::with_fields), (keep, |_| None), (reject, |_| None)];
        for (table, (output, default_layout)) in outputs.into_iter().enumerate() {
            let style = Style { layout, offset: self.style.offset, ..Style::default() };
            let rows = RowCount::Unknown;
            plan.outputs.extend(output.map(|output| TableOutput {
                output,
                table,
                style,
                rules: self.settings.rules,
                default_layout,
                rows,
                adds_fields: None,
            }));
        }
        let demands = CheckDemands { minimal, require_solutions };
        let job = CheckJob::new(self.searcher(), demands, report.is_some());
        plan.report = report.map(|output| (output, CheckJob::REPORT_HEADER));
        page.into_iter()
            .try_for_each(|(output, render)| self.add_page(&mut plan, output, render))?;
        // Only the whole input can be called clean, but a stream may never end.
        plan.outlives_readers = plan.size.is_some();
        self.check_plan(&plan, solutions.as_slice())?;

        if let Some(solutions) = &solutions {
            let (given, wanted) = run.pair(&mut plan, solutions, solution_column, false)?;
            plan.faults.extend((given != wanted).then(|| format!(
                "{}: holds {given} solutions for {wanted} puzzles, so the verdicts on stored solutions may be shifted; \
                 to grade a model's answers, see `ninefold score`",
                solutions.name()
            )));
        }
        if let Some(expected) = expect {
            plan.reviews.push(Box::new(move |summary| {
                let (found, expected_as_set) = (summary.records(), Setting("expect").of(expected));
                let fault =
                    format!("the number of records is {found}, which fails {expected_as_set}");
                Ok((found != expected).then_some(Objection::Fault(fault)))
            }));
        }
        pipeline::run(&job, plan, &self.control)
    }

    /// Makes a plan draw the bad records that get a diagnostic, and write a page at its end.
    fn add_page(
        &self,
        plan: &mut Plan<'_>,
        output: Output<'static>,
        render: Render,
    ) -> Result<(), Error> {
        output.expect_text_or_page()?;
        self.refuse_page_of_shard(&output, Some(Layout::Html))?;
        let drawing =
            Arc::new(Mutex::new(BadRecords::new(self.settings, Findings::SHOWN as usize)));
        let drawn = Arc::clone(&drawing);
        plan.consumer = Some(Box::new(move |view| {
            lock(&drawing).add(view);
            Ok(())
        }));
        let render = Arc::new(move |summary: &Summary| render(summary, &lock(&drawn)));
        plan.summary_outputs.push(SummaryOutput { output, render });
        Ok(())
    }

    /// Makes a plan take its stored solutions from another input. Returns how many that holds, and
    /// how many puzzles there are. See [`SolutionFile::new`].
    pub(super) fn pair(
        &self,
        plan: &mut Plan<'_>,
        solutions: &Input,
        column: Option<String>,
        is_by_line: bool,
    ) -> Result<(u64, u64), Error> {
        self.refuse_shard("pairing with another file")?;
        let inputs = self.rereadable()?.inputs;
        let reading = self.reading.for_one_run();
        let file = SolutionFile::new(&inputs, &reading, solutions, column, is_by_line)?;
        let counts = (file.given, file.wanted);
        let pairing = Pairing::in_order(solutions.name(), file);
        plan.sources =
            inputs.iter().map(|input| pairing.opener(source::opener(input, &reading))).collect();
        plan.inputs = inputs;
        Ok(counts)
    }
}

/// Fails if the name or the layout of an output leaves no room for the results that it is to get.
pub(super) fn expect_fields(
    output: &Output<'_>,
    layout: Option<Layout>,
    results: &str,
) -> Result<(), Error> {
    let has_room = |layout: Layout| layout == Layout::Html || layout.with_fields() == Some(layout);
    match layout.or(Layout::named_by(output)).filter(|&layout| !has_room(layout)) {
        Some(layout) => Err(Error::usage(format!(
            "{}: the layout {} has no room for {results}; write CSV, JSON Lines or Parquet",
            output.name(),
            layout.name()
        ))),
        None => Ok(()),
    }
}

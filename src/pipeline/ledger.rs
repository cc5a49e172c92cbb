//! The in-order end of a run: its outputs, its counts and its messages.

use std::time::Instant;

use super::outlet::Outlet;
use super::summary::{Diagnostic, Summary};
use super::{Closing, Plan, Shard};
use crate::error::Error;
use crate::job::{Finding, Output, Place, Product, Report};
use crate::output::{Destination, Finished, Sink, refuse_overlap};
use crate::verdict::Verdict;

/// How many bad records get a diagnostic, and how many good ones a notice.
const SHOWN: u64 = 20;

/// Watches a run from the calling thread.
pub trait Observer {
    /// How far the run is: in bytes of input as stored, or in puzzles where there is no input.
    fn progress(&mut self, _done: u64, _records: u64) {}

    /// Calls `write`, which writes results.
    fn around_writing(&mut self, write: &mut dyn FnMut()) {
        write();
    }

    fn diagnostic(&mut self, _diagnostic: &Diagnostic) {}
}

impl Observer for () {}

pub struct Ledger<'a> {
    pub outlets: Vec<Outlet>,
    pub summary: Summary,
    report: Option<Sink>,
    closings: Vec<(&'a Closing, Sink)>,
    observer: &'a mut dyn Observer,
    started: Instant,
    /// How many messages there were about bad records, and about good ones.
    messages: [u64; 2],
}

impl<'a> Ledger<'a> {
    /// Opens every output, once it is clear that none would harm an input.
    pub fn open(
        plan: &'a Plan,
        outputs: Vec<Output>,
        report: Option<Report>,
        observer: &'a mut dyn Observer,
    ) -> Result<Self, Error> {
        let started = Instant::now();
        for input in &plan.inputs {
            input.size().map_err(|error| Error::io(input.name(), &error))?;
        }
        let destinations = outputs
            .iter()
            .map(|output| &output.destination)
            .chain(report.iter().map(|report| &report.destination));
        let destinations: Vec<&Destination> =
            destinations.chain(plan.closings.iter().map(|closing| &closing.destination)).collect();
        refuse_overlap(plan.inputs.iter().chain(&plan.other_inputs), &destinations)?;
        let create = |destination: &Destination| {
            Sink::create(destination).map(|sink| sink.outliving_reader(plan.outlives_readers))
        };
        let open_outlet =
            |output: Output| create(&output.destination).map(|sink| Outlet::new(output, sink));
        let open_report = |report: Report| {
            let mut sink = create(&report.destination)?;
            let header = if plan.shard.is_none_or(Shard::is_first) { report.header } else { "" };
            sink.write(header.as_bytes()).map(|()| sink)
        };
        // By the time of a closing the work is done, so the files stand even if no one reads it.
        let open_closing = |closing: &'a Closing| {
            create(&closing.destination).map(|sink| (closing, sink.outliving_reader(true)))
        };
        Ok(Self {
            outlets: outputs.into_iter().map(open_outlet).collect::<Result<_, _>>()?,
            summary: Summary { threads: plan.threads(), ..Summary::default() },
            report: report.map(open_report).transpose()?,
            closings: plan.closings.iter().map(open_closing).collect::<Result<_, _>>()?,
            observer,
            started,
            messages: [0; 2],
        })
    }

    /// Tells of findings, as far as there is room for more.
    pub fn tell(&mut self, findings: &[Finding], place: Place<'_>) {
        for Finding { line, detail, .. } in findings {
            let messages = &mut self.messages[usize::from(detail.verdict() == Verdict::Ok)];
            *messages += 1;
            if *messages <= SHOWN {
                let line = place.line + *line as u64;
                self.say(Diagnostic {
                    text: format!("{}:{line}: {detail}", place.file),
                    line: Some(line),
                    verdict: Some(detail.verdict()),
                });
            }
        }
    }

    /// Tells of a fault of a whole file.
    pub fn complain(&mut self, text: String) {
        self.summary.complaints += 1;
        self.say(Diagnostic { text, line: None, verdict: None });
    }

    fn say(&mut self, diagnostic: Diagnostic) {
        self.observer.diagnostic(&diagnostic);
        self.summary.diagnostics.push(diagnostic);
    }

    /// Writes a product out and empties it.
    pub fn write(&mut self, product: &mut Product, progress: u64) -> Result<(), Error> {
        let mut written = Ok(());
        self.observer.around_writing(&mut || {
            written = self
                .outlets
                .iter_mut()
                .zip(&product.sheets)
                .try_for_each(|(outlet, sheet)| outlet.write(sheet));
        });
        written?;
        if let Some(report) = &mut self.report {
            report.write(&product.report)?;
        }
        self.summary.tally.add(&product.tally);
        self.observer.progress(progress, self.summary.records());
        product.clear();
        Ok(())
    }

    /// Completes every output, and only then lets any replace a file.
    pub fn close(mut self, tests: impl Fn(Verdict) -> bool) -> Result<Summary, Error> {
        let outputs =
            self.outlets.into_iter().map(Outlet::finish).chain(self.report.map(Sink::finish));
        let mut finished: Vec<Finished> = outputs.collect::<Result<_, _>>()?;
        let tested = Verdict::ALL.iter().copied().filter(|&verdict| {
            matches!(verdict, Verdict::Ok | Verdict::Malformed) || tests(verdict)
        });
        self.summary.tested = tested.collect();
        self.summary.unshown = self.messages[0].saturating_sub(SHOWN);
        self.summary.elapsed = self.started.elapsed();
        for (closing, mut sink) in self.closings {
            sink.write((closing.render)(&self.summary).as_bytes())?;
            finished.push(sink.finish()?);
        }
        finished.into_iter().try_for_each(Finished::publish)?;
        Ok(self.summary)
    }
}

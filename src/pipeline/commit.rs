//! The last stage of a run, which gets results in input order: outputs, counts and messages.

use std::io;
use std::time::Instant;

use super::framed::FramedOutput;
use super::observer::{Observer, Progress};
use super::summary::{Diagnostic, Summary};
use super::{Plan, SummaryOutput};
use crate::batch::Extent;
use crate::encode::OutputBuffer;
use crate::error::Error;
use crate::job::{Findings, Remark};
use crate::message::Message;
use crate::output::Sink;
use crate::threads::Threads;
use crate::verdict::Verdict;

pub struct Committer<'a> {
    pub outputs: Vec<FramedOutput<'a>>,
    pub summary: Summary,
    /// The report, and its header until that is written or left to an earlier shard.
    pub report: Option<(Sink<'a>, &'static str)>,
    summary_outputs: Vec<(Sink<'a>, SummaryOutput)>,
    observer: Option<&'a dyn Observer>,
    total_bytes: Option<u64>,
    outlives_readers: bool,
    started: Instant,
    bad_records_told: u64,
    notices_told: u64,
    warnings_told: usize,
}

impl<'a> Committer<'a> {
    /// Takes the outputs of a plan, and opens them.
    pub fn open<'p: 'a>(
        plan: &mut Plan<'p>,
        threads: &'a Threads,
        observer: Option<&'a dyn Observer>,
    ) -> Result<Self, Error> {
        let outputs = plan.outputs.drain(..).map(|plan| {
            Sink::create(&plan.output, threads).map(|sink| FramedOutput::new(plan, sink, threads))
        });
        let report = plan
            .report
            .take()
            .map(|(output, header)| Ok((Sink::create(&output, threads)?, header)));
        let summary_outputs = plan
            .summary_outputs
            .drain(..)
            .map(|plan| Ok((Sink::create(&plan.output, threads)?, plan)));
        // The warnings that a summary starts with are those of an earlier pass, which told them.
        let warnings_told = plan.summary.warnings().len();
        Ok(Self {
            outputs: outputs.collect::<Result<_, _>>()?,
            summary: Summary { threads: threads.count, ..std::mem::take(&mut plan.summary) },
            report: report.transpose()?,
            summary_outputs: summary_outputs.collect::<Result<_, Error>>()?,
            observer,
            total_bytes: plan.size,
            outlives_readers: plan.outlives_readers,
            started: Instant::now(),
            bad_records_told: 0,
            notices_told: 0,
            warnings_told,
        })
    }

    /// Reports the findings in a chunk of the named input, and empties them.
    pub fn tell(
        &mut self,
        findings: &mut Findings,
        name: &str,
        before_chunk: Extent,
    ) -> Result<(), Error> {
        for Remark { before, content: detail } in &findings.details {
            let verdict = detail.verdict();
            let told = if verdict == Verdict::Ok {
                &mut self.notices_told
            } else {
                &mut self.bad_records_told
            };
            if *told < Findings::SHOWN {
                *told += 1;
                let line = before_chunk.lines + before.lines + 1;
                let text = Message::new(format_args!("{name}:{line}: {detail}")).to_string();
                self.say(Diagnostic { text, line: Some(line), verdict: Some(verdict) });
            }
        }
        if let Some((sink, header)) = &mut self.report {
            let mut rows = csv::Writer::from_writer(std::mem::take(header).as_bytes().to_vec());
            for Remark { before, content: [first, second] } in &findings.report {
                let Extent { lines, records } = before_chunk + *before;
                let second = &Message::new(second).to_string();
                let row =
                    [name, &(lines + 1).to_string(), &(records + 1).to_string(), first, second];
                rows.write_record(row).expect("rows of one length can be written to memory");
            }
            sink.write(&rows.into_inner().expect("memory needs no flushing"))?;
        }
        self.summary.counts.add(std::mem::take(&mut findings.counts));
        self.summary.warnings.extend(&findings.warnings);
        findings.clear();
        Ok(())
    }

    /// Reports a fault of a whole file.
    pub fn complain(&mut self, text: String) {
        self.summary.has_other_faults = true;
        let text = Message::new(text).to_string();
        self.say(Diagnostic { text, line: None, verdict: None });
    }

    fn say(&mut self, diagnostic: Diagnostic) {
        self.observer.inspect(|observer| observer.diagnostic(&diagnostic));
        self.summary.diagnostics.push(diagnostic);
    }

    /// Writes a buffer to each output, and empties it. Fails once no one reads any more.
    pub fn write(&mut self, buffers: &mut [OutputBuffer]) -> Result<(), Error> {
        for (output, buffer) in self.outputs.iter().zip(&*buffers) {
            self.summary.warnings.extend_about(&output.sink.name, &buffer.warnings);
        }
        self.pass_on_warnings();
        for (output, buffer) in self.outputs.iter_mut().zip(buffers) {
            let mut written = Ok(());
            match self.observer.filter(|_| output.sink.is_stdout && buffer.rows > 0) {
                Some(observer) => observer.around_stdout(&mut || written = output.write(buffer)),
                None => written = output.write(buffer),
            }
            written?;
            self.summary.bytes_written += buffer.size() as u64;
            buffer.clear();
        }
        let closed = self.sinks().find(|sink| !sink.is_open()).map(|sink| sink.name.clone());
        let has_reader =
            self.sinks().any(|sink| sink.is_open()) || !self.summary_outputs.is_empty();
        self.summary.has_lost_reader = closed.is_some();
        match closed.filter(|_| !has_reader && !self.outlives_readers) {
            Some(name) => Err(Error::io(name, io::ErrorKind::BrokenPipe.into())),
            None => Ok(()),
        }
    }

    /// Reports the notes that the outputs have made.
    pub fn pass_on_notes(&mut self) {
        let notes = self.outputs.iter_mut().flat_map(|output| output.notes.drain(..));
        notes.collect::<Vec<_>>().into_iter().for_each(|note| self.note(note));
    }

    /// Reports the warnings that the summary has gained.
    pub fn pass_on_warnings(&mut self) {
        for warning in &self.summary.warnings()[self.warnings_told..] {
            self.observer.inspect(|observer| observer.warning(warning));
        }
        self.warnings_told = self.summary.warnings().len();
    }

    pub fn note(&mut self, note: String) {
        let note = Message::new(note).to_string();
        self.observer.inspect(|observer| observer.note(&note));
        self.summary.notes.push(note);
    }

    pub fn show_progress(&self, bytes: u64) {
        let progress =
            Progress { records: self.summary.records(), bytes, total_bytes: self.total_bytes };
        self.observer.inspect(|observer| observer.progress(progress));
    }

    /// The sinks of the rows and of the report.
    fn sinks(&mut self) -> impl Iterator<Item = &mut Sink<'a>> {
        let report = self.report.iter_mut().map(|(sink, _)| sink);
        self.outputs.iter_mut().map(|output| &mut output.sink).chain(report)
    }

    /// Completes every output, and only then lets any replace a file.
    pub fn close(mut self) -> Result<Summary, Error> {
        for output in &mut self.outputs {
            let warnings = output.end()?;
            self.summary.warnings.extend_about(&output.sink.name, &warnings);
        }
        self.sinks().try_for_each(Sink::finish)?;
        self.write(&mut [])?;
        self.summary.unshown += self.summary.counts.bad_records() - self.bad_records_told;
        self.summary.elapsed += self.started.elapsed();
        for (sink, plan) in &mut self.summary_outputs {
            sink.write((plan.render)(&self.summary).as_bytes())?;
            sink.finish()?;
        }
        let sinks = self.outputs.into_iter().map(|output| output.sink);
        let sinks = sinks.chain(self.report.map(|(sink, _)| sink));
        sinks
            .chain(self.summary_outputs.into_iter().map(|(sink, _)| sink))
            .try_for_each(Sink::publish)?;
        Ok(self.summary)
    }
}

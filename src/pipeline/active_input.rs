//! One input of a run, from when it is opened until its last chunk is written.

use std::sync::Arc;

use super::commit::Committer;
use super::task::{ChunkTask, InputContext, Stage};
use super::{InputSummary, Plan};
use crate::batch::Extent;
use crate::error::Error;
use crate::job::Job;
use crate::source::AnySource;

pub struct ActiveInput<'a> {
    pub source: AnySource<'a>,
    pub context: Arc<InputContext>,
    /// Whether its last chunk has been cut.
    pub is_cut: bool,
    /// The lines and records of the chunks that are written.
    written: Extent,
    /// What lies before the first chunk, once something has needed to know.
    preceding: Option<Extent>,
}

impl<'a> ActiveInput<'a> {
    /// Opens the plan's next source, and prepares the job and the outputs for it. `opened` says how
    /// many came before it.
    pub fn open(
        plan: &mut Plan<'a>,
        opened: usize,
        job: &dyn Job,
        committer: &mut Committer<'_>,
    ) -> Result<Self, Error> {
        let open = plan.sources.pop_front().ok_or_else(|| Error::usage("the run has no input"))?;
        let source = open()?;
        let description = source.description();
        let (schema, preamble) = (&description.schema, &description.preamble);
        job.admit(schema.shape(), schema.notation.has_pencilmarks)?;
        committer.summary.shape = schema.shape();
        let is_repeated = plan.sources.len() < plan.repeats;
        if !is_repeated {
            committer.summary.title_lines += preamble.titles;
            committer.summary.counts.skipped_lines += preamble.skipped_lines;
        }
        let has_records = !preamble.is_everything;
        let key_field = if has_records && !is_repeated {
            job.key_field(schema).map_err(|error| error.about(&description.name))?
        } else {
            None
        };
        source.warn(&mut committer.summary.warnings);

        let tables = job.tables();
        let is_only = opened == 0 && plan.sources.is_empty();
        let later = plan.inputs.get(opened + 1..).unwrap_or_default();
        let mut encoders = Vec::new();
        for output in committer.outputs.iter_mut().filter(|_| has_records) {
            let encoder = output.encoder(&*source, is_only, later, &tables[output.plan.table])?;
            committer.summary.warnings.extend_about(&output.sink.name, &encoder.warnings());
            encoders.push((encoder, output.plan.style.clone(), output.plan.table));
        }
        if let Some((_, header)) = &mut committer.report
            && description.continuation.is_some_and(|continuation| !continuation.is_first)
        {
            *header = "";
        }
        committer.pass_on_notes();
        committer.pass_on_warnings();

        let context = Arc::new(InputContext {
            index: (opened - if is_repeated { plan.repeats } else { 0 }) as u64,
            is_repeated,
            key_field,
            schema: schema.clone(),
            needs_stored: job.needs_stored()
                || encoders.iter().any(|(encoder, ..)| encoder.shows_stored()),
            is_ordered: job.is_ordered() || plan.consumer.is_some(),
            encoders,
        });
        Ok(Self { source, context, is_cut: false, written: Extent::default(), preceding: None })
    }

    /// The lines and records before the chunk of a task, which is the next to be written. A shard has
    /// to read the earlier part of its file for that, so that part counts only if the task needs it.
    pub fn extent_before(&mut self, task: &ChunkTask<'_>) -> Result<Extent, Error> {
        let is_needed = task.stage == Stage::Settle
            || task.failure.is_some()
            || !task.findings.details.is_empty()
            || !task.findings.report.is_empty()
            || self.source.description().preamble.count.is_some();
        if is_needed && self.preceding.is_none() {
            self.preceding = Some(self.source.preceding()?);
        }
        Ok(self.preceding.unwrap_or_default() + self.written)
    }

    /// Moves past the chunk of a task that is done.
    pub fn pass(&mut self, task: &ChunkTask<'_>) {
        self.written = self.written + Extent { lines: task.chunk.lines(), records: task.records };
    }

    /// Checks the count that the input declares, and adds the input to the summary.
    pub fn close(self, committer: &mut Committer<'_>) -> AnySource<'a> {
        let held = self.preceding.unwrap_or_default().records + self.written.records;
        let description = self.source.description();
        if let Some(declared) = description.preamble.count.filter(|&declared| declared != held) {
            let name = &description.name;
            committer
                .complain(format!("{name}: the file declares {declared} puzzles but holds {held}"));
        }
        let (summary, partner) = (&mut committer.summary, self.source.partner());
        summary.formats.insert(description.schema.format);
        summary.formats.extend(partner.as_ref().map(|file| file.format));
        summary.inputs.push(InputSummary::of(description, partner));
        self.source
    }
}

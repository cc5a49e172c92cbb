//! Running tasks on all cores, and committing them in the order in which they were cut.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use super::commit::Committer;
use super::pace::Pace;
use super::task::{ChunkTask, InputContext, Stage, Workspace};
use super::{Control, InputSummary, Objection, Plan, Summary};
use crate::batch::Extent;
use crate::cancel::Cancel;
use crate::error::Error;
use crate::format::{BatchView, Layout, Style};
use crate::job::Job;
use crate::source::AnySource;
use crate::threads::{Pending, Threads};

/// Runs a job over the plan's sources. One thread, or one chunk, needs no pool.
pub fn run(job: &dyn Job, mut plan: Plan<'_>, control: &Control) -> Result<Summary, Error> {
    let threads = Threads::new(control.threads);
    let workers = Workers { job, idle: Mutex::default(), stop: control.cancel.child() };
    let mut committer = Committer::open(&mut plan, &threads, control.observer.as_deref())?;
    committer.summary.counts.add(job.counts());
    plan.faults.drain(..).for_each(|fault| committer.complain(fault));
    committer.show_progress(0);
    let mut pace = Pace::new(threads.count, control.chunk_size);
    let mut tasks_per_thread = 2;
    if job.has_slow_records() {
        pace.expect_slow_records();
        // Their times differ widely, so many must wait behind the oldest to keep all threads busy.
        tasks_per_thread = 64;
    }
    let mut driver = Driver {
        workers: &workers,
        plan,
        committer,
        pace,
        inputs: VecDeque::new(),
        opened: 0,
        behind: 0,
        last_input: None,
        finished_task: None,
    };
    let first = driver.cut()?;
    if threads.count == 1 || !driver.has_more() {
        driver.drive(first, 1, &|work| work())?;
    } else {
        let pool = threads.pool().map_err(|error| Error::io("cannot start the threads", error))?;
        pool.in_place_scope_fifo(|scope| {
            let ending = driver.drive(first, tasks_per_thread * threads.count + 1, &|work| {
                scope.spawn_fifo(|_| work())
            });
            // After an error, no one wants the work that is still under way.
            workers.stop.cancel();
            ending
        })?;
    }
    driver.finish()
}

/// What all threads share.
struct Workers<'r> {
    job: &'r dyn Job,
    /// The workspace that was put back last comes first, as it may still be in cache.
    idle: Mutex<Vec<Workspace>>,
    stop: Cancel,
}

impl Workers<'_> {
    fn work<'a>(&self, mut task: ChunkTask<'a>) -> ChunkTask<'a> {
        if !self.stop.is_cancelled() {
            let workspace = task.workspace.take().or_else(|| self.idle.lock().ok()?.pop());
            let mut workspace =
                workspace.unwrap_or_else(|| Workspace::new(self.job.fork(&self.stop)));
            task.run(&mut workspace);
            self.put_back(workspace, &mut task);
        }
        task
    }

    /// A task keeps its workspace until it is done.
    fn put_back(&self, workspace: Workspace, task: &mut ChunkTask<'_>) {
        match task.stage {
            Stage::Done => self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(workspace),
            _ => task.workspace = Some(workspace),
        }
    }
}

/// An input whose chunks are not all written.
struct InputProgress<'a> {
    source: AnySource<'a>,
    context: Arc<InputContext>,
    is_cut: bool,
    /// What lies between the first chunk and the next one to be written.
    written: Extent,
    /// What lies before the first chunk, once something has needed to know.
    preceding: Option<Extent>,
}

/// The calling thread's side of a run.
struct Driver<'r, 'a> {
    workers: &'r Workers<'r>,
    plan: Plan<'a>,
    committer: Committer<'r>,
    pace: Pace,
    inputs: VecDeque<InputProgress<'a>>,
    opened: u64,
    /// The stored size of the inputs that are cut to their end.
    behind: u64,
    /// It decides the outputs if no input has any record.
    last_input: Option<AnySource<'a>>,
    finished_task: Option<ChunkTask<'a>>,
}

impl<'r, 'a: 'r> Driver<'r, 'a> {
    /// Keeps `depth` tasks under way, waits for the oldest, and commits it.
    fn drive(
        &mut self,
        first: ChunkTask<'a>,
        depth: usize,
        spawn: &dyn Fn(Box<dyn FnOnce() + Send + 'r>),
    ) -> Result<(), Error> {
        let workers = self.workers;
        let submit = |task: ChunkTask<'a>| {
            let (work, pending) = Pending::of(move || workers.work(task));
            spawn(Box::new(work));
            pending
        };
        let mut queue = VecDeque::from([submit(first)]);
        let mut cutting = Ok(());
        loop {
            // What came before a chunk that cannot be cut is still committed, as on one thread.
            while cutting.is_ok() && self.has_more() && queue.len() < depth {
                // Whoever feeds an open pipe may be waiting for the results that are under way.
                match self.inputs.back_mut().map_or(Ok(false), |input| input.source.is_idle()) {
                    Ok(true) if !queue.is_empty() => break,
                    Ok(_) => cutting = self.cut().map(|task| queue.push_back(submit(task))),
                    Err(error) => cutting = Err(error),
                }
            }
            let Some(oldest) = queue.pop_front() else { return cutting };
            let mut task = oldest.wait()?;
            workers.stop.check()?;
            self.commit(&mut task)?;
            match task.stage {
                Stage::Done => self.retire(task)?,
                _ => queue.push_front(submit(task)),
            }
        }
    }

    fn has_more(&self) -> bool {
        !self.plan.sources.is_empty() || self.inputs.back().is_some_and(|input| !input.is_cut)
    }

    fn cut(&mut self) -> Result<ChunkTask<'a>, Error> {
        if self.inputs.back().is_none_or(|input| input.is_cut) {
            self.open_next()?;
        }
        let input = self.inputs.back_mut().expect("an input has just been opened if none was");
        let size = self.pace.next(input.source.left().filter(|_| self.plan.sources.is_empty()));
        let chunk = input.source.cut(size)?;
        input.source.warn(&mut self.committer.summary.warnings);
        let mut task = ChunkTask::new(&input.context, chunk, self.finished_task.take());
        task.progress = self.behind + input.source.progress();
        if input.source.is_finished() {
            (input.is_cut, task.is_last_of_input) = (true, true);
            self.behind = task.progress;
        }
        Ok(task)
    }

    fn open_next(&mut self) -> Result<(), Error> {
        let source =
            self.plan.sources.pop_front().ok_or_else(|| Error::usage("the run has no input"))?()?;
        let job = self.workers.job;
        let is_only = self.opened == 0 && self.plan.sources.is_empty();
        let description = source.description();
        job.admit(description.schema.shape(), description.schema.notation.has_pencilmarks)?;
        self.committer.summary.shape = description.schema.shape();
        self.pace.expect(description.schema.shape());
        let is_repeated = self.plan.sources.len() < self.plan.repeats;
        if !is_repeated {
            self.committer.summary.title_lines += description.preamble.titles;
            self.committer.summary.counts.skipped_lines += description.preamble.skipped_lines;
        }
        let key_field = if is_repeated || description.preamble.is_everything {
            None
        } else {
            job.key_field(&description.schema).map_err(|error| error.about(&description.name))?
        };
        let tables = job.tables();
        source.warn(&mut self.committer.summary.warnings);
        let later = self.plan.inputs.get(self.opened as usize + 1..).unwrap_or_default();
        let mut encoders = Vec::new();
        for output in
            self.committer.outputs.iter_mut().filter(|_| !description.preamble.is_everything)
        {
            let encoder = output.encoder(&*source, is_only, later, &tables[output.plan.table])?;
            self.committer.summary.warnings.extend_about(&output.sink.name, &encoder.warnings());
            encoders.push((encoder, output.plan.style.clone(), output.plan.table));
        }
        if let Some((_, header)) = &mut self.committer.report
            && description.continuation.is_some_and(|continuation| !continuation.is_first)
        {
            *header = "";
        }
        self.committer.pass_on_notes();
        self.committer.pass_on_warnings();
        let context = Arc::new(InputContext {
            index: self.opened - if is_repeated { self.plan.repeats as u64 } else { 0 },
            is_repeated,
            key_field,
            schema: description.schema.clone(),
            needs_stored: job.needs_stored()
                || encoders.iter().any(|(encoder, ..)| encoder.shows_stored()),
            is_ordered: job.is_ordered() || self.plan.consumer.is_some(),
            encoders,
        });
        self.opened += 1;
        let written = Extent::default();
        self.inputs.push_back(InputProgress {
            source,
            context,
            is_cut: false,
            written,
            preceding: None,
        });
        Ok(())
    }

    /// Completes and writes what a task has made.
    fn commit(&mut self, task: &mut ChunkTask<'a>) -> Result<(), Error> {
        let input =
            self.inputs.front_mut().expect("an input stays until its last chunk is written");
        let findings = &task.findings;
        let names_lines = task.stage == Stage::Settle
            || task.failure.is_some()
            || findings.details.len() + findings.report.len() > 0
            || input.source.description().preamble.count.is_some();
        if names_lines && input.preceding.is_none() {
            input.preceding = Some(input.source.preceding()?);
        }
        let before = input.preceding.unwrap_or_default() + input.written;
        let name = &input.source.description().name;
        if let Some(mut workspace) = task.workspace.take_if(|_| task.stage == Stage::Settle) {
            workspace.job.settle(&workspace.batch, name, before.lines, &mut task.findings)?;
            if let Some(consume) = &mut self.plan.consumer {
                consume(&BatchView {
                    table: &workspace.job.tables()[0],
                    batch: &workspace.batch,
                    text: task.chunk.text(),
                    schema: &task.context.schema,
                    style: &Style::default(),
                })?;
            }
            task.accept_results(&workspace);
            task.encode(&mut workspace);
            self.workers.put_back(workspace, task);
        }
        self.committer.summary.warnings.extend_about(name, &task.warnings);
        self.committer.tell(&mut task.findings, name, before)?;
        self.committer.write(&mut task.buffers)?;
        let is_done = task.stage == Stage::Done;
        self.committer.show_progress(task.progress.saturating_sub(if is_done {
            0
        } else {
            task.chunk.size() as u64
        }));
        task.failure
            .take_if(|_| is_done)
            .map_or(Ok(()), |failure| Err(failure.locate(name, before.lines)))
    }

    /// Takes note of a task that is done, and of its input if that is done too.
    fn retire(&mut self, task: ChunkTask<'a>) -> Result<(), Error> {
        self.inputs[0].written =
            self.inputs[0].written + Extent { lines: task.chunk.lines(), records: task.records };
        let is_new = !task.context.is_repeated;
        self.committer.summary.bytes_read += if is_new { task.chunk.size() as u64 } else { 0 };
        self.pace.learn(task.chunk.size(), task.time, task.output);
        let is_last = task.is_last_of_input;
        self.finished_task = Some(task);
        let Some(input) = is_last.then(|| self.inputs.pop_front()).flatten().filter(|_| is_new)
        else {
            return Ok(());
        };
        let held = input.preceding.unwrap_or_default().records + input.written.records;
        let description = input.source.description();
        if let Some(declared) = description.preamble.count.filter(|&declared| declared != held) {
            let name = &description.name;
            self.committer
                .complain(format!("{name}: the file declares {declared} puzzles but holds {held}"));
        }
        let (summary, partner) = (&mut self.committer.summary, input.source.partner());
        summary
            .formats
            .extend(partner.iter().map(|file| file.format).chain([description.schema.format]));
        summary.inputs.push(InputSummary::of(description, partner));
        self.last_input = Some(input.source);
        Ok(())
    }

    fn finish(mut self) -> Result<Summary, Error> {
        let tables = self.workers.job.tables();
        for output in self.committer.outputs.iter_mut().filter(|output| !output.has_begun()) {
            if let Some(source) = &self.last_input {
                output.encoder(&**source, false, &[], &tables[output.plan.table])?;
            }
        }
        let Committer { outputs, summary, .. } = &mut self.committer;
        summary.formats.extend(outputs.iter().filter_map(|output| output.layout).map(Layout::name));
        for review in self.plan.reviews {
            match review(&self.committer.summary)? {
                Some(Objection::Note(note)) => self.committer.note(note),
                Some(Objection::Fault(fault)) => self.committer.complain(fault),
                None => {}
            }
        }
        let Summary { counts, warnings, .. } = &mut self.committer.summary;
        self.workers.job.conclude(counts, warnings);
        self.committer.close()
    }
}

//! Running tasks on all cores, and committing them in the order in which they were cut.

use std::collections::VecDeque;

use super::active_input::ActiveInput;
use super::commit::Committer;
use super::pace::Pace;
use super::task::{ChunkTask, Stage};
use super::workers::Workers;
use super::{Control, Objection, Plan, Summary};
use crate::error::Error;
use crate::format::{BatchView, Layout, Style};
use crate::job::Job;
use crate::source::AnySource;
use crate::threads::{Pending, Threads};

/// Runs a job over the plan's sources. One thread, or one chunk, needs no pool.
pub fn run(job: &dyn Job, mut plan: Plan<'_>, control: &Control) -> Result<Summary, Error> {
    let threads = Threads::new(control.threads);
    let workers = Workers::new(job, &control.cancel);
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
        finished_bytes: 0,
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

/// The calling thread's side of a run.
struct Driver<'r, 'a> {
    workers: &'r Workers<'r>,
    plan: Plan<'a>,
    committer: Committer<'r>,
    pace: Pace,
    inputs: VecDeque<ActiveInput<'a>>,
    opened: usize,
    /// The stored size of the inputs that are cut to their end.
    finished_bytes: u64,
    /// The last input that was closed. If no input has a record, the outputs take their layout from it.
    last_input: Option<AnySource<'a>>,
    /// A task whose memory the next one reuses.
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
                Stage::Done => self.retire(task),
                _ => queue.push_front(submit(task)),
            }
        }
    }

    fn has_more(&self) -> bool {
        !self.plan.sources.is_empty() || self.inputs.back().is_some_and(|input| !input.is_cut)
    }

    fn cut(&mut self) -> Result<ChunkTask<'a>, Error> {
        if self.inputs.back().is_none_or(|input| input.is_cut) {
            let input = ActiveInput::open(
                &mut self.plan,
                self.opened,
                self.workers.job,
                &mut self.committer,
            )?;
            self.pace.expect(input.context.schema.shape());
            self.inputs.push_back(input);
            self.opened += 1;
        }
        let input = self.inputs.back_mut().expect("an input has just been opened if none was");
        let size = self.pace.next(input.source.left().filter(|_| self.plan.sources.is_empty()));
        let chunk = input.source.cut(size)?;
        input.source.warn(&mut self.committer.summary.warnings);
        let mut task = ChunkTask::new(&input.context, chunk, self.finished_task.take());
        task.progress = self.finished_bytes + input.source.progress();
        if input.source.is_finished() {
            (input.is_cut, task.is_last_of_input) = (true, true);
            self.finished_bytes = task.progress;
        }
        Ok(task)
    }

    /// Completes and writes what a task has made.
    fn commit(&mut self, task: &mut ChunkTask<'a>) -> Result<(), Error> {
        let input =
            self.inputs.front_mut().expect("an input stays until its last chunk is written");
        let before = input.extent_before(task)?;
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
        let unwritten = if is_done { 0 } else { task.chunk.size() as u64 };
        self.committer.show_progress(task.progress.saturating_sub(unwritten));
        task.failure
            .take_if(|_| is_done)
            .map_or(Ok(()), |failure| Err(failure.locate(name, before.lines)))
    }

    /// Takes note of a task that is done, and of its input if that is done too.
    fn retire(&mut self, task: ChunkTask<'a>) {
        self.inputs[0].pass(&task);
        self.pace.learn(task.chunk.size(), task.time, task.output);
        let finished = task.is_last_of_input.then(|| self.inputs.pop_front()).flatten();
        if !task.context.is_repeated {
            self.committer.summary.bytes_read += task.chunk.size() as u64;
            if let Some(input) = finished {
                self.last_input = Some(input.close(&mut self.committer));
            }
        }
        self.finished_task = Some(task);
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

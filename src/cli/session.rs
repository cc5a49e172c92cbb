//! What surrounds the job of every command: the plan, the progress bar and the last words.

use super::Ending;
use super::args::{InputArgs, RunArgs, destination};
use super::progress::Progress;
use super::stats::{self, Extras};
use super::words::{self, say};
use crate::error::Error;
use crate::job::Job;
use crate::pipeline::{self, Closing, Plan, Shard, Summary};

pub struct Session<'a> {
    run: &'a RunArgs,
    extras: Extras,
    pub plan: Plan,
    /// Whether a record or a file has been found at fault, also in a run that was cut short.
    pub faulty: bool,
}

impl<'a> Session<'a> {
    /// A session without input.
    pub fn new(run: &'a RunArgs, extras: Extras) -> Self {
        let mut plan =
            Plan { threads: run.threads(), chunk_size: run.chunk_size, ..Plan::default() };
        if let Some(destination) = destination(run.stats.as_deref()) {
            let instruction_set = run.instruction_set();
            let render = Box::new(move |summary: &Summary| {
                format!("{:#}\n", stats::json(summary, extras, instruction_set))
            });
            plan.closings.push(Closing { destination, render });
        }
        Self { run, extras, plan, faulty: false }
    }

    pub fn reading(
        input: &InputArgs,
        shard: Option<Shard>,
        run: &'a RunArgs,
        extras: Extras,
    ) -> Result<Self, Error> {
        let mut session = Self::new(run, extras);
        (session.plan.inputs, session.plan.reading, session.plan.shard) =
            (input.origins()?, input.reading(), shard);
        Ok(session)
    }

    /// Runs a job over the inputs, and has the last words.
    pub fn run(&mut self, job: &mut impl Job) -> Result<Summary, Error> {
        watch(&self.plan, job, self.run.quiet, &mut self.faulty)
            .inspect(|summary| self.conclude(summary))
    }

    /// Runs a job over other inputs, whose faults count but whose records do not.
    pub fn run_aside(&mut self, plan: &Plan, job: &mut impl Job) -> Result<(), Error> {
        watch(plan, job, self.run.quiet, &mut self.faulty).map(drop)
    }

    pub fn conclude(&self, summary: &Summary) {
        if self.is_empty(summary) {
            say("ninefold: the input is empty: 0 records");
        }
        if !self.run.quiet {
            say(words::summary(summary, self.extras, self.run.instruction_set()));
        }
    }

    /// Whether there was input and it had no record. A shard may well have none.
    pub fn is_empty(&self, summary: &Summary) -> bool {
        summary.records() == 0 && !self.plan.inputs.is_empty() && self.plan.shard.is_none()
    }

    pub const fn ending(&self) -> Ending {
        if self.faulty { Ending::Faulty } else { Ending::Clean }
    }

    /// [`Session::run`] for a command that has nothing to add.
    pub fn finish(mut self, mut job: impl Job) -> Result<Ending, Error> {
        self.run(&mut job).map(|_| self.ending())
    }
}

/// Runs a job under a progress bar, showing its diagnostics.
fn watch(
    plan: &Plan,
    job: &mut impl Job,
    quiet: bool,
    faulty: &mut bool,
) -> Result<Summary, Error> {
    let size = plan.inputs.iter().map(|input| input.size().ok().flatten()).sum();
    let mut progress = Progress::of_bytes(size, plan.shard, quiet);
    let summary = pipeline::run(plan, job, &mut progress);
    *faulty |= progress.finish();
    if let Ok(Summary { unshown: unshown @ 1.., .. }) = summary {
        say(format_args!("... and {}", words::counted(unshown, "more bad record")));
    }
    summary
}

/// The seed that was given, or else a new one, which is printed so that the run can be repeated.
pub fn seed(given: Option<u64>) -> u64 {
    given.unwrap_or_else(|| {
        // 53 bits survive any JSON reader.
        let seed = fastrand::u64(..1 << 53);
        say(format_args!("ninefold: using --seed {seed}"));
        seed
    })
}

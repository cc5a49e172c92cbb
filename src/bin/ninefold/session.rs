//! What surrounds every command: its run, the progress bar and the last words.

use std::sync::Arc;

use ninefold::{Error, ErrorKind, Run, Settings, Summary};
use serde_json::{Value, json};

use crate::args::{self, InputArgs, OutputArgs, RunArgs, SearchArgs, ShardArgs};
use crate::bar::Bar;
use crate::ending::{Ending, Failure};
use crate::stats;
use crate::words::{self, say};

pub struct Session<'a> {
    pub run: Run,
    pub settings: Settings,
    /// The keys that the command adds to `--stats`, besides the statistics of its summary.
    pub extra_stats: Box<dyn Fn(&Summary) -> Value + Send + Sync>,
    /// What the command adds to its summary in words.
    pub remark: Box<dyn Fn(&Summary) -> Option<String> + 'a>,
    /// How many records there will be, where the command makes them.
    pub target: Option<u64>,
    /// Whether an input without records fails, and a closed pipe leaves the exit code to the
    /// records that were read.
    pub is_strict: bool,
    /// Whether no records mean an empty input, as they do not for a shard.
    expects_records: bool,
    args: &'a RunArgs,
}

impl<'a> Session<'a> {
    /// A session without input.
    pub fn new(args: &'a RunArgs) -> Self {
        Self {
            run: args.configure(Run::default()),
            settings: args.settings(),
            extra_stats: Box::new(|_| json!({})),
            remark: Box::new(|_| None),
            target: None,
            is_strict: false,
            expects_records: false,
            args,
        }
    }

    pub fn reading(input: &InputArgs, args: &'a RunArgs) -> Result<Self, Failure> {
        let session = Self::new(args);
        let run = input.inputs()?.into_iter().fold(input.configure(session.run), Run::input);
        Ok(Self { run, expects_records: true, ..session })
    }

    pub fn sharded(self, args: &ShardArgs) -> Self {
        let run = args.shard.into_iter().fold(self.run, Run::shard);
        Self { run, expects_records: args.shard.is_none(), ..self }
    }

    pub fn writing(self, output: &OutputArgs) -> Self {
        Self { run: output.configure(self.run), ..self }
    }

    pub fn searching(mut self, search: &SearchArgs) -> Self {
        search.configure(&mut self.settings);
        self
    }

    /// Runs a command under a progress bar, and has the last words.
    pub fn finish(
        self,
        command: impl FnOnce(&Run) -> Result<Summary, Error>,
    ) -> Result<Ending, Failure> {
        let Self { settings, extra_stats, args, .. } = self;
        let instruction_set = settings.instruction_set;
        let makes_records = self.target.is_some();
        let bytes = move |summary: &Summary| {
            if makes_records { summary.bytes_written() } else { summary.bytes_read() }
        };
        let bar = Arc::new(Bar::new(self.target, args.quiet));
        let mut run = self.run.settings(settings).observe(bar.clone());
        if let Some(path) = &args.stats {
            run = run.summary_output(args::output(path), move |summary| {
                stats::render(summary, extra_stats(summary), bytes(summary), instruction_set)
            });
        }
        let summary = command(&run);
        let has_told_of_fault = bar.finish();
        let summary = match summary {
            Err(error) if error.kind() == ErrorKind::ClosedPipe && self.is_strict => {
                return Ok(Ending::of(has_told_of_fault));
            }
            summary => summary?,
        };
        if summary.unshown() > 0 {
            say(format_args!("... and {}", words::counted(summary.unshown(), "more bad record")));
        }
        let is_empty = summary.records() == 0 && self.expects_records;
        if is_empty {
            say("ninefold: the input is empty: 0 records");
        }
        if !args.quiet {
            say(words::summary(
                &summary,
                (self.remark)(&summary),
                bytes(&summary),
                instruction_set,
            ));
        }
        Ok(Ending::of(!summary.is_clean() || is_empty && self.is_strict))
    }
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

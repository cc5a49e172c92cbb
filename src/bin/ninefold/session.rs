//! What surrounds every command: its settings, the progress bar and the summary.

use ninefold::{Error, ErrorKind, Run, Settings, Summary};
use serde_json::{Value, json};

use crate::args::{self, InputArgs, OutputArgs, RulesArgs, RunArgs, SearchArgs, ShardArgs};
use crate::bar::Bar;
use crate::ending::{Ending, Failure};
use crate::stats;
use crate::words::{self, note_no_effect, say};

/// Some text about a finished run, if there is anything to say.
type Phrase = dyn Fn(&Summary) -> Option<String>;

pub struct Session<'a> {
    pub run: Run,
    pub settings: Settings,
    /// The keys that the command adds to `--stats`, besides the statistics of its summary.
    pub extra_stats: Box<dyn Fn(&Summary) -> Value + Send + Sync>,
    /// What the command adds to its summary in words.
    pub remark: Box<Phrase>,
    /// The lines that the command adds under its summary.
    pub details: Box<Phrase>,
    /// How many records there will be, where the command makes them.
    pub target: Option<u64>,
    /// Whether the exit code is a judgement on the input, as for `check` and `score`. Then an empty
    /// input is exit 1, and so is a bad record even if the output pipe was closed.
    pub is_strict: bool,
    /// Whether to report a run without records as an empty input. A shard may well have none.
    pub expects_records: bool,
    /// A flag that was given, and that affects only text inputs.
    text_flag: Option<&'static str>,
    command: &'static str,
    args: &'a RunArgs,
}

impl<'a> Session<'a> {
    /// A session without input.
    pub fn new(command: &'static str, args: &'a RunArgs) -> Self {
        Self {
            run: args.configure(Run::default()),
            settings: args.settings(),
            extra_stats: Box::new(|_| json!({})),
            remark: Box::new(|_| None),
            details: Box::new(|_| None),
            target: None,
            is_strict: false,
            expects_records: false,
            text_flag: None,
            command,
            args,
        }
    }

    pub fn reading(
        command: &'static str,
        input: &InputArgs,
        args: &'a RunArgs,
    ) -> Result<Self, Failure> {
        let session = Self::new(command, args);
        let run = input.inputs()?.into_iter().fold(input.configure(session.run)?, Run::input);
        Ok(Self { run, expects_records: true, text_flag: input.text_flag(), ..session })
    }

    pub fn sharded(self, args: &ShardArgs) -> Self {
        let run = args.shard.into_iter().fold(self.run, Run::shard);
        Self { run, expects_records: args.shard.is_none(), ..self }
    }

    pub fn writing(self, output: &OutputArgs) -> Self {
        Self { run: output.configure(self.run), ..self }
    }

    pub fn with_rules(mut self, rules: &RulesArgs) -> Self {
        self.settings.rules = rules.rules();
        self
    }

    pub fn searching(mut self, search: &SearchArgs) -> Self {
        search.configure(&mut self.settings);
        self
    }

    /// Runs a command under a progress bar, and prints the summary.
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
        let bar = Bar::start(self.command, self.target, !args.quiet && !args::is_typed());
        let mut run = self.run.settings(settings).observe(bar.clone());
        if let Some(path) = &args.stats {
            run = run.summary_output(args::output(path), move |summary| {
                stats::render(summary, extra_stats(summary), bytes(summary), instruction_set)
            });
        }
        let summary = command(&run);
        let has_reported_fault = bar.finish();
        let summary = match summary {
            Err(error) if error.kind() == ErrorKind::ClosedPipe && self.is_strict => {
                return Ok(Ending::of(has_reported_fault));
            }
            summary => summary?,
        };
        if let Some(flag) = self.text_flag {
            let mut formats = summary.inputs().iter().map(|input| input.format);
            note_no_effect(
                formats.all(|format| matches!(format, "npy" | "parquet")),
                flag,
                "on npy or Parquet",
            );
        }
        if summary.unshown() > 0 {
            let more = words::counted(summary.unshown(), "more bad record");
            say(format_args!("... and {more}; `ninefold check --report FILE` lists them all"));
        }
        let is_empty = summary.records() == 0 && self.expects_records;
        if is_empty {
            say("ninefold: the input is empty: 0 records");
        }
        if !args.quiet {
            say(words::summary(
                self.command,
                &summary,
                (self.remark)(&summary),
                bytes(&summary),
                instruction_set,
            ));
            (self.details)(&summary).into_iter().for_each(say);
        }
        Ok(Ending::of(if self.is_strict {
            !summary.is_clean() || is_empty
        } else {
            !summary.is_clean() && !summary.has_lost_reader()
        }))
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

//! The progress bar, and diagnostics as they come.

use std::io::IsTerminal;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::words::{self, say};
use crate::pipeline::{Diagnostic, Observer, Shard};
use crate::verdict::Verdict;

pub struct Progress {
    /// Absent under `--quiet`, and where standard error is no terminal.
    bar: Option<ProgressBar>,
    /// Where the run's share of the input starts.
    start: u64,
    faulty: bool,
}

impl Progress {
    /// A bar over this much input, or a spinner if its size is unknown.
    pub fn of_bytes(size: Option<u64>, shard: Option<Shard>, quiet: bool) -> Self {
        let share = size.map(|size| shard.map_or(0..size, |shard| shard.bytes(size)));
        let template = match share {
            Some(_) => "{wide_bar:.cyan} {decimal_bytes}/{decimal_total_bytes}  {msg}  {eta} left",
            None => "{spinner:.cyan} {decimal_bytes}  {msg}  {elapsed}",
        };
        let (start, length) =
            share.map_or((0, None), |share| (share.start, Some(share.end - share.start)));
        Self { start, ..Self::new(length, template, quiet) }
    }

    pub fn of_puzzles(count: u64, quiet: bool) -> Self {
        Self::new(Some(count), "{wide_bar:.cyan} {human_pos}/{human_len}  {msg}  {eta} left", quiet)
    }

    fn new(length: Option<u64>, template: &str, quiet: bool) -> Self {
        let bar = (!quiet && std::io::stderr().is_terminal()).then(|| {
            let bar = length.map_or_else(ProgressBar::no_length, ProgressBar::new);
            bar.set_style(
                ProgressStyle::with_template(template)
                    .unwrap_or_else(|_| ProgressStyle::default_bar()),
            );
            bar
        });
        Self { bar, start: 0, faulty: false }
    }

    /// Removes the bar. Returns whether any diagnostic told of a fault.
    pub fn finish(self) -> bool {
        self.bar.inspect(ProgressBar::finish_and_clear);
        self.faulty
    }
}

impl Observer for Progress {
    /// Results that go to the same terminal would otherwise be written into the bar.
    fn around_writing(&mut self, write: &mut dyn FnMut()) {
        match &self.bar {
            Some(bar) if bar.position() > 0 && std::io::stdout().is_terminal() => {
                bar.suspend(write)
            }
            _ => write(),
        }
    }

    fn progress(&mut self, done: u64, records: u64) {
        /// A run that ends sooner needs no bar.
        const DELAY: Duration = Duration::from_millis(50);
        if let Some(bar) = self.bar.as_ref().filter(|bar| bar.elapsed() > DELAY) {
            bar.set_position(done.saturating_sub(self.start));
            bar.set_message(format!("{} puzzles/s", words::rate(records, bar.elapsed())));
        }
    }

    fn diagnostic(&mut self, diagnostic: &Diagnostic) {
        self.faulty |= diagnostic.verdict() != Some(Verdict::Ok);
        match &self.bar {
            Some(bar) if bar.position() > 0 => bar.suspend(|| say(diagnostic)),
            _ => say(diagnostic),
        }
    }
}

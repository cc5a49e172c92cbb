//! The progress bar, and diagnostics as they come.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use ninefold::{Diagnostic, Observer, Progress, Verdict};

use crate::words::{self, say};

pub struct Bar {
    /// Absent under `--quiet`, and where standard error is no terminal.
    bar: Option<ProgressBar>,
    /// How many records there will be, if the bar counts those rather than bytes.
    target: Option<u64>,
    has_told_of_fault: AtomicBool,
}

impl Bar {
    pub fn new(target: Option<u64>, quiet: bool) -> Self {
        let bar = (!quiet && std::io::stderr().is_terminal()).then(ProgressBar::no_length);
        Self { bar, target, has_told_of_fault: AtomicBool::new(false) }
    }

    /// Removes the bar. Returns whether any diagnostic told of a fault.
    pub fn finish(&self) -> bool {
        self.bar.as_ref().inspect(|bar| bar.finish_and_clear());
        self.has_told_of_fault.load(Ordering::Relaxed)
    }

    fn suspend(&self, write: impl FnOnce()) {
        match &self.bar {
            Some(bar) if bar.position() > 0 => bar.suspend(write),
            _ => write(),
        }
    }
}

impl Observer for Bar {
    fn progress(&self, progress: Progress) {
        /// A run that ends sooner needs no bar.
        const DELAY: Duration = Duration::from_millis(50);
        let Some(bar) = self.bar.as_ref().filter(|bar| bar.elapsed() > DELAY) else { return };
        let template = match (self.target, progress.total_bytes) {
            (Some(_), _) => "{wide_bar:.cyan} {human_pos}/{human_len}  {msg}  {eta} left",
            (_, Some(_)) => {
                "{wide_bar:.cyan} {decimal_bytes}/{decimal_total_bytes}  {msg}  {eta} left"
            }
            (_, None) => "{spinner:.cyan} {decimal_bytes}  {msg}  {elapsed}",
        };
        bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
        bar.set_length(self.target.or(progress.total_bytes).unwrap_or(0));
        bar.set_position(self.target.map_or(progress.bytes, |_| progress.records));
        bar.set_message(format!("{} puzzles/s", words::rate(progress.records, bar.elapsed())));
    }

    fn diagnostic(&self, diagnostic: &Diagnostic) {
        self.has_told_of_fault
            .fetch_or(diagnostic.verdict() != Some(Verdict::Ok), Ordering::Relaxed);
        self.suspend(|| say(diagnostic));
    }

    /// Results that go to the same terminal would otherwise be written into the bar.
    fn around_stdout(&self, write: &mut dyn FnMut()) {
        if std::io::stdout().is_terminal() { self.suspend(write) } else { write() }
    }
}

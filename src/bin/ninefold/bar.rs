//! The progress bar, and diagnostics as they come.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use ninefold::{Diagnostic, Message, Observer, Progress, Verdict};

use crate::words::{self, clear_line, say};

/// The time between two drawings. A run that ends sooner has no bar.
const TICK: Duration = Duration::from_millis(100);

pub struct Bar {
    command: &'static str,
    /// How many records there will be, if the bar counts those rather than bytes.
    target: Option<u64>,
    shown: Mutex<Shown>,
    has_reported_fault: AtomicBool,
}

struct Shown {
    /// `None` if no bar is wanted, and after the run.
    bar: Option<ProgressBar>,
    progress: Option<Progress>,
    is_drawn: bool,
}

impl Bar {
    /// A thread of its own draws it, so that it moves even while no result comes.
    pub fn start(command: &'static str, target: Option<u64>, is_wanted: bool) -> Arc<Self> {
        let is_shown = is_wanted && std::io::stderr().is_terminal();
        let bar = is_shown.then(ProgressBar::no_length);
        let shown = Mutex::new(Shown { bar, progress: None, is_drawn: false });
        let bar = Arc::new(Self { command, target, shown, has_reported_fault: false.into() });
        if is_shown {
            let bar = Arc::clone(&bar);
            // Without a thread, the run goes on without a bar.
            let _ = thread::Builder::new().spawn(move || {
                loop {
                    thread::sleep(TICK);
                    if !bar.draw() {
                        return;
                    }
                }
            });
        }
        bar
    }

    /// Removes the bar. Returns whether any bad record was reported.
    pub fn finish(&self) -> bool {
        self.shown().bar.take().inspect(ProgressBar::finish_and_clear);
        self.has_reported_fault.load(Ordering::Relaxed)
    }

    fn shown(&self) -> MutexGuard<'_, Shown> {
        self.shown.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns false once the run is over.
    fn draw(&self) -> bool {
        let mut shown = self.shown();
        shown.is_drawn = true;
        let Shown { bar: Some(bar), progress, .. } = &*shown else { return false };
        let records = progress.map_or(0, |progress| progress.records);
        let bytes = progress.map_or(0, |progress| progress.bytes);
        let position = self.target.map_or(bytes, |_| records);
        let length = self.target.or(progress.and_then(|progress| progress.total_bytes));
        let figures = match length {
            _ if position == 0 => "{elapsed}",
            Some(length) if position >= length => "finishing  {elapsed}",
            Some(_) if self.target.is_some() => {
                "{wide_bar:.cyan} {human_pos}/{human_len}  {msg}  {eta} left"
            }
            Some(_) => "{wide_bar:.cyan} {percent}%  {msg}  {eta} left",
            None => "{decimal_bytes}  {msg}  {elapsed}",
        };
        let template = format!("{{spinner:.cyan}} {} {figures}", self.command);
        bar.set_style(ProgressStyle::with_template(&template).expect("the templates are valid"));
        // Another command of the same pipeline may have its own bar on this line.
        clear_line();
        bar.set_message(format!("{} puzzles/s", words::rate(records, bar.elapsed())));
        bar.update(|state| {
            state.set_len(length.unwrap_or(0));
            state.set_pos(position);
        });
        bar.force_draw();
        true
    }

    /// Writes to the terminal with no bar in the way.
    fn suspend(&self, write: impl FnOnce()) {
        match &*self.shown() {
            Shown { bar: Some(bar), is_drawn: true, .. } => bar.suspend(write),
            _ => write(),
        }
    }
}

impl Observer for Bar {
    fn progress(&self, progress: Progress) {
        self.shown().progress = Some(progress);
    }

    fn diagnostic(&self, diagnostic: &Diagnostic) {
        self.has_reported_fault
            .fetch_or(diagnostic.verdict() != Some(Verdict::Ok), Ordering::Relaxed);
        self.suspend(|| say(diagnostic));
    }

    fn note(&self, note: &str) {
        self.suspend(|| words::note(note));
    }

    fn warning(&self, warning: &Message) {
        self.suspend(|| words::warn(warning));
    }

    /// Results that go to the same terminal would otherwise be written into the bar.
    fn around_stdout(&self, write: &mut dyn FnMut()) {
        if std::io::stdout().is_terminal() {
            self.suspend(|| {
                clear_line();
                write();
            });
        } else {
            write();
        }
    }
}

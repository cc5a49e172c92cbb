//! Saying what is being measured.

use std::io::IsTerminal;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::words::say;

/// What `bench` shows on standard error while it works on one workload.
pub struct Status(Option<ProgressBar>);

impl Status {
    /// On a terminal this is a spinner, which goes when it is dropped. Elsewhere it is one line.
    pub fn start(workload: &str, quiet: bool) -> Self {
        /// Seldom enough to take no measurable time from the runs.
        const TICK: Duration = Duration::from_millis(250);
        if quiet {
            return Self(None);
        }
        if !std::io::stderr().is_terminal() {
            say(format_args!("measuring {workload}"));
            return Self(None);
        }
        let style = ProgressStyle::with_template("{spinner:.cyan} {elapsed:>3} {wide_msg}");
        let spinner = ProgressBar::no_length()
            .with_style(style.expect("the template is valid"))
            .with_finish(ProgressFinish::AndClear);
        spinner.enable_steady_tick(TICK);
        Self(Some(spinner))
    }

    /// Names the engine or command whose turn it is.
    pub fn measuring(&self, solver: &str, workload: &str) {
        if let Some(spinner) = &self.0 {
            let message = format!("measuring {solver} on {workload}");
            spinner.set_message(message.replace(char::is_control, " "));
        }
    }
}

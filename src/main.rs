//! The `ninefold` command: turns how a run ended into an exit code.

use std::io::Write;
use std::process::ExitCode;

use ninefold::ErrorKind;
use ninefold::cli::{self, Ending};

fn main() -> ExitCode {
    match cli::run() {
        Ok(Ending::Clean) => ExitCode::SUCCESS,
        Ok(Ending::Faulty) => ExitCode::from(1),
        Err(error) if error.kind() == ErrorKind::ClosedPipe => ExitCode::SUCCESS,
        Err(error) => {
            // With standard error gone too, the exit code is all there is.
            let _ = writeln!(std::io::stderr(), "ninefold: {error}");
            ExitCode::from(2)
        }
    }
}

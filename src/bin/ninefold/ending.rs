//! How a command ends, and its exit code.

use std::process::ExitCode;

use ninefold::ErrorKind;

use crate::words::say;

/// The outcome of a run that finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Every record was good.
    Clean,
    /// Some records were bad, or their number was wrong.
    Faulty,
}

impl Ending {
    pub const fn of(is_faulty: bool) -> Self {
        if is_faulty { Self::Faulty } else { Self::Clean }
    }
}

/// Why a run could not be finished.
pub type Failure = Box<dyn std::error::Error>;

/// Prints the failure, if there was one, and returns the exit code. A closed pipe is not a failure.
pub fn exit_code(ending: Result<Ending, Failure>) -> ExitCode {
    let kind = |failure: &Failure| failure.downcast_ref().map(ninefold::Error::kind);
    match ending {
        Ok(Ending::Clean) => ExitCode::SUCCESS,
        Ok(Ending::Faulty) => ExitCode::from(1),
        Err(failure) if kind(&failure) == Some(ErrorKind::ClosedPipe) => ExitCode::SUCCESS,
        Err(failure) => {
            say(format_args!("ninefold: {failure}"));
            ExitCode::from(2)
        }
    }
}

//! Leaving no temporary file behind when the process is told to stop.

use crate::ending::Failure;

/// Starts a thread that, on SIGINT, SIGTERM or SIGHUP, removes the unfinished outputs and then
/// lets the signal end the process. SIGXFSZ is swallowed, so that a write over the limit on file
/// size fails as one to a full disk does. A signal that was inherited as ignored stays so.
#[cfg(unix)]
pub fn clean_up_on_termination() -> Result<(), Failure> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    let failed =
        |error: std::io::Error| Failure::from(format!("cannot watch for signals: {error}"));
    let watched =
        [SIGHUP, SIGINT, SIGTERM, SIGXFSZ].into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = Signals::new(watched).map_err(failed)?;
    let watch = move || {
        for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
            ninefold::discard_unfinished_outputs(|| drop(emulate_default_handler(signal)));
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop).map_err(failed)
}

/// Whether the process was started with a signal ignored, as `nohup` does.
#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: All zeros are a valid `sigaction`, and without a new action the call only writes the
    // current one into it. The standard library has no way to ask.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Elsewhere an interrupted run leaves the old file intact, but its temporary file too.
#[cfg(not(unix))]
pub fn clean_up_on_termination() -> Result<(), Failure> {
    Ok(())
}

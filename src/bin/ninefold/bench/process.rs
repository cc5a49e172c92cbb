//! One timed run of a solver as a process of its own.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use ninefold::GridSlice;

use super::answers;
use super::shell::{self, Killer};

/// Stands for the path of the puzzles in a command.
pub const PLACEHOLDER: &str = "{}";

/// A process that ended in time.
pub struct Finished {
    pub time: Duration,
    pub status: ExitStatus,
    /// The symbols of its answers, one after the other.
    pub answers: Vec<u8>,
    /// The last line of its standard error.
    pub last_message: String,
}

/// Runs a command on a file that holds these puzzles. Returns `None` if it goes over the time limit.
/// Either way, the processes that it started are killed.
pub fn run(
    command: &str,
    file: &Path,
    puzzles: GridSlice<'_>,
    time_limit: Duration,
) -> io::Result<Option<Finished>> {
    // With a file for its input, and not a pipe, a command that never reads can block nothing.
    let input =
        if command.contains(PLACEHOLDER) { Stdio::null() } else { File::open(file)?.into() };
    let mut shell = shell::command(&with_path(command, file));
    shell.stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut killer = Killer::new()?;

    let start = Instant::now();
    let mut child = shell.spawn()?;
    killer.watch(&child)?;
    let stdout = child.stdout.take().expect("it is piped");
    let stderr = child.stderr.take().expect("it is piped");
    let (shape, count) = (puzzles.shape(), puzzles.len());
    let answers = in_background(move || answers::read(stdout, shape, count))?;
    let last_message = in_background(|| last_line(stderr))?;
    let exit = in_background(move || child.wait().map(|status| (status, start.elapsed())))?;

    let Ok(exit) = exit.recv_timeout(time_limit) else { return Ok(None) };
    let (status, time) = exit?;
    // Children that were left behind hold the pipes open until they are killed.
    drop(killer);
    let Ok(answers) = answers.recv_timeout(time_limit) else { return Ok(None) };
    let last_message = last_message.recv_timeout(time_limit).unwrap_or_default();
    Ok(Some(Finished { time, status, answers: answers?, last_message }))
}

/// The command with a quoted path for each placeholder, which may itself stand in quotes.
fn with_path(command: &str, path: &Path) -> String {
    let bare = command.replace("'{}'", PLACEHOLDER).replace("\"{}\"", PLACEHOLDER);
    bare.replace(PLACEHOLDER, &shell::quote(&path.to_string_lossy()))
}

/// The thread is never joined, since a process that escaped the killer could block it for ever.
fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<Receiver<T>> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || drop(sender.send(work())))?;
    Ok(receiver)
}

/// Reads a stream to its end, and returns the end of the last line that is not empty.
fn last_line(mut stream: impl Read) -> String {
    const KEPT_BYTES: usize = 200;
    let mut tail = Vec::new();
    while let Ok(1..) = stream.by_ref().take(1 << 16).read_to_end(&mut tail) {
        tail.drain(..tail.len().saturating_sub(KEPT_BYTES));
    }
    String::from_utf8_lossy(&tail).trim_end().lines().last().unwrap_or_default().into()
}

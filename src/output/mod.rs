//! Bytes to a stream, or to a file that appears whole or not at all. It knows no Sudoku.

mod compress;
mod overlap;
mod sink;
mod staged;

use std::fmt;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

pub use self::overlap::refuse_overlap;
pub(crate) use self::sink::Sink;
pub use self::staged::discard_unfinished_outputs;
use crate::error::{Error, printable, printable_path};
use crate::threads::{Threads, lock};

/// Where results go: a path, standard output or any writer.
///
/// A file appears whole or not at all, and is compressed if its name ends in `.gz`, `.zst` or
/// `.zstd`.
#[derive(Clone)]
pub struct Output<'a>(Destination<'a>);

/// Writes all of some bytes and flushes them.
type WriteAll<'a> = dyn Fn(&[u8]) -> io::Result<()> + Send + Sync + 'a;

#[derive(Clone)]
enum Destination<'a> {
    Stdout,
    File(PathBuf),
    Writer(String, Arc<WriteAll<'a>>),
}

impl<'a> Output<'a> {
    /// The standard output of the process.
    pub const fn stdout() -> Self {
        Self(Destination::Stdout)
    }

    /// Any writer, under a name for messages. It gets large pieces, so it needs no buffer.
    pub fn writer(name: &str, writer: impl Write + Send + 'a) -> Self {
        let writer = Mutex::new(writer);
        let write_all = move |bytes: &[u8]| {
            let mut writer = lock(&writer);
            writer.write_all(bytes).and_then(|()| writer.flush())
        };
        Self(Destination::Writer(printable(name), Arc::new(write_all)))
    }

    /// What messages call it. The name cannot act as a terminal escape.
    pub fn name(&self) -> String {
        match &self.0 {
            Destination::Stdout => "<stdout>".into(),
            Destination::File(path) => printable_path(path),
            Destination::Writer(name, _) => name.clone(),
        }
    }

    /// Whether it is the standard output of the process.
    #[doc(hidden)]
    pub const fn is_stdout(&self) -> bool {
        matches!(self.0, Destination::Stdout)
    }

    /// The extension of its name in lower case, or the one before that of its compression.
    pub(crate) fn extension(&self) -> Option<String> {
        let Destination::File(path) = &self.0 else { return None };
        let name =
            if compress::codec_for(path).is_some() { Path::new(path.file_stem()?) } else { path };
        Some(name.extension()?.to_str()?.to_ascii_lowercase())
    }

    /// Makes these bytes its whole content, as safely as a run writes its results.
    #[doc(hidden)]
    pub fn write_whole(&self, bytes: &[u8]) -> Result<(), Error> {
        let threads = Threads::new(1);
        let mut sink = Sink::create(self, &threads)?;
        sink.write(bytes)?;
        sink.finish()?;
        sink.publish()
    }
}

impl<P: AsRef<Path>> From<P> for Output<'_> {
    fn from(path: P) -> Self {
        // Opening these again would lose the position that the process shares with its shell.
        match path.as_ref().to_str() {
            Some("/dev/stdout" | "/dev/fd/1" | "/proc/self/fd/1") => Self::stdout(),
            Some("/dev/stderr" | "/dev/fd/2" | "/proc/self/fd/2") => {
                Self::writer("<stderr>", io::stderr())
            }
            _ => Self(Destination::File(path.as_ref().to_owned())),
        }
    }
}

impl fmt::Debug for Output<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Output").field(&self.name()).finish()
    }
}

//! Bytes from a file, a pipe or any reader. It knows no Sudoku.

mod decode;
mod mapped;
mod open;
mod stream;

use std::fmt;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

pub(crate) use self::open::{Bytes, OpenInput};
use crate::error::{Error, printable, printable_path};

/// Where records come from: a path, standard input or any reader.
///
/// Its format, compression and encoding are recognised by content.
#[derive(Clone)]
pub struct Input(Origin);

#[derive(Clone)]
enum Origin {
    Stdin,
    File(PathBuf),
    /// A name, and the reader until a run takes it.
    Reader(String, Arc<Mutex<Option<decode::Reader>>>),
}

impl Input {
    /// The standard input of the process, from where it stands.
    pub const fn stdin() -> Self {
        Self(Origin::Stdin)
    }

    /// Any reader, under a name for messages. Only one run can read it.
    pub fn reader(name: &str, reader: impl Read + Send + 'static) -> Self {
        Self(Origin::Reader(printable(name), Arc::new(Mutex::new(Some(Box::new(reader))))))
    }

    /// What messages call it. The name cannot act as a terminal escape.
    pub fn name(&self) -> String {
        match &self.0 {
            Origin::Stdin => "<stdin>".into(),
            Origin::File(path) => printable_path(path),
            Origin::Reader(name, _) => name.clone(),
        }
    }

    pub(crate) const fn is_stdin(&self) -> bool {
        matches!(self.0, Origin::Stdin)
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        if let Origin::File(path) = &self.0 { Some(path) } else { None }
    }

    /// The size of a regular file, which can be read twice, and `None` for anything else. It opens
    /// nothing.
    pub(crate) fn size(&self) -> Result<Option<u64>, Error> {
        let Some(path) = self.path() else { return Ok(None) };
        let metadata = path.metadata().map_err(|error| self.failed(error))?;
        if metadata.is_dir() {
            return Err(self.failed(io::ErrorKind::IsADirectory.into()));
        }
        Ok(metadata.is_file().then_some(metadata.len()))
    }

    pub(crate) fn failed(&self, error: io::Error) -> Error {
        Error::io(self.name(), error)
    }
}

impl<P: AsRef<Path>> From<P> for Input {
    fn from(path: P) -> Self {
        Self(Origin::File(path.as_ref().to_owned()))
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Input").field(&self.name()).finish()
    }
}

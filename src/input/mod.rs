//! Bytes from a file, a pipe or any reader. It knows no Sudoku.

mod decode;
mod feed;
mod folder;
mod mapped;
mod open;
mod stream;

use std::fmt;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

pub(crate) use self::open::{Bytes, OpenInput};
use crate::error::{Error, printable, printable_path};

/// Where records come from: a path, standard input or any reader.
///
/// Its format, compression and encoding are recognised by content. A folder stands for the files in
/// it and below it, in order of name, without those whose names start with `_` or `.`.
#[derive(Clone)]
pub struct Input(Origin);

#[derive(Clone)]
enum Origin {
    Stdin,
    File(PathBuf),
    /// A name, and the reader until a run takes it.
    Reader(String, Arc<Mutex<Option<decode::ByteStream>>>),
    /// The name of a stream, and a file that holds all of it.
    Copy(String, Arc<File>),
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
            Origin::Reader(name, _) | Origin::Copy(name, _) => name.clone(),
        }
    }

    /// An input of the same name that holds these bytes.
    pub(crate) fn replaced_by(&self, bytes: Vec<u8>) -> Self {
        Self(Origin::Reader(
            self.name(),
            Arc::new(Mutex::new(Some(Box::new(io::Cursor::new(bytes))))),
        ))
    }

    /// The same input in a form that can be read more than once. A stream is copied to a nameless
    /// file in the temporary folder.
    pub(crate) fn rereadable(&self) -> Result<Self, Error> {
        if self.size()?.is_some() {
            return Ok(self.clone());
        }
        let mut file = tempfile::tempfile().map_err(Error::temporary_file)?;
        let mut stream = self.stream().map_err(|error| self.failed(error))?;
        io::copy(&mut stream, &mut file).map_err(|error| match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                Error::temporary_file(error)
            }
            _ => self.failed(error),
        })?;
        Ok(Self(Origin::Copy(self.name(), Arc::new(file))))
    }

    /// The file to map, if it is one.
    pub(crate) fn file(&self) -> io::Result<Option<File>> {
        match &self.0 {
            Origin::File(path) => File::open(path).map(Some),
            Origin::Copy(_, file) => (&**file).rewind().and_then(|()| file.try_clone()).map(Some),
            Origin::Stdin | Origin::Reader(..) => Ok(None),
        }
    }

    /// Its bytes as they are stored.
    fn stream(&self) -> io::Result<decode::ByteStream> {
        Ok(match (&self.0, self.file()?) {
            (_, Some(file)) => Box::new(file),
            (Origin::Reader(_, reader), _) => {
                let reader = reader.lock().ok().and_then(|mut reader| reader.take());
                reader.ok_or_else(|| {
                    io::Error::other("an earlier run has already consumed this reader")
                })?
            }
            _ => Box::new(io::stdin()),
        })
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
        let metadata = match &self.0 {
            Origin::File(path) => path.metadata(),
            Origin::Copy(_, file) => file.metadata(),
            Origin::Stdin | Origin::Reader(..) => return Ok(None),
        };
        let metadata = metadata.map_err(|error| self.failed(error))?;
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

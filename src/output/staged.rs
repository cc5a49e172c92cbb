//! A temporary file beside its target, renamed over it once complete.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tempfile::TempPath;

use crate::threads::lock;

/// Every temporary file of the process, where a signal handler can find it. Dropping an entry
/// removes its file.
static STAGED: Mutex<Vec<TempPath>> = Mutex::new(Vec::new());

/// Removes the temporary files of every run under way, and then calls `die`, which is meant to end
/// the process. No run can create or publish a file meanwhile. Call it from a thread that waits for
/// signals, not from a signal handler.
#[doc(hidden)]
pub fn discard_unfinished_outputs(die: impl FnOnce()) {
    let mut staged = lock(&STAGED);
    staged.clear();
    die();
}

/// A file on its way to `target`. Dropping it removes it.
pub struct Staged {
    temporary: PathBuf,
    target: PathBuf,
}

impl Staged {
    pub fn create(path: &Path) -> io::Result<(File, Self)> {
        let target = resolve(path)?;
        let old = target.metadata().ok();
        if old.is_some() {
            // Renaming would replace even a file that may not be written.
            File::options().append(true).open(&target)?;
        }
        let mut staged = lock(&STAGED);
        // Unlike the crate's own 0600, `create_new` gives the mode of any other new file.
        let made = tempfile::Builder::new()
            .prefix(".ninefold-")
            .suffix(".tmp")
            .make_in(target.parent().unwrap_or(&target), |path| File::create_new(path));
        let (file, temporary) = made?.into_parts();
        if let Some(old) = old {
            // Some file systems have no modes to set.
            let _ = file.set_permissions(old.permissions());
        }
        let this = Self { temporary: temporary.to_path_buf(), target };
        staged.push(temporary);
        Ok((file, this))
    }

    pub fn publish(self) -> io::Result<()> {
        let mut staged = lock(&STAGED);
        let temporary = self.take_from(&mut staged).ok_or(io::ErrorKind::Interrupted)?;
        temporary.persist(&self.target).map_err(|failure| failure.error)
    }

    fn take_from(&self, staged: &mut Vec<TempPath>) -> Option<TempPath> {
        staged.iter().position(|path| **path == *self.temporary).map(|at| staged.swap_remove(at))
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        drop(self.take_from(&mut lock(&STAGED)));
    }
}

/// The absolute path that writing to `path` would reach, through links, whether or not it exists.
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    /// As many links as Linux follows.
    const LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..LINKS {
        let ends_in_slash = path.to_string_lossy().ends_with(std::path::is_separator);
        let (Some(folder), Some(name), false) = (path.parent(), path.file_name(), ends_in_slash)
        else {
            return Err(io::ErrorKind::IsADirectory.into());
        };
        let folder = folder.canonicalize()?;
        match fs::read_link(&path) {
            Ok(link) => path = folder.join(link),
            Err(_) => return Ok(folder.join(name)),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

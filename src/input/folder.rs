//! A folder as the files in it.

use std::io;
use std::path::{Path, PathBuf};

use super::Input;
use crate::error::Error;

impl Input {
    /// The inputs that it stands for: itself, or for a folder the files in it and below it, in order
    /// of name. Names that start with `_` or `.` are left out, as Spark and pyarrow leave them out.
    pub(crate) fn files(&self) -> Result<Vec<Self>, Error> {
        let Some(folder) = self.path().filter(|path| path.is_dir()) else {
            return Ok(vec![self.clone()]);
        };
        let mut files = Vec::new();
        add_files(folder, &mut Vec::new(), &mut files)?;
        if files.is_empty() {
            let reason =
                "the folder holds no file to read; files whose names start with _ or . are ignored";
            return Err(Error::format(self.name(), reason));
        }
        Ok(files)
    }

    /// The files of all these inputs.
    pub(crate) fn all_files(inputs: &[Self]) -> Result<Vec<Self>, Error> {
        Ok(inputs.iter().map(Self::files).collect::<Result<Vec<_>, _>>()?.concat())
    }
}

/// `above` holds the folders that contain this one, with their links resolved.
fn add_files(folder: &Path, above: &mut Vec<PathBuf>, files: &mut Vec<Input>) -> Result<(), Error> {
    let failed = |error| Input::from(folder).failed(error);
    let resolved = folder.canonicalize().map_err(failed)?;
    if above.contains(&resolved) {
        return Err(failed(io::Error::other("this link leads back to a folder that contains it")));
    }
    let entries = folder.read_dir().and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut names: Vec<_> =
        entries.map_err(failed)?.iter().map(|entry| entry.file_name()).collect();
    names.retain(|name| !matches!(name.as_encoded_bytes(), [b'_' | b'.', ..]));
    names.sort();
    above.push(resolved);
    for path in names.iter().map(|name| folder.join(name)) {
        if path.is_dir() {
            add_files(&path, above, files)?;
        } else {
            files.push(path.into());
        }
    }
    above.pop();
    Ok(())
}

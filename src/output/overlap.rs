//! Refusing an output that would overwrite an input or another output.

use std::path::{Path, PathBuf};

use same_file::Handle;

use super::{Destination, staged};
use crate::error::Error;
use crate::input::Origin;

/// What makes two names the same regular file.
#[derive(PartialEq)]
enum Identity {
    Existing(Handle),
    Planned(PathBuf),
}

impl Identity {
    /// Nothing for a pipe or a device, which may be shared and which opening might block on.
    fn of_path(path: &Path) -> Option<Self> {
        match path.metadata() {
            Ok(metadata) if metadata.is_file() => Handle::from_path(path).ok().map(Self::Existing),
            Ok(_) => None,
            Err(_) => staged::resolve(path).ok().map(Self::Planned),
        }
    }

    fn of_stream(handle: std::io::Result<Handle>) -> Option<Self> {
        handle
            .ok()
            .filter(|handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file()))
            .map(Self::Existing)
    }
}

/// Fails if an output is the same regular file as an input or as another output.
pub fn refuse_overlap<'a>(
    inputs: impl IntoIterator<Item = &'a Origin>,
    outputs: &[&Destination],
) -> Result<(), Error> {
    if outputs.iter().filter(|&&output| *output == Destination::Stdout).count() > 1 {
        return Err(Error::usage("two outputs would both go to standard output"));
    }
    let inputs: Vec<&Origin> = inputs.into_iter().collect();
    if inputs.iter().filter(|&&input| *input == Origin::Stdin).count() > 1 {
        return Err(Error::usage("two inputs would both come from standard input"));
    }
    let mut written: Vec<(Identity, String)> = Vec::new();
    let refuse =
        |written: &[(Identity, String)], identity: &Identity, role: &str, name: &str| match written
            .iter()
            .find(|(other, _)| other == identity)
        {
            Some((_, output)) => Err(Error::usage(format!(
                "the output {output} is the same file as the {role} {name}"
            ))),
            None => Ok(()),
        };
    for output in outputs {
        let identity = match output {
            Destination::Stdout => Identity::of_stream(Handle::stdout()),
            Destination::File(path) => Identity::of_path(path),
            Destination::Null => None,
        };
        if let Some(identity) = identity {
            refuse(&written, &identity, "output", &output.name())?;
            written.push((identity, output.name()));
        }
    }
    for input in inputs {
        let identity = match input {
            Origin::Stdin => Identity::of_stream(Handle::stdin()),
            Origin::File(path) => Identity::of_path(path),
        };
        if let Some(identity) = identity {
            refuse(&written, &identity, "input", &input.name())?;
        }
    }
    Ok(())
}

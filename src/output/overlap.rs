//! Refusing an output that would overwrite an input or another output.

use std::path::{Path, PathBuf};

use same_file::Handle;

use super::{Destination, Output, staged};
use crate::error::Error;
use crate::input::Input;

/// What makes two names the same regular file.
#[derive(PartialEq)]
enum Identity {
    Existing(Handle),
    Planned(PathBuf),
}

impl Identity {
    /// `None` for a pipe or a device, which may be shared and which opening might block on.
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

/// Fails if an output is the same regular file as an input or as another output, or if standard
/// input or standard output is used twice. Every [`Run`](crate::Run) makes this test by itself.
#[doc(hidden)]
pub fn refuse_overlap(inputs: &[Input], outputs: &[Output<'_>]) -> Result<(), Error> {
    if outputs.iter().filter(|output| output.is_stdout()).count() > 1 {
        return Err(Error::usage("two outputs would both go to standard output"));
    }
    if inputs.iter().filter(|input| input.is_stdin()).count() > 1 {
        return Err(Error::usage("two inputs would both come from standard input"));
    }
    let mut written = Vec::new();
    for output in outputs {
        let identity = match &output.0 {
            Destination::Stdout => Identity::of_stream(Handle::stdout()),
            Destination::File(path) => Identity::of_path(path),
            Destination::Writer(..) => None,
        };
        if let Some(identity) = identity {
            let name = output.name();
            match name_among(&written, &identity) {
                Some(earlier) if earlier == name => {
                    return Err(Error::usage(format!(
                        "two outputs would both go to the same file, {name}"
                    )));
                }
                Some(earlier) => return Err(clash(earlier, "output", &name)),
                None => written.push((identity, name)),
            }
        }
    }
    for input in Input::all_files(inputs)? {
        let identity = match input.path() {
            None if input.is_stdin() => Identity::of_stream(Handle::stdin()),
            path => path.and_then(Identity::of_path),
        };
        if let Some(output) = identity.and_then(|identity| name_among(&written, &identity)) {
            return Err(clash(output, "input", &input.name()));
        }
    }
    Ok(())
}

/// The name of the output that is this file, if one is.
fn name_among<'a>(outputs: &'a [(Identity, String)], file: &Identity) -> Option<&'a str> {
    outputs.iter().find(|(output, _)| output == file).map(|(_, name)| name.as_str())
}

fn clash(output: &str, role: &str, other: &str) -> Error {
    Error::usage(format!("the output {output} is the same file as the {role} {other}"))
}

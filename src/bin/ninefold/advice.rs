//! What to type instead, for the command lines that newcomers try first.

use std::path::{Path, PathBuf};

use clap::error::{ContextKind, ErrorKind};
use ninefold::{Grid, Input};

/// Words that people try, and the command that does what they mean.
const COMMANDS: &[(&[&str], &str)] = &[
    (&["validate", "verify", "test", "lint", "stats"], "check"),
    (&["grade", "difficulty", "rating"], "rate"),
    (&["deduplicate", "dedupe", "uniq", "unique"], "dedup"),
    (&["evaluate", "eval"], "score"),
    (&["canonical", "canonicalize", "minlex"], "convert --canonical"),
    (&["format", "print", "show"], "convert --to pretty"),
    (&["create", "make", "new"], "generate"),
    (&["shuffle", "transform"], "augment"),
    (&["minimise", "reduce"], "minimize"),
];

/// Flags that people try, and what to say of them.
const FLAGS: &[(&[&str], &str)] = &[
    (
        &["--format", "-f", "--layout", "--output-format", "--input-format"],
        "--to LAYOUT chooses the output's format, and --from KIND the input's",
    ),
    (&["--input", "-i", "--file"], "name the input with no flag before it"),
    (&["--puzzle", "-p"], "pipe a puzzle in, as in `echo PUZZLE | ninefold solve`"),
    (&["--jobs", "--workers", "--cores"], "-j N sets the number of threads"),
    (&["--to"], "this command writes no layout; `ninefold convert --to LAYOUT` does"),
];

fn look_up(table: &[(&[&str], &'static str)], word: &str) -> Option<&'static str> {
    table.iter().find(|(words, _)| words.contains(&word)).map(|&(_, meant)| meant)
}

fn is_puzzle(word: &str) -> bool {
    word.parse::<Grid>().is_ok()
}

fn on_puzzle(puzzle: &str) -> String {
    format!("a puzzle is read from a file or a pipe; try:\n  echo '{puzzle}' | ninefold solve")
}

/// A better message for a usage error, where the mistake is a likely one.
pub fn on_usage(error: &clap::Error) -> Option<String> {
    let word = |kind| error.get(kind).map(ToString::to_string);
    if error.kind() == ErrorKind::UnknownArgument {
        let flag = word(ContextKind::InvalidArg)?;
        return look_up(FLAGS, &flag).map(|advice| format!("there is no {flag} here: {advice}"));
    }
    let word = word(ContextKind::InvalidSubcommand)?;
    match look_up(COMMANDS, &word) {
        Some(command) => Some(format!("there is no command {word}; try `ninefold {command}`")),
        None if is_puzzle(&word) => Some(on_puzzle(&word)),
        None if Path::new(&word).is_file() || word.contains(['.', '/']) => {
            let file = Input::from(word).name();
            Some(format!(
                "a command comes first; try `ninefold solve {file}` or `ninefold check {file}`"
            ))
        }
        None => None,
    }
}

/// A better message for an input that does not exist, where it was probably meant as something else.
pub fn on_files(files: &[PathBuf]) -> Option<String> {
    let is_missing =
        |path: &PathBuf| path != Path::new("-") && matches!(path.try_exists(), Ok(false));
    let at = files.iter().position(is_missing)?;
    let name = Input::from(&files[at]).name();
    match files[at].to_str() {
        Some(word) if is_puzzle(word) => Some(on_puzzle(word)),
        _ if at > 0 && at + 1 == files.len() => {
            Some(format!("{name}: no such file to read; to write there, use `-o {name}`"))
        }
        _ => None,
    }
}

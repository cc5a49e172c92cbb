//! What to type instead, for the command lines that newcomers try first.

use std::path::{Path, PathBuf};

use clap::error::{ContextKind, ErrorKind};
use ninefold::{Grid, Input};

/// Words that people try, and the command that does what they mean.
const COMMANDS: &[(&[&str], &str)] = &[
    (&["validate", "verify", "test", "lint", "stats"], "check"),
    (&["grade", "difficulty", "rating"], "rate"),
    (&["deduplicate", "dedupe", "uniq", "unique"], "dedup"),
    (&["filter", "sample", "choose", "pick", "head"], "select"),
    (&["evaluate", "eval"], "score"),
    (&["canonical", "canonicalize", "minlex"], "convert --canonical"),
    (&["format", "print", "show"], "convert --to pretty"),
    (&["create", "make", "new"], "generate"),
    (&["shuffle", "transform"], "augment"),
    (&["minimise", "reduce"], "minimize"),
];

/// Flags that people try with some commands, or with any, and what to say of them.
const FLAGS: &[(&[&str], &[&str], &str)] = &[
    (&["generate"], &["--format", "-f", "--layout"], "--to LAYOUT chooses the output's format"),
    (&["check"], &["--format", "-f"], "--from KIND chooses the input's format"),
    (
        &["generate"],
        &["--input", "-i", "--file", "--puzzle", "-p", "--from", "--input-format"],
        "this command reads no input",
    ),
    (&["generate"], &["--shard"], "give each share its own --seed"),
    (
        &["score", "bench"],
        &["--format", "-f", "--to", "--layout", "--output-format"],
        "--json writes JSON instead of a table",
    ),
    (
        &[],
        &["--format", "-f", "--layout", "--output-format", "--input-format"],
        "--to LAYOUT chooses the output's format, and --from KIND the input's",
    ),
    (&["augment"], &["-n", "--count"], "--copies N sets the number of copies"),
    (
        &["split"],
        &["-o", "--output", "--ratio", "--test"],
        "name each part, as in --into train.csv=0.9",
    ),
    (
        &["rate", "select", "convert", "bench"],
        &["--rules"],
        "this command knows the classic rules only",
    ),
    (
        &["select"],
        &["--max-clues", "--min-clues"],
        "--clues takes a range, such as 17-22, 17- or -22",
    ),
    (&[], &["--shard"], "this command needs its whole input"),
    (&[], &["--input", "-i", "--file"], "name the input with no flag before it"),
    (&[], &["--puzzle", "-p"], "pipe a puzzle in, as in `echo PUZZLE | ninefold solve`"),
    (&[], &["--jobs", "--workers", "--cores"], "-j N sets the number of threads"),
    (&[], &["--to"], "this command writes no layout; `ninefold convert --to LAYOUT` does"),
];

/// The first argument, which names the command.
fn command() -> String {
    std::env::args_os().nth(1).unwrap_or_default().to_string_lossy().into_owned()
}

fn is_puzzle(word: &str) -> bool {
    word.parse::<Grid>().is_ok()
}

fn on_puzzle(puzzle: &str, command: &str) -> String {
    format!("a puzzle is read from a file or a pipe; try:\n  echo '{puzzle}' | ninefold {command}")
}

/// A better message for a usage error, where the mistake is a likely one.
pub fn on_usage(error: &clap::Error) -> Option<String> {
    let word = |kind| error.get(kind).map(ToString::to_string);
    if error.kind() == ErrorKind::UnknownArgument {
        let flag = word(ContextKind::InvalidArg)?;
        let command = command();
        if command == "generate" && flag.parse::<u64>().is_ok() {
            return Some(format!("try `ninefold generate -n {flag}`"));
        }
        let (.., advice) = FLAGS.iter().find(|(commands, flags, _)| {
            flags.contains(&&*flag) && (commands.is_empty() || commands.contains(&&*command))
        })?;
        return Some(format!("there is no {flag} here: {advice}"));
    }
    let word = word(ContextKind::InvalidSubcommand)?;
    match COMMANDS.iter().find(|(words, _)| words.contains(&&*word)) {
        Some((_, command)) => Some(format!("there is no command {word}; try `ninefold {command}`")),
        None if is_puzzle(&word) => Some(on_puzzle(&word, "solve")),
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
        Some(word) if is_puzzle(word) => Some(on_puzzle(word, &command())),
        _ if at > 0 && at + 1 == files.len() => {
            let flag = if command() == "split" {
                format!("--into {name}=SHARE")
            } else {
                format!("-o {name}")
            };
            Some(format!("{name}: no such file to read; to write there, use `{flag}`"))
        }
        _ => None,
    }
}

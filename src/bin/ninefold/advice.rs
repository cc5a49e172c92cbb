//! What to type instead, for the command lines that newcomers try first.

use std::path::{Path, PathBuf};

use clap::error::{ContextKind, ErrorKind};
use ninefold::rating::Grade;
use ninefold::{Grid, Input};

/// Words that people try, and the command that does what they mean.
const COMMANDS: &[(&[&str], &str)] = &[
    (&["validate", "verify", "test", "lint", "stats"], "check"),
    (&["grade", "difficulty", "rating"], "rate"),
    (&["hint", "steps", "trace"], "explain"),
    (&["deduplicate", "dedupe", "uniq", "unique"], "dedup"),
    (&["filter", "sample", "choose", "pick", "head"], "select"),
    (&["evaluate", "eval"], "score"),
    (&["canonical", "canonicalize", "minlex"], "convert --canonical"),
    (&["format", "print", "show"], "convert --to pretty"),
    (&["create", "make", "new"], "generate"),
    (&["shuffle", "transform"], "augment"),
    (&["minimise", "reduce"], "minimize"),
    (&["benchmark"], "bench"),
    (&["version"], "--version"),
];

/// Flags that people try: the commands (none means any), the flags, and the advice. The first row
/// that fits is used.
const FLAGS: &[(&[&str], &[&str], &str)] = &[
    (&["generate"], &["--format", "-f", "--layout"], "--to LAYOUT chooses the output's format"),
    (&["check"], &["--format", "-f"], "--from KIND chooses the input's format"),
    (&["check"], &["--json"], "`--stats -` writes the counts as JSON"),
    (
        &["generate"],
        &["--input", "-i", "--file", "--puzzle", "-p", "--from", "--input-format"],
        "this command reads no input",
    ),
    (&["generate"], &["--shard"], "run it several times, each with a different --seed"),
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
        "name each output and its share, as in --into train.csv=0.9 --into test.csv=0.1",
    ),
    (&["rate", "explain", "bench"], &["--rules"], "this command supports the classic rules only"),
    (
        &["select"],
        &["--rules"],
        "leave it out: variant puzzles can be selected too, except by rating, grade or technique",
    ),
    (&["solve"], &["--count"], "`ninefold count` counts the solutions"),
    (
        &["select"],
        &["--max-clues", "--min-clues"],
        "--clues takes a range, such as 17-22, 17- or -22",
    ),
    (&[], &["-n", "--count"], "`ninefold select -n N` takes a sample of N records"),
    (&[], &["--difficulty", "--technique"], "filter the puzzles with `ninefold select` first"),
    (&[], &["--shard"], "this command must read its whole input"),
    (&[], &["--input", "-i", "--file"], "give the input file without a flag"),
    (&[], &["--puzzle", "-p"], "pipe a puzzle in, as in `echo PUZZLE | ninefold solve`"),
    (&[], &["--jobs", "--workers", "--cores"], "-j N sets the number of threads"),
];

/// The first argument, which names the command.
fn command() -> String {
    std::env::args_os().nth(1).unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether an argument seems to be a puzzle of any size, even one with a few cells too many or too few.
fn is_puzzle(word: &str) -> bool {
    const FEWEST_CELLS: usize = 16;
    let is_cell = |mark: u8| matches!(mark, b'.' | b'0'..=b'9' | b'A'..=b'P');
    word.parse::<Grid>().is_ok() || (word.len() >= FEWEST_CELLS && word.bytes().all(is_cell))
}

fn on_puzzle(puzzle: &str, command: &str) -> String {
    format!(
        "puzzles are read from a file or a pipe, not from an argument; try:\n  echo '{puzzle}' | ninefold {command}"
    )
}

/// A better message for a usage error, where the mistake is a likely one.
pub fn on_usage(error: &clap::Error) -> Option<String> {
    let word = |kind| error.get(kind).map(ToString::to_string);
    if error.kind() == ErrorKind::UnknownArgument {
        let flag = word(ContextKind::InvalidArg)?;
        let command = command();
        if command.starts_with('-') {
            // The flag stands before any command, where advice on it would mislead.
            return None;
        }
        if command == "generate" && flag.parse::<u64>().is_ok() {
            return Some(format!("try `ninefold generate -n {flag}`"));
        }
        if command == "generate" && Grade::ALL.iter().any(|grade| grade.name() == flag) {
            return Some(format!("try `ninefold generate --difficulty {flag}`"));
        }
        let (.., advice) = FLAGS.iter().find(|(commands, flags, _)| {
            flags.contains(&&*flag) && (commands.is_empty() || commands.contains(&&*command))
        })?;
        return Some(format!("{command} has no flag {flag}; {advice}"));
    }
    let word = word(ContextKind::InvalidSubcommand)?;
    match COMMANDS.iter().find(|(words, _)| words.contains(&&*word)) {
        Some((_, command)) => Some(format!("there is no command {word}; try `ninefold {command}`")),
        None if is_puzzle(&word) => Some(on_puzzle(&word, "solve")),
        None if Path::new(&word).is_file() || word.contains(['.', '/']) => {
            let file = Input::from(word).name();
            Some(format!(
                "give a command before the file; try `ninefold solve {file}` or `ninefold check {file}`"
            ))
        }
        None => None,
    }
}

/// A better message for an input that does not exist, where it was probably meant as something else.
pub fn on_files(files: &[PathBuf]) -> Option<String> {
    // A large puzzle is too long for a file name, so the system does not even call it missing.
    let mut absent = files.iter().filter(|path| !path.exists()).filter_map(|path| path.to_str());
    if let Some(puzzle) = absent.find(|word| is_puzzle(word)) {
        return Some(on_puzzle(puzzle, &command()));
    }
    let is_missing =
        |path: &PathBuf| path != Path::new("-") && matches!(path.try_exists(), Ok(false));
    let (last, earlier) = files.split_last()?;
    if earlier.is_empty() || earlier.iter().any(is_missing) || !is_missing(last) {
        return None;
    }
    let name = Input::from(last).name();
    let flag =
        if command() == "split" { format!("--into {name}=SHARE") } else { format!("-o {name}") };
    Some(format!("{name}: no such file to read; to write there, use `{flag}`"))
}

//! Running the binary in a folder of its own.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use ninefold::Grid;
use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_ninefold");

/// A minimal puzzle and its solution, and puzzles that fail in each way.
pub const PUZZLE: &str =
    "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
pub const SOLUTION: &str =
    "987654321246173985351928746128537694634892157795461832519286473472319568863745219";
pub const CONFLICT: &str =
    ".........77......................................................................";
pub const UNSOLVABLE: &str =
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
/// It has 10,106 solutions.
pub const MULTIPLE: &str =
    ".1....7.....3..2...7...........71...6......4.3........4..5....3.2..8...........6.";
/// It needs nested chains.
pub const NESTED: &str =
    "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";

pub struct Folder(TempDir);

pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    /// Its standard output, if it ended with this code.
    #[track_caller]
    pub fn exits(self, code: i32) -> String {
        assert_eq!(self.code, Some(code), "{}", self.err);
        self.out
    }

    /// Expects these words on standard error.
    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.err.contains(words), "{words:?} is not in {:?}", self.err);
        self
    }

    /// Expects exit code 2, an error with these words, and no output.
    #[track_caller]
    pub fn refuses(self, words: &str) {
        assert_eq!(self.says(words).exits(2), "");
    }

    /// Expects exit code 0, and nothing on standard error.
    #[track_caller]
    pub fn ends_silently(self) {
        assert_eq!((self.code, self.err.as_str()), (Some(0), ""));
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { code: output.status.code(), out: text(&output.stdout), err: text(&output.stderr) }
    }
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<_> = fs::read_dir(&self.0)
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// The binary with these arguments, split at spaces, and every stream piped.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(args.split_whitespace()).current_dir(&self.0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, args: &str) -> Ran {
        self.pipe(args, "")
    }

    pub fn pipe(&self, args: &str, input: impl AsRef<[u8]>) -> Ran {
        let (mut child, input) = (self.command(args).spawn().unwrap(), input.as_ref());
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // A refusal may close the pipe early.
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        output.into()
    }
}

/// Runs the binary on standard input alone.
pub fn pipe(args: &str, input: impl AsRef<[u8]>) -> Ran {
    Folder::new().pipe(args, input)
}

pub fn lines<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string() + "\n").collect()
}

/// The fields of CSV by the `csv` crate, the header included.
pub fn table(text: &str) -> Vec<Vec<String>> {
    let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    reader.into_records().map(|row| row.unwrap().iter().map(String::from).collect()).collect()
}

pub fn column(text: &str, name: &str) -> Vec<String> {
    let table = table(text);
    let index = table[0].iter().position(|field| field == name).unwrap();
    table[1..].iter().map(|row| row[index].clone()).collect()
}

pub fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

/// Some puzzles from the bundled easy set, which are quick to solve and to rate.
pub fn easy(count: usize) -> Vec<Grid> {
    include_str!("../../datasets/easy.txt").lines().take(count).map(grid).collect()
}

/// Some puzzles from the bundled minimal set.
pub fn some(count: usize) -> Vec<Grid> {
    crate::common::grids(crate::common::MINIMAL)[..count].to_vec()
}

//! The puzzles that a benchmark runs on.

use std::io::{self, Write};

use ninefold::{AugmentOptions, Bulk, Grid, Input, Run};
use tempfile::NamedTempFile;

use crate::ending::Failure;

/// Each built-in workload's name, its puzzles, and how many times smaller it is than the first.
const BUILT_IN: [(&str, &str, usize); 3] = [
    ("easy", include_str!("../../../../datasets/easy.txt"), 1),
    ("minimal", include_str!("../../../../datasets/minimal.txt"), 1),
    ("hard", include_str!("../../../../datasets/hard.txt"), 16),
];

pub struct Workload {
    pub name: String,
    /// Never empty.
    pub puzzles: Vec<Grid>,
    /// How many records were left out.
    pub malformed: u64,
}

impl Workload {
    /// Random symmetries of the bundled datasets, which no branch predictor can learn.
    pub fn built_in(size: usize, seed: u64) -> impl Iterator<Item = Result<Self, Failure>> {
        BUILT_IN.into_iter().map(move |(name, text, divisor)| {
            let originals = text.lines().filter_map(|line| line.parse().ok()).cycle();
            let originals: Vec<Grid> = originals.take(size.div_ceil(divisor)).collect();
            let mut options = AugmentOptions::default();
            options.seed = seed;
            let (puzzles, _) = Bulk::new().augment(&originals, None, options)?;
            Ok(Self { name: name.into(), puzzles, malformed: 0 })
        })
    }

    /// The first `size` puzzles of an input, read with the settings of `run`.
    pub fn read(input: &Input, run: Run, size: usize) -> Result<Self, Failure> {
        let mut workload = Self { name: input.name(), puzzles: Vec::new(), malformed: 0 };
        for record in run.input(input.clone()).records() {
            match record?.puzzle() {
                Ok(_) if workload.puzzles.len() == size => break,
                Ok(puzzle) => workload.puzzles.push(puzzle),
                Err(_) => workload.malformed += 1,
            }
        }
        if workload.puzzles.is_empty() {
            return Err(format!("{}: there is no puzzle to measure", workload.name).into());
        }
        Ok(workload)
    }
}

/// A temporary file with one puzzle on each line, and `.` for a blank.
pub fn write_lines(puzzles: &[Grid]) -> io::Result<NamedTempFile> {
    let mut file = io::BufWriter::new(NamedTempFile::new()?);
    puzzles.iter().try_for_each(|puzzle| writeln!(file, "{puzzle}"))?;
    Ok(file.into_inner()?)
}

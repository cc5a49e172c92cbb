//! The puzzles that a benchmark runs on.

use std::io::{self, Write};

use ninefold::{AugmentOptions, Bulk, GenerateOptions, GridSlice, Grids, Input, Run, Shape};
use tempfile::NamedTempFile;

use crate::ending::Failure;

/// The digits in the files that a benchmark writes, and in the answers that it reads.
pub const SYMBOLS: &[u8] = b"123456789ABCDEFGHIJKLMNOP";

/// For each built-in workload: its size, name and puzzles, and the number by which `--puzzles` is
/// divided for it, since slow workloads need fewer.
const BUILT_IN: [(usize, &str, &str, usize); 7] = [
    (9, "easy", include_str!("../../../../datasets/easy.txt"), 1),
    (9, "minimal", include_str!("../../../../datasets/minimal.txt"), 1),
    (9, "hard", include_str!("../../../../datasets/hard.txt"), 16),
    (4, "4x4", include_str!("../../../../datasets/4x4.txt"), 1),
    (6, "6x6", include_str!("../../../../datasets/6x6.txt"), 1),
    (16, "16x16", include_str!("../../../../datasets/16x16.txt"), 1000),
    (25, "25x25", include_str!("../../../../datasets/25x25.txt"), 10_000),
];

pub struct Workload {
    pub name: String,
    /// Never empty.
    pub puzzles: Grids,
    /// How many records were left out.
    pub malformed: u64,
}

impl Workload {
    /// Shuffled copies of the bundled datasets of a shape, so that no branch predictor can learn
    /// them. For a shape without a dataset, a few puzzles are generated instead.
    pub fn built_in(shape: Shape, count: usize, seed: u64) -> Result<Vec<Self>, Failure> {
        let mut workloads = Vec::new();
        for (size, name, text, divisor) in BUILT_IN {
            if Shape::of_size(size) == Some(shape) {
                let input = Input::reader(name, text.as_bytes());
                let originals = Self::read(&input, Run::default().shape(shape), usize::MAX)?;
                workloads.push(originals.shuffled(count.div_ceil(divisor), seed)?);
            }
        }
        if workloads.is_empty() {
            let (count, drawn) = match shape.size() {
                ..=12 => (count.div_ceil(16), 256),
                13..=16 => (count.div_ceil(1000), 32),
                _ => (count.div_ceil(10_000), 4),
            };
            let mut options = GenerateOptions::default();
            (options.count, options.seed) = (count.min(drawn) as u64, seed);
            let (puzzles, _) = Bulk::new().any_size().generate(shape, options)?;
            workloads.push(
                Self { name: shape.to_string(), puzzles, malformed: 0 }.shuffled(count, seed)?,
            );
        }
        Ok(workloads)
    }

    /// The first `count` puzzles of an input, read with the settings of `run`.
    pub fn read(input: &Input, run: Run, count: usize) -> Result<Self, Failure> {
        let (mut puzzles, mut malformed, mut first_fault) = (None, 0, None);
        let mut records = run.input(input.clone()).records();
        while let Some(record) = records.next_of_any_size()? {
            let puzzles = puzzles.get_or_insert_with(|| Grids::new(record.shape()));
            match record.puzzle() {
                Ok(_) if puzzles.len() == count => break,
                Ok(puzzle) => puzzles.extend_from_cells(puzzle).expect("a run has one shape"),
                Err(fault) => {
                    malformed += 1;
                    first_fault = first_fault.or(Some(fault));
                }
            }
        }
        match puzzles.filter(|puzzles| !puzzles.is_empty()) {
            Some(puzzles) => Ok(Self { name: input.name(), puzzles, malformed }),
            None => {
                let cause =
                    first_fault.map(|fault| format!("; its first record is malformed: {fault}"));
                let (name, cause) = (input.name(), cause.unwrap_or_default());
                Err(format!("{name}: there is no puzzle to measure{cause}").into())
            }
        }
    }

    /// A workload of `count` puzzles, each equivalent to one of these, which are taken in turn.
    fn shuffled(self, count: usize, seed: u64) -> Result<Self, Failure> {
        let shape = self.puzzles.shape();
        let [mut originals, mut puzzles] = [Grids::new(shape), Grids::new(shape)];
        let add = |grids: &mut Grids, cells: &[u8]| {
            grids.extend_from_cells(cells).expect("they are grids")
        };
        self.puzzles.iter().cycle().take(count).for_each(|cells| add(&mut originals, cells));
        let mut options = AugmentOptions::default();
        options.seed = seed;
        let each = |copy: &[u8], _: Option<&[u8]>| add(&mut puzzles, copy);
        Bulk::new().any_size().augment_each(originals.as_slice(), None, options, each)?;
        Ok(Self { puzzles, ..self })
    }
}

/// A grid as one line has it, with `.` for a blank.
pub fn spell(cells: &[u8]) -> Vec<u8> {
    let symbol = |value: &u8| value.checked_sub(1).map_or(b'.', |at| SYMBOLS[usize::from(at)]);
    cells.iter().map(symbol).collect()
}

/// A temporary file with one puzzle on each line.
pub fn write_lines(puzzles: GridSlice<'_>) -> io::Result<NamedTempFile> {
    let mut file = io::BufWriter::new(NamedTempFile::new()?);
    for puzzle in puzzles.iter() {
        file.write_all(&spell(puzzle))?;
        file.write_all(b"\n")?;
    }
    Ok(file.into_inner()?)
}

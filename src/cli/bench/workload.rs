//! The puzzles that a benchmark runs on.

use crate::error::Error;
use crate::grid::Grid;
use crate::input::Origin;
use crate::pipeline::{self, Reading};
use crate::random::Random;
use crate::symmetry::Transform;

/// Each built-in workload's name, its puzzles, and how many times smaller it is than the first.
const BUILT_IN: [(&str, &str, usize); 3] = [
    ("easy", include_str!("../../../datasets/easy.txt"), 1),
    ("minimal", include_str!("../../../datasets/minimal.txt"), 1),
    ("hard", include_str!("../../../datasets/hard.txt"), 16),
];

pub struct Workload {
    pub name: String,
    pub puzzles: Vec<Grid>,
    /// How many records were left out.
    pub malformed: u64,
}

impl Workload {
    /// Random symmetries of the bundled datasets, which no branch predictor can learn.
    pub fn built_in(size: usize, seed: u64) -> impl Iterator<Item = Self> {
        BUILT_IN.into_iter().map(move |(name, text, divisor)| {
            let (mut random, originals) = (
                Random::new(&[seed]),
                text.lines().filter_map(|line| line.parse().ok()).collect::<Vec<Grid>>(),
            );
            let images =
                originals.iter().cycle().map(|puzzle| Transform::random(&mut random).apply(puzzle));
            Self {
                name: name.into(),
                puzzles: images.take(size.div_ceil(divisor)).collect(),
                malformed: 0,
            }
        })
    }

    /// The first `size` puzzles of an input.
    pub fn read(origin: &Origin, reading: &Reading, size: usize) -> Result<Self, Error> {
        let mut workload = Self { name: origin.name(), puzzles: Vec::new(), malformed: 0 };
        for record in pipeline::grids(origin, reading)? {
            match record? {
                Ok(_) if workload.puzzles.len() == size => break,
                Ok(puzzle) => workload.puzzles.push(puzzle),
                Err(_) => workload.malformed += 1,
            }
        }
        if workload.puzzles.is_empty() {
            Err(Error::format(workload.name, "there is no puzzle to measure"))
        } else {
            Ok(workload)
        }
    }
}

//! The puzzles that benchmarks run on: seeded symmetries of the bundled datasets, and of each
//! collection in the folder that `NINEFOLD_CORPUS` names.

#![allow(dead_code, reason = "each benchmark uses its own part")]

#[path = "../../tests/common/mod.rs"]
mod common;

use std::path::PathBuf;

pub use common::{EASY, MINIMAL, for_peer, grids};
use ninefold::{Grid, Layout, Run};

const BUNDLED: [(&str, &str); 3] = [("easy", EASY), ("minimal", MINIMAL), ("hard", common::HARD)];

fn corpus() -> Option<PathBuf> {
    std::env::var_os("NINEFOLD_CORPUS").map(PathBuf::from)
}

pub fn names() -> Vec<String> {
    let entries = corpus()
        .into_iter()
        .flat_map(|folder| folder.read_dir().expect("NINEFOLD_CORPUS is a folder"));
    let mut files: Vec<String> =
        entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect();
    files.sort();
    BUNDLED.iter().map(|(name, _)| name.to_string()).chain(files).collect()
}

/// Enough puzzles to fill the lanes many times over, and fewer of those that take long.
pub fn load(name: &str) -> Vec<Grid> {
    let originals = match BUNDLED.iter().find(|(bundled, _)| *bundled == name) {
        Some((_, text)) => grids(text),
        None => {
            let (path, lines) =
                (corpus().unwrap_or_default().join(name), tempfile::NamedTempFile::new().unwrap());
            Run::new(path)
                .layout(Layout::Lines)
                .convert(&lines)
                .expect("the collection can be read");
            grids(&std::fs::read_to_string(&lines).unwrap())
        }
    };
    let sample = common::count(&mut ninefold::Solver::new(), &images(&originals, 1000), 2);
    let is_hard = sample.iter().map(ninefold::Outcome::guesses).sum::<u64>() > 15 * 1000;
    images(&originals, if is_hard { 8000 } else { 100_000 })
}

/// Random symmetries of puzzles taken evenly from all of these.
pub fn images(originals: &[Grid], count: usize) -> Vec<Grid> {
    let (mut rng, step) = (fastrand::Rng::with_seed(1), (originals.len() / count).max(1));
    originals
        .iter()
        .step_by(step)
        .cycle()
        .take(count)
        .map(|puzzle| common::shuffled(puzzle, &mut rng))
        .collect()
}

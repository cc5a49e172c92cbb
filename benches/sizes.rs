//! Other sizes than 9x9, in memory on one thread.

use divan::Bencher;
use divan::counter::ItemsCount;
use ninefold::{AnySolver, AugmentOptions, Bulk, GenerateOptions, Grids, Run, Settings, Shape};

fn main() {
    divan::main();
}

/// Random symmetries of the bundled puzzles of a size.
fn workload(size: usize) -> Grids {
    let shape = Shape::of_size(size).unwrap();
    let (mut originals, mut images) = (Grids::new(shape), Grids::new(shape));
    let mut records =
        Run::new(format!("{}/datasets/{shape}.txt", env!("CARGO_MANIFEST_DIR"))).records();
    while let Some(record) = records.next_of_any_size().unwrap() {
        originals.extend_from_cells(record.puzzle().unwrap()).unwrap();
    }
    let mut options = AugmentOptions::default();
    options.copies = if size < 9 { 100 } else { 2 };
    let each = |image: &[u8], _: Option<&[u8]>| images.extend_from_cells(image).unwrap();
    Bulk::new().any_size().augment_each(originals.as_slice(), None, options, each).unwrap();
    images
}

fn count(bencher: Bencher, size: usize, limit: u64) {
    let (puzzles, mut solver) = (workload(size), AnySolver::new(Settings::default()));
    bencher
        .counter(ItemsCount::new(puzzles.len()))
        .bench_local(|| solver.count(puzzles.as_slice(), limit).unwrap().count());
}

#[divan::bench(args = [4, 6, 16, 25], sample_count = 7, sample_size = 1)]
fn first_solution(bencher: Bencher, size: usize) {
    count(bencher, size, 1);
}

#[divan::bench(args = [4, 6, 16, 25], sample_count = 7, sample_size = 1)]
fn unique(bencher: Bencher, size: usize) {
    count(bencher, size, 2);
}

#[divan::bench(args = [4, 6], sample_count = 7, sample_size = 1)]
fn canonical(bencher: Bencher, size: usize) {
    let (puzzles, bulk) = (workload(size), Bulk::new().threads(1));
    bencher
        .counter(ItemsCount::new(puzzles.len()))
        .bench_local(|| bulk.any_size().canonical(puzzles.as_slice()).unwrap());
}

#[divan::bench(args = [4, 6, 16], sample_count = 7, sample_size = 1)]
fn generate(bencher: Bencher, size: usize) {
    let (shape, bulk) = (Shape::of_size(size).unwrap(), Bulk::new().threads(1));
    let mut options = GenerateOptions::default();
    options.count = if size < 9 { 10_000 } else { 4 };
    bencher
        .counter(ItemsCount::new(options.count))
        .bench_local(|| bulk.any_size().generate(shape, options).unwrap());
}

use fastrand::Rng;

use crate::common::{shuffled, solution};
use crate::harness::*;

#[test]
fn the_first_record_of_each_puzzle_stays_byte_for_byte() {
    let (mut rng, mut distinct) = (Rng::with_seed(1), some(200));
    distinct.extend([
        solution(&distinct[0]),
        solution(&distinct[1]),
        grid(CONFLICT),
        grid(UNSOLVABLE),
    ]);
    let picks: Vec<usize> = (0..900).map(|_| rng.usize(..distinct.len())).collect();
    let rows: Vec<String> = picks
        .iter()
        .map(|&pick| format!("{pick} , {}\r\n", shuffled(&distinct[pick], &mut rng)))
        .collect();
    let first_of = |at: usize| picks.iter().position(|&pick| pick == picks[at]).unwrap();
    let (kept, dropped): (Vec<usize>, Vec<usize>) = (0..900).partition(|&at| first_of(at) == at);

    let folder = Folder::new().with("in", format!("id,p\r\n{}", rows.concat()));
    let out = folder.run("dedup in --report r --stats s -j3 --chunk-size 3000").exits(0);
    assert_eq!(
        out,
        format!("id,p\r\n{}", kept.iter().map(|&at| rows[at].as_str()).collect::<String>())
    );
    assert_eq!(folder.json("s")["duplicates"], dropped.len());
    let as_lines = |line_of: &dyn Fn(usize) -> usize| {
        dropped.iter().map(|&at| (line_of(at) + 2).to_string()).collect::<Vec<_>>()
    };
    assert_eq!(column(&folder.read("r"), "line"), as_lines(&|at| at));
    assert_eq!(column(&folder.read("r"), "twin_line"), as_lines(&first_of));
}

#[test]
fn exact_compares_grids_not_their_spelling() {
    let image = shuffled(&grid(PUZZLE), &mut Rng::with_seed(2)).to_string();
    assert_eq!(
        pipe("dedup --exact", lines([PUZZLE, &image, &PUZZLE.replace('.', "0")])).exits(0),
        lines([PUZZLE, &image])
    );
}

#[test]
fn against_drops_what_leaks() {
    let (mut rng, puzzles) = (Rng::with_seed(3), some(50));
    let folder = Folder::new()
        .with("train", lines(puzzles[..30].iter().map(|puzzle| shuffled(puzzle, &mut rng))));
    assert_eq!(
        folder.pipe("dedup --against train --report r", lines(&puzzles)).exits(0),
        lines(&puzzles[30..])
    );
    assert_eq!(column(&folder.read("r"), "twin_file"), ["train"; 30]);
    folder.pipe("dedup --against train -o train", PUZZLE).says("same file").exits(2);
    folder.pipe("dedup --against -", PUZZLE).says("standard input").exits(2);
}

#[test]
fn malformed_records_are_reported_and_kept() {
    assert_eq!(
        pipe("dedup", lines([PUZZLE, "junk", "junk", PUZZLE])).says(":3: ").exits(1),
        lines([PUZZLE, "junk", "junk"])
    );
}

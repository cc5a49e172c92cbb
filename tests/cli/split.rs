use std::collections::BTreeSet;

use fastrand::Rng;

use crate::common::shuffled;
use crate::harness::*;

#[test]
fn every_record_goes_to_one_part_with_its_equivalents() {
    let mut rng = Rng::with_seed(1);
    let puzzles = some(1000);
    let rows: Vec<String> = (0..3000)
        .map(|at| format!("{},\"{}\"\r\n", at % 1000, shuffled(&puzzles[at % 1000], &mut rng)))
        .collect();
    let folder = Folder::new().with("in", format!("family,puzzle\r\n{}", rows.concat()));
    folder.run("split in --into a=7 --into b=2 --into c=1 --stats s").exits(0);
    let mut families = 0;
    for (part, expected) in [("a", 2100), ("b", 600), ("c", 300)] {
        let text = folder.read(part);
        let own: BTreeSet<String> = column(&text, "family").into_iter().collect();
        let is_own = |row: &&String| own.contains(row.split(',').next().unwrap());
        let whole_families: String = rows.iter().filter(is_own).cloned().collect();
        assert_eq!(text, format!("family,puzzle\r\n{whole_families}"));
        assert!((3 * own.len()).abs_diff(expected) < 150, "{part}: {}", own.len());
        assert_eq!(folder.json("s")["parts"][part], 3 * own.len());
        families += own.len();
    }
    assert_eq!(families, 1000);
    folder.run("split in --into x=0.7 --into y=0.3 -j3 --chunk-size 999").exits(0);
    assert_eq!(folder.read("x"), folder.read("a"));
    folder.run("split in --into x=0.7 --into y=0.3 --seed 1").exits(0);
    assert_ne!(folder.read("x"), folder.read("a"));
}

/// A dataset that grows is split again, perhaps by a later release, and must not leak then.
#[test]
fn a_puzzle_keeps_its_part_in_every_release() {
    let folder = Folder::new().with("in", lines(some(16)));
    folder.run("split in --into a=1 --into b=1").exits(0);
    let first = folder.read("a");
    let part =
        |puzzle: &ninefold::Grid| if first.contains(&puzzle.to_string()) { 'a' } else { 'b' };
    assert_eq!(some(16).iter().map(part).collect::<String>(), "baaaaaabbabaabaa");
}

#[test]
fn a_malformed_record_goes_to_the_first_part() {
    let folder = Folder::new().with("in", lines([PUZZLE, &PUZZLE[1..]]));
    folder.run("split in --into a=1e-9 --into b=1").says("in:2: expected 81").exits(1);
    assert_eq!([folder.read("a"), folder.read("b")], [lines([&PUZZLE[1..]]), lines([PUZZLE])]);
}

#[test]
fn bad_parts_are_refused_before_anything_is_written() {
    let folder = Folder::new().with("in", PUZZLE);
    for (parts, cause) in [
        ("", "required"),
        ("--into a", "a share above 0"),
        ("--into a=0", "a share above 0"),
        ("--into a=nan", "a share above 0"),
        ("--into a=1 --into ./a=1", "same file"),
        ("--into in=1", "same file"),
    ] {
        folder.run(&format!("split in {parts}")).refuses(cause);
        assert_eq!((folder.names(), folder.read("in")), (vec!["in".into()], PUZZLE.into()));
    }
}

#[test]
fn puzzles_with_equivalent_solutions_can_be_kept_together() {
    let mut rng = Rng::with_seed(2);
    let puzzles = easy(40);
    let solutions = crate::common::grids(&pipe("solve", lines(&puzzles)).exits(0));
    let siblings = solutions
        .iter()
        .map(|solution| shuffled(&grid(&format!(".{}", &solution.to_string()[1..])), &mut rng));
    let rows = (0..40).cycle().zip(puzzles.into_iter().chain(siblings));
    let rows = lines(rows.map(|(family, puzzle)| format!("{family},{puzzle}")));
    let folder =
        Folder::new().with("in", format!("family,puzzle\n{rows}x,{MULTIPLE}\nx,{MULTIPLE}\n"));
    let shared = |group: &str| {
        folder.run(&format!("split in --group {group} --into a=1 --into b=1")).exits(0);
        let [a, b] =
            ["a", "b"].map(|part| BTreeSet::from_iter(column(&folder.read(part), "family")));
        assert!(a.len() > 10 && b.len() > 10);
        a.intersection(&b).count()
    };
    assert!(shared("puzzle") > 10);
    assert_eq!(shared("solution"), 0);
}

#[test]
fn a_part_that_is_split_again_with_its_seed_gets_a_warning() {
    let folder = Folder::new().with("in", lines(some(200)));
    let split = |args: &str| folder.run(&format!("split -q {args}"));
    split("in --into train=0.9 --into test=0.1").ends_silently();
    split("train --into a=0.9 --into b=0.1").says("warning: b got 0.0%").says("--seed").exits(0);
    for seed in 1..4 {
        split(&format!("train --into a=0.9 --into b=0.1 --seed {seed}")).ends_silently();
    }
}

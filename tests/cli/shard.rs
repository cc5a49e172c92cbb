use fastrand::Rng;

use crate::common::{self, MINIMAL};
use crate::harness::*;

#[test]
fn shards_join_up_to_the_whole_run() {
    let puzzles = common::mixed(MINIMAL, 24, &mut Rng::with_seed(1));
    let quoted = format!(
        "p,note\n{}",
        lines(puzzles.iter().map(|puzzle| format!("{puzzle},\"a\n{puzzle},b\n\"")))
    );
    let layouts = ["lines", "gfg", "pretty", "jsonl"]
        .map(|layout| pipe(&format!("convert --to {layout}"), lines(&puzzles)).exits(0));
    for input in layouts.iter().chain([&quoted]) {
        let folder = Folder::new().with("in", input);
        for (command, count) in [
            ("solve", 3),
            ("solve --no-mmap", 40),
            ("check --report - ", 5),
            ("count --limit 9", 2),
        ] {
            let whole = folder.run(&format!("{command} -q in"));
            assert!(
                matches!(whole.code, Some(0 | 1)) && whole.out.lines().count() > 5,
                "{}",
                whole.err
            );
            let parts: Vec<Ran> = (1..=count)
                .map(|number| folder.run(&format!("{command} -q in --shard {number}/{count}")))
                .collect();
            assert_eq!(
                parts.iter().map(|part| part.out.as_str()).collect::<String>(),
                whole.out,
                "{command}"
            );
            assert_eq!(
                parts.iter().map(|part| part.err.as_str()).collect::<String>(),
                whole.err,
                "{command}"
            );
            assert_eq!(parts.iter().map(|part| part.code).max(), Some(whole.code));
        }
    }
}

#[test]
fn what_cannot_be_sharded_is_refused() {
    let folder = Folder::new().with("in", lines(some(9)));
    folder.run("convert in -o in.gz").exits(0);
    for (args, cause) in [
        ("in --to golf", "choose another with --to"),
        ("in.gz", "uncompressed"),
        ("in in", "one file"),
        ("-", "uncompressed"),
    ] {
        folder.pipe(&format!("solve --shard 1/2 {args}"), PUZZLE).refuses(cause);
    }
    folder.run("solve in --shard 3/2").refuses("K from 1 to N");
}

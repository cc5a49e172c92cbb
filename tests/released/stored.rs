//! The files that releases wrote still open.

use std::path::Path;

use ninefold::{Grid, Run, Verdict};

#[test]
fn every_stored_file_holds_its_puzzles_and_right_solutions() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/stored");
    let lines = std::fs::read_to_string(folder.join("puzzles.lines")).unwrap();
    let wanted: Vec<Grid> = lines.lines().map(|line| line.parse().unwrap()).collect();
    let mut opened = 0;
    for entry in folder.read_dir().unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if name.ends_with(".parquet") && !cfg!(feature = "parquet") {
            continue;
        }
        let run = Run::new(entry.path()).offset(name.contains("offset").into());
        let puzzles: Vec<Grid> =
            run.records().map(|record| record.unwrap().puzzle().unwrap()).collect();
        assert_eq!(puzzles, wanted, "{name}");
        let summary = run.check().unwrap();
        assert_eq!((summary.count(Verdict::Ok), summary.is_clean()), (Some(40), true), "{name}");
        let has_solutions = [".csv", ".jsonl", ".parquet", ".pairs", ".golf"]
            .iter()
            .any(|kind| name.contains(kind));
        let valid = if has_solutions { 40 } else { 0 };
        assert_eq!(summary.statistic("solutions_valid"), Some(valid), "{name}");
        opened += 1;
    }
    assert!(opened >= 17, "only {opened} files");
}

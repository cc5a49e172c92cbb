//! Shapes of files as people have them. See tests/data/README.md for what each folder demands.

use std::fs;
use std::path::PathBuf;

use crate::harness::*;

/// Each file of a folder, with what `convert --to lines` should print for it.
fn files(folder: &str) -> Vec<(PathBuf, String)> {
    let folder = format!("{}/tests/data/field/{folder}", env!("CARGO_MANIFEST_DIR"));
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let expected = paths.filter(|path| path.extension().is_some_and(|ending| ending == "expected"));
    let files: Vec<_> =
        expected.map(|path| (path.with_extension(""), fs::read_to_string(path).unwrap())).collect();
    assert!(!files.is_empty());
    files
}

#[test]
fn ordinary_files_are_read_with_no_flag() {
    for (path, expected) in files("read") {
        let content = fs::read(&path).unwrap();
        assert_eq!(pipe("convert --to lines", &content).exits(0), expected, "{path:?}");
        let report = pipe("check", &content).exits(0);
        let name = path.file_name().unwrap().to_string_lossy();
        let has_solutions = name.contains("solution") || name.contains("answer");
        assert!(!has_solutions || !report.contains("no stored"), "{name}: {report}");
    }
}

#[test]
fn text_between_records_is_skipped_only_on_request() {
    for (path, expected) in files("skip-text") {
        let content = fs::read(&path).unwrap();
        pipe("convert", &content).says("--skip-text").exits(1);
        assert_eq!(
            pipe("convert --to lines --skip-text", &content).says("skipped").exits(0),
            expected
        );
    }
}

#[test]
fn what_is_not_read_is_named_and_no_grid_is_invented() {
    // A `P` stands for a record that is read, and a `-` for a malformed one.
    let unread = [
        ("hodoku-candidates-as-grid.txt", "P-P", "HoDoKu"),
        ("hodoku-library.txt", "P---", "HoDoKu"),
        ("json-cell-objects.json", "", "object per cell"),
        ("json-triples.jsonl", "", "triples"),
        ("letter-blank.txt", "", "'e' for a blank"),
        ("mixed-other-sizes.txt", "---PP", "12x12"),
        ("opensudoku.xml", "", "XML"),
        ("packed-space-blanks.txt", "", "no puzzle"),
        ("pencilmarks-late-game.txt", "", "pencilmarks"),
        ("python-literal.py", "---", "expected 9 rows"),
    ];
    for (path, expected) in files("read-or-named") {
        let content = fs::read_to_string(&path).unwrap();
        let ran = pipe("convert --to lines", &content);
        let Some((_, marks, cause)) = unread.iter().find(|(name, ..)| path.ends_with(name)) else {
            assert_eq!(ran.exits(0), expected, "{path:?}");
            continue;
        };
        let grids = if expected.starts_with("REFUSE") { &content } else { &expected };
        let written = |(mark, grid)| if mark == 'P' { grid } else { "invalid" };
        let out = ran.says(cause).exits(if marks.is_empty() { 2 } else { 1 });
        assert_eq!(out, lines(marks.chars().zip(grids.lines()).map(written)), "{path:?}");
    }
}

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
        assert!(
            !pipe("check", &content).exits(0).contains("no stored")
                || !path.to_string_lossy().contains("solution")
        );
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
    let causes =
        [("hodoku", "HoDoKu"), ("cell-objects", "object for each cell"), ("triples", "triples")];
    for (path, expected) in files("read-or-named") {
        let ran = pipe("convert --to lines", fs::read(&path).unwrap());
        if ran.out == expected {
            continue;
        }
        assert!(matches!(ran.code, Some(1 | 2)), "{path:?}");
        assert!(
            ran.out.lines().all(|line| line.len() != 81 || expected.contains(line)),
            "{path:?}"
        );
        let named = causes
            .iter()
            .filter(|(name, _)| path.to_string_lossy().contains(name))
            .map(|(_, cause)| *cause);
        let listed = expected.strip_prefix("REFUSE").unwrap_or("").split_whitespace();
        let causes: Vec<&str> = listed.chain(named).collect();
        let is_named = causes.iter().any(|cause| ran.err.contains(cause));
        assert!(is_named || causes.is_empty(), "{path:?} names none of {causes:?}: {}", ran.err);
    }
}

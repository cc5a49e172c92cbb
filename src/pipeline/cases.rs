//! Files that are easy to misread, each with the records that it must give.

use super::probe::{probe, read};

const P: &str = "004300209005009001070060043006002087190007400050083000600000105003508690042910300";
const S: &str = "864371259325849761971265843436192587198657432257483916689734125713528694542916378";

fn joined(cells: &str, separator: &str) -> String {
    cells.chars().map(String::from).collect::<Vec<_>>().join(separator)
}

fn rows(row: impl Fn(&str) -> String) -> Vec<String> {
    (0..9).map(|at| row(&P[at * 9..][..9]) + "\n").collect()
}

/// Expects a `P` for each record that is the puzzle, and a `-` for each malformed one.
#[track_caller]
fn assert_records(text: &str, expected: &str) {
    let (found, error) = read(text.as_bytes(), 1 << 20, |_, _| {});
    let mark = |grid| if Ok(grid) == P.parse() { 'P' } else { '?' };
    let marks: String = found.iter().map(|record| record.2.map_or('-', mark)).collect();
    assert_eq!((marks.as_str(), error), (expected, None), "{text:.2000}");
    probe(&text.as_bytes()[text.len().saturating_sub(4000)..]);
}

#[track_caller]
fn assert_refused(text: &str, words: &str) {
    let (_, error) = read(text.as_bytes(), 1 << 20, |_, _| {});
    assert!(error.as_ref().is_some_and(|error| error.contains(words)), "{error:?}");
}

#[test]
fn a_row_with_shifted_columns_is_malformed() {
    let (cells, pair) = (joined(P, ","), joined(&[P, S].concat(), ","));
    assert_records(&format!("{cells}\n7,{cells}\n{cells}\n"), "P-P");
    assert_records(&format!("{pair}\n{}\n{pair}\n", &pair[2..]), "P-P");
    assert_records(&format!("id,puzzle,solution\n1,{P},{S}\n{P},{S}\n3,{P},{S}\n"), "P-P");
    assert_records(&format!("id,puzzle\n1,{P}2,{P}\n3,{P}\n4,{P},{P}\n5,{P}\n6,{P}\n"), "-P-PP");
}

#[test]
fn a_damaged_first_record_is_no_title_and_no_header() {
    for separator in [",", "\t", " "] {
        for length in [25, 60, 80] {
            let whole = joined(P, separator);
            assert_records(
                &format!("{}\n{whole}\n{whole}\n", joined(&P[..length], separator)),
                "-PP",
            );
        }
    }
    assert_records(&format!("{}\n{P}\n", P.replace('0', " ")), "-P");
    assert_records(&format!("null\n[{}]\n", joined(P, ",")), "-P");
    assert_records(&format!("1,\n2,{P}\n"), "-P");
    for top in ["name,g\neasy,N/A", "key,g\na1,missing", ",g\nalpha,none"] {
        assert_records(&format!("{top}\nhard,{P}\n"), "-P");
    }
}

#[test]
fn headers_titles_and_comments_are_no_records() {
    assert_records(&format!("n,g,2024\n1,{P},x\n# 2,{P},x\n"), "P");
    assert_records(&format!("Puzzles, exported today\n\na,b\n{P},{S}\n"), "P");
    assert_records(&format!("0,1\n{P},{S}\n"), "P");
    assert_records("id,q\n", "");
    for count in [2, 200] {
        for heading in ["0,1,2,3,4,5,6,7,8\n", "1,2,3,4,5,6,7,8,9\n", "Jan 10, 2024 at 9\n"] {
            assert_records(
                &(heading.to_owned() + &rows(|row| joined(row, ",")).concat().repeat(count)),
                &"P".repeat(count),
            );
        }
    }
    for void in [format!("#{}\n", "c".repeat(99)).repeat(25_000), "\n".repeat(200_000)] {
        assert_records(&(void + &rows(str::to_owned).concat()), "P");
    }
}

#[test]
fn free_flow_invents_no_puzzles() {
    let spaced = joined(P, " ");
    assert_refused(&rows(|row| joined(&row.repeat(2), " ")).concat(), "--from grid");
    assert_refused(
        &rows(|row| format!("1 {}", joined(row, " "))).concat().repeat(9),
        "--from grid",
    );
    assert_refused(&format!("{spaced} {}\n", joined(S, " ")).repeat(2), "--from grid");
    assert_records(&format!("1 {spaced}\n2 {spaced}\n3 {spaced}\n"), "---");
    assert_records(&format!("1\n{}\n", &spaced[2..]), "-");
    assert_records(&format!("{}\n{spaced} 1\n", &spaced[2..]), "--");
    assert_records(&format!("2 {spaced}\n{spaced}\n"), "PP");
    assert_records(&format!("Grid1: {spaced} easy\n").repeat(3), "PPP");
}

#[test]
fn any_label_or_rule_may_stand_between_grids() {
    let grid = rows(str::to_owned).concat();
    for label in [
        "No. 1234",
        "--- 1 ---",
        "ID 12345",
        "1/10/2024",
        "SE 7.2/1.2/1.0",
        "10001",
        "_________",
        "_________________",
    ] {
        for gap in ["", "\n"] {
            assert_records(&format!("{label}\n{grid}{gap}").repeat(3), "PPP");
        }
    }
    assert_records(&format!("Grid 1\n{grid}Rating: 4\n\n").repeat(2), "PP");
    assert_records(&format!("[Puzzle]\n{P}\n[State]\n{S}\n"), "P");
}

#[test]
fn a_row_cut_short_spoils_its_grid_alone() {
    let mut banded = rows(|row| format!("{}|{}|{}", &row[..3], &row[3..6], &row[6..]));
    banded.insert(6, "-----------\n".into());
    banded.insert(3, "-----------\n".into());
    let labelled = [vec!["Grid\n".to_owned()], rows(str::to_owned)].concat();
    for lines in [banded, labelled, rows(|row| joined(row, " "))] {
        for at in (0..lines.len()).filter(|&at| lines[at].contains('0')) {
            let (mut cut, good) = (lines.clone(), lines.concat());
            cut[at] = "..4\n".into();
            let cut = cut.concat();
            assert_records(&format!("{cut}{good}{good}"), "-PP");
            assert_records(&format!("{good}{cut}{good}"), "P-P");
            assert_records(&format!("{good}{good}{cut}"), "PP-");
        }
    }
}

#[test]
fn pairs_in_json_arrays_are_not_two_puzzles() {
    assert_records(&format!("[\"{P}\", \"{S}\"]\n").repeat(3), "PPP");
    assert_refused(
        &format!("[\n [\n  \"{P}\",\n  \"{S}\"\n ],\n [\n  \"{P}\",\n  \"{S}\"\n ]\n]\n"),
        "JSON",
    );
}

/// Inputs on which the fuzzer once found a difference or a panic.
#[test]
fn the_fuzzers_finds_stay_fixed() {
    let finds =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/fuzzed")).unwrap();
    let finds: Vec<Vec<u8>> =
        finds.map(|entry| std::fs::read(entry.unwrap().path()).unwrap()).collect();
    assert!(!finds.is_empty());
    finds.iter().for_each(|bytes| probe(bytes));
}

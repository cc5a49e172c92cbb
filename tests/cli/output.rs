use serde_json::{Value, json};

use crate::harness::*;

fn rows(cells: &str, separator: &str) -> String {
    lines((0..9).map(|row| {
        cells[row * 9..][..9].chars().map(String::from).collect::<Vec<_>>().join(separator)
    }))
}

#[test]
fn each_layout_is_as_the_manual_says() {
    let (spaced, failed) = (rows(SOLUTION, " "), "no solution\n");
    for (layout, expected) in [
        ("lines", format!("{SOLUTION}\n{failed}")),
        ("pairs", format!("{PUZZLE},{SOLUTION}\n{CONFLICT},{failed}")),
        ("golf", format!("2\n{PUZZLE},{SOLUTION}\n{CONFLICT},{failed}")),
        ("csv", format!("puzzle,solution,status\n{PUZZLE},{SOLUTION},ok\n{CONFLICT},,conflict\n")),
        ("gfg", format!("{spaced}{failed}")),
        ("gfg-line", format!("{}\n{failed}", spaced.replace('\n', " "))),
        ("jutge", format!("2\n\n{spaced}\n{failed}")),
        ("spaced", format!("{spaced}\n{failed}")),
        ("packed", format!("{}{failed}", rows(SOLUTION, ""))),
    ] {
        assert_eq!(
            pipe(&format!("solve --to {layout}"), lines([PUZZLE, CONFLICT])).exits(1),
            expected,
            "{layout}"
        );
    }
    assert_eq!(
        pipe("convert --to gfg", PUZZLE).exits(0),
        format!("1\n{}", rows(&PUZZLE.replace('.', "0"), " "))
    );
    assert!(
        pipe("solve --to pretty", PUZZLE)
            .exits(0)
            .starts_with("+-------+-------+-------+\n| 9 8 7 | 6 5 4 | 3 2 1 |\n")
    );
}

#[test]
fn csv_keeps_every_field_and_aligns_ragged_rows() {
    let input = format!(
        "p;solution;status\r\n{PUZZLE};\"a;\"\"b\"\"\n\";c\r\n{PUZZLE}\r\n{PUZZLE};d;e;f\r\nx;y\r\n"
    );
    let expected = format!(
        "p;solution;status;solution_2;status_2\n{PUZZLE};\"a;\"\"b\"\"\n\";c;{SOLUTION};ok\n{PUZZLE};;;{SOLUTION};ok\n{PUZZLE};d;e;{SOLUTION};ok;f\nx;y;;;malformed\n"
    );
    assert_eq!(pipe("solve", input).says(":6: ").exits(1), expected);
    assert_eq!(
        pipe("solve", format!("7\t{PUZZLE}\n")).exits(0),
        format!("7\t{PUZZLE}\t{SOLUTION}\tok\n")
    );
}

#[test]
fn text_around_a_puzzle_becomes_its_label() {
    for (input, label) in [
        (format!("a7 {PUZZLE}  \"hard\", 9.1\n"), "a7 \"hard\", 9.1"),
        (format!("Grid 01\n{}", rows(PUZZLE, "")), "Grid 01"),
    ] {
        assert_eq!(column(&pipe("solve --to csv", &input).exits(0), "label"), [label]);
        let object: Value =
            serde_json::from_str(&pipe("solve --to jsonl", &input).exits(0)).unwrap();
        assert_eq!(
            object,
            json!({ "puzzle": PUZZLE, "label": label, "solution": SOLUTION, "status": "ok" })
        );
    }
}

#[test]
fn json_keeps_every_member() {
    let input = json!([{ "id": [1, { "a": null }], "quiz": PUZZLE, "status": "new\n" }]);
    let out = pipe("solve", format!("{input:#}")).exits(0);
    let mut expected = input[0].clone();
    (expected["puzzle"], expected["solution"], expected["status_2"]) =
        (json!(PUZZLE), json!(SOLUTION), json!("ok"));
    assert_eq!((out.lines().count(), serde_json::from_str::<Value>(&out).unwrap()), (1, expected));
    let out = pipe("convert --to csv", input.to_string()).exits(0);
    assert_eq!(table(&out), [["id", "quiz", "status"], ["[1,{\"a\":null}]", PUZZLE, "new\n"]]);
}

#[test]
fn an_ending_that_is_not_honoured_gets_an_error_or_a_note() {
    let folder = Folder::new().with("in", PUZZLE);
    for name in ["out.xz", "out.bz2", "out.ZIP", "out.npz", "out.xlsx"] {
        folder.run(&format!("solve in -o {name}")).says("not written").exits(2);
    }
    assert_eq!(folder.names(), ["in"]);
    folder.run("solve in -o out.zstd").exits(0);
    assert_eq!(
        zstd::decode_all(&std::fs::read(folder.path("out.zstd")).unwrap()[..]).unwrap(),
        lines([SOLUTION]).as_bytes()
    );
    folder.run("solve in -o out.csv.gz").says("--to csv").exits(0);
    folder.run("solve in -o out.json").says("--to jsonl").exits(0);
    assert_eq!(folder.read("out.json"), lines([SOLUTION]));
    folder.run("solve -q in --to csv -o out.csv").ends_silently();
}

#[test]
fn a_count_is_right_even_when_the_body_is_spooled_to_disk() {
    let out = pipe("convert --to jutge", lines(vec![PUZZLE; 30_000])).exits(0);
    assert_eq!(out, format!("30000\n{}", format!("\n{}", rows(PUZZLE, " ")).repeat(30_000)));
}

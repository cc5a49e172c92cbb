//! Nothing passes unread.

use std::io::Write;

use ninefold::Rules;
use serde_json::{Value, json};

use crate::common::solution;
use crate::harness::*;

fn pairs(count: usize) -> Vec<[String; 2]> {
    some(count).iter().map(|puzzle| [puzzle.to_string(), solution(puzzle).to_string()]).collect()
}

fn numbers(grid: &str) -> Vec<u8> {
    crate::harness::grid(grid).values().to_vec()
}

/// The statistics of `check`, which must end with this code.
#[track_caller]
fn checked(flags: &str, input: impl AsRef<[u8]>, code: i32) -> Value {
    let folder = Folder::new();
    folder.pipe(&format!("check --stats s {flags}"), input).exits(code);
    folder.json("s")
}

#[test]
fn check_says_what_it_read() {
    let input = format!(
        "My set\n# a comment\nid,grid,answer\n1,{PUZZLE},{SOLUTION}\n,,\n\n// more\nid,grid,answer\n"
    );
    let table = pipe("check", &input).says("5 lines skipped").exits(0);
    assert!(
        table.starts_with(
            "<stdin>: csv, puzzles from \"grid\", solutions from \"answer\"\n1 record, none bad; 5"
        ),
        "{table}"
    );
    let stats = checked("", &input, 0);
    let keys = ["format", "puzzle_column", "solution_column", "skipped_lines"];
    assert_eq!(json!(keys.map(|key| &stats[key])), json!(["csv", "grid", "answer", 5]));
    let stats = checked("", PUZZLE, 0);
    assert_eq!(json!(keys.map(|key| &stats[key])), json!(["lines", null, null, 0]));
    assert!(pipe("check", PUZZLE).exits(0).contains("no stored solution found"));
}

#[test]
fn a_named_solution_is_checked_whatever_it_holds() {
    let lost_cell = format!("0{}", &SOLUTION[2..]);
    for stored in [PUZZLE, &lost_cell, "", "0", "n/a"] {
        assert_eq!(
            checked("", format!("puzzle,Solution\n{PUZZLE},{stored}\n"), 1)["wrong_solution"],
            1,
            "{stored}"
        );
    }
    assert_eq!(checked("", format!("q,a\n{PUZZLE},{lost_cell}\n"), 1)["wrong_solution"], 1);
    assert_eq!(checked("", pipe("count --to csv", PUZZLE).exits(0), 0)["solutions_checked"], 0);
}

#[test]
fn a_solution_that_first_appears_beyond_the_sample_is_checked() {
    let wrong = &pairs(1)[0][1];
    for key in ["answer", "other"] {
        let objects = lines(vec![json!({ "p": PUZZLE }); 1500])
            + &json!({ "p": PUZZLE, key: wrong }).to_string();
        let stats = checked("", objects, 1);
        assert_eq!((&stats["wrong_solution"], &stats["solution_column"]), (&json!(1), &json!(key)));
    }
    let rows = format!("p,other\n{}{PUZZLE},{wrong}\n", format!("{PUZZLE},\n").repeat(1500));
    assert_eq!(checked("", rows, 1)["wrong_solution"], 1);
}

#[test]
fn an_answer_does_not_stand_in_for_a_puzzle_that_cannot_be_read() {
    let tokens: Vec<u8> = numbers(PUZZLE).iter().map(|value| value + 10).collect();
    let lettered = PUZZLE.replace('.', "e");
    let mask: Vec<u8> = numbers(PUZZLE).iter().map(|&value| u8::from(value > 0)).collect();
    for unread in
        [json!(tokens), json!(lettered), json!(format!("Solve {lettered} now")), json!(mask)]
    {
        let input = json!({ "given": unread, "target": SOLUTION }).to_string();
        pipe("check", &input).says("\"given\"").says("--column").exits(2);
        pipe("check --column target", &input).exits(0);
    }
    pipe("check", format!("question,answer\nsee the image,{SOLUTION}\n"))
        .says("\"question\"")
        .exits(2);
    let rows = |cells: &str| {
        lines(cells.as_bytes().chunks(9).map(|row| {
            row.iter().map(|&cell| format!("{} ", char::from(cell))).collect::<String>()
        }))
    };
    pipe("check", format!("{}\n{}", rows(&PUZZLE.replace('.', "o")), rows(SOLUTION)))
        .says(":1: ")
        .exits(2);
    pipe("check", format!("Made on 2024-11-25 12:34:56\n{}", rows(SOLUTION))).exits(0);
}

#[test]
fn augment_transforms_every_grid_of_a_record_or_warns() {
    let givens: Vec<bool> = numbers(PUZZLE).iter().map(|&value| value > 0).collect();
    let record = json!({
        "prompt": format!("Solve\n{}\nnow", PUZZLE.replace('.', "0")),
        "meta": { "start": numbers(PUZZLE).iter().map(|&value| f64::from(value)).collect::<Vec<_>>(), "steps": [SOLUTION] },
        "mask": givens.iter().map(|&given| u8::from(given)).collect::<Vec<_>>(),
        "givens": givens,
    });
    let copy: Value = serde_json::from_str(
        pipe("augment --seed 1", format!("{record}\n{record}")).exits(0).lines().next().unwrap(),
    )
    .unwrap();
    let puzzle = grid(copy["prompt"].as_str().unwrap().lines().nth(1).unwrap());
    assert_ne!(puzzle, grid(PUZZLE));
    assert!(Rules::CLASSIC.accepts(&puzzle, &grid(copy["meta"]["steps"][0].as_str().unwrap())));
    assert_eq!(copy["meta"]["start"], json!(puzzle.values().map(f64::from)[..]));
    assert_eq!(copy["mask"], json!(puzzle.values().map(|value| u8::from(value > 0))[..]));
    assert_eq!(copy["givens"], json!(puzzle.values().map(|value| value > 0)[..]));

    let tokens: Vec<u8> = numbers(PUZZLE).iter().map(|value| value + 1).collect();
    let input = format!(
        "{}\n{}\n",
        json!({ "puzzle": PUZZLE }),
        json!({ "puzzle": PUZZLE, "tokens": tokens })
    );
    pipe("augment -q --seed 1", &input)
        .says("the field \"tokens\" has a value for each cell")
        .exits(0);
    assert_eq!(pipe("augment -q --seed 1 --to pairs", &input).err, "");
}

#[test]
fn wrapped_json_is_read_in_every_shape() {
    let pairs = pairs(4);
    let [puzzles, solutions] =
        [0, 1].map(|half| pairs.iter().map(|pair| pair[half].as_str()).collect::<Vec<_>>());
    let records: Vec<Value> = pairs.iter().map(|[p, s]| json!({ "p": p, "s": s })).collect();
    fn keyed<T: Clone + Into<Value>>(values: &[T]) -> Value {
        values.iter().enumerate().map(|(at, value)| (at.to_string(), value.clone())).collect()
    }
    for document in [
        json!({ "version": 2, "data": { "items": records } }),
        json!({ "easy": records[..1], "hard": records[1..] }),
        json!([{ "level": 1, "list": records[..3] }, { "level": 2, "list": records[3..] }]),
        json!({ "ids": [5, 6, 7, 8], "x": puzzles, "y": solutions }),
        json!({ "puzzle": keyed(&puzzles), "solution": keyed(&solutions) }),
        keyed(&records),
        json!({ "columns": ["p", "s"], "index": [0, 1, 2, 3], "data": pairs }),
        json!({ "schema": { "fields": [{ "name": "p" }, { "name": "s" }] }, "data": records }),
        json!(pairs),
    ] {
        for text in [document.to_string(), format!("{document:#}")] {
            assert_eq!(pipe("convert --to lines", &text).exits(0), lines(&puzzles), "{text}");
            assert_eq!(checked("", &text, 0)["solutions_valid"], 4, "{text}");
        }
    }
    let short = json!({ "puzzle": puzzles, "solution": solutions[..3] });
    assert_eq!(checked("", short.to_string(), 1)["wrong_solution"], 1);
    let spoiled = json!({ "all": { "a": PUZZLE, "b": null, "c": PUZZLE } });
    pipe("check", format!("{spoiled:#}")).says("<stdin>:4: ").exits(1);
    assert!(
        pipe("convert", spoiled.to_string()).exits(1).starts_with("{\"key\":\"a\",\"puzzle\":")
    );
    pipe("check", format!("{{\"all\": [\n\"{PUZZLE}\",\n\"{PUZZLE}\" \"{PUZZLE}\"]}}")).exits(2);
}

#[test]
fn a_wrapped_document_over_the_limit_is_refused() {
    let folder = Folder::new()
        .with("in", format!("{{\"all\": [{}", format!("\"{PUZZLE}\",").repeat(30_000)));
    std::fs::File::options()
        .append(true)
        .open(folder.path("in"))
        .unwrap()
        .set_len(65 << 20)
        .unwrap();
    folder.run("check in").says("64 MiB").says("JSON Lines").exits(2);
}

#[test]
fn a_pair_that_lacks_a_half_shifts_no_other() {
    let mut halves: Vec<String> = pairs(700).concat();
    halves.remove(1301);
    halves.remove(1200);
    let stats = checked("", lines(&halves), 1);
    assert_eq!(
        json!([stats["records"], stats["malformed"], stats["solutions_valid"]]),
        json!([700, 2, 698])
    );
    assert_eq!(checked("--from lines", lines(&halves), 0)["records"], 1398);
}

#[test]
fn a_row_is_a_record() {
    for (input, records, malformed) in [
        (format!("puzzle,id\n#N/A,0\n{PUZZLE},1\n#VALUE!,2\n# a comment\n"), 3, 2),
        (format!("puzzle\n{PUZZLE}\n#N/A\n# a comment\n"), 2, 1),
        (format!("puzzle,level\n{PUZZLE},a\n{PUZZLE},b{PUZZLE},c\n{PUZZLE},d\n"), 3, 1),
        (
            format!("p,s\n{PUZZLE},{SOLUTION}\n\u{feff}\"p\",\"s\"\n\u{feff}{PUZZLE},{SOLUTION}\n"),
            2,
            0,
        ),
        (format!("tags,puzzle\n[],{PUZZLE}\n[1],{PUZZLE}\n"), 2, 0),
        (format!("{{\"a\":1}}\t{PUZZLE}\t{{\"b\":2}}\n").repeat(2), 2, 0),
    ] {
        let stats = checked("", &input, i32::from(malformed > 0));
        assert_eq!(
            json!([stats["records"], stats["malformed"]]),
            json!([records, malformed]),
            "{input}"
        );
    }
    let from_r = format!("\"puzzle\"\t\"solution\"\n\"1\"\t\"{PUZZLE}\"\t\"{SOLUTION}\"\n");
    assert_eq!(checked("", &from_r, 0)["solution_column"], "solution");
    assert!(pipe("count", &from_r).exits(0).starts_with("\t\"puzzle\"\t\"solution\"\tsolutions\n"));
}

#[test]
fn a_file_of_lines_is_paired_by_position() {
    let pairs = pairs(5);
    let folder = Folder::new().with("p", lines(pairs.iter().map(|pair| &pair[0])));
    for first in ["I cannot solve this", "", "# no idea", "Sorry, no", "<answer>?</answer>"] {
        let answers =
            lines([first].into_iter().chain(pairs[1..].iter().map(|pair| pair[1].as_str())));
        folder.pipe("check p --solutions - --stats s", answers).says("p:1: the stored").exits(1);
        assert_eq!(folder.json("s")["solutions_valid"], 4, "{first}");
    }
    let ran = folder.pipe("check p --solutions -", lines(pairs[1..].iter().map(|pair| &pair[1])));
    assert!(ran.err.starts_with("<stdin>: holds 4 solutions for 5 puzzles"), "{}", ran.err);
    ran.says("ninefold score").exits(1);
}

#[test]
fn very_wide_files_are_read() {
    for name in [|_| "note".to_owned(), |at: usize| format!("c{at}")] {
        let header: Vec<String> = (0..100_000).map(name).collect();
        let input = format!("puzzle,{}\n{PUZZLE}{}\n", header.join(","), ",ab".repeat(100_000));
        let object: Value =
            serde_json::from_str(&pipe("solve --to jsonl", input).exits(0)).unwrap();
        assert_eq!(
            (object.as_object().unwrap().len(), &object["solution"]),
            (100_003, &json!(SOLUTION))
        );
    }
}

#[test]
fn what_the_tools_of_a_format_accept_is_read() {
    let mut long = zstd::Encoder::new(Vec::new(), 1).unwrap();
    long.window_log(31).unwrap();
    writeln!(long, "{PUZZLE}").and_then(|()| long.flush()).unwrap();
    let mut long = long.finish().unwrap();
    assert_eq!(pipe("convert", &long).exits(0), lines([PUZZLE]));
    long[5] += 1 << 3;
    pipe("convert", &long).says("window over the limit of 2 GiB").exits(2);

    let mut padded = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    writeln!(padded, "{PUZZLE}").unwrap();
    let padded = [padded.finish().unwrap(), vec![0; 1000]].concat();
    assert_eq!(pipe("convert", padded.repeat(2)).exits(0), lines([PUZZLE; 2]));
    pipe("convert", [&padded[..], b"junk"].concat()).says("corrupt").exits(2);

    let from_excel = [b"note;p\n\x80 \x93a\x94;", PUZZLE.as_bytes()].concat();
    assert!(pipe("convert --to jsonl", from_excel).exits(0).starts_with("{\"note\":\"€ “a”\""));
}

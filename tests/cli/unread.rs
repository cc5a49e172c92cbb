//! Answers and records in places where detection does not expect them are still checked.

use serde_json::{Value, json};

use crate::common::solution;
use crate::harness::*;

/// Puzzles with their solutions, of which the last is that of the first puzzle.
fn pairs(count: usize) -> Vec<(String, String)> {
    let puzzles = some(count);
    let answer = |at: usize| solution(&puzzles[at % (count - 1)]).to_string();
    (0..count).map(|at| (puzzles[at].to_string(), answer(at))).collect()
}

/// The numbers of records, of wrong solutions and of malformed records.
#[track_caller]
fn counts(input: &str) -> [u64; 3] {
    let stats: Value = serde_json::from_str(&pipe("check --stats -", input).exits(1)).unwrap();
    ["records", "wrong_solution", "malformed"].map(|key| stats[key].as_u64().unwrap_or(0))
}

#[test]
fn a_chat_or_a_record_with_nested_copies_is_one_record() {
    let chat = |(puzzle, answer): (String, String)| json!({ "messages": [{ "content": format!("Solve {puzzle}?") }, { "content": answer }] });
    let nested = |(puzzle, answer): (String, String)| json!({ "prompt": [{ "content": format!("Solve {puzzle}") }], "a": { "b": answer }, "c": { "d": puzzle } });
    let chats: Vec<Value> = pairs(4).into_iter().map(chat).collect();
    for input in [lines(&chats), json!(chats).to_string(), lines(pairs(4).into_iter().map(nested))]
    {
        assert_eq!(counts(&input), [4, 1, 0], "{input}");
        assert_eq!(pipe("augment --seed 1", input).exits(0).lines().count(), 4);
    }
}

#[test]
fn an_answer_that_only_a_late_record_has_is_checked() {
    let puzzles = some(1100);
    let wrong = solution(&puzzles[0]).to_string();
    let spelled = wrong.chars().map(String::from).collect::<Vec<_>>();
    let with_last = |plain: fn(String) -> String, last: String| {
        lines(puzzles.iter().map(|puzzle| plain(puzzle.to_string())).chain([last]))
    };
    let nested = |puzzle| json!({ "data": { "puzzle": puzzle } }).to_string();
    let prompt = |text: String| json!({ "text": format!("Solve {text}") }).to_string();
    for input in [
        with_last(nested, json!({ "data": { "puzzle": PUZZLE, "solution": wrong } }).to_string()),
        with_last(prompt, prompt(format!("{PUZZLE} and get {}", &SOLUTION[1..]))),
        with_last(prompt, prompt(format!("{PUZZLE} and get {}", spelled.join(" & ")))),
        with_last(|puzzle| puzzle, format!("{PUZZLE} {}", spelled.join(" "))),
        with_last(|puzzle| puzzle, format!("{PUZZLE} {}", &SOLUTION[1..])),
    ] {
        assert_eq!(counts(&input), [1101, 1, 0], "{}", input.lines().last().unwrap());
    }
}

#[test]
fn a_line_of_a_pair_that_lacks_a_half_is_bad() {
    let good = format!("{PUZZLE} {SOLUTION}\n").repeat(3);
    assert_eq!(counts(&format!("{good}{SOLUTION}\n")), [4, 0, 1]);
    assert_eq!(counts(&format!("{good}{PUZZLE}\n{PUZZLE} {}\n", &SOLUTION[..30])), [5, 2, 0]);
    assert_eq!(
        counts(&format!("puzzle solution\n{PUZZLE} {PUZZLE}\n{PUZZLE} {PUZZLE}\n")),
        [2, 2, 0]
    );
    assert_eq!(counts(&format!("\"puzzle\" \"solution\"\n\"1\" \"{PUZZLE}\" NA\n")), [1, 1, 0]);
    assert_eq!(counts(&format!("puzzle|solution\n{PUZZLE}|{SOLUTION}\n-|-\n")), [2, 0, 1]);
}

#[test]
fn wrapped_solutions_are_paired_or_refused() {
    let keyed = pairs(4).into_iter().enumerate().map(|(id, pair)| (id.to_string(), json!(pair)));
    assert_eq!(counts(&Value::from_iter(keyed).to_string()), [4, 1, 0]);
    let (puzzles, answers): (Vec<_>, Vec<_>) = pairs(4)
        .into_iter()
        .map(|(puzzle, answer)| (json!({ "g": puzzle }), json!({ "g": answer })))
        .unzip();
    let damaged = json!({ "a": { "puzzle": PUZZLE }, "b": { "puzzle": "oops" } });
    assert_eq!(counts(&damaged.to_string()), [2, 0, 1]);
    pipe("check", json!({ "x": puzzles, "y": answers }).to_string())
        .says("cannot be paired")
        .exits(2);
    assert_eq!(
        counts(&json!({ "easy": [PUZZLE, PUZZLE], "hard": [&PUZZLE[..40]] }).to_string()),
        [3, 0, 1]
    );
}

#[test]
fn what_numpy_prints_what_r_writes_and_joined_lists_are_read() {
    let cells: Vec<String> = grid(PUZZLE).values().iter().map(u8::to_string).collect();
    let rows: Vec<String> = cells.chunks(9).map(|row| format!("[{}]", row.join(" "))).collect();
    let list = format!("{:#}\n", json!([{ "puzzle": PUZZLE }]));
    for input in [
        format!("[{}]\n", rows.join("\n ")).repeat(2),
        format!("{}\n", cells.join(",").replace('0', "NA")).repeat(2),
        list.repeat(2),
    ] {
        assert_eq!(pipe("convert --to lines", &input).exits(0), lines([PUZZLE; 2]), "{input}");
    }
}

#[test]
fn what_a_reader_would_pass_over_is_tested_for_a_grid() {
    let other = PUZZLE.replace('.', "O");
    for (input, words) in [
        (format!("{PUZZLE} 7.2{PUZZLE} 7.1\n{PUZZLE} 7.0\n"), "run together"),
        (format!("{PUZZLE} # one{PUZZLE} # two\n{PUZZLE}\n"), "run together"),
        (format!("{PUZZLE} 7.2{PUZZLE} 7.1\n").repeat(2), "run together"),
        (format!("{PUZZLE} {}\n", &SOLUTION[..50]).repeat(3), "found 50"),
        (format!("{PUZZLE}*\n"), "found 82"),
        (format!("nan\n{PUZZLE}\n"), "such as nan or null"),
        (format!("1 nan\n2 {PUZZLE}\n"), "such as nan or null"),
        (format!("nan,nan\n{PUZZLE},{SOLUTION}\n"), "such as nan or null"),
        (format!("{other}\n").repeat(50) + PUZZLE, "'O' for a blank"),
        (json!({ "easy": [PUZZLE], "hard": [other] }).to_string(), "'O' for a blank"),
        (json!({ "easy": [PUZZLE, PUZZLE], "hard": [null, null] }).to_string(), "malformed"),
    ] {
        pipe("check", input).says(words).exits(1);
    }
    let steps: Vec<usize> = (0..64).collect();
    pipe("check", json!([{ "cells": PUZZLE, "steps": steps }]).to_string()).exits(0);
    pipe("check", format!("puzzle,near\n{PUZZLE},{MULTIPLE}\n").repeat(2)).exits(0);
    pipe("check", format!("{PUZZLE} # was {other}\n").repeat(2)).exits(0);
}

#[test]
fn another_grid_in_a_field_of_a_few_records_stays_a_field() {
    for before in [2, 1100] {
        let notes = || vec![""; before].into_iter().chain([MULTIPLE, ""]);
        let objects = lines(notes().map(|note| json!({ "puzzle": PUZZLE, "variant": note })));
        let rows = lines(notes().map(|note| format!("{PUZZLE},{note}")));
        for input in [objects, format!("puzzle,variant\n{rows}")] {
            let out = pipe("convert --to lines", input).exits(0);
            assert_eq!(out, lines(vec![PUZZLE; before + 2]));
        }
    }
}

#[test]
fn an_answer_that_looks_like_a_map_of_regions_is_an_answer() {
    let map = "123456789".repeat(9);
    assert_eq!(counts(&format!("puzzle,solution\n{PUZZLE},{map}\n")), [1, 1, 0]);
    let rows = format!("puzzle,solution,mine\n{PUZZLE},{SOLUTION},{map}\n");
    let out = pipe("score --json --prediction-column mine", &rows).exits(0);
    let score: Value = serde_json::from_str(&out).unwrap();
    assert_eq!([&score["solved"], &score["unreadable"]], [0, 0]);
    let folder = Folder::new().with("p", lines([PUZZLE]));
    folder.pipe("score p --predictions -", &rows).says("\"mine\"").exits(2);
}

#[test]
fn a_column_that_starts_late_is_not_graded_in_place_of_another() {
    let folder = Folder::new().with("p", lines(vec![PUZZLE; 1101]));
    let score = |flags: &str, answers: &str| {
        folder.pipe(&format!("score p --predictions - --json {flags}"), answers)
    };
    let solved = |ran: Ran| serde_json::from_str::<Value>(&ran.exits(0)).unwrap()["solved"].clone();
    let last = json!({ "output": SOLUTION, "prediction": SOLUTION }).to_string();
    let answers = lines(vec![json!({ "output": SOLUTION }); 1100]) + &last;
    score("", &answers).says("but so could \"prediction\"").exits(2);
    assert_eq!(solved(score("--prediction-column output", &answers)), 1101);
    assert_eq!(solved(score("", &answers.replacen('{', "{\"prediction\":null,", 1))), 1);

    let empty_lists = lines(vec![json!({ "output": SOLUTION, "solutions": [] }); 1101]);
    assert_eq!(solved(score("", &empty_lists)), 1101);

    let last = json!({ "prediction": PUZZLE, "solution": SOLUTION }).to_string();
    let objects = lines(vec![json!({ "prediction": PUZZLE }); 1100]) + &last;
    let rows = format!("{PUZZLE},\n").repeat(1100);
    for answers in [objects, format!("prediction,solution\n{rows}{PUZZLE},{SOLUTION}\n")] {
        assert_eq!(solved(score("", &answers)), 0);
    }
}

#[test]
fn a_wrapper_beyond_the_sample_may_have_a_record_on_each_line() {
    let record = json!({ "puzzle": PUZZLE, "note": "n".repeat(4000) }).to_string();
    let text = format!("{{\"data\":[\n{}\n]}}\n", vec![record; 600].join(",\n"));
    assert_eq!(pipe("convert --to lines", text).exits(0), lines([PUZZLE; 600]));
}

#[test]
fn a_solution_may_come_before_its_puzzle() {
    let halves = pairs(5).into_iter().flat_map(|(puzzle, answer)| [answer, puzzle]);
    assert_eq!(counts(&lines(halves)), [5, 1, 0]);
}

#[test]
fn quotes_after_a_backslash_are_read_or_named() {
    let input = format!("note,puzzle\n\"say \\\"a, b\\\"\",{PUZZLE}\n");
    let object: Value = serde_json::from_str(&pipe("convert --to jsonl", &input).exits(0)).unwrap();
    assert_eq!(object, json!({ "note": "say \"a, b\"", "puzzle": PUZZLE }));
    pipe("check", format!("{input}\"5\\\", tall\",{PUZZLE}\na,{PUZZLE}\n")).says("Spark").exits(1);
}

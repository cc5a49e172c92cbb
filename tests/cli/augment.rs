use std::collections::BTreeSet;

use crate::harness::*;

#[test]
fn every_grid_in_a_record_is_transformed_alike() {
    let cells =
        |grid: &str| grid.replace('.', "0").chars().map(String::from).collect::<Vec<_>>().join(",");
    for (input, layout) in [
        (format!("note,p,s\n\"a, b\",{PUZZLE},{SOLUTION}\n"), "csv"),
        (format!("{{\"p\":[{}],\"s\":\"{SOLUTION}\"}}\n", cells(PUZZLE)), "jsonl"),
        (format!("{},{}\n", cells(PUZZLE), cells(SOLUTION)), "csv"),
        (format!("{PUZZLE} {SOLUTION}\n"), "pairs"),
        (format!("{PUZZLE} {SOLUTION}\n"), "csv"),
    ] {
        let folder = Folder::new().with(
            "out",
            pipe(&format!("augment --copies 20 --seed 1 --to {layout}"), &input).exits(0),
        );
        folder.run("check out --stats s").exits(0);
        assert_eq!(folder.json("s")["solutions_valid"], 20, "{input}");
        assert_eq!(
            folder.run("convert out --to lines").exits(0).lines().collect::<BTreeSet<_>>().len(),
            20
        );
        assert_eq!(folder.run("dedup out --to lines").exits(0).lines().count(), 1);
    }
}

#[test]
fn other_fields_stay_and_a_malformed_record_comes_once() {
    let out = pipe("augment --copies 2", format!("id,p\n\"a, b\",{PUZZLE}\nc,junk\n"))
        .says("--seed")
        .exits(1);
    assert_eq!(column(&out, "id"), ["a, b", "a, b", "c"]);
}

#[test]
fn a_seed_fixes_the_bytes() {
    let folder = Folder::new().with("in", lines(some(40)));
    let first = folder.run("augment in --copies 3 --seed 5 -j1").exits(0);
    assert_eq!(
        folder.pipe("augment --copies 3 --seed 5 -j3 --chunk-size 200", folder.read("in")).exits(0),
        first
    );
    assert_ne!(folder.run("augment in --copies 3 --seed 6").exits(0), first);
}

#[test]
fn copies_keep_the_rules_and_follow_their_original() {
    for rules in ["diagonal", "windoku", "anti-knight", "diagonal,anti-king"] {
        let run = |command: &str, input: &str| pipe(&format!("{command} --rules {rules}"), input);
        let puzzles = run("generate -n 3 --seed 1", "").exits(0);
        let copies = run("augment --copies 9 --seed 1 --keep-original", &puzzles).exits(0);
        assert_eq!(lines(copies.lines().step_by(10)), puzzles);
        assert_eq!(copies.lines().collect::<BTreeSet<_>>().len(), 30);
        run("check --minimal", &copies).exits(0);
        assert_eq!(run("dedup", &copies).exits(0), puzzles);
        let shuffled = pipe("augment --seed 1", &puzzles).exits(0);
        assert_eq!(run("dedup", &(puzzles + &shuffled)).exits(0).lines().count(), 6);
    }
}

#[test]
fn more_copies_than_fit_one_table_are_all_written_once() {
    let out = pipe("augment --copies 1500 --seed 1 --keep-original", lines(some(2))).exits(0);
    assert_eq!((out.lines().count(), out.lines().collect::<BTreeSet<_>>().len()), (3002, 3002));
}

#[test]
fn a_field_that_may_go_stale_stays_and_is_named_once() {
    let from_zero: String = SOLUTION.bytes().map(|digit| char::from(digit - 1)).collect();
    let mask: String = PUZZLE.chars().map(|cell| if cell == '.' { 'F' } else { 'T' }).collect();
    let rows: Vec<&str> = (0..9).map(|row| &SOLUTION[9 * row..][..9]).collect();
    for (command, names, fields) in [
        ("augment --seed 1", "label", from_zero),
        ("augment --seed 1", "mask", mask),
        ("convert --canonical", "a,b,c,d,e,f,g,h,i", rows.join(",")),
        ("augment --seed 1", "trace", "first r1c2=6".into()),
        ("minimize --seed 1", "rating", "7.2".into()),
    ] {
        let puzzle = if command.starts_with("minimize") { SOLUTION } else { PUZZLE };
        let input = format!("puzzle,{names}\n{}", format!("{puzzle},{fields}\n").repeat(3));
        let ran = pipe(&format!("{command} -q"), input);
        let named = format!("the field \"{}\"", names.split(',').next().unwrap());
        assert_eq!((ran.err.lines().count(), ran.err.contains(&named)), (1, true), "{}", ran.err);
        let out = ran.exits(0);
        let rows: Vec<_> = out.lines().skip(1).map(|row| row.split_once(',').unwrap()).collect();
        assert_eq!(rows.len(), 3, "{out}");
        for (changed, rest) in rows {
            assert_ne!(changed, puzzle);
            assert_eq!(rest.strip_suffix(",ok").unwrap_or(rest), fields);
        }
    }
    let plain = format!("id,puzzle,solution,rating\n7,{PUZZLE},{SOLUTION},7.2\n");
    assert_eq!(pipe("augment -q --seed 1", plain).err, "");
}

#[test]
fn a_grid_whose_cells_are_escaped_in_json_changes_with_the_puzzle() {
    let record = |solution: &str| format!(r#"{{"puzzle":"{PUZZLE}","solution":"{solution}"}}"#);
    let escaped: String = SOLUTION.bytes().map(|cell| format!("\\u{cell:04x}")).collect();
    let [plain, escaped] =
        [SOLUTION, &escaped].map(|solution| pipe("augment --seed 1", record(solution)).exits(0));
    assert!(plain.contains("solution") && !plain.contains(SOLUTION));
    assert_eq!(escaped, plain);
}

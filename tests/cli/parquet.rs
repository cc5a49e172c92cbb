//! Parquet, in and out. `tests/python` compares it with pyarrow's.

use std::fs::{self, File};
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::{Int8Type, Int32Type, Int64Type};
use arrow_array::{
    ArrayRef, DictionaryArray, Int32Array, ListArray, RecordBatch, RecordBatchReader, StringArray,
    StructArray,
};
use arrow_schema::DataType;
use ninefold::Grid;
use parquet::arrow::ArrowWriter;
use parquet::arrow::arrow_reader::ParquetRecordBatchReader;
use parquet::file::properties::WriterProperties;

use crate::harness::{CONFLICT, Folder, PUZZLE, SOLUTION, column, grid, lines, some};

fn file(columns: &[(&str, ArrayRef)]) -> Vec<u8> {
    let rows = RecordBatch::try_from_iter(columns.iter().cloned()).unwrap();
    let properties = WriterProperties::builder().set_max_row_group_row_count(Some(70)).build();
    let mut writer = ArrowWriter::try_new(Vec::new(), rows.schema(), Some(properties)).unwrap();
    writer.write(&rows).unwrap();
    writer.into_inner().unwrap()
}

fn read(folder: &Folder, name: &str) -> RecordBatch {
    let file = File::open(folder.path(name)).unwrap();
    let mut reader = ParquetRecordBatchReader::try_new(file, 1 << 16).unwrap();
    reader.next().map_or_else(|| RecordBatch::new_empty(reader.schema()), Result::unwrap)
}

fn strings<T: ToString>(items: impl IntoIterator<Item = T>) -> ArrayRef {
    Arc::new(StringArray::from_iter_values(items.into_iter().map(|item| item.to_string())))
}

fn lists(rows: impl IntoIterator<Item = Vec<i8>>) -> ArrayRef {
    let rows = rows.into_iter().map(|row| Some(row.into_iter().map(Some)));
    Arc::new(ListArray::from_iter_primitive::<Int8Type, _, _>(rows))
}

fn numbers(grid: &Grid) -> Vec<i8> {
    grid.values().iter().map(|&value| value as i8).collect()
}

fn texts<'a>(rows: &'a RecordBatch, name: &str) -> Vec<Option<&'a str>> {
    rows[name].as_string::<i32>().iter().collect()
}

/// A good row, a null and a conflict.
fn mixed() -> Folder {
    let source: DictionaryArray<Int32Type> = ["a", "b", "a"].into_iter().collect();
    let puzzles = StringArray::from(vec![Some(PUZZLE), None, Some(CONFLICT)]);
    let columns: [(&str, ArrayRef); 4] = [
        ("id", Arc::new(Int32Array::from(vec![7, 8, 9]))),
        ("question", Arc::new(puzzles)),
        ("source", Arc::new(source)),
        ("tags", lists([vec![1, 2], vec![], vec![3]])),
    ];
    Folder::new().with("in", file(&columns))
}

#[test]
fn columns_keep_their_types_and_results_have_theirs() {
    let folder = mixed();
    let input = read(&folder, "in");
    for (args, name, kind) in [
        ("solve in -o out", "solution", DataType::Utf8),
        ("count in -o out", "solutions", DataType::Int64),
        ("rate in -o out", "rating", DataType::Float64),
        ("check in --annotate out", "clues", DataType::Int64),
    ] {
        folder.run(args).says("in:2").exits(1);
        let out = read(&folder, "out");
        assert_eq!(out.columns()[..4], *input.columns(), "{args}");
        assert_eq!(*out[name].data_type(), kind);
        assert!(out[name].is_valid(0) && out[name].is_null(1), "{args}");
    }
    folder.run("count in -o out").exits(1);
    let counts = read(&folder, "out")["solutions"].as_primitive::<Int64Type>().clone();
    assert_eq!(counts.iter().collect::<Vec<_>>(), [Some(1), None, Some(0)]);
}

#[test]
fn copies_keep_the_schema() {
    let folder = mixed();
    let input = read(&folder, "in");
    folder.run("check in --keep good --reject bad").exits(1);
    assert_eq!(read(&folder, "good"), input.slice(0, 1));
    assert_eq!(read(&folder, "bad"), input.slice(1, 2));
    folder.run("dedup good good -o once").exits(0);
    assert_eq!(read(&folder, "once"), input.slice(0, 1));
    folder.run("dedup good --against good -o none").exits(0);
    assert_eq!(read(&folder, "none").schema(), input.schema());
    assert_eq!(folder.run("convert none --to csv").exits(0), "id,question,source,tags\n");
}

#[test]
fn fields_pass_to_text_and_back() {
    let folder = mixed();
    let json = folder.run("convert in --to jsonl").exits(1);
    let start = format!(r#"{{"id":7,"question":"{PUZZLE}","source":"a","tags":[1,2],"#);
    assert!(json.starts_with(&start), "{json}");
    folder.run("solve in -o out.csv").exits(1);
    assert_eq!(column(&folder.read("out.csv"), "tags"), ["[1,2]", "[]", "[3]"]);
    folder.run("convert out.csv -o back.parquet").exits(1);
    assert_eq!(folder.run("convert back.parquet --to csv").exits(1), folder.read("out.csv"));
    folder.pipe("solve -o json.parquet", json).exits(1);
    let rows = read(&folder, "json.parquet");
    assert_eq!(texts(&rows, "question"), [Some(PUZZLE), None, Some(CONFLICT)]);
    assert_eq!(texts(&rows, "solution"), [Some(SOLUTION), None, None]);
}

#[test]
fn a_field_without_a_column_is_not_dropped() {
    let plain = format!("{{\"puzzle\":\"{PUZZLE}\"}}\n").repeat(2000);
    let json = format!("{plain}{{\"puzzle\":\"{PUZZLE}\",\"note\":1}}\n");
    Folder::new().pipe("convert -o out.parquet", json).says(":2001").says("note").exits(2);
}

#[test]
fn every_grid_of_a_row_is_transformed_alike() {
    let mask = numbers(&grid(PUZZLE)).iter().map(|&value| value.min(1)).collect();
    let prompt = StructArray::try_from(vec![("text", strings([format!("Solve {PUZZLE} now")]))]);
    let columns = [
        ("puzzle", strings([PUZZLE])),
        ("solution", lists([numbers(&grid(SOLUTION))])),
        ("mask", lists([mask])),
        ("prompt", Arc::new(prompt.unwrap())),
    ];
    let folder = Folder::new().with("in", file(&columns));
    for command in ["augment --seed 1", "convert --canonical"] {
        folder.run(&format!("{command} in -o out")).exits(0);
        folder.run("check out").exits(0);
        let out = read(&folder, "out");
        assert_eq!(out.schema(), read(&folder, "in").schema());
        let puzzle = texts(&out, "puzzle")[0].unwrap();
        assert_ne!(puzzle, PUZZLE);
        let mask = numbers(&grid(puzzle)).iter().map(|&value| value.min(1)).collect();
        assert_eq!(&out["mask"], &lists([mask]));
        assert_eq!(out["prompt"].as_struct().column(0), &strings([format!("Solve {puzzle} now")]));
        let direct = folder.run(&format!("{command} in --to jsonl")).exits(0);
        assert!(direct.contains(puzzle), "{direct}");
        assert_eq!(direct, folder.run("convert out --to jsonl").exits(0));
    }
}

#[test]
fn a_bad_list_spoils_its_record_alone() {
    let good = numbers(&grid(PUZZLE));
    let rows = [good.clone(), good[1..].to_vec(), [&[12], &good[1..]].concat(), good];
    let folder = Folder::new().with("in", file(&[("grid", lists(rows))]));
    let out = folder.run("solve in --to lines").says("found 80").says("r1c1").exits(1);
    assert_eq!(out, lines([SOLUTION, "invalid", "invalid", SOLUTION]));
}

#[test]
fn the_bytes_do_not_depend_on_threads_chunks_or_pipes() {
    let puzzles: Vec<Grid> = some(100).into_iter().cycle().take(1500).collect();
    let input = file(&[("id", strings(0..1500)), ("puzzle", strings(&puzzles))]);
    let folder = Folder::new().with("in", &input);
    let written = |args: &str| {
        folder.pipe(&format!("augment --seed 3 -o out {args}"), &input).exits(0);
        fs::read(folder.path("out")).unwrap()
    };
    let expected = written("in -j1");
    assert_eq!(read(&folder, "out").num_rows(), 1500);
    assert!(written("in -j3 --chunk-size 3000") == expected);
    assert!(written("-") == expected);
    let shard = |k| folder.run(&format!("convert in --to csv --shard {k}/4")).exits(0);
    let rows = puzzles.iter().enumerate().map(|(id, puzzle)| format!("{id},{puzzle}"));
    assert_eq!([1, 2, 3, 4].map(shard).concat(), format!("id,puzzle\n{}", lines(rows)));
}

#[test]
fn it_serves_as_solutions_and_predictions() {
    let answers = strings([format!("Given {PUZZLE}, it is {SOLUTION}."), "?".into(), "".into()]);
    let folder = mixed().with("answers", file(&[("reply", answers)]));
    folder.run("check in --solutions answers --stats stats").exits(1);
    assert_eq!(folder.json("stats")["solutions_valid"], 1);
    for (by, group) in [("source", "a"), ("id", "7")] {
        let out = folder.run(&format!("score in --predictions answers --by {by} --json")).exits(1);
        let scores: serde_json::Value = serde_json::from_str(&out).unwrap();
        assert_eq!(scores["groups"][group]["solved"], 1);
    }
}

#[test]
fn damage_never_panics() {
    let folder = mixed();
    let good = fs::read(folder.path("in")).unwrap();
    folder.pipe("solve -o out", &good[..good.len() - 9]).says("truncated").exits(2);
    for at in (4..good.len()).step_by(13) {
        let mut bad = good.clone();
        bad[at] ^= 0xff;
        let ran = folder.pipe("solve -o out", bad);
        assert!(matches!(ran.code, Some(0..=2)) && !ran.err.contains("panic"), "{at}: {}", ran.err);
    }
}

#[test]
fn a_page_that_claims_a_huge_size_is_refused() {
    let good = fs::read(mixed().path("in")).unwrap();
    // The first page is a dictionary. Its header has its size at byte 7 and its entries at byte 12.
    assert_eq!([good[7], good[12]], [2 * 12, 2 * 3]);
    for at in [7, 12] {
        let mut bad = good.clone();
        bad.splice(at..=at, [0xfe, 0xff, 0xff, 0xff, 0x0f]);
        Folder::new().pipe("check", bad).says("claims more").exits(2);
    }
}

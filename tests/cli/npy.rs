//! NumPy arrays, in and out. `tests/python` compares them with NumPy's own.

use std::fs;

use ninefold::{Grid, Run};

use crate::harness::{
    CONFLICT, Folder, MULTIPLE, PUZZLE, SOLUTION, column, grid, lines, pipe, some,
};

/// An npy file as NumPy writes it.
fn file(descr: &str, is_fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let text = format!("{{'descr': {descr}, 'fortran_order': {order}, 'shape': {shape}, }}");
    let text = format!("{text:117}\n");
    [b"\x93NUMPY\x01\x00", &(text.len() as u16).to_le_bytes()[..], text.as_bytes(), data].concat()
}

fn values(grids: &[Grid], offset: u8) -> Vec<u8> {
    grids.iter().flat_map(Grid::values).map(|value| value + offset).collect()
}

fn of_bytes(values: &[u8]) -> Vec<u8> {
    file("'|u1'", false, &format!("({}, 81)", values.len() / 81), values)
}

fn of_squares(values: &[u8]) -> Vec<u8> {
    let data: Vec<u8> = values.iter().flat_map(|&value| i32::from(value).to_be_bytes()).collect();
    file("'>i4'", false, &format!("({}, 9, 9)", values.len() / 81), &data)
}

fn bytes(folder: &Folder, name: &str) -> Vec<u8> {
    fs::read(folder.path(name)).unwrap()
}

#[test]
fn every_type_and_order_reads_alike() {
    let puzzles = some(50);
    let cells = values(&puzzles, 0);
    let floats: Vec<u8> = cells.iter().flat_map(|&cell| f64::from(cell).to_le_bytes()).collect();
    let by_cell = |cell: fn(usize) -> usize| -> Vec<u8> {
        (0..81).flat_map(|at| puzzles.iter().map(move |grid| grid.values()[cell(at)])).collect()
    };
    for array in [
        of_bytes(&cells),
        of_squares(&cells),
        file("'<f8'", false, "(50, 81)", &floats),
        file("'|i1'", true, "(50, 81)", &by_cell(|at| at)),
        file("'|u1'", true, "(50, 9, 9)", &by_cell(|at| at % 9 * 9 + at / 9)),
    ] {
        let folder = Folder::new().with("in", &array);
        for args in ["in", "in --no-mmap", "in --chunk-size 700 -j3", "--chunk-size 1"] {
            let out = folder.pipe(&format!("convert --to lines {args}"), &array).exits(0);
            assert_eq!(out, lines(&puzzles), "{args}");
        }
        let shard = |k| folder.run(&format!("convert in --to csv --shard {k}/3")).exits(0);
        assert_eq!([1, 2, 3].map(shard).concat(), format!("puzzle\n{}", lines(&puzzles)));
    }
}

#[test]
fn a_failed_record_is_a_row_of_zeros() {
    let folder = Folder::new();
    folder.pipe("solve --offset 1 -o out.npy", lines([PUZZLE, CONFLICT, PUZZLE])).exits(1);
    let solution = values(&[grid(SOLUTION)], 1);
    assert_eq!(bytes(&folder, "out.npy"), of_bytes(&[&solution[..], &[0; 81], &solution].concat()));
    folder.run("check out.npy --offset 1").says("out.npy:2").exits(1);
}

#[test]
fn a_bad_value_spoils_its_record_alone() {
    let mut cells = values(&some(3), 0);
    cells[81 + 10] = 10;
    let folder = Folder::new().with("in.npy", of_squares(&cells));
    let ran = folder.run("check in.npy --keep good.npy --reject bad.npy");
    ran.says("in.npy:2").says("r2c2").exits(1);
    assert_eq!(bytes(&folder, "good.npy"), of_squares(&[&cells[..81], &cells[162..]].concat()));
    assert_eq!(bytes(&folder, "bad.npy"), of_squares(&cells[81..162]));
}

#[test]
fn shifted_values_need_the_offset() {
    let folder = Folder::new()
        .with("in.txt", lines([PUZZLE, PUZZLE]))
        .with("in.npy", of_bytes(&values(&[grid(PUZZLE); 2], 1)))
        .with("out.npy", of_bytes(&[values(&[grid(SOLUTION)], 1), vec![0; 81]].concat()));
    for (args, code) in [
        ("solve in.npy", 0),
        ("dedup in.txt --against in.npy", 0),
        ("check in.txt --solutions out.npy", 1),
        ("score in.txt --predictions out.npy", 0),
    ] {
        folder.run(args).says("--offset 1").exits(2);
        folder.run(&format!("{args} --offset 1")).exits(code);
    }
    folder.run("generate --offset 247 -o new.npy").says("246").exits(2);
    let records = Run::new(folder.path("in.npy")).offset(1).records();
    let read: Vec<_> = records.map(|record| record.unwrap().puzzle().unwrap()).collect();
    assert_eq!(read, [grid(PUZZLE); 2]);
}

#[test]
fn a_file_that_is_not_an_array_of_grids_is_refused_with_the_cause() {
    let good = of_bytes(&values(&some(3), 0));
    for (array, cause) in [
        (good[..7].to_vec(), "truncated"),
        (good[..60].to_vec(), "truncated"),
        (good[..300].to_vec(), "truncated"),
        ([&good[..], &good].concat(), "more data"),
        (b"\x93NUMPY\x02\x00\xff\xff\xff\xff{".to_vec(), "4294967295 bytes"),
        (b"\x93NUMPY\x09\x00\x10\x00{}{}".to_vec(), "version 9.0"),
        (file("'|u1'", false, "(1000000000000, 81)", &[0; 81]), "truncated"),
        (file("'|u1'", true, "(1000000000000, 81)", &[0; 81]), "truncated"),
        (file("'<i8'", false, "(18446744073709551615, 81)", &[]), "shape"),
        (file("'|u1'", false, "(-1, 81)", &[]), "negative"),
        (file("'|u1'", false, &"(".repeat(90), &[]), "brackets"),
        (file("'|u1'", false, "(2, 80)", &[0; 160]), "(2, 80)"),
        (file("'|O'", false, "(2,)", &[]), "objects"),
        (file("'|b1'", false, "(1, 81)", &[0; 81]), "booleans"),
        (file("[('a', '|u1')]", false, "(1, 81)", &[0; 81]), "structured"),
    ] {
        let folder = Folder::new().with("in.npy", &array);
        folder.run("solve in.npy -o out.npy").says(cause).exits(2);
        folder.pipe("solve -o out.npy", &array).says(cause).exits(2);
        assert_eq!(folder.names(), ["in.npy"]);
    }
}

#[test]
fn counts_and_ratings_are_arrays_of_numbers() {
    let folder = Folder::new().with("in", lines([PUZZLE, MULTIPLE]));
    folder.run("count in --limit 5 -o counts.npy").exits(0);
    let counts = [1u64, 5].map(u64::to_le_bytes).concat();
    assert_eq!(bytes(&folder, "counts.npy"), file("'<u8'", false, "(2,)", &counts));
    folder.run("rate in -o ratings.npy").exits(1);
    let rating = column(&folder.run("rate in").exits(1), "rating")[0].parse().unwrap();
    let ratings = [rating, f64::NAN].map(f64::to_le_bytes).concat();
    assert_eq!(bytes(&folder, "ratings.npy"), file("'<f8'", false, "(2,)", &ratings));
}

#[test]
fn the_name_of_an_output_chooses_between_binary_and_text() {
    let folder = Folder::new().with("in.npy", of_bytes(&values(&[grid(PUZZLE)], 0)));
    folder.run("solve in.npy -o out").exits(0);
    assert_eq!(bytes(&folder, "out"), of_bytes(&values(&[grid(SOLUTION)], 0)));
    folder.run("solve in.npy -o out.txt").exits(0);
    assert_eq!(folder.read("out.txt"), lines([SOLUTION]));
    folder.run("dedup in.npy -o out.csv").exits(0);
    assert_eq!(folder.read("out.csv"), lines(["puzzle", PUZZLE]));
    folder.run("solve in.npy -o out.npy.gz").exits(0);
    assert_eq!(folder.run("convert out.npy.gz --to lines").exits(0), lines([SOLUTION]));
    folder.run("solve in.npy --to csv -o out.npy").says("--to").exits(2);
    folder.run("check in.npy --annotate out.npy").says("verdicts").exits(2);
    folder.run("check in.npy --report out.npy").says("text").exits(2);
    folder.run("check in.npy --column 1").says("no columns").exits(2);
}

#[test]
fn each_shard_writes_a_whole_array() {
    let puzzles = some(10);
    let folder = Folder::new().with("in.txt", lines(&puzzles));
    folder.run("convert in.txt --shard 2/2 -o half.npy").exits(0);
    assert_eq!(bytes(&folder, "half.npy"), of_bytes(&values(&puzzles[5..], 0)));
}

#[test]
fn an_array_may_be_empty() {
    let folder = Folder::new();
    folder.pipe("solve -o out.npy", "").exits(0);
    assert_eq!(bytes(&folder, "out.npy"), of_bytes(&[]));
    assert_eq!(pipe("solve --to lines", of_bytes(&[])).exits(0), "");
}

#[cfg(not(feature = "parquet"))]
#[test]
fn parquet_needs_its_feature() {
    pipe("solve", b"PAR1\x15\x04").says("--features parquet").exits(2);
    pipe("solve -o out.parquet", PUZZLE).says("--features parquet").exits(2);
}

/// The cells of the puzzles and then the solution of each, or the other way round.
fn pairs(is_puzzle_first: bool) -> Vec<u8> {
    let pair = if is_puzzle_first { [PUZZLE, SOLUTION] } else { [SOLUTION, PUZZLE] };
    values(&pair.map(grid), 0).repeat(2)
}

#[test]
fn an_array_of_pairs_holds_stored_solutions() {
    let cells = pairs(true);
    let place = |at: usize| at % 2 * 162 + at / 2 % 2 * 81 + at / 4 % 9 * 9 + at / 36;
    let fortran: Vec<u8> = (0..cells.len()).map(|at| cells[place(at)]).collect();
    let row = format!("{PUZZLE},{SOLUTION}");
    for array in [
        file("'|u1'", false, "(2, 2, 81)", &cells),
        file("'|i1'", false, "(2, 2, 9, 9)", &pairs(false)),
        file("'|u1'", true, "(2, 2, 9, 9)", &fortran),
    ] {
        let folder = Folder::new().with("in.npy", array);
        assert_eq!(folder.run("convert in.npy --to pairs").exits(0), lines([&row, &row]));
        let csv = folder.run("convert in.npy --to csv").exits(0);
        assert_eq!(csv, lines(["puzzle,solution", &row, &row]));
        folder.run("augment in.npy --seed 1 -o more.npy").exits(0);
        folder.run("check more.npy --stats stats.json").exits(0);
        assert_eq!(folder.json("stats.json")["solutions_valid"], 2);
    }
    let mut wrong = cells;
    wrong.swap(243, 244);
    pipe("check", file("'|u1'", false, "(2, 2, 81)", &wrong)).says(":2: in the stored").exits(1);
}

#[test]
fn a_row_of_zeros_gets_one_warning() {
    let zeros = of_bytes(&values(&[grid(PUZZLE), Grid::EMPTY, Grid::EMPTY], 0));
    let ran = pipe("convert -q --to lines --chunk-size 1", zeros);
    assert_eq!(ran.err.matches("failed in an earlier run").count(), 1, "{}", ran.err);
    ran.exits(0);
    pipe("convert -q --to lines", of_bytes(&values(&some(3), 0))).ends_silently();
}

#[test]
fn arrays_have_every_size() {
    let folder = Folder::new();
    folder.run("generate -n 5 --size 6 --seed 1 --offset 1 -o in.npy").exits(0);
    folder.run("solve in.npy --offset 1 -o out.npy").exits(0);
    folder.run("check in.npy --offset 1 --minimal --solutions out.npy --stats stats.json").exits(0);
    let stats = folder.json("stats.json");
    assert_eq!([&stats["size"], &stats["solutions_valid"]], [6, 5]);
    assert_eq!(stats["box"], "2x3");
    folder.run("check in.npy").says("up to 7, with no 0").exits(2);
    folder.run("check in.npy --offset 1 --size 4").says("6x6").exits(1);

    let mut cells = [0; 2 * 256];
    (cells[0], cells[256 + 17]) = (16, 17);
    let large = file("'|u1'", false, "(2, 16, 16)", &cells);
    pipe("convert --to lines", &large)
        .says(":2: the value at r2c2 is not a whole number from 0 to 16")
        .exits(1);
    pipe("convert --to lines --offset 240", &large).says("at most 239").exits(2);
    pipe("convert", file("'|u1'", false, "(1, 49)", &[0; 49])).says("shape (1, 49)").exits(2);
}

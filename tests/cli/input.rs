use crate::harness::*;

#[track_caller]
fn assert_reads(input: impl AsRef<[u8]>, flags: &str, puzzles: &[&str]) {
    assert_eq!(pipe(&format!("convert --to lines {flags}"), input).exits(0), lines(puzzles));
}

#[test]
fn encodings_are_recognised_by_content() {
    let text = format!("\u{feff}nom;grille\r\nZoë;{PUZZLE}\r\n");
    let wide =
        |to_bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(to_bytes).collect::<Vec<u8>>();
    let latin1 = [b"nom;grille\r\nZo\xeb;", PUZZLE.as_bytes()].concat();
    for input in [text.clone().into_bytes(), wide(u16::to_le_bytes), wide(u16::to_be_bytes), latin1]
    {
        let out = Folder::new().with("in", input).run("convert in --to jsonl").exits(0);
        assert_eq!(
            out,
            format!("{{\"nom\":\"Zoë\",\"grille\":\"{PUZZLE}\",\"puzzle\":\"{PUZZLE}\"}}\n")
        );
    }
}

#[test]
fn compression_goes_both_ways_and_damage_is_never_a_short_success() {
    let puzzles = lines(some(2000));
    for name in ["out.gz", "out.zst"] {
        let folder = Folder::new();
        folder.pipe(&format!("convert -o {name}"), &puzzles).exits(0);
        let packed = std::fs::read(folder.path(name)).unwrap();
        assert!(packed.len() < puzzles.len() / 2);
        assert_eq!(pipe("convert", [&packed[..], &packed].concat()).exits(0), puzzles.repeat(2));

        let mut flipped = packed.clone();
        flipped[packed.len() / 2] ^= 0x10;
        for damaged in
            [&packed[..packed.len() - 1], &packed[..packed.len() / 2], &packed[..9], &flipped]
        {
            pipe("convert", damaged).says("truncated or corrupt").exits(2);
        }
    }
}

#[test]
fn columns_are_found_by_content_or_named() {
    let input = format!("solution,puzzle,other\n{PUZZLE},{SOLUTION},{MULTIPLE}\n");
    pipe("solve", &input)
        .says("\"solution\" (column 1)")
        .says("\"other\" (column 3)")
        .says("--column")
        .exits(2);
    assert_reads(&input, "--column OTHER", &[MULTIPLE]);
    assert_reads(&input, "--column 2", &[SOLUTION]);
    pipe("solve --column absent", &input).says("\"absent\"").exits(2);
    assert_reads(format!("puzzle,answer\n{SOLUTION},{PUZZLE}\n"), "", &[PUZZLE]);
    assert_reads(format!("id,grid\n1,{SOLUTION}\n"), "", &[SOLUTION]);
    assert_reads(format!("{SOLUTION} {PUZZLE}\n"), "", &[PUZZLE]);
    assert_reads(
        format!("#,grid\n#1,{PUZZLE}\n# a comment\n#2,{MULTIPLE}\n"),
        "",
        &[PUZZLE, MULTIPLE],
    );
}

#[test]
fn a_damaged_puzzle_is_not_replaced_by_its_solution() {
    let zeros = PUZZLE.replace('.', "0");
    for delimiter in [",", " "] {
        for damaged in [zeros.trim_start_matches('0'), "3.85E+66"] {
            let input =
                lines([damaged, &zeros].map(|puzzle| format!("{puzzle}{delimiter}{SOLUTION}")));
            assert_eq!(
                pipe("convert --to lines", input).says(":1: ").says("leading zeros").exits(1),
                lines(["invalid", PUZZLE])
            );
        }
    }
    assert_eq!(
        pipe("convert --to lines", format!("q,a\n4.3E+78,{SOLUTION}\n")).exits(1),
        "invalid\n"
    );
}

#[test]
fn titles_are_counted_but_a_failure_line_is_a_record() {
    assert_eq!(
        pipe("solve", lines(["My list", "2nd edition", PUZZLE, "end"]))
            .says("2 title lines skipped")
            .exits(0),
        lines([SOLUTION])
    );
    assert_eq!(
        pipe("solve", lines(["no solution", PUZZLE])).exits(1),
        lines(["invalid", SOLUTION])
    );
    assert_eq!(pipe("solve", lines([PUZZLE]) + &"1\n".repeat(100)).exits(1).lines().count(), 101);
}

#[test]
fn a_wrong_count_is_reported_and_every_record_still_processed() {
    let ran = pipe("solve", lines(["3", PUZZLE, PUZZLE])).says("declares 3 puzzles but holds 2");
    assert_eq!(ran.exits(1), format!("2\n{PUZZLE},{SOLUTION}\n{PUZZLE},{SOLUTION}\n"));
}

#[test]
fn a_blank_is_never_written_as_one_of_the_digits() {
    let cells: Vec<String> = PUZZLE.replace('.', "0").chars().map(String::from).collect();
    let shift = |cell: char| if cell == '.' { cell } else { char::from(cell as u8 - 1) };
    let shifted: String = PUZZLE.chars().map(shift).collect();
    for layout in ["gfg-line", "csv"] {
        let args = format!("convert --write-symbols 012345678 --to {layout}");
        let out = pipe(&args, lines([cells.join(",")])).exits(0);
        assert!(out.replace([' ', ',', '\n'], "").ends_with(&shifted), "{out}");
    }
}

#[test]
fn several_files_share_one_header() {
    let row = format!("1,{PUZZLE}\n");
    let folder = Folder::new()
        .with("a", format!("id,p\n{row}"))
        .with("b", format!("n,p\n{row}"))
        .with("c", PUZZLE)
        .with("none", "");
    assert_eq!(folder.run("convert none a none a").exits(0), format!("id,p\n{row}{row}"));
    assert_eq!(folder.pipe("solve c a - b", PUZZLE).exits(0), lines([SOLUTION; 4]));
    for args in ["solve a b", "solve a c", "dedup c a"] {
        folder.run(args).says("differs from that of").exits(2);
    }
    folder.run("solve a absent").says("absent").exits(2);
}

#[test]
fn a_flattened_file_may_be_longer_than_any_record() {
    let cells: String = PUZZLE.chars().flat_map(|cell| [cell, ' ']).collect();
    assert_reads(format!("20000 {}", cells.repeat(20_000)), "-j2", &vec![PUZZLE; 20_000]);
}

#[test]
fn a_folder_stands_for_its_files_in_order_of_name() {
    let (folder, puzzles) = (Folder::new(), some(5));
    std::fs::create_dir_all(folder.path("d/c=1")).unwrap();
    std::fs::create_dir_all(folder.path("d/_temporary")).unwrap();
    let folder =
        folder.with("d/_SUCCESS", "x").with("d/.a.crc", "x").with("d/_temporary/a", PUZZLE);
    folder.run("check d").says("d: the folder holds no file").exits(2);

    let files = ["d/a", "d/b", "d/c=1/a", "d/d", "d/e"].into_iter().zip(&puzzles).rev();
    let folder = files.fold(folder, |folder, (name, puzzle)| folder.with(name, lines([puzzle])));
    assert_eq!(folder.run("convert d").exits(0), lines(&puzzles));
    assert!(folder.run("check d --expect 5").exits(0).starts_with("d/a and 4 more files: lines"));
    assert_eq!(folder.pipe("dedup --against d", lines(some(6))).exits(0), lines(&some(6)[5..]));
    folder.run("convert d -o d/b").says("same file as the input d/b").exits(2);
    folder.run("convert d --shard 1/2").says("exactly one file").exits(2);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("..", folder.path("d/c=1/up")).unwrap();
        folder.run("check d").says("d/c=1/up: this link leads back").exits(2);
    }
}

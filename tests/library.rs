//! Runs through the library, which needs no `cli` feature.

mod common;

use std::error::Error as _;
use std::sync::{Arc, Mutex};
use std::{fs, io};

use ninefold::{
    AugmentOptions, Cancel, CheckOptions, DedupOptions, ErrorKind, GenerateOptions, Goal, Grid,
    Input, Layout, Output, Progress, Rule, Rules, Run, ScoreOptions, SelectOptions, Settings,
    Summary, Verdict,
};

fn text(name: &str, text: &str) -> Input {
    Input::reader(name, io::Cursor::new(text.to_owned()))
}

/// The text that a command writes to a writer.
fn written(command: impl FnOnce(Output<'_>) -> Result<Summary, ninefold::Error>) -> String {
    String::from_utf8(common::written(command)).unwrap()
}

#[test]
fn each_kind_of_run_writes_its_output() {
    let folder = tempfile::tempdir().unwrap();
    let (input, output) = (folder.path().join("in.csv"), folder.path().join("out"));
    let puzzle = common::grids(common::MINIMAL)[0];
    let solution = common::solution(&puzzle);
    fs::write(&input, format!("a,b,c\n{puzzle},{puzzle:.80}1,{solution}\n")).unwrap();
    assert_eq!(Run::new(&input).check().unwrap_err().kind(), ErrorKind::Format);

    let run = Run::new(&input).column("a").layout(Layout::Lines).threads(2).mmap(false);
    assert!(run.solve(&output).unwrap().is_clean());
    assert_eq!(fs::read_to_string(&output).unwrap(), format!("{solution}\n"));
    run.count(0, &output).unwrap();
    assert_eq!(fs::read_to_string(&output).unwrap(), "1\n");
    run.convert(&output).unwrap();
    assert_eq!(fs::read_to_string(&output).unwrap(), format!("{puzzle}\n"));

    let summary = run.clone().solution_column("2").check().unwrap();
    assert_eq!(
        (summary.count(Verdict::WrongSolution), summary.count(Verdict::NotMinimal)),
        (Some(1), None)
    );
    assert_eq!(summary.diagnostics()[0].verdict(), Some(Verdict::WrongSolution));
    assert_eq!(run.solve(&input).unwrap_err().kind(), ErrorKind::Usage);
    assert_eq!(Run::new(folder.path().join("absent")).check().unwrap_err().kind(), ErrorKind::Io);
}

#[test]
fn the_settings_reach_the_search() {
    let corners = format!("5{}5\n", ".".repeat(79));
    let mut settings = Settings::default();
    settings.rules = Rules::CLASSIC.with(Rule::Diagonal);
    assert_eq!(written(|out| Run::new(text("in", &corners)).count(1, out)), "1+\n");
    assert_eq!(
        written(|out| Run::new(text("in", &corners)).settings(settings).count(1, out)),
        "0\n"
    );
    settings.max_guesses = Some(0);
    let run = Run::new(text("in", &Grid::EMPTY.to_string())).settings(settings);
    assert_eq!(written(|out| run.solve(out)), "gave up\n");
}

#[test]
fn every_command_runs_from_readers_to_writers() {
    let mut options = GenerateOptions::default();
    options.count = 3;
    let puzzles = written(|out| Run::default().generate(options, out));
    let from = |content: &str| Run::new(text("in", content));
    let solutions = written(|out| from(&puzzles).solve_for(Goal::Unique, out));

    let mut options = AugmentOptions::default();
    options.copies = 2;
    let copies = written(|out| from(&puzzles).augment(options, out));
    let forms = written(|out| from(&puzzles).input(text("more", &copies)).canonical(out));
    let forms: Vec<&str> = forms.lines().collect();
    assert_eq!(forms[3..], [0, 0, 1, 1, 2, 2].map(|at| forms[at]));

    let mut options = DedupOptions::default();
    options.against = vec![text("known", &puzzles[..82])];
    let distinct = written(|out| from(&copies).dedup(options, out));
    assert!(distinct.lines().eq(copies.lines().skip(2).step_by(2)));

    let kept = written(|out| {
        let mut options = CheckOptions::default();
        options.solutions =
            Some(text("solutions", &(solutions[..164].to_owned() + &solutions[..82])));
        options.keep = Some(out);
        from(&puzzles).check_with(options)
    });
    assert_eq!(kept, puzzles[..164]);
}

#[test]
fn records_have_their_input_line_and_faults_and_end_with_an_error() {
    let puzzle = common::grids(common::MINIMAL)[0];
    let solution = common::solution(&puzzle);
    let first = text("a", &format!("# title\n{puzzle}\n\n{puzzle:.80}\n"));
    let second = text("b", &format!("p,s\n{puzzle},{solution}\n{puzzle},\"{solution}\n"));
    let mut records = Run::new(first).input(second).input(text("c", "unread")).records();
    let mut next = || {
        let record = records.next().unwrap().unwrap();
        (
            record.input(),
            record.line(),
            record.puzzle().map_err(|error| error.to_string()),
            record.solution(),
        )
    };
    assert_eq!(next(), (0, 2, Ok(puzzle), None));
    assert_eq!(next(), (0, 4, Err("expected 81 cells, found 80".into()), None));
    assert_eq!(next(), (1, 2, Ok(puzzle), Some(Ok(solution))));
    assert!(records.next().unwrap().unwrap_err().to_string().starts_with("b:3: a quote"));
    assert!(records.next().is_none());
}

#[test]
fn progress_only_grows_and_reaches_the_end() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/datasets/easy.txt");
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&seen);
    let observer =
        move |at: Progress| log.lock().unwrap().push((at.records, at.bytes, at.total_bytes));
    written(|out| Run::new(file).threads(2).observe(Arc::new(observer)).solve(out));
    let seen = seen.lock().unwrap();
    let size = common::EASY.len() as u64;
    assert!(seen.len() > 2 && seen.is_sorted(), "{seen:?}");
    assert_eq!(seen.last(), Some(&(3000, size, Some(size))));
}

#[test]
fn cancelling_stops_an_endless_search_and_keeps_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("out");
    fs::write(&output, "old").unwrap();
    // The first record ends at once, and its progress cancels while the others are under way.
    let puzzles =
        format!("{}\n", common::grids(common::EASY)[0]) + &format!("{}\n", Grid::EMPTY).repeat(4);
    for threads in [1, 2] {
        let cancel = Cancel::new();
        let switch = cancel.clone();
        let observer = move |at: Progress| _ = (at.records > 0).then(|| switch.cancel());
        let run =
            Run::new(text("in", &puzzles)).threads(threads).chunk_size(82.try_into().unwrap());
        let error =
            run.cancel_with(&cancel).observe(Arc::new(observer)).count(0, &output).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Cancelled);
    }
    assert_eq!(fs::read_to_string(&output).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

/// What the warning of a sample of one record for each value lists.
fn shortfall(input: &str, by: &str, clues: &str, difficulty: &str) -> Option<String> {
    let mut options = SelectOptions::default();
    (options.count, options.by) = (Some(1), Some(by.into()));
    (options.clues, options.rating.difficulty) = (clues.parse().ok(), difficulty.parse().ok());
    let run = Run::new(text("in", input)).input(text("empty", ""));
    let summary = run.select(options, Output::writer("out", io::sink())).unwrap();
    let warning = summary.warnings().first()?.to_string();
    Some(warning.split_once("-n 1: ").expect(&warning).1.to_owned())
}

#[test]
fn a_sample_for_each_value_warns_of_values_without_any_record() {
    // Easy puzzles with 78 and 80 clues. The table's grades are its own.
    let solution = common::solution(&common::grids(common::EASY)[0]).to_string();
    let [few, many] = [3, 1].map(|blanks| ".".repeat(blanks) + &solution[blanks..]);
    let lines = format!("{few}\n{many}\n");
    let table = format!("puzzle,grade,clues,source\n{few},hard,78,a\n{many},easy,80,b\n");
    let all_but_easy = r#""medium" has 0, "hard" has 0, "expert" has 0, "extreme" has 0"#;
    for (input, by, clues, difficulty, expected) in [
        (&lines, "grade", "", "", Some(all_but_easy)),
        (&lines, "grade", "", "easy", None),
        (&lines, "grade", "", "easy,expert", Some(r#""expert" has 0"#)),
        (&lines, "grade", "", "0-2.6", Some(r#""medium" has 0, "hard" has 0"#)),
        (&lines, "clues", "78-99", "", Some(r#""79" has 0, "81" has 0"#)),
        (&lines, "clues", "70-", "", None),
        (&table, "source", "", "", None),
        (&table, "source", "78", "", Some(r#""b" has 0"#)),
        (&table, "grade", "", "", None),
        (&table, "grade", "80", "", Some(r#""hard" has 0"#)),
        (&table, "grade", "80", "easy", None),
        (&table, "clues", "80", "", None),
    ] {
        let found = shortfall(input, by, clues, difficulty);
        assert_eq!(
            found.as_deref(),
            expected,
            "by {by}, clues {clues:?}, difficulty {difficulty:?}"
        );
    }
}

#[test]
fn a_score_warns_if_the_limit_on_guesses_drops_wrong_answers() {
    let puzzle = common::grids(common::HARD)[0];
    let records = format!("puzzle,reply\n{puzzle},{}\n{puzzle},none\n", common::solution(&puzzle));
    for (max_guesses, solved, warnings) in [(None, 0.5, 0), (Some(0), 1.0, 1)] {
        let (mut settings, mut options) = (Settings::default(), ScoreOptions::default());
        settings.max_guesses = max_guesses;
        options.prediction_column = Some("reply".into());
        let board = Run::new(text("in", &records)).settings(settings).score(options).unwrap();
        assert_eq!(
            (board.total.of_puzzles(), board.summary.warnings().len()),
            (Some(solved), warnings)
        );
    }
}

#[test]
fn an_io_error_is_the_source_of_its_error() {
    let error = Run::new("absent").check().unwrap_err();
    let source = error.source().and_then(|source| source.downcast_ref::<io::Error>());
    assert_eq!(source.map(io::Error::kind), Some(io::ErrorKind::NotFound));
}

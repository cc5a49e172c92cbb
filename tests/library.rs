//! Runs from file to file through the library, which needs no `cli` feature.

mod common;

use std::fs;

use ninefold::{ErrorKind, Layout, Run, Verdict};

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

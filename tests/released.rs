//! Every public item of the releases, used as their documentation showed it. Programs like this one
//! must keep compiling and working, so nothing here may change or go.
//!
//! This file has the items of the first release, 89623cb, and its modules those of 686327e.

#[path = "released/calls.rs"]
mod calls;
#[path = "released/signatures.rs"]
mod signatures;
#[path = "released/stored.rs"]
mod stored;

use std::collections::{BTreeSet, HashSet};
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::time::Duration;

use ninefold::{
    Cell, Conflict, Diagnostic, Digit, Engine, Error, ErrorKind, Grid, InstructionSet, Layout,
    Outcome, ParseGridError, Rule, Rules, Run, Settings, Solver, Summary, Verdict,
};

const PUZZLE: &str =
    "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
const SOLUTION: &str =
    "987654321246173985351928746128537694634892157795461832519286473472319568863745219";

/// The compiler checks these.
const _: () = {
    const fn portable<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    const fn cloned<T: Clone>() {}
    const fn copied<T: Copy>() {}
    const fn equal<T: Eq>() {}
    const fn key<T: Copy + Eq + Hash>() {}
    const fn ordered<T: Ord>() {}
    const fn defaulted<T: Default>() {}
    const fn shown<T: Display>() {}
    const fn error<T: std::error::Error>() {}

    portable::<(Cell, Conflict, Diagnostic, Digit, Engine, Error, ErrorKind, Grid, InstructionSet)>(
    );
    portable::<(
        Layout,
        Outcome,
        ParseGridError,
        Rule,
        Rules,
        Run,
        Settings,
        Solver,
        Summary,
        Verdict,
    )>();
    cloned::<(Diagnostic, Run, Summary)>();
    copied::<(Conflict, ErrorKind, InstructionSet, Outcome, ParseGridError, Settings)>();
    equal::<(Conflict, Diagnostic, ErrorKind, Outcome, ParseGridError)>();
    key::<(Cell, Digit, Engine, Grid, Layout, Rule, Rules, Verdict)>();
    ordered::<(Cell, Digit, Grid)>();
    defaulted::<(Engine, Grid, InstructionSet, Outcome, Rules, Settings, Solver, Summary)>();
    shown::<Diagnostic>();
    error::<Error>();
    error::<ParseGridError>();

    const fn _of_error(error: &Error) -> ErrorKind {
        error.kind()
    }
    const fn _of_results(
        summary: &Summary,
        diagnostic: &Diagnostic,
    ) -> (Duration, Option<u64>, Option<Verdict>) {
        (summary.elapsed(), diagnostic.line(), diagnostic.verdict())
    }
    const fn _of_search(
        outcome: &Outcome,
        conflict: &Conflict,
    ) -> (u64, u64, bool, Digit, [Cell; 2]) {
        (
            outcome.solutions(),
            outcome.guesses(),
            outcome.gave_up(),
            conflict.digit(),
            conflict.cells(),
        )
    }
};

#[test]
fn grids_cells_and_digits() {
    const SEVEN: Digit = Digit::new(7).unwrap();
    const CELL: Cell = Cell::new(11).unwrap();
    const PLACE: [usize; 3] = [CELL.index(), CELL.row(), CELL.column()];
    assert_eq!((SEVEN.get(), SEVEN.to_string(), Digit::new(0)), (7, "7".into(), None));
    assert_eq!((PLACE, CELL.to_string(), Cell::new(81)), ([11, 1, 2], "r2c3".into(), None));
    assert_eq!(Digit::all().next_back().map(Digit::get), Some(9));
    assert_eq!(Cell::all().clone().rev().collect::<BTreeSet<_>>().len(), 81);

    let mut grid = Grid::default();
    grid.set(CELL, Some(SEVEN));
    assert_eq!((grid.get(CELL), grid.clues(), grid.values()[11]), (Some(SEVEN), 1, 7));
    assert_eq!(Grid::from_values(*grid.values()), Some(grid));
    assert!(Grid::EMPTY < grid);
    assert_eq!(PUZZLE.parse::<Grid>().unwrap().to_string(), PUZZLE);
    assert_eq!("123".parse::<Grid>(), Err(ParseGridError::Length { found: 3 }));
    let cell = Cell::new(0).unwrap();
    assert_eq!("a".parse::<Grid>(), Err(ParseGridError::Character { cell, found: 'a' }));
}

#[test]
fn rules_and_conflicts() {
    const DIAGONAL: Rules = Rules::CLASSIC.with(Rule::Diagonal);
    let grid: Grid = format!("5{}5", ".".repeat(79)).parse().unwrap();
    assert_eq!(Rules::default().conflict(&grid), None);
    let conflict = DIAGONAL.conflict(&grid).unwrap();
    assert_eq!((conflict.digit().get(), conflict.cells().map(Cell::index)), (5, [0, 80]));
    assert!(conflict.to_string().contains("r9c9"));
    assert!(Rules::CLASSIC.accepts(&PUZZLE.parse().unwrap(), &SOLUTION.parse().unwrap()));
    assert!([Rule::Windoku].into_iter().collect::<Rules>().has(Rule::Windoku));
}

#[test]
fn names_and_lists() {
    let rules = [Rule::Diagonal, Rule::Windoku, Rule::AntiKnight, Rule::AntiKing];
    assert_eq!(rules.map(Rule::name), ["diagonal", "windoku", "anti-knight", "anti-king"]);
    assert!(Rule::ALL.starts_with(&rules));

    let engines = [Engine::Lanes, Engine::Backtrack];
    assert_eq!(engines.map(Engine::name), ["lanes", "backtrack"]);
    assert!(Engine::ALL.starts_with(&engines));

    let layouts = {
        use Layout::*;
        [Lines, Pairs, Golf, Csv, Jsonl, Gfg, GfgLine, Jutge, Spaced, Packed, Pretty]
    };
    let names = "lines pairs golf csv jsonl gfg gfg-line jutge spaced packed pretty";
    assert_eq!(layouts.map(Layout::name).join(" "), names);
    assert!(Layout::ALL.starts_with(&layouts));

    let verdicts = {
        use Verdict::*;
        [Malformed, Conflict, GaveUp, NoSolution, WrongSolution, Multiple, NotMinimal, Ok]
    };
    let names = "malformed conflict gave_up no_solution wrong_solution multiple not_minimal ok";
    assert_eq!(verdicts.map(Verdict::name).join(" "), names);
    assert_eq!(verdicts.map(|verdict| verdict.to_string()).join(" "), names);
    assert!(verdicts.iter().all(|verdict| Verdict::ALL.contains(verdict)));

    let sets: HashSet<&str> = InstructionSet::available().map(InstructionSet::name).collect();
    assert!(sets.contains(InstructionSet::default().name()));
}

#[test]
fn the_solver() {
    let puzzles = [PUZZLE.parse().unwrap(), Grid::EMPTY];
    let mut outcomes = [Outcome::default(); 2];
    let mut solver = Solver::new();
    solver.solve(&puzzles, &mut outcomes);
    assert_eq!(outcomes[0].solution().unwrap().to_string(), SOLUTION);
    solver.count(&puzzles, 1000, &mut outcomes);
    assert_eq!(outcomes.map(|outcome| outcome.solutions()), [1, 1000]);
    solver.smallest(&puzzles, &mut outcomes);
    assert!(
        outcomes[1].solution().unwrap().to_string().starts_with("123456789456789123789123456214")
    );
    let mut verdicts = [Verdict::Malformed; 2];
    solver.check(&puzzles, &mut verdicts);
    assert_eq!(verdicts, [Verdict::Ok, Verdict::Multiple]);

    let mut settings = Settings::default();
    settings.rules = Rules::CLASSIC;
    settings.engine = Engine::Backtrack;
    settings.max_guesses = Some(3);
    settings.instruction_set = InstructionSet::default();
    Solver::with_settings(settings).solve(&puzzles, &mut outcomes);
    assert!(outcomes[0].gave_up() && outcomes[0].guesses() > 3);
}

fn solve_any_path(input: impl AsRef<Path>, output: impl AsRef<Path>) -> Result<Summary, Error> {
    Run::new(input).solve(output)
}

#[test]
fn runs() {
    let folder = tempfile::tempdir().unwrap();
    let input: PathBuf = folder.path().join("in.csv");
    let output: String = folder.path().join("out").to_str().unwrap().to_owned();
    let written = || std::fs::read_to_string(&output).unwrap();
    std::fs::write(&input, format!("a,b\n{PUZZLE},{SOLUTION}\nx,y\n")).unwrap();

    let summary = solve_any_path(&input, &output).unwrap();
    assert_eq!(
        written(),
        format!("a,b,solution,status\n{PUZZLE},{SOLUTION},{SOLUTION},ok\nx,y,,malformed\n")
    );
    assert_eq!((summary.records(), summary.is_clean()), (2, false));
    assert_eq!(
        [Verdict::Ok, Verdict::Multiple].map(|verdict| summary.count(verdict)),
        [Some(1), None]
    );
    let [diagnostic]: &[Diagnostic] = summary.diagnostics() else { panic!("{summary:?}") };
    assert_eq!((diagnostic.line(), diagnostic.verdict()), (Some(3), Some(Verdict::Malformed)));
    assert!(diagnostic.to_string().contains("in.csv:3: "));

    let run = Run::new(input.as_path()).threads(2).layout(Layout::Lines).mmap(false);
    let run = run.settings(Settings::default()).column("a").solution_column("2");
    run.count(0, output.as_str()).unwrap();
    assert_eq!(written(), "1\ninvalid\n");
    run.convert(Path::new(&output)).unwrap();
    assert_eq!(written(), format!("{PUZZLE}\ninvalid\n"));
    assert_eq!(run.check().unwrap().count(Verdict::WrongSolution), Some(0));

    let failures = [run.solve(input.clone()), run.column("c").check(), Run::new("absent").check()];
    let kinds = failures.map(|failure| failure.unwrap_err().kind());
    assert_eq!(kinds, [ErrorKind::Usage, ErrorKind::Format, ErrorKind::Io]);
    assert!(!kinds.contains(&ErrorKind::ClosedPipe));
}

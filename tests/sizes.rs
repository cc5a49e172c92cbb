//! The library at other sizes than 9x9.

use std::collections::BTreeSet;

use ninefold::{
    AnySolver, AugmentOptions, Bulk, Cancel, CheckDemands, ClueSymmetry, Engine, ErrorKind,
    GenerateOptions, Goal, Grid, GridSlice, Grids, Rule, Rules, Settings, Shape, Verdict,
};

const BOXES: [(usize, usize); 5] = [(2, 2), (2, 3), (3, 2), (2, 4), (5, 2)];

fn shape(rows: usize, columns: usize) -> Shape {
    Shape::of_box(rows, columns).unwrap()
}

fn under(rules: Rules) -> Bulk {
    let mut settings = Settings::default();
    settings.rules = rules;
    Bulk::new().settings(settings)
}

fn order(count: u64) -> GenerateOptions {
    let mut options = GenerateOptions::default();
    (options.count, options.seed) = (count, 1);
    options
}

fn grids_of<'a>(shape: Shape, grids: impl IntoIterator<Item = &'a [u8]>) -> Grids {
    let mut all = Grids::new(shape);
    grids.into_iter().for_each(|cells| all.extend_from_cells(cells).unwrap());
    all
}

/// Five images of each puzzle, and the same images of their solutions.
fn images(bulk: &Bulk, puzzles: &Grids, solutions: &Grids) -> [Grids; 2] {
    let mut options = AugmentOptions::default();
    options.copies = 5;
    let mut images = [Grids::new(puzzles.shape()), Grids::new(puzzles.shape())];
    let each = |puzzle: &[u8], solution: Option<&[u8]>| {
        images[0].extend_from_cells(puzzle).unwrap();
        images[1].extend_from_cells(solution.unwrap()).unwrap();
    };
    bulk.any_size().augment_each(puzzles.into(), Some(solutions.into()), options, each).unwrap();
    images
}

fn every_4x4_grid() -> Grids {
    let (mut grids, all) = (Grids::new(shape(2, 2)), Goal::All { limit: 0, smallest: false });
    let empty = GridSlice::new(shape(2, 2), &[0; 16]).unwrap();
    let each = |_, grid: Result<&[u8], _>| grids.extend_from_cells(grid.unwrap()).unwrap();
    Bulk::new().any_size().solve_each(empty, all, each).unwrap();
    grids
}

fn minimality() -> CheckDemands {
    let mut demands = CheckDemands::default();
    demands.minimal = true;
    demands
}

#[test]
fn generated_puzzles_and_their_images_are_minimal_at_any_box() {
    let diagonal = Rules::CLASSIC.with(Rule::Diagonal);
    let games = BOXES.map(|boxes| (boxes, Rules::CLASSIC));
    let variants =
        [((2, 2), diagonal), ((2, 3), diagonal), ((3, 2), Rules::CLASSIC.with(Rule::AntiKnight))];
    for ((rows, columns), rules) in games.into_iter().chain(variants) {
        let (bulk, shape) = (under(rules), shape(rows, columns));
        let made = bulk.any_size().generate(shape, order(2)).unwrap();
        assert_eq!(bulk.clone().threads(1).any_size().generate(shape, order(2)).unwrap(), made);
        let [puzzles, solutions] = images(&bulk, &made.0, &made.1);
        let verdicts =
            bulk.any_size().check(puzzles.as_slice(), Some(solutions.as_slice()), minimality());
        assert_eq!(verdicts.unwrap(), [Verdict::Ok; 10], "{shape:?} {rules:?}");

        let mut rows = vec![0; 10 * shape.cells()];
        let put =
            |row: &mut [u8], solution: Result<&[u8], _>| row.copy_from_slice(solution.unwrap());
        bulk.any_size().solve_into(puzzles.as_slice(), Goal::Unique, &mut rows, put).unwrap();
        assert_eq!(GridSlice::new(shape, &rows), Ok(solutions.as_slice()));

        let full = made.1.as_slice();
        assert_eq!(
            bulk.any_size().check(full, None, minimality()).unwrap(),
            [Verdict::NotMinimal; 2]
        );
        let (minimal, _) = bulk.any_size().minimize(full, 1).unwrap();
        let verdicts = bulk.any_size().check(minimal.as_slice(), Some(full), minimality());
        assert_eq!(verdicts.unwrap(), [Verdict::Ok; 2]);
    }
}

#[test]
fn the_4x4_grids_are_288_in_two_classes() {
    let (bulk, grids) = (Bulk::new(), every_4x4_grid());
    assert!(grids.len() == 288 && grids.iter().is_sorted());
    assert_eq!(bulk.any_size().dedup(grids.as_slice(), None, false).unwrap().len(), 2);
    assert_eq!(bulk.any_size().dedup(grids.as_slice(), None, true).unwrap().len(), 288);
    let (_, drawn) = bulk.any_size().generate(shape(2, 2), order(200)).unwrap();
    assert_eq!(bulk.any_size().dedup(drawn.as_slice(), None, false).unwrap().len(), 2);
}

#[test]
fn augment_reaches_every_symmetry_of_position() {
    // The blank cells of this pattern have no symmetry of their own.
    let pattern = [1, 1, 1, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0];
    let mut options = AugmentOptions::default();
    options.copies = 3000;
    let mut patterns = BTreeSet::new();
    let each = |image: &[u8], _: Option<&[u8]>| {
        patterns.insert(image.iter().map(|&value| value > 0).collect::<Vec<_>>());
    };
    let puzzle = GridSlice::new(shape(2, 2), &pattern).unwrap();
    Bulk::new().any_size().augment_each(puzzle, None, options, each).unwrap();
    assert_eq!(patterns.len(), 128);
}

#[test]
fn a_canonical_form_keeps_the_rules_and_is_that_of_every_image() {
    for rules in [Rules::CLASSIC, Rules::CLASSIC.with(Rule::Diagonal)] {
        for shape in [shape(2, 2), shape(2, 3), shape(3, 2), Shape::CLASSIC] {
            let bulk = under(rules);
            let mut options = order(1);
            options.clues = shape.cells() * 3 / 4;
            let (puzzles, solutions) = bulk.any_size().generate(shape, options).unwrap();
            for grids in images(&bulk, &puzzles, &solutions) {
                let forms = bulk.any_size().canonical(grids.as_slice()).unwrap();
                assert!(forms.iter().all(|form| *form == forms[0]), "{shape:?} {rules:?}");
                assert!(grids.iter().all(|grid| forms[0] <= *grid));
                assert_eq!(
                    bulk.any_size().check(forms.as_slice(), None, CheckDemands::default()).unwrap(),
                    [Verdict::Ok; 5]
                );
            }
        }
    }
}

#[test]
fn clues_keep_their_symmetry_and_their_number() {
    let mut options = order(5);
    (options.symmetry, options.clues) = (Some(ClueSymmetry::Rotate180), 20);
    let (puzzles, _) = Bulk::new().any_size().generate(shape(2, 3), options).unwrap();
    assert_eq!(puzzles.len(), 5);
    for puzzle in puzzles.iter() {
        let pattern = || puzzle.iter().map(|&value| value > 0);
        assert!(pattern().eq(pattern().rev()));
        assert_eq!(pattern().filter(|&is_clue| is_clue).count(), 20);
    }
}

#[test]
fn a_score_counts_the_cells_of_its_size() {
    let (bulk, shape) = (Bulk::new(), shape(2, 2));
    let grids = every_4x4_grid();
    let puzzles = grids_of(shape, [&[0; 16][..]; 4]);
    let mut one_wrong = grids[0].to_vec();
    one_wrong[15] = 0;
    let predictions = [Some(&grids[287]), Some(&one_wrong[..]), Some(&[1; 81][..]), None];
    let (total, _) =
        bulk.any_size().score_by(puzzles.as_slice(), &predictions, |_| None::<()>).unwrap();
    assert_eq!((total.solved, total.unreadable), (1, 2));
    assert_eq!(total.of_cells(), Some(31.0 / 64.0));
}

#[test]
fn both_engines_count_alike_and_obey_the_budget() {
    let mut cells = [0; 3 * 16];
    (cells[16], cells[32], cells[33]) = (1, 2, 2);
    let puzzles = GridSlice::new(shape(2, 2), &cells).unwrap();
    for &engine in Engine::ALL {
        let mut settings = Settings::default();
        settings.engine = engine;
        let counts = Bulk::new().settings(settings).any_size().count(puzzles, 0).unwrap();
        assert_eq!(counts, [Some(288), Some(72), Some(0)]);
        settings.max_guesses = Some(3);
        let mut solver = AnySolver::new(settings);
        let gave_up: Vec<bool> =
            solver.count(puzzles, 0).unwrap().map(|found| found.gave_up()).collect();
        assert_eq!(gave_up, [true, true, false]);
    }
}

#[test]
fn an_endless_count_is_cancelled() {
    let cancel = Cancel::new();
    let stop = cancel.clone();
    let bulk = Bulk::new().cancel_with(&cancel);
    let endless = std::thread::spawn(move || {
        bulk.any_size().count(GridSlice::new(shape(4, 4), &[0; 256]).unwrap(), 0)
    });
    stop.cancel();
    assert_eq!(endless.join().unwrap().unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn what_a_size_lacks_is_an_error() {
    let small = GridSlice::new(shape(2, 2), &[0; 16]).unwrap();
    let large = GridSlice::new(shape(2, 4), &[0; 64]).unwrap();
    let classic = GridSlice::from(&[Grid::EMPTY][..]);
    let [bulk, windoku, kings] =
        [Rules::CLASSIC, Rules::CLASSIC.with(Rule::Windoku), Rules::CLASSIC.with(Rule::AntiKing)]
            .map(under);
    let mut rated = order(1);
    rated.difficulty = "easy".parse().ok();
    for (error, words) in [
        (bulk.any_size().canonical(large).err(), "--exact"),
        (bulk.any_size().dedup(large, None, false).err(), "--exact"),
        (bulk.any_size().dedup(small, Some(classic), true).err(), "cannot be compared"),
        (
            bulk.any_size().check(small, Some(classic), CheckDemands::default()).err(),
            "another shape",
        ),
        (bulk.any_size().generate(small.shape(), rated).err(), "only at 9x9"),
        (windoku.any_size().count(small, 1).err(), "only at 9x9"),
        (
            windoku.any_size().solve_into(small, Goal::Any, &mut [0; 16], |_, _| {}).err(),
            "only at 9x9",
        ),
        (kings.any_size().generate(small.shape(), order(1)).err(), "no 4x4 grid"),
    ] {
        let message = error.expect(words).to_string();
        assert!(message.contains(words), "{message}");
    }
}

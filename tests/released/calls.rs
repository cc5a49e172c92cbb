//! What the names, the defaults and the calls of release 686327e gave.

use std::io::Cursor;

use ninefold::rating::{Grade, Technique};
use ninefold::{
    AugmentOptions, Bulk, ClueSymmetry, DedupOptions, GenerateOptions, Goal, Grid, Input,
    InputFormat, Layout, Output, RateOptions, Run, ScoreOptions, Verdict,
};

use crate::{PUZZLE, SOLUTION};

/// Asserts that the values are among all, and have these names.
fn assert_named<T: Copy + PartialEq>(
    all: &[T],
    values: &[T],
    name: fn(T) -> &'static str,
    names: &str,
) {
    assert!(values.iter().all(|value| all.contains(value)), "{names}");
    assert_eq!(values.iter().copied().map(name).collect::<Vec<_>>().join(","), names);
}

#[test]
fn names() {
    assert_named(Layout::ALL, &[Layout::Npy, Layout::Parquet], Layout::name, "npy,parquet");
    let formats = {
        use InputFormat::*;
        [Auto, Lines, Csv, Grid, Json]
    };
    assert_named(InputFormat::ALL, &formats, InputFormat::name, "auto,lines,csv,grid,json");
    let symmetries = {
        use ClueSymmetry::*;
        [Rotate180, Rotate90, Mirror, Diagonal]
    };
    let names = "rotate180,rotate90,mirror,diagonal";
    assert_named(ClueSymmetry::ALL, &symmetries, ClueSymmetry::name, names);
    assert_named(Grade::ALL, Grade::ALL, Grade::name, "easy,medium,hard,expert,extreme");
    #[rustfmt::skip]
    let techniques = {
        use Technique::*;
        [
            Unneeded, LastCell, HiddenSingle, DirectPointing, DirectClaiming, DirectHiddenPair,
            NakedSingle, DirectHiddenTriple, Pointing, Claiming, NakedPair, XWing, HiddenPair,
            NakedTriple, Swordfish, HiddenTriple, XyWing, XyzWing, UniqueRectangle, UniqueLoop,
            NakedQuad, Jellyfish, HiddenQuad, BivalueUniversalGrave, AlignedPairExclusion, Cycle,
            ForcingChain, AlignedTripleExclusion, Nishio, MultipleChains, DynamicChains, NestedChains,
        ]
    };
    let names = "none,last cell,hidden single,direct pointing,direct claiming,direct hidden pair,\
        naked single,direct hidden triple,pointing,claiming,naked pair,x-wing,hidden pair,\
        naked triple,swordfish,hidden triple,xy-wing,xyz-wing,unique rectangle,unique loop,\
        naked quad,jellyfish,hidden quad,bivalue universal grave,aligned pair exclusion,cycle,\
        forcing chain,aligned triple exclusion,nishio,multiple chains,dynamic chains,nested chains";
    assert_named(Technique::ALL, &techniques, Technique::name, names);
}

#[test]
fn defaults() {
    let (augment, generate) = (AugmentOptions::default(), GenerateOptions::default());
    assert_eq!((augment.copies, augment.seed, augment.keep_original), (1, 0, false));
    assert_eq!((generate.count, generate.seed, generate.clues), (1, 0, 0));
    assert_eq!((Goal::default(), InputFormat::default()), (Goal::Any, InputFormat::Auto));
}

#[test]
fn calls_on_slices() {
    let bulk = Bulk::new().threads(2);
    let [puzzle, solution]: [Grid; 2] = [PUZZLE, SOLUTION].map(|text| text.parse().unwrap());
    let both = [puzzle, Grid::EMPTY];
    assert_eq!(bulk.solve(&both, Goal::Unique).unwrap(), [Ok(solution), Err(Verdict::Multiple)]);
    assert_eq!(bulk.count(&both, 7).unwrap(), [Some(1), Some(7)]);
    let verdicts = bulk.check(&both, Some(&[solution, puzzle]), true).unwrap();
    assert_eq!(verdicts, [Verdict::Ok, Verdict::WrongSolution]);
    assert_eq!(bulk.minimize(&both, 1).unwrap(), [Ok(puzzle), Err(Verdict::Multiple)]);
    assert_eq!(bulk.rate(&[solution]).unwrap()[0].unwrap().technique(), Technique::Unneeded);
    let accuracy = bulk.score(&both, &[Bulk::prediction_in(SOLUTION), None]).unwrap();
    assert_eq!((accuracy.solved, accuracy.unreadable, accuracy.of_cells()), (1, 1, Some(0.5)));

    let (images, solved) = bulk.augment(&[puzzle], Some(&[solution]), Default::default()).unwrap();
    assert_eq!(bulk.check(&images, Some(&solved), false).unwrap(), [Verdict::Ok]);
    assert_eq!(bulk.canonical(&images).unwrap(), bulk.canonical(&[puzzle]).unwrap());
    assert_eq!(bulk.dedup(&both, &images, false).unwrap(), [1]);
    assert_eq!(bulk.dedup(&both, &images, true).unwrap(), [0, 1]);
    let (made, solved) = bulk.generate(Default::default()).unwrap();
    assert_eq!(bulk.check(&made, Some(&solved), true).unwrap(), [Verdict::Ok]);
}

#[test]
fn calls_on_files() {
    let text = format!("id,puzzle,reply\n1,{PUZZLE},{SOLUTION}\n2,{PUZZLE},none\n");
    let run = || Run::new(Input::reader("text", Cursor::new(text.clone())));
    let (mut kept, mut rated) = (Vec::new(), Vec::new());
    let summary = run().dedup(DedupOptions::default(), Output::writer("kept", &mut kept)).unwrap();
    assert_eq!(kept, format!("id,puzzle,reply\n1,{PUZZLE},{SOLUTION}\n").as_bytes());
    assert_eq!(summary.statistic("duplicates"), Some(1));
    assert_eq!(summary.inputs()[0].puzzle_column.as_deref(), Some("puzzle"));
    run().rate(RateOptions::default(), Output::writer("rated", &mut rated)).unwrap();
    assert!(rated.starts_with(b"id,puzzle,reply,rating,grade,technique,status\n"));

    let mut options = ScoreOptions::default();
    options.prediction_column = Some("reply".into());
    options.by = Some("id".into());
    let board = run().score(options).unwrap();
    assert_eq!((board.total.of_puzzles(), board.groups["2"].unreadable), (Some(0.5), 1));
    let lines: Vec<u64> = run().records().map(|record| record.unwrap().line()).collect();
    assert_eq!(lines, [2, 3]);
}

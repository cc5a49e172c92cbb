//! What stands within and between the grids of a file, going by the majority.

use super::read::Gap;
use crate::format::{LineKind, commonest};

/// A row of nothing but empty fields.
pub const HOLLOW: LineKind = LineKind::Row([b'.'; 9], 1);

pub const fn is_good(class: &LineKind) -> bool {
    matches!(class, LineKind::Row(..))
}

/// Text or a wrong row: only its place tells whether it is a label or a damaged row.
pub const fn is_odd(class: &LineKind) -> bool {
    matches!(class, LineKind::Text | LineKind::WrongRow)
}

/// Whether the odd lines are labels, as they are if they mostly have nine good rows between them.
pub fn has_labels(classes: &[LineKind]) -> bool {
    let rows_between =
        classes.split(is_odd).map(|part| part.iter().filter(|class| is_good(class)).count());
    let parts: Vec<usize> = rows_between.filter(|&rows| rows > 0).collect();
    let count = |test: fn(usize) -> bool| parts.iter().filter(|&&rows| test(rows)).count();
    let (whole, shifted) = (count(|rows| rows == 9), count(|rows| rows > 10 && rows % 9 != 0));
    whole * 2 >= parts.len() && shifted * 2 < whole && parts.len() * 18 > parts.iter().sum()
}

/// The usual gap between bands, and between grids.
pub fn gaps(classes: &[LineKind], labelled: bool) -> (Gap, Gap) {
    let is_row = |class: &LineKind| is_good(class) || is_odd(class) && !labelled;
    let runs: Vec<&[LineKind]> = classes.chunk_by(|a, b| is_row(a) == is_row(b)).collect();
    let blocks: Vec<usize> = runs
        .iter()
        .filter(|run| is_row(&run[0]) && run.iter().any(is_good))
        .map(|run| run.len())
        .collect();
    let breaks = runs.iter().take(runs.len().saturating_sub(1)).filter(|run| !is_row(&run[0]));
    let gaps: Vec<Gap> =
        breaks.map(|run| Gap::of(run.iter().copied().filter(|class| class.is_gap()))).collect();
    let (grids, usual) = (
        (blocks.iter().sum::<usize>() + 4) / 9,
        commonest(gaps.iter().copied()).unwrap_or_default(),
    );
    let blocks_of =
        |lengths: &[usize]| blocks.iter().filter(|length| lengths.contains(length)).count();
    let mostly = |lengths: &[usize]| blocks_of(lengths) * 3 >= blocks.len() * 2;
    // A third band that runs on into the next grid makes a block of six.
    let runs_on = blocks_of(&[5, 6, 7]) * 2 >= grids.max(2) - 1;

    let (inner, outer) = if mostly(&[7, 8, 9, 10, 11]) && blocks.len() * 2 > grids {
        (Gap::NONE, usual)
    } else if !mostly(&[1, 2, 3, 4, 6]) {
        (Gap::NONE, Gap::NONE)
    } else if runs_on {
        (usual, Gap::NONE)
    } else {
        let is_frequent =
            |gap: &&Gap| gaps.iter().filter(|other| other == gap).count() * 2 + 1 >= grids;
        (usual, gaps.iter().filter(is_frequent).max().copied().unwrap_or(usual))
    };
    // A lone grid is set apart by the ends of its file.
    (inner, if grids > 1 { outer } else { outer.max(Gap::LEAST) })
}

/// Whether every tenth row is of empty fields, and the rows do not make whole grids without that.
pub fn has_spacers(classes: &[LineKind]) -> bool {
    let rows: Vec<LineKind> = classes.iter().copied().filter(|class| class.is_row()).collect();
    let fits_without = rows.len().is_multiple_of(9) && rows.len() < 81;
    rows.len() > 9 && !fits_without && rows.iter().skip(9).step_by(10).all(|&row| row == HOLLOW)
}

//! What stands within and between the grids of a file, going by the majority.

use super::gather::Gap;
use super::line_kind::LineKind;
use crate::format::sample::commonest;
use crate::shape::Shape;

pub const fn is_good(class: &LineKind) -> bool {
    matches!(class, LineKind::Row(..))
}

/// Text or a wrong row: only its place tells whether it is a label or a damaged row.
pub const fn is_odd(class: &LineKind) -> bool {
    matches!(class, LineKind::Text | LineKind::WrongRow)
}

/// Whether the odd lines are labels, as they are if they mostly have a grid's rows between them.
pub fn has_labels(classes: &[LineKind], size: usize) -> bool {
    let rows_between =
        classes.split(is_odd).map(|part| part.iter().filter(|class| is_good(class)).count());
    let parts: Vec<usize> = rows_between.filter(|&rows| rows > 0).collect();
    let count = |test: &dyn Fn(usize) -> bool| parts.iter().filter(|&&rows| test(rows)).count();
    let (whole, shifted) =
        (count(&|rows| rows == size), count(&|rows| rows > size + 1 && rows % size != 0));
    whole * 2 >= parts.len() && shifted * 2 < whole && parts.len() * 2 * size > parts.iter().sum()
}

/// The usual gap between bands, and between grids.
pub fn gaps(classes: &[LineKind], labelled: bool, shape: Shape) -> (Gap, Gap) {
    let (size, band) = (shape.size(), shape.box_rows());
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
        (blocks.iter().sum::<usize>() + (size - 1) / 2) / size,
        commonest(gaps.iter().copied()).unwrap_or_default(),
    );
    let blocks_of =
        |test: &dyn Fn(usize) -> bool| blocks.iter().filter(|&&length| test(length)).count();
    let mostly = |test: &dyn Fn(usize) -> bool| blocks_of(test) * 3 >= blocks.len() * 2;
    // A last band that runs on into the next grid makes a block of two bands. At 4x4 that is as long
    // as a grid, and only the first block shows it.
    let slack = if size < 9 { 1 } else { 2 };
    let runs_on = blocks_of(&|length| length.abs_diff(2 * band) < slack) * 2 >= grids.max(2) - 1;
    let starts_with_band = 2 * band == size && blocks.first() == Some(&band);

    let (inner, outer) = if mostly(&|length| length.abs_diff(size) <= slack)
        && blocks.len() * 2 > grids
        && !starts_with_band
    {
        (Gap::NONE, usual)
    } else if !mostly(&|length| length <= band + 1 || length == 2 * band) {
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

/// Whether a row of empty fields follows each grid, and the rows do not make whole grids without that.
pub fn has_spacers(classes: &[LineKind], size: usize) -> bool {
    let rows: Vec<LineKind> = classes.iter().copied().filter(|class| class.is_row()).collect();
    let fits_without = rows.len().is_multiple_of(size) && rows.len() < size * size;
    rows.len() > size
        && !fits_without
        && rows.iter().skip(size).step_by(size + 1).all(|row| row.is_empty_fields())
}

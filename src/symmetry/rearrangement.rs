//! One symmetry of a grid of any shape.

use crate::random::Random;
use crate::rules::{Game, Rules};
use crate::shape::Shape;

/// An order of the rows or the columns. Only as many entries count as the grid has rows.
pub type Lines = [u8; Shape::MAX_SIZE];

/// What [`Transform`](super::Transform) is for 9x9, in plain code for any shape.
#[derive(Clone, Copy, Debug)]
pub struct Rearrangement {
    pub(super) size: u8,
    /// Whether the grid is transposed before its lines are put in order.
    pub(super) transposed: bool,
    /// For each row and column of the image, the one that it comes from.
    pub(super) rows: Lines,
    pub(super) columns: Lines,
    /// By old value, the new one.
    pub(super) digits: [u8; Shape::MAX_SIZE + 1],
}

impl Rearrangement {
    /// Changes nothing.
    pub fn identity(shape: Shape) -> Self {
        let (lines, digits) = const { (ascending(), ascending()) };
        Self { size: shape.size() as u8, transposed: false, rows: lines, columns: lines, digits }
    }

    /// A uniformly random symmetry of a game. Rules beyond the classic ones leave only the
    /// rotations and reflections, with relabelling.
    pub fn random(Game { rules, shape }: Game, random: &mut Random) -> Self {
        let (size, mut chosen) = (shape.size(), Self::identity(shape));
        chosen.transposed = *random.dice().choose(Self::transpositions(shape));
        let sides =
            [(&mut chosen.rows, shape.box_rows()), (&mut chosen.columns, shape.box_columns())];
        for (lines, width) in sides {
            if rules == Rules::CLASSIC {
                shuffle_in_groups(&mut lines[..size], width, random);
            } else if random.up_to(1) == 1 {
                lines[..size].reverse();
            }
        }
        random.shuffle(&mut chosen.digits[1..=size]);
        chosen
    }

    /// The rotations and reflections that keep the boxes: eight if those are square, or else four.
    pub(super) fn rigid(shape: Shape) -> impl Iterator<Item = Self> {
        (0..4 * Self::transpositions(shape).len()).map(move |choice| {
            let mut rigid = Self::identity(shape);
            rigid.transposed = choice >= 4;
            for (bit, lines) in [(2, &mut rigid.rows), (1, &mut rigid.columns)] {
                if choice & bit != 0 {
                    lines[..shape.size()].reverse();
                }
            }
            rigid
        })
    }

    /// Whether to transpose. That keeps the boxes only if they are square.
    pub(super) const fn transpositions(shape: Shape) -> &'static [bool] {
        if shape.box_rows() == shape.box_columns() { &[false, true] } else { &[false] }
    }

    /// Moves the cells alike, and names the digits of this grid 1, 2, 3 and so on as they then
    /// first appear.
    pub(super) fn renumbering(&self, cells: &[u8]) -> Self {
        let mut digits = self.digits;
        let moved = (0..cells.len()).map(|cell| cells[self.source(cell)]);
        name_by_appearance(moved, &mut digits[..=self.size.into()]);
        Self { digits, ..*self }
    }

    /// The image of a grid.
    pub fn image(&self, cells: &[u8]) -> Vec<u8> {
        let mut image = vec![0; cells.len()];
        self.apply(cells, &mut image);
        image
    }

    /// The index of the cell that a cell of the image comes from.
    #[inline]
    pub fn source(&self, cell: usize) -> usize {
        let size = usize::from(self.size);
        let [down, across] = self.strides();
        usize::from(self.rows[cell / size]) * down + usize::from(self.columns[cell % size]) * across
    }

    /// Writes the image of a grid.
    pub fn apply(&self, cells: &[u8], image: &mut [u8]) {
        let [down, across] = self.strides();
        for (line, &row) in image.chunks_exact_mut(self.size.into()).zip(&self.rows) {
            for (value, &column) in line.iter_mut().zip(&self.columns) {
                let old = cells[usize::from(row) * down + usize::from(column) * across];
                *value = self.digits[usize::from(old)];
            }
        }
    }

    /// How far apart the sources of two rows lie, and those of two columns.
    #[inline]
    pub(super) const fn strides(&self) -> [usize; 2] {
        let size = self.size as usize;
        if self.transposed { [1, size] } else { [size, 1] }
    }
}

const fn ascending<const N: usize>() -> [u8; N] {
    let (mut numbers, mut at) = ([0; N], 0);
    while at < N {
        numbers[at] = at as u8;
        at += 1;
    }
    numbers
}

/// Shuffles groups of `width` lines, and the lines within each.
fn shuffle_in_groups(lines: &mut [u8], width: usize, random: &mut Random) {
    for group in 1..lines.len() / width {
        let other = usize::from(random.up_to(group as u8));
        (0..width).for_each(|at| lines.swap(group * width + at, other * width + at));
    }
    lines.chunks_exact_mut(width).for_each(|group| random.shuffle(group));
}

/// Fills a table of new names by old value. Digits that do not appear get the last names, in order.
pub(super) fn name_by_appearance(values: impl Iterator<Item = u8>, names: &mut [u8]) {
    names.fill(0);
    let mut count = 0;
    for value in values.chain(1..names.len() as u8).map(usize::from) {
        if value != 0 && names[value] == 0 {
            count += 1;
            names[value] = count;
        }
    }
}

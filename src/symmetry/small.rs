//! The minlex form of a 4x4 or 6x6 grid, which has few enough symmetries to try them all.

use super::rearrangement::{Lines, Rearrangement};
use crate::shape::Shape;

/// The side of the largest grid that it takes.
pub const LARGEST: usize = 6;

/// By old value the new one, or 0 for a digit that has not appeared yet.
#[derive(Clone, Copy, Default)]
struct Names {
    of: [u8; LARGEST + 1],
    count: u8,
}

/// Finds minlex forms of one shape.
pub struct SmallMinlex {
    shape: Shape,
    /// Every order of the columns that keeps each stack together.
    column_orders: Vec<Lines>,
}

impl SmallMinlex {
    pub fn new(shape: Shape) -> Self {
        let mut column_orders = vec![([0; Shape::MAX_SIZE], 0)];
        for place in 0..shape.size() {
            let extend = |(order, used): (Lines, u8)| {
                successors(shape.size(), shape.box_columns(), &order[..place], used).map(
                    move |line| {
                        let mut order = order;
                        order[place] = line;
                        (order, used | 1 << line)
                    },
                )
            };
            column_orders = column_orders.into_iter().flat_map(extend).collect();
        }
        Self { shape, column_orders: column_orders.into_iter().map(|(order, _)| order).collect() }
    }

    pub const fn shape(&self) -> Shape {
        self.shape
    }

    /// A symmetry that gives a grid its minlex form.
    pub fn symmetry(&self, cells: &[u8]) -> Rearrangement {
        let unchanged = Rearrangement::identity(self.shape);
        let mut search = Search {
            shape: self.shape,
            cells,
            trial: unchanged,
            best: unchanged,
            best_rows: [u32::MAX; LARGEST],
        };
        for &transposed in Rearrangement::transpositions(self.shape) {
            for &columns in &self.column_orders {
                (search.trial.transposed, search.trial.columns) = (transposed, columns);
                search.choose_row(0, 0, Names::default());
            }
        }
        search.best.renumbering(cells)
    }
}

/// The lines that may follow the `chosen` ones, where groups of `width` stay together. `used` has a
/// bit for each chosen line.
#[inline]
fn successors(
    size: usize,
    width: usize,
    chosen: &[u8],
    used: u8,
) -> impl Iterator<Item = u8> + use<> {
    let (size, width) = (size as u8, width as u8);
    let lines = match chosen.last() {
        Some(last) if !(chosen.len() as u8).is_multiple_of(width) => {
            let first = last - last % width;
            first..first + width
        }
        _ => 0..size,
    };
    lines.filter(move |line| used >> line & 1 == 0)
}

struct Search<'a> {
    shape: Shape,
    cells: &'a [u8],
    trial: Rearrangement,
    best: Rearrangement,
    /// The rows of the smallest image so far, each as a number with an octal digit for each cell.
    best_rows: [u32; LARGEST],
}

impl Search<'_> {
    /// Tries every row at a place, given that the rows above it equal those of the best image.
    fn choose_row(&mut self, place: usize, used: u8, names: Names) {
        let size = self.shape.size();
        if place == size {
            self.best = self.trial;
            return;
        }
        let [down, across] = self.trial.strides();
        for row in successors(size, self.shape.box_rows(), &self.trial.rows[..place], used) {
            let (mut names, mut number) = (names, 0);
            for &column in &self.trial.columns[..size] {
                let value = self.cells[usize::from(row) * down + usize::from(column) * across];
                let name = &mut names.of[usize::from(value)];
                let is_new = u8::from((value != 0) & (*name == 0));
                names.count += is_new;
                *name += is_new * names.count;
                number = number << 3 | u32::from(*name);
            }
            if number < self.best_rows[place] {
                self.best_rows[place] = number;
                self.best_rows[place + 1..].fill(u32::MAX);
            }
            if number == self.best_rows[place] {
                self.trial.rows[place] = row;
                self.choose_row(place + 1, used | 1 << row, names);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use crate::rules::{Game, Rules};

    #[test]
    fn the_form_is_the_smallest_image_of_any_image() {
        let mut random = Random::new(&[1]);
        for (rows, columns, orders) in [(2, 2, 8), (2, 3, 72), (3, 2, 48)] {
            let shape = Shape::of_box(rows, columns).unwrap();
            let minlex = SmallMinlex::new(shape);
            assert_eq!(minlex.column_orders.len(), orders);
            let form = |cells: &[u8]| minlex.symmetry(cells).image(cells);
            for blanks in 0..20 {
                let mut value = || random.up_to(shape.size() as u8 + blanks).saturating_sub(blanks);
                let cells: Vec<u8> = (0..shape.cells()).map(|_| value()).collect();
                let smallest = form(&cells);
                for _ in 0..20 {
                    let game = Game { rules: Rules::CLASSIC, shape };
                    let symmetry = Rearrangement::random(game, &mut random);
                    assert_eq!(form(&symmetry.image(&cells)), smallest);
                    assert!(smallest <= symmetry.renumbering(&cells).image(&cells));
                }
            }
        }
    }
}

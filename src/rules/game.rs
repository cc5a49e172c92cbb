//! The rules on a grid of any shape, checked in plain code.

use std::fmt;

use fearless_simd::Level;

use super::filled::solves_classic;
use super::{Rule, Rules};
use crate::error::Error;
use crate::grid::Grid;
use crate::message::Setting;
use crate::shape::Shape;

/// A cell in a grid of any shape. It displays as players write it, such as `r1c16`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    row: u8,
    column: u8,
}

impl Position {
    /// The cell at this place in reading order.
    pub const fn new(shape: Shape, index: usize) -> Self {
        Self { row: (index / shape.size()) as u8, column: (index % shape.size()) as u8 }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row + 1, self.column + 1)
    }
}

/// A set of rules, and the shape of the grid that they apply to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Game {
    pub rules: Rules,
    pub shape: Shape,
}

impl Game {
    /// Fails if one of the rules does not exist at this size.
    pub fn check(self) -> Result<(), Error> {
        if self.rules.has(Rule::Windoku) && self.shape != Shape::CLASSIC {
            let (windoku, shape) = (Setting("rules").of(Rule::Windoku.name()), self.shape);
            return Err(Error::usage(format!("{windoku} exists only at 9x9, not at {shape}")));
        }
        Ok(())
    }

    /// Whether `solution` is complete, obeys the rules and keeps every given of `puzzle`.
    #[inline]
    pub fn accepts(self, puzzle: &[u8], solution: &[u8]) -> bool {
        let keeps_givens = match (puzzle.try_into(), solution.try_into()) {
            (Ok(puzzle), Ok(solution)) if self.rules == Rules::CLASSIC => {
                return solves_classic(Level::new(), puzzle, solution);
            }
            _ => puzzle.iter().zip(solution).fold(true, |is_kept, (&given, &digit)| {
                is_kept & (digit != 0) & ((given == 0) | (given == digit))
            }),
        };
        keeps_givens && self.clash(solution).is_none()
    }

    /// The first cell in reading order whose digit clashes with an earlier one.
    pub fn clash(self, cells: &[u8]) -> Option<Clash> {
        let [first, second] = self.clashing_cells(cells)?;
        let turned = Shape::of_box(self.shape.box_columns(), self.shape.box_rows());
        let fits = |&shape: &Shape| {
            shape != self.shape && Self { shape, ..self }.clashing_cells(cells).is_none()
        };
        Some(Clash {
            digit: cells[first],
            cells: [first, second].map(|cell| Position::new(self.shape, cell)),
            game: self,
            fitting_shape: turned.filter(fits),
        })
    }

    fn clashing_cells(self, cells: &[u8]) -> Option<[usize; 2]> {
        if self.shape == Shape::CLASSIC {
            let conflict = self.rules.conflict(&Grid::of_cells(cells))?;
            return Some(conflict.cells().map(|cell| cell.index()));
        }
        if self.rules == Rules::CLASSIC && !self.repeats_in_a_house(cells) {
            return None;
        }
        let at = |cell| Position::new(self.shape, cell);
        (0..cells.len()).filter(|&cell| cells[cell] != 0).find_map(|second| {
            let mut twins = memchr::memchr_iter(cells[second], &cells[..second]);
            let first = twins.find(|&first| self.relation(at(first), at(second)).is_some())?;
            Some([first, second])
        })
    }

    /// Whether a row, a column or a box has a digit twice. Most grids have none, and skip the
    /// slow search for the two cells.
    fn repeats_in_a_house(self, cells: &[u8]) -> bool {
        let (size, box_columns) = (self.shape.size(), self.shape.box_columns());
        let (mut columns, mut repeated) = ([0_u32; Shape::MAX_SIZE], 0);
        for band in cells.chunks_exact(size * self.shape.box_rows()) {
            let mut boxes = [0_u32; Shape::MAX_SIZE / 2];
            for line in band.chunks_exact(size) {
                let (mut row, mut columns) = (0, columns.iter_mut());
                for (values, in_box) in line.chunks_exact(box_columns).zip(&mut boxes) {
                    for (&value, column) in values.iter().zip(&mut columns) {
                        let bit = 1 << value >> 1;
                        repeated |= bit & (row | *column | *in_box);
                        (row, *column, *in_box) = (row | bit, *column | bit, *in_box | bit);
                    }
                }
            }
        }
        repeated != 0
    }

    /// Whether two cells of a grid that is not 9x9 must differ.
    pub fn must_differ(self, a: Position, b: Position) -> bool {
        self.relation(a, b).is_some()
    }

    /// Why two cells of a grid that is not 9x9 must differ, if they must.
    fn relation(self, a: Position, b: Position) -> Option<Relation> {
        let (box_rows, box_columns) = (self.shape.box_rows() as u8, self.shape.box_columns() as u8);
        let box_of = |at: Position| at.row / box_rows * box_rows + at.column / box_columns;
        let both_on_diagonal = |is_on: fn(Position, u8) -> bool| {
            self.rules.has(Rule::Diagonal)
                && [a, b].iter().all(|&at| is_on(at, self.shape.size() as u8))
        };
        let distance = (a.row.abs_diff(b.row), a.column.abs_diff(b.column));
        Some(match distance {
            (0, _) => Relation::House("row", a.row),
            (_, 0) => Relation::House("column", a.column),
            _ if box_of(a) == box_of(b) => Relation::House("box", box_of(a)),
            _ if both_on_diagonal(|at, _| at.row == at.column) => {
                Relation::Other("in the main diagonal")
            }
            _ if both_on_diagonal(|at, size| at.row + at.column + 1 == size) => {
                Relation::Other("in the anti-diagonal")
            }
            (1, 2) | (2, 1) if self.rules.has(Rule::AntiKnight) => {
                Relation::Other("a knight's move apart")
            }
            (1, 1) if self.rules.has(Rule::AntiKing) => Relation::Other("a king's move apart"),
            _ => return None,
        })
    }
}

enum Relation {
    /// The kind of a house, and its number from 0.
    House(&'static str, u8),
    Other(&'static str),
}

/// Two cells that hold the same digit although the rules say they differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clash {
    digit: u8,
    cells: [Position; 2],
    game: Game,
    /// The shape with the box's height and width swapped, if nothing would clash in it.
    fitting_shape: Option<Shape>,
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { digit, cells: [first, second], game, fitting_shape } = *self;
        if game.shape == Shape::CLASSIC {
            let mut grid = Grid::EMPTY;
            for Position { row, column } in [first, second] {
                grid.values_mut()[usize::from(9 * row + column)] = digit;
            }
            return game.rules.conflict(&grid).map_or(Ok(()), |conflict| conflict.fmt(f));
        }
        // Above 9x9 a file may spell a digit in several ways, none of which need be its number.
        if game.shape.size() > 9 { f.write_str("a digit") } else { digit.fmt(f) }?;
        match game.relation(first, second) {
            Some(Relation::House(kind, at)) => write!(f, " appears twice in {kind} {}", at + 1),
            Some(Relation::Other(words)) => write!(f, " appears twice {words}"),
            None => Ok(()),
        }?;
        write!(f, ": {first} and {second}")?;
        fitting_shape.map_or(Ok(()), |shape| {
            let (rows, columns) = (shape.box_rows(), shape.box_columns());
            let setting = Setting("box").of(format_args!("{rows}x{columns}"));
            write!(f, "; nothing clashes if boxes are {rows} high and {columns} wide: {setting}")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::message::Message;

    fn message(game: Game, first: usize, second: usize) -> Option<String> {
        let mut cells = vec![0; game.shape.cells()];
        (cells[first], cells[second]) = (4, 4);
        game.clash(&cells).map(|clash| Message::new(clash).to_string())
    }

    #[test]
    fn clashes_name_their_rule_and_cells() {
        let shape = Shape::of_size(6).unwrap();
        let rules = [Rule::Diagonal, Rule::AntiKnight, Rule::AntiKing].into_iter().collect();
        for (first, second, place) in [
            (6, 11, "in row 2: r2c1 and r2c6"),
            (4, 34, "in column 5: r1c5 and r6c5"),
            (15, 22, "in box 4: r3c4 and r4c5"),
            (0, 35, "in the main diagonal: r1c1 and r6c6"),
            (5, 30, "in the anti-diagonal: r1c6 and r6c1"),
            (8, 16, "a knight's move apart: r2c3 and r3c5"),
            (2, 9, "a king's move apart: r1c3 and r2c4"),
        ] {
            let wanted = format!("4 appears twice {place}");
            assert_eq!(message(Game { rules, shape }, first, second), Some(wanted));
        }
        assert_eq!(message(Game { rules, shape }, 0, 22), None);
    }

    #[test]
    fn the_turned_box_is_named_where_it_fits() {
        let game = Game { rules: Rules::CLASSIC, shape: Shape::of_size(6).unwrap() };
        assert!(message(game, 0, 8).unwrap().ends_with("--box 3x2"));
        assert!(!message(game, 0, 7).unwrap().contains("--box"));
    }

    #[test]
    fn the_quick_test_agrees_with_the_relations_at_every_shape() {
        let mut rng = fastrand::Rng::with_seed(1);
        let shapes = (2..13).flat_map(|rows| (2..13).flat_map(move |at| Shape::of_box(rows, at)));
        for game in shapes.map(|shape| Game { rules: Rules::CLASSIC, shape }) {
            for _ in 0..200 {
                let mut cells = vec![0; game.shape.cells()];
                let [a, b] = [(); 2].map(|()| rng.usize(..cells.len()));
                let digit = rng.u8(1..=game.shape.size() as u8);
                (cells[a], cells[b]) = (digit, digit);
                let relation =
                    game.relation(Position::new(game.shape, a), Position::new(game.shape, b));
                assert_eq!(game.repeats_in_a_house(&cells), a != b && relation.is_some());
            }
        }
    }
}

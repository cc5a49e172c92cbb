//! Which cells constrain each other, and validity checks that share no code with the solver.

mod filled;
mod game;
mod geometry;

use std::fmt;
use std::sync::OnceLock;

use fearless_simd::Level;

use self::filled::solves_classic;
pub(crate) use self::game::{Clash, Game, Position};
pub(crate) use self::geometry::Geometry;
use self::geometry::{Constraint, House};
use crate::grid::{Cell, Digit, Grid};
use crate::grids::GridSlice;
use crate::sets::CellSet;
use crate::shape::Shape;

/// A constraint on top of the classic rows, columns and boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Each long diagonal holds every digit.
    Diagonal,
    /// Each of the four 3x3 windows at r2c2, r2c6, r6c2 and r6c6 holds every digit.
    Windoku,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells a king's move apart differ.
    AntiKing,
}

impl Rule {
    /// Every rule.
    pub const ALL: &[Self] = &[Self::Diagonal, Self::Windoku, Self::AntiKnight, Self::AntiKing];

    /// The rule's name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Diagonal => "diagonal",
            Self::Windoku => "windoku",
            Self::AntiKnight => "anti-knight",
            Self::AntiKing => "anti-king",
        }
    }

    fn constraint(self) -> Constraint {
        match self {
            Self::Diagonal => Constraint::Houses(vec![
                House::new("the main diagonal".into(), |row, column| row == column),
                House::new("the anti-diagonal".into(), |row, column| row + column == 8),
            ]),
            Self::Windoku => Constraint::Houses(House::blocks("window", &[1, 5])),
            Self::AntiKnight => Constraint::Apart(1, 2, "a knight's move apart"),
            Self::AntiKing => Constraint::Apart(1, 1, "a king's move apart"),
        }
    }
}

/// The rules of a game: the classic ones and any set of [`Rule`]s.
///
/// ```
/// use ninefold::{Grid, Rule, Rules};
///
/// let grid: Grid = format!("5{}5", ".".repeat(79)).parse()?;
/// assert!(Rules::CLASSIC.conflict(&grid).is_none());
///
/// let conflict = Rules::CLASSIC.with(Rule::Diagonal).conflict(&grid).unwrap();
/// assert_eq!(conflict.to_string(), "5 appears twice in the main diagonal: r1c1 and r9c9");
/// # Ok::<(), ninefold::ParseGridError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules(u8);

impl Rules {
    /// Rows, columns and boxes alone.
    pub const CLASSIC: Self = Self(0);

    /// These rules and one more.
    #[must_use]
    pub const fn with(self, rule: Rule) -> Self {
        Self(self.0 | 1 << rule as u8)
    }

    /// Whether a rule is in force.
    pub const fn has(self, rule: Rule) -> bool {
        self.0 >> rule as u8 & 1 == 1
    }

    /// The first cell in reading order whose digit clashes with an earlier one.
    pub fn conflict(self, grid: &Grid) -> Option<Conflict> {
        let geometry = self.geometry();
        let mut holding = [CellSet::EMPTY; 10];
        grid.givens().find_map(|(second, digit)| {
            let earlier = &mut holding[usize::from(digit.get())];
            let clash = (*earlier & geometry.peers(second)).cells().next();
            *earlier |= CellSet::only(second.index());
            clash.map(|first| Conflict { digit, cells: [first, second], rules: self })
        })
    }

    /// Whether `solution` is complete, obeys the rules and keeps every given of `puzzle`.
    pub fn accepts(self, puzzle: &Grid, solution: &Grid) -> bool {
        solves_classic(Level::new(), puzzle.values(), solution.values())
            && (self == Self::CLASSIC || self.conflict(solution).is_none())
    }

    /// The same for the cells of two grids of a shape. It is false if they do not have that shape,
    /// or if one of the rules does not exist at its size.
    pub fn accepts_cells(self, shape: Shape, puzzle: &[u8], solution: &[u8]) -> bool {
        let is_grid = |cells| GridSlice::new(shape, cells).is_ok_and(|grids| grids.len() == 1);
        let game = Game { rules: self, shape };
        is_grid(puzzle)
            && is_grid(solution)
            && game.check().is_ok()
            && game.accepts(puzzle, solution)
    }

    /// Sets of nine cells that hold every digit in any solution, although no rule says so.
    pub(crate) fn implied_houses(self) -> Vec<CellSet> {
        if !self.has(Rule::Windoku) {
            return Vec::new();
        }
        // Three rows hold two windows, so the rest of them holds every digit. So does the rest of
        // three columns, and then the rest of the grid.
        let group = |line: usize| if line.is_multiple_of(4) { 0 } else { 1 + line / 4 };
        let house =
            |groups| CellSet::matching(|cell| (group(cell.row()), group(cell.column())) == groups);
        [(0, 0), (0, 1), (0, 2), (1, 0), (2, 0)].map(house).into()
    }

    /// The houses and peers of these rules, worked out on first use.
    pub(crate) fn geometry(self) -> &'static Geometry {
        const SETS: usize = 1 << Rule::ALL.len();
        static GEOMETRIES: [OnceLock<Geometry>; SETS] = [const { OnceLock::new() }; SETS];
        let constraints =
            Rule::ALL.iter().filter(|&&rule| self.has(rule)).map(|rule| rule.constraint());
        GEOMETRIES[usize::from(self.0)].get_or_init(|| Geometry::new(constraints))
    }
}

impl FromIterator<Rule> for Rules {
    fn from_iter<I: IntoIterator<Item = Rule>>(rules: I) -> Self {
        rules.into_iter().fold(Self::CLASSIC, Self::with)
    }
}

/// Two cells that hold the same digit although the rules say they differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict {
    digit: Digit,
    cells: [Cell; 2],
    rules: Rules,
}

impl Conflict {
    /// The repeated digit.
    pub const fn digit(&self) -> Digit {
        self.digit
    }

    /// The two cells, in reading order.
    pub const fn cells(&self) -> [Cell; 2] {
        self.cells
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.cells;
        let relation = self.rules.geometry().relation(first, second).unwrap_or_default();
        write!(f, "{} appears twice {relation}: {first} and {second}", self.digit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::CELLS;
    use crate::solver::InstructionSet;

    const SOLVED: &str =
        "864371259325849761971265843436192587198657432257483916689734125713528694542916378";

    fn message(rules: Rules, first: usize, second: usize) -> Option<String> {
        let mut values = [0; CELLS];
        (values[first], values[second]) = (7, 7);
        rules.conflict(&Grid::from_values(values).unwrap()).map(|conflict| conflict.to_string())
    }

    #[test]
    fn conflicts_name_their_rule_and_cells() {
        let all: Rules = Rule::ALL.iter().copied().collect();
        for (first, second, place, classic) in [
            (9, 10, "in row 2: r2c1 and r2c2", true),
            (4, 76, "in column 5: r1c5 and r9c5", true),
            (30, 40, "in box 5: r4c4 and r5c5", true),
            (8, 72, "in the anti-diagonal: r1c9 and r9c1", false),
            (14, 34, "in window 2: r2c6 and r4c8", false),
            (2, 13, "a knight's move apart: r1c3 and r2c5", false),
            (2, 12, "a king's move apart: r1c3 and r2c4", false),
        ] {
            assert_eq!(message(all, first, second), Some(format!("7 appears twice {place}")));
            assert_eq!(message(Rules::CLASSIC, first, second).is_some(), classic);
        }
        assert_eq!(message(all, 0, 41), None);
    }

    /// Whether the classic rules accept a solution, on which every instruction set must agree.
    fn accepted(puzzle: &Grid, solution: &Grid) -> bool {
        let accepted = Rules::CLASSIC.accepts(puzzle, solution);
        for set in InstructionSet::available() {
            assert_eq!(
                solves_classic(set.level(), puzzle.values(), solution.values()),
                accepted,
                "{set:?}"
            );
        }
        accepted
    }

    #[test]
    fn a_solution_fails_after_any_swap_or_change() {
        let solved: Grid = SOLVED.parse().unwrap();
        assert!(accepted(&Grid::EMPTY, &solved) && accepted(&solved, &solved));
        assert!(!Rules::CLASSIC.with(Rule::Diagonal).accepts(&Grid::EMPTY, &solved));
        for a in Cell::all() {
            assert!(!accepted(&Grid::EMPTY, &solved.with(a, None)));
            for b in Cell::all().filter(|&b| solved.get(b) != solved.get(a)) {
                let changed = solved.with(a, solved.get(b));
                assert!(!accepted(&Grid::EMPTY, &changed));
                assert!(!accepted(&Grid::EMPTY, &changed.with(b, solved.get(a))));
                assert!(!accepted(&Grid::EMPTY.with(a, solved.get(b)), &solved));
            }
        }
    }

    #[test]
    fn a_latin_square_with_bad_boxes_is_no_solution() {
        let values = std::array::from_fn(|at| ((at / 9 + at % 9) % 9 + 1) as u8);
        assert!(!accepted(&Grid::EMPTY, &Grid::from_values(values).unwrap()));
    }
}

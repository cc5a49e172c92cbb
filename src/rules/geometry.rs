//! Rules spelled out cell by cell: houses, chess moves and peers.

use crate::grid::{CELLS, Cell, Digit, Grid};
use crate::sets::{self, CellSet};

/// What a rule demands.
pub enum Constraint {
    /// Named groups of nine cells that all differ.
    Houses(Vec<House>),
    /// Cells differ when they lie this many rows and columns apart, in either order.
    Apart(usize, usize, &'static str),
}

/// Nine cells that hold every digit once.
pub struct House {
    name: String,
    pub cells: CellSet,
}

impl House {
    pub fn new(name: String, has: impl Fn(usize, usize) -> bool) -> Self {
        Self { name, cells: CellSet::matching(|cell| has(cell.row(), cell.column())) }
    }

    /// The 3x3 blocks whose top row and left column are among `edges`, numbered in reading order.
    pub fn blocks(kind: &str, edges: &[usize]) -> Vec<Self> {
        let corners = edges.iter().flat_map(|&top| edges.iter().map(move |&left| (top, left)));
        let block = |((top, left), number): ((usize, usize), usize)| {
            Self::new(format!("{kind} {number}"), |row, column| {
                (top..top + 3).contains(&row) && (left..left + 3).contains(&column)
            })
        };
        corners.zip(1..).map(block).collect()
    }
}

/// A chess move between cells that must differ.
struct ChessMove {
    distance: (usize, usize),
    name: &'static str,
}

impl ChessMove {
    fn joins(&self, a: Cell, b: Cell) -> bool {
        let (down, across) = (a.row().abs_diff(b.row()), a.column().abs_diff(b.column()));
        self.distance == (down, across) || self.distance == (across, down)
    }
}

/// A set of rules spelled out cell by cell.
pub struct Geometry {
    /// The rows, the columns, the boxes, then the houses of other rules.
    pub houses: Vec<House>,
    moves: Vec<ChessMove>,
    peers: [CellSet; CELLS],
}

impl Geometry {
    /// How many of the houses are rows, columns and boxes. They come first.
    pub const CLASSIC_HOUSES: usize = 27;

    /// The classic rules with these constraints added.
    pub fn new(constraints: impl Iterator<Item = Constraint>) -> Self {
        let rows = (0..9).map(|at| House::new(format!("row {}", at + 1), |row, _| row == at));
        let columns =
            (0..9).map(|at| House::new(format!("column {}", at + 1), |_, column| column == at));
        let mut houses: Vec<House> =
            rows.chain(columns).chain(House::blocks("box", &[0, 3, 6])).collect();
        let mut moves = Vec::new();
        for constraint in constraints {
            match constraint {
                Constraint::Houses(more) => houses.extend(more),
                Constraint::Apart(down, across, name) => {
                    moves.push(ChessMove { distance: (down, across), name })
                }
            }
        }
        let mut peers: [CellSet; CELLS] = std::array::from_fn(sets::peers);
        for (cell, peers) in Cell::all().zip(&mut peers) {
            let reached =
                moves.iter().map(|jump| CellSet::matching(|other| jump.joins(cell, other)));
            let added = houses[Self::CLASSIC_HOUSES..].iter().map(|house| house.cells);
            let shared = added.filter(|cells| cells.has(cell.index()));
            *peers |= reached.chain(shared).collect::<CellSet>() - CellSet::only(cell.index());
        }
        Self { houses, moves, peers }
    }

    /// The cells that must differ from this one.
    pub fn peers(&self, cell: Cell) -> CellSet {
        self.peers[cell.index()]
    }

    /// Why two cells must differ, such as `in row 2`.
    pub fn relation(&self, a: Cell, b: Cell) -> Option<String> {
        let house = self
            .houses
            .iter()
            .find(|house| house.cells.has(a.index()) && house.cells.has(b.index()));
        let jump = self.moves.iter().find(|jump| jump.joins(a, b));
        house.map(|house| format!("in {}", house.name)).or(jump.map(|jump| jump.name.into()))
    }

    /// The one rule of the game: a digit may go where no peer holds it.
    pub fn allows(&self, grid: &Grid, cell: Cell, digit: Digit) -> bool {
        self.peers(cell).cells().all(|peer| grid.get(peer) != Some(digit))
    }
}

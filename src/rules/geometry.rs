//! Rules spelled out cell by cell: units, chess moves and peers.

use crate::grid::{CELLS, Cell, Digit, Grid};
use crate::sets::{self, CellSet};

/// What a rule demands.
pub enum Demand {
    /// Named groups of nine cells that all differ.
    Units(Vec<Unit>),
    /// Cells differ when they lie this many rows and columns apart, in either order.
    Apart(usize, usize, &'static str),
}

/// Nine cells that hold every digit once.
pub struct Unit {
    name: String,
    pub cells: CellSet,
}

impl Unit {
    pub fn new(name: String, has: impl Fn(usize, usize) -> bool) -> Self {
        Self { name, cells: CellSet::matching(|cell| has(cell.row(), cell.column())) }
    }

    /// The 3x3 squares whose top row and left column are among `edges`, numbered in reading order.
    pub fn squares(kind: &str, edges: &[usize]) -> Vec<Self> {
        let corners = edges.iter().flat_map(|&top| edges.iter().map(move |&left| (top, left)));
        let square = |((top, left), number): ((usize, usize), usize)| {
            Self::new(format!("{kind} {number}"), |row, column| {
                (top..top + 3).contains(&row) && (left..left + 3).contains(&column)
            })
        };
        corners.zip(1..).map(square).collect()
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
    /// The rows, the columns, the boxes, then the units of other rules.
    pub units: Vec<Unit>,
    moves: Vec<ChessMove>,
    peers: [CellSet; CELLS],
}

impl Geometry {
    /// How many of the units are classic.
    pub const CLASSIC_UNITS: usize = 27;

    /// The classic rules and these.
    pub fn new(demands: impl Iterator<Item = Demand>) -> Self {
        let rows = (0..9).map(|at| Unit::new(format!("row {}", at + 1), |row, _| row == at));
        let columns =
            (0..9).map(|at| Unit::new(format!("column {}", at + 1), |_, column| column == at));
        let mut units: Vec<Unit> =
            rows.chain(columns).chain(Unit::squares("box", &[0, 3, 6])).collect();
        let mut moves = Vec::new();
        for demand in demands {
            match demand {
                Demand::Units(more) => units.extend(more),
                Demand::Apart(down, across, name) => {
                    moves.push(ChessMove { distance: (down, across), name })
                }
            }
        }
        let mut peers: [CellSet; CELLS] = std::array::from_fn(sets::peers);
        for (cell, peers) in Cell::all().zip(&mut peers) {
            let reached =
                moves.iter().map(|jump| CellSet::matching(|other| jump.joins(cell, other)));
            let added = units[Self::CLASSIC_UNITS..].iter().map(|unit| unit.cells);
            let shared = added.filter(|cells| cells.has(cell.index()));
            *peers |= reached.chain(shared).collect::<CellSet>() - CellSet::only(cell.index());
        }
        Self { units, moves, peers }
    }

    /// The cells that must differ from this one.
    pub fn peers(&self, cell: Cell) -> CellSet {
        self.peers[cell.index()]
    }

    /// Why two cells must differ, such as `in row 2`.
    pub fn relation(&self, a: Cell, b: Cell) -> Option<String> {
        let unit =
            self.units.iter().find(|unit| unit.cells.has(a.index()) && unit.cells.has(b.index()));
        let jump = self.moves.iter().find(|jump| jump.joins(a, b));
        unit.map(|unit| format!("in {}", unit.name)).or(jump.map(|jump| jump.name.into()))
    }

    /// The one rule of the game: a digit may go where no peer holds it.
    pub fn allows(&self, grid: &Grid, cell: Cell, digit: Digit) -> bool {
        self.peers(cell).cells().all(|peer| grid.get(peer) != Some(digit))
    }
}

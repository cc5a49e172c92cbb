//! Seeded properties of the scanner as the formats use it: any grid reads back, however it is spelled
//! and wherever it stands, and nothing like a grid is passed over.

use fastrand::Rng;
use serde_json::json;

use super::ReadOptions;
use super::probe::read;
use crate::shape::Shape;

/// One way to draw the grids of a file.
#[derive(Debug)]
struct Drawing {
    shape: Shape,
    blank: &'static str,
    gap: &'static str,
    /// What the rule between two bands is made of, if boxes are drawn. A space is an empty line.
    border: Option<char>,
    has_numbers: bool,
}

impl Drawing {
    fn random(rng: &mut Rng, size: usize) -> Self {
        let gap = ["", " ", ", ", "\t"][rng.usize(..4)];
        Self {
            shape: Shape::of_size(size).unwrap(),
            blank: [".", "0", "_", "*", "x", "?", "-"][rng.usize(..7)],
            gap,
            border: [None, None, Some('+'), Some('-'), Some(' ')][rng.usize(..5)],
            has_numbers: !gap.is_empty() && rng.bool(),
        }
    }

    /// A puzzle without clashes, whose first row is whole and of which another row is often empty.
    fn puzzle(&self, rng: &mut Rng) -> Vec<u8> {
        let (size, shape) = (self.shape.size(), self.shape);
        let mut digits: Vec<u8> = (1..=size as u8).collect();
        rng.shuffle(&mut digits);
        let empty_row = rng.usize(1..2 * size);
        let value = |at: usize| {
            let (row, column) = (at / size, at % size);
            let digit =
                digits[(row * shape.box_columns() + row / shape.box_rows() + column) % size];
            if row == empty_row || row > 0 && rng.bool() { 0 } else { digit }
        };
        (0..shape.cells()).map(value).collect()
    }

    fn draw(&self, puzzle: &[u8]) -> String {
        let cell = |&value: &u8| match value {
            0 => self.blank.to_owned(),
            _ if self.has_numbers => value.to_string(),
            _ => char::from_digit(value.into(), 36).unwrap().to_uppercase().to_string(),
        };
        let group = |cells: &[u8]| cells.iter().map(cell).collect::<Vec<_>>().join(self.gap);
        let bar = if self.border.is_some() { " | " } else { self.gap };
        let row = |cells: &[u8]| {
            cells.chunks(self.shape.box_columns()).map(group).collect::<Vec<_>>().join(bar)
        };
        let rows: Vec<String> = puzzle.chunks(self.shape.size()).map(row).collect();
        let rule = match self.border {
            None => "\n".to_owned(),
            Some(' ') => "\n\n".to_owned(),
            Some(joint) => format!("\n{0}{joint}{0}\n", "-".repeat(rows[0].len() / 2)),
        };
        rows.chunks(self.shape.box_rows())
            .map(|band| band.join("\n"))
            .collect::<Vec<_>>()
            .join(&rule)
    }
}

/// Puts the texts of some grids into a file.
type Carrier = fn(&[String]) -> String;

const CARRIERS: [Carrier; 7] = [
    |grids| grids.iter().map(|grid| format!("{grid}\n\n\n")).collect(),
    |grids| {
        grids.iter().zip(1..).map(|(grid, number)| format!("Grid {number}\n{grid}\n")).collect()
    },
    |grids| grids.iter().map(|grid| format!("{}\n", json!({ "puzzle": grid }))).collect(),
    |grids| format!("{:#}", json!(grids)),
    |grids| json!({ "version": 2, "puzzles": grids }).to_string(),
    |grids| {
        let record =
            |grid| format!("{}\n", json!({ "prompt": format!("Solve this:\n{grid}\nThank you.") }));
        grids.iter().map(record).collect()
    },
    |grids| {
        let rows =
            grids.iter().zip(1..).map(|(grid, id)| format!("{id},\"Solve it:\n\n{grid}\"\n"));
        format!("id,prompt\n{}", rows.collect::<String>())
    },
];

/// The puzzle of each record, unless reading stops with an error.
fn puzzles_in(text: &str) -> Option<Vec<Option<Vec<u8>>>> {
    let (records, error) = read(text.as_bytes(), 1 << 20, &ReadOptions::default());
    let puzzles = records.into_iter().map(|record| record.2.ok().map(|grid| grid.to_vec()));
    error.is_none().then(|| puzzles.collect())
}

#[test]
fn any_grid_reads_back_in_any_blank_gap_border_and_carrier() {
    let mut rng = Rng::with_seed(1);
    for round in 0..420 {
        let size = [9, 4, 9, 6, 9, 12, 9, 16, 9, 25][round % 10];
        let drawing = Drawing::random(&mut rng, size);
        let puzzles: Vec<Vec<u8>> =
            (0..rng.usize(1..4)).map(|_| drawing.puzzle(&mut rng)).collect();
        let grids: Vec<String> = puzzles.iter().map(|puzzle| drawing.draw(puzzle)).collect();
        let text = CARRIERS[round % CARRIERS.len()](&grids);
        let expected = Some(puzzles.into_iter().map(Some).collect());
        assert!(puzzles_in(&text) == expected, "{drawing:?}\n{text}");
    }
}

#[test]
fn a_grid_that_cannot_be_read_is_never_passed_over() {
    let mut rng = Rng::with_seed(2);
    for round in 0..280 {
        let drawing = Drawing::random(&mut rng, 9);
        let other = match round % 5 {
            0 => Drawing { blank: "o", ..drawing },
            1 => Drawing { blank: "·", ..drawing },
            kind => Drawing { shape: Shape::of_size([4, 6, 16][kind - 2]).unwrap(), ..drawing },
        };
        let mut grids: Vec<String> =
            (0..4).map(|_| drawing.draw(&drawing.puzzle(&mut rng))).collect();
        let place = [0, 2, 4][rng.usize(..3)];
        grids.insert(place, other.draw(&other.puzzle(&mut rng)));
        let text = CARRIERS[round % CARRIERS.len()](&grids);
        assert!(
            puzzles_in(&text).is_none_or(|puzzles| puzzles.contains(&None)),
            "{other:?}\n{text}"
        );
    }
}

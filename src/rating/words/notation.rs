//! How cells, digits, houses and lists of them are written. All count from 1.

use std::fmt::{self, Display, Formatter, Write};

use crate::grid::CELLS;
use crate::rating::chains::Literal;
use crate::rating::deduction::Effect;
use crate::rating::house::{House, HouseKind};
use crate::rating::marks::Marks;
use crate::sets::{CellSet, NineSet};

/// A digit, or the number of a house.
#[derive(Clone, Copy)]
pub struct Numeral(pub usize);

impl Numeral {
    pub fn as_str(self) -> &'static str {
        &"123456789"[self.0..][..1]
    }
}

impl Display for Numeral {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// A cell, as `r4c5`.
#[derive(Clone, Copy)]
pub struct At(pub usize);

impl At {
    #[inline]
    pub fn as_str(self) -> &'static str {
        const BYTES: [[u8; 4]; CELLS] = table!(CELLS, [0; 4], |cell| {
            [b'r', b'1' + cell as u8 / 9, b'c', b'1' + cell as u8 % 9]
        });
        const NAMES: &str = match str::from_utf8(BYTES.as_flattened()) {
            Ok(names) => names,
            Err(_) => panic!("the names are ASCII"),
        };
        &NAMES[4 * self.0..][..4]
    }
}

impl Display for At {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// A cell with its candidates, as `r4c5 {2,7}`.
#[derive(Clone, Copy)]
pub struct Marked<'a>(pub &'a Marks, pub usize);

impl Display for Marked<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let digits = self.0.digits(self.1).iter().map(Numeral);
        write!(f, "{} {{{}}}", At(self.1), List { items: digits, between: ",", before_last: "," })
    }
}

/// As `r4c5=7` or `r4c5<>7`.
impl Display for Literal {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        At(self.candidate.cell()).fmt(f)?;
        f.write_str(if self.is_on { "=" } else { "<>" })?;
        Numeral(self.candidate.digit()).fmt(f)
    }
}

/// As `box 2`.
impl Display for House {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(name_of(self.kind()))?;
        f.write_char(' ')?;
        Numeral(self.index() % 9).fmt(f)
    }
}

pub const fn name_of(kind: HouseKind) -> &'static str {
    match kind {
        HouseKind::Box => "box",
        HouseKind::Column => "column",
        HouseKind::Row => "row",
    }
}

/// Items with separators between them.
struct List<I> {
    items: I,
    between: &'static str,
    before_last: &'static str,
}

impl<I: Iterator<Item: Display> + Clone> Display for List<I> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut items = self.items.clone().peekable();
        items.next().map_or(Ok(()), |first| first.fmt(f))?;
        while let Some(item) = items.next() {
            f.write_str(if items.peek().is_some() { self.between } else { self.before_last })?;
            item.fmt(f)?;
        }
        Ok(())
    }
}

/// As `a, b and c`.
pub fn and(items: impl Iterator<Item: Display> + Clone) -> impl Display {
    List { items, between: ", ", before_last: " and " }
}

/// As `a, b or c`.
pub fn or(items: impl Iterator<Item: Display> + Clone) -> impl Display {
    List { items, between: ", ", before_last: " or " }
}

pub fn cells(cells: CellSet) -> impl Iterator<Item = At> + Clone {
    cells.iter().map(At)
}

pub fn marked(marks: &Marks, cells: CellSet) -> impl Iterator<Item = Marked<'_>> + Clone {
    cells.iter().map(move |cell| Marked(marks, cell))
}

pub fn numerals(set: NineSet) -> impl Iterator<Item = Numeral> + Clone {
    set.iter().map(Numeral)
}

/// What a step places or removes, as `r1c8<>7 and r1c9<>7`.
pub fn conclusion(effect: &Effect) -> impl Display {
    struct Conclusion<'a>(&'a Effect);
    impl Display for Conclusion<'_> {
        fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
            match self.0 {
                Effect::Place(candidate) => Literal::on(*candidate).fmt(f),
                Effect::Remove(removed) => and(removed.in_reading_order().map(Literal::off)).fmt(f),
            }
        }
    }
    Conclusion(effect)
}

//! Singles, locked digits, sets, fish and wings.

use super::Description;
use super::notation::{At, Marked, Numeral, and, cells, marked, name_of, numerals, or};
use crate::rating::Technique;
use crate::rating::candidate::{Candidate, Constraint};
use crate::rating::deduction::Effect;
use crate::rating::house::{House, HouseKind};
use crate::sets::{CellSet, NineSet};

impl Description<'_> {
    /// Most steps are singles, so their words are joined without the cost of formatting.
    pub(super) fn single(&mut self, constraint: Constraint) {
        let Effect::Place(single) = self.step.effect else { return };
        let (cell, digit) = (At(single.cell()).as_str(), Numeral(single.digit()).as_str());
        let name = |house: House| (name_of(house.kind()), Numeral(house.index() % 9).as_str());
        match constraint.house_and_digit().map(|(house, _)| name(house)) {
            Some((kind, number)) if self.step.technique == Technique::LastCell => {
                self.join([cell, " is the last empty cell in ", kind, " ", number]);
                self.join([", and ", digit, " is the missing digit"]);
            }
            Some((kind, number)) => {
                self.join(["The only place for ", digit, " in ", kind, " ", number, " is ", cell]);
            }
            None => self.join(["The only candidate left in ", cell, " is ", digit]),
        }
        self.join([", so ", cell, "=", digit, "."]);
    }

    #[inline(always)]
    fn join<const N: usize>(&mut self, words: [&str; N]) {
        for word in words {
            self.text.push_str(word);
        }
    }

    pub(super) fn locked(&mut self, digit: usize, home: House, crossing: House) {
        let places = self.marks.cells(digit) & home.cells();
        self.rest_on(NineSet::only(digit), places);
        let digit = Numeral(digit);
        say!(self, "The only places for {digit} in {home} are {}, ", and(cells(places)));
        say!(self, "which lie in {crossing}. No other cell of {crossing} can be {digit}");
        if let Effect::Place(placed) = self.step.effect {
            self.left_single(placed, home.kind().around(placed.cell()));
        }
        self.conclude();
    }

    pub(super) fn naked(&mut self, house: House, positions: NineSet) {
        let taken = house.cells_at(positions);
        self.rest_on(NineSet::ALL, taken);
        let digits = and(numerals(self.marks.digits_in(taken)));
        say!(self, "{} must hold {digits} between them. ", and(marked(self.marks, taken)));
        say!(self, "No other cell of {house} can take these digits");
        self.conclude();
    }

    pub(super) fn hidden(&mut self, house: House, digits: NineSet) {
        let taken = self.marks.select(digits, house.cells()).cells();
        self.rest_on(digits, taken);
        say!(
            self,
            "The only places for {} in {house} are {}. ",
            and(numerals(digits)),
            and(cells(taken))
        );
        say!(self, "These cells can take no other digit");
        if let Effect::Place(placed) = self.step.effect {
            self.left_single(placed, house);
        }
        self.conclude();
    }

    /// The hidden single that a direct technique places.
    fn left_single(&mut self, placed: Candidate, house: House) {
        let (cell, digit) = (placed.cell(), placed.digit());
        let places = self.marks.cells(digit) & house.cells();
        self.rest_on(NineSet::only(digit), places);
        let ruled_out = and(cells(places - CellSet::only(cell)));
        let (cell, digit) = (At(cell), Numeral(digit));
        say!(self, ". That rules out {digit} in {ruled_out}, ");
        say!(self, "and leaves {cell} as the only place for {digit} in {house}");
    }

    pub(super) fn fish(&mut self, digit: usize, kind: HouseKind, lines: NineSet) {
        let places_in = |line| self.marks.places(kind.house(line), digit);
        let crossing = and(numerals(lines.iter().map(places_in).collect()));
        self.rest_on(NineSet::only(digit), lines.iter().map(|at| kind.house(at).cells()).collect());
        let cover =
            name_of(if kind == HouseKind::Row { HouseKind::Column } else { HouseKind::Row });
        let (base, digit) = (name_of(kind), Numeral(digit));
        say!(self, "The only places for {digit} in {base}s {} are ", and(numerals(lines)));
        say!(self, "{}, which lie in {cover}s {crossing}. ", and(cells(self.pattern.cells())));
        say!(self, "Each {base} must put its {digit} in a different one of those {cover}s. ");
        say!(self, "No other cell of those {cover}s can be {digit}");
        self.conclude();
    }

    pub(super) fn wing(&mut self, pivot: usize, wings: [usize; 2]) {
        let marks = self.marks;
        self.rest_on(NineSet::ALL, wings.into_iter().chain([pivot]).collect());
        let shared = marks.digits(wings[0]) & marks.digits(wings[1]);
        let z = or(numerals(shared));
        say!(self, "{} is {}. ", At(pivot), or(numerals(marks.digits(pivot))));
        for wing in wings {
            let other = or(numerals(marks.digits(wing) - shared));
            say!(self, "If it is {other}, then {} is {z}. ", Marked(marks, wing));
        }
        let holders = marks.select(shared, self.pattern.cells()).cells();
        say!(self, "In every case {} is {z}. ", or(cells(holders)));
        self.seeing_all(holders, shared);
        self.conclude();
    }

    /// Says what follows from one of the holders having the digit.
    pub(super) fn seeing_all(&mut self, holders: CellSet, digit: NineSet) {
        let all = if holders.iter().count() == 2 { "both" } else { "them all" };
        say!(self, "A cell that sees {all} cannot be {}", or(numerals(digit)));
    }
}

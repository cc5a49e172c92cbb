//! Unique rectangles, unique loops and the bivalue universal grave.
//!
//! Each has some candidates without which the puzzle could not have exactly one solution. Their
//! cells are the *exits*.

use super::Description;
use super::notation::{At, Numeral, and, cells, marked, numerals, or};
use crate::rating::basis::Escape;
use crate::rating::candidate::CandidateSet;
use crate::rating::chains::Literal;
use crate::rating::uniqueness::grave::Surplus;
use crate::sets::{CellSet, NineSet};

impl Description<'_> {
    pub(super) fn unique_loop(&mut self, on_loop: CellSet, pair: NineSet, escape: Escape) {
        self.rest_on(NineSet::ALL, on_loop);
        say!(self, "If {} held only {}, ", and(cells(on_loop)), and(numerals(pair)));
        say!(self, "swapping the two digits there would give a second solution. ");
        self.escape(&self.marks.select(NineSet::ALL - pair, on_loop), escape);
    }

    pub(super) fn grave(&mut self, escape: Escape) {
        let surplus = Surplus::find(self.marks).expect("the step found a grave").candidates();
        self.rest_on(NineSet::ALL, surplus.cells());
        say!(self, "If {}, ", and(surplus.in_reading_order().map(Literal::off)));
        say!(self, "every empty cell would have two candidates, and every missing digit ");
        say!(self, "two places in each row, column and box. ");
        say!(self, "Such a grid cannot have exactly one solution. ");
        self.escape(&surplus, escape);
    }

    /// Draws the conclusion from one of the extra candidates being true.
    fn escape(&mut self, extras: &CandidateSet, escape: Escape) {
        let (marks, exits) = (self.marks, extras.cells());
        say!(
            self,
            "To avoid that, {} must be true",
            or(extras.in_reading_order().map(Literal::on))
        );
        match escape {
            Escape::OneCell => {}
            Escape::OneDigit => {
                say!(self, ". ");
                self.seeing_all(exits, extras.digits());
            }
            Escape::Naked { house, positions } => {
                let taken = house.cells_at(positions);
                self.rest_on(NineSet::ALL, taken);
                let digits = and(numerals(marks.digits_in(taken) | extras.digits()));
                say!(self, ". Whichever it is, that cell together with ");
                say!(self, "{} must hold {digits}. ", and(marked(marks, taken)));
                say!(self, "No other cell of {house} can take these digits");
            }
            Escape::Hidden { house, digits } => {
                let others = marks.select(digits, house.cells() - exits).cells();
                self.rest_on(digits, others);
                say!(self, ". At most one of {} can then take ", and(cells(exits)));
                say!(self, "{}. Elsewhere in {house}, these digits ", or(numerals(digits)));
                say!(self, "can go only in {}, which they must fill", and(cells(others)));
            }
            Escape::Locked { house, digit } => {
                let locked = NineSet::only(digit.into());
                let digit = Numeral(digit.into());
                say!(self, ". Whichever it is, the other cell must be {digit}, ");
                say!(self, "since these two are the only places for {digit} in {house}. ");
                for (cell, opening) in exits.iter().zip(["That leaves", " and"]) {
                    let own = extras.iter().filter(|extra| extra.cell() == cell);
                    let left = own.map(|extra| extra.digit()).collect::<NineSet>() | locked;
                    say!(self, "{opening} only {} for {}", or(numerals(left)), At(cell));
                }
            }
        }
        self.conclude();
    }
}

//! The solve that gives a puzzle its rating.
//!
//! The scale takes one step at a time, in a fixed scan order, and each search returns the step that
//! it prescribes. Up to 4.4 the order cannot change a rating: what one of these techniques finds is
//! still found after any other step, by it or by easier ones. So where only the rating is wanted,
//! singles are placed in bulk.

use super::deduction::Deduction;
use super::marks::{Changes, Marks};
use super::proof::Proof;
use super::searches::Searches;
use super::{Demand, Rating, Score, Technique, singles};
use crate::cancel::Cancel;

/// One puzzle in the course of being solved, and the rating of its steps so far.
pub struct Solve<'a> {
    pub marks: Marks,
    searches: &'a mut Searches,
    cancel: &'a Cancel,
    /// By technique: what has changed since it last found nothing.
    unsearched: [Changes; Technique::ALL.len()],
    /// No step may score more.
    top: Score,
    is_nested: bool,
    er: Score,
    ep: Option<Score>,
    ed: Option<Score>,
    /// The technique of the first step that scored `er`.
    technique: Technique,
}

impl<'a> Solve<'a> {
    /// Starts a solve that goes only as far up the scale as the demand needs.
    #[inline]
    pub fn new(
        marks: Marks,
        demand: &Demand,
        searches: &'a mut Searches,
        cancel: &'a Cancel,
    ) -> Self {
        searches.reset();
        Self {
            marks,
            searches,
            cancel,
            unsearched: [Changes::ALL; Technique::ALL.len()],
            top: demand.top().unwrap_or(Score::STUCK),
            is_nested: demand.follows_nested_chains(),
            er: Score(0),
            ep: None,
            ed: None,
            technique: Technique::Unneeded,
        }
    }

    pub fn is_done(&self) -> bool {
        self.marks.empty().is_empty()
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// The step that the scale prescribes, if there is one and it scores at most the top.
    pub fn next_step(&mut self) -> Option<Deduction> {
        self.next_step_from(Technique::LastCell)
    }

    /// The proof of the step that has just been found, if it is a chain.
    pub fn proof(&mut self, step: &Deduction) -> Option<Proof> {
        self.searches.proof(&self.marks, step.technique, self.cancel)
    }

    pub fn make(&mut self, step: &Deduction) {
        if step.score > self.er {
            self.er = step.score;
            self.technique = step.technique;
        }
        self.ed = self.ed.or(Some(self.er));
        self.ep = self.ep.or(step.places().then_some(self.er));
        step.apply(&mut self.marks);
    }

    /// Goes on as far as it can, with the shortcuts that leave the rating as it is. `observe` sees
    /// each step.
    pub fn finish(&mut self, mut observe: impl FnMut(&Deduction)) -> Rating {
        loop {
            if self.ep.is_some() {
                singles::place_all(&mut self.marks, self.er, &mut observe);
            }
            // Once the rating is 4.0, no single is left between steps, and a direct technique adds
            // nothing to the technique that makes its removals.
            let is_past_placing =
                self.ep.is_some() && self.er >= Technique::HiddenTriple.lowest_score();
            let first = if is_past_placing { Technique::Pointing } else { Technique::LastCell };
            let Some(step) = self.next_step_from(first) else { return self.rating() };
            observe(&step);
            self.make(&step);
        }
    }

    /// The rating, once there is no next step. It has no score if a step that was not looked for
    /// might have finished the grid.
    pub fn rating(&self) -> Rating {
        let (er, technique) = if self.is_done() {
            (Some(self.er), self.technique)
        } else {
            let has_tried_all = self.is_nested && self.top == Score::STUCK && !self.is_cancelled();
            (has_tried_all.then_some(Score::STUCK), Technique::NestedChains)
        };
        Rating { er, ep: self.ep.or(er), ed: self.ed.or(er), technique }
    }

    /// The step of the first technique from `first` on that applies, if it scores at most the top.
    fn next_step_from(&mut self, first: Technique) -> Option<Deduction> {
        if self.is_done() {
            return None;
        }
        let top = self.top;
        // Singles need no record of changes, and most steps end with them.
        let first_with_changes = (first as usize).max(Technique::DirectPointing as usize);
        let plain = Technique::ALL[first as usize..=Technique::DynamicChains as usize].iter();
        for &technique in plain.take_while(|next| next.lowest_score() <= top) {
            if technique as usize == first_with_changes {
                self.note_changes();
            }
            let changes = self.unsearched[technique as usize];
            if let Some(step) = self.searches.find(&self.marks, changes, technique) {
                return (step.score <= top).then_some(step);
            }
            self.unsearched[technique as usize] = Changes::default();
        }
        if !self.is_nested {
            return None;
        }
        self.searches.nested.find(&self.marks, top, self.cancel).filter(|step| step.score <= top)
    }

    /// Tells the techniques that search only what has changed. The last of them is the hidden quad.
    fn note_changes(&mut self) {
        let changes = self.marks.take_changes();
        let searching = &mut self.unsearched[..=Technique::HiddenQuad as usize];
        searching.iter_mut().for_each(|unsearched| *unsearched |= changes);
    }
}

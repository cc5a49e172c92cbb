//! A uniform sample of the same number of records from each group.
//!
//! Every record gets a random ticket from the seed and its place, and each group keeps its lowest
//! tickets. That does not depend on the order in which threads offer them.

use std::collections::{BinaryHeap, HashMap};

use crate::batch::Batch;
use crate::error::printable;
use crate::message::Setting;
use crate::random::scramble;
use crate::rating::Grade;

/// The index of a record's input, and its position there.
pub type Place = (u64, u64);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket {
    number: u64,
    place: Place,
}

impl Ticket {
    #[inline]
    pub fn of(seed: u64, batch: &Batch, record: usize) -> Self {
        let place = (batch.input, batch.position(record));
        let stream = scramble(scramble(seed ^ 0x5e1e_c7ed) ^ place.0);
        Self { number: scramble(scramble(stream ^ place.1).wrapping_add(stream)), place }
    }
}

pub struct Sample {
    /// How many records each group is to have.
    size: u64,
    groups: HashMap<String, BinaryHeap<Ticket>>,
    /// The places of all kept records in ascending order, once no more are offered.
    places: Option<Vec<Place>>,
}

impl Sample {
    pub fn new(size: u64) -> Self {
        Self { size, groups: HashMap::new(), places: None }
    }

    /// The ticket that a record must be below to enter a group. `None` until the group is full. It
    /// never rises.
    pub fn cutoff(&self, group: &str) -> Option<Ticket> {
        self.groups.get(group).filter(|kept| kept.len() as u64 == self.size)?.peek().copied()
    }

    /// The same for a record that could be in any of these groups.
    pub fn highest_cutoff<'g>(&self, groups: impl Iterator<Item = &'g str>) -> Option<Ticket> {
        groups.map(|group| self.cutoff(group)).collect::<Option<Vec<_>>>()?.into_iter().max()
    }

    /// Makes a group known, so that it is in the [shortfall](Self::shortfall) even if it stays empty.
    pub fn add_group(&mut self, group: &str) {
        if !self.groups.contains_key(group) {
            self.groups.insert(group.into(), BinaryHeap::new());
        }
    }

    pub fn offer(&mut self, group: &str, ticket: Ticket) {
        let kept = match self.groups.get_mut(group) {
            Some(kept) => kept,
            None => self.groups.entry(group.into()).or_default(),
        };
        if (kept.len() as u64) < self.size {
            kept.push(ticket);
        } else if let Some(mut highest) = kept.peek_mut().filter(|highest| ticket < **highest) {
            *highest = ticket;
        }
    }

    /// The places of the records that are kept, in ascending order. None may be offered after this.
    pub fn places(&mut self) -> &[Place] {
        self.places.get_or_insert_with(|| {
            let mut places: Vec<_> =
                self.groups.values().flatten().map(|ticket| ticket.place).collect();
            places.sort_unstable();
            places
        })
    }

    /// A warning of the groups that have too few records, if any has.
    pub fn shortfall(&self, is_grouped: bool) -> Option<String> {
        const MOST_NAMED: usize = 8;
        let asked = Setting("count").of(self.size);
        let sizes = self.groups.iter().map(|(group, kept)| (group, kept.len() as u64));
        let mut short: Vec<_> = sizes.clone().filter(|&(_, size)| size < self.size).collect();
        if !is_grouped || short.is_empty() {
            let found: u64 = sizes.map(|(_, size)| size).sum();
            let warning = format!(
                "the number of matching records is {found}, fewer than {asked}, so all of them are kept"
            );
            return (found < self.size).then_some(warning);
        }
        // Grades and numbers come in their natural order.
        short.sort_unstable_by_key(|&(group, _)| {
            let grade = Grade::ALL.iter().position(|grade| grade.name() == group);
            (grade, group.parse::<u64>().ok(), group)
        });
        let named = short
            .iter()
            .take(MOST_NAMED)
            .map(|(group, size)| format!("\"{}\" has {size}", printable(group)));
        let more =
            (short.len() > MOST_NAMED).then(|| format!("and {} more", short.len() - MOST_NAMED));
        let list = named.chain(more).collect::<Vec<_>>().join(", ");
        Some(format!("some values have fewer matching records than {asked}: {list}"))
    }
}

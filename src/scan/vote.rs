//! Telling the size and the symbols of a text's grids from its start.
//!
//! The scanner tries each size with each usual set of symbols, and the one that finds most grids
//! wins. The same cells can make grids of two sizes, so the digits must suit the size too.

use super::grids::Found;
use super::notation::{Notation, Symbols, is_blank};
use crate::grids::clues_in;
use crate::shape::Shape;

/// What the scanner found in one notation.
struct Votes {
    notation: Notation,
    /// The grids whose digits are all in range.
    grids: Vec<Found>,
    out_of_range: usize,
}

impl Votes {
    fn new(notation: Notation, text: &[u8], is_cut: bool) -> Self {
        let found = notation.scan_part(text, is_cut).grids.into_iter();
        let (grids, others): (Vec<_>, Vec<_>) = found.partition(|found| found.grid.is_ok());
        Self { notation, grids, out_of_range: others.len() }
    }

    fn values(&self) -> impl Iterator<Item = &[u8]> {
        self.grids.iter().filter_map(|found| found.grid.as_deref().ok())
    }

    fn clues(&self) -> usize {
        self.values().map(clues_in).sum()
    }

    fn without_repeats(&self) -> usize {
        self.values().filter(|grid| self.notation.repeats(grid) == 0).count()
    }

    /// How many clues have one of the highest digits, which no smaller size has, and how many digits
    /// those are.
    fn high_clues(&self) -> (usize, usize) {
        let size = self.notation.size();
        let low = match size {
            4 => 0,
            ..=9 => size * 3 / 4,
            _ => (size * 3 / 4).max(9),
        };
        (self.values().flatten().filter(|&&value| usize::from(value) > low).count(), size - low)
    }

    /// Whether the highest digits occur a quarter as often as they should.
    fn uses_its_digits(&self) -> bool {
        let (clues, digits) = self.high_clues();
        4 * clues * self.notation.size() >= self.clues() * digits
    }

    /// Whether it takes `0` for a digit, although each grid has none, or more than a digit can have.
    fn mistakes_zero(&self) -> bool {
        let zeros = |grid: &[u8]| grid.iter().filter(|&&value| value == 1).count();
        self.notation.symbols.start_at_zero()
            && !self.values().any(|grid| (1..=self.notation.size()).contains(&zeros(grid)))
    }

    /// Whether its grids are a third of a text or have half of its digits.
    fn is_most_of(&self, text: &[u8]) -> bool {
        let covered: usize = self.grids.iter().map(|found| found.place().len()).sum();
        let digits = text.iter().filter(|byte| matches!(byte, b'1'..=b'9')).count();
        covered * 3 > text.len() || self.clues() * 2 > digits
    }

    /// Rows without the highest digits are more likely something else, such as smaller grids.
    fn is_credible(&self, text: &[u8]) -> bool {
        let is_one_word = |found: &Found| found.place().len() == found.spots.len();
        let is_everything = || self.grids.len() == 1 && self.notation.alone(text).is_some();
        let has_high_digits =
            self.uses_its_digits() || self.notation.size() < 9 && self.high_clues().0 > 0;
        // Blanks read the same in any symbols, and words that happen to be cells repeat their letters.
        let repeats: usize = self.values().map(|grid| self.notation.repeats(grid)).sum();
        let has_evidence = match self.clues() >= 2 * self.grids.len() {
            true => self.notation.is_classic() || 2 * repeats <= self.clues(),
            false => self.notation.symbols.are_plain() && self.is_most_of(text),
        };
        has_evidence
            && self.grids.len() > self.out_of_range
            && (has_high_digits || self.grids.iter().all(is_one_word) || is_everything())
    }

    /// Drops the grids that lie within those of a larger size, as a row of 16x16 may look like 4x4.
    fn give_way_to(&mut self, larger: &Self) {
        if larger.notation.size() > self.notation.size()
            && larger.clues() > 0
            && larger.uses_its_digits()
        {
            let is_within =
                |found: &Found, outer: &Found| outer.place().contains(&found.place().start);
            self.grids.retain(|found| !larger.grids.iter().any(|outer| is_within(found, outer)));
        }
    }

    /// Higher for a likelier notation. A `0` that never repeats in a row is a digit.
    fn rank(&self) -> (bool, usize, usize, usize) {
        (
            self.uses_its_digits() && self.clues() > 0,
            self.grids.len(),
            self.without_repeats(),
            self.clues(),
        )
    }

    fn cells(&self) -> usize {
        self.grids.len() * self.notation.cells()
    }

    /// The notation, with the case of the text's letters, and its numbers if it has any.
    fn into_notation(self, text: &[u8]) -> Notation {
        let spots = self.grids.iter().flat_map(|found| &found.spots).filter(|spot| spot.value > 0);
        let mut spellings = spots.map(|spot| (spot.value, &text[spot.place()]));
        let has_numbers = spellings.clone().any(|(value, text)| value > 9 && text.len() > 1);
        let letter = spellings.find(|(_, text)| text.len() == 1 && text[0].is_ascii_alphabetic());
        let Notation { shape, symbols, .. } = self.notation;
        let is_lower = letter.is_some_and(|(_, text)| !symbols.as_bytes().contains(&text[0]));
        Notation::new(shape, if is_lower { symbols.in_lower_case() } else { symbols })
            .with_numbers(has_numbers)
    }
}

impl Notation {
    /// Detection looks no further into a text. So many bytes hold several of the largest grids,
    /// however they are written.
    pub const SAMPLE_BYTES: usize = 32 << 10;

    /// The notation of the text that starts with `sample`, within what is known already. Without a
    /// sign of another size it is 9x9. The error holds two sizes that fit equally.
    pub fn detect(
        sample: &[u8],
        shape: Option<Shape>,
        symbols: Option<Symbols>,
    ) -> Result<Self, [Shape; 2]> {
        let has_enough =
            |shape: &Shape| symbols.is_none_or(|given| given.first(shape.size()).is_some());
        let by_symbols = || Shape::of_size(symbols?.as_bytes().len());
        let usual = shape.or(Some(Shape::CLASSIC).filter(has_enough)).or_else(by_symbols);
        let usual = Self::new(usual.unwrap_or_default(), symbols.unwrap_or(Symbols::DIGITS));
        let shapes = (4..=Shape::MAX_SIZE).filter_map(Shape::of_size).filter(has_enough);
        let shapes: Vec<Shape> = shape.map_or_else(|| shapes.collect(), |shape| vec![shape]);
        let notations = |&shape: &Shape| {
            let from_zero = (shape.size() > 9).then_some(Symbols::FROM_ZERO);
            let usual = [Some(Symbols::LETTERS), from_zero, Some(Symbols::DIGITS)];
            let tried = if symbols.is_some() { [symbols, None, None] } else { usual };
            tried.into_iter().flatten().map(move |symbols| Self::new(shape, symbols))
        };

        // The first lines usually settle it, and usually for 9x9.
        for length in [Self::SAMPLE_BYTES / 16, Self::SAMPLE_BYTES / 4, Self::SAMPLE_BYTES] {
            let (text, is_cut) = (&sample[..sample.len().min(length)], sample.len() > length);
            let first =
                Votes::new(usual.clone().with_pencilmarks(usual.is_classic()), text, is_cut);
            let marks = first.values().filter(|grid| grid.len() > usual.cells()).count();
            let open = first.values().filter(|grid| !usual.is_complete(grid)).count() - marks;
            // Pencilmarks beside every puzzle are only a field.
            let has_pencilmarks = marks > open + usize::from(is_cut);
            if has_pencilmarks
                || usual.is_classic()
                    && first.uses_its_digits()
                    && first.is_most_of(text)
                    && (marks == 0 || length == Self::SAMPLE_BYTES)
            {
                return Ok(usual.with_pencilmarks(has_pencilmarks));
            }
            let is_last = !is_cut || length == Self::SAMPLE_BYTES;
            // Only the last pass has to try every size.
            let likely = packed_size(text).filter(|_| !is_last);
            let tried = shapes.iter().filter(|own| likely.is_none_or(|size| own.size() == size));
            let mut all: Vec<Votes> =
                tried.flat_map(notations).map(|own| Votes::new(own, text, is_cut)).collect();
            all.retain(|votes| {
                votes.is_credible(text) || shape.is_some() && !votes.grids.is_empty()
            });
            all.retain(|votes| symbols.is_some() || !votes.mistakes_zero());
            match winner(all) {
                Ok(Some(best))
                    if is_last
                        || marks == 0
                            && best.grids.len() > 1
                            && best.uses_its_digits()
                            && best.is_most_of(text) =>
                {
                    return Ok(best.into_notation(text));
                }
                Err(sizes) if is_last => return Err(sizes),
                _ if is_last => break,
                _ => {}
            }
        }
        Ok(usual)
    }
}

/// The size above 9x9 whose grids are as long as the words that make up most of a text.
fn packed_size(text: &[u8]) -> Option<usize> {
    let words = text.split(|&byte| !byte.is_ascii_alphanumeric() && !is_blank(byte));
    let longest = words.clone().map(<[u8]>::len).max()?;
    let covered = longest * words.filter(|word| word.len() == longest).count();
    let size = longest.isqrt();
    (size > 9 && size * size == longest && 4 * covered > 3 * text.len()).then_some(size)
}

/// The likeliest of some notations, which come in order of size. 9x9 wins if it has as many grids
/// or as many cells as that.
fn winner(mut all: Vec<Votes>) -> Result<Option<Votes>, [Shape; 2]> {
    for index in (1..all.len()).rev() {
        let (smaller, rest) = all.split_at_mut(index);
        smaller.iter_mut().for_each(|votes| votes.give_way_to(&rest[0]));
    }
    all.retain(|votes| !votes.grids.is_empty());
    all.sort_by_cached_key(Votes::rank);
    let Some(best) = all.pop() else { return Ok(None) };
    let holds_its_own = |classic: &Votes| {
        classic.notation.is_classic()
            && classic.uses_its_digits()
            && (classic.cells() >= best.cells() || classic.grids.len() >= best.grids.len())
    };
    let fits_as_well = |other: &&Votes| {
        other.notation.shape != best.notation.shape
            && other.cells() == best.cells()
            && other.without_repeats() == other.grids.len()
    };
    match (all.iter().position(holds_its_own), all.iter().find(fits_as_well)) {
        _ if best.notation.is_classic() => Ok(Some(best)),
        (Some(classic), _) => Ok(Some(all.swap_remove(classic))),
        (None, Some(other)) => Err([best.notation.shape, other.notation.shape]),
        (None, None) => Ok(Some(best)),
    }
}

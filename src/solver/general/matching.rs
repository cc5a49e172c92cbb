//! The candidates that fit some way of giving each cell of a house a digit of its own.
//!
//! This finds naked and hidden subsets of every size. Clause learning is at its worst on those:
//! it needs exponentially many conflicts to see that twelve cells cannot share eleven digits.

use super::layout::bits;
use crate::shape::Shape;

/// For each digit, the cell that it is given to.
type Owners = [Option<u8>; Shape::MAX_SIZE];

/// Narrows the candidates of a house's blanks, which between them lack as many digits as they are.
/// Returns false if they cannot all have different digits.
pub fn narrow(candidates: &mut [u32]) -> bool {
    let (mut owners, mut taken) = ([None; Shape::MAX_SIZE], 0);
    if !(0..candidates.len()).all(|cell| give(cell, candidates, &mut owners, &mut taken, &mut 0)) {
        return false;
    }
    // A cell can have another's digit exactly if a cycle of such exchanges returns to its own.
    let owner = |digit: usize| usize::from(owners[digit].unwrap_or_default());
    let mut unsorted = taken;
    while unsorted != 0 {
        let start = 1 << unsorted.trailing_zeros();
        let onward = closure(start, |set| {
            bits(set).fold(set, |set, at| set | candidates[owner(at)]) & unsorted
        });
        let cycle = closure(start, |set| {
            let leads_in = |&digit: &usize| candidates[owner(digit)] & set != 0;
            bits(onward & !set).filter(leads_in).fold(set, |set, digit| set | 1 << digit)
        });
        bits(cycle).for_each(|digit| candidates[owner(digit)] &= cycle);
        unsorted &= !cycle;
    }
    true
}

/// Gives a cell a digit, and moves other cells on to further digits if it must.
fn give(
    cell: usize,
    candidates: &[u32],
    owners: &mut Owners,
    taken: &mut u32,
    tried: &mut u32,
) -> bool {
    let free = bits(candidates[cell] & !*taken).next();
    let digit = free.or_else(|| {
        let untried = candidates[cell] & !*tried;
        *tried |= untried;
        bits(untried).find(|&digit| {
            owners[digit].is_some_and(|owner| give(owner.into(), candidates, owners, taken, tried))
        })
    });
    let Some(digit) = digit else { return false };
    owners[digit] = Some(cell as u8);
    *taken |= 1 << digit;
    true
}

/// Applies `grow` to a set until it stays the same.
fn closure(mut set: u32, grow: impl Fn(u32) -> u32) -> u32 {
    loop {
        let grown = grow(set);
        if grown == set {
            return set;
        }
        set = grown;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    fn can_differ(candidates: &[u32], taken: u32) -> bool {
        candidates.split_first().is_none_or(|(first, rest)| {
            bits(first & !taken).any(|digit| can_differ(rest, taken | 1 << digit))
        })
    }

    #[test]
    fn exactly_the_candidates_of_some_assignment_stay() {
        let mut random = Random::new(&[1]);
        for round in 0..2000 {
            let cells = 1 + round % 7;
            let set = |_| (random.dice().roll(1 << cells) << (Shape::MAX_SIZE - cells)) as u32;
            let before: Vec<u32> = (0..cells).map(set).collect();
            let mut after = before.clone();
            assert_eq!(narrow(&mut after), can_differ(&before, 0));
            for cell in (0..cells).filter(|_| can_differ(&before, 0)) {
                let others = [&before[..cell], &before[cell + 1..]].concat();
                let fitting = bits(before[cell]).filter(|digit| can_differ(&others, 1 << digit));
                assert!(fitting.eq(bits(after[cell])), "{before:?}");
            }
        }
    }
}

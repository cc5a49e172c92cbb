//! How the columns of two inputs differ.

use crate::error::printable;

/// Tells of the first column in which a later input differs from the first, if there is one.
pub fn difference_in_names(first: &[String], later: &[String]) -> Option<String> {
    let places = 0..first.len().max(later.len());
    let mut pairs = places.map(|index| (first.get(index), later.get(index)));
    let (difference, name) = match pairs.find(|(ours, theirs)| ours != theirs)? {
        (Some(ours), _) if !later.contains(ours) => ("it lacks", ours),
        (_, Some(theirs)) if !first.contains(theirs) => ("only it has", theirs),
        (ours, theirs) => ("it has another place for", theirs.or(ours)?),
    };
    Some(format!("{difference} the column \"{}\"", printable(name)))
}

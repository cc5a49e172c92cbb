//! The names of columns: the usual ones, and how those of two inputs differ.

use crate::error::printable;

pub const PUZZLE_NAMES: [&str; 4] = ["puzzle", "quizzes", "quiz", "question"];
pub const SOLUTION_NAMES: [&str; 3] = ["solution", "solutions", "answer"];

/// What training data calls the right answer, besides the names of a solution.
pub const TARGET_NAMES: [&str; 13] = [
    "output",
    "outputs",
    "label",
    "labels",
    "target",
    "targets",
    "reference",
    "expected",
    "truth",
    "correct",
    "gold",
    "ground_truth",
    "y_true",
];

/// The names of a model's answers.
pub const PREDICTION_NAMES: [&str; 20] = [
    "prediction",
    "predictions",
    "predict",
    "predicted",
    "pred",
    "preds",
    "y_pred",
    "guess",
    "response",
    "responses",
    "reply",
    "completion",
    "completions",
    "generated",
    "generated_text",
    "generation",
    "generations",
    "model_answer",
    "model_output",
    "model_response",
];

pub fn is_among(name: &[u8], names: &[&str]) -> bool {
    names.iter().any(|usual| name.eq_ignore_ascii_case(usual.as_bytes()))
}

/// Whether one of the words in a name, such as `raw_response`, is among these.
pub fn has_word_among(name: &str, names: &[&str]) -> bool {
    name.split(|letter: char| !letter.is_alphabetic()).any(|word| is_among(word.as_bytes(), names))
}

/// Tells of the first column in which a later input differs from the first, if there is one.
pub fn difference_in_names(first: &[String], later: &[String]) -> Option<String> {
    let places = 0..first.len().max(later.len());
    let mut pairs = places.map(|index| (first.get(index), later.get(index)));
    let (difference, name) = match pairs.find(|(ours, theirs)| ours != theirs)? {
        (Some(ours), _) if !later.contains(ours) => ("it lacks", ours),
        (_, Some(theirs)) if !first.contains(theirs) => ("only it has", theirs),
        (ours, theirs) => ("it has a different position for", theirs.or(ours)?),
    };
    Some(format!("{difference} the column \"{}\"", printable(name)))
}

//! Writing the steps of an explanation as JSON. Their names and texts need no escaping.

use crate::grid::{Cell, Digit};
use crate::rating::{Explanation, Score};

/// Writes a list with an object for each step.
pub fn push_json(out: &mut Vec<u8>, explanation: &Explanation) {
    out.push(b'[');
    for (at, step) in explanation.steps().enumerate() {
        out.extend((at > 0).then_some(b','));
        out.extend_from_slice(br#"{"technique":""#);
        out.extend_from_slice(step.technique.name().as_bytes());
        out.extend_from_slice(br#"","score":"#);
        push_score(out, step.score);
        out.extend_from_slice(br#","place":"#);
        push_candidates(out, step.place);
        out.extend_from_slice(br#","remove":"#);
        push_candidates(out, step.remove);
        out.extend_from_slice(br#","pattern":"#);
        push_candidates(out, step.pattern);
        out.extend_from_slice(br#","text":""#);
        out.extend_from_slice(step.text.as_bytes());
        out.extend_from_slice(br#""}"#);
    }
    out.push(b']');
}

fn push_score(out: &mut Vec<u8>, score: Score) {
    out.extend_from_slice(itoa::Buffer::new().format(score.tenths() / 10).as_bytes());
    out.extend_from_slice(&[b'.', b'0' + score.tenths() % 10]);
}

fn push_candidates(out: &mut Vec<u8>, candidates: &[(Cell, Digit)]) {
    out.push(b'[');
    for (at, &candidate) in candidates.iter().enumerate() {
        let [row, column, digit] = coordinates(candidate).map(|number| b'0' + number);
        out.extend((at > 0).then_some(b','));
        out.extend_from_slice(&[b'[', row, b',', column, b',', digit, b']']);
    }
    out.push(b']');
}

/// A candidate as every format has it: row, column and digit, from 1.
pub const fn coordinates((cell, digit): (Cell, Digit)) -> [u8; 3] {
    [cell.row() as u8 + 1, cell.column() as u8 + 1, digit.get()]
}

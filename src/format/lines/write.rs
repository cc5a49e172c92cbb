//! Writing each row as one line: a result alone, or after its puzzle.

use crate::batch::Value;
use crate::format::row::OutputRow;
use crate::grids::Grids;
use crate::scan::packed;
use crate::verdict::Verdict;

#[inline(always)]
pub fn push_line(out: &mut Vec<u8>, row: OutputRow<'_>) {
    row.push_value(out, row.shown());
    out.push(b'\n');
}

/// The same, faster, given the grids that the rows show.
#[inline(always)]
pub fn push_grid(out: &mut Vec<u8>, row: OutputRow<'_>, grids: &Grids) {
    if row.verdict() != Verdict::Ok {
        return push_line(out, row);
    }
    packed::push(out, &grids[row.index], row.view.symbols(), row.view.style.blank.unwrap_or(b'.'));
    out.push(b'\n');
}

/// Writes the puzzle, a comma, and the answer or else the solution. A puzzle that has neither
/// stands alone, and a malformed record has only its failure.
#[inline(always)]
pub fn push_pair(out: &mut Vec<u8>, row: OutputRow<'_>) {
    if row.cells().is_none() {
        return push_line(out, row);
    }
    row.push_puzzle(out);
    if row.view.table.has_answer || matches!(row.shown(), Value::Failure(_)) {
        out.push(b',');
        return push_line(out, row);
    }
    if let Some(solution) = row.solution() {
        out.push(b',');
        match solution {
            Ok(solution) => packed::push(out, &solution, row.view.symbols(), row.blank()),
            Err(verdict) => row.push_value(out, Value::Failure(verdict)),
        }
    }
    out.push(b'\n');
}

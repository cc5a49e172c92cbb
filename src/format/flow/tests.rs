use crate::format::expect::{P, S, assert_records, assert_refused, joined, rows};

#[test]
fn free_flow_invents_no_puzzles() {
    let spaced = joined(P, " ");
    assert_refused(&rows(|row| joined(&row.repeat(2), " ")).concat(), "--from grid");
    assert_refused(
        &rows(|row| format!("1 {}", joined(row, " "))).concat().repeat(9),
        "--from grid",
    );
    assert_refused(&format!("{spaced} {}\n", joined(S, " ")).repeat(2), "--from grid");
    assert_records(&format!("1 {spaced}\n2 {spaced}\n3 {spaced}\n"), "---");
    assert_records(&format!("1\n{}\n", &spaced[2..]), "-");
    assert_records(&format!("{}\n{spaced} 1\n", &spaced[2..]), "--");
    assert_records(&format!("2 {spaced}\n{spaced}\n"), "PP");
    assert_records(&format!("Grid1: {spaced} easy\n").repeat(3), "PPP");
}

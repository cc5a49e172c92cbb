use crate::format::expect::{P, S, assert_records, assert_refused, joined};

#[test]
fn pairs_in_json_arrays_are_not_two_puzzles() {
    assert_records(&format!("[\"{P}\", \"{S}\"]\n").repeat(3), "PPP");
    assert_records(
        &format!("[\n [\n  \"{P}\",\n  \"{S}\"\n ],\n [\n  \"{P}\",\n  \"{S}\"\n ]\n]\n"),
        "PP",
    );
}

#[test]
fn json_may_stand_in_a_markdown_fence() {
    let record = format!("{{\n\"puzzle\": \"{P}\"\n}}");
    let list = format!("[\n{record},\n{record}\n]");
    for json in [format!("{record}\n{record}"), format!("{{\"data\": {list}}}"), list] {
        assert_records(&format!("```json\n{json}\n```\n"), "PP");
    }
}

#[test]
fn a_puzzle_on_the_line_of_a_fence_is_not_lost() {
    let record = format!("{{\n\"puzzle\": \"{P}\"\n}}");
    assert_refused(&format!("```json\n[{record},\n{record}]\n``` {P}\n"), "the JSON that starts");
}

#[test]
fn only_valid_json_is_a_record_but_pythons_numbers_count_as_valid() {
    let record = |value: &str| format!("{{\"p\":\"{P}\",\"x\":{value}}}");
    let valid = ["NaN", "[-Infinity,Infinity]", "\"NaN \\\" ]\"", "1e5"].map(record);
    assert_records(&valid.join("\n"), "PPPP");
    assert_records(&format!("[{}]", valid.join(",\n")), "PPPP");
    for invalid in ["[1 2 ::]", "tru", "1NaN", "{\"a\"}", "[1,]", "'a'"].map(record) {
        assert_records(&format!("{}\n{invalid}\n{}\n", valid[0], valid[3]), "P-P");
        assert_records(&format!("[{},{invalid},{}]", valid[0], valid[3]), "P-P");
    }
}

#[test]
fn gaps_and_cells_may_be_escaped() {
    let escaped: String = P.bytes().map(|cell| format!("\\u{cell:04x}")).collect();
    assert_records(&format!("{{\"puzzle\":\"{escaped}\"}}\n").repeat(2), "PP");
    for gap in [r"\u0022,\u0022", r"\u0027", r"\u0026", r"\u003D", r"\u003d", r"\u0060", r"\u002B"]
    {
        assert_records(&format!("{{\"puzzle\":\"{}\"}}\n", joined(P, gap)).repeat(2), "PP");
    }
}

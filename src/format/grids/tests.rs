use crate::format::expect::{P, S, assert_records, joined, rows};
use crate::format::sample::Sample;
use crate::format::{Edge, Hints, Layout, Style};
use crate::scan::Notation;
use crate::source::probe;

#[test]
fn any_label_or_rule_may_stand_between_grids() {
    let grid = rows(str::to_owned).concat();
    for label in [
        "No. 1234",
        "--- 1 ---",
        "ID 12345",
        "1/10/2024",
        "SE 7.2/1.2/1.0",
        "10001",
        "_________",
        "_________________",
    ] {
        for gap in ["", "\n"] {
            assert_records(&format!("{label}\n{grid}{gap}").repeat(3), "PPP");
        }
    }
    assert_records(&format!("Grid 1\n{grid}Rating: 4\n\n").repeat(2), "PP");
    assert_records(&format!("Grid 1\n{grid}Grid 1\n\n").repeat(2), "PP");
    assert_records(&format!("[Puzzle]\n{P}\n[State]\n{S}\n"), "P");
}

#[test]
fn a_label_without_rows_is_a_malformed_record() {
    let grid = rows(str::to_owned).concat();
    for gap in ["", "\n"] {
        assert_records(&format!("Grid 1\n{grid}{gap}Grid 2\n{gap}Grid 3\n{grid}"), "P-P");
        assert_records(&format!("Grid 1\n{grid}{gap}Grid 2\n"), "P-");
        assert_records(&format!("Step 1\nStep 2\n{grid}{gap}").repeat(3), "PPP");
        assert_records(&format!("Grid 1\n{grid}{gap}Grid 2\nGrid 3\nGrid 4\n{grid}"), "P--P");
        assert_records(&format!("Grid 1\nLevel 2\n{grid}{gap}").repeat(3), "PPP");
    }
}

#[test]
fn a_row_cut_short_spoils_its_grid_alone() {
    let mut banded = rows(|row| format!("{}|{}|{}", &row[..3], &row[3..6], &row[6..]));
    banded.insert(6, "-----------\n".into());
    banded.insert(3, "-----------\n".into());
    let labelled = [vec!["Grid\n".to_owned()], rows(str::to_owned)].concat();
    for lines in [banded, labelled, rows(|row| joined(row, " "))] {
        for at in (0..lines.len()).filter(|&at| lines[at].contains('0')) {
            let (mut cut, good) = (lines.clone(), lines.concat());
            cut[at] = "..4\n".into();
            let cut = cut.concat();
            assert_records(&format!("{cut}{good}{good}"), "-PP");
            assert_records(&format!("{good}{cut}{good}"), "P-P");
            assert_records(&format!("{good}{good}{cut}"), "PP-");
        }
    }
}

#[test]
fn every_regular_layout_has_a_template() {
    for layout in [Layout::Pretty, Layout::Jutge, Layout::Gfg, Layout::Packed, Layout::Spaced] {
        let style = Style { layout: Some(layout), ..Style::default() };
        let text = probe::convert(format!("{P}\n").repeat(4).as_bytes(), &style, None);
        let text = String::from_utf8(text).unwrap();
        for text in [text.replace('\n', "\r\n"), text.replace('|', "│"), text] {
            let notation = Notation::default();
            let sample = Sample::new(text.as_bytes(), Edge::End, &notation);
            let detected = super::detect(&sample, &Hints::default()).unwrap().unwrap();
            let (mut cursor, mut batch) =
                (sample.cursor_at(detected.start), detected.reader.new_batch());
            let level = Hints::default().instruction_set.level();
            detected.reader.read_run(level, &mut cursor, text.len(), &mut batch, 9);
            assert!(batch.len() >= 2, "{text}");
            assert_records(&text, "PPPP");
        }
    }
}

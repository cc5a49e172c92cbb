use crate::format::expect::{P, S, assert_records, joined, rows};

#[test]
fn a_row_with_shifted_columns_is_malformed() {
    let (cells, pair) = (joined(P, ","), joined(&[P, S].concat(), ","));
    assert_records(&format!("{cells}\n7,{cells}\n{cells}\n"), "P-P");
    assert_records(&format!("{pair}\n{}\n{pair}\n", &pair[2..]), "P-P");
    assert_records(&format!("id,puzzle,solution\n1,{P},{S}\n{P},{S}\n3,{P},{S}\n"), "P-P");
    assert_records(&format!("id,puzzle\n1,{P}2,{P}\n3,{P}\n4,{P},{P}\n5,{P}\n6,{P}\n"), "-P-PP");
}

#[test]
fn headers_titles_and_comments_are_no_records() {
    assert_records(&format!("n,g,2024\n1,{P},x\n# 2,{P},x\n# the end\n"), "PP");
    assert_records(&format!("Puzzles, exported today\n\na,b\n{P},{S}\n"), "P");
    assert_records(&format!("0,1\n{P},{S}\n"), "P");
    assert_records("id,q\n", "");
    for count in [2, 200] {
        for heading in ["0,1,2,3,4,5,6,7,8\n", "1,2,3,4,5,6,7,8,9\n", "Jan 10, 2024 at 9\n"] {
            assert_records(
                &(heading.to_owned() + &rows(|row| joined(row, ",")).concat().repeat(count)),
                &"P".repeat(count),
            );
        }
    }
    for void in [format!("#{}\n", "c".repeat(99)).repeat(25_000), "\n".repeat(200_000)] {
        assert_records(&(void + &rows(str::to_owned).concat()), "P");
    }
}

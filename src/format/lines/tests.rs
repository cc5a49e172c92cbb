use crate::format::expect::{P, assert_records, joined};

#[test]
fn a_damaged_first_record_is_no_title_and_no_header() {
    for separator in [",", "\t", " "] {
        for length in [25, 60, 80] {
            let whole = joined(P, separator);
            assert_records(
                &format!("{}\n{whole}\n{whole}\n", joined(&P[..length], separator)),
                "-PP",
            );
        }
    }
    assert_records(&format!("{}\n{P}\n", P.replace('0', " ")), "PP");
    assert_records(&format!("null\n[{}]\n", joined(P, ",")), "-P");
    assert_records(&format!("1,\n2,{P}\n"), "-P");
    for top in ["name,g\neasy,N/A", "key,g\na1,missing", ",g\nalpha,none"] {
        assert_records(&format!("{top}\nhard,{P}\n"), "-P");
    }
}

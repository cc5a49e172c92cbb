//! Scores, grades, names and difficulties.

use crate::rating::chains::surcharge;
use crate::rating::{Difficulty, Grade, Rating, Score, Technique};

fn rated(tenths: Option<u8>) -> Rating {
    let er = tenths.map(Score);
    Rating { er, ep: er, ed: er, technique: Technique::Unneeded }
}

#[test]
fn scores_display_with_one_decimal() {
    assert_eq!(format!("{} {} {:5}", Score(0), Score(72), Score(100)), "0.0 7.2  10.0");
    assert_eq!(Score(72).to_f64(), 7.2);
}

#[test]
fn grades_include_their_tops() {
    let grades = [15, 16, 25, 26, 44, 45, 75, 76].map(|tenths| rated(Some(tenths)).grade().name());
    assert_eq!(grades.join(" "), "easy medium medium hard hard expert expert extreme");
    assert_eq!(rated(None).grade(), Grade::Extreme);
}

#[test]
fn names_need_no_quoting() {
    for technique in Technique::ALL {
        let is_plain = |byte: u8| byte.is_ascii_lowercase() || b" -(+)".contains(&byte);
        assert!(technique.name().bytes().all(is_plain), "{technique}");
    }
}

#[test]
fn techniques_are_listed_by_rising_score() {
    assert!(Technique::ALL.is_sorted_by_key(|technique| technique.lowest_score()));
}

#[test]
fn length_adds_a_tenth_past_each_threshold() {
    for (tenths, length) in [6, 8, 10, 14, 18, 26, 34, 50, 66, 98, 130].into_iter().enumerate() {
        assert_eq!([surcharge(length), surcharge(length + 1)], [tenths, tenths + 1]);
    }
}

#[test]
fn difficulties_are_read_and_written() {
    for (text, written) in [
        ("hard", "hard"),
        ("Extreme, easy,easy", "easy,extreme"),
        ("2.6-4.4", "2.6-4.4"),
        (" 3 - 10 ", "3.0-10.0"),
        ("7.2", "7.2"),
        ("7.5-", "7.5-"),
    ] {
        let difficulty: Difficulty = text.parse().unwrap();
        assert_eq!(difficulty.to_string(), written);
        assert_eq!(written.parse(), Ok(difficulty));
    }
}

#[test]
fn errors_name_the_faulty_part() {
    for (text, start) in [
        ("", r#""" is not a grade"#),
        ("easy,tough", r#""tough" is not a grade"#),
        ("-4.4", r#""-4.4" is not a grade"#),
        ("2.65-4", r#""2.65" is not a rating"#),
        ("2-+4", r#""+4" is not a rating"#),
        ("2-3-4", r#""3-4" is not a rating"#),
        ("20.1", r#""20.1" is not a rating"#),
        ("1-999", r#""999" is not a rating"#),
        ("4.4-2.6", "the range 4.4-2.6 is backwards: write 2.6-4.4"),
    ] {
        let message = text.parse::<Difficulty>().unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn a_difficulty_includes_its_ends_and_unrated_puzzles_only_if_open() {
    let ratings = [Some(25), Some(26), Some(44), Some(45), None].map(rated);
    for (text, expected) in [
        ("2.6-4.4", [false, true, true, false, false]),
        ("hard", [false, true, true, false, false]),
        ("medium,extreme", [true, false, false, false, true]),
        ("4.4", [false, false, true, false, false]),
        ("4.4-", [false, false, true, true, true]),
        ("0-20", [true, true, true, true, false]),
    ] {
        let difficulty: Difficulty = text.parse().unwrap();
        assert_eq!(ratings.map(|rating| difficulty.contains(&rating)), expected, "{text}");
    }
}

//! Scores, grades, names and difficulties.

use crate::rating::chains::surcharge;
use crate::rating::{Demand, Difficulty, Grade, Rating, Score, Technique};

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
fn plain_techniques_are_listed_by_rising_score() {
    let plain = &Technique::ALL[..=Technique::DynamicChains as usize];
    assert!(plain.is_sorted_by_key(|technique| technique.lowest_score()));
}

#[test]
fn techniques_keep_their_released_numbers() {
    assert!(Technique::ALL.iter().enumerate().all(|(at, &technique)| technique as usize == at));
    assert_eq!([Technique::DynamicChains as usize, Technique::NestedChains as usize], [30, 31]);
}

#[test]
fn a_range_without_a_rating_says_where_the_ratings_are() {
    let obstacle = |text: &str| text.parse::<Difficulty>().unwrap().obstacle();
    for (text, end) in [
        ("1.9", "between 1.7 and 2.0"),
        ("6.3-6.4", "between 6.2 and 6.5"),
        ("0", "below 1.0"),
        ("0.1-0.9", "below 1.0"),
        ("12-", "above 11.9"),
        ("20", "above 11.9"),
    ] {
        assert!(obstacle(text).unwrap().ends_with(end), "{text}");
    }
    for text in ["0-1", "1.8-2", "1.7-1.9", "1.9-", "11.9-20", "medium"] {
        assert_eq!(obstacle(text), None, "{text}");
    }
    let gaps = (10..=119).filter(|&tenths| obstacle(&Score(tenths).to_string()).is_some());
    let expected =
        [11, 13, 14, 16, 18, 19, 21, 22, 24, 27, 29, 31, 33, 35, 37, 39, 41, 43, 55, 63, 64];
    assert_eq!(gaps.collect::<Vec<_>>(), expected);
}

#[test]
fn a_demand_lists_the_grades_that_can_meet_it() {
    for (difficulty, techniques, expected) in [
        ("", "", "easy medium hard expert extreme"),
        ("easy,expert", "", "easy expert"),
        ("2.5-4.4", "", "medium hard"),
        ("7.5-", "", "expert extreme"),
        ("", "x-wing,nishio", "hard expert extreme"),
        ("0-4.5", "x-wing", "hard expert"),
    ] {
        let demand = Demand {
            difficulty: difficulty.parse().ok(),
            techniques: techniques.parse().ok(),
            nested: false,
        };
        assert_eq!(demand.grades().map(Grade::name).collect::<Vec<_>>().join(" "), expected);
    }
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

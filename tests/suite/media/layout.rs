//! Measuring and wrapping. In the built-in font a digit advances by 6, and a space by 4.

use keyblit::{Font, Vec2};

fn size(text: &str) -> (f32, f32) {
    Font::default().measure(text).into()
}

fn wrapped(text: &str, width: f32) -> (f32, f32) {
    Font::default().measure_wrapped(text, width).into()
}

#[test]
fn digits_are_of_one_width() {
    for digit in '0'..='9' {
        assert_eq!(size(&digit.to_string()), (6.0, 10.0));
    }
}

#[test]
fn lines_end_at_either_kind_of_line_end() {
    assert_eq!(size(""), (0.0, 10.0));
    assert_eq!(size("1 2 "), (20.0, 10.0));
    assert_eq!(size("1\r\n234\n"), (18.0, 30.0));
}

#[test]
fn tabs_go_to_the_next_stop() {
    assert_eq!(size("\t").0, 16.0);
    assert_eq!(size("12\t3").0, 22.0);
    assert_eq!(size("123\t\t4").0, 54.0);
}

#[test]
fn invisible_characters_take_no_room() {
    assert_eq!(size("\u{feff}1\u{200d}\u{7}\u{ad}2\u{fe0f}"), size("12"));
    assert_eq!(size("1\u{a0}2"), size("1 2"));
}

#[test]
fn wrapping_breaks_between_words_and_drops_the_spaces() {
    assert_eq!(wrapped("11 22 33", 44.0), (44.0, 10.0));
    assert_eq!(wrapped("11 22 33", 43.0), (28.0, 20.0));
    assert_eq!(wrapped("11     22", 12.0), (12.0, 20.0));
    assert_eq!(wrapped("11\n\n22 33", 12.0), (12.0, 40.0));
}

#[test]
fn wrapping_follows_unicode() {
    assert_eq!(wrapped("AB-CDE", 24.0), (18.0, 20.0), "after a hyphen");
    assert_eq!(wrapped("1 2\u{a0}3", 24.0), (16.0, 20.0), "not at a no-break space");
    assert_eq!(wrapped("一二三。", 18.0), (12.0, 20.0), "between ideographs, but not before a full stop");
}

#[test]
fn a_word_too_long_is_cut_and_nothing_is_lost() {
    assert_eq!(wrapped("1 2345678", 18.0), (18.0, 40.0));
    for width in [5.0, 0.0, -1.0, f32::NEG_INFINITY] {
        assert_eq!(wrapped("123", width), (6.0, 30.0));
    }
    assert_eq!(wrapped("1 2", f32::NAN), size("1 2"));
    assert_eq!(wrapped(&"0".repeat(100_000), 60.0), (60.0, 100_000.0));
}

#[test]
fn size_and_line_height_are_logical() {
    let font = Font::default().with_size(20.0);
    assert_eq!(font.measure_wrapped("11 22", 55.0), Vec2::new(24.0, 40.0));
    assert_eq!(font.line_height(), 20.0);
    assert_eq!(font.with_line_height(25.0).measure("1\n2"), Vec2::new(12.0, 50.0));
}

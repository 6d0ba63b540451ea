use super::*;
use crate::game::Key;

fn parse(text: &str) -> Result<Replay> {
    Ok(Parser::read(text.as_bytes())?.replay)
}

#[test]
fn a_typed_replay_equals_a_clean_one() {
    let clean = parse("keyblit replay 1\nseed 7\n12 down Left\n30 up Left\n90 end\n").unwrap();
    let left = Key::Left.into();
    assert_eq!(clean.events, [(12, Event::Down(left)), (30, Event::Up(left))]);
    assert_eq!((clean.seed, clean.length), (Some(7), 90));

    let typed = "\u{feff}# A walk\r\n\r\n Keyblit  Replay 1 \r\nSEED\t7\r\n\
                     12  Down  LEFT # go\r\n  \r\n030 up left#stop\r90 END";
    assert_eq!(parse(typed).unwrap(), clean);
}

#[test]
fn without_an_end_it_stops_after_the_last_event() {
    assert_eq!(parse("keyblit replay 1\n12 down A").unwrap().length, 13);
    assert_eq!(parse("keyblit replay 1").unwrap().length, 0);
}

#[test]
fn mistakes_are_named_with_their_line() {
    let message = |text: &str| parse(text).unwrap_err().to_string();
    assert!(message("\n").starts_with("it is empty"));
    assert!(message("\nMy replay").starts_with("line 2: a replay starts with"));
    assert!(message("keyblit replay 3\n1 warp").starts_with("line 1: format version 3 is newer"));
    for (lines, expected) in [
        ("1 down Lefty", "line 2: unknown key or button Lefty"),
        ("5 down A\n\n4 up A", "line 4: tick 4 is out of order: it follows tick 5"),
        ("5 down A\n4 end", "line 3: tick 4 is out of order"),
        ("5 end\n6 down A", "line 3: this comes after `5 end`"),
        ("1 warp 9", "line 2: unknown event warp"),
        ("1 down", "line 2: expected a key or button"),
        ("1 down A B", "line 2: unexpected B"),
        ("-1 down A", "line 2: expected a tick number"),
        ("1 pointer NaN 0", "line 2: expected a finite number"),
        ("1 pointer 1,5 0", "line 2: expected a finite number"),
        ("1 size 99999 1", "line 2: expected a size"),
        ("1 density 0", "line 2: expected a density"),
        ("1 stick 0 left 2 0", "line 2: a stick's position"),
        ("1 text \"a", "line 2: the closing quote is missing"),
        ("1 touch 0 down 1 2", "line 2: version 1 has no such line; make the first line `keyblit replay 2`"),
        ("1 paste \"a\"", "line 2: version 1 has no such line"),
        ("1 down PadRightStickUp", "line 2: version 1 has no such line"),
        ("1 trigger 0 LeftTrigger 1.5", "line 2: expected an amount from 0 to 1"),
        ("1 label Q \"ab\"", "line 2: expected one character"),
        ("1 touch 256 down 1 2", "line 2: expected a finger's number"),
        ("1 touch 0 tap 1 2", "line 2: expected down, move, up or cancel"),
        ("keyblit replay 1", "line 2: a second replay starts here"),
        ("5 end\nkeyblit replay 2", "line 3: a second replay starts here"),
        ("seed 1\nseed 2", "line 3: the seed is given twice"),
    ] {
        let message = message(&format!("keyblit replay 1\n{lines}\n"));
        assert!(message.starts_with(expected), "{lines}: {message}");
    }
}

#[test]
fn a_file_that_is_cut_anywhere_loads_all_its_whole_lines() {
    for line in line::EVERY_KIND.lines().map(str::trim) {
        for length in 0..line.len() {
            let file = [b"keyblit replay 2\n0 down A\n", &line.as_bytes()[..length]].concat();
            let parser =
                Parser::read(&file[..]).unwrap_or_else(|error| panic!("{line}, at {length}: {error}"));
            assert_eq!(parser.replay.events[0], (0, Event::Down(Key::A.into())));
        }
    }
    let parser = Parser::read(&b"keyblit replay 1\n7 pointer 1 2\n8 pointer 173."[..]).unwrap();
    assert_eq!(parser.replay, parse("keyblit replay 1\n7 pointer 1 2").unwrap());
    assert_eq!(parser.cut_line, Some(3));
}

#[test]
fn a_mistake_in_a_last_line_is_not_taken_for_a_cut() {
    for line in
        ["1 down Lefty", "1 warp", "1 down A B", "1 pointer on", "1 size 0", "1 text a", "1 text \"\\q"]
    {
        assert!(parse(&format!("keyblit replay 1\n{line}")).is_err(), "{line}");
    }
    assert!(parse("keyblit replay").is_err());
    assert!(Parser::read(&b"keyblit replay 1\n1 text \"\xe9\""[..]).is_err());
}

#[test]
fn long_lines_and_floods_of_text_are_refused_in_few_words() {
    let message = |lines: String| parse(&format!("keyblit replay 1\n{lines}")).unwrap_err().to_string();
    let text = |length| format!("0 text \"{}\"\n", "a".repeat(length));
    assert_eq!(message(text(50_000_000)), "line 2: it is longer than the limit of 1 MiB");
    assert_eq!(message(text(1_000_000).repeat(50)), "line 6: the replay types more than the limit of 4 MiB");
}

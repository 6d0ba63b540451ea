use super::super::attempt::{Attempt, parse_moves};
use super::*;

const SMALL: &str = "#####\n#@$.#\n#####";
const NOTCHED: &str = "  ####\n###  #\n#.$@*#\n######";

/// Reads `layout` with the two boards in place of `{1}` and `{2}`.
fn read(layout: &str) -> Collection {
    Collection::from_bytes("test", layout.replace("{1}", SMALL).replace("{2}", NOTCHED).as_bytes()).unwrap()
}

#[track_caller]
fn assert_holds_both(collection: &Collection, titles: [&str; 2]) {
    let boards: Vec<_> =
        collection.levels.iter().map(|level| level.board.as_ref().unwrap().clone()).collect();
    assert_eq!(boards, [SMALL, NOTCHED].map(|rows| Board::parse(rows).unwrap()));
    assert_eq!(collection.levels.iter().map(|level| &level.title).collect::<Vec<_>>(), titles);
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    Collection::from_bytes("test", bytes.as_ref()).unwrap_err().to_string()
}

#[test]
fn every_built_in_level_is_solved_by_its_solution() {
    let collection = Collection::built_in().unwrap();
    let solutions: Vec<_> =
        BUILT_IN.split("\nSolution\n").skip(1).filter_map(|rest| rest.split("\n\n").next()).collect();
    assert!(collection.levels.len() >= 20);
    assert_eq!(solutions.len(), collection.levels.len());
    for (level, solution) in collection.levels.into_iter().zip(solutions) {
        let mut attempt = Attempt::new(level.board.unwrap());
        attempt.follow(&parse_moves(solution).unwrap()).unwrap();
        assert!(attempt.is_solved(), "{}", level.title);
        assert_eq!(attempt.lurd(), solution.replace('\n', ""));
    }
}

#[test]
fn titles_are_found_on_either_side() {
    for layout in [
        "; A set\n;\n; One\n\n{1}\n\n; Two\n\n{2}\n",
        "; A set\n\n{1}\n; One\n\n{2}\n; Two\n",
        "One\n{1}\nTwo\n{2}",
        "{1}\nOne\n{2}\nTwo",
        "Title: A set\n\n{1}\nID: 7\nTitle: One\nAuthor: x\n\n{2}\ntitle:Two",
        "Title: A set\n{1}\nTitle: One\n{2}\nTitle: Two",
        "Title: A set\n\nTitle: One\nAuthor: x\n{1}\n\nTitle: Two\nAuthor: x\n{2}",
        "Title: A set\n\nOne\n\n{1}\nAuthor: x\n\nSolution\nR\n\nTwo\n\n{2}\nAuthor: x\n\nSolution\n2(L)\n",
        ":: # # ::\n\n; 1\n{1}\nTitle: One\n\n; 2\n{2}\nTitle: Two\n",
    ] {
        println!("{layout:?}");
        assert_holds_both(&read(layout), ["One", "Two"]);
    }
    assert_holds_both(&read("Title: A set\n\n{1}\n\n{2}"), ["", ""]);
}

#[test]
fn ornaments_and_comments_are_not_boards() {
    assert_holds_both(&read("#1\n{1}\n#2\n{2}"), ["#1", "#2"]);
    assert_holds_both(&read("1.\n{1}\n-----\n2.\n{2}\n....."), ["1.", "2."]);
    for between in
        ["########", "*****\n*****\n*****", "########\n# A set #\n########", "Comment:\n{1}\nComment-End:"]
    {
        assert_eq!(read(&format!("{{1}}\n\n{between}\n\n{{2}}")).levels.len(), 2, "{between}");
    }
}

#[test]
fn every_spelling_gives_the_same_boards() {
    let plain = format!("One\n{SMALL}\n\nTwo\n{NOTCHED}\n");
    let utf16: Vec<_> = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_holds_both(&Collection::from_bytes("test", &utf16).unwrap(), ["One", "Two"]);
    for text in [
        plain.replace('\n', "\r\n"),
        plain.replace('\n', "\r"),
        plain.replace('\n', " \t\n\t"),
        plain.replace("#\n", "# ; a remark\n"),
        plain.replace(' ', "-"),
        plain.replace(' ', "_"),
        plain.replace(' ', "\u{a0}"),
        plain.replace('@', "p").replace('$', "b").replace('*', "B"),
        format!("\u{feff}{plain}\u{1a}"),
        "One\n5#|#@$.#|5#|\n\nTwo\n2-4#|3#2-#|\n#.$@*#\n2(3#)".to_owned(),
    ] {
        println!("{text:?}");
        assert_holds_both(&read(&text), ["One", "Two"]);
    }
}

#[test]
fn rows_need_no_wall() {
    let board = read("-***-\n*@$.*\n-\n#####").levels.remove(0).board.unwrap();
    assert_eq!((board.size(), board.boxes().count()), ((5, 4).into(), 6));
}

#[test]
fn a_title_is_one_harmless_line() {
    let collection = Collection::from_bytes("test", b"5#|#@$.#|5#\nTitle: Caf\xe9\x1b[2J\t x").unwrap();
    assert_eq!(collection.levels[0].title, "Caf\u{fffd} [2J x");
}

#[test]
fn faulty_levels_are_named_and_the_rest_load() {
    let collection =
        read("####\n#$.#\n####\n\n{1}\n\n6#|#@$$.#|6#\n\n5#\n#@$x.#\n5#\n\n4000000000#|#@$.#\n\n{2}");
    assert_eq!(collection.playable().map(|(index, _)| index).collect::<Vec<_>>(), [1, 5]);
    assert_eq!(
        collection.faults().map(Error::to_string).collect::<Vec<_>>(),
        [
            "level 1, line 1: there is no player (@ or +)",
            "level 3, line 9: the boxes (2) and the goals (1) do not match",
            "level 4, line 11: row 2 has 'x', which is none of # @ + $ * . -",
            "level 5, line 15: with its run lengths it is longer than the limit of 131072",
        ]
    );
    assert_eq!(collection.board(6).unwrap_err().to_string(), "there is no level 7; the last is 6");
}

#[test]
fn a_file_without_a_sound_level_is_refused() {
    assert!(refusal("").contains("no Sokoban levels"));
    assert!(refusal(b"\x89PNG\r\n\x1a\n\0\0").contains("no Sokoban levels"));
    assert!(refusal("\n####\n#$.#\n####").contains("level 1, line 2: there is no player"));
}

#[test]
fn sizes_are_limited() {
    let largest = read("256#|#@$.251-#|253(#254-#|)256#").levels.remove(0).board.unwrap();
    assert_eq!(largest.size(), (256, 256).into());
    assert!(refusal("257#|#@$.#").contains("257x2 cells, and the limit is 256x256"));
    assert!(refusal("999999#@\n\n".repeat(1000)).contains("level 123 passes the limit"));
    assert!(refusal("#@$.#\n\n".repeat(100_001)).contains("limit of 100000 levels"));
    assert!(
        refusal(format!("<SokobanLevels>{}", "<Level/>".repeat(100_001))).contains("limit of 100000 levels")
    );
}

fn slc(encoding: &str, title: &[u8]) -> Vec<u8> {
    let rows = |rows: &str| rows.lines().map(|row| format!("<L>{row}</L>\r\n")).collect::<String>();
    let head = format!(
        "<?xml version='1.0' encoding='{encoding}'?>\r\n<!DOCTYPE SokobanLevels SYSTEM 'SokobanLev.dtd'>\r\n\
         <SokobanLevels><Description>R & D\r\n{SMALL}</Description><LevelCollection>\r\n<Level Id='"
    );
    let tail = format!(
        "'>{}</Level><!-- <Level/> -->\r\n<Level Id='A &amp; B'>{}</Level></LevelCollection></SokobanLevels>",
        rows(SMALL).replace('@', "&#64;").replace("#####", "<![CDATA[#####]]>"),
        rows(NOTCHED)
    );
    [head.as_bytes(), title, tail.as_bytes()].concat()
}

#[test]
fn slc_follows_its_declared_encoding() {
    for (encoding, bytes, title) in
        [("ISO-8859-1", &b"\xe9"[..], "é"), ("windows-1251", b"\xe9", "й"), ("utf-8", "é".as_bytes(), "é")]
    {
        assert_holds_both(&Collection::from_bytes("test", &slc(encoding, bytes)).unwrap(), [title, "A & B"]);
    }
    let text = format!("\u{feff}{}", String::from_utf8(slc("UTF-16", "é".as_bytes())).unwrap());
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_holds_both(&Collection::from_bytes("test", &utf16).unwrap(), ["é", "A & B"]);
    assert!(refusal(slc("runes", b"")).contains("\"runes\" is unknown"));
}

#[test]
fn slc_faults_have_their_lines() {
    let text = String::from_utf8(slc("utf-8", b"")).unwrap();
    let faults: Vec<_> = read(&text.replace("$@", "$ ")).faults().map(Error::to_string).collect();
    assert_eq!(faults, ["level 2, line 11: there is no player (@ or +)"]);
    assert!(refusal(text.replace("</Level><!--", "</Lever><!--")).starts_with("line 10: "));
    assert!(refusal(&text[..text.rfind("<L>").unwrap()]).contains("cut short"));
}

use core_rules::sheet::{COLUMNS, Sheet};
use core_rules::{GameId, GameName, Kind, Nickname, Player, PlayerId, Text, Ticket};

#[test]
fn nicknames_are_letters_or_digits_of_any_script() {
    for good in ["alice", "7", "Zoë", "李小龙", "محمد", "लक्ष्मी", "น้ำ", &"é".repeat(20)]
    {
        assert_eq!(good.parse::<Nickname>().unwrap().as_str(), good);
    }
    assert_eq!(" Zoe\u{308}\r".parse::<Nickname>().unwrap().as_str(), "Zoë");
    let long = "a".repeat(21);
    for bad in [
        "",
        " ",
        "a b",
        "a-b",
        "a#1",
        "=1",
        "\x1b[2J",
        "a\u{202E}",
        "\u{3164}",
        "\u{301}a",
        "🙂",
        &long,
    ] {
        assert!(bad.parse::<Nickname>().is_err(), "{bad:?}");
    }
}

#[test]
fn game_names_are_printable_and_compared_without_case() {
    let key = |name: &str| name.parse::<GameName>().unwrap().key();
    assert_eq!(key(" Friday \"Night\" "), key("FRIDAY \"night\""));
    assert_eq!(key("Straße"), key("STRASSE"));
    assert_eq!(key("a\u{A0}b\u{3000}c"), key("a b c"));
    for bad in [
        "",
        "  ",
        "a\nb",
        "a\x1b",
        "a\u{9b}",
        "a\u{202E}b",
        "a\u{2028}b",
        "\u{200D}",
        &"x".repeat(33),
    ] {
        assert!(bad.parse::<GameName>().is_err(), "{bad:?}");
    }
}

#[test]
fn text_loses_its_controls_and_keeps_the_rest() {
    assert_eq!(Text::from("a\x1b[2J\r\nb\u{202E}c\u{9b}\x07\0").as_str(), "a[2J  bc");
    let kept = "می\u{200C}خواهم 👩\u{200D}💻 \"ok\" \\";
    assert_eq!(Text::from(kept).as_str(), kept);
}

#[test]
fn a_ticket_survives_pasting_and_hides_from_debug_output() {
    let text = "7-alice-00112233445566778899aabbccddeeff";
    let ticket: Ticket = format!(" {text}\r\n").parse().unwrap();
    assert_eq!(ticket.to_string(), text);
    assert!(!format!("{ticket:?}").contains("aabb"));
    for bad in [
        "alice",
        "7-alice",
        &text[..text.len() - 1],
        &text.replace("00", "+0"),
        &text.replace('7', "x"),
    ] {
        assert!(bad.parse::<Ticket>().is_err(), "{bad}");
    }
}

#[test]
fn no_game_name_becomes_a_formula() {
    let player = Player { id: PlayerId(1), nickname: None };
    for (name, cell) in
        [("=1+1", "'=1+1"), ("@x", "'@x"), ("-2", "'-2"), ("a;=1", "a;'=1"), ("a-b", "a-b")]
    {
        let sheet = Sheet::new(GameId(1), Kind::Class, Some(&name.parse().unwrap()));
        let row = serde_json::to_value(sheet.row(1, &player)).unwrap();
        assert_eq!(row["name"], cell);
        assert!(COLUMNS.iter().all(|column| row.get(column).is_some()));
    }
}

use core_rules::class::Answer;
use core_rules::export::{Cell, CsvWriter};
use core_rules::{GameName, Nickname, Refusal, Text, Ticket};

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

fn suggestion_for(typed: &str) -> Option<Nickname> {
    match typed.parse::<Nickname>() {
        Err(Refusal::BadNickname { suggestion, .. }) => suggestion,
        other => panic!("{typed} gave {other:?}"),
    }
}

#[test]
fn a_name_that_is_refused_comes_with_the_nearest_one_that_is_not() {
    for (typed, suggested) in [
        ("Ana Maria", "AnaMaria"),
        ("Ji-ho", "Jiho"),
        ("O'Neil", "ONeil"),
        ("Abd-al-Karim", "AbdalKarim"),
        ("Wolfeschlegelsteinhaus", "Wolfeschlegelsteinha"),
        ("María José Fernández de la Cruz", "MaríaJoséCruz"),
        ("Maximiliana-Alexandrina Featherstonehaugh", "MaximilianaAleFeathe"),
        ("Jo Wolfeschlegelsteinhausen", "JoWolfeschlegelstein"),
        ("Venkatanarasimharajuvari Li", "VenkatanarasimharaLi"),
        ("محمد علی", "محمدعلی"),
        ("\u{301}a 🙂", "a"),
    ] {
        let suggestion = suggestion_for(typed).unwrap();
        assert_eq!((suggestion.as_str(), suggested.parse()), (suggested, Ok(suggestion.clone())));
        assert!(!Ticket::is_meant_by(typed));
    }
    assert_eq!(suggestion_for("🙂 !"), None);
}

#[test]
fn characters_that_draw_nothing_stay_only_where_they_spell_and_never_make_a_second_name() {
    let nickname = |typed: &str| typed.parse::<Nickname>().unwrap();
    for spelt in ["علی\u{200C}رضا", "ශ්\u{200D}රී", "ᠭ\u{180B}ᠠ"] {
        assert_eq!(nickname(spelt).as_str(), spelt);
    }
    for hidden in ["alice\u{180B}", "al\u{200D}ice", "\u{3164}alice", "alice\u{FE0F}\u{17B4}"] {
        assert_eq!(nickname(hidden).as_str(), "alice");
    }
    assert_eq!(nickname("علی\u{200C}رضا").key(), nickname("علیرضا").key());
    assert_eq!(nickname("ＡＬＩＣＥ").key(), nickname("alice").key());
    let earlier: Ticket = format!("7-alice\u{180B}-{:032}", 0).parse().unwrap();
    assert_eq!(earlier.nickname.as_str(), "alice\u{180B}");
}

#[test]
fn answers_that_differ_only_in_case_spaces_a_leading_hash_or_leading_zeros_are_one() {
    let key = |typed: &str| typed.parse::<Answer>().unwrap().key();
    for same in [
        &["123", "00123", "#00123", " # 0 123 ", "１２３", "١٢٣", "12\u{200B}3", "1\u{A0}23"][..],
        &["ab 12", "AB12", "#Ab12", "0ab12"],
        &["0", "000", "#0"],
        &["", " ", "#"],
    ] {
        assert!(same.iter().all(|typed| key(typed) == key(same[0])), "{same:?}");
    }
    for (one, other) in
        [("0001O38", "0001038"), ("120", "12"), ("A01", "A1"), ("1#2", "12"), ("0", "")]
    {
        assert_ne!(key(one), key(other));
    }
    assert_eq!(" #00123 ".parse::<Answer>().unwrap().as_str(), "#00123");
    assert!(
        "é".repeat(100).parse::<Answer>().is_ok() && "é".repeat(101).parse::<Answer>().is_err()
    );
}

#[test]
fn turkish_has_two_letters_i() {
    let key = |name: &str| name.parse::<GameName>().unwrap().key();
    assert_ne!(key("Sıla"), key("Sila"));
    assert_eq!(key("İzmir"), key("izmir"));
    assert_ne!(key("Zoë"), key("Zoe"));
}

#[test]
fn no_csv_cell_becomes_a_formula() {
    let mut file = Vec::new();
    let mut csv = CsvWriter::new(&mut file, ["a"; 6]).unwrap();
    csv.write(["=1+1", "@x", "-2", "a;=1", "a-b", "00123"].map(Cell::Text)).unwrap();
    csv.finish().unwrap();
    assert!(file.ends_with(b"\n'=1+1,'@x,'-2,a;'=1,a-b,00123\n"));
}

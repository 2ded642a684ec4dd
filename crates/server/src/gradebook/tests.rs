use super::sheet::{MAX_CELLS, MAX_ROWS, MAX_UNPACKED_MEGABYTES};
use super::{Roster, Term};
use calamine::{Reader, Xlsx};
use core_rules::class::{Class, Header};
use core_rules::export::{Cell, Workbook};
use core_rules::twothirds::Guess;
use core_rules::wire::HostRequest;
use core_rules::{GameId, Player, PlayerId, Refusal};
use std::assert_matches;
use std::io::{Cursor, Write};
use zip::write::{SimpleFileOptions, ZipWriter};

/// Noon on 4 January 2027, UTC.
const NOW_MS: i64 = 1_799_064_000_000;

fn player(id: u64) -> Player {
    Player::new(PlayerId(id), Some(format!("p{id}").parse().unwrap()))
}

/// Its first round is open, and each of these players has given that answer and picked.
fn class(id: u64, ask: Option<&str>, students: &[(u64, &str)]) -> Class {
    let until_ms = Some(NOW_MS + 1000);
    let request = HostRequest { ask: ask.map(Into::into), until_ms, ..HostRequest::default() };
    let header = Header::new(GameId(id), "econ".parse().unwrap(), player(0), &request, NOW_MS);
    let mut class = Class::new(header.unwrap());
    for &(id, answer) in students {
        join(&mut class, player(id), answer);
        class.pick(PlayerId(id), 1, Guess::new(33).unwrap(), NOW_MS).unwrap();
    }
    class
}

fn join(class: &mut Class, player: Player, answer: &str) {
    class.join(&player, Some(answer.parse().unwrap()), None, |_| false).unwrap();
}

fn term(classes: &[Class]) -> Term {
    let mut term = Term::default();
    classes.iter().for_each(|class| term.add(class));
    term
}

/// 00123 picked twice, on two devices, and 00456 once. Nobody has the number 999.
fn two_lessons() -> Term {
    let first = class(1, Some("Number"), &[(1, "123"), (2, "#00456"), (3, "999")]);
    term(&[first, class(2, Some("Number"), &[(4, "00 123")])])
}

fn filled_in(file: impl AsRef<[u8]>) -> Result<String, Refusal> {
    let credit = two_lessons().fill_in(&Roster::read(file.as_ref())?, None)?;
    Ok(String::from_utf8(credit.file).unwrap().replace('\u{FEFF}', ""))
}

fn list(file: &str, column: Option<usize>) -> Result<Vec<String>, Refusal> {
    let class = class(1, Some("Student number?"), &[]);
    let (answers, _) = Roster::read(file.as_bytes())?.class_list(&class, column)?;
    Ok(answers.iter().map(|answer| answer.as_str().into()).collect())
}

fn zipped(entries: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in entries {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// `rows` has the markup of ods, without its prefix `table:table-`.
fn ods(rows: &str) -> Vec<u8> {
    let rows = rows.replace("row>", "table:table-row>").replace("<row ", "<table:table-row ");
    let content = format!(r#"<table:table table:name="a">{rows}</table:table>"#);
    zipped(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", ""),
        ("content.xml", &content),
    ])
}

fn ods_cell(text: &str, repeats: usize) -> String {
    format!(
        r#"<table:table-cell office:value-type="string" office:string-value="{text}"
        table:number-columns-repeated="{repeats}"/>"#
    )
}

#[test]
fn each_system_gets_its_students_back_with_no_grade_but_ours() {
    let canvas = (
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Current Score\n\
         ,,,,,Manual Posting,\n    Points Possible,,,,,10.00,(read only)\n\
         \"Lee, Bo\",456,00123,blee,A,9.00,90\n\"Do, Cy\",8,00456,cdo,A,,0\n\
         \"Ek, Di\",9,00789,dek,B,7.00,70\n\"Student, Test\",10,,f3a,A,,\n",
        "Student,ID,SIS User ID,SIS Login ID,Section,Parlor\n    Points Possible,,,,,2\n\
         \"Lee, Bo\",456,00123,blee,A,2\n\"Do, Cy\",8,00456,cdo,A,1\n\
         \"Ek, Di\",9,00789,dek,B,0\n\"Student, Test\",10,,f3a,A,\n",
    );
    let german_moodle = (
        "Vorname;Nachname;ID-Nummer;Institution;Abteilung;E-Mail-Adresse;Test 1 (Punkte);Zuletzt\n\
         Bo;Lee;00123;;;b@x.de;9,50;1799064000\nCy;Do;00456;;;c@x.de;-;1799064000\n",
        "Vorname,Nachname,ID-Nummer,Institution,Abteilung,E-Mail-Adresse,Parlor\n\
         Bo,Lee,00123,,,b@x.de,2\nCy,Do,00456,,,c@x.de,1\n",
    );
    let blackboard = (
        "Last Name\tFirst Name\tUsername\tStudent ID\tLast Access\tAvailability\tQuiz |66\n\
         Lee\tBo\t00123\t00123\t\tYes\t9\n",
        "Last Name,First Name,Username,Student ID,Last Access,Availability,Parlor\n\
         Lee,Bo,00123,00123,,Yes,2\n",
    );
    let brightspace = (
        "OrgDefinedId,Username,Essay Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\n\
         #00123,#blee,9,#\n",
        "OrgDefinedId,Username,Parlor Points Grade,End-of-Line Indicator\n#00123,#blee,2,#\n",
    );
    let classroom = (
        "Last Name,First Name,Email Address,Essay\nDate,,,4 Jan\nPoints,,,10\nLee,Bo,123,9\n",
        "Last Name,First Name,Email Address,Parlor\nLee,Bo,123,2\n",
    );
    let own = (
        "Econ 101\nTeacher:;Ms Ek\n\nNo.;Matrikel;Wer;Test 1;Essay\n1;123;Bo;9,5;good\n;;;;\n\
         2;456;Cy;B+;fair\n3;789;Di;8;good\n",
        "Matrikel,Wer,Parlor\n123,Bo,2\n456,Cy,1\n789,Di,0\n",
    );
    for (export, import) in [canvas, german_moodle, blackboard, brightspace, classroom, own] {
        assert_eq!(filled_in(export).unwrap(), import);
    }
}

#[test]
fn every_kind_of_file_gives_the_same_result() {
    let text = "Name\tID\r\nJosé Müller\t123\r\n";
    let utf16: Vec<u8> =
        format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1: Vec<u8> = text.chars().map(|c| c as u8).collect();
    let mut xlsx = Workbook::default();
    let row = [Cell::Text("José Müller"), Cell::Whole(123)];
    xlsx.add_sheet("Blank", &[], [[]; 0].into_iter()).unwrap();
    xlsx.add_sheet("Class", &["Name", "ID"], [row].into_iter()).unwrap();
    let [name, id, jose, number] = ["Name", "ID", "José Müller", "123"].map(|it| ods_cell(it, 1));
    let blanks = r#"<row table:number-rows-repeated="1048000"><table:table-cell/></row>"#;
    let ods = ods(&format!("<row>{name}{id}</row><row>{jose}{number}</row>{blanks}"));

    for file in [text.into(), utf16, latin1, xlsx.finish().unwrap(), ods] {
        assert_eq!(filled_in(file).unwrap(), "Name,ID,Parlor\nJosé Müller,123,2\n");
    }
}

#[test]
fn no_cell_that_comes_back_runs_as_a_formula() {
    let file = "Name,ID\n=1+1,123\n\"\u{1}@x\",456\n";
    assert_eq!(filled_in(file).unwrap(), "Name,ID,Parlor\n'=1+1,123,2\n'@x,456,1\n");
}

#[test]
fn answers_that_match_nobody_are_listed() {
    let credit = two_lessons().fill_in(&Roster::read(b"00123\n00789\n").unwrap(), None).unwrap();
    assert_eq!((credit.matched, credit.unmatched), (1, vec!["#00456".into(), "999".into()]));
}

#[test]
fn the_host_is_asked_when_two_columns_or_none_have_the_answers() {
    for file in ["Seat,ID\n123,456\n456,123\n", "Seat,ID\n1,2\n3,4\n"] {
        let Err(Refusal::WhichColumn { columns }) = filled_in(file) else { panic!("{file}") };
        assert_eq!((columns[1].index, &columns[1].heading), (1, &Some("ID".into())));
        assert!(two_lessons().fill_in(&Roster::read(file.as_bytes()).unwrap(), Some(1)).is_ok());
    }
}

#[test]
fn a_class_list_has_every_student_and_no_heading() {
    let cases: [(&str, &[&str]); 8] = [
        ("#001\n\n#002", &["#001", "#002"]),
        ("Econ 101, spring\n\nMatrikelnummer\n001\n002\n", &["001", "002"]),
        ("001, 002, 003", &["001", "002", "003"]),
        ("s-1/3\ns-1/4\n", &["s-1/3", "s-1/4"]),
        ("Ana Maria\nBo Lee\n", &["Ana Maria", "Bo Lee"]),
        ("ana\nbo2\ncy3\n", &["ana", "bo2", "cy3"]),
        ("Name\nAna\nBo\n", &["Ana", "Bo"]),
        ("Name,Student number\nAna,\nBo,002\nCy,003\n", &["002", "003"]),
    ];
    for (file, answers) in cases {
        assert_eq!(list(file, None).unwrap(), answers);
    }
    assert_matches!(list("Ana,001\nBo,002\n", None), Err(Refusal::WhichColumn { .. }));
    assert_matches!(list("Ana,001\nBo,002\n", Some(2)), Err(Refusal::WhichColumn { .. }));
    assert_eq!(list("Ana,001\nBo,002\n", Some(1)).unwrap(), ["001", "002"]);
}

#[test]
fn a_file_that_cannot_be_used_is_refused_with_the_cause() {
    let too_large = Refusal::WorkbookTooLarge { megabytes: MAX_UNPACKED_MEGABYTES };
    let repeated = |rows: usize, cell: String| {
        ods(&format!(r#"<row table:number-rows-repeated="{rows}">{cell}</row>"#))
    };
    let mut declares_2_gb = zipped(&[("a", "a")]);
    let entry = declares_2_gb.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    declares_2_gb[entry + 27] = 0x7F;

    let cases: [(Vec<u8>, Refusal); 10] = [
        (" \n\n".into(), Refusal::EmptyFile),
        ("Name,ID\n".into(), Refusal::EmptyFile),
        (b"\x89PNG\0\0".into(), Refusal::UnreadableFile),
        (zipped(&[("word/document.xml", "")]), Refusal::UnreadableFile),
        ("ID\n123\n1.2E+11\n".into(), Refusal::RoundedNumber { row: 3, value: "1.2E+11".into() }),
        ("1\n".repeat(MAX_ROWS + 1).into(), Refusal::TooManyRows { max: MAX_ROWS }),
        (repeated(1_000_000, ods_cell("1", 1)), Refusal::TooManyRows { max: MAX_ROWS }),
        (repeated(10_000, ods_cell("1", 10_000)), Refusal::TooManyCells { max: MAX_CELLS }),
        (repeated(1000, ods_cell(&"a".repeat(1000), 1000)), too_large.clone()),
        (declares_2_gb, too_large),
    ];
    for (file, refusal) in cases {
        assert_eq!(filled_in(file), Err(refusal));
    }
}

#[test]
fn the_terms_sheet_has_each_person_once_and_credits_only_those_who_picked() {
    let mut first = class(1, Some("Number"), &[(1, "7"), (2, "removed"), (3, "erased")]);
    join(&mut first, player(4), "007");
    join(&mut first, player(5), "idle");
    join(&mut first, Player { bot: true, ..player(6) }, "bot");
    first.remove(PlayerId(2));
    first.erase(&[PlayerId(3)]);
    let asks_nothing = class(2, None, &[(4, ""), (8, "")]);

    let file = term(&[asks_nothing, first]).workbook().unwrap().file;
    let sheet = Xlsx::new(Cursor::new(file)).unwrap().worksheet_range("Credit").unwrap();
    let line = |row: &[_]| row.iter().map(ToString::to_string).collect::<Vec<_>>().join(",");
    let rows: Vec<_> = sheet.rows().map(line).collect();
    assert!(rows[0].starts_with("answer,nickname,2027-01-0"), "{rows:?}");
    assert!(rows[0].ends_with(" econ (game 2),total"), "{rows:?}");
    assert_eq!(rows[1..], ["007,p4,1,1,2", "idle,p5,0,0,0", ",p8,0,1,1"]);
}

use core_rules::wire::{self, ClientMessage, LineBuffer, LineTooLong, Reason, ServerMessage};
use core_rules::{Code, Problem};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng, rngs::SmallRng};
use serde_json::{Map, Value, json};

const REQUESTS: &[&str] = &[
    r#"{"type":"hello","nickname":"alice"}"#,
    r#"{"type":"say","text":"hi","to":"bob#2"}"#,
    r#"{"type":"move","row":1,"col":3,"ply":0}"#,
    r#"{"type":"replay","yes":true}"#,
    r#"{"type":"join"}"#,
    r#"{"type":"guess","round":1,"value":33}"#,
    r#"{"type":"guess","round":1,"value":22.2}"#,
    r#"{"type":"host","name":"econ","rounds":5,"fraction":[2,3]}"#,
];

const EVENTS: &[&str] = &[
    r#"{"type":"board","cells":"..O......","turn":"X","ply":1,"ms_left":15000}"#,
    r#"{"type":"welcome","player":{"id":1,"nickname":null},"ticket":null,"seated":false}"#,
    r#"{"type":"error","code":"cell_taken","message":"That cell is taken.","cause":"cell_taken"}"#,
    r#"{"type":"error","code":"already_guessed","message":"No.","cause":"already_picked","pick":22.2}"#,
    r#"{"type":"table","kind":"twothirds","name":"a","role":"player","game":null,"players":[],"round":0,"ms_left":null,"guess":null,"last_result":null,"zero_rule":false,"stalemate_in":null}"#,
    r#"{"type":"class_result","round":1,"average":1.5,"target":1.0,"fraction":[2,3],"statistic":"mean","basis":1.5,"histogram":[0,1,1],"pick_count":2,"bot_count":0,"winners":[],"winner_count":1,"winning_picks":[1],"places":[0,1,2],"levels":[],"zoom":5}"#,
];

#[test]
fn messages_are_written_as_they_are_read() {
    for line in REQUESTS {
        let request: ClientMessage = wire::decode(line.as_bytes()).unwrap();
        let mut written: Map<String, Value> = wire::decode(&wire::encode(&request)).unwrap();
        written.retain(|_, field| !field.is_null());
        assert_eq!(Ok(written), wire::decode(line.as_bytes()));
    }
    for line in EVENTS {
        let event: ServerMessage = wire::decode(line.as_bytes()).unwrap();
        assert_eq!(wire::encode(&event), format!("{line}\n").as_bytes());
    }
}

#[test]
fn unknown_fields_and_field_order_do_not_matter() {
    assert_eq!(wire::decode(br#"{"x":[1,{}],"type":"ready"}"#), Ok(ClientMessage::Ready));
}

#[test]
fn an_id_is_found_in_a_request_that_is_otherwise_unreadable_and_goes_into_its_reply() {
    let id = wire::request_id(br#"{"type":"dance","id":["a",1]}"#).unwrap();
    let mut reply = Vec::new();
    wire::write_json(&mut reply, &ServerMessage::Done);
    wire::append_field(&mut reply, "id", &id);
    assert_eq!(wire::decode(&reply), Ok(json!({"type": "done", "id": ["a", 1]})));
    assert_eq!(wire::request_id(br#"{"type":"ready","id":null}"#), None);
}

#[test]
fn anything_else_is_a_bad_request() {
    let deep = format!(r#"{{"type":"pair","x":{}}}"#, "[".repeat(4000));
    for line in [
        &b"GET / HTTP/1.1"[..],
        br#"["move",1,1,null]"#,
        br#"{"type":7}"#,
        br#"{"type":"dance"}"#,
        br#"{"row":1,"col":1}"#,
        br#"{"type":"move","row":"1","col":1}"#,
        br#"{"type":"guess","round":1,"value":"1"}"#,
        b"{\"type\":\"say\",\"text\":\"\xff\"}",
        deep.as_bytes(),
    ] {
        assert_eq!(wire::decode::<ClientMessage>(line).unwrap_err().code(), Code::BadRequest);
    }
}

#[test]
fn a_servers_text_is_cleaned_and_its_names_are_checked() {
    let error = br#"{"type":"error","code":"new","message":"a\u001b[2J","cause":"new"}"#;
    let problem = Problem { code: Code::Unknown, message: "a[2J".into(), refusal: None };
    assert_eq!(wire::decode(error), Ok(ServerMessage::Error(problem.into())));
    let goodbye = wire::decode(br#"{"type":"goodbye","reason":"new"}"#);
    assert_eq!(goodbye, Ok(ServerMessage::Goodbye { reason: Reason::Unknown }));
    let joined = br#"{"type":"joined","player":{"id":1,"nickname":"\u001b[2J"}}"#;
    assert!(wire::decode::<ServerMessage>(joined).is_err());
}

#[test]
fn damaged_lines_are_refused_or_mean_something_stable() {
    let mut rng = SmallRng::seed_from_u64(7);
    let samples = [REQUESTS, EVENTS].concat();
    let mut accepted = 0;
    for _ in 0..30_000 {
        let mut line = samples.choose(&mut rng).unwrap().as_bytes().to_vec();
        for _ in 0..rng.random_range(1..4) {
            let at = rng.random_range(0..line.len());
            match rng.random_range(0..3) {
                0 => line[at] = rng.random(),
                1 => line.insert(at, *b"{}[]\",:\\-0e9".choose(&mut rng).unwrap()),
                _ => drop(line.remove(at)),
            }
        }
        match wire::decode::<ClientMessage>(&line) {
            Ok(request) => assert_eq!(wire::decode(&wire::encode(&request)), Ok(request)),
            Err(refusal) => assert!(!refusal.to_string().contains(char::is_control)),
        }
        if let Ok(event) = wire::decode::<ServerMessage>(&line) {
            assert_eq!(wire::decode(&wire::encode(&event)), Ok(event));
            accepted += 1;
        }
    }
    assert!(accepted > 100, "the damage is too heavy to test anything");
}

#[test]
fn lines_come_out_the_same_however_the_bytes_arrive() {
    let mut rng = SmallRng::seed_from_u64(8);
    for _ in 0..500 {
        let lines: Vec<Vec<u8>> =
            (0..20).map(|i| vec![b'a' + i; rng.random_range(0..=300)]).collect();
        let stream =
            lines.iter().flat_map(|line| [line, [&b"\n"[..], b"\r\n"][line.len() % 2]].concat());
        let (mut buffer, mut seen) = (LineBuffer::new(300), Vec::new());
        for chunk in stream.collect::<Vec<u8>>().chunks(rng.random_range(1..700)) {
            buffer.push(chunk);
            while let Some(line) = buffer.next_line().unwrap() {
                seen.push(line.to_vec());
            }
        }
        assert_eq!(seen, lines);
    }
}

#[test]
fn a_long_line_is_refused_before_it_ends() {
    let mut buffer = LineBuffer::new(4);
    buffer.push(b"1234\r");
    assert_eq!(buffer.next_line(), Ok(None));
    buffer.push(b"\n12345");
    assert_eq!(buffer.next_line(), Ok(Some(&b"1234"[..])));
    assert_eq!(buffer.next_line(), Err(LineTooLong));
}

//! A client that gives every request an `id`, so that a test need not name each event in between.

use crate::support::*;
use calamine::{Reader, Xlsx};
use core_rules::wire::FilePart;
use std::collections::VecDeque;
use std::io::Cursor;
use std::net::Shutdown;
use std::time::SystemTime;

pub const DAY: f64 = 24.0 * 3600.0;

pub struct Client {
    pub peer: Peer,
    /// The messages that were no reply, and have not been looked at.
    events: VecDeque<Value>,
    request_count: u64,
    /// A browser's.
    pub tab: Option<String>,
}

impl From<Peer> for Client {
    fn from(peer: Peer) -> Self {
        Self { peer, events: VecDeque::new(), request_count: 0, tab: None }
    }
}

/// A request with fields. Where there are none, its type alone will do.
pub fn request(kind: &str, mut fields: Value) -> Value {
    fields["type"] = json!(kind);
    fields
}

impl Client {
    pub fn id(&self) -> Value {
        self.peer.player["id"].clone()
    }

    /// Gives the reply, whatever it is.
    #[track_caller]
    pub fn send(&mut self, message: impl Into<Value>) -> Value {
        let mut message = match message.into() {
            Value::String(kind) => json!({"type": kind}),
            message => message,
        };
        self.request_count += 1;
        message["id"] = json!(self.request_count);
        self.peer.send(message.clone());
        loop {
            let Some(next) = self.peer.next() else { panic!("closed with no reply to {message}") };
            if next["id"] == self.request_count {
                return next;
            }
            assert_eq!(next.get("id"), None, "a second reply: {next}");
            self.events.push_back(next);
        }
    }

    /// The request must succeed. Its reply stays among the events too.
    #[track_caller]
    pub fn ask(&mut self, kind: &str, fields: Value) -> Value {
        let reply = self.send(request(kind, fields));
        assert_ne!(reply["type"], "error", "{kind}: {reply}");
        self.events.push_back(reply.clone());
        reply
    }

    #[track_caller]
    pub fn tell(&mut self, kind: &str) -> Value {
        self.ask(kind, json!({}))
    }

    #[track_caller]
    pub fn refused(&mut self, kind: &str, fields: Value, code: &str) -> Value {
        let reply = self.send(request(kind, fields));
        assert_fits(&reply, &json!({"type": "error", "code": code}));
        reply
    }

    /// Waits for the next message of one type, and forgets those before it.
    #[track_caller]
    pub fn hear(&mut self, kind: &str) -> Value {
        let earlier = std::iter::from_fn(|| self.events.pop_front()).find(|it| it["type"] == kind);
        match earlier {
            Some(event) => event,
            None => self.peer.skip_to(kind),
        }
    }

    /// All that the server has sent and that has not been looked at.
    pub fn events(&mut self) -> Vec<Value> {
        self.send("leaderboard");
        self.events.drain(..).collect()
    }

    /// The last of those of one type, or `null`.
    pub fn last(&mut self, kind: &str) -> Value {
        self.events().into_iter().rfind(|event| event["type"] == kind).unwrap_or_default()
    }

    /// Goes without `bye`, as a phone does, and returns once the server has closed its end.
    pub fn hang_up(&mut self) {
        let _ = self.peer.socket().shutdown(Shutdown::Write);
        while self.peer.next().is_some() {}
    }

    /// With the same ticket and tab. Gives the `welcome`.
    #[track_caller]
    pub fn reconnect(&mut self, venue: &impl Venue) -> Value {
        let hello = json!({"ticket": self.peer.ticket, "tab": self.tab});
        let _old = std::mem::replace(&mut self.peer, venue.connect());
        self.events.clear();
        self.ask("hello", hello)
    }

    #[track_caller]
    pub fn join(&mut self, answer: &str) -> Value {
        self.ask("join", json!({"name": "c", "answer": answer}))
    }

    /// The `table` of a class.
    #[track_caller]
    pub fn attend(&mut self, game: u64) -> Value {
        self.ask("attend", json!({"game": game}))
    }

    #[track_caller]
    pub fn pick(&mut self, round: u32, value: impl Into<Value>) -> Value {
        self.ask("guess", json!({"round": round, "value": value.into()}))
    }

    /// One field of each line of the host's list, in order of ID.
    #[track_caller]
    pub fn listed(&mut self, field: &str) -> Value {
        let mut students =
            self.ask("students", json!({"offset": 0}))["students"].as_array().unwrap().clone();
        students.sort_by_key(|student| student["player"]["id"].as_u64());
        students.iter().map(|student| student[field].clone()).collect()
    }

    /// `fields` are those of an `export` request.
    #[track_caller]
    pub fn download(&mut self, mut fields: Value) -> Vec<u8> {
        let mut file = Vec::new();
        loop {
            fields["offset"] = json!(file.len());
            let part: FilePart =
                serde_json::from_value(self.ask("export", fields.clone())).unwrap();
            file.extend(part.bytes().unwrap());
            if file.len() == part.size {
                return file;
            }
        }
    }

    #[track_caller]
    pub fn csv(&mut self, game: u64) -> Sheet {
        Sheet::of_csv(&self.download(json!({"game": game, "format": "csv"})))
    }

    #[track_caller]
    pub fn sheet(&mut self, game: u64, name: &str) -> Sheet {
        Sheet::of_workbook(&self.download(json!({"game": game, "format": "xlsx"})), name)
    }
}

/// Ways to get a [`Client`] into position. The class is called `c` unless a test says otherwise.
pub trait School: Venue + Sized {
    #[track_caller]
    fn terminal(&self, nickname: &str) -> Client {
        let mut client = Client::from(self.connect());
        client.ask("hello", json!({"nickname": nickname}));
        client
    }

    /// A guest, if there is no nickname.
    #[track_caller]
    fn browser(&self, nickname: Option<&str>) -> Client {
        let mut client = Client::from(self.connect());
        client.tab = Some(random_key());
        client.ask("hello", json!({"nickname": nickname, "tab": client.tab}));
        client
    }

    /// `fields` are those of a `host` request.
    #[track_caller]
    fn teacher(&self, mut fields: Value) -> Client {
        let mut host = self.terminal("teacher");
        fields.as_object_mut().unwrap().entry("name").or_insert(json!("c"));
        host.ask("host", fields);
        host
    }

    #[track_caller]
    fn student(&self, nickname: &str, answer: &str) -> Client {
        let mut student = self.terminal(nickname);
        student.join(answer);
        student
    }

    /// `s1`, `s2` and so on, who answer `1`, `2` and so on.
    fn students<const N: usize>(&self) -> [Client; N] {
        std::array::from_fn(|i| self.student(&format!("s{}", i + 1), &(i + 1).to_string()))
    }

    fn wall(&self) -> Client {
        let mut wall = self.browser(None);
        wall.ask("enter", json!({"name": "c", "watch": true}));
        wall
    }
}

impl<Server: Venue> School for Server {}

/// Opens a round in which each student picks, and gives the host's result.
#[track_caller]
pub fn play_round(host: &mut Client, students: &mut [Client], picks: &[i64]) -> Value {
    host.events();
    let round = host.tell("next")["round"].as_u64().unwrap() as u32;
    students.iter_mut().zip(picks).for_each(|(student, &pick)| drop(student.pick(round, pick)));
    host.hear("class_result")
}

/// For a tab, or for a connection over HTTP requests.
pub fn random_key() -> String {
    format!("{:032x}", rand::random::<u128>())
}

/// A time on the real clock, at which a pretend one starts.
pub fn ms_from_now(seconds: f64) -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap().as_millis() as i64 + (seconds * 1000.0) as i64
}

/// Whether a text is anywhere in these messages.
pub fn mentions(messages: &[Value], text: &str) -> bool {
    messages.iter().any(|message| message.to_string().contains(text))
}

/// Rows of text, of which the first has the headings.
#[derive(Debug, PartialEq)]
pub struct Sheet(pub Vec<Vec<String>>);

impl Sheet {
    pub fn of_csv(file: &[u8]) -> Self {
        let rows = csv::ReaderBuilder::new().has_headers(false).from_reader(file).into_records();
        Self(rows.map(|row| row.unwrap().iter().map(String::from).collect()).collect())
    }

    pub fn of_workbook(file: &[u8], name: &str) -> Self {
        let cells = Xlsx::new(Cursor::new(file)).unwrap().worksheet_range(name).unwrap();
        Self(cells.rows().map(|row| row.iter().map(ToString::to_string).collect()).collect())
    }

    #[track_caller]
    pub fn column(&self, heading: &str) -> Vec<&str> {
        let index = self.0[0].iter().position(|cell| cell == heading).expect(heading);
        self.0[1..].iter().map(|row| row[index].as_str()).collect()
    }
}

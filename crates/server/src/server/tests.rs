//! No real game is known to panic, so this plants one that does.

use super::*;
use crate::games::{Effects, Game, GameIds, Input, Occupancy, Phase, TicTacToe, Timer};
use crate::records::GameRecord;
use crate::table::Table;
use core_rules::{Kind, Refusal, Role};
use std::io::{self, BufRead, BufReader, Write};
use std::time::Instant;

/// Tic-tac-toe that panics at the first move.
struct Faulty(TicTacToe);

impl Game for Faulty {
    fn handle(&mut self, input: Input, now: Instant) -> Result<Effects, Refusal> {
        assert!(!matches!(input, Input::Request(..)), "planted by the test");
        self.0.handle(input, now)
    }
    fn deadline(&self) -> Option<(Instant, Timer)> {
        self.0.deadline()
    }
    fn phase(&self) -> Phase {
        self.0.phase()
    }
    fn occupancy(&self) -> Occupancy {
        self.0.occupancy()
    }
    fn record(&self, outcome: Outcome, now: Instant) -> Option<GameRecord> {
        self.0.record(outcome, now)
    }
    fn check_bots(&self, role: Role, count: usize) -> Result<(), Refusal> {
        self.0.check_bots(role, count)
    }
}

/// Sends `lines`, and reads until a line has `wanted` in it.
fn exchange(client: &mut BufReader<TcpStream>, lines: &str, wanted: &str) {
    client.get_mut().write_all(lines.as_bytes()).unwrap();
    assert!(client.lines().any(|line| line.unwrap().contains(wanted)), "no {wanted}");
}

#[test]
fn a_panic_ends_its_own_game_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let minute = Duration::from_mins(1);
    let console = Console::start(true, io::sink(), io::sink()).unwrap();
    let listeners = Listeners { game: TcpListener::bind("127.0.0.1:0").unwrap(), web: None };
    let server =
        Server::start(listeners, Settings::for_tests(folder.path().into()), console).unwrap();
    let faulty = Faulty(TicTacToe::new(None, GameIds::after(100), minute));
    let lobby = &server.shared.lobby;
    lobby.lock().queue = Some(Table::new(Kind::TicTacToe, None, faulty, lobby));
    let [mut a, mut b, mut c, mut d] = ["waiting", "board", "waiting", "board"].map(|reply| {
        let mut client = BufReader::new(TcpStream::connect(server.address()).unwrap());
        client.get_ref().set_read_timeout(Some(minute)).unwrap();
        exchange(&mut client, "{\"type\":\"hello\"}\n{\"type\":\"pair\"}\n", reply);
        client
    });

    let a_move = "{\"type\":\"move\",\"row\":1,\"col\":1}\n";
    exchange(&mut a, a_move, r#""reason":"crash""#);
    exchange(&mut b, "", r#""reason":"crash""#);
    exchange(&mut c, a_move, "O........");
    exchange(&mut d, "", "O........");
    server.stop().unwrap();
    let log = std::fs::read_to_string(crate::log_path(folder.path())).unwrap();
    let outcomes: Vec<_> = log.split(' ').filter(|field| field.starts_with("outcome=")).collect();
    assert_eq!(outcomes, ["outcome=crash", "outcome=shutdown"]);
}

//! No real game is known to panic, so this plants one that does.

use super::*;
use crate::Time;
use crate::games::TicTacToe;
use crate::hall::{Game, Notice, Scene, Table};
use crate::records::GameRecord;
use core_rules::wire::{ClientMessage, Role};
use core_rules::{Ending, Player, Refusal};
use std::io::{self, BufRead, BufReader, Write};
use std::num::NonZeroUsize;
use std::time::Instant;

/// Tic-tac-toe that panics at the first move.
struct Faulty(TicTacToe);

impl Game for Faulty {
    fn request(
        &mut self,
        _: &Player,
        _: Role,
        _: &ClientMessage,
        _: &mut Scene,
    ) -> Result<(), Refusal> {
        panic!("planted by the test")
    }
    fn notice(&self) -> Notice {
        self.0.notice()
    }
    fn admits(&self, player: &Player, role: Role) -> Result<(), Refusal> {
        self.0.admits(player, role)
    }
    fn arrived(&mut self, player: &Player, role: Role, scene: &mut Scene) {
        self.0.arrived(player, role, scene);
    }
    fn record(&self, ending: Ending, now: Instant) -> Option<GameRecord> {
        self.0.record(ending, now)
    }
    fn deadline(&self) -> Option<Instant> {
        None
    }
    fn departed(&mut self, _: &Player, _: Role, _: &mut Scene) {}
    fn expire(&mut self, _: &mut Scene) {}
    fn saved(&mut self, _: bool, _: &mut Scene) {}
}

/// Sends `lines`, and reads until a line has `wanted` in it.
fn exchange(client: &mut BufReader<TcpStream>, lines: &str, wanted: &str) {
    client.get_mut().write_all(lines.as_bytes()).unwrap();
    assert!(client.lines().any(|line| line.unwrap().contains(wanted)), "no {wanted}");
}

#[test]
fn a_panic_ends_its_own_game_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let minute = Duration::from_secs(60);
    let settings = Settings {
        data_dir: folder.path().into(),
        workers: NonZeroUsize::MIN,
        move_time: minute,
        round_time: minute,
        start_wait: minute,
        heartbeat: minute,
        max_connections: 10,
        time: Time::pretend(),
    };
    let console = Console::start(true, io::sink(), io::sink()).unwrap();
    let server =
        Server::start(TcpListener::bind("127.0.0.1:0").unwrap(), settings, console).unwrap();
    server.hall.lobby.lock().queue = Some(Table::new(Faulty(TicTacToe::default()), Instant::now()));
    let [mut a, mut b, mut c, mut d] = ["waiting", "board", "waiting", "board"].map(|answer| {
        let mut client = BufReader::new(TcpStream::connect(server.address()).unwrap());
        client.get_ref().set_read_timeout(Some(minute)).unwrap();
        exchange(&mut client, "{\"type\":\"hello\"}\n{\"type\":\"pair\"}\n", answer);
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

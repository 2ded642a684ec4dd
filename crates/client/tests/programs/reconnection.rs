use crate::support::*;
use std::io::{BufRead, BufReader, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

/// A way to the server that can be pulled out.
pub struct Cable {
    pub address: String,
    /// `None` while it is out.
    sockets: Arc<Mutex<Option<Vec<TcpStream>>>>,
    /// The next line with this in it is lost, and its connection ends.
    breaks_at: Arc<Mutex<Option<&'static str>>>,
}

impl Cable {
    pub fn to(server: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let cable = Self {
            address: listener.local_addr().unwrap().to_string(),
            sockets: Arc::new(Mutex::new(Some(Vec::new()))),
            breaks_at: Arc::default(),
        };
        let (server, sockets) = (server.to_string(), cable.sockets.clone());
        let breaks_at = cable.breaks_at.clone();
        thread::spawn(move || {
            for near in listener.incoming().map(Result::unwrap) {
                let mut sockets = sockets.lock().unwrap();
                let Some(sockets) = sockets.as_mut() else { continue };
                let far = TcpStream::connect(&server).unwrap();
                for (from, to) in [(&near, &far), (&far, &near)] {
                    let (from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
                    let breaks_at = breaks_at.clone();
                    let gets_through = move |line: &String| {
                        breaks_at.lock().unwrap().take_if(|text| line.contains(*text)).is_none()
                    };
                    thread::spawn(move || {
                        let lines = BufReader::new(from).lines().map_while(Result::ok);
                        let _ = lines
                            .take_while(gets_through)
                            .try_for_each(|line| to.write_all((line + "\n").as_bytes()));
                        to.shutdown(Shutdown::Write)
                    });
                }
                sockets.extend([near, far]);
            }
        });
        cable
    }

    fn pull(&self) {
        for socket in self.sockets.lock().unwrap().take().unwrap() {
            let _ = socket.shutdown(Shutdown::Both);
        }
    }

    fn plug_in(&self) {
        *self.sockets.lock().unwrap() = Some(Vec::new());
    }

    fn run(&self, user: &User, words: &str) -> Program {
        user.run(&format!("gameclient {words} --server {}", self.address))
    }
}

/// The first player is on the cable.
fn game_over_a_cable(evening: &Evening) -> (Cable, Program, Program) {
    let cable = Cable::to(&evening.address);
    let (mut far, mut near) =
        (cable.run(&evening.user, "twothirds --name far"), evening.player("near"));
    start_game(&mut [&mut far, &mut near]);
    (cable, far, near)
}

#[test]
fn a_player_carries_on_in_their_seat() {
    let evening = Evening::new();
    let (cable, mut far, mut near) = game_over_a_cable(&evening);
    far.enter("10");
    far.see("You picked 10.");
    cable.pull();
    far.answer("Trying to reconnect", "say anyone?");
    far.see("Not connected just now");
    near.enter("50");
    near.see("Round 2.");
    cable.plug_in();
    for text in [
        "Reconnected.",
        "Round 1: average 30.00",
        "Seated: far (5 points), near (4 points)",
        "Round 2 is open, and closes in 3",
        "Zero rule",
    ] {
        far.see(text);
    }
    far.answer(PICK_PROMPT, "1");
    near.enter("0");
    far.see("You win!");
}

#[test]
fn a_lost_seat_is_said_plainly() {
    let evening = Evening::new();
    let (cable, mut far, mut near) = game_over_a_cable(&evening);
    cable.pull();
    far.see("Trying to reconnect");
    near.enter("leave");
    near.see("back in the lobby");
    cable.plug_in();
    far.see(
        "Your seat was lost, or the game ended, while you were away.\nYou are back in the lobby.",
    );
}

#[test]
fn a_server_that_goes_silent_is_given_up_on() {
    let address = crate::wariness::fake_server(10, "");
    let transcript =
        User::new().run(&format!("gameclient twothirds --name a --server {address}")).exits(1);
    assert!(
        transcript.contains("silent") && transcript.contains("could not reconnect"),
        "{transcript}"
    );
}

#[test]
fn a_host_who_misses_the_last_round_still_gets_the_whole_csv() {
    let evening = Evening::new();
    let cable = Cable::to(&evening.address);
    let mut host = cable.run(&evening.user, "host c --rounds 3");
    let mut student = evening.player("s");
    host.see("Type next");
    student.enter("join c");
    for (round, pick) in [(1, "30"), (2, "20"), (3, "10")] {
        host.answer(if round == 1 { "s joined" } else { "Type next" }, "next");
        student.see(PICK_PROMPT);
        if round > 1 {
            cable.pull();
            host.see("Trying to reconnect");
        }
        student.enter(pick);
        student.see("wins this round");
        if round > 1 {
            cable.plug_in();
            host.see("Reconnected.");
        }
    }
    assert!(host.exits(0).contains("The class ended while you were away."));
    assert_eq!(crate::class::guesses(&evening.user, "c-game1.csv"), ["30", "20", "10"]);
}

#[test]
fn a_host_whose_leave_is_lost_with_the_link_still_ends_the_class() {
    let evening = Evening::new();
    let cable = Cable::to(&evening.address);
    let mut host = cable.run(&evening.user, "host c");
    host.answer("Type next", "leave");
    host.see("End the class");
    *cable.breaks_at.lock().unwrap() = Some("leave");
    host.enter("yes");
    host.see("Reconnected.");
    assert!(host.exits(0).contains("The class is over."));
}

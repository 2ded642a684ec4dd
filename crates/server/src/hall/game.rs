//! What a table needs from the game played at it.

use super::{Errand, Scene};
use crate::records::{GameRecord, Play, Timestamp};
use core_rules::wire::{ClientMessage, Role};
use core_rules::{Code, Ending, GameId, GameName, Player, PlayerId, Refusal};
use std::time::{Duration, Instant};

/// One kind of game. Every method runs under the table's lock. While a save is under way, none
/// that takes `&mut self` is called until [`saved`](Game::saved).
pub trait Game: Send {
    /// How the lobby should list the game now.
    fn notice(&self) -> Notice;

    fn admits(&self, player: &Player, role: Role) -> Result<(), Refusal>;

    /// Someone admitted now has a seat.
    fn arrived(&mut self, player: &Player, role: Role, scene: &mut Scene);

    /// Someone's seat has been taken away, for whatever reason.
    fn departed(&mut self, player: &Player, role: Role, scene: &mut Scene);

    /// A refused request must change nothing.
    fn request(
        &mut self,
        player: &Player,
        role: Role,
        request: &ClientMessage,
        scene: &mut Scene,
    ) -> Result<(), Refusal>;

    fn deadline(&self) -> Option<Instant>;

    /// The deadline has come. This must move or clear it, or else save or end the game.
    fn expire(&mut self, scene: &mut Scene);

    /// The record given to [`Scene::save`] is on disk, or could not be put there. Announce it.
    fn saved(&mut self, saved: bool, scene: &mut Scene);

    /// The record of the game under way, if there is one, were it to end now.
    fn record(&self, ending: Ending, now: Instant) -> Option<GameRecord>;

    /// Whether a new connection with a player's ticket takes over their seat. If not, it counts
    /// as quitting.
    fn is_resumable(&self) -> bool {
        false
    }

    /// Sends the game as it stands to one who has just arrived or come back.
    fn show(&mut self, _player: PlayerId, _role: Role, _scene: &mut Scene) {}

    /// How long to keep the seat of one whose connection ended this way. `usual` is the server's
    /// setting.
    fn grace(&self, _role: Role, _parting: Parting, _usual: Duration) -> Option<Duration> {
        None
    }

    /// Those who wait in a queue are in no game yet, and chat with the lobby.
    fn is_queue(&self) -> bool {
        false
    }

    /// The game's ID, if it is a class.
    fn class_id(&self) -> Option<GameId> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notice {
    pub players: usize,
    pub open: bool,
}

/// How a connection ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parting {
    /// One side said goodbye.
    Quit,
    /// It closed or failed without a goodbye.
    Broken,
    /// The server gave up on it: it was silent, or did not read.
    Dropped,
}

pub fn not_for_this_game() -> Refusal {
    Code::NotInGame.because("That is for another kind of game than the one you are in.")
}

/// The beginning of one game: its new ID and the time.
pub struct Start {
    pub id: GameId,
    wall: Timestamp,
    at: Instant,
}

impl Start {
    pub fn new(errand: &Errand) -> Self {
        Self { id: errand.hall.new_game_id(), wall: Timestamp::now(), at: errand.now }
    }

    pub fn record(
        &self,
        name: Option<GameName>,
        players: Vec<Player>,
        play: Play,
        ending: Ending,
        now: Instant,
    ) -> GameRecord {
        let duration_ms = now.duration_since(self.at).as_millis() as u64;
        GameRecord { id: self.id, name, started: self.wall, duration_ms, players, ending, play }
    }
}

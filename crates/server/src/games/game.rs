//! All that passes between a table and the game played at it.

use crate::records::{Change, GameRecord};
use core_rules::twothirds::Guess;
use core_rules::wire::{ClientMessage, Reason, Role, ServerMessage};
use core_rules::{Code, Outcome, Player, PlayerId, Refusal};
use std::net::IpAddr;
use std::time::Instant;

pub trait Game: Send {
    /// Only a join or a request can be refused, and a refusal changes nothing.
    fn handle(&mut self, input: Input, now: Instant) -> Result<Vec<Effect>, Refusal>;

    /// When it next wants [`Input::Deadline`], which must move this, clear it or end the game.
    fn deadline(&self) -> Option<Instant>;

    fn occupancy(&self) -> Occupancy;

    /// The record of the game under way, if there is one, were it cut short now.
    fn record(&self, outcome: Outcome, now: Instant) -> Option<GameRecord>;

    /// Whether it has yet to start. Such a game starts only on a deadline, before which the table
    /// reports anyone whose connection has ended unnoticed.
    fn is_gathering(&self) -> bool {
        false
    }

    /// Whether a new connection with a player's ticket takes over their seat. If not, it counts
    /// as leaving.
    fn is_resumable(&self) -> bool {
        true
    }

    /// Whether someone in this role may chat. A private message needs it of both its ends.
    fn check_chat(&self, _role: Role, _is_private: bool) -> Result<(), Refusal> {
        Ok(())
    }

    /// Whether someone in this role may have so many computer players seated.
    fn check_bots(&self, role: Role, count: usize) -> Result<(), Refusal>;
}

pub enum Input<'a> {
    /// Unless this is refused, they have a seat.
    Join(&'a Arrival),
    Request(&'a Player, Role, &'a ClientMessage),
    /// They have given their seat up.
    Leave(&'a Player, Role),
    /// Their connection has ended. The seat is kept until the game unseats them.
    Disconnect(&'a Player, Role, Parting),
    /// They are back, on a new connection.
    Reconnect(&'a Player, Role),
    Deadline,
}

/// Someone who asks for a seat.
#[derive(Clone, Debug)]
pub struct Arrival {
    pub player: Player,
    pub role: Role,
    /// `None` for a computer player that the server runs.
    pub address: Option<IpAddr>,
    /// To a host's question.
    pub answer: Option<String>,
    /// When a tic-tac-toe pair is over, they go back to the lobby and stay connected.
    pub stays: bool,
}

impl Arrival {
    pub fn new(player: Player, role: Role, address: Option<IpAddr>) -> Self {
        Self { player, role, address, answer: None, stays: false }
    }

    pub fn is_servers_bot(&self) -> bool {
        self.player.bot && self.role == Role::Player && self.address.is_none()
    }
}

/// The table carries these out in order.
#[derive(Debug)]
pub enum Effect {
    Send(Audience, ServerMessage),
    /// No later message goes out until this is on disk. The game itself goes on meanwhile. It
    /// writes `saved: true`, and the table corrects that if the disk fails.
    Save(Change),
    /// Sends someone back to the lobby.
    Unseat(PlayerId),
    /// Unseats someone, and ends their connection with a goodbye.
    Dismiss(PlayerId, Reason),
    /// Sends everyone back to the lobby, and closes the table.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Audience {
    One(PlayerId),
    All,
    AllBut(PlayerId),
    Watchers,
    HostAndWatchers,
}

impl Audience {
    pub fn includes(self, id: PlayerId, role: Role) -> bool {
        match self {
            Self::One(only) => id == only,
            Self::All => true,
            Self::AllBut(left_out) => id != left_out,
            Self::Watchers => role == Role::Watcher,
            Self::HostAndWatchers => role != Role::Player,
        }
    }
}

/// How the lobby lists a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occupancy {
    pub players: usize,
    pub open: bool,
}

/// How a connection ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parting {
    /// The client said `bye`.
    Quit,
    /// It closed or failed without one.
    Broken,
    /// It answered no ping.
    Silent,
    /// The server closed it: its game was over, it was replaced, or it broke a limit.
    Dropped,
}

pub(super) fn not_for_this_game() -> Refusal {
    Code::NotInGame.because("That is for another kind of game than the one you are in.")
}

pub(super) fn ms_until(deadline: Instant, now: Instant) -> u64 {
    deadline.duration_since(now).as_millis() as u64
}

/// The pick in a `guess` request.
pub(super) fn read_guess(value: Option<i64>, text: Option<&str>) -> Result<Guess, Refusal> {
    match (value, text) {
        (Some(value), _) => Guess::new(value),
        (None, Some(text)) => text.parse(),
        (None, None) => Err(Code::BadRequest.because("A guess needs a value.")),
    }
}

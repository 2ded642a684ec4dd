//! All that passes between a table and the game played at it.

use crate::records::GameRecord;
use core_rules::wire::{ClientMessage, Reason, ServerMessage};
use core_rules::{GameName, Outcome, Player, PlayerId, Refusal, Role};
use std::time::{Duration, Instant};

/// Long enough for a person to see what has just happened.
pub const THINKING_TIME: Duration = Duration::from_millis(700);

pub trait Game: Send {
    /// Only a join or a request can be refused, and a refusal changes nothing.
    fn handle(&mut self, input: Input, now: Instant) -> Result<Effects, Refusal>;

    /// When it next wants [`Input::Timeout`], which must move this or clear it.
    fn deadline(&self) -> Option<(Instant, Timer)>;

    fn phase(&self) -> Phase;

    fn occupancy(&self) -> Occupancy;

    /// The record of the game under way, if there is one, were it cut short now.
    fn record(&self, outcome: Outcome, now: Instant) -> Option<GameRecord>;

    /// Whether someone in this role may have so many computer players seated.
    fn check_bots(&self, role: Role, count: usize) -> Result<(), Refusal>;

    /// How long its computer players take to act.
    fn thinking_time(&self) -> Duration {
        THINKING_TIME
    }
}

pub enum Input<'a> {
    /// Unless this is refused, they have a seat.
    Join(&'a Arrival),
    Request(&'a Player, &'a ClientMessage),
    /// They have given their seat up, or it has been kept for long enough.
    Leave(PlayerId),
    /// Their connection has ended, and their seat is kept for now.
    Away(PlayerId),
    /// They are on a new connection, and must be shown where things stand.
    Back(&'a Arrival),
    /// A game that was over is listed again, under this name.
    Revive(&'a GameName),
    Timeout(Timer),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Timer {
    Start,
    Move,
    Replay,
    Round,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// It starts only on [`Timer::Start`].
    Gathering,
    Running,
    /// It has given up its name. Browsers may still have seats, to be shown its end.
    Over,
}

/// Someone who has a seat, or asks for one.
#[derive(Clone, Debug)]
pub struct Arrival {
    pub player: Player,
    pub role: Role,
    pub client: Client,
    /// When a tic-tac-toe pair is over, they go back to the lobby and stay connected.
    pub stays: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Client {
    /// Or any other program with no `tab`.
    Terminal,
    Browser,
    /// The server's own computer player.
    Computer,
}

#[derive(Debug, Default)]
pub struct Effects {
    /// A game has ended. The table saves it first, so no message can go out ahead of it.
    pub record: Option<Box<GameRecord>>,
    /// Carried out in order.
    pub list: Vec<Effect>,
}

#[derive(Debug)]
pub enum Effect {
    Send(Audience, ServerMessage),
    /// Sends them back to the lobby.
    Unseat(Audience),
    /// Unseats someone, and ends their connection with a goodbye.
    Dismiss(PlayerId, Reason),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Audience {
    One(PlayerId),
    All,
    AllBut(PlayerId),
    Watchers,
    On(Client),
    /// All but those who are away.
    Present,
}

impl Effects {
    pub fn send(&mut self, audience: Audience, message: ServerMessage) {
        self.list.push(Effect::Send(audience, message));
    }

    pub fn unseat(&mut self, audience: Audience) {
        self.list.push(Effect::Unseat(audience));
    }
}

/// How the lobby lists a game or a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occupancy {
    pub players: usize,
    pub open: bool,
}

pub(super) fn ms_until(deadline: Instant, now: Instant) -> u64 {
    deadline.duration_since(now).as_millis() as u64
}

//! Who is here, and which games and classes have a name. They report to the lobby while they are
//! locked, so the lobby never locks one: to it a `Table` is only a handle.

mod directory;
mod players;

pub use directory::is_reserved;
pub use players::Whereabouts;

use crate::context::{CHAT, Context};
use crate::namesakes::Namesakes;
use crate::rate_limit::{Rate, RateLimit};
use core_rules::wire::{self, LobbyView, ServerMessage};
use core_rules::{GameName, Kind, Refusal};
use directory::Directory;
use players::{Entry, Players};
use std::sync::Arc;

/// The most games, and the most players, in one list.
const MAX_LISTED: usize = 100;
const NEWS: Rate = Rate::per_second(10, 2);
/// Kilobytes of chat and news to everyone in the lobby together. The burst is the longest message
/// to a full server.
const KILOBYTES: Rate = Rate::per_second(40_000, 4_000);
/// Each write costs as much as this many bytes would, however short the message.
const BYTES_PER_WRITE: usize = 250;

pub struct Lobby<Table> {
    pub players: Players<Table>,
    pub directory: Directory<Table>,
    /// The tic-tac-toe table at which someone is waiting for any partner.
    pub queue: Option<Arc<Table>>,
    /// Games, chat and the list of players are off.
    pub only_classes: bool,
    /// Anyone on the internet can ask, so classes are not listed.
    is_public: bool,
    chat: RateLimit,
    news: RateLimit,
    kilobytes: RateLimit,
}

impl<Table> Lobby<Table> {
    pub fn new(namesakes: Arc<Namesakes>, only_classes: bool, is_public: bool) -> Self {
        let (chat, news, kilobytes) = Default::default();
        let (players, directory) = (Players::new(namesakes), Directory::new());
        Self { players, directory, queue: None, only_classes, is_public, chat, news, kilobytes }
    }

    pub fn check_games_are_on(&self) -> Result<(), Refusal> {
        if self.only_classes { Err(Refusal::GamesOff) } else { Ok(()) }
    }

    /// One who has not said `hello` sees no players.
    pub fn view(&self, is_identified: bool) -> ServerMessage {
        let (game_count, games) =
            self.directory.list(!self.is_public, !self.only_classes, MAX_LISTED);
        let listed = self.players.listed();
        let player_count = if is_identified && !self.only_classes { listed.len() } else { 0 };
        let players =
            listed.take(MAX_LISTED.min(player_count)).map(|it| it.player.clone()).collect();
        let only_classes = self.only_classes;
        ServerMessage::Lobby(LobbyView { games, players, game_count, player_count, only_classes })
    }

    /// Sends to everyone who is in no game. Waiting in the queue is not being in one.
    pub fn chat(&mut self, message: &ServerMessage, context: &mut Context) -> Result<(), Refusal> {
        self.chat.check(CHAT, 1, context.now)?;
        let queue = self.queue.as_ref().map(Arc::as_ptr);
        let hears = |entry: &Entry<Table>| {
            entry.table.as_ref().is_none_or(|table| Some(Arc::as_ptr(table)) == queue)
        };
        self.broadcast(hears, message, context)?;
        self.chat.spend(CHAT, 1, context.now);
        Ok(())
    }

    /// Tells of a new game or class, unless there is too much news already.
    pub fn announce(&mut self, name: &GameName, context: &mut Context) {
        if let Some(listing) = self.directory.about(name).map(|about| about.listing)
            && !(listing.kind == Kind::Class && self.is_public)
            && self.news.take(NEWS, 1, context.now).is_ok()
        {
            let opened = ServerMessage::Opened(listing);
            let _ = self.broadcast(|entry| entry.table.is_none(), &opened, context);
        }
    }

    fn broadcast(
        &mut self,
        hears: impl Fn(&Entry<Table>) -> bool,
        message: &ServerMessage,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        let audience = self.players.listed().filter(|entry| hears(entry));
        let peers: Vec<_> = audience.filter_map(|entry| entry.peer.as_ref()).collect();
        let bytes = (wire::encode(message).len() + BYTES_PER_WRITE) * peers.len();
        self.kilobytes.take(KILOBYTES, bytes / 1024, context.now)?;
        context.writer.send_optional(peers, message, context.now);
        Ok(())
    }
}

//! Who is here and which tables there are. Tables report to the lobby while they are locked, so
//! the lobby keeps their handles but never locks one.

mod directory;
mod namesakes;
mod roster;

pub use directory::is_reserved;
pub use namesakes::Namesakes;

use crate::games::Occupancy;
use crate::rate_limit::{Rate, RateLimit, RateLimits};
use crate::shared::Context;
use crate::table::Table;
use core_rules::wire::{self, LobbyView, ServerMessage};
use core_rules::{PlayerId, Refusal};
use directory::Directory;
use roster::{Entry, Roster};
use std::sync::Arc;

/// The most games, and the most players, in one list.
const MAX_LISTED: usize = 100;
const CHAT: Rate = Rate::per_second(20, 20);
const NEWS: Rate = Rate::per_second(10, 2);
/// Kilobytes of chat and news to everyone in the lobby together. The burst is the longest message
/// to a full server.
const KILOBYTES: Rate = Rate::per_second(40_000, 4_000);
/// Each write costs as much as this many bytes would, however short the message.
const BYTES_PER_WRITE: usize = 250;

pub struct Lobby {
    pub roster: Roster,
    pub directory: Directory,
    /// The tic-tac-toe table at which someone is waiting for any partner.
    pub queue: Option<Arc<Table>>,
    /// Each player's chat, wherever they are. It outlasts their connection.
    pub speakers: RateLimits<PlayerId>,
    chat: RateLimit,
    news: RateLimit,
    kilobytes: RateLimit,
}

impl Lobby {
    pub fn new(namesakes: Arc<Namesakes>) -> Self {
        Self {
            roster: Roster::new(namesakes),
            directory: Directory::default(),
            queue: None,
            speakers: RateLimits::default(),
            chat: RateLimit::default(),
            news: RateLimit::default(),
            kilobytes: RateLimit::default(),
        }
    }

    pub fn view(&self) -> ServerMessage {
        let connected = self.roster.entries().filter(|entry| entry.link.is_some());
        ServerMessage::Lobby(LobbyView {
            games: self.directory.list(MAX_LISTED),
            players: connected.take(MAX_LISTED).map(|entry| entry.player.clone()).collect(),
            game_count: self.directory.count(),
            player_count: self.roster.connected(),
        })
    }

    /// Sends to everyone who is in no game. Waiting in the queue is not being in one.
    pub fn chat(&mut self, message: &ServerMessage, context: &mut Context) -> Result<(), Refusal> {
        self.chat.check(CHAT, 1, context.now)?;
        let queue = self.queue.as_ref().map(|queue| queue.serial);
        let hears =
            |entry: &Entry| entry.table.as_ref().is_none_or(|table| Some(table.serial) == queue);
        self.broadcast(hears, message, context)?;
        self.chat.spend(CHAT, 1, context.now);
        Ok(())
    }

    /// Tells of a new table, unless there is too much news already.
    pub fn announce(&mut self, table: &Table, context: &mut Context) {
        if let Some(listing) = self.directory.listing_of(table)
            && self.news.take(NEWS, 1, context.now).is_ok()
        {
            let opened = ServerMessage::Opened(listing);
            let _ = self.broadcast(|entry| entry.table.is_none(), &opened, context);
        }
    }

    pub fn update(&mut self, table: &Table, occupancy: Occupancy) {
        if !occupancy.open {
            self.queue.take_if(|queue| queue.serial == table.serial);
        }
        self.directory.update(table, occupancy);
    }

    pub fn remove(&mut self, table: &Table) {
        self.queue.take_if(|queue| queue.serial == table.serial);
        self.directory.remove(table);
    }

    fn broadcast(
        &mut self,
        hears: impl Fn(&Entry) -> bool,
        message: &ServerMessage,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        let audience = self.roster.entries().filter(|entry| hears(entry));
        let links: Vec<_> = audience.filter_map(|entry| entry.link.as_ref()).collect();
        let bytes = (wire::encode(message).len() + BYTES_PER_WRITE) * links.len();
        self.kilobytes.take(KILOBYTES, bytes / 1024, context.now)?;
        context.writer.send_optional(links, message, context.now);
        Ok(())
    }
}

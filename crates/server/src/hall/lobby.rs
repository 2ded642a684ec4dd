use super::allowance::Speakers;
use super::directory::Directory;
use super::roster::{Entry, Roster};
use super::{Allowance, Errand, Notice, Table};
use core_rules::Refusal;
use core_rules::wire::{LobbyView, ServerMessage};
use std::sync::Arc;
use std::time::Instant;

/// The most games, and the most players, in one list.
const MAX_LISTED: usize = 100;

/// Who is here and which games there are. Tables report to the lobby while they are locked, so
/// the lobby never locks a table.
pub struct Lobby {
    pub roster: Roster,
    pub directory: Directory,
    /// The tic-tac-toe table at which someone is waiting for a partner.
    pub queue: Option<Arc<Table>>,
    pub speakers: Speakers,
    chat: Allowance,
}

impl Lobby {
    pub(super) fn new(now: Instant) -> Self {
        let (roster, directory, speakers) = Default::default();
        Self { roster, directory, queue: None, speakers, chat: Allowance::for_room(now) }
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

    /// Sends to everyone who is in no game.
    pub fn chat(&mut self, errand: &mut Errand, message: &ServerMessage) -> Result<(), Refusal> {
        self.chat = self.chat.less_one(errand.now)?;
        let in_no_game = |entry: &&Entry| entry.table.as_ref().is_none_or(|t| self.is_queue(t));
        let links =
            self.roster.entries().filter(in_no_game).filter_map(|entry| entry.link.as_ref());
        errand.post.send_all(links, message);
        Ok(())
    }

    pub(super) fn update(&mut self, table: &Arc<Table>, notice: Notice) {
        if !notice.open && self.is_queue(table) {
            self.queue = None;
        }
        self.directory.update(table, notice);
    }

    pub(super) fn remove(&mut self, table: &Arc<Table>) {
        if self.is_queue(table) {
            self.queue = None;
        }
        self.directory.remove(table);
    }

    fn is_queue(&self, table: &Arc<Table>) -> bool {
        self.queue.as_ref().is_some_and(|queue| Arc::ptr_eq(queue, table))
    }
}

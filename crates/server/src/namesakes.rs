use core_rules::PlayerId;
use core_rules::wire::ServerMessage;
use parking_lot::RwLock;
use std::collections::{HashMap, HashSet};

/// The players here who share their nickname with another. The lobby keeps this up to date. It
/// has a leaf lock of its own, which a message that names nobody, such as a board, never takes.
#[derive(Default)]
pub struct Namesakes(RwLock<HashSet<PlayerId>>);

impl Namesakes {
    pub fn set(&self, id: PlayerId, has_namesake: bool) {
        if has_namesake {
            self.0.write().insert(id);
        } else {
            self.0.write().remove(&id);
        }
    }

    /// Marks each player in a message who has a namesake, on the server or in that message.
    pub fn mark(&self, message: &mut ServerMessage) {
        let all_are_here = matches!(message, ServerMessage::Lobby(_));
        let mut players = message.players_mut();
        players.retain(|player| !player.is_guest());
        if players.is_empty() {
            return;
        }
        let on_server = self.0.read();
        for player in &mut players {
            player.alike = on_server.contains(&player.id);
        }
        drop(on_server);
        if players.len() == 1 || all_are_here {
            return;
        }
        let mut first_with_name: HashMap<String, usize> = HashMap::with_capacity(players.len());
        let mut alike = HashSet::new();
        for (index, player) in players.iter().enumerate() {
            let first = *first_with_name.entry(core_rules::fold(player.label())).or_insert(index);
            if players[first].id != player.id {
                alike.extend([players[first].id, player.id]);
            }
        }
        for player in players {
            player.alike |= alike.contains(&player.id);
        }
    }
}

use core_rules::{Player, PlayerId};
use std::collections::HashMap;

/// Shows a player by nickname alone until a second player with that nickname has been seen, and
/// from then on as `alice#7`.
#[derive(Default)]
pub struct Names {
    /// The one player seen with each nickname, or `None` if there were several.
    owners: HashMap<String, Option<PlayerId>>,
    /// Shown in a form that no nickname can have, so that no student can pass for the teacher.
    pub host: Option<PlayerId>,
}

impl Names {
    pub fn of(&mut self, player: &Player) -> String {
        match &player.nickname {
            _ if self.host == Some(player.id) => "the host".into(),
            Some(nickname) if self.note(player) => nickname.to_string(),
            _ => player.to_string(),
        }
    }

    /// For a list, whose later players may be what makes an earlier one ambiguous.
    pub fn of_all<'a>(
        &mut self,
        players: impl IntoIterator<Item = &'a Player, IntoIter: Clone>,
    ) -> Vec<String> {
        let players = players.into_iter();
        players.clone().for_each(|player| _ = self.note(player));
        players.map(|player| self.of(player)).collect()
    }

    /// Says whether the nickname is this player's alone.
    fn note(&mut self, player: &Player) -> bool {
        let Some(nickname) = &player.nickname else { return false };
        let owner = self.owners.entry(nickname.key()).or_insert(Some(player.id));
        *owner = owner.filter(|&id| id == player.id);
        owner.is_some()
    }
}

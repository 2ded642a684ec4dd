//! The keys that give a ticket its rights: the operator's, and invitations.

use crate::context::Context;
use crate::records::{Change, Invitation, Receipt, random_secret, sha256};
use core_rules::class::DAY_MS;
use core_rules::{GameId, Refusal};
use parking_lot::Mutex;

const INVITATION_DAYS: i64 = 7;
/// Past this, the oldest goes.
const MAX_INVITATIONS: usize = 1000;

pub struct Access {
    /// New for each run, and never stored in the database.
    pub operator_key: String,
    /// A leaf lock.
    invitations: Mutex<Vec<Invitation>>,
}

impl Access {
    pub fn new(mut invitations: Vec<Invitation>) -> Self {
        invitations.sort_by_key(|invitation| invitation.expires_ms);
        Self { operator_key: new_key(), invitations: invitations.into() }
    }

    /// Compares hashes, so that the time it takes tells nothing of the key.
    pub fn is_operator_key(&self, key: &str) -> bool {
        sha256(key.as_bytes()) == sha256(self.operator_key.as_bytes())
    }

    /// To assist in a class, which ends any earlier invitation to it, or else to host. Gives the key.
    pub fn invite(&self, game: Option<GameId>, context: &Context) -> (String, Receipt) {
        let (key, now_ms) = (new_key(), context.wall_ms());
        let mut all = self.invitations.lock();
        all.retain(|old| old.expires_ms > now_ms && (game.is_none() || old.game != game));
        if all.len() >= MAX_INVITATIONS {
            all.remove(0);
        }
        let expires_ms = now_ms + INVITATION_DAYS * DAY_MS;
        all.push(Invitation { key_hash: sha256(key.as_bytes()), game, expires_ms });
        (key, context.save(Change::Invitations(all.clone())))
    }

    /// An invitation's class, if it has one.
    pub fn class_of(&self, key: &str, context: &Context) -> Result<Option<GameId>, Refusal> {
        let all = self.invitations.lock();
        Ok(all[index_of(key, &all, context)?].game)
    }

    /// Uses an invitation up.
    pub fn redeem(&self, key: &str, context: &Context) -> Result<(), Refusal> {
        let mut all = self.invitations.lock();
        let index = index_of(key, &all, context)?;
        all.remove(index);
        context.save(Change::Invitations(all.clone()));
        Ok(())
    }
}

fn index_of(key: &str, all: &[Invitation], context: &Context) -> Result<usize, Refusal> {
    let (key_hash, now_ms) = (sha256(key.as_bytes()), context.wall_ms());
    let index = all.iter().position(|it| it.key_hash == key_hash && it.expires_ms > now_ms);
    index.ok_or(Refusal::BadKey)
}

fn new_key() -> String {
    format!("{:032x}", random_secret())
}

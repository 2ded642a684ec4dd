use super::Answer;
use crate::bot::Strategy;
use crate::{Player, Role};

/// A host, or a student who has joined, whether or not they are still in.
#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub player: Player,
    pub role: Role,
    pub status: Status,
    pub answer: Option<Answer>,
    /// From 1, once groups have been drawn.
    pub group: Option<u32>,
    /// Equal for those who joined from one address. It is not kept once the class has ended.
    pub network: Option<u32>,
    /// Of a computer student whose picks the server makes.
    pub strategy: Option<Strategy>,
}

/// Being connected has nothing to do with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    In,
    Left,
    /// Another ticket has come in with their answer: usually their own, on another device.
    Replaced,
    Removed,
}

impl Member {
    pub fn new(player: Player, role: Role) -> Self {
        let status = Status::In;
        Self { player, role, status, answer: None, group: None, network: None, strategy: None }
    }

    pub fn is_student(&self) -> bool {
        self.role == Role::Player
    }

    /// A student who is in the class now.
    pub fn is_in(&self) -> bool {
        self.is_student() && self.status == Status::In
    }

    pub fn is_erased(&self) -> bool {
        self.player.nickname.is_none()
    }

    /// Removed and erased members are on no screen but the host's list, and see nothing more.
    pub fn is_excluded(&self) -> bool {
        self.status == Status::Removed || self.is_erased()
    }
}

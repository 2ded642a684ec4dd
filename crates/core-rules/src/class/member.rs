use super::Answer;
use crate::Player;
use std::net::IpAddr;

/// Someone who has joined a class, whether or not they are still in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub player: Player,
    pub status: Status,
    pub answer: Option<Answer>,
    /// Where they joined from. It is not kept once the class has ended.
    pub address: Option<IpAddr>,
}

/// Being connected has nothing to do with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    In,
    Left,
    Removed,
}

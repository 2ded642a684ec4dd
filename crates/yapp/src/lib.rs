//! One ICMP echo request and its outcome. [`packet`] knows the bytes, [`ping`] sends and waits,
//! and a private module holds every `unsafe` call.

pub mod packet;
pub mod ping;
mod sys;

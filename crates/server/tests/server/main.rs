//! The server over real sockets on loopback. Messages are plain JSON here, not the server's own
//! types, so these tests also pin the wire format.

mod browsers;
mod chat;
mod class;
mod client;
#[cfg(unix)]
mod crashes;
mod debrief;
mod discovery;
mod durability;
mod erasing;
mod evening;
mod experiment;
#[cfg(target_os = "linux")]
mod faults;
mod floods;
mod gradebook;
mod heartbeat;
mod homework;
mod host;
mod limits;
mod lobby;
mod losses;
mod membership;
mod operator;
mod permissions;
mod poll;
mod races;
mod records;
mod replies;
mod reports;
mod simulation;
mod startup;
mod support;
mod tickets;
mod tictactoe;
mod tls;
mod twothirds;
mod upgrade;
mod walk;
mod web;

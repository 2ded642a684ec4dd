//! The server over real sockets on loopback. Messages are plain JSON here, not the server's own
//! types, so these tests also pin the wire format.

mod chat;
mod class;
#[cfg(unix)]
mod crashes;
mod debrief;
mod discovery;
mod evening;
#[cfg(target_os = "linux")]
mod faults;
mod floods;
mod heartbeat;
mod host;
mod limits;
mod lobby;
mod losses;
mod races;
mod records;
mod reports;
mod simulation;
mod startup;
mod support;
mod tickets;
mod tictactoe;
mod tls;
mod twothirds;
mod web;

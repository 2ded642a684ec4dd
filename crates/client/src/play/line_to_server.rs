//! The thread that listens to the server, and connects again when the link breaks.

use crate::net::{Connection, Outbox};
use core_rules::wire::ServerMessage;
use core_rules::{Text, Ticket};
use crossbeam_channel::{Receiver, Sender, bounded};
use std::net::SocketAddr;
use std::thread;
use std::time::{Duration, Instant};

const RETRY_GAP: Duration = Duration::from_millis(300);

pub enum News {
    /// All that arrived together.
    Messages(Vec<ServerMessage>),
    Broken(anyhow::Error),
    Reconnected {
        outbox: Outbox,
        seated: bool,
    },
    GaveUp(anyhow::Error),
}

pub struct LineToServer {
    pub news: Receiver<News>,
    pub silence_limit: Duration,
    report: Sender<News>,
    address: SocketAddr,
    server: Text,
}

impl LineToServer {
    pub fn listen(connection: Connection) -> Self {
        let (report, news) = bounded(256);
        let (address, server) = (connection.address, connection.server_id.clone());
        let line = Self {
            news,
            silence_limit: connection.silence_limit,
            report: report.clone(),
            address,
            server,
        };
        thread::spawn(move || pass_on(connection, &report));
        line
    }

    /// Call it once after each [`News::Broken`].
    pub fn reconnect(&self, ticket: Ticket, until: Instant) {
        let (address, server, report) = (self.address, self.server.clone(), self.report.clone());
        let attempt = move || -> anyhow::Result<_> {
            let mut connection = Connection::reopen(address, &server)?;
            let welcome = connection.hello(None, Some(&ticket))??;
            Ok((connection, welcome.seated))
        };
        thread::spawn(move || {
            loop {
                // Before the first try too, so that a link that keeps breaking is no busy loop.
                thread::sleep(RETRY_GAP);
                match attempt() {
                    Ok((connection, seated)) => {
                        let _ = report.send(News::Reconnected {
                            outbox: connection.outbox().clone(),
                            seated,
                        });
                        return pass_on(connection, &report);
                    }
                    Err(error) if Instant::now() >= until => {
                        return drop(report.send(News::GaveUp(error)));
                    }
                    Err(_) => {}
                }
            }
        });
    }
}

fn pass_on(mut connection: Connection, report: &Sender<News>) {
    let error = loop {
        match connection.receive_all().map(|messages| report.send(News::Messages(messages))) {
            Ok(Ok(())) => {}
            Ok(Err(_)) => return,
            Err(error) => break error,
        }
    };
    let _ = report.send(News::Broken(error));
}

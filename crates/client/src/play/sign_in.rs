//! From no connection to a welcome: choosing a server, a nickname and a ticket.

use super::{Identity, Plan, Quit};
use crate::command::{self, Command};
use crate::net::{Connection, Located, ServerOption, Welcome};
use crate::screen::{Happening, Prompt, Screen, Tone};
use crate::tickets::{Saved, Tickets};
use anyhow::{Result, bail};
use core_rules::{Code, Nickname, Refusal, Text, Ticket};
use crossbeam_channel::{bounded, never};
use std::net::SocketAddr;
use std::thread;
use std::time::{Duration, Instant};

const ASK_NAME: &str = "Nickname (or paste a ticket): ";
const NAME_HELP: &str =
    "A nickname is 1 to 20 letters or digits. The same one finds your saved ticket.";

struct SignIn<'a> {
    screen: &'a mut Screen,
    address: SocketAddr,
    server: Text,
    /// Closed while a question is open: the server would not wait for a slow answer.
    connection: Option<Connection>,
    /// Tickets that the server did not know.
    set_aside: Vec<Ticket>,
}

pub fn sign_in(
    screen: &mut Screen,
    server: &ServerOption,
    plan: &Plan,
    mut identity: Option<Identity>,
) -> Result<(Connection, Welcome)> {
    let connection = connect(screen, server)?;
    let (address, server) = (connection.address, connection.server_id.clone());
    let mut sign_in =
        SignIn { screen, address, server, connection: Some(connection), set_aside: Vec::new() };
    // A host who gives no name gets a ticket for each class, so two classes can run from one account.
    let mut label = None;
    match (plan, &identity) {
        (Plan::TicTacToe, None) => {
            let (connection, welcome) = sign_in.hello(None, None)?;
            return Ok((connection, welcome?));
        }
        (Plan::Host { name, .. }, None) => {
            (identity, label) =
                (Some(Identity::Nickname("host".parse()?)), Some(format!("host:{}", name.key())));
        }
        _ => {}
    }
    loop {
        let (nickname, ticket) = match identity.take().map_or_else(|| sign_in.ask_identity(), Ok)? {
            Identity::Ticket(ticket) => (ticket.nickname.clone(), Some(ticket)),
            Identity::Nickname(nickname) => {
                let saved = sign_in.saved_ticket(label.as_ref().unwrap_or(&nickname.key()))?;
                (nickname, saved)
            }
        };
        let (connection, answer) =
            sign_in.hello(ticket.is_none().then(|| nickname.clone()), ticket.clone())?;
        match answer {
            Ok(welcome) => {
                // A host's screen is on the wall, where a ticket would hand the class to anyone.
                let show = ticket.is_none() && !matches!(plan, Plan::Host { .. });
                sign_in.keep(&welcome, label.unwrap_or(nickname.key()), show);
                return Ok((connection, welcome));
            }
            Err(refusal) if refusal.code == Code::BadTicket => {
                sign_in.screen.print(Tone::Bad.line(refusal.to_string()));
                sign_in
                    .screen
                    .print(format!("Type {nickname} or another nickname to get a new one."));
                sign_in.set_aside.extend(ticket);
            }
            Err(refusal) => bail!(refusal),
        }
    }
}

fn connect(screen: &mut Screen, server: &ServerOption) -> Result<Connection> {
    let server = server.clone();
    let answers =
        match wait_for(screen, "Looking for the game server . . . ", move || server.locate())? {
            Located::Several(answers) if screen.is_terminal() => answers,
            located => return located.only(),
        };
    screen.print("There are several servers:");
    screen.print_all(
        (1..)
            .zip(&answers)
            .map(|(n, answer)| format!("{n:>3}. {} at {}", answer.name, answer.address)),
    );
    loop {
        if let Ok(Command::Numbers(numbers)) =
            command::parse(&ask(screen, &format!("Which one (1 to {})? ", answers.len()))?)
            && let Some((_, answer)) = (1..).zip(&answers).find(|(number, _)| numbers == [*number])
        {
            let address = answer.address;
            return wait_for(screen, "Connecting . . . ", move || Connection::open(address));
        }
        screen.print(Tone::Bad.line("Type a number from the list."));
    }
}

impl SignIn<'_> {
    fn ask_identity(&mut self) -> Result<Identity> {
        self.connection = None;
        loop {
            let line = ask(self.screen, ASK_NAME)?;
            let identity = match line.trim() {
                _ if command::parse(&line) == Ok(Command::Help) => {
                    Err(Code::BadNickname.because(NAME_HELP))
                }
                ticket if ticket.matches('-').count() >= 2 => ticket.parse().map(Identity::Ticket),
                nickname => nickname.parse().map(Identity::Nickname),
            };
            match identity {
                Ok(identity) => return Ok(identity),
                Err(refusal) => self.screen.print(Tone::Bad.line(refusal.to_string())),
            }
        }
    }

    fn saved_ticket(&mut self, label: &str) -> Result<Option<Ticket>> {
        let tickets = Tickets::of_this_user()?;
        let saved = tickets.find(&self.server, label, self.address)?;
        if saved.is_none()
            && let Some(damage) = tickets.damage()?
        {
            self.screen.print(
                Tone::Warning
                    .line(format!("{damage} If it was your ticket, mend it and start again.")),
            );
        }
        let Some(saved) = saved.filter(|saved| !self.set_aside.contains(&saved.ticket)) else {
            return Ok(None);
        };
        if saved.address != self.address {
            self.connection = None;
            let (name, there, here) = (&saved.ticket.nickname, saved.address, self.address);
            self.screen.print(Tone::Warning.line(format!(
                "The ticket of {name} was last used at {there}, and never at {here}."
            )));
            self.screen.print("The server may have moved, or another machine may be posing as it.");
            loop {
                match command::parse(&ask(
                    self.screen,
                    "Send the ticket? NO gets a new one. (YES/NO): ",
                )?) {
                    Ok(Command::Answer(yes)) => return Ok(yes.then_some(saved.ticket)),
                    _ => self.screen.print(Tone::Bad.line("Please answer YES or NO.")),
                }
            }
        }
        Ok(Some(saved.ticket))
    }

    fn hello(
        &mut self,
        nickname: Option<Nickname>,
        ticket: Option<Ticket>,
    ) -> Result<(Connection, Result<Welcome, Refusal>)> {
        let (open, address, server) = (self.connection.take(), self.address, self.server.clone());
        wait_for(self.screen, "Connecting . . . ", move || {
            let mut connection = open.map_or_else(|| Connection::reopen(address, &server), Ok)?;
            let answer =
                connection.hello(nickname.as_ref().map(Nickname::as_str), ticket.as_ref())?;
            Ok((connection, answer))
        })
    }

    fn keep(&mut self, welcome: &Welcome, label: String, show: bool) {
        let Some(ticket) = welcome.ticket.clone() else { return };
        if show {
            self.screen.print(format!("Your ticket: {ticket}"));
        }
        let saved = Saved { server: self.server.clone(), label, address: self.address, ticket };
        match Tickets::of_this_user().and_then(|tickets| tickets.save(&saved)) {
            Err(error) => self.screen.print(Tone::Bad.line(format!(
                "The ticket is not saved: {error:#}. Type ticket to see it, and keep a copy."
            ))),
            Ok(()) if show => {
                self.screen.print(Tone::Dim.line(
                    "It is saved here. Keep it secret, and use it to be you on another machine.",
                ));
            }
            Ok(()) => {}
        }
    }
}

fn ask(screen: &mut Screen, question: &str) -> Result<String> {
    screen.set_prompt(Prompt::asking(question, ("sign-in", 0)));
    match screen.next(&never::<()>(), None) {
        Happening::Line(line) if command::parse(&line) != Ok(Command::Quit) => Ok(line),
        _ => bail!(Quit),
    }
}

/// Does slow work on another thread, so that Ctrl-C works meanwhile.
fn wait_for<T: Send + 'static>(
    screen: &mut Screen,
    doing: &str,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let (done, result) = bounded(1);
    thread::spawn(move || done.send(work()).ok());
    screen.set_prompt(Prompt::waiting(doing, ("sign-in", 0)));
    // Every step of signing in has a time limit far below this.
    match screen.next(&result, Some(Instant::now() + Duration::from_secs(3600))) {
        Happening::Message(result) => result,
        _ => bail!(Quit),
    }
}

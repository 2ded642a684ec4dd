//! From no connection to a welcome: choosing a server, a nickname and a ticket. Wherever a step
//! gives `None`, the person has quit.

use super::context::show_ticket;
use super::{Identity, Plan};
use crate::command::{self, Command};
use crate::net::{Connection, Credentials, Endpoint, Located, ServerOption, Welcome};
use crate::screen::{Event, Prompt, Screen, Tone};
use crate::storage::{Label, Tickets};
use anyhow::Result;
use core_rules::{Code, Nickname, Problem, Refusal, Ticket};
use crossbeam_channel::{bounded, never};
use std::thread;
use std::time::{Duration, Instant};

const ASK_NAME: &str = "Nickname (or paste a ticket): ";
const NAME_HELP: &str =
    "A nickname is 1 to 20 letters or digits. The same one finds your saved ticket.";
const OTHER_SERVERS_TICKET: &str =
    "That ticket is saved here for another server, so it was not sent to this one.";

struct SignIn<'a> {
    screen: &'a mut Screen,
    server: Endpoint,
    /// Closed while a question is open: the server would not wait for a slow typist.
    connection: Option<Connection>,
    /// Tickets that the server did not know.
    rejected: Vec<Ticket>,
    /// A host's screen is on the wall, where a ticket would hand the class to anyone.
    is_projected: bool,
}

pub fn sign_in(
    screen: &mut Screen,
    server: &ServerOption,
    plan: &Plan,
    identity: Option<Identity>,
) -> Result<Option<(Connection, Welcome)>> {
    let Some(connection) = connect(screen, server)? else { return Ok(None) };
    // A file that cannot be read is reported when a ticket is wanted from it.
    if let Ok(tickets) = Tickets::of_this_user() {
        tickets.verify(&connection.endpoint)?;
    }
    let mut sign_in = SignIn {
        screen,
        server: connection.endpoint.clone(),
        connection: Some(connection),
        rejected: Vec::new(),
        is_projected: matches!(plan, Plan::Host(_)),
    };
    match (plan, identity) {
        (Plan::TicTacToe { .. }, None) => sign_in.hello(Credentials::Guest),
        (Plan::Host(class), None) => {
            let label = Label::HostOf(class.name.clone());
            sign_in.with_ticket(Some(Identity::Nickname("host".parse()?)), Some(label))
        }
        (_, identity) => sign_in.with_ticket(identity, None),
    }
}

fn connect(screen: &mut Screen, server: &ServerOption) -> Result<Option<Connection>> {
    let server = server.clone();
    let found =
        match wait_for(screen, "Looking for the game server . . . ", move || server.locate())? {
            None => return Ok(None),
            Some(Located::Several(found)) if screen.is_terminal() => found,
            Some(located) => return located.only().map(Some),
        };
    screen.print("There are several servers:");
    for (number, server) in (1..).zip(&found) {
        screen.print(format!("{number:>3}. {} at {}", server.name, server.address));
    }
    while let Some(line) = ask(screen, &format!("Which one (1 to {})? ", found.len()))? {
        if let Some(server) = command::position(&line).and_then(|place| found.get(place - 1)) {
            let server = server.clone();
            return wait_for(screen, "Connecting . . . ", move || server.connect());
        }
        screen.print(Tone::Bad.line("Type a number from the list."));
    }
    Ok(None)
}

impl SignIn<'_> {
    /// Asks who is playing, if `given` does not say or its ticket is refused.
    fn with_ticket(
        &mut self,
        mut given: Option<Identity>,
        label: Option<Label>,
    ) -> Result<Option<(Connection, Welcome)>> {
        loop {
            if given.is_none() {
                given = self.ask_identity()?;
            }
            let (nickname, mut ticket) = match given.take() {
                Some(Identity::Ticket(ticket)) if self.is_for_another_server(&ticket) => {
                    self.screen.print(Tone::Bad.line(OTHER_SERVERS_TICKET));
                    continue;
                }
                Some(Identity::Ticket(ticket)) => (ticket.nickname.clone(), Some(ticket)),
                Some(Identity::Nickname(nickname)) => (nickname, None),
                None => return Ok(None),
            };
            let label = label.clone().unwrap_or(Label::Player(nickname.clone()));
            if ticket.is_none() {
                ticket = self.saved_ticket(&label)?;
            }
            let credentials =
                ticket.clone().map_or(Credentials::Nickname(nickname.clone()), Credentials::Ticket);
            match self.hello(credentials) {
                Ok(Some((connection, welcome))) => {
                    self.save(&welcome, &label, ticket.is_none());
                    return Ok(Some((connection, welcome)));
                }
                Err(error) if is_bad_ticket(&error) => {
                    self.screen.print(Tone::Bad.line(error.to_string()));
                    self.screen
                        .print(format!("Type {nickname} or another nickname to get a new one."));
                    self.rejected.extend(ticket);
                }
                quit_or_failure => return quit_or_failure,
            }
        }
    }

    fn ask_identity(&mut self) -> Result<Option<Identity>> {
        self.connection = None;
        let mut suggestion: Option<Nickname> = None;
        loop {
            let question = match &suggestion {
                Some(name) => format!("Press Enter to be {name}, or type another: "),
                None => ASK_NAME.into(),
            };
            let Some(line) = ask(self.screen, &question)? else { return Ok(None) };
            let identity = match suggestion.take() {
                Some(name) if line.trim().is_empty() => Ok(Identity::Nickname(name)),
                _ if is_help(&line) => {
                    self.screen.print(NAME_HELP);
                    continue;
                }
                _ if Ticket::is_meant_by(&line) => line.parse().map(Identity::Ticket),
                _ => line.parse().map(Identity::Nickname),
            };
            match identity {
                Ok(identity) => return Ok(Some(identity)),
                Err(refusal) => {
                    self.screen.print(Tone::Bad.line(refusal.to_string()));
                    if let Refusal::BadNickname { suggestion: name, .. } = refusal {
                        suggestion = name;
                    }
                }
            }
        }
    }

    fn is_for_another_server(&self, ticket: &Ticket) -> bool {
        Tickets::of_this_user().is_ok_and(|saved| saved.is_bound_elsewhere(&self.server, ticket))
    }

    fn saved_ticket(&mut self, label: &Label) -> Result<Option<Ticket>> {
        let tickets = Tickets::of_this_user()?;
        let saved = tickets.find(&self.server, label);
        if let Some(damage) = tickets.damage().filter(|_| saved.is_none()) {
            let advice = format!("{damage} If it was your ticket, mend it and start again.");
            self.screen.print(Tone::Warning.line(advice));
        }
        Ok(saved.filter(|ticket| !self.rejected.contains(ticket)))
    }

    fn hello(&mut self, credentials: Credentials) -> Result<Option<(Connection, Welcome)>> {
        let open = self.connection.take();
        let server = self.server.clone();
        wait_for(self.screen, "Connecting . . . ", move || {
            let mut connection = match open {
                Some(connection) => connection,
                None => Connection::reopen(&server)?,
            };
            let welcome = connection.hello(&credentials, false)?;
            Ok((connection, welcome))
        })
    }

    fn save(&mut self, welcome: &Welcome, label: &Label, is_new: bool) {
        let Some(ticket) = &welcome.ticket else { return };
        let saved = Tickets::of_this_user().and_then(|file| file.save(&self.server, label, ticket));
        let shows_ticket = is_new && !self.is_projected;
        if shows_ticket {
            show_ticket(ticket, self.screen);
        }
        if let Err(error) = saved {
            let advice = "Type ticket to see it, and keep a copy.";
            self.screen
                .print(Tone::Bad.line(format!("The ticket is not saved: {error:#}. {advice}")));
        } else if shows_ticket {
            let advice =
                "It is saved here. Keep it secret, and use it to be you on another machine.";
            self.screen.print(Tone::Dim.line(advice));
        }
    }
}

fn is_bad_ticket(error: &anyhow::Error) -> bool {
    error.downcast_ref::<Problem>().is_some_and(|problem| problem.code == Code::BadTicket)
}

fn is_help(line: &str) -> bool {
    command::parse(line) == Ok(Command::Help)
}

fn ask(screen: &mut Screen, question: &str) -> Result<Option<String>> {
    screen.set_prompt(Prompt::asking(question, ("sign-in", 0)));
    match screen.next(&never::<()>(), None)? {
        Event::Line(line) if command::parse(&line) != Ok(Command::Quit) => Ok(Some(line)),
        _ => Ok(None),
    }
}

/// Does slow work on another thread, so that Ctrl-C works meanwhile.
fn wait_for<T: Send + 'static>(
    screen: &mut Screen,
    doing: &str,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<Option<T>> {
    let (done, result) = bounded(1);
    thread::spawn(move || done.send(work()).ok());
    screen.set_prompt(Prompt::waiting(doing, ("sign-in", 0)));
    // Every step of signing in has a time limit far below this.
    match screen.next(&result, Some(Instant::now() + Duration::from_hours(1)))? {
        Event::Message(result) => result.map(Some),
        _ => Ok(None),
    }
}

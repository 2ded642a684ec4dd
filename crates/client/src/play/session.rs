//! The event loop, and the messages and commands that mean the same everywhere.

use super::desk::{Desk, View};
use super::host::Host;
use super::line_to_server::{LineToServer, News};
use super::lobby::Lobby;
use super::student::Student;
use super::tictactoe::TicTacToe;
use super::twothirds::TwoThirds;
use super::{Plan, Quit};
use crate::command::{self, Command, Mistake};
use crate::draw::{Names, lists};
use crate::net::{Connection, Welcome, farewell};
use crate::screen::{Happening, Prompt, Screen, Tone};
use anyhow::{Result, bail};
use core_rules::wire::{ClientMessage, Leaderboard, Role, ServerMessage, TableView};
use core_rules::{Code, GameName, Kind, Ticket};
use std::time::{Duration, Instant};

/// How long to wait after `bye` for the server to close, which shows that it was heard.
const PARTING_TIME: Duration = Duration::from_millis(300);

const COMMON_HELP: &[(&str, &str)] = &[
    ("say TEXT", "talk to everyone here"),
    ("tell PLAYER TEXT", "talk to one player"),
    ("top", "show the leaderboards"),
    ("ticket", "show your ticket"),
    ("quit", "stop playing (Ctrl-C and Ctrl-D do too)"),
];

struct Session {
    desk: Desk,
    view: Box<dyn View>,
    line: LineToServer,
    ticket: Option<Ticket>,
    /// The named game that the view shows. A name can pass to a game of another kind.
    table: Option<(GameName, Kind)>,
    /// `leave` has been sent, so the next lobby list means that it is done.
    leaving: bool,
    reconnecting_until: Option<Instant>,
}

pub fn run(
    screen: Screen,
    mut connection: Connection,
    welcome: Welcome,
    plan: &Plan,
) -> Result<()> {
    let outbox = Some(connection.outbox().clone());
    let mut desk = Desk {
        screen,
        names: Names::default(),
        me: welcome.player.clone(),
        server: connection.server_id.clone(),
        outbox,
        answer_due: None,
    };
    if matches!(plan, Plan::Host { .. })
        && !welcome.seated
        && let Some((class, path)) = desk.unfinished_class()?.complete(&mut connection)?
    {
        desk.print(
            Tone::Warning,
            format!("The class {} ended while you were away. Its CSV is now whole:", class.name),
        );
        desk.screen.print_all([&path.display().to_string(), "", "This opens a new class."]);
    }
    let mut session = Session {
        desk,
        view: Box::new(Lobby::default()),
        line: LineToServer::listen(connection),
        ticket: welcome.ticket.clone(),
        table: None,
        leaving: false,
        reconnecting_until: None,
    };
    let ended = session.begin(plan, welcome).and_then(|()| {
        loop {
            session.step()?;
        }
    });
    session.part();
    ended
}

impl Session {
    fn begin(&mut self, plan: &Plan, welcome: Welcome) -> Result<()> {
        let desk = &mut self.desk;
        let name = desk.names.of(&welcome.player);
        match plan {
            _ if welcome.seated => {
                let unused = if matches!(plan, Plan::Host { .. }) {
                    " To open a new class, leave it first."
                } else {
                    ""
                };
                desk.print(
                    Tone::Plain,
                    format!("Welcome back, {name}. Your game is still on.{unused}"),
                );
                desk.answer_due = Some(Instant::now() + PARTING_TIME);
            }
            Plan::TicTacToe => {
                if let Some((leaders, _)) = &welcome.lists {
                    desk.screen.print_all(lists::leaderboard(
                        "Tic-tac-toe",
                        &leaders.tictactoe,
                        &mut desk.names,
                    ));
                }
                self.view = Box::new(TicTacToe::join(desk));
            }
            Plan::TwoThirds => {
                let id = welcome.player.id;
                desk.print(
                    Tone::Plain,
                    format!("Connected to the game server as {name}. Your player ID is {id}."),
                );
                if let Some((leaders, lobby)) = welcome.lists {
                    self.show_leaders(&leaders);
                    self.hear(ServerMessage::Lobby(lobby))?;
                }
                self.desk.print(Tone::Plain, self.view.hint(&self.desk));
            }
            Plan::Host { name, rounds, fraction } => {
                self.view = Box::new(Host::open(name, *rounds, *fraction, desk));
                self.table = Some((name.clone(), Kind::Class));
            }
        }
        Ok(())
    }

    fn step(&mut self) -> Result<()> {
        let mut prompt = self.view.prompt(&mut self.desk);
        if self.reconnecting_until.is_some() {
            prompt =
                Prompt::waiting("Reconnecting . . . ", prompt.topic).until(self.reconnecting_until);
        }
        self.desk.screen.set_prompt(prompt);
        match self.desk.screen.next(&self.line.news, self.desk.answer_due) {
            Happening::Message(news) => self.learn(news),
            Happening::Line(line) => self.take(&line),
            Happening::Interrupt => self.obey(Command::Quit),
            Happening::End => bail!(Quit),
        }
    }

    /// Gives the seat up at once, but for a host who has not ended the class.
    fn part(&mut self) {
        if self.view.is_hosting() {
            let advice =
                "The class waits 10 minutes for its host. Run the same command to carry on.";
            self.desk.print(Tone::Warning, advice);
        } else if let Some(outbox) = &self.desk.outbox {
            outbox.send(&ClientMessage::Bye);
            let until = Instant::now() + PARTING_TIME;
            while let Ok(News::Messages(_)) = self.line.news.recv_deadline(until) {}
        }
    }

    fn learn(&mut self, news: News) -> Result<()> {
        let desk = &mut self.desk;
        desk.answer_due = None;
        match news {
            News::Messages(messages) => {
                messages.into_iter().try_for_each(|message| self.hear(message))?
            }
            News::Broken(cause) => {
                (desk.outbox, self.leaving) = (None, false);
                let patience = self.view.patience(self.line.silence_limit);
                let Some((ticket, patience)) = self.ticket.clone().zip(patience) else {
                    bail!("lost the connection to the game server: {cause}.");
                };
                desk.print(
                    Tone::Warning,
                    format!("Lost the connection to the game server: {cause}."),
                );
                desk.print(Tone::Warning, "Trying to reconnect . . .");
                let until = *self.reconnecting_until.insert(Instant::now() + patience);
                self.line.reconnect(ticket, until);
            }
            News::Reconnected { outbox, seated } => {
                (desk.outbox, self.reconnecting_until) = (Some(outbox), None);
                desk.print(Tone::Good, "Reconnected.");
                if !seated {
                    self.view.lost_seat(desk)?;
                    self.leave_if_over();
                }
            }
            News::GaveUp(cause) => {
                let seat = if self.table.is_some() { ", so your seat is lost" } else { "" };
                self.view = Box::new(Lobby::default());
                bail!("could not reconnect to the game server{seat}: {cause:#}");
            }
        }
        Ok(())
    }

    fn hear(&mut self, message: ServerMessage) -> Result<()> {
        let desk = &mut self.desk;
        match &message {
            &ServerMessage::Goodbye { reason } => {
                (desk.outbox, self.view) = (None, Box::new(Lobby::default()));
                desk.print(Tone::Strong, farewell(reason)?);
                bail!(Quit);
            }
            ServerMessage::Chat { player, text, private, to } => {
                let from = desk.names.of(player);
                let from = match to.as_ref().filter(|_| *private) {
                    Some(to) => {
                        Tone::Warm.line(format!("[{from} to {}, privately] ", desk.names.of(to)))
                    }
                    None => Tone::Cool.line(format!("[{from}] ")),
                };
                desk.screen.print(from.and(Tone::Plain, text.as_str()));
            }
            ServerMessage::Leaderboard(leaders) => self.show_leaders(leaders),
            ServerMessage::Lobby(lobby) if !self.view.is_hosting() => {
                if self.leaving {
                    self.back_to_lobby();
                }
                let columns = self.desk.columns();
                self.desk.screen.print_all(lists::lobby(lobby, &mut self.desk.names, columns));
            }
            ServerMessage::Table(table) => self.sit_at(table),
            _ => {}
        }
        self.view.hear(&message, &mut self.desk)?;
        if let ServerMessage::Error(refusal) = message {
            self.leaving &= refusal.code != Code::NotInGame;
            self.desk.complain(refusal.to_string());
        }
        self.leave_if_over();
        Ok(())
    }

    fn sit_at(&mut self, table: &TableView) {
        let (game, view): (_, Box<dyn View>) = match table {
            TableView::TwoThirds(table) => {
                ((table.name.clone(), Kind::TwoThirds), Box::new(TwoThirds::default()))
            }
            TableView::Class(table) => {
                self.desk.names.host = Some(table.host.id);
                let is_host = table.role == Role::Host;
                (
                    (table.name.clone(), Kind::Class),
                    if is_host { Box::new(Host::default()) } else { Box::new(Student::default()) },
                )
            }
        };
        if self.table.replace(game.clone()) != Some(game) {
            self.view = view;
        }
    }

    fn leave_if_over(&mut self) {
        if self.view.is_over() {
            self.back_to_lobby();
        }
    }

    fn back_to_lobby(&mut self) {
        (self.view, self.table, self.leaving) = (Box::new(Lobby::default()), None, false);
        self.desk.names.host = None;
        self.desk.print(Tone::Plain, "You are back in the lobby.");
    }

    fn show_leaders(&mut self, leaders: &Leaderboard) {
        for (title, leaders) in
            [("Guess 2/3", &leaders.twothirds), ("Tic-tac-toe", &leaders.tictactoe)]
        {
            self.desk.screen.print_all(lists::leaderboard(title, leaders, &mut self.desk.names));
        }
    }

    fn take(&mut self, line: &str) -> Result<()> {
        match command::parse(line) {
            Ok(command) => return self.obey(command),
            Err(Mistake::Blank) => {}
            Err(Mistake::Usage(usage)) => self.desk.complain(usage),
            Err(Mistake::Unreadable(Some(meant))) => {
                self.desk.complain(format!("Not understood. Did you mean {meant}?"))
            }
            Err(Mistake::Unreadable(None)) => {
                self.desk.complain(format!("Not understood. {}", self.view.hint(&self.desk)))
            }
        }
        Ok(())
    }

    fn obey(&mut self, command: Command) -> Result<()> {
        let desk = &mut self.desk;
        if self.view.obey(&command, desk)? {
            return Ok(());
        }
        match command {
            Command::Quit => bail!(Quit),
            Command::Say { to, text } => desk.send(&ClientMessage::Say { text, to }),
            Command::Top => desk.send(&ClientMessage::Leaderboard),
            Command::List => desk.send(&ClientMessage::Lobby),
            Command::Leave => {
                self.leaving = desk.outbox.is_some();
                desk.send(&ClientMessage::Leave);
            }
            Command::Ticket => match &self.ticket {
                Some(ticket) => desk.print(Tone::Plain, format!("Your ticket: {ticket}")),
                None => desk.print(
                    Tone::Plain,
                    "A guest has no ticket. Start with --name NICKNAME to get one.",
                ),
            },
            Command::Help => {
                let own = self.view.help();
                let common =
                    COMMON_HELP.iter().filter(|common| own.iter().all(|own| own.0 != common.0));
                for (command, what) in own.iter().chain(common) {
                    desk.screen.print(
                        Tone::Strong.line(format!("  {command:<18}")).and(Tone::Plain, *what),
                    );
                }
            }
            Command::Join(_) | Command::Create(_) | Command::Watch(_) if self.table.is_some() => {
                desk.complain("You are already in a game. Type leave first.");
            }
            _ => desk.complain(format!("Not now. {}", self.view.hint(desk))),
        }
        Ok(())
    }
}

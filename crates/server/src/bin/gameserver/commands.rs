//! Everything but serving.

use crate::operator::{ask_any_server, ask_running_server};
use crate::options::{Command, Options, Student};
use anyhow::{Context, Result, bail, ensure};
use core_rules::wire::{ClientMessage, ServerMessage};
use core_rules::{GameId, PlayerId};
use server::reports::{self, Who};
use std::io::{self, Write};

pub fn run(command: &Command, options: &Options, out: &mut impl Write) -> Result<()> {
    let folder = &options.data_dir()?;
    match command {
        Command::Stats => reports::stats(folder, out)?,
        Command::Replay { id } => reports::transcript(folder, GameId(*id), out)?,
        Command::Export { game: Some(game), xlsx: Some(file), anonymous } => {
            reports::export_workbook(folder, GameId(*game), *anonymous, file)?
        }
        Command::Export { game, anonymous, .. } => {
            reports::export(folder, game.map(GameId), *anonymous, out)?
        }
        Command::Credit { file, game, column } => {
            let games = Vec::from_iter(game.iter().copied().map(GameId));
            for answer in reports::credit(folder, file, &games, column.as_deref(), out)? {
                writeln!(io::stderr(), "Not in the gradebook: {answer}")?;
            }
        }
        Command::Backup { file } => {
            server::backup(folder, file)?;
            writeln!(out, "The records are copied into {}.", file.display())?;
        }
        Command::Delete { id, yes } => {
            let game = GameId(*id);
            let class = reports::describe_class(folder, game)?;
            confirm(&format!("This deletes a class and all its data, for good:\n{class}"), *yes)?;
            ask_any_server(options, &ClientMessage::Delete { game })?;
            writeln!(out, "Game {game} is deleted.")?;
        }
        Command::Erase { student, game, yes } => {
            let game = game.map(GameId);
            let found = reports::find_student(folder, &who(student)?, game)?;
            let warning =
                "This erases the name, answer and reasons, for good, and keeps the picks:";
            confirm(&format!("{warning}\n{}", found.description), *yes)?;
            ask_any_server(options, &ClientMessage::Erase { game, players: found.players })?;
            writeln!(out, "The student is erased.")?;
        }
        Command::Invite => {
            let reply = ask_running_server(folder, &ClientMessage::Invite { game: None })?;
            let ServerMessage::Invitation { links } = reply else { bail!("no invitation came") };
            let best = links.first().context("the server's web page is off, so it has no links")?;
            writeln!(out, "Send this link to the teacher. It works once, within a week:")?;
            writeln!(out, "{}", best.url)?;
        }
        Command::LetIn => {
            ask_running_server(folder, &ClientMessage::LetIn)?;
            writeln!(out, "Newcomers get in for the next two minutes, however many.")?;
        }
    }
    Ok(())
}

fn who(student: &Student) -> Result<Who<'_>> {
    let player = student.player.map(|id| Who::Player(PlayerId(id)));
    let nickname = student.nickname.as_deref().map(Who::Nickname);
    player.or(nickname).or(student.answer.as_ref().map(Who::Answer)).context("name a student")
}

fn confirm(warning: &str, is_confirmed: bool) -> Result<()> {
    writeln!(io::stderr(), "{warning}")?;
    if !is_confirmed {
        write!(io::stderr(), "Go on? [y/N] ")?;
        let mut typed = String::new();
        io::stdin().read_line(&mut typed)?;
        let is_yes = ["y", "yes"].contains(&typed.trim().to_lowercase().as_str());
        ensure!(is_yes, "nothing was changed. Type yes, or give --yes.");
    }
    Ok(())
}

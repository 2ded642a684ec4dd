//! A class, for its host. This is the screen on the wall: no pick is shown with a name, but the
//! winners'.

use super::desk::{Desk, View};
use super::{Quit, class_file};
use crate::command::Command;
use crate::draw::{class, count};
use crate::screen::{Line, Prompt, Size, Tone};
use anyhow::{Result, bail};
use core_rules::class::ClassResult;
use core_rules::twothirds::{Fraction, Pick};
use core_rules::wire::{ClassTable, ClientMessage, HOST_GRACE, ServerMessage, TableView};
use core_rules::{Code, GameName};
use std::time::Duration;

#[derive(Default)]
pub struct Host {
    /// Kept up to date as students come and go and rounds open and close.
    table: Option<ClassTable>,
    /// How many have answered, of how many.
    progress: (usize, usize),
    shown_round: u32,
    /// The closed rounds fetched so far. They are asked for one at a time, as each may be large.
    picks: Vec<Vec<Pick>>,
    fetching: bool,
    stage: Stage,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Running,
    AskingToEnd,
    /// `leave` has been sent.
    Ending,
    /// Only the last picks are still to come.
    Over,
    /// The last histogram has the screen until the host asks for the trend.
    BeforeTrend,
}

impl Host {
    pub fn open(name: &GameName, rounds: u32, fraction: Fraction, desk: &mut Desk) -> Self {
        desk.send(&ClientMessage::Host {
            name: name.to_string(),
            rounds: rounds.into(),
            fraction: Some(fraction.parts()),
        });
        Self::default()
    }

    fn show_table(&mut self, table: &ClassTable, desk: &mut Desk) {
        if self.table.replace(table.clone()).is_none() {
            desk.screen.print_all(class::invitation(table));
        }
        if let Some(result) =
            table.last_result.as_ref().filter(|last| last.summary.round > self.shown_round)
        {
            self.show_result(result, desk);
        }
        (self.progress, self.fetching) = ((0, table.players), false);
        // The link broke, and took the request with it.
        if self.stage == Stage::Ending {
            desk.send(&ClientMessage::Leave);
        }
    }

    fn show_result(&mut self, result: &ClassResult, desk: &mut Desk) {
        let Some(table) = &self.table else { return };
        self.shown_round = result.summary.round;
        // The file's name and the prompt follow, and at the end the trend if it fits.
        let has_trend = self.shown_round == table.rounds && trend_fits(table, desk);
        let rows_after = if has_trend { table.rounds as usize + 4 } else { 3 };
        desk.show_histogram(table, result, None, rows_after);
    }

    /// Fetches the next closed round that the file lacks or, with none to fetch, writes the file.
    fn catch_up(&mut self, desk: &mut Desk) -> Result<()> {
        let Some(table) = self.table.as_ref().filter(|_| !self.fetching) else { return Ok(()) };
        let round = self.picks.len() as u32 + 1;
        // After an absence that the class did not outlast, only the server knows how far it got.
        let closed =
            if self.stage == Stage::Over { table.rounds } else { table.trend.len() as u32 };
        if round <= closed {
            self.fetching = true;
            desk.send(&ClientMessage::Picks { round: round.into(), game: Some(table.game) });
            return Ok(());
        }
        self.write_file(desk)
    }

    fn write_file(&mut self, desk: &mut Desk) -> Result<()> {
        let Some(table) = self.table.clone() else { return Ok(()) };
        let round = self.picks.len() as u32;
        if let Some(missed) = self.picks.last().filter(|_| round > self.shown_round) {
            self.show_result(&ClassResult::new(round, table.fraction, missed), desk);
        }
        match class_file::update(&table, &self.picks) {
            Ok(path) => {
                desk.print(Tone::Dim, format!("CSV: {}", path.display()));
                if self.stage == Stage::Over {
                    desk.unfinished_class()?.forget();
                }
            }
            Err(error) => {
                desk.complain(format!("No CSV here: {error:#}."));
                desk.complain(format!(
                    "The server has the data: gameserver export --game {}",
                    table.game
                ));
            }
        }
        match self.stage {
            Stage::Over if self.shown_round == table.rounds && !trend_fits(&table, desk) => {
                self.stage = Stage::BeforeTrend;
                Ok(())
            }
            Stage::Over => self.finish(desk),
            _ => Ok(()),
        }
    }

    fn results(&self, fraction: Fraction) -> impl Iterator<Item = ClassResult> {
        (1..).zip(&self.picks).map(move |(round, picks)| ClassResult::new(round, fraction, picks))
    }

    fn finish(&self, desk: &mut Desk) -> Result<()> {
        let results = self.table.iter().flat_map(|table| self.results(table.fraction));
        let rounds: Vec<_> = results.map(|result| result.summary).collect();
        desk.screen.print_all(class::trend(&rounds, desk.columns()));
        desk.print(Tone::Strong, "The class is over.");
        bail!(Quit)
    }
}

/// Whether the trend can follow the last histogram without pushing it off the screen.
fn trend_fits(table: &ClassTable, desk: &Desk) -> bool {
    !desk.screen.is_terminal() || table.rounds as usize + 20 <= desk.screen.size().rows
}

impl View for Host {
    fn hear(&mut self, message: &ServerMessage, desk: &mut Desk) -> Result<()> {
        // A terminal shows these in place, above the prompt.
        let mut tell_pipe =
            |line: String| (!desk.screen.is_terminal()).then(|| desk.screen.print(line));
        match (message, &mut self.table) {
            (ServerMessage::Table(TableView::Class(table)), _) => {
                desk.unfinished_class()?.note(table);
                self.show_table(table, desk);
                return self.catch_up(desk);
            }
            (ServerMessage::Error(refusal), None) => bail!("cannot open the class: {refusal}"),
            (ServerMessage::Joined { player }, Some(table)) => {
                tell_pipe(format!("{} joined.", desk.names.of(player)));
                table.students.push(player.clone());
            }
            (ServerMessage::Left { player }, Some(table)) => {
                tell_pipe(format!("{} left.", desk.names.of(player)));
                table.students.retain(|student| student.id != player.id);
            }
            (&ServerMessage::Progress { answered, total }, Some(table)) if table.open => {
                tell_pipe(format!("{answered} of {total} have answered."));
                self.progress = (answered, total);
            }
            (&ServerMessage::Round { round, .. }, Some(table)) => {
                (table.round, table.open, self.progress) = (round, true, (0, table.students.len()));
                desk.screen.print("");
                let text = format!(
                    "Round {round} of {} is open. Pick a number from 0 to 100.",
                    table.rounds
                );
                desk.print(Tone::Strong, text);
            }
            (ServerMessage::ClassResult { result, saved }, Some(table)) => {
                table.open = false;
                table.trend.push(result.summary);
                self.show_result(result, desk);
                desk.warn_unless_saved(*saved);
                return self.catch_up(desk);
            }
            (ServerMessage::Picks { picks, .. }, _) => {
                self.picks.push(picks.clone());
                self.fetching = false;
                return self.catch_up(desk);
            }
            (ServerMessage::Error(refusal), _) if self.fetching => match refusal.code {
                Code::WrongRound if self.stage == Stage::Over => return self.write_file(desk),
                Code::Unavailable | Code::NotPlaying if self.stage == Stage::Over => {
                    bail!(
                        "the CSV lacks round {} and any after it: {refusal}",
                        self.picks.len() + 1
                    )
                }
                // The next round's result asks again.
                Code::Unavailable => self.fetching = false,
                _ => {}
            },
            (ServerMessage::GameOver { .. }, _) => {
                self.stage = Stage::Over;
                return self.catch_up(desk);
            }
            (ServerMessage::Lobby(_), _) if self.stage == Stage::Ending => {
                self.stage = Stage::Over;
                return self.catch_up(desk);
            }
            _ => {}
        }
        Ok(())
    }

    fn obey(&mut self, command: &Command, desk: &mut Desk) -> Result<bool> {
        let can_end = self.table.is_some() && desk.outbox.is_some();
        match (command, self.stage) {
            (Command::Next, Stage::Running) => desk.send(&ClientMessage::Next),
            (Command::Next | Command::Quit, Stage::BeforeTrend) => self.finish(desk)?,
            (Command::Close, Stage::Running) => desk.send(&ClientMessage::Close),
            (Command::List, _) => {
                let students = self.table.as_ref().map_or(&[][..], |table| &table.students);
                let size = Size { rows: usize::MAX, ..desk.screen.size() };
                desk.screen.print_all(class::roll(students, &mut desk.names, size));
            }
            (Command::Quit | Command::Leave, Stage::Running) if can_end => {
                self.stage = Stage::AskingToEnd
            }
            (Command::Answer(false), Stage::AskingToEnd) => self.stage = Stage::Running,
            (Command::Answer(true), Stage::AskingToEnd) if can_end => {
                self.stage = Stage::Ending;
                desk.send(&ClientMessage::Leave);
            }
            (Command::Leave, _) => desk.complain(self.hint(desk)),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn prompt(&self, desk: &mut Desk) -> Prompt {
        let Some(table) = &self.table else { return Prompt::default() };
        let mut prompt = match self.stage {
            Stage::AskingToEnd if table.open => {
                Prompt::asking("End the class, and drop the open round? (YES/NO): ", ("end", 0))
            }
            Stage::AskingToEnd => {
                Prompt::asking("End the class for everyone? (YES/NO): ", ("end", 0))
            }
            Stage::BeforeTrend => Prompt::asking("Type next to see the trend: ", ("trend", 0)),
            Stage::Ending | Stage::Over => Prompt::default(),
            Stage::Running if table.open => {
                Prompt::asking("Type close to end the round early: ", ("round", table.round.into()))
            }
            Stage::Running => {
                let round = table.round.saturating_add(1);
                let shows_count = desk.screen.is_terminal() && round > 1;
                let present = format!("{} in. ", count(table.students.len(), "student"));
                let present = if shows_count { &present } else { "" };
                Prompt::asking(format!("{present}Type next to open round {round}: "), ("pause", 0))
            }
        };
        // After a round the histogram has the screen.
        if desk.screen.is_terminal() && (table.open || table.round == 0) {
            let size =
                Size { rows: desk.screen.size().rows.saturating_sub(11), ..desk.screen.size() };
            prompt.status = class::roll(&table.students, &mut desk.names, size);
            if table.open {
                prompt.status.extend(class::progress(
                    self.progress.0,
                    self.progress.1,
                    size.columns,
                ));
            }
            prompt.status.push(Line::default());
        }
        prompt
    }

    fn hint(&self, _: &Desk) -> String {
        match self.stage {
            Stage::AskingToEnd => "Please answer YES or NO.",
            Stage::Running if self.table.as_ref().is_some_and(|table| table.open) => {
                "Type close, or help."
            }
            _ => "Type next, or help.",
        }
        .into()
    }

    fn help(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("next", "open the next round"),
            ("close", "close the round before all have answered"),
            ("list", "show every student who is in"),
            ("leave", "end the class early"),
            ("quit", "the same; Ctrl-C twice leaves the class waiting for you"),
        ]
    }

    fn patience(&self, _: Duration) -> Option<Duration> {
        Some(HOST_GRACE)
    }

    fn lost_seat(&mut self, desk: &mut Desk) -> Result<()> {
        if self.stage == Stage::BeforeTrend {
            return Ok(());
        }
        desk.print(Tone::Warning, "The class ended while you were away.");
        (self.stage, self.fetching) = (Stage::Over, false);
        self.catch_up(desk)
    }

    fn is_hosting(&self) -> bool {
        self.table.is_some() && !matches!(self.stage, Stage::Over | Stage::BeforeTrend)
    }
}

//! The host's screen, which is on the wall. A picture, the invitation or a histogram, fills all
//! but a footer. What students can cause, chat included, changes only that footer, so they cannot
//! push the picture away. Behind pipes it is all printed as it comes.

use crate::draw::chat::Chat;
use crate::draw::{self, class, count, histogram, invitation};
use crate::play::context::Context;
use crate::screen::{Line, Tone};
use core_rules::PlayerId;
use core_rules::class::ClassResult;
use core_rules::wire::{ClassTable, JoinLink, Progress};
use std::collections::VecDeque;

const CHAT_ROWS: usize = 2;
/// The chat, the summary and the prompt.
const FOOTER_ROWS: usize = CHAT_ROWS + 2;
const REMEMBERED_CHAT: usize = 20;
/// How many of the newest students the footer tries to name.
const MAX_NAMED: usize = 60;

#[derive(Default)]
pub struct Wall {
    pub links: Vec<JoinLink>,
    /// Which of them is shown, from 0.
    pub chosen_link: usize,
    chat: VecDeque<Chat>,
    invitation_rows: usize,
    shown_progress: String,
}

impl Wall {
    pub fn show_invitation(&mut self, table: &ClassTable, context: &mut Context) {
        self.chosen_link = self.chosen_link.min(self.links.len().saturating_sub(1));
        let lines =
            invitation::class(table, &self.links, self.chosen_link, context.terminal_size());
        self.invitation_rows = lines.iter().map(|line| line.wrapped(context.columns()).len()).sum();
        context.screen.print_all(lines);
    }

    pub fn show_round_news(&mut self, news: Vec<Line>, context: &mut Context) {
        if !news.is_empty() {
            self.shown_progress.clear();
            context.screen.print("");
            context.screen.print_all(news);
        }
    }

    pub fn show_picture(&mut self, table: &ClassTable, context: &mut Context) {
        match &table.last_result {
            Some(result) => print_histogram(table, result, context),
            None => self.show_invitation(table, context),
        }
    }

    /// For what a terminal shows in its footer.
    pub fn print_if_piped(&self, text: impl Into<Line>, context: &mut Context) {
        if !context.screen.is_terminal() {
            context.screen.print(text);
        }
    }

    pub fn show_progress(&mut self, progress: &Progress, context: &mut Context) {
        let text = class::picked(progress);
        if text != self.shown_progress {
            self.print_if_piped(&text, context);
            self.shown_progress = text;
        }
    }

    pub fn add_chat(&mut self, chat: Chat, table: &ClassTable, context: &mut Context) {
        // One may have been on its way while the class opened.
        if chat.to.is_some() {
            return;
        }
        if !context.screen.is_terminal() {
            context.print_chat(&chat, table.options.names);
        }
        if self.chat.len() == REMEMBERED_CHAT {
            self.chat.pop_front();
        }
        self.chat.push_back(chat);
    }

    pub fn retract_chat(&mut self, players: &[PlayerId]) {
        self.chat.retain(|chat| !players.contains(&chat.from.id));
    }

    pub fn show_chat(&self, table: &ClassTable, context: &mut Context) {
        if self.chat.is_empty() {
            context.screen.print("Nothing has been said. Students can chat after: chat on");
        }
        for chat in &self.chat {
            context.print_chat(chat, table.options.names);
        }
    }

    pub fn footer(&self, table: &ClassTable, file: Option<String>, context: &Context) -> Vec<Line> {
        let size = context.screen.size();
        let mut lines = Vec::new();
        if table.open {
            let unknown = Progress { total: table.players, ..Progress::default() };
            lines = class::progress(table.progress.as_ref().unwrap_or(&unknown), size.columns);
            if let Some(link) = self.links.get(self.chosen_link) {
                lines.push(Line::from("To join: ").and(Tone::Warning, link.url.as_str()));
            }
        } else if table.round == 0 && table.options.names && !table.students.is_empty() {
            let rows = size.rows.saturating_sub(self.invitation_rows + FOOTER_ROWS).max(1);
            let newest = table.students.iter().rev().take(MAX_NAMED).map(draw::name).collect();
            let total = table.players;
            lines = draw::short_list("Here:", Tone::Cool, newest, total, size.columns, rows);
        }
        // Turning chat off takes the students' words off the wall too.
        let chat = self.chat.iter().filter(|chat| table.options.chat || chat.is_from_host);
        let latest: Vec<_> = chat.rev().take(CHAT_ROWS).collect();
        lines.extend(latest.iter().rev().map(|chat| chat.line(table.options.names)));
        let mut summary = Tone::Strong.line(summary(table));
        if let Some(file) = file {
            summary.push(Tone::Dim, format!(" Data: {file}"));
        }
        lines.push(summary);
        lines
    }
}

/// Who is in, and whichever options are not as a class starts.
pub fn summary(table: &ClassTable) -> String {
    let mut text = format!("{} in", count(table.players, "student"));
    match table.progress.as_ref().map_or(0, |progress| progress.away) {
        0 => text += ".",
        away => text += &format!(", {away} away."),
    }
    let options = &table.options;
    for (applies, note) in
        [(options.locked, " Locked."), (options.chat, " Chat on."), (!options.names, " Names off.")]
    {
        if applies {
            text += note;
        }
    }
    if options.next != table.rule {
        text += &format!(" Next: {}.", options.next);
    }
    text
}

fn print_histogram(table: &ClassTable, result: &ClassResult, context: &mut Context) {
    let size = context.size_above(FOOTER_ROWS);
    context.screen.print("");
    context.screen.print_all(histogram::draw(table, result, None, size));
}

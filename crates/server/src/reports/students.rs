//! What a deletion would take, so that the operator can be asked first.

use super::find_class;
use crate::records::{Reader, Timestamp, Whose};
use anyhow::{Context, Result, bail, ensure};
use core_rules::class::{Answer, Header, Member};
use core_rules::limits::MAX_IDS_AT_ONCE;
use core_rules::{GameId, PlayerId, fold};
use std::collections::BTreeSet;
use std::path::Path;

/// How the operator names a student.
pub enum Who<'a> {
    Player(PlayerId),
    Nickname(&'a str),
    Answer(&'a Answer),
}

pub struct Found {
    /// Whom an `erase` request should name.
    pub players: Vec<PlayerId>,
    /// Each ticket in each class that it would erase, on a line of its own.
    pub description: String,
}

pub fn describe_class(folder: &Path, id: GameId) -> Result<String> {
    let class = find_class(&Reader::open(folder)?, id)?;
    let running = if class.header().is_running() { " It is still running." } else { "" };
    Ok(format!("  {}. Students: {}.{running}", title(class.header()), class.people().count()))
}

/// In one class or in all.
pub fn find_student(folder: &Path, who: &Who, only: Option<GameId>) -> Result<Found> {
    let reader = Reader::open(folder)?;
    only.map(|id| find_class(&reader, id)).transpose()?;
    let is_meant = |game| only.is_none_or(|only| only == game);
    let named = reader.students_where(|game, member| is_meant(game) && who.is(member))?;
    let players = BTreeSet::from_iter(named.iter().map(|(_, member)| member.player.id));
    let players = Vec::from_iter(players);
    ensure!(!players.is_empty(), "no such student is on record.");
    ensure!(players.len() <= MAX_IDS_AT_ONCE, "that fits {} tickets. Give --game.", players.len());

    if matches!(who, Who::Nickname(_)) {
        let (first, _) = reader.find_students(Whose::Anyones, &players[..1])?;
        if !players.iter().all(|id| first.values().any(|tickets| tickets.contains(id))) {
            let all = describe(&reader, &named)?;
            bail!("several students have that nickname. Give --answer or --player.\n{all}");
        }
    }
    let (found, _) = reader.find_students(Whose::Anyones, &players)?;
    let mut erased = Vec::new();
    for (game, students) in found.into_iter().filter(|&(game, _)| is_meant(game)) {
        let class = find_class(&reader, game)?;
        // With one class, the request reaches no ticket by its nickname.
        let named = if only.is_some() { &players } else { &students };
        let members = class.erased_with(named).into_iter().filter_map(|id| class.member(id));
        erased.extend(members.map(|member| (game, member.clone())));
    }
    Ok(Found { players, description: describe(&reader, &erased)? })
}

impl Who<'_> {
    fn is(&self, member: &Member) -> bool {
        match *self {
            Self::Player(id) => member.player.id == id,
            Self::Nickname(nickname) => fold(member.player.label()) == fold(nickname),
            Self::Answer(answer) => {
                member.answer.as_ref().is_some_and(|it| it.key() == answer.key())
            }
        }
    }
}

fn describe(reader: &Reader, students: &[(GameId, Member)]) -> Result<String> {
    let line = |(game, member): &(GameId, Member)| {
        let class = reader.header(*game)?.context("a class has just been deleted")?;
        let answer = member.answer.as_ref().map(|it| format!(" ({})", it.as_str()));
        Ok(format!("  {}{} in {}", member.player, answer.unwrap_or_default(), title(&class)))
    };
    Ok(students.iter().map(line).collect::<Result<Vec<_>>>()?.join("\n"))
}

fn title(class: &Header) -> String {
    format!("game {}, \"{}\" of {}", class.id, class.name, Timestamp(class.started_ms).date())
}

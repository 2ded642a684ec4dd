//! What each person is shown of a class. No view has another's answer or open pick.

use super::Class;
use crate::games::{Audience, Effect};
use core_rules::PlayerId;
use core_rules::class::{Member, RoundSummary, Status};
use core_rules::wire::{ClassTable, Presence, Progress, Role, ServerMessage, Student, TableView};
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::net::IpAddr;

impl Class {
    pub(super) fn show(&self, viewer: PlayerId, role: Role) -> Effect {
        let rules = &self.rules;
        let closed = rules.closed_rounds();
        let is_student = role == Role::Player;
        let mut students = Vec::new();
        if role == Role::Host {
            students.extend(rules.students().map(|member| member.player.clone()));
        }
        let table = ClassTable {
            name: self.name.clone(),
            role,
            game: self.id(),
            host: rules.plan().host.clone(),
            players: rules.student_count(),
            rounds: rules.plan().last_round(),
            open_ended: rules.plan().rounds.is_none(),
            rule: rules.rule(),
            options: rules.options,
            round: rules.round(),
            open: rules.is_open(),
            ms_left: None,
            guess: rules.guess_of(viewer),
            guesses: closed.iter().map(|round| round.guess_of(viewer)).collect(),
            last_result: closed.last().map(|round| round.result(rules.options.names)),
            trend: self.trend(),
            ask: rules.plan().ask.clone(),
            answer: rules.answer_of(viewer).filter(|_| is_student).map(|it| it.as_str().into()),
            progress: (!is_student).then(|| self.progress()),
            students,
        };
        Effect::Send(Audience::One(viewer), ServerMessage::Table(TableView::Class(Box::new(table))))
    }

    pub(super) fn trend(&self) -> Vec<RoundSummary> {
        self.rules.closed_rounds().iter().map(|round| round.summary()).collect()
    }

    pub(super) fn progress(&self) -> Progress {
        let shows_names = self.rules.round() == 0 && self.rules.options.names;
        Progress {
            answered: self.rules.answered(),
            total: self.rules.place_count(),
            away: self.attendance.away_count(),
            latest: if shows_names { self.attendance.latest() } else { Vec::new() },
        }
    }

    pub(super) fn list_students(&self) -> Effect {
        let groups = self.address_groups();
        let student = |member: &Member| Student {
            player: member.player.clone(),
            presence: match member.status {
                Status::In if self.attendance.is_away(member.player.id) => Presence::Away,
                Status::In => Presence::Here,
                Status::Left | Status::Removed => Presence::Left,
            },
            answered: self.rules.guess_of(member.player.id).is_some(),
            group: member.address.and_then(|address| groups.get(&address).copied()),
        };
        let students = self.rules.places().map(student).collect();
        Effect::Send(self.host(), ServerMessage::Students { students })
    }

    /// A number for each address that several share, so that no address is on the wall.
    fn address_groups(&self) -> HashMap<IpAddr, u32> {
        let mut counts: BTreeMap<IpAddr, usize> = BTreeMap::new();
        for address in self.rules.places().filter_map(|member| member.address) {
            *counts.entry(address).or_default() += 1;
        }
        let mut shared: Vec<_> = counts.into_iter().filter(|&(_, count)| count > 1).collect();
        shared.sort_by_key(|&(_, count)| Reverse(count));
        shared.into_iter().map(|(address, _)| address).zip(1..).collect()
    }
}

//! What each person is shown of a class. No view has another's answer or open pick.

use super::attendance::{Attendee, Audience};
use super::{Locked, Outgoing};
use crate::transport::Peer;
use core_rules::class::{Answer, Member, Status};
use core_rules::wire::{ClassTable, Page, Presence, Progress, ServerMessage, Student, TableView};
use core_rules::{Role, fold};
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

/// As many as are sure to fit into a message.
const STUDENTS_PER_PAGE: usize = 1000;

impl Locked<'_, '_> {
    pub(super) fn table_for(&self, viewer: &Attendee) -> ServerMessage {
        let (class, id) = (self.class(), viewer.player.id);
        let (header, closed) = (class.header(), class.closed_rounds());
        let student = class.member(id).filter(|_| viewer.role == Role::Player);
        let (student_id, group) = (student.map(|_| id), student.and_then(|member| member.group));
        let (is_host, is_wall) = (viewer.role == Role::Host, viewer.role != Role::Player);
        let guess = student_id.and_then(|id| class.open_pick(id));
        let sealed = header.is_sealed(self.context.wall_ms());
        let members = class.members().take_while(|_| is_host).filter(|it| it.status == Status::In);
        let (students, hosts): (Vec<_>, Vec<_>) = members.partition(|member| member.is_student());
        let assistants = hosts.into_iter().filter(|host| host.player != header.plan.host);
        let table = ClassTable {
            name: header.name.clone(),
            role: viewer.role,
            game: header.id,
            outcome: header.outcome,
            host: header.plan.host.clone(),
            players: class.size(),
            rounds: header.plan.last_round(),
            open_ended: header.plan.rounds.is_none(),
            rule: header.rule(),
            options: header.options.clone(),
            round: header.round(),
            open: header.is_open && !sealed,
            sealed,
            reopened: header.is_open && header.rounds.last().is_some_and(|round| round.reopened),
            ms_left: None,
            last_result: closed
                .last()
                .map(|it| class.result(it, student_id, header.options.levels)),
            trend: class.trend(group),
            ask: header.plan.ask.clone(),
            note: header.plan.note.clone(),
            decimals: header.plan.decimals,
            reasons: header.plan.reasons,
            group_size: header.plan.group_size,
            group_count: Some(header.group_count).filter(|&count| count > 0),
            until_ms: header.plan.until_ms,
            guess,
            guesses: closed.iter().map(|round| Some(round.pick_of(student_id?)?.guess)).collect(),
            picked_elsewhere: header.is_open
                && guess.is_none()
                && student.is_some_and(Member::is_in)
                && !class.is_awaited(id),
            answer: student.and_then(|member| Some(member.answer.as_ref()?.as_str().into())),
            reason: student_id.and_then(|id| Some(class.reason(header.round(), id)?.text.clone())),
            group,
            progress: is_wall.then(|| self.progress()),
            quotes: if is_wall { class.quotes() } else { Vec::new() },
            students: students.iter().take(STUDENTS_PER_PAGE).map(|it| it.player.clone()).collect(),
            assistants: assistants.map(|host| host.player.clone()).collect(),
            owner: viewer.is_owner,
            list_size: Some(class.list().len()).filter(|&size| is_host && size > 0),
        };
        ServerMessage::Table(TableView::Class(Box::new(table)))
    }

    pub(super) fn send_outdated_tables(&mut self) {
        if let Some(audience) = self.outdated.take() {
            self.outgoing.extend(self.tables_for(self.state.attendance.iter(audience)));
        }
    }

    pub(super) fn tables_for<'a>(
        &self,
        viewers: impl Iterator<Item = &'a Attendee>,
    ) -> Vec<Outgoing> {
        viewers.map(|viewer| (vec![viewer.peer.clone()], self.table_for(viewer))).collect()
    }

    /// Of the round that has just closed. Those who get the same share one message.
    pub(super) fn send_results(&mut self) {
        self.state.deadlines.progress_is_owed = false;
        let (class, attendance) = (&self.state.class, &self.state.attendance);
        let Some(round) = class.closed_rounds().last() else { return };
        let mut audiences: BTreeMap<_, (_, Vec<_>)> = BTreeMap::new();
        for attendee in attendance.iter(Audience::All) {
            let student = (attendee.role == Role::Player).then_some(attendee.player.id);
            let view = student.map(|student| class.view_of(round, student));
            audiences.entry(view).or_insert((student, Vec::new())).1.push(attendee.peer.clone());
        }
        for (student, peers) in audiences.into_values() {
            let result = class.result(round, student, class.header().options.levels);
            self.outgoing.push((peers, ServerMessage::ClassResult(Box::new(result))));
        }
    }

    pub(super) fn peers_by_group(&self) -> BTreeMap<Option<u32>, Vec<Arc<Peer>>> {
        let mut peers: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for Attendee { player, peer, role, .. } in self.state.attendance.iter(Audience::All) {
            let group = self.class().group_of(player.id).filter(|_| *role == Role::Player);
            peers.entry(group).or_default().push(peer.clone());
        }
        peers
    }

    pub(super) fn progress(&self) -> Progress {
        let (class, header) = (self.class(), self.class().header());
        let students = class.students().filter(|member| member.is_in());
        let shows_names = header.round() == 0 && header.options.names;
        let latest = self.state.attendance.latest.iter().filter_map(|&id| class.member(id));
        let answered = class.open_pick_count();
        Progress {
            answered,
            total: if header.is_open { answered + class.awaited_count() } else { class.size() },
            away: students.clone().filter(|it| self.presence(it) == Presence::Away).count(),
            bots: students.filter(|member| member.player.bot).count(),
            latest: latest
                .filter(|it| shows_names && it.is_in())
                .map(|it| it.player.clone())
                .collect(),
        }
    }

    pub(super) fn presence(&self, member: &Member) -> Presence {
        match member.status {
            _ if member.is_erased() => Presence::Erased,
            Status::In if member.strategy.is_some() => Presence::Here,
            Status::In if self.state.attendance.has_student(member.player.id) => Presence::Here,
            Status::In => Presence::Away,
            Status::Left => Presence::Left,
            Status::Replaced => Presence::Replaced,
            Status::Removed => Presence::Removed,
        }
    }

    pub(super) fn list_students(
        &mut self,
        host: &Attendee,
        offset: Option<usize>,
        search: Option<&str>,
    ) {
        let (class, search) = (self.class(), search.unwrap_or_default().trim());
        let (name, answer) = (fold(search), Answer::accepted_earlier(search).key());
        let is_wanted = |member: &&Member| {
            search.is_empty()
                || member.player.nickname.as_ref().is_some_and(|it| it.key().contains(&name))
                || !answer.is_empty()
                    && member.answer.as_ref().is_some_and(|it| it.key().contains(&answer))
        };
        let wants_all = host.is_browser || offset.is_some();
        let is_listed =
            |it: &&Member| wants_all || !it.is_excluded() && it.status != Status::Replaced;
        let found = class.students().filter(is_listed).filter(is_wanted).collect();
        let (page, found) = Page::of(found, offset, STUDENTS_PER_PAGE);
        let networks = self.shared_networks();
        let student = |member: &Member| Student {
            player: member.player.clone(),
            presence: self.presence(member),
            answered: class.open_pick(member.player.id).is_some(),
            network: member.network.and_then(|network| networks.get(&network).copied()),
            changed_hands: class.devices_of(member).nth(1).is_some(),
        };
        let students = found.into_iter().map(student).collect();
        self.send(Audience::One(host.player.id), ServerMessage::Students { page, students });
    }

    /// A small number for each network that several share, from 1 for the one with the most.
    fn shared_networks(&self) -> HashMap<u32, u32> {
        let mut counts: BTreeMap<u32, usize> = BTreeMap::new();
        for network in self.class().students().filter_map(|member| member.network) {
            *counts.entry(network).or_default() += 1;
        }
        let mut shared: Vec<_> = counts.into_iter().filter(|&(_, count)| count > 1).collect();
        shared.sort_by_key(|&(_, count)| Reverse(count));
        shared.into_iter().map(|(network, _)| network).zip(1..).collect()
    }
}

//! What a host can ask for.

use super::attendance::{Attendee, Audience, Visitor};
use super::{Classroom, Locked, occupancy};
use crate::context::Context;
use core_rules::bot::Strategy;
use core_rules::class::{Answer, Member, Options};
use core_rules::limits::{MAX_BOTS_AT_ONCE, MAX_CHAT_CHARS};
use core_rules::twothirds::Warnings;
use core_rules::wire::{ClientMessage, ConfigureRequest, Removal, ServerMessage};
use core_rules::{Outcome, Player, PlayerId, Refusal, Role, Text};
use std::sync::Arc;

/// None of these needs attendance.
impl Classroom {
    pub fn add_assistant(
        self: &Arc<Self>,
        player: Player,
        redeem: impl FnOnce(&Context) -> Result<(), Refusal>,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        context.aside(|context| {
            self.lock(context, |room| {
                room.class().check_may_host(player.id)?;
                redeem(room.context)?;
                room.outdated = Some(Audience::Hosts);
                room.state.class.add_host(player)
            })
        })
    }

    pub fn set_list(
        self: &Arc<Self>,
        host: &Visitor,
        answers: &[Answer],
        context: &mut Context,
    ) -> Result<usize, Refusal> {
        self.as_host(host, context, |room| {
            room.state.class.set_list(answers)?;
            room.outdated = Some(Audience::Hosts);
            Ok(room.class().list().len())
        })
    }

    /// Also takes `answers` off the class list. Says whether any of the students was in the class.
    pub fn erase(
        self: &Arc<Self>,
        host: &Visitor,
        students: &[PlayerId],
        answers: &[Answer],
        context: &mut Context,
    ) -> Result<bool, Refusal> {
        self.as_host(host, context, |room| {
            let players = Vec::from_iter(room.state.class.erase(students));
            if room.state.class.strike_from_list(answers) {
                room.outdated = Some(Audience::Hosts);
            }
            if players.is_empty() {
                return Ok(false);
            }
            for &student in &players {
                room.send_away(student, Removal::Erased);
            }
            room.send(Audience::All, ServerMessage::Retract { players });
            room.outdated = Some(Audience::All);
            Ok(true)
        })
    }

    pub fn delete(self: &Arc<Self>, owner: &Visitor, context: &mut Context) -> Result<(), Refusal> {
        self.check_owner(owner, context)?;
        self.as_host(owner, context, |room| {
            room.state.is_deleted = true;
            let attendees = room.state.attendance.iter(Audience::All);
            for id in Vec::from_iter(attendees.map(|attendee| attendee.player.id)) {
                room.send_away(id, Removal::Deleted);
            }
            Ok(())
        })
    }

    pub fn check_owner(
        self: &Arc<Self>,
        host: &Visitor,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        self.as_host(host, context, |room| host.owns(room.class()).ok_or(Refusal::OnlyOwner))
    }

    /// The caller gives the reply.
    pub(super) fn as_host<T>(
        self: &Arc<Self>,
        visitor: &Visitor,
        context: &mut Context,
        action: impl FnOnce(&mut Locked) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        context.aside(|context| {
            self.lock(context, |room| match visitor.role_in(room.class()) {
                Some(Role::Host) => action(room),
                _ => Err(Refusal::OnlyHost),
            })
        })
    }
}

impl Locked<'_, '_> {
    pub(super) fn host_request(
        &mut self,
        host: &Attendee,
        request: &ClientMessage,
    ) -> Result<(), Refusal> {
        let (class, now_ms) = (&mut self.state.class, self.context.wall_ms());
        match request {
            ClientMessage::Next { fraction, statistic } => {
                let rule = class.header().options.next.changed(*fraction, statistic.as_deref())?;
                class.open_round(rule, &mut rand::rng())?;
                self.announce_round();
            }
            ClientMessage::Close => class.close_round(now_ms, &mut rand::rng())?,
            ClientMessage::Reopen => self.reopen()?,
            ClientMessage::TakeBack => {
                class.take_back()?;
                self.outdated = Some(Audience::All);
            }
            ClientMessage::End => self.end_by_host(),
            ClientMessage::Configure(request) => self.configure(host, request)?,
            ClientMessage::Bot { count, strategy } => self.add_bots(*count, strategy.as_deref())?,
            ClientMessage::Students { offset, search } => {
                self.list_students(host, *offset, search.as_deref())
            }
            ClientMessage::Remove { players, bots } => {
                let bots =
                    class.students().filter(|member| *bots == Some(true) && member.player.bot);
                let ids =
                    bots.map(|member| member.player.id).chain(players.iter().flatten().copied());
                let ids = Vec::from_iter(ids);
                self.remove(host, &ids)?;
            }
            ClientMessage::Restore { players } => self.restore(host, players)?,
            ClientMessage::Quote { round, player, text, shown } => {
                class.quote(*round, *player, text, *shown)?;
                self.outdated = Some(Audience::Wall);
            }
            _ => return Err(Refusal::OtherKindOfGame),
        }
        Ok(())
    }

    pub(super) fn end_by_host(&mut self) {
        let has_plan = self.class().header().plan.rounds.is_some();
        self.end(if has_plan { Outcome::Abandoned } else { Outcome::Finished });
    }

    pub(super) fn end(&mut self, outcome: Outcome) {
        self.state.class.end(outcome, self.context.wall_ms(), &mut rand::rng());
    }

    fn announce_round(&mut self) {
        let header = self.class().header();
        let (game, round, rule) = (header.id, header.round(), header.rule());
        let warnings = Warnings::default();
        self.send(
            Audience::All,
            ServerMessage::Round { game, round, ms_left: None, rule, warnings },
        );
        self.state.deadlines.progress_is_owed = true;
        self.state.deadlines.ask_bots(self.context.now);
    }

    /// A class that has ended needs its name back.
    fn reopen(&mut self) -> Result<(), Refusal> {
        let (class, mut lobby) = (&mut self.state.class, self.room.classrooms.lobby.lock());
        if !class.header().is_running() {
            lobby.directory.check_free(&self.room.name)?;
        }
        class.reopen()?;
        lobby.directory.put_class(class.header(), occupancy(class));
        drop(lobby);
        // Those who had left can look at a class that has ended, but have no part in its rounds.
        let onlookers = class.students().filter(|member| !member.is_in());
        for id in Vec::from_iter(onlookers.map(|member| member.player.id)) {
            if self.state.attendance.has_student(id) {
                self.dismiss(id);
            }
        }
        for attendee in self.state.attendance.iter(Audience::All) {
            self.expect_back(attendee.player.id, attendee.role);
        }
        self.announce_round();
        self.outdated = Some(Audience::All);
        Ok(())
    }

    fn configure(&mut self, host: &Attendee, request: &ConfigureRequest) -> Result<(), Refusal> {
        let class = &mut self.state.class;
        let old = class.header().options.clone();
        let message =
            |typed| Text::optional(typed, MAX_CHAT_CHARS, |max| Refusal::ChatTooLong { max });
        let options = Options {
            locked: request.locked.unwrap_or(old.locked),
            chat: request.chat.unwrap_or(old.chat),
            names: request.names.unwrap_or(old.names),
            levels: request.levels.unwrap_or(old.levels),
            next: old.next.changed(request.fraction, request.statistic.as_deref())?,
            message: request.message.as_deref().map_or(Ok(old.message.clone()), message)?,
        };
        if let Some(until_ms) = request.until_ms {
            class.set_date(until_ms, self.context.wall_ms())?;
            self.state.deadlines.seal_is_told = class.header().is_sealed(self.context.wall_ms());
            // The lobby has the date too, so it must be told again.
            self.state.listed = None;
            self.outdated = Some(Audience::All);
        }
        if (options.names, options.levels) != (old.names, old.levels)
            && !class.closed_rounds().is_empty()
        {
            self.outdated = Some(Audience::All);
        }
        class.configure(options.clone());
        self.state.deadlines.progress_is_owed |= options.names != old.names;
        let audience = if options == old { Audience::One(host.player.id) } else { Audience::All };
        self.send(audience, ServerMessage::Configured(options));
        Ok(())
    }

    fn add_bots(&mut self, count: Option<i64>, strategy: Option<&str>) -> Result<(), Refusal> {
        let (count, strategy) = Strategy::for_request(count, strategy)?;
        let strategy = strategy.unwrap_or(Strategy::Adaptive);
        if !strategy.plays_twothirds() {
            return Err(Refusal::OtherGamesStrategy);
        }
        self.class().check_room(count)?;
        let earlier = self.class().students().filter(|member| member.strategy.is_some()).count();
        for number in earlier + 1..=earlier + count {
            let player = Player::computer(self.context.services.new_player_id(), number);
            self.state.class.add_computer_student(player.clone(), strategy);
            self.announce_newcomer(player);
        }
        self.state.deadlines.ask_bots(self.context.now);
        Ok(())
    }

    /// Those who are not in the class are passed over: they may just have been removed.
    fn remove(&mut self, host: &Attendee, ids: &[PlayerId]) -> Result<(), Refusal> {
        let named = ids.iter().filter_map(|&id| self.class().member(id));
        let mut removed: Vec<Member> = named.cloned().collect();
        if !host.is_owner && !removed.iter().all(Member::is_student) {
            return Err(Refusal::OnlyOwner);
        }
        removed.retain(|member| self.state.class.remove(member.player.id));
        if removed.is_empty() {
            return Err(Refusal::NoneInClass);
        }
        // An event for each of thousands would be more than a host's connection takes.
        let is_many = removed.len() > MAX_BOTS_AT_ONCE;
        if is_many || !removed.iter().all(Member::is_student) {
            self.outdated = Some(Audience::Hosts);
        }
        for member in &removed {
            self.send_away(member.player.id, Removal::Removed);
            self.refresh_if_shown(member.player.id);
            self.refresh_other_devices(member);
            if member.is_in() && !is_many {
                self.send(Audience::Hosts, ServerMessage::Left { player: member.player.clone() });
            }
        }
        self.list_students(host, None, None);
        let people = removed.iter().filter(|member| member.strategy.is_none());
        let players = people.map(|member| member.player.id).collect();
        self.send(Audience::All, ServerMessage::Retract { players });
        Ok(())
    }

    fn restore(&mut self, host: &Attendee, ids: &[PlayerId]) -> Result<(), Refusal> {
        let restored: Vec<_> = ids.iter().filter(|&&id| self.state.class.restore(id)).collect();
        if restored.is_empty() {
            return Err(Refusal::NoneInClass);
        }
        self.list_students(host, None, None);
        for &id in restored {
            self.refresh_if_shown(id);
            let Some(member) = self.class().member(id).cloned() else { continue };
            self.refresh_other_devices(&member);
            if member.is_in() {
                self.announce_newcomer(member.player);
            }
        }
        self.state.deadlines.ask_bots(self.context.now);
        Ok(())
    }

    /// A winner's name may be on every screen, and anyone's reason on the wall.
    fn refresh_if_shown(&mut self, student: PlayerId) {
        let class = self.class();
        let is_shown = class.closed_rounds().iter().any(|round| {
            round.pick_of(student).is_some_and(|pick| round.wins(pick))
                || class.reason(round.number(), student).is_some_and(|reason| reason.shown)
        });
        if is_shown {
            self.outdated = Some(Audience::All);
        }
    }
}

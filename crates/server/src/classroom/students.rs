//! Coming to a class and going from it, and what a student can ask for.

use super::attendance::{Attendee, Audience, Visitor};
use super::{Classroom, Locked};
use crate::context::{CHAT, Context};
use crate::lobby::Whereabouts;
use crate::transport::Peer;
use core_rules::class::{Answer, Member, Status};
use core_rules::twothirds::Guess;
use core_rules::wire::{ClientMessage, Presence, Removal, ServerMessage};
use core_rules::{Player, PlayerId, Refusal, Role, Text};
use std::sync::Arc;

/// How someone comes to a class.
pub enum Entrance {
    /// `network` stands for their address.
    Join {
        answer: Option<Answer>,
        network: u32,
    },
    /// As a member. One who had left is in again.
    Attend,
    /// As the one who has just opened it.
    Open,
    Watch,
}

impl Classroom {
    pub fn enter(
        self: &Arc<Self>,
        visitor: &Visitor,
        entrance: Entrance,
        context: &mut Context,
    ) -> Result<Role, Refusal> {
        self.lock(context, |room| {
            let (class, stays) = (room.class(), matches!(entrance, Entrance::Attend));
            let role = match (entrance, visitor.role_in(class)) {
                (Entrance::Watch, _) => Role::Watcher,
                (_, Some(Role::Host)) => Role::Host,
                (Entrance::Join { answer, network }, _) => {
                    room.join(&visitor.player, answer, Some(network))?
                }
                (_, Some(_)) if class.header().is_running() => {
                    room.join(&visitor.player, None, None)?
                }
                (_, Some(role)) => role,
                (_, None) if class.member(visitor.player.id).is_some() => {
                    return Err(Refusal::Removed);
                }
                (_, None) => return Err(Refusal::NotInClass),
            };
            room.attend(visitor, role, stays);
            Ok(role)
        })
    }

    /// Lets a member attend who need not ask to: one who is in, or any once it has ended. `before`
    /// runs first, and only then. For anyone else it gives their standing, if they have one.
    pub fn resume(
        self: &Arc<Self>,
        visitor: &Visitor,
        context: &mut Context,
        before: impl FnOnce(&mut Context),
    ) -> Result<Role, Option<Presence>> {
        let resumed = self.lock(context, |room| {
            let class = room.class();
            let member = class.member(visitor.player.id);
            let is_out =
                member.is_some_and(|it| it.status != Status::In) && class.header().is_running();
            let Some(role) = visitor.role_in(class).filter(|&role| role == Role::Host || !is_out)
            else {
                let standing = member.map(|member| match room.presence(member) {
                    Presence::Erased => Presence::Removed,
                    presence => presence,
                });
                return Ok(Err(standing));
            };
            before(room.context);
            room.attend(visitor, role, false);
            Ok(Ok(role))
        });
        resumed.unwrap_or(Err(None))
    }

    /// Gives `None` if this connection does not attend, as do the methods below. The second value
    /// says whether the class is running.
    pub fn role_of(
        self: &Arc<Self>,
        player: PlayerId,
        peer: &Arc<Peer>,
        context: &mut Context,
    ) -> Option<(Role, bool)> {
        let role = |room: &mut Locked, attendee: &Attendee| {
            Ok((attendee.role, room.class().header().is_running()))
        };
        self.as_attendee(player, peer, context, role)?.ok()
    }

    /// They stop attending, and are only away.
    pub fn detach(
        self: &Arc<Self>,
        player: PlayerId,
        peer: &Arc<Peer>,
        context: &mut Context,
    ) -> Option<()> {
        let detach = |room: &mut Locked, attendee: &Attendee| {
            room.state.attendance.remove(player, room.context.now);
            room.state.deadlines.progress_is_owed |= attendee.role == Role::Player;
            Ok(())
        };
        self.as_attendee(player, peer, context, detach)?.ok()
    }

    /// In a class without a date, a student withdraws, and the host who opened it ends it.
    pub fn leave(
        self: &Arc<Self>,
        player: PlayerId,
        peer: &Arc<Peer>,
        context: &mut Context,
    ) -> Option<()> {
        let leave = |room: &mut Locked, attendee: &Attendee| {
            room.dismiss(player);
            room.state.deadlines.progress_is_owed |= attendee.role == Role::Player;
            let header = room.class().header();
            match attendee.role {
                _ if !header.is_live() => {}
                Role::Host if header.plan.host.id == player => room.end_by_host(),
                Role::Player if room.state.class.leave(player) => {
                    room.send(
                        Audience::Hosts,
                        ServerMessage::Left { player: attendee.player.clone() },
                    );
                }
                _ => {}
            }
            Ok(())
        };
        self.as_attendee(player, peer, context, leave)?.ok()
    }

    /// What a host says is kept, for those who come later.
    pub fn chat(
        self: &Arc<Self>,
        player: PlayerId,
        peer: &Arc<Peer>,
        text: &Text,
        context: &mut Context,
    ) -> Option<Result<(), Refusal>> {
        self.as_attendee(player, peer, context, |room, Attendee { player, role, .. }| {
            let mut options = room.class().header().options.clone();
            match role {
                Role::Watcher => return Err(Refusal::WatchersCannotChat),
                Role::Player if !options.chat => return Err(Refusal::ChatOff),
                Role::Player => {
                    let Locked { state, context, .. } = room;
                    state.attendance.chat.take(CHAT, 1, context.now)?;
                    let message = context.chat_message(player, text.clone(), None);
                    context.writer.send_optional(
                        &state.attendance.peers(Audience::All),
                        &message,
                        context.now,
                    );
                }
                Role::Host => {
                    options.message = Some(text.clone());
                    room.state.class.configure(options);
                    let (player, text) = (player.clone(), text.clone());
                    room.send(
                        Audience::All,
                        ServerMessage::Chat { player, text, private: false, to: None, host: true },
                    );
                }
            }
            Ok(())
        })
    }
}

impl Locked<'_, '_> {
    pub(super) fn student_request(
        &mut self,
        attendee: &Attendee,
        request: &ClientMessage,
    ) -> Result<(), Refusal> {
        let student = attendee.player.id;
        if attendee.role != Role::Player {
            return Err(Refusal::OnlyStudents);
        }
        let class = &mut self.state.class;
        let reply = match *request {
            ClientMessage::Guess { round, ref value, ref text } => {
                let value = Guess::from_request(
                    value.as_ref(),
                    text.as_deref(),
                    class.header().plan.decimals,
                )?;
                class.pick(student, round, value, self.context.wall_ms())?;
                self.state.deadlines.progress_is_owed = true;
                ServerMessage::Guessed { round: class.header().round(), value }
            }
            ClientMessage::Reason { round, ref text } => {
                let was_shown = class.reason(round, student).is_some_and(|reason| reason.shown);
                class.give_reason(student, round, text)?;
                self.outdated = was_shown.then_some(Audience::Wall);
                let text = class.reason(round, student).map(|reason| reason.text.clone());
                ServerMessage::Reasoned { round, text }
            }
            ClientMessage::Answer { ref text } => {
                let answer: Answer = text.parse()?;
                if let Some(question) =
                    class.header().plan.ask.clone().filter(|_| answer.key().is_empty())
                {
                    return Err(Refusal::AnswerRequired { question });
                }
                self.join(&attendee.player, Some(answer), None)?;
                self.table_for(attendee)
            }
            _ => return Err(Refusal::OtherKindOfGame),
        };
        self.send(Audience::One(student), reply);
        Ok(())
    }

    fn join(
        &mut self,
        player: &Player,
        answer: Option<Answer>,
        network: Option<u32>,
    ) -> Result<Role, Refusal> {
        let earlier = self.class().member(player.id).cloned();
        let was_in = earlier.as_ref().is_some_and(Member::is_in);
        let attendance = &self.state.attendance;
        let replaced =
            self.state.class.join(player, answer, network, |id| attendance.has_student(id))?;
        if let Some(old) =
            replaced.and_then(|id| self.class().member(id)).map(|it| it.player.clone())
        {
            self.send_away(old.id, Removal::Replaced);
            self.send(Audience::Hosts, ServerMessage::Left { player: old });
        }
        if !was_in {
            self.announce_newcomer(player.clone());
        }
        if let Some(earlier) = earlier {
            self.refresh_other_devices(&earlier);
        }
        Ok(Role::Player)
    }

    /// An answer has one pick in a round, so what becomes of a student who has made it decides
    /// whether another with that answer can pick.
    pub(super) fn refresh_other_devices(&mut self, student: &Member) {
        let (class, attendance) = (self.class(), &self.state.attendance);
        let answer = student.answer.iter().filter(|_| class.header().is_open);
        let holders = answer.flat_map(|answer| class.holders_of(answer));
        let others = holders.filter(|holder| holder.player != student.player);
        let attendees = others.filter_map(|holder| attendance.get(holder.player.id));
        self.outgoing.extend(self.tables_for(attendees));
    }

    pub(super) fn announce_newcomer(&mut self, player: Player) {
        self.state.attendance.note_newcomer(player.id);
        self.state.deadlines.progress_is_owed = true;
        self.send(Audience::Hosts, ServerMessage::Joined { player });
    }

    pub(super) fn send_away(&mut self, id: PlayerId, why: Removal) {
        self.send(Audience::One(id), ServerMessage::Removed { game: self.room.id, why });
        self.dismiss(id);
        self.state.deadlines.progress_is_owed = true;
    }

    /// Their next `hello` brings them to this class, if it is one that is played live.
    pub(super) fn expect_back(&self, id: PlayerId, role: Role) {
        if role != Role::Watcher && self.class().header().is_live() {
            self.room.classrooms.note_attendance(id, self.room.id);
        }
    }

    fn attend(&mut self, visitor: &Visitor, role: Role, asked_to_stay: bool) {
        let Visitor { player, peer, is_browser, .. } = visitor.clone();
        let id = player.id;
        // The last round's reason can only be given once the class has ended.
        let stays = asked_to_stay || is_browser || self.class().header().plan.reasons;
        let is_owner = role == Role::Host && visitor.owns(self.class());
        self.room.classrooms.lobby.lock().players.move_to(id, &peer, Whereabouts::InClass(role));
        self.expect_back(id, role);
        self.state.deadlines.progress_is_owed |= role == Role::Player;
        let attendee = Attendee { player, peer, role, is_owner, is_browser, stays };
        self.state.attendance.add(attendee.clone(), self.context.now);
        self.send(Audience::One(id), self.table_for(&attendee));
    }
}

//! Who is connected to a class now. None of it is saved.

use crate::rate_limit::RateLimit;
use crate::transport::Peer;
use core_rules::class::Class;
use core_rules::{Player, PlayerId, Role};
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Instant;

/// As many names as the wall has room for.
const MAX_LATEST: usize = 60;

/// Someone who asks something of a class, and may or may not attend it.
#[derive(Clone)]
pub struct Visitor {
    pub player: Player,
    pub peer: Arc<Peer>,
    pub is_operator: bool,
    pub is_browser: bool,
}

#[derive(Clone)]
pub struct Attendee {
    pub player: Player,
    pub peer: Arc<Peer>,
    pub role: Role,
    pub is_owner: bool,
    pub is_browser: bool,
    /// They go on attending when the class ends.
    pub stays: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    One(PlayerId),
    All,
    Hosts,
    /// Hosts and watchers.
    Wall,
}

pub struct Attendance {
    students: BTreeMap<PlayerId, Attendee>,
    /// Apart, so that a message to them costs no pass over the students.
    wall: BTreeMap<PlayerId, Attendee>,
    /// The students who joined last, newest first.
    pub latest: VecDeque<PlayerId>,
    /// `None` while a host is here.
    pub no_host_since: Option<Instant>,
    pub chat: RateLimit,
}

impl Visitor {
    /// `None` if they may not see the class.
    pub fn role_in(&self, class: &Class) -> Option<Role> {
        let member = class.member(self.player.id).filter(|member| !member.is_excluded());
        member.map(|member| member.role).or(self.is_operator.then_some(Role::Host))
    }

    pub(super) fn owns(&self, class: &Class) -> bool {
        self.is_operator || self.player == class.header().plan.host
    }
}

impl Attendance {
    /// Everyone starts out away.
    pub fn new(class: &Class, now: Instant) -> Self {
        let latest = class.students().rev().take(MAX_LATEST).map(|it| it.player.id).collect();
        let (students, wall, chat) = Default::default();
        Self { students, wall, latest, no_host_since: Some(now), chat }
    }

    pub fn get(&self, id: PlayerId) -> Option<&Attendee> {
        self.students.get(&id).or_else(|| self.wall.get(&id))
    }

    pub fn has_student(&self, id: PlayerId) -> bool {
        self.students.contains_key(&id)
    }

    pub fn add(&mut self, attendee: Attendee, now: Instant) {
        self.remove(attendee.player.id, now);
        if attendee.role == Role::Host {
            self.no_host_since = None;
        }
        let list = if attendee.role == Role::Player { &mut self.students } else { &mut self.wall };
        list.insert(attendee.player.id, attendee);
    }

    pub fn remove(&mut self, id: PlayerId, now: Instant) -> Option<Attendee> {
        let gone = self.students.remove(&id).or_else(|| self.wall.remove(&id))?;
        if gone.role == Role::Host && self.iter(Audience::Hosts).next().is_none() {
            self.no_host_since = Some(now);
        }
        Some(gone)
    }

    pub fn note_newcomer(&mut self, student: PlayerId) {
        self.latest.retain(|&other| other != student);
        self.latest.push_front(student);
        self.latest.truncate(MAX_LATEST);
    }

    pub fn iter(&self, audience: Audience) -> Box<dyn Iterator<Item = &Attendee> + '_> {
        let (wall, students) = (self.wall.values(), self.students.values());
        match audience {
            Audience::One(id) => Box::new(self.get(id).into_iter()),
            Audience::All => Box::new(wall.chain(students)),
            Audience::Hosts => Box::new(wall.filter(|it| it.role == Role::Host)),
            Audience::Wall => Box::new(wall),
        }
    }

    pub fn peers(&self, audience: Audience) -> Vec<Arc<Peer>> {
        self.iter(audience).map(|attendee| attendee.peer.clone()).collect()
    }
}

//! Which classes are in memory. One stays there for as long as a session or its alarm has a handle
//! on it, so there can never be two of the same.

use super::attendance::Attendance;
use super::deadlines::{self, Deadlines};
use super::{Classroom, State, occupancy};
use crate::context::{Context, Services};
use crate::games::Occupancy;
use crate::lobby::Lobby;
use crate::records::Reader;
use crate::table::Table;
use anyhow::{Context as _, Result};
use core_rules::class::{Class, Header, Status};
use core_rules::limits::MAX_STUDENTS;
use core_rules::{GameId, GameName, PlayerId, Refusal};
use parking_lot::Mutex;
use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

/// How long after its end a class can still be watched under its name.
const WATCHABLE_TIME: Duration = Duration::from_hours(12);

pub struct Classrooms {
    pub(super) lobby: Arc<Mutex<Lobby<Table>>>,
    /// Held while a class is read, by reader threads alone.
    loading: Mutex<()>,
    /// A leaf lock.
    index: Mutex<Index>,
}

#[derive(Default)]
struct Index {
    loaded: HashMap<GameId, Weak<Classroom>>,
    /// The running class without a date that each member last attended.
    last_attended: HashMap<PlayerId, GameId>,
    /// The last class of each name to end, by the key of that name.
    ended: HashMap<String, (GameId, Instant)>,
}

impl Classrooms {
    /// Lists the classes that were running when the server stopped. Those with a date stay on disk
    /// until someone comes.
    pub fn start(
        reader: &Reader,
        services: &Arc<Services>,
        lobby: Arc<Mutex<Lobby<Table>>>,
    ) -> Result<Arc<Self>> {
        let all = Arc::new(Self { lobby, loading: Mutex::default(), index: Mutex::default() });
        for (id, size) in reader.running_classes()? {
            if let Err(error) = services.run(|context| all.start_one(id, size, reader, context)) {
                services
                    .console
                    .warn(format_args!("Class {id} is damaged, and cannot go on: {error}."));
            }
        }
        Ok(all)
    }

    fn start_one(
        self: &Arc<Self>,
        id: GameId,
        size: usize,
        reader: &Reader,
        context: &mut Context,
    ) -> Result<()> {
        let header = reader.header(id)?.context("it is no class")?;
        let occupancy =
            Occupancy { players: size, open: !header.options.locked && size < MAX_STUDENTS };
        if let Some(expires_ms) = header.expires_ms() {
            self.lobby.lock().directory.put_class(&header, occupancy);
            deadlines::load_at(self, id, expires_ms, context);
            return Ok(());
        }
        let class = reader.class(id)?.context("it is no class")?;
        self.lobby.lock().directory.put_class(&header, occupancy);
        for member in class.members().filter(|member| member.status == Status::In) {
            self.note_attendance(member.player.id, id);
        }
        Ok(self.add(class, context.now).lock(context, |_| Ok(()))?)
    }

    /// Gives a new class its ID, if its name is free. Its first lock saves it.
    pub fn open(
        self: &Arc<Self>,
        mut header: Header,
        context: &Context,
    ) -> Result<Arc<Classroom>, Refusal> {
        let mut lobby = self.lobby.lock();
        lobby.directory.check_free(&header.name)?;
        header.id = context.services.game_ids.next();
        let class = Class::new(header);
        lobby.directory.put_class(class.header(), occupancy(&class));
        Ok(self.add(class, context.now))
    }

    /// If it is in memory.
    pub fn get(&self, id: GameId) -> Option<Arc<Classroom>> {
        self.index.lock().loaded.get(&id)?.upgrade()
    }

    /// For a reader thread.
    pub fn load(
        self: &Arc<Self>,
        id: GameId,
        reader: &Reader,
        now: Instant,
    ) -> Result<Arc<Classroom>, Refusal> {
        let _one_at_a_time = self.loading.lock();
        if let Some(room) = self.get(id) {
            return Ok(room);
        }
        let class = reader.class(id).map_err(|_| Refusal::CannotRead)?;
        Ok(self.add(class.ok_or(Refusal::NoSuchClass)?, now))
    }

    pub fn last_attended_by(&self, member: PlayerId) -> Option<Arc<Classroom>> {
        let id = *self.index.lock().last_attended.get(&member)?;
        self.get(id)
    }

    pub fn lately_ended(&self, name: &GameName, now: Instant) -> Option<GameId> {
        let &(id, at) = self.index.lock().ended.get(&name.key())?;
        (now < at + WATCHABLE_TIME).then_some(id)
    }

    pub(super) fn note_attendance(&self, member: PlayerId, class: GameId) {
        self.index.lock().last_attended.insert(member, class);
    }

    pub(super) fn forget_attendance(&self, class: GameId) {
        self.index.lock().last_attended.retain(|_, attended| *attended != class);
    }

    pub(super) fn note_end(&self, room: &Classroom, now: Instant) {
        let mut index = self.index.lock();
        index.ended.retain(|_, (_, at)| now < *at + WATCHABLE_TIME);
        index.ended.insert(room.name.key(), (room.id, now));
    }

    pub(super) fn forget(&self, id: GameId) {
        self.index.lock().loaded.remove(&id);
    }

    fn add(self: &Arc<Self>, class: Class, now: Instant) -> Arc<Classroom> {
        let (id, name) = (class.header().id, class.header().name.clone());
        let state = Mutex::new(State {
            is_deleted: false,
            attendance: Attendance::new(&class, now),
            deadlines: Deadlines::new(&class, now),
            receipt: None,
            listed: class.header().is_running().then(|| occupancy(&class)),
            class,
        });
        let room = Arc::new(Classroom { id, name, classrooms: self.clone(), state });
        let loaded = &mut self.index.lock().loaded;
        loaded.retain(|_, room| room.strong_count() > 0);
        loaded.insert(id, Arc::downgrade(&room));
        room
    }
}

use core_rules::{Player, PlayerId};
use std::collections::{HashSet, VecDeque};

/// As many names as the wall has room for.
const MAX_LATEST: usize = 60;

/// Who among a class's students is away, and who came last. None of it is saved.
#[derive(Default)]
pub struct Attendance {
    away: HashSet<PlayerId>,
    /// Newest first.
    latest: VecDeque<Player>,
}

impl Attendance {
    pub fn joined(&mut self, student: &Player) {
        self.latest.push_front(student.clone());
        self.latest.truncate(MAX_LATEST);
    }

    pub fn left(&mut self, student: PlayerId) {
        self.away.remove(&student);
        self.latest.retain(|other| other.id != student);
    }

    pub fn went_away(&mut self, student: PlayerId) {
        self.away.insert(student);
    }

    /// Says whether they were away.
    pub fn came_back(&mut self, student: PlayerId) -> bool {
        self.away.remove(&student)
    }

    pub fn is_away(&self, student: PlayerId) -> bool {
        self.away.contains(&student)
    }

    pub fn away_count(&self) -> usize {
        self.away.len()
    }

    pub fn latest(&self) -> Vec<Player> {
        self.latest.iter().cloned().collect()
    }
}

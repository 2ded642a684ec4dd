//! A class game: a host opens and closes rounds for up to a thousand students. Each round is on
//! disk before its result is shown.

use crate::hall::{Errand, Game, Notice, Parting, Scene, Start, not_for_this_game};
use crate::records::{GameRecord, Play};
use core_rules::class::{self as rules, ClassResult, MAX_STUDENTS, RoundSummary};
use core_rules::twothirds::{Fraction, Guess, Pick};
use core_rules::wire::{ClassTable, ClientMessage, HOST_GRACE, Role, ServerMessage, TableView};
use core_rules::{Code, Ending, GameId, GameName, Outcome, Player, PlayerId, Refusal};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// The least time between two `progress` messages.
const PROGRESS_GAP: Duration = Duration::from_millis(250);

pub struct Class {
    name: GameName,
    host: Player,
    fraction: Fraction,
    start: Start,
    rules: rules::Game,
    students: usize,
    /// Students who picked in the open round and then left. Their picks stand, so each keeps a
    /// place in the class until the round closes.
    picked_and_left: usize,
    closed_rounds: Vec<Arc<[Pick]>>,
    trend: Vec<RoundSummary>,
    last_result: Option<ClassResult>,
    /// `Running` until the class's last record has been handed over.
    outcome: Outcome,
    progress_allowed_at: Instant,
    progress_is_owed: bool,
}

impl Class {
    pub fn new(
        name: GameName,
        host: Player,
        rules: rules::Game,
        fraction: Fraction,
        errand: &Errand,
    ) -> Self {
        Self {
            name,
            host,
            fraction,
            start: Start::new(errand),
            rules,
            students: 0,
            picked_and_left: 0,
            closed_rounds: Vec::new(),
            trend: Vec::new(),
            last_result: None,
            outcome: Outcome::Running,
            progress_allowed_at: errand.now,
            progress_is_owed: false,
        }
    }

    fn total(&self) -> usize {
        self.students + self.picked_and_left
    }

    fn has_picked(&self, student: &Player) -> bool {
        self.rules.guess_of(student.id).is_some()
    }

    /// Tells the host now, or at the deadline if they were told a moment ago.
    fn report_progress(&mut self, scene: &mut Scene) {
        self.progress_is_owed = scene.now() < self.progress_allowed_at;
        if !self.progress_is_owed {
            self.progress_allowed_at = scene.now() + PROGRESS_GAP;
            let (answered, total) = (self.rules.answered(), self.total());
            scene.send(self.host.id, &ServerMessage::Progress { answered, total });
        }
    }

    fn open_round(&mut self, scene: &mut Scene) -> Result<(), Refusal> {
        self.rules.open_round()?;
        let (game, round) = (self.start.id, self.rules.round());
        scene.broadcast(&ServerMessage::Round { game, round, ms_left: None });
        self.report_progress(scene);
        Ok(())
    }

    fn close_round(&mut self, scene: &mut Scene) -> Result<(), Refusal> {
        let picks = self.rules.close_round()?;
        self.last_result = Some(ClassResult::new(self.rules.round(), self.fraction, &picks));
        self.closed_rounds.push(picks.into());
        (self.picked_and_left, self.progress_is_owed) = (0, false);
        self.save(if self.rules.is_over() { Outcome::Finished } else { Outcome::Running }, scene);
        Ok(())
    }

    fn save(&mut self, outcome: Outcome, scene: &mut Scene) {
        scene.save(self.record(Ending::without_winner(outcome), scene.now()));
        self.outcome = outcome;
    }

    /// After a pick or a departure.
    fn count_answers(&mut self, scene: &mut Scene) {
        let all_answered = self.rules.answered() == self.total().max(1);
        if !(all_answered && self.close_round(scene).is_ok()) {
            self.report_progress(scene);
        }
    }
}

impl Game for Class {
    fn notice(&self) -> Notice {
        Notice { players: self.students, open: self.total() < MAX_STUDENTS }
    }

    fn admits(&self, player: &Player, role: Role) -> Result<(), Refusal> {
        if role == Role::Player && !self.notice().open && !self.has_picked(player) {
            return Err(Code::GameLocked
                .because(format!("The class is full: it has {MAX_STUDENTS} students.")));
        }
        Ok(())
    }

    fn arrived(&mut self, player: &Player, role: Role, scene: &mut Scene) {
        if role == Role::Player {
            self.students += 1;
            self.picked_and_left -= usize::from(self.has_picked(player));
            scene.send(self.host.id, &ServerMessage::Joined { player: player.clone() });
            self.report_progress(scene);
        }
        self.show(player.id, role, scene);
    }

    fn departed(&mut self, player: &Player, role: Role, scene: &mut Scene) {
        match role {
            Role::Host => self.save(Outcome::Abandoned, scene),
            Role::Player => {
                self.students -= 1;
                self.picked_and_left += usize::from(self.has_picked(player));
                scene.send(self.host.id, &ServerMessage::Left { player: player.clone() });
                self.count_answers(scene);
            }
            Role::Watcher => {}
        }
    }

    fn request(
        &mut self,
        player: &Player,
        role: Role,
        request: &ClientMessage,
        scene: &mut Scene,
    ) -> Result<(), Refusal> {
        match (request, role) {
            (ClientMessage::Next, Role::Host) => self.open_round(scene),
            (ClientMessage::Close, Role::Host) => self.close_round(scene),
            (&ClientMessage::Guess { round, value }, Role::Player) => {
                let value = Guess::new(value)?;
                self.rules.pick(player, round, value)?;
                scene.send(player.id, &ServerMessage::Guessed { round: self.rules.round(), value });
                self.count_answers(scene);
                Ok(())
            }
            (ClientMessage::Next | ClientMessage::Close, _) => {
                Err(Code::NotPlaying.because("Only the host opens and closes rounds."))
            }
            (ClientMessage::Guess { .. }, _) => {
                Err(Code::NotPlaying.because("Only students pick."))
            }
            _ => Err(not_for_this_game()),
        }
    }

    fn deadline(&self) -> Option<Instant> {
        self.progress_is_owed.then_some(self.progress_allowed_at)
    }

    fn expire(&mut self, scene: &mut Scene) {
        self.report_progress(scene);
    }

    fn saved(&mut self, saved: bool, scene: &mut Scene) {
        if let Some(result) =
            self.last_result.clone().filter(|_| self.outcome != Outcome::Abandoned)
        {
            self.trend.push(result.summary);
            scene.broadcast(&ServerMessage::ClassResult { result, saved });
        }
        if self.outcome != Outcome::Running {
            let (game, reason, rounds) = (self.start.id, self.outcome, Some(self.trend.clone()));
            scene.broadcast(&ServerMessage::GameOver { game, winner: None, reason, saved, rounds });
            scene.clear();
        }
    }

    fn record(&self, ending: Ending, now: Instant) -> Option<GameRecord> {
        (self.outcome == Outcome::Running).then(|| {
            let play = Play::Class {
                host: self.host.clone(),
                fraction: self.fraction,
                rounds: self.closed_rounds.clone(),
            };
            self.start.record(Some(self.name.clone()), Vec::new(), play, ending, now)
        })
    }

    fn is_resumable(&self) -> bool {
        true
    }

    fn show(&mut self, player: PlayerId, role: Role, scene: &mut Scene) {
        let is_host = role == Role::Host;
        let table = ClassTable {
            name: self.name.clone(),
            role,
            game: self.start.id,
            host: self.host.clone(),
            players: self.students,
            rounds: self.rules.rounds(),
            fraction: self.fraction,
            round: self.rules.round(),
            open: self.rules.is_open(),
            ms_left: None,
            guess: self.rules.guess_of(player),
            last_result: self.last_result.clone(),
            trend: self.trend.clone(),
            students: if is_host {
                scene.seated(Role::Player).cloned().collect()
            } else {
                Vec::new()
            },
        };
        scene.send(player, &ServerMessage::Table(TableView::Class(table)));
        if is_host && self.rules.is_open() {
            self.report_progress(scene);
        }
    }

    /// A host whose laptop sleeps goes silent, so silence keeps a host's seat too.
    fn grace(&self, role: Role, parting: Parting, usual: Duration) -> Option<Duration> {
        match (role, parting) {
            (Role::Host, Parting::Broken | Parting::Dropped) => Some(HOST_GRACE),
            (_, Parting::Broken) => Some(usual),
            _ => None,
        }
    }

    fn class_id(&self) -> Option<GameId> {
        Some(self.start.id)
    }
}

use super::{Guess, Pick, Rule, STALEMATE_ROUNDS, STALEMATE_WARNING, Score};
use crate::limits::STARTING_POINTS;
use crate::{Ending, Outcome, Player, PlayerId, Refusal};
use serde::{Deserialize, Serialize};

/// A started game. One round is open until there is an [`ending`](Game::ending); the caller
/// closes it when [all have picked](Game::all_picked) or its time is up.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    seats: Vec<Seat>,
    round: u32,
    /// How many were in when this round opened. The zero rule looks at this, so that a third
    /// player cannot spring it on the others by leaving.
    opened_with: usize,
    stalled: u32,
    ending: Option<Ending>,
}

#[derive(Clone, Debug, PartialEq)]
struct Seat {
    player: Player,
    points: u8,
    guess: Option<Guess>,
    /// Went while they still had points.
    left: bool,
}

/// The special rules that threaten in the open round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Warnings {
    /// 0 against a higher pick would lose the game.
    pub zero_rule: bool,
    /// After how many more rounds without a lost point the game ends, once that is near.
    pub stalemate_in: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RoundResult {
    pub round: u32,
    pub average: Option<f64>,
    pub target: Option<f64>,
    /// Those who were in the round.
    pub players: Vec<Placing>,
    /// Everyone who is out so far, whether on points or by leaving.
    pub out: Vec<Player>,
    /// Those of them who lost their points.
    pub eliminated: Vec<Player>,
    /// Rounds in a row in which nobody lost a point.
    pub stalled: u32,
}

impl RoundResult {
    pub(crate) fn players_mut(&mut self) -> impl Iterator<Item = &mut Player> {
        let in_round = self.players.iter_mut().map(|placing| &mut placing.player);
        in_round.chain(&mut self.out).chain(&mut self.eliminated)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Placing {
    pub player: Player,
    pub guess: Option<Guess>,
    pub points: u8,
    pub outcome: Verdict,
    pub eliminated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Winner,
    Loser,
}

impl Game {
    pub fn new(players: impl IntoIterator<Item = Player>) -> Self {
        let seat = |player| Seat { player, points: STARTING_POINTS, guess: None, left: false };
        let seats: Vec<_> = players.into_iter().map(seat).collect();
        Self { opened_with: seats.len(), seats, round: 1, stalled: 0, ending: None }
    }

    pub fn round(&self) -> u32 {
        self.round
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    pub fn warnings(&self) -> Warnings {
        let is_stalling = self.stalled >= STALEMATE_WARNING;
        Warnings {
            zero_rule: self.opened_with == 2,
            stalemate_in: is_stalling.then(|| STALEMATE_ROUNDS - self.stalled),
        }
    }

    /// Everyone who started, with their points now.
    pub fn standings(&self) -> impl Iterator<Item = (&Player, u8)> {
        self.seats.iter().map(|seat| (&seat.player, seat.points))
    }

    /// The picks of the open round. They are secret: show each player only their own.
    pub fn picks(&self) -> impl Iterator<Item = Pick> {
        self.still_in()
            .filter_map(|seat| Some(Pick { player: seat.player.clone(), guess: seat.guess? }))
    }

    pub fn all_picked(&self) -> bool {
        self.still_in().all(|seat| seat.guess.is_some())
    }

    /// A refused pick changes nothing.
    pub fn pick(&mut self, player: PlayerId, round: i64, guess: Guess) -> Result<(), Refusal> {
        let open = self.ending.is_none() && round == i64::from(self.round);
        let Some(seat) = self.seat_of(player) else {
            return Err(Refusal::OnlyWatching);
        };
        if !open {
            return Err(Refusal::RoundNotOpen { round });
        }
        if let Some(earlier) = seat.guess {
            return Err(Refusal::AlreadyPicked { pick: earlier });
        }
        seat.guess = Some(guess);
        Ok(())
    }

    /// Puts a player out and discards their pick. Says whether they were still in.
    pub fn leave(&mut self, player: PlayerId) -> bool {
        let running = self.ending.is_none();
        let Some(seat) = self.seat_of(player).filter(|_| running) else { return false };
        seat.points = 0;
        seat.guess = None;
        seat.left = true;
        if self.still_in().count() == 1 {
            self.end(Outcome::Abandoned);
        }
        true
    }

    /// Scores the open round, then opens the next or ends the game.
    pub fn close_round(&mut self) -> RoundResult {
        let guesses: Vec<_> = self.still_in().filter_map(|seat| seat.guess).collect();
        let score = Score::of(guesses.iter().copied(), Rule::CLASSIC);
        let zero_rule = self.warnings().zero_rule
            && matches!(guesses[..], [a, b] if (a.millionths() == 0) != (b.millionths() == 0));

        let mut players = Vec::new();
        for seat in self.seats.iter_mut().filter(|seat| seat.points > 0) {
            let guess = seat.guess.take();
            let cost = match (guess, score) {
                (Some(guess), _) if zero_rule && guess.millionths() == 0 => seat.points,
                (Some(guess), Some(score)) if zero_rule || score.wins(guess) => 0,
                _ => 1,
            };
            seat.points -= cost;
            players.push(Placing {
                player: seat.player.clone(),
                guess,
                points: seat.points,
                outcome: if cost == 0 { Verdict::Winner } else { Verdict::Loser },
                eliminated: seat.points == 0,
            });
        }
        let all_won = players.iter().all(|placing| placing.outcome == Verdict::Winner);
        self.stalled = if all_won { self.stalled + 1 } else { 0 };

        let out = self.seats.iter().filter(|seat| seat.points == 0);
        let result = RoundResult {
            round: self.round,
            average: score.map(Score::average),
            target: score.map(Score::target),
            players,
            out: out.clone().map(|seat| seat.player.clone()).collect(),
            eliminated: out.filter(|seat| !seat.left).map(|seat| seat.player.clone()).collect(),
            stalled: self.stalled,
        };
        match self.still_in().count() {
            0 => self.end(Outcome::AllOut),
            1 if zero_rule => self.end(Outcome::ZeroRule),
            1 => self.end(Outcome::Win),
            _ if self.stalled == STALEMATE_ROUNDS => self.end(Outcome::Stalemate),
            count => {
                self.round += 1;
                self.opened_with = count;
            }
        }
        result
    }

    /// However a game ends, its winner is whoever alone has the most points.
    fn end(&mut self, outcome: Outcome) {
        let most = self.still_in().map(|seat| seat.points).max();
        let leaders: Vec<_> = self.still_in().filter(|seat| Some(seat.points) == most).collect();
        let winner = if let [leader] = leaders[..] { Some(leader.player.clone()) } else { None };
        self.ending = Some(Ending { outcome, winner });
    }

    fn still_in(&self) -> impl Iterator<Item = &Seat> {
        self.seats.iter().filter(|seat| seat.points > 0)
    }

    fn seat_of(&mut self, player: PlayerId) -> Option<&mut Seat> {
        self.seats.iter_mut().find(|seat| seat.player.id == player && seat.points > 0)
    }
}

use super::{
    Answer, ClosedRound, MAX_EVER_JOINED, MAX_STUDENTS, Member, OpenRound, Options, Plan, Snapshot,
    Status,
};
use crate::twothirds::{Guess, Pick, Rule, round_is_not_open};
use crate::{Code, Player, PlayerId, Refusal};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::net::IpAddr;
use std::sync::Arc;

/// A running class. Whatever it refuses changes nothing.
#[derive(Clone, Debug)]
pub struct Game {
    plan: Plan,
    pub options: Options,
    rule: Rule,
    members: BTreeMap<PlayerId, Member>,
    closed: Vec<Arc<ClosedRound>>,
    open: Option<OpenRound>,
    // The rest follows from the above, and saves a pass over the class for each request.
    student_count: usize,
    /// The students who have yet to pick in the open round.
    awaited: BTreeSet<PlayerId>,
    /// Who last joined with each answer, by its key.
    answers: HashMap<String, PlayerId>,
}

impl Game {
    pub fn new(plan: Plan, rule: Rule) -> Self {
        let options = Options::default();
        Self::restore(Snapshot { plan, options, rule, members: vec![], closed: vec![], open: None })
    }

    pub fn restore(snapshot: Snapshot) -> Self {
        let Snapshot { plan, options, rule, members, closed, open } = snapshot;
        let mut game = Self {
            plan,
            options,
            rule,
            members: BTreeMap::new(),
            closed,
            open,
            student_count: 0,
            awaited: BTreeSet::new(),
            answers: HashMap::new(),
        };
        for member in members {
            game.update(member);
        }
        game
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            plan: self.plan.clone(),
            options: self.options,
            rule: self.rule,
            members: self.members.values().cloned().collect(),
            closed: self.closed.clone(),
            open: self.open.clone(),
        }
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn closed_rounds(&self) -> &[Arc<ClosedRound>] {
        &self.closed
    }

    /// The open round or the last closed one; 0 before the first.
    pub fn round(&self) -> u32 {
        self.closed.len() as u32 + u32::from(self.is_open())
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn is_over(&self) -> bool {
        self.closed.len() as u32 >= self.plan.last_round()
    }

    pub fn has_had_a_student(&self) -> bool {
        !self.members.is_empty()
    }

    pub fn is_student(&self, id: PlayerId) -> bool {
        self.members.get(&id).is_some_and(|member| member.status == Status::In)
    }

    /// How many are in, present or away.
    pub fn student_count(&self) -> usize {
        self.student_count
    }

    pub fn students(&self) -> impl Iterator<Item = &Member> {
        self.members.values().filter(|member| member.status == Status::In)
    }

    /// The students, and those who picked in the open round and then left. Their picks stand, so
    /// each keeps a place until it closes.
    pub fn places(&self) -> impl Iterator<Item = &Member> {
        self.members.values().filter(|member| self.has_place(member))
    }

    pub fn place_count(&self) -> usize {
        if self.is_open() { self.answered() + self.awaited.len() } else { self.student_count }
    }

    pub fn takes_newcomers(&self) -> bool {
        !self.options.locked
            && self.place_count() < MAX_STUDENTS
            && self.members.len() < MAX_EVER_JOINED
    }

    pub fn answered(&self) -> usize {
        self.open.as_ref().map_or(0, |round| round.picks.len())
    }

    /// A student's pick in the open round.
    pub fn guess_of(&self, student: PlayerId) -> Option<Guess> {
        self.open.as_ref()?.picks.get(&student).copied()
    }

    /// Whether the open round needs nothing more, not even the host.
    pub fn all_picked(&self) -> bool {
        self.open.as_ref().is_some_and(|round| !round.waits_for_host) && self.awaited.is_empty()
    }

    /// One who comes back need not give their answer again.
    pub fn join(
        &mut self,
        player: &Player,
        answer: Option<Answer>,
        address: Option<IpAddr>,
    ) -> Result<Member, Refusal> {
        self.check_room(self.members.get(&player.id))?;
        let answer = answer.filter(Answer::is_given).or(self.answer_of(player.id).cloned());
        let answer = self.check_answer(player.id, answer)?;
        let member = Member { player: player.clone(), status: Status::In, answer, address };
        self.update(member.clone());
        Ok(member)
    }

    pub fn answer_of(&self, student: PlayerId) -> Option<&Answer> {
        self.members.get(&student)?.answer.as_ref()
    }

    pub fn correct_answer(&mut self, student: PlayerId, answer: Answer) -> Result<Member, Refusal> {
        let answer = self.check_answer(student, Some(answer).filter(Answer::is_given))?;
        let member = self
            .student(student)
            .ok_or_else(|| Code::NotPlaying.because("Only students answer."))?;
        let member = Member { answer, ..member.clone() };
        self.update(member.clone());
        Ok(member)
    }

    /// Their pick in the open round stands.
    pub fn leave(&mut self, student: PlayerId) -> Option<Member> {
        let member = Member { status: Status::Left, ..self.student(student)?.clone() };
        self.update(member.clone());
        Some(member)
    }

    /// Takes a member out for good, with their pick in the open round.
    pub fn remove(&mut self, student: PlayerId) -> Option<Member> {
        let member =
            self.members.get(&student).filter(|member| member.status != Status::Removed)?;
        let member = Member { status: Status::Removed, ..member.clone() };
        if let Some(round) = &mut self.open {
            round.picks.remove(&student);
        }
        self.update(member.clone());
        Some(member)
    }

    pub fn open_round(&mut self, rule: Rule) -> Result<(), Refusal> {
        if self.is_open() {
            return Err(Code::WrongRound.because(format!("Round {} is still open.", self.round())));
        }
        if self.is_over() {
            return Err(Code::WrongRound.because("The class has played all its rounds."));
        }
        self.rule = rule;
        self.awaited = self.students().map(|member| member.player.id).collect();
        self.open =
            Some(OpenRound { picks: BTreeMap::new(), waits_for_host: self.awaited.is_empty() });
        Ok(())
    }

    pub fn pick(&mut self, student: PlayerId, round: i64, guess: Guess) -> Result<(), Refusal> {
        let is_latest = round == i64::from(self.round());
        let Some(open) = self.open.as_mut().filter(|_| is_latest) else {
            return Err(round_is_not_open(round));
        };
        if let Some(earlier) = open.picks.get(&student) {
            return Err(earlier.refuse_second_pick());
        }
        if !self.awaited.remove(&student) {
            return Err(Code::NotPlaying.because("Only students pick."));
        }
        open.picks.insert(student, guess);
        Ok(())
    }

    pub fn close_round(&mut self) -> Result<Arc<ClosedRound>, Refusal> {
        let Some(open) = self.open.take() else {
            return Err(Code::WrongRound.because("No round is open."));
        };
        let mut picks = Vec::with_capacity(open.picks.len());
        for (student, guess) in open.picks {
            if let Some(member) = self.members.get(&student) {
                picks.push(Pick { player: member.player.clone(), guess });
            }
        }
        let previous = self.closed.last().map(Arc::as_ref);
        let round = Arc::new(ClosedRound::new(previous, self.rule, picks));
        self.closed.push(round.clone());
        self.awaited.clear();
        Ok(round)
    }

    fn student(&self, id: PlayerId) -> Option<&Member> {
        self.members.get(&id).filter(|member| member.status == Status::In)
    }

    fn has_place(&self, member: &Member) -> bool {
        member.status == Status::In || self.guess_of(member.player.id).is_some()
    }

    fn check_room(&self, earlier: Option<&Member>) -> Result<(), Refusal> {
        let has_room = match earlier {
            Some(member) if member.status == Status::Removed => {
                return Err(Code::Removed.because("The host has removed you from this class."));
            }
            Some(member) => self.has_place(member) || self.place_count() < MAX_STUDENTS,
            None if self.options.locked => {
                return Err(Code::GameLocked.because("The host has locked the class."));
            }
            None => self.takes_newcomers(),
        };
        if !has_room {
            let why = format!("The class is full: it takes {MAX_STUDENTS} students.");
            return Err(Code::GameLocked.because(why));
        }
        Ok(())
    }

    /// Gives the answer to keep, which is none if the host asks nothing.
    fn check_answer(
        &self,
        student: PlayerId,
        answer: Option<Answer>,
    ) -> Result<Option<Answer>, Refusal> {
        let Some(question) = &self.plan.ask else { return Ok(None) };
        let asking = |refusal| Refusal { question: Some(question.clone()), ..refusal };
        let Some(answer) = answer else {
            return Err(asking(Code::AnswerRequired.because(format!("The host asks: {question}"))));
        };
        let holder = self.answers.get(&answer.key()).and_then(|holder| self.members.get(holder));
        if let Some(holder) = holder
            && holder.player.id != student
            && self.has_place(holder)
        {
            return Err(asking(Code::AnswerTaken.because(format!(
                "{} has a seat with that answer. If that was you, ask the host to remove it.",
                holder.player
            ))));
        }
        Ok(Some(answer))
    }

    /// The one place where membership changes.
    fn update(&mut self, member: Member) {
        let id = member.player.id;
        let is_in = member.status == Status::In;
        if is_in && self.is_open() && self.guess_of(id).is_none() {
            self.awaited.insert(id);
        } else {
            self.awaited.remove(&id);
        }
        let old_key = self.answer_of(id).map(Answer::key);
        if let Some(key) = old_key.filter(|key| self.answers.get(key) == Some(&id)) {
            self.answers.remove(&key);
        }
        if let Some(answer) = member.answer.as_ref().filter(|_| self.has_place(&member)) {
            self.answers.insert(answer.key(), id);
        }
        let before = self.members.insert(id, member);
        self.student_count += usize::from(is_in);
        self.student_count -= usize::from(before.is_some_and(|old| old.status == Status::In));
    }
}

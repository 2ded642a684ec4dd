//! The queries that read classes.

use super::Reader;
use super::reader::{optional_text, text};
use super::stored::{self, StoredPlayer, Word};
use anyhow::{Context, Result};
use core_rules::class::{Answer, Class, ClassSummary, Header, Member, Reason, Stored};
use core_rules::twothirds::Guess;
use core_rules::wire::Page;
use core_rules::{GameId, GameName, Nickname, PlayerId, Role, fold};
use rusqlite::Row;
use std::collections::{BTreeMap, HashSet};

const CLASSES_PER_PAGE: usize = 100;
const SELECT_HEADERS: &str = "SELECT id, name, started_ms, duration_ms, outcome, play FROM games";
const MEMBER_COLUMNS: &str =
    "player, nickname, bot, role, status, answer, in_group, network, strategy";
const HAS_MEMBER: &str = "id IN (SELECT game FROM members WHERE player = ?1 AND role = ?2
                                 AND status != 'removed' AND nickname IS NOT NULL)";

type StudentsByClass = BTreeMap<GameId, Vec<PlayerId>>;

/// Which classes are meant.
#[derive(Clone, Copy)]
pub enum Whose {
    /// Those in which a player has this role.
    Member(PlayerId, Role),
    Anyones,
}

/// A class that someone has joined as a student.
pub struct Membership {
    pub class: Header,
    pub answer: Option<Answer>,
}

impl Reader {
    /// Reads all its parts as of one moment, since a server may be changing them.
    pub fn class(&self, id: GameId) -> Result<Option<Class>> {
        let _one_moment = self.db.unchecked_transaction()?;
        let Some(header) = self.header(id)? else { return Ok(None) };
        let query = format!("SELECT {MEMBER_COLUMNS} FROM members WHERE game = ?");
        let members = self.rows(&query, [id.0], read_member)?;

        let mut picks = vec![Vec::new(); header.rounds.len()];
        self.rows("SELECT round, player, millionths FROM picks WHERE game = ?", [id.0], |row| {
            let round = picks.get_mut(row.get::<_, usize>(0)?.wrapping_sub(1));
            let guess = Guess::from_millionths(row.get(2)?).context("a pick is out of range")?;
            round.context("a pick has no round")?.push((PlayerId(row.get(1)?), guess));
            Ok(())
        })?;
        let picks = picks.into_iter().map(BTreeMap::from_iter).collect();

        let (mut reasons, mut list) = (Vec::new(), Vec::new());
        if header.plan.reasons {
            let query = "SELECT round, player, text, shown FROM reasons WHERE game = ?";
            reasons = self.rows(query, [id.0], |row| {
                let reason = Reason { text: text(row, 2)?.into(), shown: row.get(3)? };
                Ok(((row.get(0)?, PlayerId(row.get(1)?)), reason))
            })?;
        }
        if header.plan.ask.is_some() {
            let query = "SELECT answer FROM class_lists WHERE game = ?";
            list = self.rows(query, [id.0], |row| Ok(row.get(0)?))?;
        }
        let (reasons, list) = (reasons.into_iter().collect(), list.into_iter().collect());
        Ok(Some(Stored { header, members, picks, reasons, list }.into()))
    }

    pub fn header(&self, id: GameId) -> Result<Option<Header>> {
        // SQLite's integers are signed, so a larger ID is on no record.
        let Ok(id) = i64::try_from(id.0) else { return Ok(None) };
        let query = format!("{SELECT_HEADERS} WHERE id = ? AND kind = 'class'");
        Ok(self.rows(&query, [id], read_header)?.pop())
    }

    /// Each with how many students are in it.
    pub fn running_classes(&self) -> Result<Vec<(GameId, usize)>> {
        let query = "SELECT id, (SELECT count(*) FROM members
                                 WHERE game = id AND role = 'student' AND status = 'in')
                     FROM games WHERE finished IS NULL ORDER BY id";
        self.rows(query, [], |row| Ok((GameId(row.get(0)?), row.get(1)?)))
    }

    pub fn role_in(&self, class: GameId, player: PlayerId) -> Result<Option<Role>> {
        let query = "SELECT role FROM members WHERE game = ? AND player = ?";
        Ok(self.rows(query, (class.0, player.0), |row| Word::read(text(row, 0)?))?.pop())
    }

    /// Newest first, and without any that cannot be read.
    pub fn memberships(&self, student: PlayerId) -> Result<Vec<Membership>> {
        let query = "SELECT id, name, started_ms, duration_ms, outcome, play, answer
                     FROM members JOIN games ON id = game
                     WHERE player = ? AND role = 'student' ORDER BY game DESC";
        let rows = self.rows(query, [student.0], |row| {
            let answer = optional_text(row, 6)?.map(Answer::accepted_earlier);
            Ok(read_header(row).ok().map(|class| Membership { class, answer }))
        })?;
        Ok(rows.into_iter().flatten().collect())
    }

    /// Those with `search` in their name: running ones first, then the newest. Any that cannot be
    /// read are left out.
    pub fn classes(
        &self,
        whose: Whose,
        search: &str,
        offset: Option<usize>,
    ) -> Result<(Page, Vec<ClassSummary>)> {
        let search = fold(search.trim());
        let mut found = self.class_names(whose)?;
        found.retain(|(_, name)| fold(name).contains(&search));
        let (page, found) = Page::of(found, offset, CLASSES_PER_PAGE);
        let count = "SELECT count(*) FROM members
                     WHERE game = ? AND role = 'student' AND status != 'replaced'";
        let mut count = self.db.prepare_cached(count)?;
        let mut classes = Vec::new();
        for header in found.into_iter().filter_map(|(id, _)| self.header(id).ok()?) {
            let students = count.query_row([header.id.0], |row| row.get(0))?;
            classes.push(ClassSummary::new(&header, students));
        }
        Ok((page, classes))
    }

    /// Where these students are on record: under their ticket, or under another with the same
    /// nickname and answer. The answer alone would not do, as two classes may each have a number 17.
    /// Also gives their answers. A class that only has one on its list comes with no students.
    pub fn find_students(
        &self,
        whose: Whose,
        students: &[PlayerId],
    ) -> Result<(StudentsByClass, Vec<Answer>)> {
        let query = "SELECT player, nickname, answer FROM members
                     WHERE game = ? AND role = 'student' AND nickname IS NOT NULL";
        let mut all = Vec::new();
        let classes = self.class_names(whose)?;
        for &(game, _) in &classes {
            all.extend(self.rows(query, [game.0], |row| {
                let nickname = Nickname::accepted_earlier(text(row, 1)?)?.key();
                let answer = optional_text(row, 2)?.map(|it| Answer::accepted_earlier(it).key());
                Ok((game, PlayerId(row.get(0)?), answer.map(|answer| (nickname, answer))))
            })?);
        }
        let named = all.iter().filter(|(_, player, _)| students.contains(player));
        let people: HashSet<_> = named.filter_map(|(_, _, person)| person.as_ref()).collect();
        let mut found: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (game, player, person) in &all {
            if students.contains(player) || person.as_ref().is_some_and(|it| people.contains(it)) {
                found.entry(*game).or_default().push(*player);
            }
        }
        let mut is_listed =
            self.db.prepare("SELECT 1 FROM class_lists WHERE game = ? AND answer = ?")?;
        for (game, _) in classes {
            for (_, answer) in &people {
                if is_listed.exists((game.0, answer))? {
                    found.entry(game).or_default();
                }
            }
        }
        Ok((found, people.iter().map(|(_, answer)| Answer::accepted_earlier(answer)).collect()))
    }

    /// The students of every class who pass a test, but for those who have been erased.
    pub fn students_where(
        &self,
        test: impl Fn(GameId, &Member) -> bool,
    ) -> Result<Vec<(GameId, Member)>> {
        let query = format!(
            "SELECT {MEMBER_COLUMNS}, game FROM members
             WHERE role = 'student' AND nickname IS NOT NULL ORDER BY game, player"
        );
        let mut found = Vec::new();
        self.rows(&query, [], |row| {
            let student = (GameId(row.get("game")?), read_member(row)?);
            found.extend(test(student.0, &student.1).then_some(student));
            Ok(())
        })?;
        Ok(found)
    }

    fn class_names(&self, whose: Whose) -> Result<Vec<(GameId, String)>> {
        let select = |condition| {
            format!(
                "SELECT id, name FROM games WHERE {condition} ORDER BY finished NOTNULL, id DESC"
            )
        };
        let read = |row: &Row| Ok((GameId(row.get(0)?), row.get(1)?));
        match whose {
            Whose::Member(id, role) => self.rows(&select(HAS_MEMBER), (id.0, role.word()), read),
            Whose::Anyones => self.rows(&select("host IS NOT NULL"), [], read),
        }
    }
}

fn read_header(row: &Row) -> Result<Header> {
    let (plan, options, rounds, is_open, group_count) = stored::read_class(text(row, 5)?)?;
    Ok(Header {
        id: GameId(row.get(0)?),
        name: GameName::accepted_earlier(text(row, 1)?)?,
        started_ms: row.get(2)?,
        duration_ms: row.get(3)?,
        outcome: Word::read(text(row, 4)?)?,
        plan,
        options,
        rounds,
        is_open,
        group_count,
    })
}

fn read_member(row: &Row) -> Result<Member> {
    let nickname = optional_text(row, 1)?.map(Into::into);
    Ok(Member {
        player: StoredPlayer { id: row.get(0)?, nickname, bot: row.get(2)? }.read()?,
        role: Word::read(text(row, 3)?)?,
        status: Word::read(text(row, 4)?)?,
        answer: optional_text(row, 5)?.map(Answer::accepted_earlier),
        group: row.get::<_, Option<u16>>(6)?.map(Into::into),
        network: row.get(7)?,
        strategy: optional_text(row, 8)?.map(stored::read_strategy).transpose()?,
    })
}

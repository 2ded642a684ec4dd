//! Every operation of a class, in random order, and what must be true after each.

use super::*;
use core_rules::Outcome;
use core_rules::bot::Strategy;
use core_rules::class::{Answer, Edit, Member, Status, Stored};
use core_rules::export::{Format, class_file};
use rand::RngExt;
use rand::seq::IndexedRandom;
use std::collections::BTreeSet;

/// Few tickets and fewer answers, so that they meet often.
const TICKETS: u64 = 8;
const ANSWERS: [&str; 7] = ["1", "#01", "2", "3", "4", "5", ""];

/// What a database does with an edit.
fn store(stored: &mut Stored, edit: Edit) {
    match edit {
        Edit::Header(header) => stored.header = *header,
        Edit::Member(member) => {
            stored.members.retain(|old| old.player != member.player);
            stored.members.push(*member);
        }
        Edit::Pick { round, student, guess } => {
            stored.picks.resize(stored.picks.len().max(round as usize), Default::default());
            let picks = &mut stored.picks[round as usize - 1];
            picks.remove(&student);
            picks.extend(guess.map(|guess| (student, guess)));
        }
        Edit::Reason { round, student, reason } => {
            stored.reasons.remove(&(round, student));
            stored.reasons.extend(reason.map(|reason| ((round, student), reason)));
        }
        Edit::List(keys) => stored.list = BTreeSet::clone(&keys),
    }
}

/// As text, since players are equal whatever their nicknames.
fn all_that_can_be_seen(class: &Class) -> Vec<String> {
    let whole = (class.header(), class.list(), class.quotes(), class.debrief(None));
    let counts =
        (class.size(), class.open_pick_count(), class.awaited_count(), class.is_complete());
    let csv = String::from_utf8(class_file(class, Format::Csv).unwrap()).unwrap();
    let member = |member: &Member| {
        let (id, round) = (member.player.id, class.header().round());
        let now = (class.is_awaited(id), class.open_pick(id), class.reason(round, id));
        let last = class.closed_rounds().last().map(|last| class.result(last, Some(id), true));
        let last = last.map(|last| (last.summary, last.place, last.levels, last.winners));
        format!("{member:?} {now:?} {last:?}")
    };
    class.members().map(member).chain([format!("{whole:?}"), format!("{counts:?}"), csv]).collect()
}

/// Every closed round's figures, with nobody named.
fn results(class: &Class) -> impl PartialEq + std::fmt::Debug + use<> {
    let mut debrief = class.debrief(None);
    debrief.rounds.iter_mut().for_each(|round| round.winners.clear());
    let rounds = class.closed_rounds().iter();
    let picks = rounds.flat_map(|round| round.picks().iter().map(|it| (*it, round.wins(it))));
    (debrief, Vec::from_iter(picks), class.open_pick_count())
}

fn erase(class: &mut Class, student: PlayerId) {
    let before = results(class);
    for id in class.erase(&[student]) {
        let member = class.member(id).unwrap();
        assert!(member.player.nickname.is_none() && member.answer.is_none());
        assert!((1..=class.header().round()).all(|round| class.reason(round, id).is_none()));
    }
    assert_eq!(results(class), before);
    assert_eq!(results(&class.without_names()), before);
}

fn step(class: &mut Class, now_ms: i64, rng: &mut SmallRng) -> Result<(), Refusal> {
    let id = PlayerId(rng.random_range(0..=TICKETS));
    let answer: Answer = ANSWERS.choose(rng).unwrap().parse()?;
    let (round, yes) = (class.header().round(), rng.random_bool(0.5));
    let earlier_round = rng.random_range(0..=round);
    match rng.random_range(0..100) {
        0..25 => _ = class.join(&player(id.0), Some(answer), Some(1), |_| yes)?,
        25..55 => class.pick(id, round.into(), guess(rng.random_range(0..4)), now_ms)?,
        55..62 => class.open_round(rule(1 + i64::from(yes), 3, Statistic::Mean), rng)?,
        62..66 => class.close_round(now_ms, rng)?,
        66..69 => class.reopen()?,
        69 => class.take_back()?,
        70..73 => _ = class.leave(id),
        73..78 => _ = class.remove(id),
        78..86 => _ = class.restore(id),
        86..90 => class.give_reason(id, earlier_round, answer.as_str())?,
        90..92 => {
            let text = class.reason(earlier_round, id).map(|reason| reason.text.to_string());
            class.quote(earlier_round, id, &text.unwrap_or_default(), true)?;
        }
        92..94 => {
            let mut options = class.header().options.clone();
            (options.locked, options.names) = (rng.random_ratio(1, 4), yes);
            class.configure(options);
        }
        94 => class.set_list(&[answer, "2".parse()?, "3".parse()?][..usize::from(yes) * 3])?,
        95 => class.set_date(now_ms + rng.random_range(-5..20), now_ms)?,
        96 => erase(class, id),
        97 => class.add_host(player(TICKETS))?,
        98 => {
            class.check_room(1)?;
            let bot = Player { bot: true, ..player(100 + now_ms as u64) };
            class.add_computer_student(bot, Strategy::Adaptive);
        }
        _ => class.end(Outcome::Abandoned, now_ms, rng),
    }
    Ok(())
}

#[track_caller]
fn assert_one_student_and_one_pick_to_an_answer(class: &Class, place: &str) {
    for answer in ANSWERS.map(|answer| answer.parse::<Answer>().unwrap().key()) {
        let holds = |it: &&Member| it.answer.as_ref().is_some_and(|own| own.key() == answer);
        let holders = class.students().filter(holds).filter(|it| it.status != Status::Removed);
        assert!(holders.clone().filter(|it| it.is_in()).count() <= 1, "{place}");
        for round in 1..=class.header().round() {
            let picks = holders.clone().filter_map(|it| class.pick_in(round, it.player.id));
            assert!(picks.count() <= 1, "{place}: round {round}, answer {answer}");
        }
    }
}

#[test]
fn a_class_is_what_its_edits_add_up_to_whatever_is_done_to_it() {
    for seed in 0..200 {
        let rng = &mut SmallRng::seed_from_u64(seed);
        let fields = json!({
            "ask": rng.random_ratio(4, 5).then_some("Number"),
            "group_size": rng.random_bool(0.5).then_some(2),
            "until_ms": rng.random_ratio(1, 4).then_some(30),
            "rounds": rng.random_ratio(1, 4).then_some(3),
            "decimals": true,
            "reasons": true,
        });
        let mut class = class(fields, 3);
        let (members, picks, reasons, list) = Default::default();
        let mut stored = Stored { header: class.header().clone(), members, picks, reasons, list };
        class.take_edits().into_iter().for_each(|edit| store(&mut stored, edit));

        for now_ms in 0..120 {
            let place = format!("seed {seed}, step {now_ms}");
            let outcome = step(&mut class, now_ms, rng);
            let edits = class.take_edits();
            assert!(outcome.is_ok() || edits.is_empty(), "{place}: {outcome:?} left {edits:?}");
            edits.into_iter().for_each(|edit| store(&mut stored, edit));

            let rebuilt = all_that_can_be_seen(&Class::from(stored.clone()));
            let live = all_that_can_be_seen(&class);
            assert_eq!(live.len(), rebuilt.len(), "{place}");
            live.iter()
                .zip(&rebuilt)
                .for_each(|(live, rebuilt)| assert_eq!(live, rebuilt, "{place}"));
            assert_one_student_and_one_pick_to_an_answer(&class, &place);

            let header = class.header();
            assert!(
                header.is_running() || class.members().all(|it| it.network.is_none()),
                "{place}"
            );
            let picks = class.closed_rounds().iter().flat_map(|round| round.picks());
            let is_grouped = header.plan.group_size.is_some();
            assert!(picks.into_iter().all(|pick| pick.group.is_some() == is_grouped), "{place}");
        }
    }
}

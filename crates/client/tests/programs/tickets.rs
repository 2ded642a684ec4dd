use crate::support::*;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

fn file(user: &User) -> PathBuf {
    user.config().join("tickets.jsonl")
}

fn mode(path: PathBuf) -> u32 {
    path.metadata().unwrap().permissions().mode() & 0o777
}

fn ticket_of(player: &Program) -> String {
    player.transcript().split("Your ticket: ").nth(1).unwrap().lines().next().unwrap().into()
}

#[test]
fn a_ticket_is_saved_privately_and_used_again() {
    let fixture = Fixture::new();
    let mut first = fixture.player("alice");
    assert!(fixture.player("bob").transcript().contains("Your player ID is 2."));
    assert_eq!([fixture.user.config(), file(&fixture.user)].map(mode), [0o700, 0o600]);
    let mut again = fixture.run("gameclient twothirds");
    again.reply("Nickname", "ALICE");
    assert!(!again.see("as alice. Your player ID is 1.").contains("Your ticket"));
    assert!(first.exits(0).contains("another connection"));
}

#[test]
fn a_ticket_can_be_pasted_or_given_and_counts_tictactoe_wins() {
    let fixture = Fixture::new();
    let ticket = ticket_of(&fixture.player("alice"));
    let elsewhere = User::new();
    let run =
        |words: &str| elsewhere.run(&format!("gameclient {words} --server {}", fixture.address));
    let mut options = [format!("--ticket {ticket}"), String::new()].into_iter();
    o_wins(&mut pair(|| run(&options.next().unwrap())));
    let mut pasted = run("twothirds");
    pasted.reply("Nickname", &format!("  {ticket} "));
    pasted.see("Tic-tac-toe leaderboard\n  1. alice  won 1 game");
}

#[test]
fn an_unknown_ticket_has_a_way_on_and_no_saved_one_is_lost() {
    let fixture = Fixture::new();
    let secret = ticket_of(&fixture.player("alice")).split_off(8);
    let damaged =
        fs::read_to_string(file(&fixture.user)).unwrap().replace(&secret, &"0".repeat(32))
            + "{\"torn";
    fs::write(file(&fixture.user), &damaged).unwrap();
    let mut player = fixture.run("gameclient twothirds --name alice");
    player.reply("This server does not know that ticket.", "alice");
    player.see(LOBBY_PROMPT);
    assert!(fs::read_to_string(file(&fixture.user)).unwrap().starts_with(&damaged));
    assert!(fixture.player("alice").transcript().contains("Your player ID is 2."));
    assert!(fixture.player("bob").transcript().starts_with("Line 3 of "));
}

#[test]
fn a_ticket_follows_its_servers_key_to_any_address_and_nothing_is_readable_on_the_way() {
    let fixture = Fixture::new();
    let secret = ticket_of(&fixture.player("alice")).split_off(8);
    let cable = Cable::to(&fixture.address);
    let mut player = cable.run(&fixture.user, "twothirds --name alice");
    player.reply("Your player ID is 1.", "say in confidence");
    player.see("[alice] in confidence");
    let carried = cable.carried();
    assert!(carried.contains("greeting"));
    assert!(!["alice", "confidence", &secret].iter().any(|text| carried.contains(text)));
}

#[test]
fn a_machine_with_the_servers_id_and_another_key_gets_nothing() {
    let fixture = Fixture::new();
    let ticket = ticket_of(&fixture.player("alice"));
    let impostor = Cable::decrypting(&fixture.address);
    for words in ["twothirds --name alice", "--name bob", &format!("--ticket {ticket}"), ""] {
        assert!(impostor.run(&fixture.user, words).exits(1).contains("does not have its key"));
    }
    assert_eq!(impostor.carried(), "");
}

#[test]
fn a_saved_ticket_goes_to_no_other_server_even_when_it_is_typed() {
    let fixture = Fixture::new();
    let ticket = ticket_of(&fixture.player("alice"));
    let other = Fixture::new();
    let cable = Cable::decrypting(&other.address);
    let mut player = cable.run(&fixture.user, &format!("twothirds --ticket {ticket}"));
    player.reply("saved here for another server", &ticket);
    player.reply("saved here for another server", "alice");
    player.see(LOBBY_PROMPT);
    let carried = cable.carried();
    assert!(carried.contains("hello") && !carried.contains(&ticket));
}

#[test]
fn a_reconnection_goes_only_to_the_same_key_and_waits_for_it() {
    let fixture = Fixture::new();
    let mut host = fixture.host("");
    let cable = Cable::to(&fixture.address);
    let mut student = cable.run(&fixture.user, "twothirds --name s --join c");
    host.see("s joined");
    let mut bot = fixture.user.run(&format!("gamebot --join c --server {}", cable.address));
    host.reply("bot1 (bot) joined", "lock");
    student.see("You are in the class");
    cable.pull();
    cable.carried();
    cable.set_key(Some(Key::new()));
    cable.plug_in();
    student.see("another server has taken the place");
    bot.see("another server has taken the place");
    assert_eq!(cable.carried(), "");
    cable.set_key(None);
    host.enter("next");
    student.reply(PICK_PROMPT, "5");
    host.see("2 picks");
}

#[test]
fn a_released_ticket_is_bound_to_the_key_and_its_folder_made_private() {
    let fixture = Fixture::new();
    drop(fixture.player("alice"));
    let saved = fs::read_to_string(file(&fixture.user)).unwrap();
    let (released, key) = saved.split_once(",\"key\"").unwrap();
    let note = fixture.user.config().join("class-x-1.json");
    fs::write(file(&fixture.user), format!("{released}}}\n")).unwrap();
    fs::write(&note, "").unwrap();
    for path in [&fixture.user.config(), &note] {
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }
    assert!(fixture.player("ALICE").transcript().contains("Your player ID is 1."));
    assert!(fs::read_to_string(file(&fixture.user)).unwrap().ends_with(key));
    assert_eq!([fixture.user.config(), note].map(mode), [0o700, 0o600]);
}

#[test]
fn a_real_name_is_one_keystroke_from_a_nickname() {
    let fixture = Fixture::new();
    for (typed, nickname) in [("Ana Maria", "AnaMaria"), ("Abd-al-Karim", "AbdalKarim")] {
        let mut player = fixture.run("gameclient twothirds");
        player.reply("Nickname", typed);
        player.reply(&format!("Press Enter to be {nickname},"), "");
        player.see(&format!("Connected to the game server as {nickname}."));
    }
    assert!(fixture.run("gameclient --name O'Neil").exits(2).contains("Try --name ONeil"));
    assert_ne!(ticket_of(&fixture.player("Sıla")), ticket_of(&fixture.player("Sila")));
}

#[test]
fn many_clients_saving_at_once_lose_none() {
    let fixture = Fixture::new();
    let mut players: Vec<_> =
        (0..12).map(|i| fixture.run(&format!("gameclient twothirds --name p{i}"))).collect();
    players.iter_mut().for_each(|player| drop(player.see(LOBBY_PROMPT)));
    let saved = fs::read_to_string(file(&fixture.user)).unwrap();
    assert!(players.iter().all(|player| saved.contains(&ticket_of(player))));
}

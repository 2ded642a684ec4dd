use crate::support::*;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

fn file(user: &User) -> PathBuf {
    let folder = if cfg!(target_os = "macos") { "Library/Application Support" } else { ".config" };
    user.home.path().join(folder).join("parlor/tickets.jsonl")
}

fn ticket_of(player: &Program) -> String {
    player.transcript().split("Your ticket: ").nth(1).unwrap().lines().next().unwrap().into()
}

#[test]
fn a_ticket_is_saved_privately_and_used_again() {
    let evening = Evening::new();
    let mut first = evening.player("alice");
    assert!(evening.player("bob").transcript().contains("Your player ID is 2."));
    assert_eq!(file(&evening.user).metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let mut again = evening.run("gameclient twothirds");
    again.answer("Nickname", "ALICE");
    assert!(!again.see("as alice. Your player ID is 1.").contains("Your ticket"));
    assert!(first.exits(0).contains("another connection"));
}

#[test]
fn a_ticket_can_be_pasted_or_given_and_counts_tictactoe_wins() {
    let evening = Evening::new();
    let ticket = ticket_of(&evening.player("alice"));
    let elsewhere = User::new();
    let run =
        |words: &str| elsewhere.run(&format!("gameclient {words} --server {}", evening.address));
    let mut options = [format!("--ticket {ticket}"), String::new()].into_iter();
    o_wins(&mut pair(|| run(&options.next().unwrap())));
    let mut pasted = run("twothirds");
    pasted.answer("Nickname", &format!("  {ticket} "));
    pasted.see("Tic-tac-toe leaderboard\n  1. alice  won 1 game");
}

#[test]
fn an_unknown_ticket_has_a_way_on_and_no_saved_one_is_lost() {
    let evening = Evening::new();
    let secret = ticket_of(&evening.player("alice")).split_off(8);
    let damaged =
        fs::read_to_string(file(&evening.user)).unwrap().replace(&secret, &"0".repeat(32))
            + "{\"torn";
    fs::write(file(&evening.user), &damaged).unwrap();
    let mut player = evening.run("gameclient twothirds --name alice");
    player.answer("This server does not know that ticket.", "alice");
    player.see(LOBBY_PROMPT);
    assert!(fs::read_to_string(file(&evening.user)).unwrap().starts_with(&damaged));
    assert!(evening.player("alice").transcript().contains("Your player ID is 2."));
    assert!(evening.player("bob").transcript().starts_with("Line 3 of "));
}

#[test]
fn a_ticket_goes_to_a_new_address_only_with_consent() {
    let evening = Evening::new();
    drop(evening.player("alice"));
    let [declined, accepted] = [(); 2].map(|()| crate::reconnection::Cable::to(&evening.address));
    let run = |address: &str| {
        evening.user.run(&format!("gameclient twothirds --name alice --server {address}"))
    };
    let mut player = run(&accepted.address);
    player.answer("Send the ticket?", "yes");
    player.see("Your player ID is 1.");
    assert!(!run(&accepted.address).see("Your player ID is 1.").contains("Send the ticket?"));
    let mut player = run(&declined.address);
    player.answer("Send the ticket?", "no");
    player.see("Your player ID is 2.");
    assert!(evening.player("alice").transcript().contains("Your player ID is 1."));
}

#[test]
fn many_clients_saving_at_once_lose_none() {
    let evening = Evening::new();
    let mut players: Vec<_> =
        (0..12).map(|i| evening.run(&format!("gameclient twothirds --name p{i}"))).collect();
    players.iter_mut().for_each(|player| drop(player.see(LOBBY_PROMPT)));
    let saved = fs::read_to_string(file(&evening.user)).unwrap();
    assert!(players.iter().all(|player| saved.contains(&ticket_of(player))));
}

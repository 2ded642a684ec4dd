use crate::support::*;

/// The first player is on the cable.
fn game_over_a_cable(fixture: &Fixture) -> (Cable, Program, Program) {
    let cable = Cable::to(&fixture.address);
    let (mut far, mut near) =
        (cable.run(&fixture.user, "twothirds --name far"), fixture.player("near"));
    start_game(&mut [&mut far, &mut near]);
    (cable, far, near)
}

#[test]
fn a_player_carries_on_in_their_seat() {
    let fixture = Fixture::new();
    let (cable, mut far, mut near) = game_over_a_cable(&fixture);
    far.enter("10");
    far.see("You picked 10.");
    cable.pull();
    far.reply("Trying to reconnect", "say anyone?");
    far.see("Not connected just now");
    near.enter("50");
    near.see("Round 2.");
    cable.plug_in();
    for text in [
        "Reconnected.",
        "Round 1: average 30.00",
        "Seated: far (5 points), near (4 points)",
        "Round 2 is open, and closes in 3",
        "Zero rule",
    ] {
        far.see(text);
    }
    far.reply(PICK_PROMPT, "1");
    near.enter("0");
    far.see("You win!");
}

#[test]
fn a_lost_seat_is_said_plainly() {
    let fixture = Fixture::new();
    let (cable, mut far, mut near) = game_over_a_cable(&fixture);
    cable.pull();
    far.reply("Trying to reconnect", "10");
    far.see("10 will be sent");
    near.enter("leave");
    near.see("back in the lobby");
    cable.plug_in();
    far.see("Your pick in round 1, 10, was never confirmed.");
    far.see(
        "Your seat was lost, or the game ended, while you were away.\nYou are back in the lobby.",
    );
}

#[test]
fn a_pick_typed_in_a_gap_is_sent_afterwards() {
    let fixture = Fixture::new();
    let (cable, mut far, mut near) = game_over_a_cable(&fixture);
    cable.pull();
    far.reply("Trying to reconnect", "10");
    far.see("10 will be sent when the connection is back.");
    cable.plug_in();
    near.enter("50");
    near.see("Round 1: average 30.00");
}

#[test]
fn the_zero_rule_is_not_threatened_in_a_round_that_opened_with_three() {
    let fixture = Fixture::new();
    let cable = Cable::to(&fixture.address);
    let mut far = cable.run(&fixture.user, "twothirds --name far");
    let [mut near, mut leaver] = ["near", "leaver"].map(|name| fixture.player(name));
    start_game(&mut [&mut far, &mut near, &mut leaver]);
    leaver.enter("leave");
    far.see("leaver left.");
    cable.pull();
    far.see("Trying to reconnect");
    cable.plug_in();
    far.reply("Round 1 is open", "0");
    near.enter("50");
    assert!(!far.see("far     winner      0").contains("Zero rule"));
    assert!(!far.see("Zero rule").contains("Eliminated"));
}

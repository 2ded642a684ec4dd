use crate::support::*;

/// Each game as `name players open`.
fn games(peer: &mut Peer) -> Vec<String> {
    let lobby = peer.ask("lobby", "lobby");
    let line = |game: &Value| {
        format!("{} {} {}", game["name"].as_str().unwrap(), game["players"], game["open"])
    };
    lobby["games"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn there_is_always_an_empty_game_under_the_lowest_free_default_name() {
    let parlor = Parlor::new();
    let mut onlooker = parlor.guest();
    assert_eq!(games(&mut onlooker), ["default 0 true"]);
    let [mut a, mut b, mut c] = ["a", "b", "c"].map(|name| parlor.named(name));
    a.ask("join", json!({"name": "default"}));
    c.refused(json!({"type": "join", "name": "default-3"}), "no_such_game");
    b.ask(json!({"type": "join", "name": "DEFAULT-2"}), json!({"name": "default-2"}));
    assert_eq!(games(&mut onlooker), ["default 1 true", "default-2 1 true", "default-3 0 true"]);
    a.ask("leave", "lobby");
    assert_eq!(games(&mut onlooker), ["default-2 1 true", "default 0 true"]);
    c.ask("join", json!({"name": "default-2"}));
    b.send("ready");
    c.send("ready");
    c.skip_to("round");
    assert_eq!(games(&mut onlooker), ["default 0 true", "default-2 2 false"]);
}

#[test]
fn join_with_no_name_takes_the_fullest_open_default_game() {
    let parlor = Parlor::new();
    let _named: [Peer; 4] = parlor.gathered("fuller");
    let _seated = ["default", "default-2", "default-2", "default-3"].map(|name| {
        let mut peer = parlor.named("p");
        peer.ask(json!({"type": "join", "name": name}), "table");
        peer
    });
    parlor.named("q").ask("join", json!({"name": "default-2"}));
}

#[test]
fn names_are_printable_unique_and_not_reserved() {
    let parlor = Parlor::new();
    let [mut owner] = parlor.gathered("Friday Night");
    let mut peer = parlor.named("p");
    let create = |name: &str| json!({"type": "create", "name": name});
    for name in ["friday NIGHT", "default", "Default-7"] {
        peer.refused(create(name), "name_taken");
    }
    for name in ["", " ", "..", "a\nb", "\x1b[2J", "a\u{202E}", &"x".repeat(33)] {
        peer.refused(create(name), "bad_name");
    }
    owner.ask(
        "leave",
        json!({"games": [{"name": "default", "kind": "twothirds"}], "game_count": 1}),
    );
    peer.refused(json!({"type": "join", "name": "Friday Night"}), "no_such_game");
    peer.ask(create("friday night"), "table");
}

#[test]
fn a_player_is_in_at_most_one_game() {
    let parlor = Parlor::new();
    let [mut player, _other] = parlor.started("g");
    let mut watcher = parlor.named("w");
    watcher.refused("leave", "not_in_game");
    watcher.ask(json!({"type": "watch", "name": "g"}), "table");
    for kind in ["pair", "join", "create", "watch", "host"] {
        let request = json!({"type": kind, "name": "other", "rounds": 1});
        player.refused(request.clone(), "already_in_game");
        watcher.refused(request, "already_in_game");
    }
}

#[test]
fn guests_cannot_sit_in_a_named_game() {
    let parlor = Parlor::new();
    let mut guest = parlor.guest();
    for kind in ["join", "create", "host"] {
        guest.refused(json!({"type": kind, "name": "default", "rounds": 1}), "ticket_required");
    }
    guest.refused(json!({"type": "watch", "name": "default"}), "not_started");
    assert_eq!(games(&mut guest), ["default 0 true"]);
}

#[test]
fn a_list_has_a_hundred_of_each_with_open_games_first() {
    raise_file_limit();
    let parlor = Parlor::new();
    let _running: [Peer; 2] = parlor.started("running");
    let mut owners: Vec<[Peer; 1]> = (0..105).map(|i| parlor.gathered(&format!("g{i}"))).collect();
    let lobby = owners[0][0].ask("lobby", json!({"game_count": 107, "player_count": 107}));
    assert_eq!(lobby["players"].as_array().unwrap().len(), 100);
    let games = games(&mut owners[0][0]);
    assert_eq!((games.len(), games[99].as_str()), (100, "default 0 true"));
    assert!(games.iter().all(|game| game.ends_with("true")));
}

//! Who may host, and what one pupil behind the hall's router cannot do to the others.

use crate::client::*;
use crate::support::*;
use std::io::{BufRead, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::Path;

const HALL: &str = "192.0.2.1";

/// Someone whose browser comes through the proxy.
fn through_proxy(web: SocketAddr, address: &str, hello: Value) -> Client {
    let mut client = Client::from(Peer::over_websocket(web, Some(address)));
    client.ask("hello", hello);
    client
}

fn visitor(parlor: &Parlor, address: &str, hello: Value) -> Client {
    through_proxy(parlor.web_address(), address, hello)
}

fn named(parlor: &Parlor, nickname: &str) -> Client {
    visitor(parlor, HALL, json!({"nickname": nickname}))
}

/// The fields of the `claim` that an invitation's link leads to.
fn invite(host: &mut Client, fields: Value) -> Value {
    let invitation = host.ask("invite", fields);
    let url = invitation["links"][0]["url"].as_str().unwrap();
    json!({"key": url.split_once("/host#").unwrap().1})
}

/// The real program, which alone writes the operator's key down, and the address of its page.
fn start(folder: &Path) -> (Process, SocketAddr) {
    let mut server = Process::start(folder, "");
    let mut lines = server.console.as_mut().unwrap().lines().map(Result::unwrap);
    let address =
        |line: String| line.strip_prefix("Web page: http://")?.split('/').next()?.parse().ok();
    let web = lines.find_map(address).unwrap();
    (server, web)
}

fn operator_key(server: &Process) -> Value {
    let line = std::fs::read_to_string(server.folder().join(server::OPERATOR_FILE)).unwrap();
    json!({"key": line.split_whitespace().last()})
}

fn operator(server: &Process) -> Client {
    let mut operator = server.terminal("operator");
    operator.ask("claim", operator_key(server));
    operator
}

#[test]
fn only_the_servers_machine_and_tickets_that_have_hosted_can_open_a_class() {
    let mut parlor = Parlor::behind_proxy();
    let class = json!({"name": "9b maths."});
    for address in [HALL, "127.0.0.1", "::1", "nonsense"] {
        let mut pupil = visitor(&parlor, address, json!({"nickname": "pupil"}));
        assert_eq!(pupil.tell("enter")["may_host"], false, "{address}");
        pupil.refused("host", class.clone(), "not_allowed");
        pupil.refused("only_classes", json!({"on": false}), "not_playing");
        assert_eq!(pupil.send("let_in")["type"], "error");
        assert_eq!(
            pupil.send(request("upload", json!({"offset": 0, "data": ""})))["type"],
            "error"
        );
    }
    let mut teacher = parlor.teacher(json!({}));
    teacher.tell("end");
    parlor.restart();
    visitor(&parlor, HALL, json!({"ticket": teacher.peer.ticket})).ask("host", class);
}

#[test]
fn a_proxy_is_not_the_servers_machine_even_without_a_public_address() {
    let parlor = Parlor::new();
    named(&parlor, "pupil").refused("host", json!({"name": "c"}), "not_allowed");
    let mut local = Client::from(parlor.connect_by(Way::WebSocket));
    local.ask("hello", json!({"nickname": "teacher"}));
    local.ask("host", json!({"name": "c"}));
}

#[test]
fn an_assistant_has_the_controls_beside_the_host_until_that_is_taken_away() {
    let parlor = Parlor::behind_proxy();
    let mut host = parlor.teacher(json!({}));
    let mut students = parlor.students::<1>();
    assert_eq!(students[0].send(request("invite", json!({"game": 1})))["type"], "error");
    let link = invite(&mut host, json!({"game": 1}));
    // A claim that is refused does not use the link up.
    assert_eq!(students[0].send(request("claim", link.clone()))["type"], "error");
    let mut assistant = named(&parlor, "assistant");
    assert_eq!(assistant.ask("claim", link.clone())["game"], 1);
    named(&parlor, "second").refused("claim", link, "not_allowed");
    assert_eq!(assistant.attend(1)["role"], "host");
    assert_eq!(host.last("table")["assistants"][0]["id"], assistant.id());

    play_round(&mut assistant, &mut students, &[5]);
    assert_eq!(host.hear("class_result")["round"], 1);
    assistant.refused("invite", json!({"game": 1}), "not_playing");
    assistant.refused("delete", json!({"game": 1}), "not_playing");
    assistant.refused("host", json!({"name": "d"}), "not_allowed");
    assistant.send(request("remove", json!({"players": [host.id()]})));
    assistant.tell("leave");
    assert_eq!(assistant.attend(1)["outcome"], "running");

    host.ask("remove", json!({"players": [assistant.id()]}));
    assistant.hear("removed");
    for kind in ["next", "attend", "debrief", "export", "erase"] {
        let fields = json!({"game": 1, "format": "csv", "players": [students[0].id()]});
        assert_eq!(assistant.send(request(kind, fields))["type"], "error", "{kind}");
    }
    assert_eq!(assistant.tell("classes")["total"], 0);
}

#[test]
fn students_and_watchers_have_none_of_a_hosts_powers() {
    let parlor = Parlor::new();
    let mut host = parlor.teacher(json!({"reasons": true, "ask": "Number"}));
    let mut students = parlor.students::<2>();
    play_round(&mut host, &mut students, &[1, 2]);
    let [student, other] = students;
    let fields = json!({
        "game": 1, "round": 1, "players": [other.id()], "player": other.id(), "text": "",
        "shown": false, "format": "csv", "games": [1],
    });
    let kinds = "next close reopen take_back configure students remove restore quote class_list \
                 end bot picks reasons export erase delete credit invite";
    for mut asker in [student, parlor.wall()] {
        for kind in kinds.split(' ') {
            assert_eq!(asker.send(request(kind, fields.clone()))["type"], "error", "{kind}");
        }
    }
}

#[test]
fn one_switch_turns_games_chat_and_the_list_of_players_off_and_is_kept() {
    let mut parlor = Parlor::new();
    let mut playing = parlor.guest_pair();
    let mut host = parlor.teacher(json!({}));
    host.ask("only_classes", json!({"on": true}));
    playing.iter_mut().for_each(|peer| assert_eq!(peer.skip_to("goodbye")["reason"], "games_off"));
    parlor.restart();

    let (mut pupil, _other) = (parlor.terminal("pupil"), parlor.terminal("other"));
    let lobby = json!({"only_classes": true, "players": [], "games": [{"name": "c"}]});
    assert_fits(&pupil.tell("lobby"), &lobby);
    for (kind, fields) in [
        ("pair", json!({})),
        ("join", json!({})),
        ("join", json!({"name": "default"})),
        ("create", json!({"name": "g"})),
        ("say", json!({"text": "hi"})),
        ("say", json!({"text": "hi", "to": "other"})),
    ] {
        pupil.refused(kind, fields, "not_allowed");
    }
    pupil.join("");
    host.reconnect(&parlor);
    host.ask("only_classes", json!({"on": false}));
    parlor.guest().ask("pair", "waiting");
}

#[test]
fn with_a_public_address_a_class_is_reached_only_by_its_link() {
    let mut parlor = Parlor::behind_proxy();
    let mut stranger = named(&parlor, "stranger");
    let mut host = parlor.teacher(json!({}));
    assert_fits(&stranger.tell("enter"), &json!({"only_classes": true, "public": true}));
    assert_fits(&stranger.tell("lobby"), &json!({"games": [], "players": []}));
    assert!(stranger.peer.news.is_empty());
    stranger.join("");
    host.ask("only_classes", json!({"on": false}));
    parlor.restart();
    let mut guest = visitor(&parlor, HALL, json!({}));
    assert!(!mentions(&[guest.tell("lobby")], "class\""));
    guest.tell("pair");
}

#[test]
fn the_lobby_lists_no_student_and_nobody_before_hello() {
    let parlor = Parlor::new();
    let _class = (parlor.teacher(json!({})), parlor.students::<1>());
    let mut ann = parlor.terminal("ann");
    assert_fits(&ann.tell("lobby"), &json!({"players": [{"nickname": "ann"}]}));
    parlor.connect().ask("lobby", json!({"players": []}));
}

#[test]
fn a_forwarded_address_with_a_port_is_that_address() {
    let parlor = Parlor::behind_proxy();
    let mut host = parlor.teacher(json!({}));
    let addresses =
        ["192.0.2.1:50001", HALL, "192.0.2.1:2", "[2001:db8::1]:443", "2001:db8::1", "192.0.2.2:1"];
    let _students = addresses.map(|address| {
        let mut student = visitor(&parlor, address, json!({"nickname": "s"}));
        student.join("");
        student
    });
    assert_eq!(host.listed("group"), json!([1, 1, 1, 2, 2, null]));
}

#[test]
fn refused_joins_cost_only_their_sender() {
    let parlor = Parlor::behind_proxy();
    let mut host = parlor.teacher(json!({}));
    let mut heckler = named(&parlor, "heckler");
    heckler.join("");
    host.ask("remove", json!({"players": [heckler.id()]}));
    for _ in 0..4100 {
        assert_eq!(heckler.send(request("join", json!({"name": "c"})))["type"], "error");
    }
    (0..40).for_each(|_| drop(named(&parlor, "classmate").join("")));
}

#[test]
fn when_an_address_has_used_up_its_tickets_the_host_is_told_and_can_let_newcomers_in() {
    let parlor = Parlor::behind_proxy();
    let mut host = parlor.teacher(json!({}));
    let mut member = named(&parlor, "member");
    member.join("");
    let hello =
        || Client::from(parlor.connect_from(HALL)).send(request("hello", json!({"nickname": "a"})));
    assert!((0..20_000).any(|_| hello()["code"] == "rate_limited"));
    host.hear("refusing");
    visitor(&parlor, HALL, json!({"ticket": member.peer.ticket})).attend(1);
    host.tell("let_in");
    (0..100).for_each(|_| assert_eq!(hello()["type"], "welcome"));
    parlor.advance(121.0);
    assert!((0..200).any(|_| hello()["code"] == "rate_limited"));
}

#[test]
fn idle_connections_keep_neither_the_host_nor_a_member_out() {
    let parlor = Parlor::with(|settings| {
        settings.max_connections = 20;
        settings.public_url = Some("https://parlor.example.org".parse().unwrap());
    });
    let mut host = parlor.teacher(json!({}));
    let (mut here, mut away) = (named(&parlor, "here"), named(&parlor, "away"));
    for student in [&mut here, &mut away] {
        student.join("");
    }
    for client in [&mut host, &mut away] {
        client.hang_up();
    }
    let _idle = [(); 40].map(|()| {
        let mut idle = Peer::over_websocket(parlor.web_address(), Some(HALL));
        idle.next();
        idle
    });
    let _back = [host, away].map(|old| {
        let mut back = visitor(&parlor, HALL, json!({"ticket": old.peer.ticket}));
        back.attend(1);
        back
    });
    here.attend(1);
}

#[test]
fn the_operator_invites_a_host_by_a_link_that_works_once() {
    let folder = tempfile::tempdir().unwrap();
    let (server, web) = start(folder.path());
    server.teacher(json!({})).refused("invite", json!({}), "not_allowed");
    let link = invite(&mut operator(&server), json!({}));
    let mut colleague = through_proxy(web, HALL, json!({"nickname": "colleague"}));
    colleague.refused("claim", json!({"key": "0".repeat(32)}), "not_allowed");
    colleague.ask("claim", link.clone());

    drop(server);
    let (_server, web) = start(folder.path());
    through_proxy(web, HALL, json!({"nickname": "second"})).refused("claim", link, "not_allowed");
    let mut colleague = through_proxy(web, HALL, json!({"ticket": colleague.peer.ticket}));
    colleague.ask("host", json!({"name": "d"}));
    colleague.refused("attend", json!({"game": 1}), "not_playing");
    assert_eq!(colleague.tell("classes")["total"], 1);
}

#[test]
fn a_teacher_who_lost_their_ticket_gets_their_classes_back_only_with_the_key_on_that_machine() {
    let folder = tempfile::tempdir().unwrap();
    let (server, web) = start(folder.path());
    let mut host = server.teacher(json!({"rounds": 1}));
    play_round(&mut host, &mut server.students::<1>(), &[5]);
    let mut pupil = through_proxy(web, HALL, json!({"nickname": "pupil"}));
    pupil.refused("claim", operator_key(&server), "not_allowed");
    let mut local = server.terminal("local");
    assert_eq!(local.tell("classes")["total"], 0);
    local.refused("export", json!({"game": 1, "format": "csv"}), "not_playing");

    let mut teacher = operator(&server);
    assert_eq!(teacher.tell("classes")["total"], 1);
    assert_fits(&teacher.attend(1), &json!({"role": "host", "owner": true}));
    assert_eq!(teacher.csv(1).column("guess"), ["5"]);
}

#[test]
fn a_proxy_that_is_refused_is_explained_on_the_console() {
    let folder = tempfile::tempdir().unwrap();
    let (server, web) = start(folder.path());
    let mut socket = TcpStream::connect(web).unwrap();
    socket.write_all(b"GET / HTTP/1.1\r\nHost: parlor.example.org\r\n\r\n").unwrap();
    server.await_warning("--public-url");
}

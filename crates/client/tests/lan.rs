//! Machines on a LAN, as network namespaces joined by a bridge. None has a default route, and
//! nothing leads out.
#![cfg(target_os = "linux")]

mod support;

use std::process::Command;
use support::*;

/// A network namespace, which lasts as long as the shell that holds it.
struct Machine {
    holder: Program,
    user: User,
}

impl Machine {
    /// `unshare` is the command that makes the namespace.
    fn new(unshare: &[String]) -> Self {
        let mut command = Command::new(&unshare[0]);
        command.args(&unshare[1..]).args([
            "sh",
            "-c",
            "PATH=$PATH:/usr/sbin:/sbin; ip link set lo up; echo ready; exec sh",
        ]);
        let mut holder = Program::piped(command);
        holder.see("ready\n");
        let enter = format!("nsenter --preserve-credentials -U -n -t {}", holder.pid());
        Self {
            holder,
            user: User { prefix: enter.split(' ').map(Into::into).collect(), ..User::new() },
        }
    }

    #[track_caller]
    fn sh(&mut self, script: &str) {
        self.holder.enter(&format!("(set -e; {script}); echo \"status $?\""));
        let said = self.holder.see("status ");
        assert_eq!(self.holder.see("\n"), "0\n", "{script}: {said}");
    }
}

struct Lan {
    switch: Machine,
}

impl Lan {
    fn new() -> Self {
        let mut switch = Machine::new(&["unshare".into(), "-rn".into()]);
        switch.sh("ip link add bridge0 type bridge; ip link set bridge0 up");
        Self { switch }
    }

    /// With the address 192.0.2.`number`.
    fn machine(&mut self, number: u8) -> Machine {
        let mut machine = Machine::new(
            &[&self.switch.user.prefix[..], &["unshare".into(), "-n".into()]].concat(),
        );
        self.wire(&mut machine, "192.0.2", number);
        machine
    }

    fn wire(&mut self, machine: &mut Machine, subnet: &str, number: u8) {
        let pid = machine.holder.pid();
        self.switch.sh(&format!("ip link add port{number} type veth peer name eth{number} netns {pid}; ip link set port{number} master bridge0 up"));
        machine.sh(&format!(
            "ip addr add {subnet}.{number}/24 dev eth{number}; ip link set eth{number} up"
        ));
        // The kernel brings an interface into use a moment after it is set up.
        let until = |test: String| {
            format!("for i in $(seq 1000); do {test} && exit; sleep 0.01; done; exit 1")
        };
        self.switch
            .sh(&until(format!("ip -d link show port{number} | grep -q 'state forwarding'")));
        machine.sh(&until(format!("ip link show eth{number} | grep -q 'state UP'")));
    }
}

/// Hosts the class `c` from `machine`, with a ticket that has claimed an invitation there. The
/// server is machine 1, and bash stands in for the browser.
fn host_from(machine: &Machine, server: &Machine) -> Program {
    let link = server.user.run("gameserver invite").exits(0);
    let key = link.split_once('#').unwrap().1.split_whitespace().next().unwrap();
    let mut bash = Command::new(&machine.user.prefix[0]);
    bash.args(&machine.user.prefix[1..]).args(["bash", "-c"]);
    bash.arg("exec 3<>/dev/tcp/192.0.2.1/13337; head -3 >&3; cat <&3");
    let mut browser = Program::piped(bash);
    browser.enter(r#"{"type":"hello","nickname":"host"}"#);
    browser.enter(&format!(r#"{{"type":"claim","key":"{key}"}}"#));
    browser.enter(r#"{"type":"bye"}"#);
    browser.see(r#""ticket":""#);
    let ticket = browser.see("\"").replace('"', "");
    browser.see("claimed");
    let mut host = machine.user.run(&format!("gameclient host c --ticket {ticket}"));
    host.see("Type next");
    host
}

fn lobby(machine: &Machine, name: &str) -> Program {
    let mut player = machine.user.run(&format!("gameclient twothirds --name {name}"));
    player.see(LOBBY_PROMPT);
    player
}

#[test]
#[ignore = "needs network namespaces: make test-lan"]
fn both_games_are_played_with_no_address_given() {
    let mut lan = Lan::new();
    let [host, left, right] = [1, 2, 3].map(|number| lan.machine(number));
    let (mut server, address) = host.user.serve("");
    assert_eq!(address, "192.0.2.1:13337");

    let mut machines = [&left, &right].into_iter();
    o_wins(&mut pair(|| machines.next().unwrap().user.run("gameclient")));
    let (mut alice, mut bob) = (lobby(&left, "alice"), lobby(&right, "bob"));
    start_game(&mut [&mut alice, &mut bob]);
    alice.enter("0");
    bob.enter("1");
    bob.see("You win!");
    server.see("connected from 192.0.2.3");
    left.user.run("gamebot --count 2").exits(0);
}

#[test]
#[ignore = "needs network namespaces: make test-lan"]
fn a_server_with_two_interfaces_on_another_port_is_one_server() {
    let mut lan = Lan::new();
    let [mut host, mut guest] = [1, 2].map(|number| lan.machine(number));
    lan.wire(&mut host, "198.51.100", 11);
    lan.wire(&mut guest, "198.51.100", 12);
    for options in ["--port 4000", "--port 0 --bind 198.51.100.11"] {
        let _server = host.user.serve(options);
        for machine in [&guest, &host] {
            machine.user.run("gameclient").see("Connected to the game server.");
        }
    }
}

#[test]
#[ignore = "needs network namespaces: make test-lan"]
fn of_two_servers_a_person_chooses_and_a_script_fails() {
    let mut lan = Lan::new();
    let [first, second, guest] = [1, 2, 3].map(|number| lan.machine(number));
    let (_first, (mut server, _)) = (first.user.serve(""), second.user.serve(""));
    for program in ["gameclient", "gamebot"] {
        let said = guest.user.run(program).exits(1);
        assert!(said.contains("192.0.2.1:13337") && said.contains("192.0.2.2:13337"), "{said}");
    }
    let mut person = Program::in_terminal(guest.user.command("gameclient"));
    person.reply("Which one (1 to 2)? ", "3");
    person.reply("Type a number from the list.", "2");
    server.see("connected from 192.0.2.3");
    first.user.run("gameclient").see("Your player ID is 1. Waiting");
}

#[test]
#[ignore = "needs network namespaces: make test-lan"]
fn no_server_is_said_with_what_to_try() {
    let mut lan = Lan::new();
    for machine in [&lan.machine(1), &lan.switch] {
        let said = machine.user.run("gameclient").exits(1);
        assert!(
            said.lines().count() == 1
                && ["no game server", "--server", "13337", "firewall on this machine"]
                    .iter()
                    .all(|word| said.contains(word)),
            "{said}"
        );
    }
}

#[test]
#[ignore = "needs network namespaces: make test-lan"]
fn a_server_without_the_discovery_port_says_so_and_serves() {
    let host = Lan::new().machine(1);
    let _first = host.user.serve("");
    let (mut second, _) = host.user.serve("--port 4000 --data-dir second");
    second.see("Discovery is off");
    host.user.run("gameclient 127.0.0.1:4000").see("Connected");
}

#[test]
#[ignore = "needs network namespaces: make test-lan"]
fn a_cable_that_is_cut_and_restored_mid_round_loses_nothing() {
    let mut lan = Lan::new();
    let [host, left, right] = [1, 2, 3].map(|number| lan.machine(number));
    let _server = host.user.serve("");
    let (mut alice, mut bob) = (lobby(&left, "alice"), lobby(&right, "bob"));
    start_game(&mut [&mut alice, &mut bob]);
    lan.switch.sh("ip link set port2 nomaster");
    alice.enter("10");
    bob.enter("50");
    bob.see("You picked 50.");
    lan.switch.sh("ip link set port2 master bridge0");
    alice.see("Round 1: average 30.00");
}

#[test]
#[ignore = "needs network namespaces: make test-lan"]
fn after_a_cut_past_the_silence_limit_a_class_carries_on_with_the_pick_typed_in_it() {
    let mut lan = Lan::new();
    let [server, room] = [1, 2].map(|number| lan.machine(number));
    let _server = server.user.serve("--heartbeat 700ms");
    let mut host = host_from(&room, &server);
    let mut student = room.user.run("gameclient twothirds --name sam --join c");
    host.reply("sam joined", "next");
    student.see(PICK_PROMPT);
    lan.switch.sh("ip link set port2 nomaster");
    student.enter("30");
    host.see("Trying to reconnect");
    student.see("Trying to reconnect");
    lan.switch.sh("ip link set port2 master bridge0");
    host.see("Round 1 of 5: average 30.00");
}

#[test]
#[ignore = "needs network namespaces: make test-lan"]
fn a_class_finds_its_server_again_at_a_new_address() {
    let mut lan = Lan::new();
    let [mut laptop, room] = [1, 2].map(|number| lan.machine(number));
    let server = laptop.user.serve("");
    let mut host = host_from(&room, &laptop);
    drop(server);
    laptop.sh("ip addr flush dev eth1; ip addr add 192.0.2.9/24 dev eth1");
    let _server = laptop.user.serve("");
    host.reply("Reconnected.", "next");
    host.see("Round 1 of 5 is open");
}

#[test]
#[ignore = "needs network namespaces: make test-lan"]
fn a_server_is_found_on_a_cable_with_only_link_local_addresses() {
    let mut lan = Lan::new();
    let [mut host, mut guest] = [1, 2].map(|number| lan.machine(number));
    for (machine, number) in [(&mut host, 1), (&mut guest, 2)] {
        machine.sh(&format!(
            "ip addr flush dev eth{number}; ip addr add 169.254.7.{number}/16 dev eth{number}"
        ));
    }
    let _server = host.user.serve("--port 4000");
    guest.user.run("gameclient").see("Connected to the game server.");
}

#[test]
#[ignore = "needs network namespaces: make test-lan"]
fn another_machine_is_told_how_to_host_and_then_does_by_name() {
    let mut lan = Lan::new();
    let [server, room] = [1, 2].map(|number| lan.machine(number));
    let _server = server.user.serve("");
    let said = room.user.run("gameclient host c").exits(1);
    assert!(said.contains("may not host") && said.contains("--ticket"), "{said}");
    drop(host_from(&room, &server));
    room.user.run("gameclient host d --name host").see("Class d: 5 rounds.");
}

#[test]
#[ignore = "needs Python, which `make test` does not"]
fn the_protocol_pages_python_bot_plays_a_game() {
    let page = include_str!("../../../docs/protocol.md");
    let script = page.split("```python\n").nth(1).unwrap().split("```").next().unwrap();
    let fixture = Fixture::new();
    let mut person = fixture.player("p");
    person.enter("join");
    person.reply("Type ready", "ready");
    let mut python = Command::new("python3");
    python.args(["-c", script]).args(fixture.address.split(':'));
    let mut bot = Program::piped(python);
    person.reply(PICK_PROMPT, "100");
    person.reply(PICK_PROMPT, "0");
    assert_eq!(bot.exits(0), "The winner is pybot\n");
}

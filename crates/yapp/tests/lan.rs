//! yapp against a real kernel. Every test runs in private network namespaces.
#![cfg(target_os = "linux")]

mod namespace;

use namespace::scripted_host::{Caught, HOST};
use namespace::{FOREVER, Process, repeat_until, sh, with_each_socket, with_sockets};

// ICMP types.
const UNREACHABLE: u8 = 3;
const SOURCE_QUENCH: u8 = 4;
const REDIRECT: u8 = 5;
const TIME_EXCEEDED: u8 = 11;
const PARAMETER_PROBLEM: u8 = 12;

// Offsets into an echo message.
const IDENTIFIER: usize = 4;
const SEQUENCE: usize = 6;
const PAYLOAD: usize = 8;

#[test]
#[ignore = "needs network namespaces: make test-lan"]
fn this_machine_replies() {
    with_each_socket(|network| {
        network.ping(FOREVER, "127.0.0.1").expect_reply("127.0.0.1");
        network.ping("1e19", "127.8.9.10").expect_reply("127.8.9.10");
    });
}

#[test]
#[ignore = "needs network namespaces: make test-lan"]
fn all_zeros_is_answered_by_loopback() {
    with_each_socket(|network| {
        network.ping(FOREVER, "0.0.0.0").expect_reply("127.0.0.1");
    });
}

#[test]
#[ignore = "needs network namespaces: make test-lan"]
fn live_host_replies() {
    with_each_socket(|network| {
        let _host = network.add_neighbour("");
        network.ping(FOREVER, "192.0.2.2").expect_reply("192.0.2.2");
    });
}

#[test]
#[ignore = "needs network namespaces: make test-lan"]
fn silent_host_times_out() {
    with_each_socket(|network| {
        let _host = network.add_neighbour("echo 1 > /proc/sys/net/ipv4/icmp_echo_ignore_all");
        network.ping("0.2", "192.0.2.2").expect_unreachable();
    });
}

#[test]
#[ignore = "needs network namespaces: make test-lan"]
fn absent_host_ends_the_wait() {
    with_each_socket(|network| {
        let _host = network.add_neighbour("");
        sh("echo 50 > /proc/sys/net/ipv4/neigh/near/retrans_time_ms");
        network.ping(FOREVER, "192.0.2.3").expect_unreachable();
    });
}

#[test]
#[ignore = "needs network namespaces: make test-lan"]
fn router_with_no_route_ends_the_wait() {
    with_each_socket(|network| {
        let _router = network.add_neighbour("echo 1 > /proc/sys/net/ipv4/ip_forward");
        sh("ip route add default via 192.0.2.2");
        network.ping(FOREVER, "198.51.100.1").expect_unreachable();
    });
}

#[test]
#[ignore = "needs network namespaces: make test-lan"]
fn expiry_in_transit_ends_the_wait() {
    with_each_socket(|network| {
        let _router = network.add_neighbour(
            "echo 1 > /proc/sys/net/ipv4/ip_forward; ip route add default via 192.0.2.1",
        );
        sh("ip route add default via 192.0.2.2 hoplimit 1");
        network.ping(FOREVER, "198.51.100.1").expect_unreachable();
    });
}

#[test]
#[ignore = "needs network namespaces: make test-lan"]
fn no_route_ends_the_wait() {
    with_each_socket(|network| {
        sh("ip route add unreachable 192.0.2.2; ip route add blackhole 192.0.2.3");
        for address in ["192.0.2.1", "192.0.2.2", "192.0.2.3"] {
            network.ping(FOREVER, address).expect_unreachable();
        }
    });
}

#[test]
#[ignore = "needs network namespaces: make test-lan"]
fn no_permission_is_explained_and_blames_no_host() {
    with_sockets(&["raw"], |network| {
        let mut command = network.command_as(false, FOREVER, "127.0.0.1");
        let (status, stdout, stderr) = Process::start(&mut command).finish();
        assert_eq!((status, &*stdout), (2, ""));
        assert!(stderr.contains("ping_group_range") && stderr.contains("setcap"), "{stderr}");
    });
}

#[test]
#[ignore = "needs network namespaces: make test-lan"]
fn forbidden_send_blames_no_host() {
    with_each_socket(|network| {
        sh("ip route add prohibit 192.0.2.2");
        for address in ["192.0.2.2", "127.255.255.255"] {
            let (status, stdout, stderr) = network.ping(FOREVER, address).finish();
            assert_eq!((status, &*stdout), (2, ""));
            assert!(stderr.contains(&format!("cannot send to {address}")), "{stderr}");
        }
    });
}

#[test]
#[ignore = "needs network namespaces: make test-lan"]
fn concurrent_pings_each_get_their_own_answer() {
    with_each_socket(|network| {
        let (mut waiting, request) = Caught::from_ping(network, FOREVER);
        sh("echo 0 > /proc/sys/net/ipv4/icmp_echo_ignore_all");
        let others: Vec<_> = (0..20).map(|_| network.ping(FOREVER, HOST)).collect();
        others.into_iter().for_each(|other| other.expect_reply(HOST));
        assert!(!waiting.has_ended());
        request.report(UNREACHABLE);
        waiting.expect_unreachable();
    });
}

#[test]
#[ignore = "needs network namespaces: make test-lan"]
fn near_misses_neither_count_nor_stretch_the_wait() {
    with_each_socket(|network| {
        let (mut yapp, request) = Caught::from_ping(network, "0.5");
        repeat_until("yapp ends amid stray replies", || {
            request.reply_from("127.0.0.3");
            for field in [IDENTIFIER, SEQUENCE, PAYLOAD] {
                request.altered(field).reply_from(HOST);
            }
            yapp.has_ended()
        });
        yapp.expect_unreachable();
    });
}

#[test]
#[ignore = "needs network namespaces: make test-lan"]
fn each_fatal_error_ends_the_wait() {
    with_each_socket(|network| {
        for kind in [UNREACHABLE, TIME_EXCEEDED, PARAMETER_PROBLEM] {
            let (yapp, request) = Caught::from_ping(network, FOREVER);
            request.report(kind);
            yapp.expect_unreachable();
        }
    });
}

#[test]
#[ignore = "needs network namespaces: make test-lan"]
fn advice_and_errors_about_other_requests_do_not_end_the_wait() {
    with_each_socket(|network| {
        let (mut yapp, request) = Caught::from_ping(network, FOREVER);
        yapp.while_stopped(|| {
            request.report(REDIRECT);
            request.report(SOURCE_QUENCH);
            for field in [IDENTIFIER, SEQUENCE, PAYLOAD] {
                request.altered(field).report(UNREACHABLE);
            }
            request.reply_from(HOST);
        });
        yapp.expect_reply(HOST);
    });
}

#[test]
#[ignore = "needs network namespaces: make test-lan"]
fn interruptions_do_not_end_the_wait() {
    with_each_socket(|network| {
        let (mut yapp, request) = Caught::from_ping(network, FOREVER);
        (0..5).for_each(|_| yapp.while_stopped(|| ()));
        request.reply_from(HOST);
        yapp.expect_reply(HOST);
    });
}

#[test]
#[ignore = "needs network namespaces: make test-lan"]
fn interruptions_do_not_stretch_the_wait() {
    with_each_socket(|network| {
        let (mut yapp, _) = Caught::from_ping(network, "0.5");
        repeat_until("yapp ends amid interruptions", || {
            yapp.while_stopped(|| ());
            yapp.has_ended()
        });
        yapp.expect_unreachable();
    });
}

#[test]
#[ignore = "needs network namespaces: make test-lan"]
fn closed_output_leaves_the_exit_status() {
    with_each_socket(|network| {
        for (address, status) in [("127.0.0.1", 0), ("192.0.2.1", 1), ("1.2.3", 2)] {
            let (_, unread) = std::io::pipe().unwrap();
            let yapp = Process::start(network.command(FOREVER, address).stdout(unread));
            assert_eq!(yapp.finish(), (status, "".into(), "".into()));
        }
    });
}

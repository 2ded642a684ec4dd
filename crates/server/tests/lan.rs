//! What needs a network or a disk of its own. `make test-lan` runs these, each in private namespaces.
#![cfg(target_os = "linux")]

use std::process::Command;

/// Runs a shell script in an empty folder. `serve` starts a server there, prints its start-up
/// lines and stops it.
fn in_namespaces(script: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let prelude = r#"set -e; ip link set lo up
        serve() {
            mkfifo out; "$GAMESERVER" --data-dir data "$@" >out & exec 3<out
            while read -r line <&3 && [ "${line#To teach}" = "$line" ]; do echo "$line"; done
            kill $!; wait $!
        }"#;
    let output = Command::new("unshare")
        .args(["-rnm", "sh", "-c", &format!("{prelude}\n{script}")])
        .env("GAMESERVER", env!("CARGO_BIN_EXE_gameserver"))
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs namespaces"]
fn the_default_routes_address_comes_first_and_one_that_is_down_is_left_out() {
    let printed = in_namespaces(
        r#"add() { ip link add "$1" type veth peer name "$1-end"; ip addr add "$2" dev "$1"; }
        add docker0 172.17.0.1/16; add cable 169.254.3.4/16; add other 10.1.0.1/24
        add podman0 10.88.0.1/16; add lxdbr0 10.3.0.1/24; add wintun 10.8.0.2/24
        add unplugged 10.2.0.1/24; add wifi 192.168.1.20/24
        for name in docker0 podman0 lxdbr0 wintun cable other wifi; do
            ip link set "$name-end" up; ip link set "$name" up
            for try in $(seq 500); do ip link show "$name" | grep -q 'state UP' && break; sleep 0.01; done
        done
        ip route add default via 192.168.1.1
        serve"#,
    );
    let pages: Vec<_> =
        printed.lines().filter_map(|line| line.strip_prefix("Web page: ")).collect();
    let expected = [
        "http://192.168.1.20:13338/",
        "http://10.1.0.1:13338/ (other)",
        "http://169.254.3.4:13338/ (cable, with no router)",
        "http://10.8.0.2:13338/ (wintun, a VPN)",
        "http://172.17.0.1:13338/ (docker0, a virtual network)",
        "http://10.88.0.1:13338/ (podman0, a virtual network)",
        "http://10.3.0.1:13338/ (lxdbr0, a virtual network)",
        "http://127.0.0.1:13338/ (this machine only)",
    ];
    assert_eq!(pages, expected);
    assert_eq!(printed.lines().nth(1), Some("Connect to 192.168.1.20:13337"));
}

#[test]
#[ignore = "needs namespaces"]
fn records_and_backups_are_read_from_a_read_only_disk() {
    let printed = in_namespaces(
        r#"serve; mkdir -p media/backup
        "$GAMESERVER" --data-dir data backup media/backup/parlor.db
        mkdir media/copy; cp data/parlor.db media/copy
        mount --bind media media; mount -o remount,bind,ro media
        "$GAMESERVER" --data-dir media/backup stats; "$GAMESERVER" --data-dir media/copy stats"#,
    );
    assert_eq!(printed.matches("Games: 0").count(), 2);
}

#[test]
#[ignore = "needs namespaces"]
fn when_files_are_short_players_get_three_in_four() {
    let printed = in_namespaces("ulimit -n 1098; serve");
    let allowed = printed.lines().find_map(|line| line.strip_prefix("The open-file limit allows "));
    let allowed: u32 = allowed.unwrap().trim_end_matches(" connections.").parse().unwrap();
    // Each worker has two files of its own.
    assert!((770..=780).contains(&allowed), "{allowed}");
}

#[test]
#[ignore = "needs namespaces"]
fn with_a_public_address_it_listens_on_loopback_alone() {
    let printed = in_namespaces(
        r#"ip link add wifi type veth peer name end; ip addr add 192.168.1.20/24 dev wifi
        ip link set end up; ip link set wifi up
        serve --public-url https://a.example"#,
    );
    let addresses: Vec<_> = printed.lines().filter(|line| line.starts_with("Connect")).collect();
    assert_eq!(addresses, ["Connect to 127.0.0.1:13337"]);
}

/// `setsid` takes the terminal away, as a file manager does.
#[test]
#[ignore = "needs namespaces"]
fn a_double_click_opens_the_host_link_and_so_does_a_second() {
    let printed = in_namespaces(
        r#"mkfifo opened; exec 3<>opened
        printf '#!/bin/sh\necho "$@" >opened\n' >browser; chmod +x browser
        export DISPLAY=:9 BROWSER="$PWD/browser" XDG_DATA_HOME="$PWD"
        setsid "$GAMESERVER" >/dev/null 2>&1 & trap "kill $!" EXIT
        timeout 60 head -n 1 <&3
        setsid -w "$GAMESERVER"; timeout 60 head -n 1 <&3"#,
    );
    assert_eq!(printed.matches("/parlor/host-link.html\n").count(), 2, "{printed}");
}

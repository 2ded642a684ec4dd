//! What whoever runs the server can do from its machine.

use crate::client::School;
use crate::gradebook::lesson;
use crate::support::*;
use std::fs;
use std::io::Write;
use std::process::Stdio;
use tempfile::tempdir;

/// The key at the end of the first link in a text.
fn key_in(text: &str) -> String {
    let (_, rest) = text.split_once("/host#").unwrap();
    rest.chars().take_while(char::is_ascii_alphanumeric).collect()
}

#[test]
fn the_host_link_gives_a_new_ticket_every_class() {
    let folder = tempdir().unwrap();
    let mut server = Process::start(folder.path(), "");
    let file = folder.path().join("host-link.html");
    server.await_line(&format!("To teach a class, open {} on", file.display()));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o077, 0);

    let _class = lesson(&server, &[("ana", "1")]);
    let mut teacher = server.named("again");
    let key = key_in(&fs::read_to_string(file).unwrap());
    teacher.ask(json!({"type": "claim", "key": key}), "claimed");
    teacher.ask("classes", json!({"total": 1}));
}

#[test]
fn an_invitation_works_once_and_needs_a_running_server() {
    let folder = tempdir().unwrap();
    let server = Process::start(folder.path(), "--public-url https://a.example");
    let printed = server.report("invite");
    assert!(printed.contains("\nhttps://a.example/host#"), "{printed}");
    let claim = json!({"type": "claim", "key": key_in(&printed)});
    server.named("first").ask(claim.clone(), "claimed");
    server.named("second").refused(claim, "not_allowed");
    server.report("let-in");

    drop(server);
    assert_fails(&run(folder.path(), "invite"), "no server is running");
}

#[test]
fn erasing_asks_first_and_a_running_class_hears_of_it() {
    let folder = tempdir().unwrap();
    let server = Process::start(folder.path(), "");
    let (mut host, mut students) = lesson(&server, &[("zelda", "0071"), ("zelda", "0072")]);
    host.send("close");
    host.skip_to("class_result");
    let erase = |words: &str, typed: &str| {
        let mut command = gameserver(folder.path(), &format!("erase {words}"));
        let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
        let _ = child.stdin.take().unwrap().write_all(typed.as_bytes());
        let output = child.wait_with_output().unwrap();
        (output.status.success(), String::from_utf8(output.stderr).unwrap())
    };
    for (words, said) in [
        ("--nickname Zelda --yes", "several students"),
        ("--answer 73 --yes", "no such student"),
        ("--answer 71", "zelda#2 (0071) in game 1"),
    ] {
        let (is_done, printed) = erase(words, "\n");
        assert!(!is_done && printed.contains(said), "{printed}");
    }
    assert!(server.report("export").contains(",0071,"));

    assert!(erase("--answer 71", "yes\n").0);
    assert_eq!(students[0].skip_to("removed")["why"], "erased");
    let export = server.report("export");
    assert!(!export.contains(",0071,") && export.contains(",0072,"), "{export}");
    let anonymous = server.report("export --anonymous");
    assert!(!anonymous.contains("zelda") && !anonymous.contains(",0072,"), "{anonymous}");
    assert_eq!(anonymous.lines().count(), 3);
}

#[test]
fn erasing_and_deleting_work_with_no_server_running() {
    let mut parlor = Parlor::new();
    let class = lesson(&parlor, &[("zelda", "first71"), ("yorick", "second72")]);
    parlor.stop();
    drop(class);
    let is_on_disk = |word: &str| {
        let files = fs::read_dir(parlor.folder()).unwrap();
        let mut files = files.map(|file| fs::read(file.unwrap().path()).unwrap());
        files.any(|bytes| String::from_utf8_lossy(&bytes).contains(word))
    };
    parlor.report("erase --nickname zelda --game 1 --yes");
    assert_eq!(["zelda", "first71", "yorick"].map(is_on_disk), [false, false, true]);
    parlor.report("delete 1 --yes");
    assert_eq!(["yorick", "second72"].map(is_on_disk), [false, false]);
    assert_fails(&run(parlor.folder(), "delete 1 --yes"), "there is no game 1");
}

#[test]
fn erasing_names_everyone_whom_it_would_erase() {
    let parlor = Parlor::new();
    let _host = parlor.teacher(json!({"ask": "Number"}));
    parlor.student("zelda", "71").hang_up();
    let _new_phone = parlor.student("zeldaM", "71");
    let question = run(parlor.folder(), "erase --nickname zelda").stderr;
    assert!(String::from_utf8(question).unwrap().contains("zeldaM#3 (71) in game 1"));
}

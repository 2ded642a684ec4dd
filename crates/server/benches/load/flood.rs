//! Ten guests chat as much as they may, at full length, to 10,000 who read nothing.

use crate::channel::Way;
use crate::crowd::{Crowd, hello, is};
use crate::process::{Process, folder};
use crate::{ms, report, worst};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;
use std::time::{Duration, Instant};

const LISTENERS: usize = 10_000;
const SPEAKERS: usize = 10;
const TIME: Duration = Duration::from_mins(1);

pub fn chat() {
    let folder = folder();
    let mut server = Process::parlor(folder.path(), &["--heartbeat", "1h"]);
    let mut deaf = Crowd::arrive(server.ports, LISTENERS, |_| vec![hello(None, None)]);
    deaf.await_all(LISTENERS, "welcome");
    // With the usual buffers the kernel would hide gigabytes of the flood.
    deaf.shrink_receive_buffers();
    let mut active = Crowd::arrive(server.ports, SPEAKERS, |_| vec![hello(None, None)]);
    let (player, partner) = (SPEAKERS, SPEAKERS + 1);
    for guest in [player, partner] {
        active.connect(guest, Way::Lines);
        active.sockets.send(guest, &hello(None, None));
    }

    let say = json!({"type": "say", "text": "𐐀".repeat(500)});
    let (start, mut delays, mut said) = (Instant::now(), Vec::new(), 0);
    while start.elapsed() < TIME {
        (0..SPEAKERS).for_each(|speaker| active.sockets.send(speaker, &say));
        let sent = Instant::now();
        for guest in [player, partner] {
            active.sockets.send(guest, &json!({"type": "pair", "stay": true}));
        }
        while sent.elapsed() < Duration::from_millis(500) {
            active.pump(Duration::from_millis(10), |sockets, guest, line| {
                said += usize::from(guest == 0 && is(line, "chat"));
                if guest == partner && is(line, "board") {
                    delays.push(ms(sent.elapsed()));
                    sockets.send(guest, &json!({"type": "leave"}));
                }
            });
        }
    }
    println!("  {said} messages went out, and {} games started meanwhile", delays.len());
    report("the server's peak memory", server.status("VmHWM") / 1024.0, "MiB", 95.0);
    println!("  the slowest game's start, sent behind ten messages: {:.0} ms", worst(&delays));
    let stopping = Instant::now();
    kill_process(Pid::from_child(&server.child), Signal::TERM).unwrap();
    assert!(server.child.wait().unwrap().success());
    report("shutdown", ms(stopping.elapsed()), "ms", 2000.0);
}

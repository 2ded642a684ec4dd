//! A hall full of players doing one thing at once.

use crate::crowd::{Crowd, named};
use crate::lesson::Lesson;
use crate::process::{Process, folder};
use crate::records::start_to_greeting;
use crate::{median, ms, quantile, report, worst};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::time::{Duration, Instant};

const PLAYERS: usize = 1000;
const RUNS: usize = 9;
/// As many as a browser opens to one server.
const CONNECTIONS_PER_PHONE: usize = 6;

/// From the first connection to the last player having ticket, leaderboard and lobby.
pub fn tickets() {
    let run = |_| {
        let folder = folder();
        let server = Process::parlor(folder.path(), &[]);
        let start = Instant::now();
        Crowd::arrive(server.ports, PLAYERS, |player| vec![named(player)])
            .await_all(PLAYERS, "lobby");
        ms(start.elapsed())
    };
    let times: Vec<_> = (0..RUNS).map(run).collect();
    println!("  median {:.1} ms", median(&times));
    report("1,000 new tickets at once, worst of 9", worst(&times), "ms", 1000.0);
}

/// The median of the server's CPU for a round of 300, in ms.
pub fn round_of_300() -> f64 {
    let folder = folder();
    let server = Process::parlor(folder.path(), &[]);
    let mut lesson = Lesson::with(300, &server);
    median(&(0..RUNS).map(|_| lesson.round_cpu(&server)).collect::<Vec<_>>())
}

pub fn class() {
    println!("  server CPU for a round of 300: {:.1} ms", round_of_300());
    let folder = folder();
    let server = Process::parlor(folder.path(), &[]);
    let mut lesson = Lesson::with(PLAYERS, &server);
    let (mut confirmed, mut results) = (Vec::new(), Vec::new());
    for _ in 1..50 {
        lesson.open_round();
        lesson.crowd.idle(Duration::from_millis(20));
        let times = lesson.pick();
        confirmed.extend(times.confirmations);
        results.push(times.result);
    }
    report("a pick confirmed, p99, 1,000 at once", quantile(&confirmed, 0.99), "ms", 50.0);
    println!("  last pick to the result for all 1,000: median {:.1} ms", median(&results));
    report("the same, worst of 49", worst(&results), "ms", 100.0);

    lesson.open_round();
    drop(server);
    let starts: Vec<_> = (0..RUNS).map(|_| start_to_greeting(folder.path())).collect();
    println!("  restart with 1,000 in round 50: median {:.1} ms", median(&starts));
    report("the same, worst of 9", worst(&starts), "ms", 100.0);
}

/// Each phone fetches the page and every file that it names, with an empty cache, and joins.
pub fn phones() {
    let run = |_| {
        let folder = folder();
        let server = Process::parlor(folder.path(), &[]);
        let mut lesson = Lesson::open(&server);
        let files = files_of_the_page(server.ports.web);
        let (start, cpu) = (Instant::now(), server.cpu());
        for _ in 0..PLAYERS {
            visit(server.ports.web, &files);
            lesson.add_student();
        }
        lesson.crowd.await_all(PLAYERS, "table");
        (ms(start.elapsed()), ms(server.cpu() - cpu))
    };
    let (times, cpu): (Vec<_>, Vec<_>) = (0..5).map(run).unzip();
    println!("  1,000 phones from first request to seated: median {:.0} ms", median(&times));
    report("the server's CPU for that, median of 5", median(&cpu), "ms", 1000.0);
}

fn files_of_the_page(port: u16) -> Vec<String> {
    let mut connection = connect(port);
    connection.get_mut().write_all(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
    let page = String::from_utf8(read_body(&mut connection)).unwrap();
    let values = page.split('"').filter(|value| value.starts_with('/') && value.contains('.'));
    let files: Vec<String> = values.map(String::from).collect();
    assert!(files.len() > 3);
    files
}

fn visit(port: u16, files: &[String]) {
    let get = |connection: &mut BufReader<TcpStream>, path: &str| {
        let request =
            format!("GET {path} HTTP/1.1\r\nHost: localhost\r\nAccept-Encoding: gzip\r\n\r\n");
        connection.get_mut().write_all(request.as_bytes()).unwrap();
    };
    let mut connections: Vec<_> = (0..CONNECTIONS_PER_PHONE).map(|_| connect(port)).collect();
    get(&mut connections[0], "/join/class");
    read_body(&mut connections[0]);
    for paths in files.chunks(CONNECTIONS_PER_PHONE) {
        connections.iter_mut().zip(paths).for_each(|(connection, path)| get(connection, path));
        connections.iter_mut().zip(paths).for_each(|(connection, _)| drop(read_body(connection)));
    }
}

fn connect(port: u16) -> BufReader<TcpStream> {
    BufReader::new(TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap())
}

fn read_body(connection: &mut BufReader<TcpStream>) -> Vec<u8> {
    let head: Vec<_> =
        connection.lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    assert!(head[0].contains("200"), "{head:?}");
    let length = head.iter().find_map(|line| line.strip_prefix("Content-Length: ")).unwrap();
    let mut body = vec![0; length.parse().unwrap()];
    connection.read_exact(&mut body).unwrap();
    body
}

//! 1,000 phones with an empty cache fetch the page, and join a class.

use crate::lesson::Lesson;
use crate::polling::{body_of, post};
use crate::process::{Process, Program, folder};
use crate::{ms, report_runs, summary};
use serde_json::json;
use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::time::Instant;

const PHONES: usize = 1000;
/// As many as a browser opens to one server.
const CONNECTIONS_PER_PHONE: usize = 6;
const ENTER: &[u8] = b"{\"type\":\"enter\",\"name\":\"class\"}\n";
/// About what a browser sends with each request.
pub const HEADERS: &str = "Host: localhost\r\nConnection: keep-alive\r\nAccept: */*\r\n\
    User-Agent: Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/140.0.0.0 Mobile\r\n\
    Accept-Encoding: gzip, deflate\r\nAccept-Language: en-US,en;q=0.9\r\n";

pub fn to_seated() {
    let (mut times, mut cpu, mut ratios) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..7 {
        let (time, own) = arrive(&Program::Current);
        times.push(time);
        cpu.push(own);
        ratios.extend(Program::earlier().map(|earlier| own / arrive(&earlier).1));
    }
    report_runs("1,000 phones from the first request to seated", &times, "ms", 1000.0);
    println!("  the server's CPU for that: {} ms", summary(&cpu));
    report_runs("the same", &ratios, "times the earlier release's", 0.5);
}

/// Gives the time and the server's CPU, in ms.
fn arrive(program: &Program) -> (f64, f64) {
    let folder = folder();
    let server = Process::start(program, folder.path(), &[]);
    let mut lesson = Lesson::open(&server, json!({}));
    let files = files_of_the_page(server.ports.web);
    let enters = matches!(program, Program::Current);
    let (start, cpu) = (Instant::now(), server.cpu());
    for _ in 0..PHONES {
        visit(server.ports.web, &files, enters);
        lesson.add_student(if enters { ENTER } else { b"" });
    }
    lesson.await_students(PHONES);
    (ms(start.elapsed()), ms(server.cpu() - cpu))
}

fn files_of_the_page(port: u16) -> Vec<String> {
    let mut connection = connect(port);
    connection.write_all(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
    let page = String::from_utf8(read_body(&mut connection)).unwrap();
    let values = ["src=\"", "href=\""].into_iter().flat_map(|name| page.split(name).skip(1));
    let paths = values.filter_map(|rest| rest.split('"').next());
    paths.filter(|path| path.starts_with('/') && path.contains('.')).map(String::from).collect()
}

/// With `enters`, it asks what the class is, as the page does while its WebSocket opens.
fn visit(port: u16, files: &[String], enters: bool) {
    let get = |path: &str| format!("GET {path} HTTP/1.1\r\n{HEADERS}\r\n").into_bytes();
    let count = files.len().clamp(1, CONNECTIONS_PER_PHONE);
    let mut connections: Vec<_> = (0..count).map(|_| connect(port)).collect();
    let mut fetch = |requests: &[Vec<u8>]| {
        connections.iter_mut().zip(requests).for_each(|(it, bytes)| it.write_all(bytes).unwrap());
        connections.iter_mut().take(requests.len()).for_each(|it| drop(read_body(it)));
    };
    fetch(&[get("/join/class")]);
    Vec::from_iter(files.iter().map(|path| get(path))).chunks(count).for_each(&mut fetch);
    if enters {
        fetch(&[post(rand::random(), 0, 0, &[ENTER, b"{\"type\":\"bye\"}\n"].concat())]);
    }
}

fn connect(port: u16) -> TcpStream {
    TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap()
}

fn read_body(connection: &mut TcpStream) -> Vec<u8> {
    let (mut response, mut buffer) = (Vec::new(), [0; 1 << 14]);
    loop {
        let count = connection.read(&mut buffer).unwrap();
        assert!(count > 0, "the server has closed the connection");
        response.extend(&buffer[..count]);
        if let Some(body) = body_of(&response) {
            return body.into();
        }
    }
}

//! Tic-tac-toe moves: drawn games with replay on Parlor, and the same traffic on the floor.

use crate::channel::{Ports, WAYS, Way};
use crate::crowd::{Crowd, Sockets, hello, is};
use crate::process::{Process, Program, folder};
use crate::{median, quantile, report, report_runs, us};
use core_rules::wire::{self, ClientMessage};
use std::collections::VecDeque;
use std::iter::repeat_with;
use std::time::{Duration, Instant};
use tempfile::TempDir;

const DRAWN: [(i64, i64); 9] =
    [(1, 1), (1, 2), (1, 3), (2, 2), (2, 1), (2, 3), (3, 2), (3, 1), (3, 3)];
const RUNS: usize = 7;
const TURNS: usize = 10;
const TURN: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Parlor(Way),
    Floor,
    /// The earlier release, on lines.
    Earlier,
}

pub struct Figures {
    pub cpu_us: f64,
    /// From sending each move to the partner receiving it.
    pub latencies_us: Vec<f64>,
    pub kib_per_player: f64,
}

/// Players `2n` and `2n + 1` are pair `n`, and move by turns.
struct Pairs {
    subject: Subject,
    pairs: Vec<Pair>,
    moves: Vec<Vec<u8>>,
    latencies_us: Vec<f64>,
}

#[derive(Clone)]
struct Pair {
    sent: usize,
    /// How many moves each side has been shown.
    seen: [usize; 2],
    sent_at: Instant,
}

impl Pairs {
    fn send_move(&mut self, sockets: &mut Sockets, number: usize) {
        let pair = &mut self.pairs[number];
        pair.sent_at = Instant::now();
        sockets.send_bytes(2 * number + pair.sent % 2, &self.moves[pair.sent % 9]);
        pair.sent += 1;
    }

    /// Says whether it is now this player's turn.
    fn hear(&mut self, sockets: &mut Sockets, player: usize, line: &[u8]) -> bool {
        let (pair, side) = (&mut self.pairs[player / 2], player % 2);
        let is_next = side == pair.sent % 2;
        if self.subject != Subject::Floor {
            if is(line, "match_over") {
                assert!(line.windows(4).any(|word| word == b"true"), "not saved");
                sockets.send_bytes(player, b"{\"type\":\"replay\",\"yes\":true}\n");
            }
            if !is(line, "board") {
                assert!(is(line, "match") || is(line, "match_over"), "{}", line.escape_ascii());
                return false;
            }
            if line.starts_with(br#"{"type":"board","cells":"........."#) {
                return is_next && pair.sent % 9 == 0;
            }
        }
        pair.seen[side] += 1;
        let has_arrived = is_next && pair.seen[side] == pair.sent;
        if has_arrived {
            self.latencies_us.push(us(pair.sent_at.elapsed()));
        }
        has_arrived && (self.subject == Subject::Floor || pair.sent % 9 != 0)
    }
}

fn seat(subject: Subject, ports: Ports, pairs: usize) -> Crowd {
    let mut crowd = Crowd::new(ports);
    for player in 0..2 * pairs {
        crowd.connect(player, if let Subject::Parlor(way) = subject { way } else { Way::Lines });
        if subject != Subject::Floor {
            crowd.sockets.send(player, &hello(None, None));
            crowd.sockets.send(player, &ClientMessage::Pair { room: None, stay: None, new: None });
            if player % 2 == 0 {
                crowd.await_all(1, "waiting")
            } else {
                crowd.await_all(2, "board")
            }
        }
    }
    crowd
}

/// A server and its players, who play only while they are asked to.
struct Load {
    state: Pairs,
    crowd: Crowd,
    /// Each player moves this long after their turn comes.
    thinking: Duration,
    /// Which pair moves when, soonest first.
    due: VecDeque<(Instant, usize)>,
    cpu_at_start: Duration,
    empty_kib: f64,
    server: Process,
    _folder: TempDir,
}

impl Load {
    /// Seats the pairs and warms the server up.
    fn new(subject: Subject, pairs: usize, thinking: Duration) -> Self {
        let folder = folder();
        let server = match subject {
            Subject::Floor => Process::floor(),
            Subject::Earlier => Process::start(&Program::earlier().unwrap(), folder.path(), &[]),
            Subject::Parlor(_) => Process::parlor(folder.path(), &[]),
        };
        let empty_kib = server.status("VmRSS");
        let crowd = seat(subject, server.ports, pairs);
        let start = Instant::now();
        let moves = DRAWN.map(|(row, col)| ClientMessage::Move { row, col, ply: None });
        let moves = moves.iter().map(wire::encode).collect();
        let pair = Pair { sent: 0, seen: [0; 2], sent_at: start };
        let state = Pairs { subject, pairs: vec![pair; pairs], moves, latencies_us: Vec::new() };
        let due = (0..pairs).map(|n| (start + thinking * n as u32 / pairs as u32, n)).collect();
        let cpu_at_start = Duration::ZERO;
        let mut load =
            Self { state, crowd, thinking, due, cpu_at_start, empty_kib, server, _folder: folder };
        load.play(Duration::from_millis(500) + thinking);
        load.state.latencies_us.clear();
        load.cpu_at_start = load.server.cpu();
        load
    }

    fn play(&mut self, time: Duration) {
        let Self { state, crowd, thinking, due, .. } = self;
        let end = Instant::now() + time;
        while Instant::now() < end {
            while let Some((_, number)) =
                due.front().copied().filter(|(at, _)| *at <= Instant::now())
            {
                due.pop_front();
                state.send_move(&mut crowd.sockets, number);
            }
            let wait = due.front().map_or(end, |(at, _)| *at).duration_since(Instant::now());
            crowd.pump(wait, |sockets, player, line| match state.hear(sockets, player, line) {
                true if thinking.is_zero() => state.send_move(sockets, player / 2),
                true => due.push_back((Instant::now() + *thinking, player / 2)),
                false => {}
            });
        }
    }

    fn figures(self) -> Figures {
        let Pairs { pairs, latencies_us, .. } = self.state;
        Figures {
            cpu_us: us(self.server.cpu() - self.cpu_at_start) / latencies_us.len() as f64,
            latencies_us,
            kib_per_player: (self.server.status("VmRSS") - self.empty_kib)
                / (2 * pairs.len()) as f64,
        }
    }
}

pub fn measure(subject: Subject, pairs: usize, thinking: Duration, window: Duration) -> Figures {
    let mut load = Load::new(subject, pairs, thinking);
    load.play(window);
    load.figures()
}

/// The servers take short turns, so that a machine whose speed drifts slows them all alike.
fn by_turns(subjects: &[Subject], pairs: usize) -> impl Iterator<Item = Figures> {
    let mut loads: Vec<_> =
        subjects.iter().map(|&subject| Load::new(subject, pairs, Duration::ZERO)).collect();
    for _ in 0..TURNS {
        loads.iter_mut().for_each(|load| load.play(TURN));
    }
    loads.into_iter().map(Load::figures)
}

pub fn against_the_floor() {
    let mut subjects = vec![Subject::Floor];
    subjects.extend(WAYS.map(Subject::Parlor));
    subjects.extend(Program::earlier().map(|_| Subject::Earlier));
    let cpu = || by_turns(&subjects, 100).map(|figures| figures.cpu_us).collect();
    let runs: Vec<Vec<f64>> = repeat_with(cpu).take(RUNS).collect();
    println!("  server CPU for a move, 100 pairs");
    compare("lines", &runs, 1, "the floor", 0, 1.4);
    compare("WebSocket", &runs, 2, "lines", 1, 1.15);
    compare("TLS", &runs, 3, "lines", 1, 1.15);
    if subjects.contains(&Subject::Earlier) {
        compare("the earlier release", &runs, 4, "the floor", 0, 1.4);
    }

    let latency = || by_turns(&subjects[..2], 1).map(|it| median(&it.latencies_us)).collect();
    let runs: Vec<Vec<f64>> = repeat_with(latency).take(RUNS).collect();
    println!("  move to partner, median, one pair");
    compare("lines", &runs, 1, "the floor", 0, 1.25);
}

/// Reports one column of interleaved runs as a ratio to another.
fn compare(
    name: &str,
    runs: &[Vec<f64>],
    column: usize,
    base_name: &str,
    base: usize,
    target: f64,
) {
    let of_runs =
        |figure: &dyn Fn(&[f64]) -> f64| runs.iter().map(|run| figure(run)).collect::<Vec<_>>();
    let ratios = of_runs(&|run| run[column] / run[base]);
    let (own, other) = (median(&of_runs(&|run| run[column])), median(&of_runs(&|run| run[base])));
    println!("  {name} {own:.1} µs, {base_name} {other:.1} µs");
    report_runs(name, &ratios, &format!("times {base_name}"), target);
}

/// Long enough for every pair to end a game and for every player to be pinged several times.
pub fn ten_thousand_players() {
    let run = |subject| measure(subject, 5000, Duration::from_secs(1), Duration::from_secs(20));
    let (floor, parlor) = (run(Subject::Floor), run(Subject::Parlor(Way::Lines)));
    for (name, figures) in [("floor", &floor), ("Parlor", &parlor)] {
        let [p50, p99, p999] =
            [0.5, 0.99, 0.999].map(|share| quantile(&figures.latencies_us, share) / 1e3);
        println!(
            "  {name}: {} moves, p50 {p50:.2} ms, p99 {p99:.2} ms, p99.9 {p999:.2} ms",
            figures.latencies_us.len()
        );
    }
    report(
        "move to partner, p99, 10,000 players",
        quantile(&parlor.latencies_us, 0.99) / 1e3,
        "ms",
        5.0,
    );
    report("memory for a seated player, lines", parlor.kib_per_player * 1.024, "KB", 1.5);
    for (way, target) in [(Way::WebSocket, 3.0), (Way::Tls, 10.0)] {
        // Fewer, so that all are seated before the first game's clock runs out.
        let figures =
            measure(Subject::Parlor(way), 2000, Duration::from_secs(1), Duration::from_secs(11));
        report(&format!("the same, {way:?}"), figures.kib_per_player * 1.024, "KB", target);
    }
}

use super::{Key, Program, User};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

/// One thread carries both directions, looking at each in turn for this long.
const TURN: Duration = Duration::from_millis(2);

/// A way to the server that can be pulled out.
pub struct Cable {
    pub address: String,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    is_out: bool,
    /// A connection ends when this changes.
    pulls: u32,
    breaks_at: Option<&'static str>,
    /// With a key, the cable poses as the server and can read what passes.
    key: Option<Key>,
    carried: Vec<u8>,
}

impl Cable {
    pub fn to(server: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let cable = Self { address, state: Arc::default() };
        let (server, state) = (server.to_string(), cable.state.clone());
        thread::spawn(move || {
            for near in listener.incoming().map(Result::unwrap) {
                let (server, state) = (server.clone(), state.clone());
                thread::spawn(move || connect(near, &server, &state));
            }
        });
        cable
    }

    pub fn decrypting(server: &str) -> Self {
        let cable = Self::to(server);
        cable.set_key(Some(Key::new()));
        cable
    }

    pub fn set_key(&self, key: Option<Key>) {
        self.state.lock().unwrap().key = key;
    }

    pub fn pull(&self) {
        self.state.lock().unwrap().pull();
    }

    pub fn plug_in(&self) {
        self.state.lock().unwrap().is_out = false;
    }

    /// The next message with this in it is lost, as the cable comes out. Only a cable that
    /// decrypts can tell.
    pub fn break_at(&self, text: &'static str) {
        self.state.lock().unwrap().breaks_at = Some(text);
    }

    /// All that has passed, in either direction, since this was last asked.
    pub fn carried(&self) -> String {
        String::from_utf8_lossy_owned(std::mem::take(&mut self.state.lock().unwrap().carried))
    }

    pub fn run(&self, user: &User, words: &str) -> Program {
        user.run(&format!("gameclient {words} --server {}", self.address))
    }
}

impl State {
    fn pull(&mut self) {
        self.is_out = true;
        self.pulls += 1;
    }
}

fn connect(mut near: TcpStream, server: &str, state: &Mutex<State>) -> io::Result<()> {
    let (pulls, key) = match &*state.lock().unwrap() {
        State { is_out: true, .. } => return Ok(()),
        state => (state.pulls, state.key.clone()),
    };
    let mut far = TcpStream::connect(server)?;
    near.set_nodelay(true)?;
    far.set_nodelay(true)?;
    let mut tls;
    let socket = near.try_clone()?;
    let near: &mut dyn Duplex = match key {
        Some(key) => {
            let mut greeting = String::new();
            BufReader::new(&far).read_line(&mut greeting)?;
            tls = key.accept(near, greeting.as_bytes())?;
            &mut tls
        }
        None => &mut near,
    };
    socket.set_read_timeout(Some(TURN))?;
    far.set_read_timeout(Some(TURN))?;
    loop {
        carry(near, &mut far, pulls, state)?;
        carry(&mut far, near, pulls, state)?;
    }
}

trait Duplex: Read + Write {}
impl<T: Read + Write> Duplex for T {}

fn carry(
    from: &mut dyn Duplex,
    to: &mut dyn Duplex,
    pulls: u32,
    state: &Mutex<State>,
) -> io::Result<()> {
    let mut buffer = [0; 16 * 1024];
    let bytes = match from.read(&mut buffer) {
        Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
        Err(error) if error.kind() == ErrorKind::WouldBlock => &[],
        read => &buffer[..read?],
    };
    let mut state = state.lock().unwrap();
    if state.breaks_at.take_if(|text| String::from_utf8_lossy(bytes).contains(*text)).is_some() {
        state.pull();
    }
    if state.pulls != pulls {
        return Err(ErrorKind::ConnectionAborted.into());
    }
    state.carried.extend(bytes);
    to.write_all(bytes)
}

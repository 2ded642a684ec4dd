use crate::support::*;
use std::net::UdpSocket;

#[test]
fn only_a_padded_probe_is_answered_and_with_no_more_bytes() {
    let address = server::discovery::start(0, "127.0.0.1:4242".parse().unwrap(), "abc").unwrap();
    let socket = || {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.connect(address).unwrap();
        socket
    };
    let (ignored, asker, probe) = (socket(), socket(), r#"{"type":"discover"}"#);
    for datagram in [probe.to_string(), "x".repeat(256), format!("{:256}", r#"{"type":"hello"}"#)] {
        ignored.send(datagram.as_bytes()).unwrap();
    }
    asker.send(format!("{probe:256}").as_bytes()).unwrap();
    asker.set_read_timeout(Some(PATIENCE)).unwrap();
    let mut answer = [0; 1024];
    let size = asker.recv(&mut answer).unwrap();
    assert!(size <= 256);
    let answer: Value = serde_json::from_slice(&answer[..size]).unwrap();
    assert_fits(&answer, &json!({"type": "here", "server": "abc", "port": 4242}));
    assert!(answer["name"].is_string());
    ignored.set_nonblocking(true).unwrap();
    assert!(ignored.recv(&mut [0; 1024]).is_err());
}

//! Lines inside TLS 1.3.

use super::{Event, Lines, Transport};
use anyhow::{Context, Result};
use rcgen::{CertificateParams, KeyPair, PKCS_ED25519};
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::{ServerConfig, ServerConnection};
use std::io::{BufRead, ErrorKind, IoSlice, Write};
use std::sync::Arc;

pub struct TlsConfig(Arc<ServerConfig>);

impl TlsConfig {
    /// `key` is Ed25519, as PKCS #8. Clients remember the key, so the certificate only carries it.
    pub fn new(key: &[u8]) -> Result<Self> {
        let key = PrivatePkcs8KeyDer::from(key.to_vec());
        let pair = KeyPair::from_pkcs8_der_and_sign_algo(&key, &PKCS_ED25519)
            .context("the server's key in parlor.db is damaged. Restore a backup")?;
        let certificate = CertificateParams::new(["parlor".to_string()])?.self_signed(&pair)?;
        #[allow(
            deprecated,
            reason = "ring lacks post-quantum keys, but builds with a C compiler alone"
        )]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let mut config = ServerConfig::builder_with_provider(provider)
            .with_protocol_versions(&[&rustls::version::TLS13])?
            .with_no_client_auth()
            .with_single_cert(vec![certificate.der().clone()], key.into())?;
        // No client resumes a session.
        config.send_tls13_tickets = 0;
        Ok(Self(Arc::new(config)))
    }
}

pub struct Tls {
    connection: ServerConnection,
    lines: Lines,
    has_failed: bool,
}

impl Tls {
    pub fn new(config: &TlsConfig) -> Option<Self> {
        let mut connection = ServerConnection::new(config.0.clone()).ok()?;
        // The outbox has the limit.
        connection.set_buffer_limit(None);
        Some(Self { connection, lines: Lines::default(), has_failed: false })
    }

    /// Moves all plaintext into the line buffer. Says whether more can come.
    fn take_plaintext(&mut self) -> bool {
        let mut reader = self.connection.reader();
        loop {
            match reader.fill_buf() {
                Ok([]) => return false,
                Ok(plaintext) => {
                    self.lines.receive(plaintext);
                    let count = plaintext.len();
                    reader.consume(count);
                }
                Err(error) => return error.kind() == ErrorKind::WouldBlock,
            }
        }
    }

    fn write_records(&mut self, out: &mut Vec<u8>) {
        while self.connection.wants_write() && self.connection.write_tls(out).is_ok() {}
    }
}

impl Transport for Tls {
    fn receive(&mut self, mut bytes: &[u8]) {
        while !bytes.is_empty() && !self.has_failed {
            self.has_failed = self.connection.read_tls(&mut bytes).is_err()
                || self.connection.process_new_packets().is_err()
                || !self.take_plaintext();
        }
    }

    fn poll(&mut self, message: &mut Vec<u8>, out: &mut Vec<u8>) -> Event {
        self.write_records(out);
        match self.lines.poll(message, out) {
            Event::NeedsBytes if self.has_failed => Event::Ended,
            event => event,
        }
    }

    fn send(&mut self, message: &[u8], out: &mut Vec<u8>) {
        // Without a buffer limit this takes all of it, and as one record if it fits into one.
        let line = [IoSlice::new(message), IoSlice::new(b"\n")];
        let _ = self.connection.writer().write_vectored(&line);
        self.write_records(out);
    }

    fn close(&mut self, out: &mut Vec<u8>) {
        self.connection.send_close_notify();
        self.write_records(out);
    }
}

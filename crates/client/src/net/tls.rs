//! TLS 1.3 with a server that no authority vouches for. As with SSH, the handshake proves that the
//! server holds its key, and the caller decides whether that is the key it knows.

use super::reading::describe;
use core_rules::wire::LineBuffer;
use parking_lot::Mutex;
use ring::digest::{SHA256, digest};
use rustls::client::Resumption;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{self, WebPkiSupportedAlgorithms};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{ClientConfig, ClientConnection, DigitallySignedStruct, Error, SignatureScheme};
use socket2::SockRef;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::time::Duration;

/// One thread can wait to read while others write, since the lock is not held during that wait.
pub struct TlsStream {
    socket: TcpStream,
    session: Mutex<ClientConnection>,
}

impl TlsStream {
    /// Also gives the server's key: the SHA-256 of its SubjectPublicKeyInfo, in hexadecimal.
    pub fn handshake(mut socket: TcpStream) -> anyhow::Result<(Self, String)> {
        let name = ServerName::from(socket.peer_addr()?.ip());
        let mut session = ClientConnection::new(Arc::new(config()?), name)?;
        while session.is_handshaking() {
            session.complete_io(&mut socket).map_err(describe)?;
        }
        let certificate = session.peer_certificates().and_then(<[_]>::first);
        let certificate = certificate.ok_or(Error::NoCertificatesPresented)?;
        let public_key = ParsedCertificate::try_from(certificate)?.subject_public_key_info();
        let key = hex::encode(digest(&SHA256, &public_key));
        Ok((Self { socket, session: Mutex::new(session) }, key))
    }

    pub fn set_timeout(&self, limit: Duration) -> io::Result<()> {
        self.socket.set_read_timeout(Some(limit))?;
        self.socket.set_write_timeout(Some(limit))
    }

    /// Waits for the server to send something, and adds what it decrypts to `lines`.
    pub fn read_into(&self, lines: &mut LineBuffer) -> io::Result<()> {
        let mut buffer = [0; 16 * 1024];
        let count = (&self.socket).read(&mut buffer)?;
        let mut received = &buffer[..count];
        let mut session = self.session.lock();
        while !received.is_empty() && session.read_tls(&mut received)? > 0 {
            let state = session.process_new_packets().map_err(io::Error::other)?;
            let mut plaintext = vec![0; state.plaintext_bytes_to_read()];
            session.reader().read_exact(&mut plaintext)?;
            lines.push(&plaintext);
        }
        if count == 0 { Err(ErrorKind::UnexpectedEof.into()) } else { Ok(()) }
    }

    /// A failure is left for the reading side to report.
    pub fn write(&self, bytes: &[u8]) {
        if self.try_write(bytes).is_err() {
            self.abort();
        }
    }

    /// Discards what is unsent. The system would otherwise deliver it when the network returns,
    /// and a stale `hello` would take the seat from the connection that replaced this one.
    pub fn abort(&self) {
        let _ = SockRef::from(&self.socket).set_linger(Some(Duration::ZERO));
        let _ = self.socket.shutdown(Shutdown::Both);
    }

    fn try_write(&self, bytes: &[u8]) -> io::Result<()> {
        let mut session = self.session.lock();
        session.writer().write_all(bytes)?;
        while session.wants_write() {
            match session.write_tls(&mut &self.socket) {
                Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error),
                _ => {}
            }
        }
        Ok(())
    }
}

fn config() -> Result<ClientConfig, Error> {
    #[expect(deprecated, reason = "ring lacks post-quantum key exchange, but builds anywhere")]
    let provider = crypto::ring::default_provider();
    let verifier = KeyHolder(provider.signature_verification_algorithms);
    let mut config = ClientConfig::builder_with_provider(provider.into())
        .with_protocol_versions(&[&rustls::version::TLS13])?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(verifier))
        .with_no_client_auth();
    config.resumption = Resumption::disabled();
    Ok(config)
}

/// Takes any certificate, from whoever can sign with its key.
#[derive(Debug)]
struct KeyHolder(WebPkiSupportedAlgorithms);

impl ServerCertVerifier for KeyHolder {
    fn verify_server_cert(
        &self,
        _certificate: &CertificateDer,
        _intermediates: &[CertificateDer],
        _name: &ServerName,
        _ocsp_response: &[u8],
        _now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls12_signature(message, certificate, signature, &self.0)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls13_signature(message, certificate, signature, &self.0)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.supported_schemes()
    }
}

//! The server's side of TLS, for tests that stand in for a server.

use rustls::pki_types::PrivateKeyDer;
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::sync::Arc;

pub const SECURE: &[u8] = b"{\"type\":\"secure\"}\n";

#[derive(Clone)]
pub struct Key(Arc<ServerConfig>);

impl Key {
    pub fn new() -> Self {
        let key = rcgen::KeyPair::generate().unwrap();
        Self::showing(&key, &key)
    }

    /// Shows a certificate whose key it does not have.
    pub fn forged() -> Self {
        Self::showing(&rcgen::KeyPair::generate().unwrap(), &rcgen::KeyPair::generate().unwrap())
    }

    fn showing(shown: &rcgen::KeyPair, held: &rcgen::KeyPair) -> Self {
        let certificate = rcgen::CertificateParams::default().self_signed(shown).unwrap();
        let held = PrivateKeyDer::Pkcs8(held.serialize_der().into());
        let signer = rustls::crypto::ring::sign::any_supported_type(&held).unwrap();
        let pair = CertifiedKey::new(vec![certificate.der().clone()], signer);
        let resolver = Arc::new(SingleCertAndKey::from(pair));
        #[expect(deprecated, reason = "it is the provider that the client uses")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let builder =
            ServerConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
        Self(Arc::new(builder.unwrap().with_no_client_auth().with_cert_resolver(resolver)))
    }

    /// Greets a client, and agrees to its `secure`.
    pub fn accept(
        &self,
        mut socket: TcpStream,
        greeting: &[u8],
    ) -> io::Result<StreamOwned<ServerConnection, TcpStream>> {
        socket.write_all(greeting)?;
        let mut request = [0; SECURE.len()];
        socket.read_exact(&mut request)?;
        assert_eq!(request, SECURE);
        socket.write_all(SECURE)?;
        let mut session = ServerConnection::new(self.0.clone()).unwrap();
        while session.is_handshaking() {
            session.complete_io(&mut socket)?;
        }
        Ok(StreamOwned::new(session, socket))
    }
}

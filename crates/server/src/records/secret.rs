use anyhow::Result;
use core_rules::Ticket;
use ring::digest::{SHA256, digest};

/// 128 bits from a cryptographic generator that the operating system has seeded.
pub fn random_secret() -> u128 {
    rand::random()
}

/// A secret is random and long, so a plain hash is enough.
pub fn secret_hash(ticket: &Ticket) -> [u8; 32] {
    sha256(&ticket.secret.to_be_bytes())
}

pub fn sha256(bytes: &[u8]) -> [u8; 32] {
    digest(&SHA256, bytes).as_ref().try_into().expect("SHA-256 gives 32 bytes")
}

/// Ed25519, as PKCS #8.
pub fn new_tls_key() -> Result<Vec<u8>> {
    Ok(rcgen::KeyPair::generate_for(&rcgen::PKCS_ED25519)?.serialize_der())
}

use anyhow::{Context, Result};
use core_rules::Ticket;
use rand::TryRng;
use rand::rngs::SysRng;
use ring::digest::{SHA256, digest};

/// 128 bits from the operating system.
pub fn random_secret() -> Result<u128> {
    let mut bytes = [0; 16];
    SysRng.try_fill_bytes(&mut bytes).context("the system gave no random numbers")?;
    Ok(u128::from_be_bytes(bytes))
}

/// A secret is random and long, so a plain hash is enough.
pub fn secret_hash(ticket: &Ticket) -> [u8; 32] {
    let hash = digest(&SHA256, &ticket.secret.to_be_bytes());
    hash.as_ref().try_into().expect("SHA-256 gives 32 bytes")
}

/// Ed25519, as PKCS #8.
pub fn new_tls_key() -> Result<Vec<u8>> {
    Ok(rcgen::KeyPair::generate_for(&rcgen::PKCS_ED25519)?.serialize_der())
}

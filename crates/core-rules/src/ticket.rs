use crate::{Nickname, PlayerId, Refusal};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;
use unicode_normalization::UnicodeNormalization;

/// Proof of being a player: `ID-NICKNAME-SECRET`, the secret as 32 hexadecimal digits.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
#[serde(try_from = "String", into = "String")]
pub struct Ticket {
    pub id: PlayerId,
    pub nickname: Nickname,
    pub secret: u128,
}

impl Ticket {
    /// Whether text at the nickname prompt is meant as a ticket, whole or not. A name may have
    /// hyphens too, but does not start with a number.
    pub fn is_meant_by(typed: &str) -> bool {
        let mut parts = typed.trim().split('-');
        parts.next().is_some_and(|id| id.parse::<u64>().is_ok()) && parts.count() >= 2
    }
}

impl FromStr for Ticket {
    type Err = Refusal;

    fn from_str(raw: &str) -> Result<Self, Refusal> {
        let read = || {
            let (id, rest) = raw.trim().split_once('-')?;
            let (nickname, secret) = rest.split_once('-')?;
            let whole = secret.len() == 32 && secret.bytes().all(|b| b.is_ascii_hexdigit());
            Some(Self {
                id: PlayerId(id.parse().ok()?),
                nickname: Nickname::accepted_earlier(&nickname.nfc().collect::<String>()).ok()?,
                secret: u128::from_str_radix(secret, 16).ok().filter(|_| whole)?,
            })
        };
        read().ok_or(Refusal::PartOfTicket)
    }
}

impl TryFrom<String> for Ticket {
    type Error = Refusal;

    fn try_from(raw: String) -> Result<Self, Refusal> {
        raw.parse()
    }
}

impl From<Ticket> for String {
    fn from(ticket: Ticket) -> Self {
        ticket.to_string()
    }
}

impl fmt::Display for Ticket {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{}-{:032x}", self.id, self.nickname, self.secret)
    }
}

/// Leaves the secret out, so that no panic message can carry it.
impl fmt::Debug for Ticket {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{}-...", self.id, self.nickname)
    }
}

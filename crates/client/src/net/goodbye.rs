use anyhow::{Result, bail};
use core_rules::wire::Reason;

/// What a goodbye means to a player: an ordinary end of play, or a failure.
pub fn farewell(reason: Reason) -> Result<&'static str> {
    match reason {
        Reason::PartnerLeft => Ok("Sorry, your partner disconnected"),
        Reason::NoReplay => Ok("No replay: it needs a YES from both of you. Thanks for playing!"),
        Reason::Replaced => Ok("Your ticket was used on another connection, which has taken over."),
        Reason::Shutdown => Ok("The server is shutting down. Thanks for playing!"),
        Reason::GamesOff => Ok("The server is now only for classes, so its games have ended."),
        Reason::TimedOut => bail!(
            "the server heard nothing from this machine for too long, and dropped it. \
             Start again to come back."
        ),
        Reason::Full => bail!("the server is full. Try again later."),
        Reason::LineTooLong => bail!("the server closed the connection over too long a line."),
        Reason::Crash => bail!("a fault in the server ended this game."),
        Reason::Unknown => bail!("the server closed the connection."),
    }
}

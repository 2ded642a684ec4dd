//! What both ends of Parlor must agree on: the games as pure state machines, bots, exports
//! and the wire messages. Nothing here touches a socket, a clock, a thread or a file,
//! though the library that makes a workbook dates it, and zips it on threads of its own.
//!
//! ```
//! use core_rules::tictactoe::{Cell, Game, Mark};
//! use core_rules::twothirds::{Guess, Rule, Score};
//!
//! let mut game = Game::new(Mark::O);
//! game.play(Mark::O, Cell::new(1, 3)?)?;
//! assert_eq!(game.board().to_string(), "..O......");
//! assert!(game.play(Mark::X, Cell::new(1, 3)?).is_err());
//!
//! let picks = [Guess::new(0)?, Guess::new(4)?, Guess::new(5)?];
//! let score = Score::of(picks, Rule::CLASSIC).unwrap();
//! assert_eq!(score.target(), 2.0);
//! assert_eq!(picks.map(|pick| score.wins(pick)), [true, true, false]);
//! # Ok::<(), core_rules::Refusal>(())
//! ```

pub mod bot;
pub mod class;
pub mod export;
pub mod limits;
mod names;
pub mod number;
mod outcome;
mod player;
pub mod qr;
mod refusal;
mod text;
mod ticket;
pub mod tictactoe;
pub mod twothirds;
pub mod wire;

pub use names::{GameName, Nickname};
pub use outcome::{Ending, GameId, Kind, Outcome};
pub use player::{Player, PlayerId, Role};
pub use refusal::{Code, Problem, Refusal};
pub use text::{Text, fold};
pub use ticket::Ticket;

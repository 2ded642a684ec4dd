//! A host's own files: the list of who belongs in a class, and credit for a term.
//!
//! | file | job |
//! |---|---|
//! | `sheet` | cells of text, within limits |
//! | `text`, `workbook` | a file's bytes into a sheet |
//! | `layout` | which rows are students, and which columns say who they are |
//! | `roster` | the students of a file, and the column with their answers |
//! | `term` | who picked in which class |
//! | `credit` | a gradebook given back, with that as its one grade |
//!
//! Nothing here touches a socket, a lock or the disk. A large file takes a second or so.

mod credit;
mod layout;
mod roster;
mod sheet;
mod term;
#[cfg(test)]
mod tests;
mod text;
mod workbook;

pub use credit::Credit;
pub use roster::Roster;
pub use term::Term;

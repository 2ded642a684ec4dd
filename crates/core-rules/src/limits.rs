//! The limits that a client may need to know. The page's copy is generated from this list.

macro_rules! limits {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $value:expr;)*) => {
        $($(#[$doc])* pub const $name: $type = $value;)*

        #[cfg(test)]
        pub(crate) const ALL: &[(&str, i64)] = &[$((stringify!($name), $name as i64)),*];
    };
}

limits! {
    /// Bytes in a message from a client, its line ending aside.
    MAX_REQUEST_BYTES: usize = 4 * 1024;
    /// Bytes waiting to go to one client, and so the most that a message from a server can have.
    MAX_UNSENT_BYTES: usize = 256 * 1024;
    /// Bytes in the body of one `POST /poll`.
    MAX_POLL_BYTES: usize = 64 * 1024;
    /// This many heartbeats make the silence limit, and the grace of a terminal's seat.
    SILENT_HEARTBEATS: u32 = 3;

    MAX_NICKNAME_CHARS: usize = 20;
    MAX_GAME_NAME_CHARS: usize = 32;
    MAX_CHAT_CHARS: usize = 500;
    MAX_QUESTION_CHARS: usize = 100;
    MAX_ANSWER_CHARS: usize = 100;
    MAX_NOTE_CHARS: usize = 200;
    MAX_REASON_CHARS: usize = 280;

    /// At a 2/3 table.
    MIN_PLAYERS: usize = 2;
    MAX_PLAYERS: usize = 6;
    STARTING_POINTS: u8 = 5;

    MAX_ROUNDS: u32 = 50;
    MAX_STUDENTS: usize = 10_000;
    /// Everyone who has ever been in one class, with those who left or were removed.
    MAX_EVER_JOINED: usize = 30_000;
    MAX_BOTS_AT_ONCE: usize = 1000;
    /// How far ahead a class's date may be.
    MAX_OPEN_DAYS: i64 = 366;
    /// How long after its date a class ends by itself.
    UNREVEALED_DAYS: i64 = 30;
    /// Reasons on the wall.
    MAX_QUOTES: usize = 12;
    /// A result names no more winners than this, so that it does not grow with the class.
    MAX_NAMED_WINNERS: usize = 20;
    /// So many IDs of players or classes are sure to fit into one request.
    MAX_IDS_AT_ONCE: usize = 180;

    /// Bytes in a class list or a gradebook.
    MAX_UPLOAD_BYTES: usize = 32 * 1024 * 1024;
    /// So many bytes of a file, in base64, are sure to fit into one `upload`.
    UPLOAD_PART_BYTES: usize = 2880;
}

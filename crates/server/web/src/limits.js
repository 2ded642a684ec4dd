// Generated from `limits.rs` by `make web-types`.

export const MAX_REQUEST_BYTES = 4096;
export const MAX_UNSENT_BYTES = 262144;
export const MAX_POLL_BYTES = 65536;
export const SILENT_HEARTBEATS = 3;
export const MAX_NICKNAME_CHARS = 20;
export const MAX_GAME_NAME_CHARS = 32;
export const MAX_CHAT_CHARS = 500;
export const MAX_QUESTION_CHARS = 100;
export const MAX_ANSWER_CHARS = 100;
export const MAX_NOTE_CHARS = 200;
export const MAX_REASON_CHARS = 280;
export const MIN_PLAYERS = 2;
export const MAX_PLAYERS = 6;
export const STARTING_POINTS = 5;
export const MAX_ROUNDS = 50;
export const MAX_STUDENTS = 10000;
export const MAX_EVER_JOINED = 30000;
export const MAX_BOTS_AT_ONCE = 1000;
export const MAX_OPEN_DAYS = 366;
export const UNREVEALED_DAYS = 30;
export const MAX_QUOTES = 12;
export const MAX_NAMED_WINNERS = 20;
export const MAX_IDS_AT_ONCE = 180;
export const MAX_UPLOAD_BYTES = 33554432;
export const UPLOAD_PART_BYTES = 2880;

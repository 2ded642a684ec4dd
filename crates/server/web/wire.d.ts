// Generated from the wire messages by `make web-types`.

export type About = { 
/**
 * Of a class, as are the rest.
 */
game: GameId | null, ask: Text | null, until_ms: number | null, name: GameName, kind: Kind, players: number, 
/**
 * Whether it can be joined.
 */
open: boolean, };

export type Board = string;

export type ClassResult = { 
/**
 * How many picks are nearest to each of 0 to 100.
 */
histogram: Array<number>, pick_count: number, 
/**
 * How many of the picks are computer students'.
 */
bot_count: number, 
/**
 * The first few, or none while the host has names off.
 */
winners: Array<Player>, winner_count: number, 
/**
 * The value that won, or the two that tied on either side of the target. All groups together
 * have none.
 */
winning_picks: Array<Guess>, 
/**
 * With whole picks: for each of 0 to 100, one more than how many came nearer, or 0 if nobody
 * picked it.
 */
places: Array<number>, 
/**
 * With decimals: the same for the receiver's own pick.
 */
place?: number | null, 
/**
 * Empty while they would give the game away.
 */
levels: Array<Level>, 
/**
 * Where a chart's axis should end: 5, 10, 20, 40 or 100. A few picks may lie beyond it.
 */
zoom: number, 
/**
 * The group whose result this is.
 */
group?: number | null, 
/**
 * In the result of all groups together.
 */
groups?: Array<GroupSummary>, round: number, average: number | null, target: number | null, 
/**
 * The average, median or maximum, whichever the target is a fraction of.
 */
basis: number | null, reopened?: boolean, fraction: Fraction, statistic: Statistic, };

export type ClassSummary = { game: GameId, name: GameName, 
/**
 * Milliseconds since 1970, UTC.
 */
started_ms: number, outcome: Outcome, round_count: number, 
/**
 * Everyone who joined, counted once however many devices they had.
 */
student_count: number, until_ms?: number | null, };

export type ClassTable = { name: GameName, role: Role, game: GameId, outcome: Outcome, host: Player, 
/**
 * How many students are in, present or away.
 */
players: number, 
/**
 * The most that it will have.
 */
rounds: number, 
/**
 * It runs until the host ends it.
 */
open_ended: boolean, 
/**
 * The open round or the last closed one; 0 before the first.
 */
round: number, 
/**
 * It takes picks.
 */
open: boolean, 
/**
 * Its date has passed, and the host has yet to reveal it.
 */
sealed?: boolean, 
/**
 * It is open, and has been closed before.
 */
reopened?: boolean, 
/**
 * Always `None`: the host keeps the time.
 */
ms_left: number | null, last_result: ClassResult | null, trend: Array<RoundSummary>, 
/**
 * The host's question.
 */
ask?: Text | null, note?: Text | null, decimals?: boolean, reasons?: boolean, group_size?: number | null, 
/**
 * Once they have been drawn.
 */
group_count?: number | null, until_ms?: number | null, 
/**
 * A student's own pick in the round that has yet to be closed.
 */
guess: Guess | null, 
/**
 * Their own pick in each closed round.
 */
guesses: Array<Guess | null>, 
/**
 * Their answer has a pick in this round from another device.
 */
picked_elsewhere?: boolean, answer?: Text | null, 
/**
 * For their pick in the latest round.
 */
reason?: Text | null, group?: number | null, 
/**
 * For hosts and watchers.
 */
progress?: Progress | null, quotes?: Array<Quote>, 
/**
 * For hosts alone: the first thousand who are in.
 */
students?: Array<Player>, 
/**
 * The hosts but for the one who opened it.
 */
assistants?: Array<Player>, 
/**
 * The receiver opened it, or runs the server.
 */
owner?: boolean, 
/**
 * How many answers the class list has.
 */
list_size?: number | null, fraction: Fraction, statistic: Statistic, 
/**
 * Nobody can join who is not in the class.
 */
locked: boolean, 
/**
 * Students may chat.
 */
chat: boolean, 
/**
 * Students are named on the wall and among the winners.
 */
names: boolean, 
/**
 * Results show the levels of reasoning, which give the game away.
 */
levels: boolean, 
/**
 * The rule of the next round.
 */
next: Rule, 
/**
 * What the host last said to the class.
 */
message: Text | null, };

export type ClientMessage = { "type": "secure" } | { "type": "about", name: string, } | { "type": "hello" } & Hello | { "type": "pong" } | { "type": "leaderboard" } | { "type": "lobby" } | { "type": "say", text: string, to?: string | null, } | { "type": "links" } | { "type": "bot", count?: number | null, strategy?: string | null, } | { "type": "leave" } | { "type": "bye" } | { "type": "enter", name?: string | null, game?: GameId | null, watch?: boolean | null, } | { "type": "pair", room?: string | null, stay?: boolean | null, new?: boolean | null, } | { "type": "move", row: number, col: number, ply?: number | null, } | { "type": "replay", yes: boolean, } | { "type": "create", name: string, } | { "type": "join", name?: string | null, answer?: string | null, game?: GameId | null, } | { "type": "watch", name: string, } | { "type": "ready" } | { "type": "guess", round: number, value?: number | null, text?: string | null, } | { "type": "skip" } | { "type": "again" } | { "type": "attend", game: GameId, } | { "type": "answer", text: string, } | { "type": "reason", round: number, text: string, } | { "type": "host" } & HostRequest | { "type": "next", fraction?: [number, number] | null, statistic?: string | null, } | { "type": "close" } | { "type": "reopen" } | { "type": "take_back" } | { "type": "end" } | { "type": "configure" } & ConfigureRequest | { "type": "students", offset?: number | null, search?: string | null, } | { "type": "remove", players?: Array<PlayerId> | null, bots?: boolean | null, } | { "type": "restore", players: Array<PlayerId>, } | { "type": "quote", round: number, player: PlayerId, text: string, shown: boolean, } | { "type": "class_list", column?: number | null, } | { "type": "classes", search?: string | null, offset?: number | null, joined?: boolean | null, } | { "type": "debrief", game: GameId, } | { "type": "picks", game: GameId, round: number, offset?: number | null, } | { "type": "reasons", game: GameId, round: number, from?: number | null, to?: number | null, offset?: number | null, } | { "type": "export", game: GameId, format: Format, anonymous?: boolean | null, offset?: number | null, } | { "type": "erase", game?: GameId | null, players: Array<PlayerId>, } | { "type": "delete", game: GameId, } | { "type": "credit", games: Array<GameId>, gradebook?: boolean | null, column?: number | null, } | { "type": "upload", offset: number, data: string, } | { "type": "download", offset: number, } | { "type": "invite", game?: GameId | null, } | { "type": "claim", key: string, } | { "type": "only_classes", on: boolean, } | { "type": "let_in" };

export type Code = "bad_request" | "not_identified" | "bad_nickname" | "bad_ticket" | "replaced" | "ticket_required" | "not_allowed" | "already_in_game" | "not_in_game" | "no_such_game" | "bad_name" | "name_taken" | "game_locked" | "not_started" | "out_of_range" | "not_your_turn" | "cell_taken" | "wrong_round" | "already_guessed" | "not_playing" | "no_such_player" | "answer_required" | "answer_taken" | "not_on_list" | "removed" | "chat_off" | "bad_file" | "rate_limited" | "unavailable" | "unknown";

export type Column = { 
/**
 * From 0.
 */
index: number, 
/**
 * `None` if it has none.
 */
heading: Text | null, 
/**
 * Its first cell that is not blank.
 */
sample: Text, };

export type Comparison = { 
/**
 * In English.
 */
label: Text, source: Text, 
/**
 * The class's round that the first of `averages` belongs beside.
 */
first_round: number, averages: Array<number>, 
/**
 * Whether it followed one group over several rounds, as opposed to giving a first round only.
 */
is_series: boolean, 
/**
 * Of the first round, where it was published.
 */
median: number | null, } & ({ "study": "nagel_first_rounds" } | { "study": "nagel_sitting", sitting: number, } | { "study": "contest", paper: Text, readers: number, }) & { fraction: Fraction, statistic: Statistic, };

export type ConfigureRequest = { locked?: boolean | null, chat?: boolean | null, names?: boolean | null, levels?: boolean | null, fraction?: [number, number] | null, statistic?: string | null, message?: string | null, until_ms?: number | null, };

export type Debrief = { rounds: Array<ClassResult>, 
/**
 * The reader's own pick in each round.
 */
guesses: Array<Guess | null>, 
/**
 * An end of the axis that suits every round.
 */
zoom: number, 
/**
 * Where each round's rule leads when all reason without end: 0 or 100. `None` for a fraction
 * of 1, under which any number will do.
 */
equilibria: Array<Guess | null>, published: Array<Comparison>, game: GameId, name: GameName, 
/**
 * Milliseconds since 1970, UTC.
 */
started_ms: number, outcome: Outcome, round_count: number, 
/**
 * Everyone who joined, counted once however many devices they had.
 */
student_count: number, until_ms?: number | null, };

export type Envelope = { 
/**
 * Of the request that it is the reply to.
 */
id?: unknown, 
/**
 * `Some(false)` if the disk has failed, so that a crash would undo what it tells.
 */
saved?: boolean, } & ({ "type": "greeting", protocol: number, server: Text, heartbeat_ms: number, page: Text | null, } | { "type": "secure" } | { "type": "about" } & About | { "type": "welcome", player: Player, ticket: Ticket | null, seated: boolean, } | { "type": "leaderboard" } & Leaderboard | { "type": "lobby" } & LobbyView | { "type": "opened" } & Listing | { "type": "ping" } | { "type": "chat", player: Player, text: Text, private: boolean, to: Player | null, host?: boolean, } | { "type": "links", links: Array<JoinLink>, } | { "type": "goodbye", reason: Reason, } | { "type": "error" } & Problem | { "type": "done" } | { "type": "place" } & Place | { "type": "away", player: Player, away: boolean, } | { "type": "replaying", player: Player, } | { "type": "retract", players: Array<PlayerId>, } | { "type": "waiting", room?: GameName | null, } | { "type": "match", game: GameId, partner: Player, symbol: Mark, room?: GameName | null, series: Series, } | { "type": "board", cells: Board, turn: Mark | null, ply: number, ms_left: number | null, line?: Array<number>, } | { "type": "match_over", game: GameId, outcome: Outcome, winner: Player | null, ms_left: number, series: Series, } | { "type": "pair_over", reason: Reason, } | { "type": "table" } & TableView | { "type": "joined", player: Player, } | { "type": "left", player: Player, } | { "type": "round", game: GameId, round: number, ms_left: number | null, fraction: Fraction, statistic: Statistic, 
/**
 * 0 against a higher pick would lose the game.
 */
zero_rule: boolean, 
/**
 * After how many more rounds without a lost point the game ends, once that is near.
 */
stalemate_in: number | null, } | { "type": "guessed", round: number, value: Guess, } | { "type": "round_result" } & RoundResult | { "type": "game_over", game: GameId, winner: Player | null, reason: Outcome, rounds?: Array<RoundSummary> | null, } | { "type": "progress" } & Progress | { "type": "configured" } & Options | { "type": "reasoned", round: number, text: Text | null, } | { "type": "class_result" } & ClassResult | { "type": "removed", game: GameId, why: Removal, } | { "type": "students", students: Array<Student>, offset: number, total: number, } | { "type": "class_list", count: number, heading: Text | null, } | { "type": "classes", classes: Array<ClassSummary>, offset: number, total: number, } | { "type": "debrief" } & Debrief | { "type": "picks", game: GameId, round: number, picks: Array<Pick>, offset: number, total: number, } | { "type": "reasons", game: GameId, round: number, reasons: Array<ReasonRow>, offset: number, total: number, } | { "type": "export", game: GameId, format: Format, 
/**
 * What to call the file.
 */
name: Text, 
/**
 * Of the whole file, in bytes.
 */
size: number, offset: number, data: string, } | { "type": "erased", classes: number, } | { "type": "deleted", game: GameId, } | { "type": "credit", name: Text, size: number, matched: number, unmatched_count: number, unmatched: Array<Text>, } | { "type": "part" } & FilePart | { "type": "invitation", links: Array<JoinLink>, } | { "type": "claimed", game: GameId | null, } | { "type": "only_classes", on: boolean, } | { "type": "refusing" });

export type FilePart = { 
/**
 * What to call the file.
 */
name: Text, 
/**
 * Of the whole file, in bytes.
 */
size: number, offset: number, data: string, };

export type Format = "csv" | "xlsx";

export type Fraction = [number, number];

export type GameId = number;

export type GameName = string;

export type GroupSummary = { group: number, pick_count: number, average: number, target: number, };

export type Guess = number;

export type Hello = { nickname?: string | null, ticket?: string | null, bot?: boolean | null, 
/**
 * A browser's secret name for one of its tabs.
 */
tab?: string | null, 
/**
 * The tab is coming back by itself, and must not take the ticket from another.
 */
resume?: boolean | null, };

export type HostRequest = { name: string, rounds?: number | null, fraction?: [number, number] | null, statistic?: string | null, ask?: string | null, note?: string | null, names?: boolean | null, decimals?: boolean | null, reasons?: boolean | null, group_size?: number | null, until_ms?: number | null, };

export type JoinLink = { url: Text, 
/**
 * What sets it apart from the others: the next two fields, in English.
 */
label: Text, reach: Reach, interface: Text, qr: QrCode, };

export type Kind = "tictactoe" | "twothirds" | "class";

export type LastGame = { game: GameId, winner: Player | null, reason: Outcome, };

export type Leader = { player: Player, wins: number, };

export type Leaderboard = { twothirds: Array<Leader>, tictactoe: Array<Leader>, };

export type Level = { level: number, 
/**
 * What this level picks, to two decimals.
 */
value: number, 
/**
 * How many picks are nearest to it. One that lies between two goes to the lower level.
 */
count: number, 
/**
 * The same as a whole percentage of the round's picks.
 */
percent: number, };

export type Listing = { name: GameName, kind: Kind, players: number, 
/**
 * Whether it can be joined.
 */
open: boolean, };

export type LobbyView = { games: Array<Listing>, players: Array<Player>, game_count: number, player_count: number, only_classes?: boolean, };

export type Mark = "O" | "X";

export type Nickname = string;

export type Options = { 
/**
 * Nobody can join who is not in the class.
 */
locked: boolean, 
/**
 * Students may chat.
 */
chat: boolean, 
/**
 * Students are named on the wall and among the winners.
 */
names: boolean, 
/**
 * Results show the levels of reasoning, which give the game away.
 */
levels: boolean, 
/**
 * The rule of the next round.
 */
next: Rule, 
/**
 * What the host last said to the class.
 */
message: Text | null, };

export type Outcome = "win" | "draw" | "timeout" | "abandoned" | "all_out" | "zero_rule" | "stalemate" | "finished" | "running" | "shutdown" | "crash";

export type Pick = { player: Player, guess: Guess, };

export type Place = { 
/**
 * What has that name now.
 */
about: About | null, 
/**
 * The class whose `table` has just come.
 */
attending: GameId | null, 
/**
 * Why a member of the class does not attend it: `left`, `replaced` or `removed`.
 */
standing: Presence | null, 
/**
 * Their last answer to the same question of the same host.
 */
answer: Text | null, may_host: boolean, operator: boolean, only_classes: boolean, 
/**
 * The server has a public address.
 */
public: boolean, };

export type Placing = { player: Player, guess: Guess | null, points: number, outcome: Verdict, eliminated: boolean, };

export type Player = { id: PlayerId, nickname: Nickname | null, 
/**
 * A computer player.
 */
bot?: boolean, 
/**
 * Someone else has this nickname, so it is shown as `alice#7`. Set as a message is sent.
 */
alike?: boolean, };

export type PlayerId = number;

export type Presence = "here" | "away" | "left" | "replaced" | "removed" | "erased";

export type Problem = { code: Code, message: Text } & Refusal;

export type Progress = { answered: number, 
/**
 * The students, and those who have picked in the open round and left.
 */
total: number, away: number, 
/**
 * How many of the students are computer students.
 */
bots: number, 
/**
 * The newest few students, newest first: before the first round, and with names on.
 */
latest?: Array<Player>, };

export type QrCode = Array<Text>;

export type Quote = { round: number, guess: Guess, text: Text, };

export type Reach = "public" | "default_route" | "network" | "link_local" | "vpn" | "virtual" | "loopback";

export type Reason = "partner_left" | "no_replay" | "timed_out" | "replaced" | "full" | "line_too_long" | "games_off" | "shutdown" | "crash" | "unknown";

export type ReasonRow = { player: PlayerId, guess: Guess, text: Text, shown: boolean, };

export type Refusal = { "cause": "not_json" } | { "cause": "unreadable", detail: Text, } | { "cause": "request_too_long", max: number, } | { "cause": "tls_too_late" } | { "cause": "second_hello" } | { "cause": "nickname_and_ticket" } | { "cause": "nothing_to_say" } | { "cause": "no_value" } | { "cause": "not_identified" } | { "cause": "bad_nickname", max: number, suggestion: Nickname | null, } | { "cause": "part_of_ticket" } | { "cause": "unknown_ticket" } | { "cause": "replaced" } | { "cause": "ticket_required" } | { "cause": "may_not_host" } | { "cause": "only_operator" } | { "cause": "bad_key" } | { "cause": "games_off" } | { "cause": "already_in_game" } | { "cause": "not_in_game" } | { "cause": "other_kind_of_game" } | { "cause": "no_partner_yet" } | { "cause": "nothing_to_play_again" } | { "cause": "class_has_ended" } | { "cause": "no_such_game" } | { "cause": "no_such_class" } | { "cause": "bad_name", max: number, } | { "cause": "name_of_dots" } | { "cause": "name_taken", name: GameName, } | { "cause": "name_reserved", name: GameName, } | { "cause": "room_full" } | { "cause": "too_late_to_join", name: GameName, } | { "cause": "already_started" } | { "cause": "nobody_waiting" } | { "cause": "class_locked" } | { "cause": "class_full", max: number, } | { "cause": "too_early_to_watch", name: GameName, } | { "cause": "off_the_board" } | { "cause": "not_whole_pick" } | { "cause": "not_pick" } | { "cause": "decimals_off" } | { "cause": "bad_fraction" } | { "cause": "bad_statistic" } | { "cause": "bad_rounds", max: number, } | { "cause": "bad_group_size", max: number, } | { "cause": "bad_date", days: number, } | { "cause": "bad_strategy" } | { "cause": "other_games_strategy" } | { "cause": "bad_bot_count", max: number, } | { "cause": "no_room_for_bots", free: number, } | { "cause": "chat_too_long", max: number, } | { "cause": "question_too_long", max: number, } | { "cause": "answer_too_long", max: number, } | { "cause": "note_too_long", max: number, } | { "cause": "reason_too_long", max: number, } | { "cause": "too_many_quotes", max: number, } | { "cause": "bad_offset" } | { "cause": "not_your_turn" } | { "cause": "game_is_over" } | { "cause": "game_is_not_over" } | { "cause": "other_board" } | { "cause": "people_still_in" } | { "cause": "cell_taken" } | { "cause": "not_started_yet" } | { "cause": "round_not_open", round: number, } | { "cause": "round_still_open", round: number, } | { "cause": "round_not_closed" } | { "cause": "no_open_round" } | { "cause": "cannot_take_back" } | { "cause": "picks_closed" } | { "cause": "no_date" } | { "cause": "pick_first" } | { "cause": "reason_changed" } | { "cause": "already_picked", pick: Guess, } | { "cause": "picked_elsewhere" } | { "cause": "only_watching" } | { "cause": "only_students" } | { "cause": "only_host" } | { "cause": "only_owner" } | { "cause": "not_in_class" } | { "cause": "reasons_off" } | { "cause": "nobody_of_that_name" } | { "cause": "several_of_that_name", names: Text, } | { "cause": "none_in_class" } | { "cause": "answer_required", question: Text, } | { "cause": "answer_taken", question: Text, } | { "cause": "not_on_list", question: Text, } | { "cause": "removed" } | { "cause": "chat_off" } | { "cause": "watchers_cannot_chat" } | { "cause": "no_private_chat" } | { "cause": "no_file" } | { "cause": "file_too_large", megabytes: number, } | { "cause": "no_question" } | { "cause": "unreadable_file" } | { "cause": "empty_file" } | { "cause": "workbook_too_large", megabytes: number, } | { "cause": "too_many_rows", max: number, } | { "cause": "too_many_cells", max: number, } | { "cause": "which_column", columns: Array<Column>, } | { "cause": "rounded_number", row: number, value: Text, } | { "cause": "too_fast" } | { "cause": "recipient_flooded" } | { "cause": "too_many_tickets" } | { "cause": "too_many_bots" } | { "cause": "too_many_pairings" } | { "cause": "cannot_save_tickets" } | { "cause": "cannot_read" } | { "cause": "disk_too_slow" } | { "cause": "cannot_make_file", detail: Text, } | { "cause": "fault" };

export type Removal = "removed" | "replaced" | "erased" | "deleted";

export type Role = "player" | "watcher" | "host";

export type RoundResult = { round: number, average: number | null, target: number | null, 
/**
 * Those who were in the round.
 */
players: Array<Placing>, 
/**
 * Everyone who is out so far, whether on points or by leaving.
 */
out: Array<Player>, 
/**
 * Those of them who lost their points.
 */
eliminated: Array<Player>, 
/**
 * Rounds in a row in which nobody lost a point.
 */
stalled: number, };

export type RoundSummary = { round: number, average: number | null, target: number | null, 
/**
 * The average, median or maximum, whichever the target is a fraction of.
 */
basis: number | null, reopened?: boolean, fraction: Fraction, statistic: Statistic, };

export type Rule = { fraction: Fraction, statistic: Statistic, };

export type Series = { O: number, X: number, draws: number, };

export type ServerMessage = { "type": "greeting", protocol: number, server: Text, heartbeat_ms: number, page: Text | null, } | { "type": "secure" } | { "type": "about" } & About | { "type": "welcome", player: Player, ticket: Ticket | null, seated: boolean, } | { "type": "leaderboard" } & Leaderboard | { "type": "lobby" } & LobbyView | { "type": "opened" } & Listing | { "type": "ping" } | { "type": "chat", player: Player, text: Text, private: boolean, to: Player | null, host?: boolean, } | { "type": "links", links: Array<JoinLink>, } | { "type": "goodbye", reason: Reason, } | { "type": "error" } & Problem | { "type": "done" } | { "type": "place" } & Place | { "type": "away", player: Player, away: boolean, } | { "type": "replaying", player: Player, } | { "type": "retract", players: Array<PlayerId>, } | { "type": "waiting", room?: GameName | null, } | { "type": "match", game: GameId, partner: Player, symbol: Mark, room?: GameName | null, series: Series, } | { "type": "board", cells: Board, turn: Mark | null, ply: number, ms_left: number | null, line?: Array<number>, } | { "type": "match_over", game: GameId, outcome: Outcome, winner: Player | null, ms_left: number, series: Series, } | { "type": "pair_over", reason: Reason, } | { "type": "table" } & TableView | { "type": "joined", player: Player, } | { "type": "left", player: Player, } | { "type": "round", game: GameId, round: number, ms_left: number | null, fraction: Fraction, statistic: Statistic, 
/**
 * 0 against a higher pick would lose the game.
 */
zero_rule: boolean, 
/**
 * After how many more rounds without a lost point the game ends, once that is near.
 */
stalemate_in: number | null, } | { "type": "guessed", round: number, value: Guess, } | { "type": "round_result" } & RoundResult | { "type": "game_over", game: GameId, winner: Player | null, reason: Outcome, rounds?: Array<RoundSummary> | null, } | { "type": "progress" } & Progress | { "type": "configured" } & Options | { "type": "reasoned", round: number, text: Text | null, } | { "type": "class_result" } & ClassResult | { "type": "removed", game: GameId, why: Removal, } | { "type": "students", students: Array<Student>, offset: number, total: number, } | { "type": "class_list", count: number, heading: Text | null, } | { "type": "classes", classes: Array<ClassSummary>, offset: number, total: number, } | { "type": "debrief" } & Debrief | { "type": "picks", game: GameId, round: number, picks: Array<Pick>, offset: number, total: number, } | { "type": "reasons", game: GameId, round: number, reasons: Array<ReasonRow>, offset: number, total: number, } | { "type": "export", game: GameId, format: Format, 
/**
 * What to call the file.
 */
name: Text, 
/**
 * Of the whole file, in bytes.
 */
size: number, offset: number, data: string, } | { "type": "erased", classes: number, } | { "type": "deleted", game: GameId, } | { "type": "credit", name: Text, size: number, matched: number, unmatched_count: number, unmatched: Array<Text>, } | { "type": "part" } & FilePart | { "type": "invitation", links: Array<JoinLink>, } | { "type": "claimed", game: GameId | null, } | { "type": "only_classes", on: boolean, } | { "type": "refusing" };

export type Standing = { player: Player, points: number, ready: boolean, };

export type Statistic = "mean" | "median" | "maximum";

export type Student = { player: Player, presence: Presence, 
/**
 * Has picked in the open round.
 */
answered: boolean, 
/**
 * Those who joined from one address have the same number, 1 for the address with the most.
 */
group: number | null, 
/**
 * Another ticket has given the same answer.
 */
changed_hands?: boolean, };

export type TableView = { "kind": "tictactoe" } & TicTacToeTable | { "kind": "twothirds" } & TwoThirdsTable | { "kind": "class" } & ClassTable;

export type Text = string;

export type TicTacToeTable = { name: GameName, role: Role, 
/**
 * `None` before the first.
 */
game: GameId | null, 
/**
 * O, then X.
 */
players: Array<Player>, series: Series, };

export type Ticket = string;

export type TwoThirdsTable = { name: GameName, role: Role, 
/**
 * `None` before the start.
 */
game: GameId | null, players: Array<Standing>, 
/**
 * 0 before the start.
 */
round: number, ms_left: number | null, 
/**
 * The receiver's own pick in the open round.
 */
guess: Guess | null, last_result: RoundResult | null, 
/**
 * How the last game here ended, until the next starts.
 */
over?: LastGame | null, 
/**
 * Its players who have stayed, and have yet to say whether they play again.
 */
deciding?: Array<Player>, 
/**
 * 0 against a higher pick would lose the game.
 */
zero_rule: boolean, 
/**
 * After how many more rounds without a lost point the game ends, once that is near.
 */
stalemate_in: number | null, };

export type Verdict = "winner" | "loser";

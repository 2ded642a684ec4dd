// Generated from the wire messages by `make web-types`.

export type Board = string;

export type ClassResult = { 
/**
 * How many picked each of 0 to 100.
 */
histogram: Array<number>, pick_count: number, 
/**
 * The first few, or none while the host has names off.
 */
winners: Array<Player>, winner_count: number, 
/**
 * The value that won, or the two that tied on either side of the target.
 */
winning_picks: Array<Guess>, 
/**
 * For each of 0 to 100, one more than how many came nearer; 0 if nobody picked it.
 */
places: Array<number>, levels: Array<Level>, 
/**
 * Where a chart's axis should end: 5, 10, 20, 40 or 100. A few picks may lie beyond it.
 */
zoom: number, round: number, average: number | null, target: number | null, 
/**
 * The average, median or maximum, whichever the target is a fraction of.
 */
basis: number | null, fraction: Fraction, statistic: Statistic, };

export type ClassTable = { name: GameName, role: Role, game: GameId, host: Player, 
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
round: number, open: boolean, 
/**
 * Always `None`: the host keeps the time.
 */
ms_left: number | null, 
/**
 * The receiver's own pick in the open round.
 */
guess: Guess | null, 
/**
 * The receiver's own pick in each closed round.
 */
guesses: Array<Guess | null>, last_result: ClassResult | null, trend: Array<RoundSummary>, 
/**
 * The host's question.
 */
ask?: Text | null, 
/**
 * The receiver's own answer to it.
 */
answer?: Text | null, 
/**
 * For the host and watchers.
 */
progress?: Progress | null, 
/**
 * For the host alone.
 */
students?: Array<Player>, fraction: Fraction, statistic: Statistic, 
/**
 * Only those who have been in the class can join it.
 */
locked: boolean, 
/**
 * Students may chat.
 */
chat: boolean, 
/**
 * Students are named on the host's screen and among the winners.
 */
names: boolean, };

export type ClientMessage = { "type": "secure" } | { "type": "about", name: string, } | { "type": "hello", nickname?: string | null, ticket?: string | null, bot?: boolean | null, } | { "type": "pong" } | { "type": "leaderboard" } | { "type": "lobby" } | { "type": "say", text: string, to?: string | null, } | { "type": "links" } | { "type": "bot", count?: number | null, strategy?: string | null, } | { "type": "leave" } | { "type": "bye" } | { "type": "pair", room?: string | null, 
/**
 * When the pair is over, go back to the lobby and stay connected.
 */
stay?: boolean | null, } | { "type": "move", row: number, col: number, ply?: number | null, } | { "type": "replay", yes: boolean, } | { "type": "create", name: string, } | { "type": "join", name?: string | null, 
/**
 * To the host's question.
 */
answer?: string | null, 
/**
 * Only this class, and no later one of the same name.
 */
game?: GameId | null, } | { "type": "watch", name: string, } | { "type": "ready" } | { "type": "guess", round: number, value?: number | null, text?: string | null, } | { "type": "answer", text: string, } | { "type": "again" } | { "type": "host", name: string, rounds?: number | null, fraction?: [number, number] | null, statistic?: string | null, ask?: string | null, } | { "type": "next", fraction?: [number, number] | null, statistic?: string | null, } | { "type": "close" } | { "type": "end" } | { "type": "configure", locked?: boolean | null, chat?: boolean | null, names?: boolean | null, } | { "type": "students" } | { "type": "remove", players: Array<PlayerId>, } | { "type": "picks", round: number, 
/**
 * By default, the class that this connection hosts or last hosted.
 */
game?: GameId | null, } | { "type": "classes" } | { "type": "debrief", game: GameId, } | { "type": "export", game: GameId, format: Format, offset?: number | null, };

export type Code = "bad_request" | "not_identified" | "bad_nickname" | "bad_ticket" | "ticket_required" | "already_in_game" | "not_in_game" | "no_such_game" | "bad_name" | "name_taken" | "game_locked" | "not_started" | "out_of_range" | "not_your_turn" | "cell_taken" | "wrong_round" | "already_guessed" | "not_playing" | "no_such_player" | "answer_required" | "answer_taken" | "removed" | "chat_off" | "rate_limited" | "unavailable" | "unknown";

export type Comparison = { label: Text, source: Text, 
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
median: number | null, fraction: Fraction, statistic: Statistic, };

export type Debrief = { 
/**
 * Everyone who joined.
 */
student_count: number, rounds: Array<ClassResult>, 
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
started_ms: number, outcome: Outcome, round_count: number, };

export type FilePart = { game: GameId, format: Format, 
/**
 * What to call the file.
 */
name: Text, 
/**
 * Of the whole file, in bytes.
 */
size: number, offset: number, 
/**
 * In base64.
 */
data: string, };

export type Format = "csv" | "xlsx";

export type Fraction = [number, number];

export type GameId = number;

export type GameName = string;

export type Guess = number;

export type JoinLink = { url: Text, 
/**
 * What sets it apart from the others, such as its network interface.
 */
label: Text, qr: QrCode, };

export type Kind = "tictactoe" | "twothirds" | "class";

export type Leader = { player: Player, wins: number, };

export type Leaderboard = { twothirds: Array<Leader>, tictactoe: Array<Leader>, };

export type Lesson = { game: GameId, name: GameName, 
/**
 * Milliseconds since 1970, UTC.
 */
started_ms: number, outcome: Outcome, round_count: number, };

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

export type LobbyView = { games: Array<Listing>, players: Array<Player>, game_count: number, player_count: number, };

export type Mark = "O" | "X";

export type Nickname = string;

export type Options = { 
/**
 * Only those who have been in the class can join it.
 */
locked: boolean, 
/**
 * Students may chat.
 */
chat: boolean, 
/**
 * Students are named on the host's screen and among the winners.
 */
names: boolean, };

export type Outcome = "win" | "draw" | "timeout" | "abandoned" | "all_out" | "zero_rule" | "stalemate" | "finished" | "running" | "shutdown" | "crash";

export type Pick = { player: Player, guess: Guess, };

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

export type Presence = "here" | "away" | "left";

export type Progress = { answered: number, 
/**
 * The students, and those who have picked in the open round and left.
 */
total: number, away: number, 
/**
 * The newest few students, newest first: before the first round, and with names on.
 */
latest?: Array<Player>, };

export type QrCode = Array<Text>;

export type Reason = "partner_left" | "no_replay" | "timed_out" | "replaced" | "full" | "line_too_long" | "shutdown" | "crash" | "unknown";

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
basis: number | null, fraction: Fraction, statistic: Statistic, };

export type Series = { O: number, X: number, draws: number, };

export type ServerMessage = { "type": "greeting", protocol: number, server: Text, heartbeat_ms: number, } | { "type": "secure" } | { "type": "about", ask: Text | null, name: GameName, kind: Kind, players: number, 
/**
 * Whether it can be joined.
 */
open: boolean, } | { "type": "welcome", player: Player, ticket: Ticket | null, seated: boolean, } | { "type": "leaderboard" } & Leaderboard | { "type": "lobby" } & LobbyView | { "type": "opened" } & Listing | { "type": "ping" } | { "type": "chat", player: Player, text: Text, private: boolean, to: Player | null, 
/**
 * From the host of the class in which it was said.
 */
host?: boolean, } | { "type": "links", links: Array<JoinLink>, } | { "type": "goodbye", reason: Reason, } | { "type": "error", 
/**
 * The request's own, if it had one.
 */
id?: unknown, code: Code, message: Text, 
/**
 * With `bad_nickname`: the nearest one that would be accepted.
 */
suggestion?: Nickname | null, 
/**
 * With `answer_required` and `answer_taken`: what the host asks.
 */
question?: Text | null, } | { "type": "waiting", room?: GameName | null, } | { "type": "match", game: GameId, partner: Player, symbol: Mark, } | { "type": "board", cells: Board, turn: Mark | null, ply: number, ms_left: number | null, 
/**
 * The cells of any three in a row, counted from 0.
 */
line?: Array<number>, } | { "type": "match_over", game: GameId, outcome: Outcome, winner: Player | null, saved: boolean, ms_left: number, series: Series, } | { "type": "pair_over", reason: Reason, } | { "type": "table" } & TableView | { "type": "joined", player: Player, } | { "type": "left", player: Player, } | { "type": "round", game: GameId, round: number, ms_left: number | null, fraction: Fraction, statistic: Statistic, 
/**
 * 0 against a higher pick would lose the game.
 */
zero_rule: boolean, 
/**
 * After how many more rounds without a lost point the game ends, once that is near.
 */
stalemate_in: number | null, } | { "type": "guessed", round: number, value: Guess, 
/**
 * Only in a class, whose picks are saved one by one.
 */
saved?: boolean | null, } | { "type": "round_result" } & RoundResult | { "type": "game_over", game: GameId, winner: Player | null, reason: Outcome, saved: boolean, 
/**
 * A class's closed rounds.
 */
rounds?: Array<RoundSummary> | null, } | { "type": "progress" } & Progress | { "type": "configured" } & Options | { "type": "students", students: Array<Student>, } | { "type": "removed", game: GameId, } | { "type": "class_result", saved: boolean, 
/**
 * How many picked each of 0 to 100.
 */
histogram: Array<number>, pick_count: number, 
/**
 * The first few, or none while the host has names off.
 */
winners: Array<Player>, winner_count: number, 
/**
 * The value that won, or the two that tied on either side of the target.
 */
winning_picks: Array<Guess>, 
/**
 * For each of 0 to 100, one more than how many came nearer; 0 if nobody picked it.
 */
places: Array<number>, levels: Array<Level>, 
/**
 * Where a chart's axis should end: 5, 10, 20, 40 or 100. A few picks may lie beyond it.
 */
zoom: number, round: number, average: number | null, target: number | null, 
/**
 * The average, median or maximum, whichever the target is a fraction of.
 */
basis: number | null, fraction: Fraction, statistic: Statistic, } | { "type": "picks", game: GameId, round: number, picks: Array<Pick>, } | { "type": "classes", classes: Array<Lesson>, } | { "type": "debrief" } & Debrief | { "type": "export" } & FilePart;

export type Standing = { player: Player, points: number, ready: boolean, };

export type Statistic = "mean" | "median" | "maximum";

export type Student = { player: Player, presence: Presence, 
/**
 * Has picked in the open round.
 */
answered: boolean, 
/**
 * Those who joined from one address have the same number, 1 for the largest such group.
 */
group: number | null, };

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
 * 0 against a higher pick would lose the game.
 */
zero_rule: boolean, 
/**
 * After how many more rounds without a lost point the game ends, once that is near.
 */
stalemate_in: number | null, };

export type Verdict = "winner" | "loser";

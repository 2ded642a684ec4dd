// The page's own types. Those of the messages are in wire.d.ts.

import type * as Wire from "./wire.js";
import type english from "./words/en.json";

export type * from "./wire.js";

export type ServerMessage = Wire.Envelope;
export type MessageType = ServerMessage["type"];
export type Message<T extends MessageType> = Extract<ServerMessage, { type: T }>;

/** The requests whose reply has another type than their own. */
type ReplyTypes = {
  hello: "welcome";
  enter: "place";
  host: "table";
  attend: "table";
  answer: "table";
  create: "table";
  watch: "table";
  again: "table";
  join: "table" | "waiting" | "match";
  pair: "waiting" | "match";
  leave: "lobby";
  say: "chat";
  guess: "guessed";
  reason: "reasoned";
  configure: "configured";
  restore: "students";
  erase: "erased";
  delete: "deleted";
  download: "part";
  invite: "invitation";
  claim: "claimed";
};
export type Reply<Request extends Wire.ClientMessage> = Request["type"] extends keyof ReplyTypes
  ? Message<ReplyTypes[Request["type"]]>
  : Request["type"] extends MessageType
    ? Message<Request["type"]>
    : ServerMessage;

export type Transport = {
  send(request: Wire.ClientMessage & { id?: number }): void;
  close(): void;
};
export type OpenTransport = (
  onMessage: (message: ServerMessage) => void,
  onEnd: () => void,
) => Transport;

/** `at` is when the message came, by `Date.now`. */
export type Listener = (message: ServerMessage, at: number) => void;
/** May give back its clean-up. */
export type Effect = () => unknown;

/** The parts that are fetched on demand. tools/build.js has the same list. */
export type Parts = {
  games: typeof import("./src/games/index.js");
  wall: typeof import("./src/wall/index.js");
  debrief: typeof import("./src/debrief/index.js");
  chat: typeof import("./src/screens/chat.js");
  account: typeof import("./src/screens/account.js");
};

type Forms = { other: string } & { [form in Intl.LDMLPluralRule]?: string };
type KeysOf<Section> = {
  [Name in keyof Section & string]: Section[Name] extends string | Forms
    ? Name
    : `${Name}.${KeysOf<Section[Name]>}`;
}[keyof Section & string];
/** The path to a sentence in the catalogue, such as `common.close`. */
export type Key = KeysOf<typeof english>;

export type PageData = {
  version: string;
  sentences: Record<string, string | Forms>;
  languages: Record<string, { name: string; direction: string; url: string }>;
  parts: Record<keyof Parts, { script: string; style?: string }>;
};

export type Hello = { nickname?: string; ticket?: string };
export type Rule = { fraction: Wire.Fraction; statistic: Wire.Statistic };

/** An element as a screen wants it. */
export type View = { tag: string; props: Props; children: Child[] };
export type Props = { [name: string]: unknown; tag?: never };
export type Child = View | string | number | false | null | undefined | Child[];

export type Screen = {
  /** Changes when the person should start reading from the top again. */
  key: string;
  title: string;
  /** Read out by a screen reader whenever it changes. */
  news?: string;
  /** Sized for a projector. */
  wall?: boolean;
  body: Child;
  /** One of the screen's own dialogs, if it is open. */
  dialog?: Child;
  onkey?: (event: KeyboardEvent) => void;
};

/** Draws a chart in a box whose size is in sixteenths of the font size. */
export type Drawing = (width: number, height: number) => Child;
export type Figures = { caption: string; head: string[]; rows: (string | number)[][] };

/** One line of a trend, with a value for each round. Lines may share an entry in the legend. */
export type Line = {
  label: string;
  legend?: string;
  style: string;
  values: (number | null)[];
  /** Which of its values are written beside it. */
  shows?: "all" | "ends";
};

/** One picture of the debrief. */
export type Slide = {
  id: string;
  /** The one round that it is about. */
  round?: number;
  section: string;
  title: string;
  subtitle: string;
  notes: string[];
  draw: Drawing;
  figures: Figures[];
  /** How tall it needs to be on a phone, in em. */
  phoneHeight?: number;
};

export type Route = {
  page: "home" | "join" | "watch" | "host" | "class" | "unknown";
  /** Of `/join/NAME` and `/watch/NAME`. */
  name: string;
  /** Of `/host/ID` and `/class/ID`. */
  game: number | null;
  query: Record<string, string>;
};

/** A pick that the server has not confirmed yet. */
export type PendingPick = { game: number | null; round: number; text: string };

/** A place at tic-tac-toe or a six-seat game. A pair that has no room has no `name`. */
export type Seat = {
  kind: "tictactoe" | "twothirds";
  name: string | null;
  isWatching: boolean;
  /** Waiting for any partner at all. */
  isQueued: boolean;
};

/** Two who play tic-tac-toe, from the first one's wait to their last replay. */
export type Pair = {
  /** `null` until there are two. */
  game: number | null;
  room: string | null;
  isWatching: boolean;
  symbol: Wire.Mark | null;
  /** O, then X. */
  players: Wire.Player[];
  series: Wire.Series;
  board: Message<"board"> | null;
  result: Message<"match_over"> | null;
  /** The IDs of those who have said yes to a replay. */
  replaying: number[];
  ending: Wire.Reason | null;
};

/** What a tab keeps through a reload. */
export type TabMemory = {
  server?: string;
  /** The `tab` of `hello`. */
  secret?: string;
  /** Empty after the person has asked to be someone else. */
  ticket?: string;
  isGuest?: boolean;
  /** From `/host#KEY`, until it has been claimed. */
  key?: string;
  reloadedFor?: string | null;
  pick?: PendingPick;
  linkOrigin?: string;
  /** The game that is on the screen, maybe an ended one, and the address that Leave goes to. */
  seat?: Seat & { from: string };
};

export type SavedTicket = { ticket: string; nickname: string };

/** An `error`, or the lack of a connection. */
export type Problem = Message<"error"> | { code: "offline"; cause: "offline" };

export type State = {
  route: Route;
  connection: "connecting" | "open" | "broken" | "full" | "replaced";
  /** Outlasts a break, as `place` and `table` do, so that the screen stays as it was. */
  me: Wire.Player | null;
  /** Where this browser stands at its address, once the server has said. */
  place: Message<"place"> | null;
  table: Wire.TableView | null;
  /** At tic-tac-toe or a six-seat game. A class has no seats. */
  seated: boolean;
  /** In milliseconds, by `Date.now`, which runs on while a phone sleeps. */
  deadline: { at: number; length: number } | null;
  removed: Message<"removed">["why"] | null;
  /** Whether the server's disk failed to take what it last told of. */
  unsaved: boolean;
  chat: (Message<"chat"> & { serial: number })[];
  /** A pick that reached the server after its round had closed. */
  late: PendingPick | null;
  /** Why the last form was refused. */
  problem: Problem | null;
  notice: string;
  dialog: string;
  printing: boolean;
};

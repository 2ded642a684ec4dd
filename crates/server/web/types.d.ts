// The page's own types. Those of the messages are in wire.d.ts.

import type * as Wire from "./wire.js";

export type * from "./wire.js";

export type MessageType = Wire.ServerMessage["type"];
export type Message<T extends MessageType> = Extract<Wire.ServerMessage, { type: T }>;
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
export type Line = { label: string; legend?: string; style: string; values: (number | null)[] };

/** One picture of the debrief. */
export type Slide = {
  id: string;
  section: string;
  title: string;
  subtitle: string;
  notes: string[];
  draw: Drawing;
  figures: Figures[];
  /** How tall it needs to be on a phone, in em. */
  phoneHeight?: number;
};

export type Route = { page: "home" | "join" | "watch" | "host" | "unknown"; name: string };

/** A pick that the server has not confirmed yet. */
export type PendingPick = { game: number | null; round: number; text: string };

export type Seat = { kind: Wire.Kind; name: string | null; game: number | null };

/** What a tab keeps through a refresh. */
export type TabMemory = {
  server?: string;
  /** Empty after the person has asked to be someone else. */
  ticket?: string;
  seat?: Seat;
  pick?: PendingPick;
  nextRule?: Rule;
  linkUrl?: string;
  /** The page was left in the middle of tic-tac-toe. */
  cutShort?: boolean;
  /** The debrief that is open, its slide, and the class that is set beside it. */
  debrief?: { game: number; slide: string; other?: number };
};

export type SavedTicket = { ticket: string; nickname: string; inUse: boolean; lastClass?: Seat };

export type Pair = {
  room: string | null;
  watching: boolean;
  symbol: Wire.Mark | null;
  /** O, then X; fewer while they wait. */
  players: Wire.Player[];
  series: Wire.Series;
  board: Message<"board"> | null;
  result: Message<"match_over"> | null;
  agreed: boolean;
  closed: Wire.Reason | "link_lost" | null;
};

export type Problem = {
  code: Wire.Code | "offline";
  message: string;
  suggestion?: string | null;
  question?: string | null;
};

export type State = {
  route: Route;
  link: "connecting" | "open" | "broken" | "full" | "replaced";
  /** Whether the page has had a first answer to what its address asks for. */
  arrived: boolean;
  busy: boolean;
  printing: boolean;
  me: Wire.Player | null;
  seated: boolean;
  about: Message<"about"> | null;
  /** Why the last form was refused. */
  problem: Problem | null;
  notice: string;
  dialog: string;
  lobby: Wire.LobbyView | null;
  leaderboard: Wire.Leaderboard | null;
  chat: (Message<"chat"> & { serial: number })[];
  links: Wire.JoinLink[] | null;
  table: Exclude<Wire.TableView, { kind: "tictactoe" }> | null;
  pair: Pair | null;
  /** On the clock of `performance.now`, in milliseconds. */
  deadline: { at: number; length: number } | null;
  over: Message<"game_over"> | null;
  /** Whether a new table has the name of the 2/3 game that is over. */
  reopened: boolean;
  /** The record of a class that ended while this page was away. */
  missed: Wire.Debrief | null;
  /** The debrief that is on screen. */
  debrief: Wire.Debrief | null;
  /** A pick that reached the server after its round had closed. */
  late: PendingPick | null;
  /** Whether the server's disk failed to take the last pick or result. */
  unsaved: boolean;
};

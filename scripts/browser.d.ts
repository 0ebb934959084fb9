// What the scripts use of a browser beyond TypeScript's own list: the site's events, htmx's, and the keyboard's layout.

interface Call {
  text: string;
  page: string;
  until: string;
  starts_at: string | null;
}

interface DocumentEventMap {
  "live:news": CustomEvent<{ call?: Call; status?: string }>;
  "board:state": CustomEvent<GameState>;
  "htmx:afterRequest": CustomEvent<{ xhr: XMLHttpRequest }>;
}

declare const htmx: { process(element: Element): void };

interface Navigator {
  keyboard?: { getLayoutMap(): Promise<Map<string, string>> };
}

// What a game of scores and the engine give each other. docs/architecture.md explains it.

/** A socket's state: the engine's fields, and those of the game's own view. */
interface GameState {
  type: "state";
  status: "waiting" | "playing" | "over";
  turn: number;
  score: number;
  /** On the scale of performance.now(). */
  receivedAt: number;
  ends_in_ms?: number | null;
  starts_in_ms?: number | null;
  paused?: boolean;
  waits_for_boards?: boolean;
  coming?: string[];
  [field: string]: any;
}

interface Move {
  kind: string;
  at_ms: number;
  [argument: string]: any;
}

interface Standing {
  score: number;
  lives: number;
  at_ms: number;
  /** Empty while the seat plays on. */
  ending: string;
}

interface Rules<S> {
  version?: number;
  begin(seed: Uint8Array, terms: any, loadout: any): S;
  apply(state: S, move: Move): S;
  standing(state: S, seat?: number): Standing;
  /** Only where all seats share a log. Null until the game is decided. */
  places?(state: S): number[] | null;
  /** The first three of a large room share its pot. */
  hasPodium?: boolean;
  /** Why no game can begin as this record says. Empty if one can. */
  problemOf?(record: any): string;
  nextDeadline?(state: S): number | null;
  advance?(state: S, toMs: number): S;
}

/** The rules of a game in real time, which the browser runs ahead of the server. */
interface TickedRules<S> extends Rules<S> {
  tickMs: number;
  /** The state before the first tick, from the `setting` that a socket sends first. */
  setUp(setting: any): S;
  restore(first: S, snapshot: GameState): S;
}

interface Host {
  send(move: { type: string; [field: string]: string | number }): boolean;
  /** Each note is its start and length in seconds, its first and last pitch in Hz, and its waveform. */
  sound(notes: (number | string)[][]): void;
  calm(): boolean;
}

interface GameModule<S = unknown> {
  mount(element: HTMLElement, host: Host): { show(state: GameState): void; stop?(): void };
  replay(element: HTMLElement, game: Replay): { show(state: S): void };
  verify: Rules<S>;
}

interface TickedHost<S> extends Omit<Host, "send"> {
  predictor: import("../static/engine/js/ticks.js").Predictor<S>;
}

interface TickedStage {
  /** The game is over, or this player has left it. The page moves on when the promise is kept. */
  finish(): Promise<void>;
}

interface TickedModule<S = unknown> {
  mount(element: HTMLElement, host: TickedHost<S>): TickedStage;
  verify: TickedRules<S>;
}

// What an action game and the engine give each other. engine/action/rules.py explains the rules.

interface World {
  tick: number;
  score: number;
  level: number;
  ending: string;
}

type Roll = (salt: number, n: number) => number;
/** Tells the scene of something worth a sound or a spark. */
type Emit = (name: string, details?: any) => void;

interface ActionRules<W extends World> {
  version?: number;
  controlCount: number;
  firstWorld(): W;
  tick(world: W, control: number, roll: Roll, emit: Emit): void;
}

/** The time to draw is `share` of the way from `world` to the tick after it. */
interface Moment<W> {
  world: W;
  next: W;
  share: number;
}

interface Controls<W> {
  /** The control that the next tick would have. */
  peek(world: W): number;
  /** The same, for the tick itself. */
  take(world: W): number;
}

interface Scene<W> {
  draw(moment: Moment<W>, nowMs: number): void;
  hear: Emit;
}

interface ActionModule<W extends World = World> {
  rules: ActionRules<W>;
  scene(element: HTMLElement, host: Omit<Host, "send">): Scene<W>;
  controls(element: HTMLElement): Controls<W>;
}

/** A game's replay.json. */
interface Replay {
  seed: string;
  players: { name: string; place?: number | null; ended_ms: number | null; moves: Move[]; [field: string]: any }[];
  [field: string]: any;
}

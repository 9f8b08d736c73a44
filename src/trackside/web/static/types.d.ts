// What the server sends. `web/views.py` and `web/steps.py` make it.

type Point = [x: number, y: number];
type Box = [left: number, top: number, right: number, bottom: number];
/** One point, a line's two, or an area's corners. */
type Shape = Point[];
type Line = [kind: string, spans: [text: string, tag: string][]];

interface Picture {
  src: string;
  alt: string;
  focus: Box | null;
  reach: number;
}

interface Choice {
  label: string;
  detail: string;
  text: string;
  at: string;
}

interface Menu {
  title: string;
  choices: Choice[];
}

interface Card {
  at: string;
  title: string;
  lines: Line[];
  src: string | null;
  note: string;
  shapes: Shape[];
}

interface CardRow {
  title: string;
  cards: Card[];
}

interface Player {
  name: string;
  letter: string;
  colour: string;
  ink: string;
  figures: string[];
}

interface Position {
  round: number;
  players: Player[];
  standing: Line[];
  words: Line[];
  cards: CardRow[];
}

interface LogEntry {
  scene: number;
  lines: Line[];
}

interface Table extends Position {
  title: string;
  channel: string;
  state: "playing" | "paused" | "finished" | "ended";
  task: string;
  waiting: { seat: number; until: number }[];
  computers: number[];
  winners: number[];
  scenes: number;
  round_end: { round: number; scene: number } | null;
  log: LogEntry[];
}

interface Scene extends Position {
  move: number;
  moves: number;
  board: Picture;
}

interface You {
  seat: number | null;
  stamp: number | null;
}

interface Plan {
  orders: Line[][];
  fingerprint: string;
  stamp: number;
  prompt: Line[];
  keys: Choice[];
  menus: Menu[];
  stopped: Line[];
  onward: string | null;
}

interface Step {
  mode: "move" | "plan" | "look";
  stamp: number;
  decision: number;
  version: number;
  text: string;
  confirm: string | null;
  back: string | null;
  suggest: string | null;
  prompt: Line[];
  proposals: Choice[];
  proposed: number;
  keys: Choice[];
  menus: Menu[];
  targets: Choice[];
  shapes: Record<string, Shape[]>;
  cards: CardRow[];
  board: Picture;
  plan: Plan | null;
}

/** Each request's name, and its answer. */
interface Answers {
  scene: Scene;
  log: { log: LogEntry[] };
  step: Step;
  confirm: { lines: Line[] };
  plan: { lines: Line[] };
  continue: { lines: Line[] };
  unplan: { lines: Line[] };
}

interface Listener {
  you(you: You): void;
  table(table: Table): void;
  board(picture: Picture): void;
}

/** The parts of openapi.yaml that the page reads. */
declare namespace Api {
  type Seat = 0 | 1;
  type OptionValue = number | boolean | string | number[] | null;
  type Options = Record<string, OptionValue>;

  type EndReason =
    "line" | "last_move" | "no_moves" | "passes" | "resignation" | "timeout" | "agreement" | "aborted" | "recorded";

  interface Board {
    rows?: string[];
    heaps?: number[];
  }

  interface Player {
    type: "human" | "ai";
    name?: string;
    agent?: string;
    level?: number;
    time_ms?: number;
    model?: string;
    assist?: boolean;
    strength?: number;
    weights?: Weights;
  }

  interface Weights {
    own: number[];
    opponent: number[];
  }

  interface TimeControl {
    initial_ms?: number;
    increment_ms?: number;
    move_ms?: number;
  }

  interface Allow {
    hints: boolean;
    undo: boolean;
  }

  interface Evaluation {
    outcome: "win" | "loss" | "draw" | null;
    plies: number | null;
    win_probability: number | null;
  }

  interface Explanation {
    move: string;
    reason: string;
    text: string;
    cells: string[];
  }

  interface Candidate {
    move: string;
    score: number;
    own?: number;
    opponent?: number;
    evaluation?: Evaluation;
    line?: string[];
  }

  interface Decision extends Explanation {
    agent: string;
    evaluation: Evaluation;
    candidates: Candidate[];
    line: string[];
    details: Record<string, string[]>;
    stats?: { depth?: number; shortened?: boolean };
  }

  interface Analysis extends Decision {
    position: { forbidden?: string[] };
  }

  interface Game {
    id: string;
    game: string;
    options: Options;
    seed: number;
    version: number;
    players: [Player, Player];
    status: "active" | "finished";
    turn: Seat | null;
    result: { winner: Seat | null; reason: EndReason; cells?: string[] } | null;
    moves: string[];
    board: Board;
    legal_moves: string[];
    forbidden?: string[];
    last_reply: Explanation | null;
    reply?: Decision | null;
    replies?: Decision[];
    setup: { board: Board; turn: Seat } | null;
    phase?: "place" | "choose" | "declare" | "offer" | "pick" | "play";
    colours?: ["black" | "white", "black" | "white"];
    offers?: string[];
    clock: (TimeControl & { remaining_ms: [number, number]; running: Seat | null; first_move_ms?: number }) | null;
    draw_offer: Seat | null;
    takeback_offer: Seat | null;
    started: boolean;
    allow: Allow;
    rematch?: string | null;
    rematch_of?: { id: string; swapped: boolean } | null;
  }

  interface PlayedMove {
    ply: number;
    move: string;
    seat: Seat;
    action: "place" | "take" | "pass" | "choose" | "declare" | "offer" | "pick";
  }

  interface CreatedGame extends Game {
    token: string;
    seat_tokens: [string | null, string | null];
    warnings?: string[];
  }

  interface ReviewedMove {
    ply: number;
    move: string;
    judgement: "best" | "good" | "mistake" | "blunder" | "lost";
    seat: Seat;
    outcome: Evaluation["outcome"];
    win_probability: number | null;
    cells: string[];
    better: string | null;
    better_line?: string[] | null;
    line?: string[] | null;
    text: string;
  }

  interface Review {
    moves: ReviewedMove[];
    decisive_ply: number | null;
    shortened?: boolean;
  }

  interface Puzzle {
    game: string;
    options: Options;
    board: Board;
    turn: Seat;
    plies: number;
    solutions: string[];
    line: string[];
    text: string;
  }

  interface CurvePoint {
    step: number;
    optimal_rate: number;
  }

  interface Model {
    id: string;
    game: string;
    options?: Options;
    status: "queued" | "running" | "ready" | "failed";
    progress: number;
    episodes: number | null;
    optimal_rate: number | null;
    curve: CurvePoint[];
    settings?: Record<string, unknown> | null;
    insight?: { text: string } | null;
    error?: string | null;
  }

  interface OptionInfo {
    name: string;
    type: "integer" | "boolean" | "string" | "integer_list";
    description: string;
    default: OptionValue;
    minimum?: number;
    maximum?: number;
    max_items?: number;
    values?: string[];
    nullable?: boolean;
  }

  interface AgentInfo {
    name: string;
    description: string;
    levels: boolean;
    models: boolean;
    timed: boolean;
    weights: boolean;
  }

  interface GameInfo {
    name: string;
    title: string;
    description: string;
    options: OptionInfo[];
    default_agent: string;
    levels: { level: number; name: string }[];
    agents: AgentInfo[];
    record_formats: string[];
    trainable: boolean;
  }

  interface Catalog {
    games: GameInfo[];
    languages: string[];
    levels: { minimum: number; maximum: number; default: number };
    limits: { max_time_ms: number };
  }
}

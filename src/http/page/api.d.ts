/** The parts of openapi.yaml that the page reads. */
declare namespace Api {
  type Seat = 0 | 1;
  type OptionValue = number | boolean | string | number[] | null;
  type Options = Record<string, OptionValue>;

  interface Board {
    rows?: string[];
    heaps?: number[];
  }

  interface Player {
    type: "human" | "ai";
    agent?: string;
    level?: number;
    time_ms?: number;
    model?: string;
    assist?: boolean;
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
  }

  interface Decision extends Explanation {
    agent: string;
    evaluation: { outcome: "win" | "loss" | "draw" | null; plies: number | null; win_probability: number | null };
    candidates: Candidate[];
    line: string[];
    details: Record<string, string[]>;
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
    result: { winner: Seat | null; reason: string; cells?: string[] } | null;
    moves: string[];
    board: Board;
    legal_moves: string[];
    forbidden?: string[];
    last_reply: Explanation | null;
    reply?: Decision | null;
  }

  interface CreatedGame extends Game {
    token: string;
    seat_tokens: [string | null, string | null];
    warnings?: string[];
  }

  interface ReviewedMove {
    ply: number;
    move: string;
    judgement: "best" | "good" | "mistake" | "blunder";
    better: string | null;
    text: string;
  }

  interface Review {
    moves: ReviewedMove[];
    decisive_ply: number | null;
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
    values?: string[];
    nullable?: boolean;
  }

  interface AgentInfo {
    name: string;
    description: string;
    levels: boolean;
    models: boolean;
    timed: boolean;
  }

  interface GameInfo {
    name: string;
    title: string;
    description: string;
    options: OptionInfo[];
    default_agent: string;
    agents: AgentInfo[];
    record_formats: string[];
    trainable: boolean;
  }

  interface Catalog {
    games: GameInfo[];
    levels: { minimum: number; maximum: number; default: number };
    limits: { max_time_ms: number };
  }
}

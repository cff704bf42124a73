/** The types that `.ci/web lint` generates from openapi.yaml, widened to fit every game and narrowed to two seats. */
declare namespace Api {
  type Spec = import("./openapi.d.ts").components["schemas"];
  type With<Type, Fields> = Omit<Type, keyof Fields> & Fields;

  type Seat = 0 | 1;
  type Board = Partial<Spec["GomokuBoard"] & Spec["NimBoard"]>;
  type OptionValue = number | boolean | string | number[] | null;
  type Options = Record<string, OptionValue>;
  type OfAnyGame = { game: string; options: Options };

  type Game = With<
    Spec["GomokuGame"],
    OfAnyGame & {
      board: Board;
      players: [Player, Player];
      setup: { board: Board; turn: Seat } | null;
      result: With<Spec["GameResult"], { winner: Seat | null }> | null;
      legal_moves: string[];
      reply?: Decision | null;
      replies?: Decision[];
    } & Record<"turn" | "draw_offer" | "takeback_offer", Seat | null>
  >;
  type CreatedGame = Game &
    Required<Pick<Spec["GomokuCreatedGame"], "token" | "seat_tokens">> & { warnings?: string[] };
  type Player = Spec["Player"];
  type PlayedMove = With<Spec["PlayedMove"], { seat: Seat }>;
  type Decision = Required<Spec["Decision"]>;
  type Analysis = Decision & Pick<Spec["GomokuAnalysis"], "position">;
  type ReviewedMove = With<Spec["ReviewedMove"], { seat: Seat }>;
  type Review = With<Spec["Review"], { moves: ReviewedMove[] }>;
  type Puzzle = With<Spec["GomokuPuzzle"], OfAnyGame & { board: Board; turn: Seat }>;
  type Model = With<Spec["NimModel"], OfAnyGame>;
  type OptionInfo = With<
    { [Field in keyof Spec["OptionInfo"]]: NonNullable<Spec["OptionInfo"][Field]> },
    { type: "integer" | "boolean" | "string" | "integer_list"; default: OptionValue }
  >;
  type GameInfo = With<Spec["GameInfo"], { options: OptionInfo[] }>;
  type Catalog = With<Spec["Catalog"], { games: GameInfo[]; limits: { max_time_ms: number } }>;
}

/** What the page's modules pass to one another. */
declare namespace Page {
  /** What a view is opened with. `signal` fires when the reader leaves it. */
  interface Visit {
    catalog: Api.Catalog;
    id: string;
    query: URLSearchParams;
    signal: AbortSignal;
  }

  /** What this browser may do in one game. */
  interface Access {
    id: string;
    token: string;
    owner: boolean;
    /** The seats that are played from this browser. */
    seats: Api.Seat[];
    /** Held by the owner, to hand to a friend. */
    seatTokens: (string | null)[];
    warnings: string[];
    started: number;
    seen?: Snapshot;
    /** What earlier releases stored in place of `seen`. */
    title?: string;
    /** How many moves the game was created with, as by "Play on from here". Neither player made those. */
    given?: number;
    /** The lowest and the highest level at which the computer has moved. */
    levels?: [number, number];
    /** Whether it was asked for with a balanced start, which the game shows only as a set-up. */
    balanced?: boolean;
    /** Whether the invited friend has ever moved, even if that was undone. Until then the invitation is shown. */
    joined?: boolean;
    /** The write that was in flight when the page was closed or reloaded. */
    unsent?: Write;
  }

  /** How a game stood when this browser last saw it. */
  type Snapshot = Pick<Api.Game, (typeof import("./assets/js/play/standing.js").KEPT_FIELDS)[number]>;

  /** A move, with who made it and any reason that the computer gave. */
  type Ply = Pick<Api.PlayedMove, "move" | "seat" | "action"> & { text?: string | null };

  /** A game that says who made each of its moves. */
  type Game = Api.Game & { plies: Ply[] };

  /** A player as the subject of a sentence. `form` chooses the message's variant. */
  type Who = { name: string; form: "you" | "pieces" | "other" };

  interface Write {
    action: "moves" | "ai-move" | "undo" | "resign" | "draw" | "takeback" | "abort";
    move?: string;
    seat?: Api.Seat;
    /** The game's, and the number of its moves, when this was sent. */
    version: number;
    ply: number;
    at: number;
  }

  /** The state of a game's event stream. Only `deleted` is final. */
  type Link = "live" | "lost" | "missing" | "deleted";

  /** 0 is black or X. */
  type Side = 0 | 1;

  interface Position {
    board: Api.Board;
    /** The one to move. */
    side: Side;
    offers?: string[];
  }

  /** Moves from a position, outside any stored game. */
  interface Study {
    game: string;
    options: Api.Options;
    start: Position;
    moves: string[];
  }

  /** A tree of moves, as its lines from the start to each leaf. The main line comes first. */
  type Tree = string[][];

  /** What is on the analysis board. */
  type Work = Omit<Study, "moves"> & { tree: Tree };

  interface SavedAnalysis {
    /** Random, and new at each save. */
    id: string;
    address: string;
    tree: Tree;
  }

  interface SavedModel {
    id: string;
    token: string;
    game: string;
    options?: Api.Options;
    settings?: Record<string, unknown>;
    /** The name of the file that it came from. */
    title?: string;
    /** Once it is trained, the share of positions in which it finds a best move. Null if the training failed. */
    rate?: number | null;
    started: number;
  }

  /** What an agent thinks of one move. */
  interface Note {
    label: string;
    /** From 0 to 1 for the best. */
    heat: number;
    /** The names of the `details` lists that hold the move. */
    lists: string[];
    spoken: string;
  }

  /** Everything that a board shows at one moment. Moves and cells go by their API names. */
  interface Scene {
    board: Api.Board;
    /** The moves on offer; none when the reader cannot move. */
    legal?: string[];
    /** Whose piece comes next. */
    side?: Side;
    last?: string;
    /** Sent, but not yet confirmed. */
    pending?: string;
    winning?: string[];
    forbidden?: string[];
    /** The fifth stones that an opening has put on offer. */
    offers?: string[];
    /** Where an opening confines the next stone. */
    zone?: string[];
    /** The cells that a reason speaks of. */
    marked?: string[];
    /** A hint, or a review's better move. */
    suggested?: string;
    /** A move that was a mistake or worse. */
    faulty?: string;
    /** Whether `faulty` and `suggested` are moves from the position before `last`. */
    inPlaceOfLast?: boolean;
    notes?: Map<string, Note>;
  }

  interface BoardView {
    element: HTMLElement;
    draw(scene: Scene): void;
  }

  /** How one game is drawn and spoken of. */
  interface Look {
    side(side: Side): Who;
    /** The computer's level in a newcomer's first game. */
    firstLevel: number;
    create(start: { options: Api.Options; board: Api.Board }, play: (move: string) => void): BoardView;
    start(options: Api.Options): Api.Board;
    after(board: Api.Board, move: string, side: Side): Api.Board;
    /** Those that look playable, outside a game. The server has the last word. */
    moves(board: Api.Board, options: Api.Options): string[];
    /** The line that a move has completed, if it is long enough to win. */
    winning(board: Api.Board, move: string): string[];
    /** A move on its own: "h8", "3 from a". */
    named(move: string): string;
    /** A sentence with words in place of the API's names for moves, where the board does not show those. */
    spelledOut?: (text: string) => string;
    /** "You played h8". */
    did(who: Who, ply: Pick<Ply, "move"> & Partial<Ply>): string;
    /** The options in a few words. `board` is a set-up that takes the place of the usual start. */
    rules(options: Api.Options, board?: Api.Board): string;
    /** A small position that stands for the game. */
    sample: { options: Api.Options; board: Api.Board };
  }

  /** A part of a view, which draws itself from the state that it was given. */
  interface Part {
    element: HTMLElement;
    draw(): void;
  }

  /** A part of a form, and what it now says. */
  interface Fields<T> {
    element: HTMLElement;
    read(): T;
  }
}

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
    title: string;
    token: string;
    owner: boolean;
    /** The seats that are played from this browser. */
    seats: Api.Seat[];
    /** Held by the owner, to hand to a friend. */
    seatTokens: (string | null)[];
    warnings: string[];
    started: number;
  }

  interface SavedModel {
    id: string;
    token: string;
    game: string;
    title: string;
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
    turn?: Api.Seat | null;
    last?: string;
    /** Sent, but not yet confirmed. */
    pending?: string;
    winning?: string[];
    forbidden?: string[];
    /** The cells that a reason speaks of. */
    marked?: string[];
    /** A hint, or a review's better move. */
    suggested?: string;
    /** Whether `last` was a mistake or worse. */
    faulty?: boolean;
    notes?: Map<string, Note>;
  }

  interface BoardView {
    element: HTMLElement;
    draw(scene: Scene): void;
  }

  /** How one game is drawn and spoken of. */
  interface Look {
    seats: [string, string];
    create(options: Api.Options, play: (move: string) => void): BoardView;
    /** The board after `moves`, which the server has already accepted. */
    replay(options: Api.Options, moves: string[]): Api.Board;
    /** A move as it follows a player's name: "played h8". */
    did(move: string): string;
    /** The options in a few words. */
    rules(options: Api.Options): string;
    /** A small position that stands for the game. */
    sample: { options: Api.Options; moves: string[] };
  }

  /** A part of a form, and what it now says. */
  interface Fields<T> {
    element: HTMLElement;
    read(): T;
  }
}

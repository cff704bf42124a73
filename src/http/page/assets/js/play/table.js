// One game as this browser knows it, and the changes that it may ask for.

import { accessTo } from "../access.js";
import { changeGame, isPassing, Problem } from "../api.js";
import { follow } from "../live.js";
import { forget } from "../saved.js";

/** Fires `change` whenever any of its fields does. */
export class Table extends EventTarget {
  /** The write in flight, if any. @type {{action: string, move?: string} | undefined} */
  sending;
  /** The AI's whole decision, if this browser's write drew the last move. @type {Api.Decision | undefined} */
  reply;
  connected = true;
  deleted = false;
  /** The newest state that the server has told of. @type {Api.Game} */
  #heard;

  /**
   * @param {Api.Game} game
   * @param {AbortSignal} signal
   */
  constructor(game, signal) {
    super();
    this.game = this.#heard = game;
    this.access = accessTo(game.id);
    follow(
      game.id,
      {
        changed: (latest) => this.#hear(latest),
        connected: (connected) => this.update({ connected }),
        deleted: () => {
          forget(game.id);
          this.update({ deleted: true });
        },
      },
      signal,
    );
  }

  /** @returns {Api.Seat[]} the seats played from this browser */
  get seats() {
    return this.access?.seats ?? [];
  }

  /** @returns {boolean} */
  get idle() {
    return !this.sending && !this.deleted;
  }

  /** @returns {boolean} */
  get myTurn() {
    return this.game.turn !== null && this.seats.includes(this.game.turn);
  }

  /** @returns {boolean} */
  get aiTurn() {
    return this.game.turn !== null && this.game.players[this.game.turn].type === "ai";
  }

  /** @returns {boolean} whether a move or a resignation can be taken back */
  get undoable() {
    const { players, moves, result } = this.game;
    const aiOpened = players[0].type === "ai" && players[1].type === "human";
    return moves.length > (aiOpened ? 1 : 0) || result?.reason === "resignation";
  }

  /** @param {Partial<Pick<Table, "game" | "reply" | "sending" | "connected" | "deleted" | "access">>} fields */
  update(fields) {
    Object.assign(this, fields);
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Writes on the version in view, so that nothing is ever played twice or on a board that was not seen.
   * @param {"moves" | "ai-move" | "undo" | "resign"} action
   * @param {{move?: string, seat?: Api.Seat}} [body]
   * @returns {Promise<void>}
   */
  async write(action, body = {}) {
    const { id, version } = this.game;
    this.update({ sending: { action, move: body.move } });
    try {
      const game = await changeGame(id, action, { ...body, version }, this.access?.token);
      this.update({ game, reply: game.reply ?? undefined, sending: undefined });
    } catch (error) {
      this.update({ sending: undefined });
      if (error instanceof Problem && error.game) {
        this.#hear(error.game);
        throw new Error("The game had moved on, so that was not done. The board is now up to date.", { cause: error });
      }
      const onlyAnswerLost = isPassing(error) && this.#heard.version > version;
      if (!onlyAnswerLost) throw error;
    } finally {
      this.#hear(this.#heard);
    }
  }

  /** @param {Api.Game} game */
  #hear(game) {
    if (game.version > this.#heard.version) this.#heard = game;
    // The answer to a write says more than its event does, so the event waits for it.
    if (!this.sending && this.#heard.version > this.game.version) this.update({ game: this.#heard, reply: undefined });
  }
}

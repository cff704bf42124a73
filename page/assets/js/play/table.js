// One game as this browser knows it, and the changes that it may ask for.

import { noteStanding } from "../access.js";
import { changeGame, changePlayer, getGame } from "../api.js";
import { follow } from "../live.js";
import { isPassing, Problem } from "../problems.js";
import { savedGames } from "../saved.js";
import { otherSeat } from "./seats.js";

/** A write that a reload cut off is resent only within this time. Later, the user may want another move. */
const RESEND_MS = 60_000;

/**
 * Compares more than the version, because version numbers are used again after a backup is restored.
 * @param {Api.Game} one
 * @param {Api.Game} other
 * @returns {boolean}
 */
export function isSameState(one, other) {
  return one.version === other.version && one.status === other.status && one.moves.join() === other.moves.join();
}

/** Fires `change` whenever any of its fields does. */
export class Table extends EventTarget {
  /** The write in flight, if any. @type {Page.Write | undefined} */
  sending;
  /** The action of this browser's that led to `game`, if any. @type {Page.Write["action"] | undefined} */
  cause;
  /** The AI's decisions in reply to that action. @type {Api.Decision[]} */
  replies = [];
  /** @type {Page.Link} */
  link = "live";
  /** When `game` arrived. Its clocks count down from then. */
  arrived = Date.now();
  /** The latest event during a write, held back as the write's answer says more. @type {Api.Game | undefined} */
  #waiting;
  #signal;

  /**
   * @param {Api.Game} game
   * @param {AbortSignal} signal
   */
  constructor(game, signal) {
    super();
    this.game = game;
    this.access = savedGames.find(game.id);
    this.#signal = signal;
    noteStanding(game);
    follow(game.id, { heard: (latest) => this.#hear(latest), linked: (link) => this.#setLink(link) }, signal);
    // A reload cancels the write in flight. Firefox does so before `pagehide`, and iOS has no `beforeunload`.
    for (const event of ["beforeunload", "pagehide"]) {
      window.addEventListener(event, () => this.sending && savedGames.amend(game.id, { unsent: this.sending }), {
        signal,
      });
    }
  }

  /** @returns {Api.Seat[]} the seats played from this browser */
  get seats() {
    return this.access?.seats ?? [];
  }

  /** @returns {Api.Seat | undefined} the seat that this browser acts for: if it has both, the one to move */
  get seat() {
    return this.myTurn ? (this.game.turn ?? 0) : this.seats[0];
  }

  /** @returns {boolean} */
  get idle() {
    return !this.sending && this.link !== "deleted";
  }

  /** @returns {boolean} */
  get myTurn() {
    return this.game.turn !== null && this.seats.includes(this.game.turn);
  }

  /** @returns {boolean} */
  get aiTurn() {
    return this.game.turn !== null && this.game.players[this.game.turn].type === "ai";
  }

  /** @returns {boolean} whether a move or an ending can be taken back */
  get undoable() {
    const { players, moves, result, setup } = this.game;
    if (["timeout", "aborted"].includes(result?.reason ?? "")) return false;
    const opener = setup?.turn ?? 0;
    const aiOpened = players[opener].type === "ai" && players[otherSeat(opener)].type === "human";
    return moves.length > (aiOpened ? 1 : 0) || ["resignation", "agreement", "recorded"].includes(result?.reason ?? "");
  }

  /** @param {Partial<Table>} fields */
  update(fields) {
    Object.assign(this, fields);
    if (!this.#signal.aborted) this.dispatchEvent(new Event("change"));
  }

  /**
   * Sends a write with the version on screen, so that nothing is played twice or on a board that the user has not seen.
   * @param {Page.Write["action"]} action
   * @param {{move?: string, seat?: Api.Seat}} [body]
   * @returns {Promise<void>}
   */
  async write(action, body = {}) {
    const { id, version, moves } = this.game;
    this.update({ sending: { action, ...body, version, ply: moves.length, at: Date.now() } });
    try {
      const game = await changeGame(id, action, { ...body, version }, this.access?.token);
      this.#show(game, { cause: action, replies: game.replies ?? (game.reply ? [game.reply] : []) });
    } catch (error) {
      if (error instanceof Problem && error.game) {
        this.#show(error.game);
        const doneAlready = body.move && error.game.moves[moves.length] === body.move;
        if (doneAlready) return;
        throw new Error("The game had moved on, so that was not done. The board is now up to date.", { cause: error });
      }
      this.update({ sending: undefined });
      const onlyAnswerLost = isPassing(error) && this.#waiting && this.#waiting.version > version;
      if (!onlyAnswerLost) throw error;
    } finally {
      if (this.#waiting) this.#hear(this.#waiting);
    }
  }

  /**
   * Sends the write that a reload cut off, unless that was long ago or the game has moved since.
   * @returns {Promise<void>}
   */
  async resume() {
    if (!this.access?.unsent) return;
    const { action, version, ply, at, move, seat } = this.access.unsent;
    this.access.unsent = undefined;
    savedGames.amend(this.game.id, { unsent: undefined });
    const unchanged = version === this.game.version && ply === this.game.moves.length;
    if (unchanged && Date.now() - at < RESEND_MS) return this.write(action, { move, seat });
    const arrived = move ? this.game.moves[ply] === move : !unchanged;
    if (!arrived) throw new Error("What you last did here was cut off, and did not reach the server.");
  }

  /**
   * @param {Api.Seat} seat
   * @param {Api.Player} player
   */
  async seatPlayer(seat, player) {
    this.#hear(await changePlayer(this.game.id, seat, player, this.access?.token));
  }

  /**
   * @param {Api.Game} game
   * @param {Partial<Table>} [origin]
   */
  #show(game, origin) {
    noteStanding(game);
    this.update({ game, arrived: Date.now(), sending: undefined, cause: undefined, replies: [], ...origin });
  }

  /** @param {Api.Game} game */
  #hear(game) {
    this.#waiting = this.sending ? game : undefined;
    if (this.sending) return;
    if (game.version > this.game.version) this.#show(game);
    else if (isSameState(game, this.game)) this.#refresh(game);
    else this.reread();
  }

  /**
   * Copies the fields that can differ within one version. A write is answered in the game's language but an event in
   * the user's, and an outage gives time back to the clocks.
   * @param {Api.Game} game
   */
  #refresh({ last_reply, clock }) {
    this.update({ game: { ...this.game, last_reply, clock }, arrived: Date.now() });
  }

  /** Reads the game again. That tells whether an older state was a late event or a restored backup. */
  async reread() {
    const shown = this.game;
    const game = await getGame(shown.id, this.#signal).catch(() => undefined);
    if (!game || this.sending || !isSameState(shown, this.game)) return;
    if (isSameState(game, shown)) this.#refresh(game);
    else this.#show(game);
  }

  /** @param {Page.Link} link */
  #setLink(link) {
    if (link === "deleted") savedGames.forget(this.game.id);
    if (link !== this.link) this.update({ link });
  }
}

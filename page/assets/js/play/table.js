// One game as this browser knows it, and the changes that it may ask for.

import { changeGame, changePlayer, getGame } from "../api.js";
import { follow } from "../live.js";
import { t } from "../messages.js";
import { showProblem } from "../notices.js";
import { isDeletion, isPassing, Problem } from "../problems.js";
import { savedGames } from "../saved.js";
import { withPlies } from "./plies.js";
import { isWithFriend } from "./seats.js";
import { noteGame } from "./standing.js";

/** A write that a reload cut off is resent only within this time. Later, the user may want another move. */
const RESEND_MS = 60_000;
/** A write that takes longer than this is said to be on its way. */
const STALLED_MS = 400;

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
  /** Whether that write is slow to be answered. */
  stalled = false;
  /** The action of this browser's that led to `game`, if any. @type {Page.Write["action"] | undefined} */
  cause;
  /** The AI's decisions in answer to that action. @type {Api.Decision[]} */
  replies = [];
  /** @type {Page.Link} */
  link = "live";
  /** When `game` arrived. Its clocks count down from then. */
  arrived = Date.now();
  /** The latest event during a write, held back as the write's answer says more. @type {Page.Game | undefined} */
  #waiting;
  /** The version at which the AI was last asked to move. */
  #prompted = 0;
  #signal;

  /**
   * @param {Page.Game} game
   * @param {AbortSignal} signal
   */
  constructor(game, signal) {
    super();
    this.game = game;
    this.access = savedGames.find(game.id);
    this.#signal = signal;
    this.#note(game);
    const heard = async (/** @type {Api.Game} */ latest) => this.#hear(await this.#complete(latest));
    follow(game.id, { heard, linked: (link) => this.#setLink(link) }, signal);
    // A reload cancels the write in flight. Firefox does so before `pagehide`, and iOS has no `beforeunload`.
    const keepUnsent = () => this.sending?.action !== "ai-move" && this.sending && this.amend({ unsent: this.sending });
    for (const event of ["beforeunload", "pagehide"]) window.addEventListener(event, keepUnsent, { signal });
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

  /** @returns {boolean} whether the other player is at another screen, and has yet to make a move */
  get awaitsFriend() {
    const { game, seats, access } = this;
    return game.status === "active" && isWithFriend(game, seats) && !access?.joined;
  }

  /** @param {Partial<Table>} fields */
  update(fields) {
    Object.assign(this, fields);
    if (!this.#signal.aborted) this.dispatchEvent(new Event("change"));
  }

  /** @param {Partial<Page.Access>} changes to what this browser has saved of the game */
  amend(changes) {
    savedGames.amend(this.game.id, changes);
    this.access &&= { ...this.access, ...changes };
  }

  /**
   * Sends a write with the version on screen, so that nothing is played twice or on a board that the user has not seen.
   * @param {Page.Write["action"]} action
   * @param {{move?: string, seat?: Api.Seat}} [body]
   * @returns {Promise<void>}
   */
  async write(action, body = {}) {
    const { id, version, moves } = this.game;
    const sending = { action, ...body, version, ply: moves.length, at: Date.now() };
    this.update({ sending, stalled: false });
    const timer = setTimeout(() => this.sending === sending && this.update({ stalled: true }), STALLED_MS);
    // The AI's reply is asked for apart, so that the page knows when a move has arrived and whose clock runs.
    const request = { ...body, version, ...(action === "moves" && { reply: false }) };
    try {
      const game = await this.#complete(await changeGame(id, action, request, this.access?.token));
      const replies = game.replies ?? (game.reply ? [game.reply] : []);
      if (this.sending === sending) this.#show(game, { cause: action, replies });
    } catch (error) {
      await this.#recover(sending, error);
    } finally {
      clearTimeout(timer);
      if (this.#waiting) this.#hear(this.#waiting);
    }
  }

  /**
   * Catches up after a write that failed, and throws unless what it asked for has happened anyway.
   * @param {Page.Write} write
   * @param {unknown} error
   */
  async #recover(write, error) {
    const current = error instanceof Problem && error.game && (await this.#complete(error.game));
    if (this.sending === write) {
      if (current) this.#show(current);
      else this.update({ sending: undefined });
    }
    if (isDeletion(error)) return this.#setLink("deleted");
    const { moves, version } = this.#waiting ?? this.game;
    const hasChanged = version > write.version;
    const isDone = write.move ? moves[write.ply] === write.move : write.action === "ai-move" || isPassing(error);
    if (hasChanged && isDone) return;
    throw current ? new Error(t("game.movedOn"), { cause: error }) : error;
  }

  /**
   * Sends the write that a reload cut off, unless that was long ago or the game has moved since.
   * @returns {Promise<void>}
   */
  async resume() {
    this.#promptAi();
    if (!this.access?.unsent) return;
    const { action, version, ply, at, move, seat } = this.access.unsent;
    this.amend({ unsent: undefined });
    const unchanged = version === this.game.version && ply === this.game.moves.length;
    if (unchanged && Date.now() - at < RESEND_MS) return this.write(action, { move, seat });
    const arrived = move ? this.game.moves[ply] === move : !unchanged;
    if (!arrived) throw new Error(t("game.cutOff"));
  }

  /**
   * @param {Api.Seat} seat
   * @param {Api.Player} player
   */
  async seatPlayer(seat, player) {
    this.#hear(await this.#complete(await changePlayer(this.game.id, seat, player, this.access?.token)));
  }

  /** Reads the game again. That tells whether an older state was a late event or a restored backup. */
  async reread() {
    const shown = this.game;
    const read = await getGame(shown.id, this.#signal).catch(() => undefined);
    const game = read && (await this.#complete(read));
    if (!game || this.sending || !isSameState(shown, this.game)) return;
    if (isSameState(game, shown)) this.#refresh(game);
    else this.#show(game);
  }

  /** @param {Api.Game} game */
  #complete(game) {
    return withPlies(game, this.#signal, this.game.plies);
  }

  /** @param {Page.Game} game */
  #note(game) {
    noteGame(game);
    const otherHasMoved = game.plies.slice(this.access?.given).some(({ seat }) => !this.seats.includes(seat));
    if (otherHasMoved && this.access && !this.access.joined) this.amend({ joined: true });
  }

  /**
   * @param {Page.Game} game
   * @param {Partial<Table>} [origin]
   */
  #show(game, origin) {
    this.#note(game);
    this.update({ game, arrived: Date.now(), sending: undefined, cause: undefined, replies: [], ...origin });
    this.#promptAi();
  }

  /** Asks the user's AI opponent to move, once for each position. */
  #promptAi() {
    if (!this.aiTurn || !this.idle || this.seats.length === 0 || this.#prompted === this.game.version) return;
    this.#prompted = this.game.version;
    this.write("ai-move").catch(showProblem);
  }

  /** @param {Page.Game} game */
  #hear(game) {
    const { sending } = this;
    this.#waiting = undefined;
    if (sending?.move && game.version > sending.version) {
      // The event settles whether a move has arrived, however long its own answer takes.
      this.#show(game, { cause: game.moves[sending.ply] === sending.move ? "moves" : undefined });
    } else if (sending) this.#waiting = game;
    else if (game.version > this.game.version) this.#show(game);
    else if (isSameState(game, this.game)) this.#refresh(game);
    else this.reread();
  }

  /**
   * Copies the fields that can differ within one version. A write is answered in the game's language but an event in
   * the user's, and an outage gives time back to the clocks.
   * @param {Page.Game} game
   */
  #refresh({ last_reply, clock, plies }) {
    this.update({ game: { ...this.game, last_reply, clock, plies }, arrived: Date.now() });
  }

  /** @param {Page.Link} link */
  #setLink(link) {
    if (link === this.link || this.link === "deleted") return;
    if (link === "deleted") savedGames.forget(this.game.id);
    this.update({ link });
    if (link !== "live") return;
    this.#prompted = 0;
    this.#promptAi();
  }
}

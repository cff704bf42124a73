// A line of play that stands in for the position on a board, one numbered move after another.

import { lookOf } from "../boards/index.js";
import { pause, rounds } from "../dom.js";
import { t } from "../messages.js";
import { extended, moveNumbers, positionOf } from "./positions.js";
import { entryOf, moveList } from "./stepper.js";

const PACE_MS = 650;

export class Line {
  /** Where the line starts. Without this, no line is open. @type {Page.Study | undefined} */
  from;
  /** @type {string[]} */
  moves = [];
  /** How many of the moves are on the board. */
  shown = 0;
  #list = moveList((count) => this.step(count), t("moves.line"));
  element = this.#list.element;
  #changed;
  #nextRound;

  /**
   * @param {() => void} changed called after each step
   * @param {AbortSignal} signal
   */
  constructor(changed, signal) {
    this.#changed = changed;
    this.#nextRound = rounds(signal);
    this.close();
  }

  /** @returns {Page.Study | undefined} the position in view */
  get study() {
    return this.from && extended(this.from, ...this.moves.slice(0, this.shown));
  }

  /** @returns {Page.Scene | undefined} */
  get scene() {
    if (!this.study) return undefined;
    const position = positionOf(this.study);
    const played = this.moves.slice(0, this.shown);
    const last = this.study.moves.at(-1);
    const isWhole = this.shown === this.moves.length;
    const winning = isWhole ? lookOf(this.study.game).winning(position.board, last ?? "") : [];
    return { ...position, last, winning, notes: moveNumbers(played, position.board) };
  }

  /**
   * @param {Page.Study} from
   * @param {string[]} moves
   * @param {number} [shown]
   */
  open(from, moves, shown = 1) {
    this.from = from;
    this.moves = moves;
    this.step(shown);
  }

  close() {
    this.#nextRound();
    this.from = undefined;
    this.#list.draw([], 0);
  }

  /** @param {number} count */
  step(count) {
    this.#nextRound();
    this.#show(count);
  }

  /** Plays the rest of the line out, until the user takes a step of their own. */
  async playOut() {
    const signal = this.#nextRound();
    while (this.shown < this.moves.length) {
      await pause(PACE_MS, signal);
      if (signal.aborted) return;
      this.#show(this.shown + 1);
    }
  }

  /** @param {number} count */
  #show(count) {
    if (!this.from) return;
    const look = lookOf(this.from.game);
    this.shown = count;
    this.#list.draw(
      this.moves.map((move, index) => entryOf(look, { move }, index)),
      count,
    );
    this.#changed();
  }
}

// Plays a line out on a board, one numbered move after another.

import { pause } from "../dom.js";
import { advance } from "./positions.js";

const PACE_MS = 650;

/**
 * @param {Page.BoardView} board
 * @param {Page.Look} look
 * @param {Page.Position} from
 * @param {string[]} line
 * @param {AbortSignal} signal
 */
export async function playOut(board, look, from, line, signal) {
  let position = from;
  /** @type {Map<string, Page.Note>} */
  const numbers = new Map();
  for (const [index, move] of line.entries()) {
    if (signal.aborted) return;
    position = advance(look, position, move);
    numbers.set(move, { label: String(index + 1), heat: 0, lists: [], spoken: `move ${index + 1} of the line` });
    board.draw({ ...position, last: move, notes: numbers });
    await pause(PACE_MS, signal);
  }
}

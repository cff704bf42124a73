// Judges a move that is tried in place of a mistake.

import { reviewMoves } from "../api.js";
import { cellsWith } from "../boards/cells.js";
import { positionOf, requestOf, studyOf } from "./positions.js";

/** The time to judge one move. A review shares not much more than this among all of a game's moves. */
const JUDGING_MS = 500;
/** No opening protocol governs a stone after this many. */
const OPENING_STONES = 5;

/**
 * @param {Page.Game} game
 * @param {Api.ReviewedMove} fault
 * @param {string} move
 * @param {AbortSignal} signal
 * @returns {Promise<Api.ReviewedMove>} the verdict on the move. For the game's own move, that is the review's.
 */
export async function judgeRetry(game, fault, move, signal) {
  if (move === fault.move) return fault;
  const study = studyOf(game, fault.ply);
  const start = positionOf(study);
  // A step of an opening can be judged only under its protocol, and so with all the steps before it.
  const request =
    game.phase && cellsWith(start.board, "xo").length < OPENING_STONES
      ? { game: game.game, options: game.options, moves: [...game.moves.slice(0, fault.ply), move] }
      : requestOf({ ...study, start, moves: [move] });
  const { moves } = await reviewMoves({ ...request, time_ms: JUDGING_MS }, signal);
  const verdict = /** @type {Api.ReviewedMove} */ (moves.at(-1));
  // A second search may see further than the review did, but the review's own answer must count as right.
  return move === fault.better ? { ...verdict, judgement: "best", line: [] } : verdict;
}

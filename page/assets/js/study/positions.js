// Positions worked out from moves that the server has accepted or proposed.

import { lookOf } from "../boards/index.js";
import { otherSeat } from "../play/seats.js";

/** @type {(look: Page.Look, position: Page.Position, move: string) => Page.Position} */
export const advance = (look, { board, side }, move) => ({
  board: look.after(board, move, side),
  side: otherSeat(side),
});

/**
 * @param {Page.Study} study
 * @returns {Page.Position} after all its moves
 */
export function positionOf({ game, start, moves }) {
  return moves.reduce((position, move) => advance(lookOf(game), position, move), start);
}

/**
 * @param {Api.Game} game
 * @param {Api.PlayedMove[]} history
 * @returns {Page.Position[]} at the start, and after each move
 */
export function positionsOf(game, history) {
  const look = lookOf(game.game);
  /** @type {Page.Position} */
  let position = { board: game.setup?.board ?? look.start(game.options), side: game.setup?.turn ?? 0 };
  const positions = [position];
  for (const { move, action } of history) {
    if (["place", "pick", "take", "pass"].includes(action)) position = advance(look, position, move);
    if (action === "offer") position = { ...position, offers: [...(position.offers ?? []), move] };
    positions.push(position);
  }
  return positions;
}

/**
 * A study of the game's first `count` moves.
 * @param {Api.Game} game
 * @param {Page.Position[]} positions
 * @param {number} count
 * @returns {Page.Study}
 */
export function studyOf({ game, options: { opening, ...options }, moves }, positions, count) {
  // An opening's steps mean nothing without its protocol, so only the stones are kept.
  const from = opening && opening !== "none" ? count : 0;
  const { board, side } = /** @type {Page.Position} */ (positions[from]);
  return { game, options, start: { board, side }, moves: moves.slice(from, count) };
}

/**
 * @param {Page.Study} study
 * @returns {boolean} whether the study starts from a set-up position, and not from the usual start
 */
export function isSetUp({ game, options, start }) {
  return start.side !== 0 || JSON.stringify(start.board) !== JSON.stringify(lookOf(game).start(options));
}

/**
 * @param {Page.Study} study
 * @returns {Record<string, unknown>} the study as the fields of a request for a new game or an analysis
 */
export function requestOf(study) {
  const { game, options, start, moves } = study;
  return { game, options, moves, ...(isSetUp(study) && { board: start.board, turn: start.side }) };
}

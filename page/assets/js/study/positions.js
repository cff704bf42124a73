// Positions worked out from moves that the server has accepted or proposed.

import { lookOf } from "../boards/index.js";
import { t } from "../messages.js";
import { otherSeat } from "../play/seats.js";

/** @type {(action: Page.Ply["action"]) => boolean} false for an opening's choices and offers, which place no stone */
const changesTurn = (action) => ["place", "pick", "take", "pass"].includes(action);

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
 * @param {Page.Game} game
 * @returns {Page.Position[]} at the start, and after each move
 */
export function positionsOf(game) {
  const look = lookOf(game.game);
  /** @type {Page.Position} */
  let position = { board: game.setup?.board ?? look.start(game.options), side: game.setup?.turn ?? 0 };
  const positions = [position];
  for (const { move, action } of game.plies) {
    if (changesTurn(action)) position = advance(look, position, move);
    if (action === "offer") position = { ...position, offers: [...(position.offers ?? []), move] };
    positions.push(position);
  }
  return positions;
}

/**
 * A study of the game's first `count` moves.
 * @param {Page.Game} game
 * @param {number} count
 * @returns {Page.Study}
 */
export function studyOf(game, count) {
  const options = { ...game.options };
  delete options.opening;
  // An opening's choices and offers mean nothing without its protocol. Its stones alternate like any other moves.
  const moves = game.plies.slice(0, count).flatMap(({ move, action }) => (changesTurn(action) ? move : []));
  return { game: game.game, options, start: /** @type {Page.Position} */ (positionsOf(game)[0]), moves };
}

/**
 * @param {Omit<Page.Study, "moves">} study
 * @returns {boolean} whether the study starts from a set-up position, and not from the usual start
 */
export function isSetUp({ game, options, start }) {
  return start.side !== 0 || JSON.stringify(start.board) !== JSON.stringify(lookOf(game).start(options));
}

/**
 * @param {Page.Study} study
 * @returns {Record<string, unknown> & {moves: string[]}} the study as the fields of a request for a new game or an analysis
 */
export function requestOf(study) {
  const { game, options, start, moves } = study;
  return { game, options, moves, ...(isSetUp(study) && { board: start.board, turn: start.side }) };
}

/** @type {(study: Page.Study, ...moves: string[]) => Page.Study} */
export const extended = (study, ...moves) => ({ ...study, moves: [...study.moves, ...moves] });

/**
 * @param {Page.Study} study
 * @returns {boolean} whether the last move made a line, or left no move to play
 */
export function looksOver(study) {
  const look = lookOf(study.game);
  const { board } = positionOf(study);
  return look.winning(board, study.moves.at(-1) ?? "").length > 0 || look.moves(board, study.options).length === 0;
}

/**
 * @param {string[]} moves
 * @param {Api.Board} board
 * @returns {Map<string, Page.Note>} each stone's number among the moves. Nim has no stones to put numbers on.
 */
export function moveNumbers(moves, { rows }) {
  const notes = (rows ? moves : []).map((move, index) => {
    const note = { label: String(index + 1), heat: 0, lists: [], spoken: t("cell.number", { number: index + 1 }) };
    return /** @type {const} */ ([move, note]);
  });
  return new Map(notes);
}

/**
 * @param {Api.Board} board
 * @returns {Page.Side} the side to move, judged by the numbers of stones
 */
export function sideByCount({ rows = [] }) {
  const marks = rows.join("");
  return marks.split("x").length > marks.split("o").length ? 1 : 0;
}

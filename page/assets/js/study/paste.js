// Reads a pasted position: moves, a diagram, or a record in any format that the server knows.

import { deleteGame, getHistory, importGame } from "../api.js";
import { lookOf } from "../boards/index.js";
import { isDiagram, isMove } from "./address.js";
import { positionsOf, studyOf } from "./positions.js";

/**
 * @param {Api.Board} board
 * @returns {Page.Side} the side to move, judged by the numbers of stones
 */
export function sideByCount({ rows = [] }) {
  const marks = rows.join("");
  return marks.split("x").length > marks.split("o").length ? 1 : 0;
}

/**
 * @param {string} text
 * @param {Page.Study} current its game and options apply, unless the text says otherwise
 * @param {AbortSignal} signal
 * @returns {Promise<Page.Study>}
 */
export async function readPasted(text, { game, options }, signal) {
  const look = lookOf(game);
  const plain = text.trim().toLowerCase();
  const words = plain.split(/[\s,;]+/);
  if (words.every(isMove)) return { game, options, start: { board: look.start(options), side: 0 }, moves: words };

  const rows = plain.split(/[\n/]/).map((row) => row.replace(/[\s",[\]]/g, ""));
  const marked = rows.filter(Boolean);
  if (isDiagram(marked, marked.length)) {
    const start = { board: { rows: marked }, side: sideByCount({ rows: marked }) };
    if (marked.length === 3) return { game: "tictactoe", options: {}, start, moves: [] };
    return { game: "gomoku", options: { ...(game === "gomoku" && options), size: marked.length }, start, moves: [] };
  }

  // The server can read a record only by importing it as a game, so that game is deleted afterwards.
  const record = await importGame(new Blob([text]), {});
  const history = await getHistory(record.id, signal).finally(() => deleteGame(record.id, record.token));
  return studyOf(record, positionsOf(record, history.moves), record.moves.length);
}

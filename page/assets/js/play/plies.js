// Who made each move of a game.

import { getHistory } from "../api.js";
import { otherSeat } from "./seats.js";

/**
 * The seats take turns, except in an opening protocol. Only there is the server asked for the game's history.
 * @param {Api.Game} game
 * @param {AbortSignal} signal
 * @param {Page.Ply[]} [earlier] of the same game, to go by if the history cannot be read
 * @returns {Promise<Page.Game>}
 */
export async function withPlies(game, signal, earlier) {
  const reading = game.phase ? getHistory(game.id, signal).then(({ moves }) => moves) : Promise.resolve([]);
  const known = await reading.catch((error) => earlier ?? Promise.reject(error));
  /** @type {Page.Ply[]} */
  const plies = [];
  for (const [index, move] of game.moves.entries()) {
    const before = plies.at(-1);
    const seat = before ? otherSeat(before.seat) : (game.setup?.turn ?? 0);
    const action = move === "pass" ? "pass" : game.board.heaps ? "take" : "place";
    plies.push(known[index]?.move === move ? known[index] : { move, seat, action });
  }
  return { ...game, plies };
}

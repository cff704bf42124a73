// What the browser notes of each saved game, for its list, for news and for suggesting a level.

import { savedGames } from "../saved.js";
import { rivalSeat } from "./seats.js";

export const KEPT_FIELDS = /** @type {const} */ ([
  "game",
  "options",
  "setup",
  "players",
  "version",
  "updated_at",
  "moves",
  "status",
  "turn",
  "phase",
  "colours",
  "result",
  "draw_offer",
  "takeback_offer",
  "rematch",
]);

/** @param {Api.Game} game */
export function noteGame(game) {
  const access = savedGames.find(game.id);
  if (!access) return;
  const seen = /** @type {Page.Snapshot} */ (Object.fromEntries(KEPT_FIELDS.map((name) => [name, game[name]])));
  if (JSON.stringify(seen) === JSON.stringify(access.seen)) return;
  const level = rivalOf(game, access.seats)?.level;
  const hasReplied = game.last_reply && game.moves.length > (access.seen?.moves.length ?? 0);
  const played = [...(access.levels ?? []), ...(hasReplied && level ? [level] : [])];
  savedGames.amend(game.id, { seen, ...(played.length > 0 && { levels: [Math.min(...played), Math.max(...played)] }) });
}

/** @type {(game: Page.Snapshot, seats: Api.Seat[]) => Api.Player | undefined} */
export function rivalOf({ players }, seats) {
  const seat = rivalSeat(seats);
  return seat === undefined ? undefined : players[seat];
}

/**
 * Where the level was changed during the game, a win counts against the lowest that moved, and a loss the highest.
 * @param {Page.Access} access
 * @returns {{game: string, agent?: string, level: number, won: boolean} | undefined} only of a whole game against the
 * computer
 */
export function scoreOf({ seen, seats, levels, given }) {
  const rival = seen && rivalOf(seen, seats);
  if (!seen?.result || seen.result.reason === "aborted" || !rival?.level || rival.model) return undefined;
  if (seen.setup || given) return undefined;
  const won = seen.result.winner === seats[0];
  return { game: seen.game, agent: rival.agent, level: levels?.[won ? 0 : 1] ?? rival.level, won };
}

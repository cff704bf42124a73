// Seats and sides. A seat belongs to a player, and a side is black or X, white or O. They differ only when an opening
// swaps the colours.

import { cellsWith } from "../boards/cells.js";

export const SEATS = /** @type {const} */ ([0, 1]);

/** @type {(seat: Api.Seat) => Api.Seat} */
export const otherSeat = (seat) => (seat === 0 ? 1 : 0);

/**
 * @param {Pick<Api.Game, "colours">} game
 * @param {Api.Seat} seat
 * @returns {Page.Side}
 */
export function sideOf({ colours }, seat) {
  if (!colours) return seat;
  return colours[seat] === "black" ? 0 : 1;
}

/** @type {(game: Page.Snapshot) => boolean} */
export const inOpening = ({ phase, status }) => status === "active" && phase !== undefined && phase !== "play";

/**
 * @param {Api.Game} game
 * @returns {Page.Side} the side of the next stone. In an opening the sides alternate, whoever places the stones.
 */
export function nextSide(game) {
  if (inOpening(game)) return cellsWith(game.board, "xo").length % 2 === 0 ? 0 : 1;
  return sideOf(game, game.turn ?? 0);
}

/** @type {(game: Page.Snapshot) => boolean} */
export const hasAi = ({ players }) => players.some(({ type }) => type === "ai");

/** @type {(seats: Api.Seat[]) => Api.Seat | undefined} the user's seat, if this browser plays just one */
export const ownSeat = (seats) => (seats.length === 1 ? seats[0] : undefined);

/** @type {(seats: Api.Seat[]) => Api.Seat | undefined} */
export const rivalSeat = (seats) => (seats.length === 1 ? otherSeat(seats[0] ?? 0) : undefined);

/** @type {(game: Page.Snapshot, seats: Api.Seat[]) => boolean} whether the other player is at another screen */
export const isWithFriend = (game, seats) => seats.length === 1 && !hasAi(game);

/**
 * @param {Api.Game} game
 * @returns {boolean} whether hints, reviews and analysis are allowed
 */
export function allowsHelp({ allow, status }) {
  return allow.hints || status === "finished";
}

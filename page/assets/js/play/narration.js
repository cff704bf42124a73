// A game's state in words, from the user's point of view.

import { lookOf } from "../boards/index.js";
import { t } from "../messages.js";
import { inOpening, ownSeat, sideOf } from "./seats.js";

/** @import { Table } from "./table.js" */

/** @type {(game: Page.Snapshot, seat: Api.Seat) => Page.Who} */
export const sideAt = (game, seat) => lookOf(game.game).side(sideOf(game, seat));

/**
 * @param {Page.Snapshot} game
 * @param {Api.Seat[]} seats the seats played from this browser
 * @param {Api.Seat} seat
 * @returns {Page.Who}
 */
export function whoIs(game, seats, seat) {
  const { name, type } = game.players[seat];
  if (ownSeat(seats) === seat) return { name: t("who.you"), form: "you" };
  if (name) return { name, form: "other" };
  if (seats.length === 1) return { name: t(type === "ai" ? "who.computer" : "who.friend"), form: "other" };
  // An opening exchanges the colours, so there a colour does not tell the players apart.
  return inOpening(game) ? { name: t("side.player", { number: seat + 1 }), form: "other" } : sideAt(game, seat);
}

/**
 * @param {Page.Snapshot} game
 * @param {Api.Seat[]} seats
 * @returns {string} whose turn it is, or the result
 */
export function describeTurn(game, seats) {
  const { result, turn } = game;
  if (turn !== null) return t(inOpening(game) ? "status.step" : "status.move", whoIs(game, seats, turn));
  if (result?.reason === "aborted") return t("status.aborted");
  const winner = result?.winner ?? null;
  return winner === null ? t("status.draw") : t("status.win", whoIs(game, seats, winner));
}

/**
 * @param {Table} table
 * @returns {string}
 */
export function describeStatus({ game, seats, sending, stalled, link }) {
  if (link === "deleted") return t("status.deleted");
  if (sending?.action === "ai-move") return t("status.thinking");
  return sending && stalled ? t("status.sending") : describeTurn(game, seats);
}

/**
 * What a screen reader hears when the game goes from `before` to where it now stands.
 * @param {Api.Game} before
 * @param {Table} table
 * @returns {string}
 */
export function describeChange(before, table) {
  const { game, seats } = table;
  const look = lookOf(game.game);
  const played = game.plies.slice(before.moves.length).map((ply) => look.did(whoIs(game, seats, ply.seat), ply));
  const heaps = game.board.heaps && t("nim.left", { heaps: game.board.heaps.join(", ") });
  return [
    ...played.map((text) => t("sentence", { text })),
    game.moves.length < before.moves.length && t("news.takenBack"),
    played.length > 0 && game.last_reply?.text,
    heaps,
    t("sentence", { text: describeStatus(table) }),
  ]
    .filter(Boolean)
    .join(" ");
}

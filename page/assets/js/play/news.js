// What the other person has done, found by comparing a game with how it last stood.

import { lookOf } from "../boards/index.js";
import { listed, t } from "../messages.js";
import { describeTurn, whoIs } from "./narration.js";
import { isWithFriend, otherSeat, ownSeat } from "./seats.js";

/**
 * Describes what the board alone would not explain: an undo, or the answer to an offer.
 * @param {Page.Snapshot} before
 * @param {Page.Snapshot} game
 * @param {Page.Access | undefined} access
 * @returns {string[]}
 */
export function describeSurprises(before, game, access) {
  if (game.version <= before.version) return [];
  const seats = access?.seats ?? [];
  const mine = ownSeat(seats);
  const friend = isWithFriend(game, seats) ? whoIs(game, seats, otherSeat(mine ?? 0)) : undefined;
  const parting = before.moves.findIndex((move, ply) => game.moves[ply] !== move);
  const reopened = before.result && !game.result;

  if (parting >= 0 || reopened) {
    const undone = parting >= 0 ? before.moves.slice(parting).map(lookOf(game.game).named) : [];
    const moves = listed(undone) || t("news.theResult");
    if (friend && before.takeback_offer === mine) return [t("news.takebackAccepted", { ...friend, moves })];
    const undo = friend && !access?.owner ? t("news.undoneBy", { ...friend, moves }) : t("news.undone", { moves });
    return reopened ? [undo, t(before.result?.winner === mine ? "news.winUndone" : "news.goesOn")] : [undo];
  }
  // An offer is declined by making a move.
  if (!friend || game.moves.length === before.moves.length) return [];
  const drawDeclined = before.draw_offer === mine && game.draw_offer !== mine && game.result?.reason !== "agreement";
  const takebackDeclined = before.takeback_offer === mine && game.takeback_offer !== mine && before.turn !== mine;
  return [
    ...(drawDeclined ? [t("news.drawDeclined", friend)] : []),
    ...(takebackDeclined ? [t("news.takebackDeclined", friend)] : []),
  ];
}

/**
 * Describes all that the user should know of a game that is not on the screen.
 * @param {Page.Access} access with the game as it last stood
 * @param {Page.Snapshot} game
 * @param {boolean} invited whether the friend has started a rematch
 * @returns {string[]}
 */
export function describeAbsence(access, game, invited) {
  const { seen: before, seats } = access;
  if (!before || game.version <= before.version) return [];
  const other = otherSeat(seats[0] ?? 0);
  const friend = whoIs(game, seats, other);
  const hasMoved = game.moves.join() !== before.moves.join();
  const isNews = game.result ? !before.result : hasMoved && game.turn !== other;
  return [
    ...describeSurprises(before, game, access),
    isNews && t("sentence", { text: describeTurn(game, seats) }),
    game.draw_offer === other && before.draw_offer !== other && t("prompt.drawOffered", friend),
    game.takeback_offer === other && before.takeback_offer !== other && t("prompt.takebackAsked", friend),
    invited && t("news.rematch", friend),
  ].filter((line) => line !== false);
}

// A game's review, and its findings in words.

import { getGame, getReview } from "../api.js";
import { isCell } from "../boards/cells.js";
import { html } from "../dom.js";
import { language } from "../language.js";
import { listed, t } from "../messages.js";
import { withPlies } from "../play/plies.js";
import { allowsHelp, sideOf } from "../play/seats.js";
import { savedGames } from "../saved.js";

export const SIGNS = { best: "", good: "", mistake: "?", blunder: "??", lost: "" };

/** The last review, so that going between it and its lesson costs no wait. @type {[string, Api.Review] | undefined} */
let kept;

/**
 * @param {Page.Visit} visit
 * @returns {Promise<Page.Game>} a game that may be reviewed
 */
export async function gameToReview({ id, signal }) {
  const game = await getGame(id, signal);
  if (!allowsHelp(game)) throw new Error(t("review.notYet"));
  return withPlies(game, signal);
}

/**
 * @param {Api.Game} game
 * @param {AbortSignal} signal
 * @returns {Promise<Api.Review>}
 */
export async function reviewOf({ id, moves }, signal) {
  const key = [id, language(), ...moves].join();
  if (kept?.[0] === key) return kept[1];
  const review = await getReview(id, savedGames.find(id)?.token, signal);
  // A game still in play may have changed between the requests.
  const changed = review.moves.findIndex(({ move }, ply) => move !== moves[ply]);
  if (changed >= 0) return { ...review, moves: review.moves.slice(0, changed), decisive_ply: null };
  if (!review.shortened) kept = [key, review];
  return review;
}

/**
 * @param {Api.Review} review
 * @param {Api.Seat} seat
 * @returns {Api.ReviewedMove[]} the seat's mistakes and blunders that can be put right by a move on the board
 */
export function faultsOf({ moves }, seat) {
  return moves.filter((judged) => judged.seat === seat && SIGNS[judged.judgement] && isCell(judged.better ?? ""));
}

/**
 * @param {Api.Review} review
 * @param {number} ply
 * @returns {string}
 */
export function judgementOf({ moves, decisive_ply: decisive }, ply) {
  const judged = moves[ply];
  const judgement = judged ? t(`judgement.${judged.judgement}`) : "";
  return decisive === ply ? t("judgement.decisive", { judgement }) : judgement;
}

/**
 * @param {Api.Game} game
 * @param {Api.Seat} seat
 * @param {Page.Who} who
 * @param {Api.Review} [review]
 * @returns {HTMLElement} a player's accuracy
 */
export function accuracyItem(game, seat, who, review) {
  const accuracy = review?.accuracy[seat] ?? null;
  return html(
    "li",
    {},
    html("i", { class: `token ${"xo"[sideOf(game, seat)]}` }),
    html("b", {}, who.name),
    html("small", {}, t("review.accuracy")),
    html("span", { class: "accuracy" }, accuracy === null ? "–" : `${Math.round(accuracy)}%`),
  );
}

/**
 * @param {Api.Review} review
 * @param {Page.Who[]} players by seat
 * @returns {HTMLElement} how often each player went wrong
 */
export function tally({ summary, shortened }, players) {
  const lines = summary.map(({ mistake, blunder }, seat) => {
    const faults = listed([t("review.mistakes", { count: mistake }), t("review.blunders", { count: blunder })]);
    return t("review.tally", { ...players[seat], faults });
  });
  return html("p", { class: "quiet" }, [...lines, shortened && t("review.shortened")].filter(Boolean).join(" "));
}

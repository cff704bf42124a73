// A game's state in words, from the user's point of view.

import { lookOf } from "../boards/index.js";
import { hasAi, inOpening, otherSeat, sideOf } from "./seats.js";

/** @import { Table } from "./table.js" */

/** @type {Record<string, string>} */
const ENDINGS = {
  line: " with a line",
  resignation: " by resignation",
  timeout: " on time",
  agreement: " by agreement",
  passes: " after two passes",
};

/** @type {(game: Api.Game, seat: Api.Seat) => string} */
export const sideName = (game, seat) => lookOf(game.game).sides[sideOf(game, seat)];

/**
 * @param {Api.Game} game
 * @param {Api.Seat[]} seats the seats played from this browser
 * @param {Api.Seat} seat
 * @returns {string}
 */
export function nameOf(game, seats, seat) {
  const { name, type } = game.players[seat];
  if (seats.length !== 1) return name ?? sideName(game, seat);
  if (seats[0] === seat) return "You";
  return name ?? (type === "ai" ? "The computer" : "Your friend");
}

/**
 * @param {Api.Game} game
 * @param {Api.Seat[]} seats
 * @returns {string}
 */
export function describeResult(game, seats) {
  if (!game.result) return "Still in play";
  const { winner, reason } = game.result;
  if (reason === "aborted") return "Aborted before both sides had moved";
  const ending = ENDINGS[reason] ?? "";
  if (winner === null) return `A draw${ending}`;
  return isReader(seats, winner) ? `You win${ending}` : `${nameOf(game, seats, winner)} wins${ending}`;
}

/** @type {(seats: Api.Seat[], seat: Api.Seat | null | undefined) => boolean} */
export const isReader = (seats, seat) => seats.length === 1 && seats[0] === seat;

/**
 * @param {Api.Game} game
 * @param {Api.Seat[]} seats
 * @returns {string} whose turn it is, or the result
 */
function describeTurn(game, seats) {
  if (game.turn === null) return describeResult(game, seats);
  if (isReader(seats, game.turn)) return inOpening(game) ? "Your step" : "Your move";
  const name = nameOf(game, seats, game.turn);
  return inOpening(game) ? `${name}'s step` : `${name} to move`;
}

/**
 * @param {Table} table
 * @returns {string}
 */
export function describeStatus({ game, seats, sending, link }) {
  if (link === "deleted") return "This game was deleted";
  const thinking = sending?.action === "ai-move" || (sending?.move && hasAi(game));
  return thinking ? "Thinking…" : describeTurn(game, seats);
}

/**
 * @param {Api.Game} game
 * @param {Api.Seat[]} seats
 * @returns {Page.Standing}
 */
export function standingOf(game, seats) {
  const mine = seats.length === 1 ? seats[0] : undefined;
  const rival = mine === undefined ? undefined : game.players[otherSeat(mine)];
  const names = game.players.flatMap(({ name }) => name ?? []).join(" and ");
  let opponent = names || (seats.length === 0 ? "Two computers" : "Both sides here");
  if (rival?.type === "human") opponent = `Against ${rival.name ?? "a friend"}`;
  if (rival?.type === "ai") opponent = `Against ${rival.agent}, level ${rival.level}`;
  const finished = game.status === "finished";
  const rated = finished && game.result?.reason !== "aborted" && rival?.level && !rival.model && !game.setup;
  return {
    opponent,
    state: describeTurn(game, seats),
    moves: game.moves.length,
    finished,
    score: rated
      ? { game: game.game, agent: rival.agent, level: rival.level ?? 0, won: game.result?.winner === mine }
      : undefined,
  };
}

/**
 * Describes a change from `before` that the board alone would not explain, such as a takeback by the other player.
 * @param {Api.Game} before
 * @param {Table} table
 * @returns {string | undefined}
 */
export function describeSurprise(before, { game, seats, cause, access }) {
  if (game.version <= before.version) {
    return "The server's copy of this game differed from this page's, as after a restored backup. This is the server's board.";
  }
  const undone = before.moves.filter((move, ply) => game.moves[ply] !== move);
  const reopened = before.result && !game.result;
  if (cause === "undo" || (undone.length === 0 && !reopened)) return undefined;

  const who = access && !access.owner ? nameOf(game, seats, otherSeat(seats[0] ?? 0)) : "Whoever started the game";
  const what = undone.map(lookOf(game.game).named).join(", ") || "the result";
  if (!reopened) return `${who} took back ${what}.`;
  const ending = isReader(seats, before.result?.winner) ? "Your win no longer stands" : "The game goes on";
  return `${who} took back ${what}. ${ending}.`;
}

/**
 * What a screen reader hears when the game goes from `before` to where it now stands.
 * @param {Api.Game} before
 * @param {Table} table
 * @returns {string}
 */
export function describeChange(before, table) {
  const { game, seats } = table;
  const { did, named } = lookOf(game.game);
  const [first, ...later] = game.moves.slice(before.moves.length);
  const news = [];
  if (first && before.turn !== null) news.push(`${nameOf(before, seats, before.turn)} ${did(first)}.`);
  for (const move of later) news.push(game.last_reply ? `The computer ${did(move)}.` : `Then ${named(move)}.`);
  if (game.moves.length < before.moves.length) news.push("Taken back.");
  if (game.last_reply && first) news.push(game.last_reply.text);
  if (game.board.heaps) news.push(`Stones left: ${game.board.heaps.join(", ")}.`);
  return [...news, `${describeStatus(table)}.`].join(" ");
}

// A game's state in words, from where the reader sits.

import { lookOf } from "../boards/index.js";
import { counted, percent } from "../words.js";

/** @import { Table } from "./table.js" */

/** @type {Record<string, string>} */
const ENDINGS = { line: " with a line", resignation: " by resignation" };

/**
 * @param {Api.Game} game
 * @param {Api.Seat[]} seats those played from this browser
 * @param {Api.Seat} seat
 * @returns {string}
 */
function nameOf(game, seats, seat) {
  if (seats.length !== 1) return lookOf(game.game).seats[seat];
  if (seats[0] === seat) return "You";
  return game.players[seat].type === "ai" ? "The computer" : "Your friend";
}

/**
 * @param {Api.Game} game
 * @param {Api.Seat[]} seats
 * @param {Api.Seat} seat
 * @param {Api.GameInfo} info
 * @returns {string}
 */
export function describePlayer(game, seats, seat, info) {
  const { type, agent, level, model, assist } = game.players[seat];
  if (type === "human") return seats.length === 1 ? nameOf(game, seats, seat) : "Person";
  const graded = info.agents.some(({ name, levels }) => name === agent && levels);
  const traits = [agent, graded && `level\u00a0${level}`, model && "trained model", assist === false && "unaided"];
  return traits.filter(Boolean).join(", ");
}

/**
 * @param {Api.Game} game
 * @param {Api.Seat[]} seats
 * @returns {string}
 */
export function describeResult(game, seats) {
  if (!game.result) return "Still in play";
  const { winner, reason } = game.result;
  if (winner === null) return "A draw";
  const name = nameOf(game, seats, winner);
  return `${name} ${name === "You" ? "win" : "wins"}${ENDINGS[reason] ?? ""}`;
}

/**
 * @param {Table} table
 * @returns {string}
 */
export function describeStatus({ game, seats, sending, deleted }) {
  if (deleted) return "This game was deleted";
  if (game.turn === null) return describeResult(game, seats);
  const againstAi = game.players.some((player) => player.type === "ai");
  if (sending?.action === "ai-move" || (sending?.move && againstAi)) return "Thinking…";
  const name = nameOf(game, seats, game.turn);
  return name === "You" ? "Your move" : `${name} to move`;
}

/**
 * What a screen reader hears when the game goes from `before` to where it now stands.
 * @param {Api.Game} before
 * @param {Table} table
 * @returns {string}
 */
export function describeChange(before, table) {
  const { game, seats } = table;
  const news = game.moves.flatMap((move, ply) => {
    const name = nameOf(game, seats, ply % 2 === 0 ? 0 : 1);
    return before.moves[ply] === move ? [] : [`${name} ${lookOf(game.game).did(move)}.`];
  });
  if (game.moves.length < before.moves.length) news.push("Taken back.");
  if (game.last_reply && news.length > 0) news.push(game.last_reply.text);
  if (game.board.heaps) news.push(`Stones left: ${game.board.heaps.join(", ")}.`);
  return [...news, `${describeStatus(table)}.`].join(" ");
}

/**
 * @param {Api.Decision} decision
 * @param {string} mover
 * @returns {string}
 */
export function describeOutlook({ evaluation: { outcome, plies, win_probability: chance } }, mover) {
  if (outcome === "draw") return "Best play ends in a draw.";
  const distance = plies ? `, ${counted(plies, "move")} from there` : "";
  if (outcome) return `${mover} ${outcome === "win" ? "wins" : "loses"} with best play${distance}.`;
  return chance === null ? "" : `Chance of winning: about ${percent(Math.round(chance * 100) / 100)}.`;
}

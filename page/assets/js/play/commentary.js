// The last move, and the server's reason for it.

import { isCell } from "../boards/cells.js";
import { lookOf } from "../boards/index.js";
import { html } from "../dom.js";
import { quoted } from "../language.js";
import { t, term } from "../messages.js";
import { whoIs } from "./narration.js";
import { inOpening } from "./seats.js";

/** @import { Table } from "./table.js" */

/**
 * @param {string} lead who did what
 * @param {Api.Spec["ExplainedMove"]} explanation
 * @param {Page.Look} look
 * @returns {HTMLElement[]}
 */
function reasonLines(lead, { reason, text }, look) {
  const tag = html("span", { class: "tag" }, term("reason", reason));
  return [html("p", { class: "row" }, html("b", {}, lead), tag), quoted(text, look)];
}

/**
 * @param {Page.Ply[]} plies
 * @returns {Page.Ply[]} the last turn, which in an opening can have several steps. A run of stones or offers is one.
 */
function lastTurn(plies) {
  const turn = plies.slice(plies.findLastIndex(({ seat }) => seat !== plies.at(-1)?.seat) + 1);
  return turn.flatMap((ply, index) => {
    if (!isCell(ply.move)) return ply;
    if (turn[index + 1]?.action === ply.action) return [];
    const run = turn.slice(turn.findLastIndex(({ action }, at) => at < index && action !== ply.action) + 1, index + 1);
    return { ...ply, move: run.map(({ move }) => move).join(", ") };
  });
}

/**
 * @param {Table} table
 * @param {Api.Decision | undefined} hint
 * @returns {HTMLElement[]}
 */
export function commentary({ game, seats, access, myTurn }, hint) {
  const look = lookOf(game.game);
  if (hint) return reasonLines(t("hint.is", { move: look.named(hint.move) }), hint, look);
  const watching = access ? [] : [html("p", { class: "quiet" }, t("game.watching"))];
  const steps = lastTurn(game.plies);
  const lines = steps.flatMap((ply) => {
    const lead = look.did(whoIs(game, seats, ply.seat), ply);
    if (game.last_reply && ply === steps.at(-1)) return reasonLines(lead, game.last_reply, look);
    return [html("p", {}, html("b", {}, lead)), ...(ply.text ? [quoted(ply.text, look)] : [])];
  });
  const opening = html("p", { class: "quiet" }, t(myTurn && !inOpening(game) ? "game.begin" : "game.noMove"));
  return [...(lines.length > 0 ? lines : [opening]), ...watching];
}

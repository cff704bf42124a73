// The card that says how a game ended.

import { fill, html } from "../dom.js";
import { t } from "../messages.js";
import { againButtons } from "./again.js";
import { describeTurn, whoIs } from "./narration.js";
import { otherSeat, rivalSeat } from "./seats.js";

/** @import { Table } from "./table.js" */

/**
 * @param {Table} table
 * @returns {"win" | "loss" | "draw"} for the user. To whoever has no side of their own, any win is a win.
 */
export function moodOf({ game, seats }) {
  const winner = game.result?.winner ?? null;
  return winner === null ? "draw" : winner === rivalSeat(seats) ? "loss" : "win";
}

/**
 * @param {Table} table
 * @returns {string}
 */
function describeCause({ game, seats }) {
  const { reason, winner, cells } = game.result ?? { reason: "recorded", winner: null, cells: [] };
  if (reason === "last_move") return t("end.last_move", whoIs(game, seats, game.plies.at(-1)?.seat ?? 0));
  return t(`end.${reason}`, { ...whoIs(game, seats, otherSeat(winner ?? 0)), cells: cells.join(" ") });
}

/**
 * @param {Table} table
 * @param {Page.Visit} visit
 * @returns {Page.Part}
 */
export function endingCard(table, visit) {
  const heading = html("h2", { tabindex: -1, "data-landing": true });
  const cause = html("p");
  const again = againButtons(table, visit);
  const element = html("section", {}, html("div", {}, heading, cause), again.element);

  function draw() {
    const { game, seats, link } = table;
    element.hidden = game.status === "active" || link === "deleted";
    if (element.hidden) return;
    element.className = `card stack ending ${moodOf(table)}`;
    fill(heading, describeTurn(game, seats));
    fill(cause, describeCause(table));
    again.draw();
  }

  return { element, draw };
}

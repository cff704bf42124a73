// What follows a game: the same again, the next level, or a rematch with the friend.

import { startGame } from "../access.js";
import { changeGame } from "../api.js";
import { infoOf } from "../boards/index.js";
import { button } from "../controls.js";
import { go, html } from "../dom.js";
import { attempt } from "../notices.js";
import { choices } from "../saved.js";
import { atLevel, gradedRival, suggestLevel } from "./levels.js";
import { hasAi } from "./seats.js";

/** @import { Table } from "./table.js" */

/**
 * @param {Table} table
 * @param {Page.Visit} visit
 * @returns {Page.Part}
 */
export function againButtons(table, visit) {
  const info = infoOf(visit.catalog, table.game.game);
  // A rematch that existed before this visit is not opened by itself, or Back could never return to this game.
  let following = Boolean(table.game.rematch);

  /** @param {number} [level] */
  function playAgain(level) {
    const { game, options, players, setup, allow, clock } = table.game;
    const request = {
      game,
      options,
      allow,
      players: players.map((player) => (player.type === "ai" ? atLevel(player, level ?? player.level) : player)),
      clock: clock ? { ...clock, remaining_ms: undefined, running: undefined } : undefined,
      ...(table.access?.balanced ? { balanced: true } : setup),
    };
    if (level) choices.set("level", null);
    return startGame(visit, request, table.seats);
  }

  async function rematch() {
    following = true;
    const id = table.game.rematch ?? (await changeGame(table.game.id, "rematch", {}, table.access?.token)).id;
    go(`#/game/${id}`, visit.signal);
  }

  const nextLevel = () => suggestLevel(visit.catalog, info);
  const buttons = {
    rematch: button("Rematch", rematch, { class: "primary" }),
    again: button("Play again", () => playAgain(), { class: "primary" }),
    next: button("", () => playAgain(nextLevel()?.level)),
    review: html("a", { class: "button", href: `#/game/${table.game.id}/review` }, "Review"),
  };
  const element = html("div", { class: "row actions" }, ...Object.values(buttons));

  function draw() {
    const { game, seats, access } = table;
    element.hidden = game.status === "active" || table.link === "deleted";
    if (element.hidden) return;
    const withFriend = seats.length === 1 && !hasAi(game);
    const rival = gradedRival(table, info)?.player;
    const level = rival?.agent === info.default_agent ? nextLevel()?.level : undefined;
    const mayAsk = withFriend && (access?.owner || game.result?.reason !== "aborted");
    buttons.rematch.hidden = !mayAsk && !game.rematch;
    buttons.rematch.textContent = game.rematch ? "Go to the rematch" : "Rematch";
    buttons.again.hidden = !access?.owner || !buttons.rematch.hidden;
    buttons.next.hidden = !level || level === rival?.level;
    buttons.next.textContent = `Try level ${level}`;
    buttons.review.hidden = game.moves.length === 0;
    if (game.rematch && withFriend && !following) attempt(rematch);
  }

  return { element, draw };
}

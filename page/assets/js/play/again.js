// What follows a game: a lesson or a review, the same again, the next level, or a rematch with the friend.

import { inheritSeats, startGame } from "../access.js";
import { changeGame, getGame } from "../api.js";
import { infoOf } from "../boards/index.js";
import { actionRow, button } from "../controls.js";
import { go, html } from "../dom.js";
import { t } from "../messages.js";
import { isDeletion } from "../problems.js";
import { choices } from "../saved.js";
import { atLevel, gradedRival, levelKey, suggestLevel } from "./levels.js";
import { isWithFriend, rivalSeat } from "./seats.js";

/** @import { Table } from "./table.js" */

/**
 * @param {Table} table
 * @param {Page.Visit} visit
 * @returns {Page.Part}
 */
export function againButtons(table, { catalog, signal }) {
  const { id } = table.game;
  const info = infoOf(catalog, table.game.game);
  /** A rematch that existed before this visit is not opened by itself, or Back could never return to this game. */
  const earlier = table.game.rematch;
  let earlierIsDeleted = false;
  let asking = false;

  /** @param {number} [level] */
  function playAgain(level) {
    const { game, options, players, setup, allow, clock, moves } = table.game;
    const request = {
      game,
      options,
      allow,
      players: players.map((player) => (player.type === "ai" ? atLevel(player, level ?? player.level) : player)),
      clock: clock ? { ...clock, remaining_ms: undefined, running: undefined } : undefined,
      moves: moves.slice(0, table.access?.given ?? 0),
      ...(table.access?.balanced ? { balanced: true, moves: undefined } : setup),
    };
    if (level) choices.set(levelKey(info), null);
    return startGame(request, table.seats, signal);
  }

  /** The server answers a player with the rematch that there is, or else starts one. */
  async function rematch() {
    if (!table.access) return go(`#/game/${table.game.rematch}`, signal);
    asking = true;
    const game = await changeGame(id, "rematch", {}, table.access.token).finally(() => (asking = false));
    inheritSeats(game);
    go(`#/game/${game.id}`, signal);
  }

  const nextLevel = () => suggestLevel(catalog, info);
  const buttons = {
    learn: html("a", { class: "button primary", href: `#/game/${id}/learn` }, t("lesson.yours")),
    rematch: button("", rematch),
    again: button(t("again.same"), () => playAgain()),
    next: button("", () => playAgain(nextLevel()?.level)),
    review: html("a", { class: "button", href: `#/game/${id}/review` }, t("again.review")),
  };

  function draw() {
    const { game, seats, access } = table;
    if (game.status === "active") return;
    const withFriend = isWithFriend(game, seats);
    const rival = gradedRival(table, info)?.player;
    const level = rival?.agent === info.default_agent ? nextLevel()?.level : undefined;
    const hasRematch = Boolean(game.rematch) && !(game.rematch === earlier && earlierIsDeleted);
    const mayAsk = withFriend && (access?.owner || game.result?.reason !== "aborted");
    const hasLost = game.result?.winner === rivalSeat(seats) && game.plies.some(({ seat }) => seat === seats[0]);
    buttons.learn.hidden = !hasLost;
    buttons.rematch.hidden = !mayAsk && !hasRematch;
    buttons.rematch.textContent = t(hasRematch ? "again.toRematch" : "again.rematch");
    buttons.again.hidden = !access?.owner || !buttons.rematch.hidden;
    for (const control of [buttons.rematch, buttons.again]) control.classList.toggle("primary", !hasLost);
    buttons.next.hidden = !level || level === rival?.level;
    buttons.next.textContent = t("again.level", { level });
    buttons.review.hidden = game.moves.length === 0;
    if (withFriend && game.rematch !== earlier && !asking) go(`#/game/${game.rematch}`, signal);
  }

  if (earlier) {
    getGame(earlier, signal).catch((error) => {
      earlierIsDeleted = isDeletion(error);
      table.update({});
    });
  }
  return { element: actionRow(...Object.values(buttons)), draw };
}

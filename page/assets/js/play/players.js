// The two players, with their clocks.

import { fill, html } from "../dom.js";
import { listed, t, term } from "../messages.js";
import { capitalised, timeLeft } from "../words.js";
import { sideAt, whoIs } from "./narration.js";
import { SEATS, sideOf } from "./seats.js";

/** @import { Table } from "./table.js" */

const TICK_MS = 200;
const LOW_MS = 10_000;
const REREAD_MS = 2000;

/**
 * @param {Table} table
 * @param {Api.GameInfo} info
 * @param {AbortSignal} signal
 * @returns {Page.Part}
 */
export function playerList(table, info, signal) {
  const element = html("ul", { class: `players ${info.name}`, "aria-label": t("players.label") });
  const faces = SEATS.map(() => html("span", { class: "clock", role: "timer" }));

  function tick() {
    const { game, arrived, link } = table;
    if (link === "deleted") return;
    for (const [seat, face] of faces.entries()) {
      const spent = game.clock?.running === seat ? Date.now() - arrived : 0;
      const left = (game.clock?.remaining_ms[seat] ?? 0) - spent;
      face.textContent = timeLeft(left);
      face.classList.toggle("low", left < LOW_MS);
    }
  }

  /** Reads the game again if its clock shows zero while it goes on. The server may have credited an outage. */
  function rereadAtZero() {
    const { game, arrived, link } = table;
    const left = game.clock?.remaining_ms.find((_, seat) => seat === game.clock?.running) ?? Infinity;
    if (link === "live" && Date.now() - arrived > left) table.reread();
  }

  /**
   * @param {Api.Seat} seat
   * @returns {HTMLElement}
   */
  function item(seat) {
    const { game, seats, link } = table;
    const side = sideAt(game, seat).name;
    const name =
      seats.length === 1 && !game.players[seat].name && game.players[seat].type === "ai"
        ? t("players.computer")
        : whoIs(game, seats, seat).name;
    return html(
      "li",
      { "aria-current": game.turn === seat && link !== "deleted" && "true" },
      html("i", { class: `token ${"xo"[sideOf(game, seat)]}`, role: "img", "aria-label": side }),
      html("b", {}, name),
      html("small", {}, describePlayer(table, seat, info) || (name !== side && side)),
      game.clock && faces[seat],
    );
  }

  if (table.game.clock) {
    const timers = [setInterval(tick, TICK_MS), setInterval(rereadAtZero, REREAD_MS)];
    signal.addEventListener("abort", () => timers.forEach(clearInterval));
  }

  function draw() {
    fill(element, ...SEATS.map(item));
    tick();
  }

  return { element, draw };
}

/**
 * @param {Table} table
 * @param {Api.Seat} seat
 * @param {Api.GameInfo} info
 * @returns {string}
 */
function describePlayer({ game, seats, awaitsFriend }, seat, info) {
  const { type, agent, level, model, assist } = game.players[seat];
  if (type === "human") return awaitsFriend && !seats.includes(seat) ? t("players.awaited") : "";
  const graded = info.agents.some(({ name, levels }) => name === agent && levels);
  const mind = model ? t("players.model") : agent !== info.default_agent && term("agent", agent);
  return capitalised(
    listed([graded && !model && t("players.level", { level }), mind, assist === false && t("players.unaided")]),
  );
}

// The two players, with their clocks.

import { fill, html } from "../dom.js";
import { timeLeft } from "../words.js";
import { nameOf, sideName } from "./narration.js";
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
  const element = html("ul", { class: `players ${info.name}`, "aria-label": "Players" });
  const faces = SEATS.map(() => html("span", { class: "clock", role: "timer" }));

  function tick() {
    const { game, arrived, sending } = table;
    for (const [seat, face] of faces.entries()) {
      // The mover's clock stops when the move is sent, even though the answer waits for the computer's reply.
      const now = sending?.move ? sending.at : Date.now();
      const spent = game.clock?.running === seat ? now - arrived : 0;
      const left = (game.clock?.remaining_ms[seat] ?? 0) - spent;
      face.textContent = timeLeft(left);
      face.classList.toggle("low", left < LOW_MS);
    }
  }

  /** Reads the game again if its clock shows zero while it goes on. The server may have credited an outage. */
  function doubtZero() {
    const { game, arrived, link } = table;
    const left = game.clock?.remaining_ms.find((_, seat) => seat === game.clock?.running) ?? Infinity;
    if (link === "live" && Date.now() - arrived > left) table.reread();
  }

  /**
   * @param {Api.Seat} seat
   * @returns {HTMLElement}
   */
  function item(seat) {
    const { game } = table;
    return html(
      "li",
      { "aria-current": game.turn === seat && "true" },
      html("i", { class: `token ${"xo"[sideOf(game, seat)]}` }),
      html("b", {}, sideName(game, seat)),
      html("small", {}, describePlayer(table, seat, info)),
      game.clock && faces[seat],
    );
  }

  if (table.game.clock) {
    const timers = [setInterval(tick, TICK_MS), setInterval(doubtZero, REREAD_MS)];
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
function describePlayer({ game, seats }, seat, info) {
  const { type, name, agent, level, model, assist } = game.players[seat];
  if (type === "human") return name ?? (seats.length === 1 ? nameOf(game, seats, seat) : "Person");
  const graded = info.agents.some((known) => known.name === agent && known.levels);
  const traits = [name ?? agent, graded && `level\u00a0${level}`, model && "trained model"];
  return [...traits, assist === false && "unaided"].filter(Boolean).join(", ");
}

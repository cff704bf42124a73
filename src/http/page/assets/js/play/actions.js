// The buttons beside the board.

import { startGame } from "../access.js";
import { ask, button } from "../controls.js";
import { enable, html, pause } from "../dom.js";

/** @import { Table } from "./table.js" */

const PACE_MS = 500;

/**
 * @param {Table} table
 * @param {Page.Visit} visit
 * @param {() => Promise<void>} hint
 * @returns {{element: HTMLElement, draw: () => void}}
 */
export function actionButtons(table, { catalog, signal }, hint) {
  const { id, game, options, players } = table.game;
  let running = false;
  // Counts the presses of one button, so that each ends the loop that the one before began.
  let runs = 0;

  async function resign() {
    if (!(await ask("Resign this game?", "Resign"))) return;
    await table.write("resign", { seat: table.myTurn ? (table.game.turn ?? 0) : table.seats[0] });
  }

  async function playOn() {
    const run = ++runs;
    running = !running;
    draw();
    try {
      while (running && run === runs && table.aiTurn && !table.deleted && !signal.aborted) {
        if (table.idle) await table.write("ai-move");
        await pause(PACE_MS, signal);
      }
    } finally {
      if (run === runs) running = false;
      draw();
    }
  }

  const buttons = {
    auto: button("Play on", playOn, { class: "primary" }),
    step: button("Next move", () => table.write("ai-move")),
    again: button("Play again", () => startGame(catalog, { game, options, players }, table.seats), {
      class: "primary",
    }),
    hint: button("Hint", hint),
    undo: button("Undo", () => table.write("undo")),
    resign: button("Resign", resign),
    review: html("a", { class: "button", href: `#/game/${id}/review` }, "Review"),
  };

  function draw() {
    const { access, idle, seats } = table;
    const active = table.game.status === "active";
    const twoAis = players.every((player) => player.type === "ai");
    buttons.auto.hidden = !(access && twoAis && active);
    buttons.auto.textContent = running ? "Pause" : "Play on";
    buttons.step.hidden = !(access && table.aiTurn);
    buttons.again.hidden = !access?.owner || active;
    buttons.undo.hidden = !access?.owner;
    buttons.hint.hidden = buttons.resign.hidden = seats.length === 0;
    buttons.review.hidden = table.game.moves.length === 0 || table.deleted;
    enable(buttons.auto, !table.deleted);
    enable(buttons.step, idle && !running);
    enable(buttons.hint, idle && table.myTurn);
    enable(buttons.undo, idle && !running && table.undoable);
    enable(buttons.resign, idle && active);
  }

  return { element: html("div", { class: "row actions" }, ...Object.values(buttons)), draw };
}

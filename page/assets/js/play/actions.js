// The buttons beside the board.

import { button } from "../controls.js";
import { ask } from "../dialog.js";
import { enable, html, pause, rounds } from "../dom.js";
import { attempt } from "../notices.js";
import { allowsHelp } from "./seats.js";

/** @import { Table } from "./table.js" */

const PACE_MS = 500;

/**
 * @param {Table} table
 * @param {() => Promise<void>} hint
 * @param {AbortSignal} leaving
 * @returns {Page.Part}
 */
export function actionButtons(table, hint, leaving) {
  const nextRun = rounds(leaving);
  let running = false;

  async function resign() {
    if (await ask("Resign this game?", "Resign")) await table.write("resign", { seat: table.seat });
  }

  async function offerDraw() {
    if (await ask("Offer a draw?", "Offer")) await table.write("draw", { seat: table.seat });
  }

  async function playOrPause() {
    const signal = nextRun();
    running = !running;
    draw();
    try {
      while (running && table.aiTurn && table.link !== "deleted" && !signal.aborted) {
        if (table.idle) await table.write("ai-move");
        await pause(PACE_MS, signal);
      }
    } finally {
      if (!signal.aborted) running = false;
      draw();
    }
  }

  const buttons = {
    // The loop is not awaited, because the same button must be able to pause it.
    auto: button("Play on", () => void attempt(playOrPause), { class: "primary" }),
    step: button("Next move", () => table.write("ai-move"), { "data-repeats": true }),
    hint: button("Hint", hint),
    undo: button("Undo", () => table.write("undo")),
    draw: button("Draw", offerDraw, { "aria-label": "Offer a draw" }),
    resign: button("Resign", resign),
  };

  function draw() {
    const { game, access, idle, seats } = table;
    const active = game.status === "active";
    const playing = active && seats.length > 0;
    buttons.auto.hidden = !(access && active && game.players.every(({ type }) => type === "ai"));
    buttons.auto.textContent = running ? "Pause" : "Play on";
    buttons.step.hidden = !(access && table.aiTurn);
    buttons.hint.hidden = !(playing && allowsHelp(game));
    buttons.undo.hidden = !(access?.owner && game.allow.undo) || Boolean(game.rematch);
    buttons.draw.hidden = !playing;
    buttons.resign.hidden = !playing;
    enable(buttons.auto, table.link !== "deleted");
    enable(buttons.step, idle && !running);
    enable(buttons.hint, idle && table.myTurn);
    enable(buttons.undo, idle && !running && table.undoable);
    enable(buttons.draw, idle && game.draw_offer === null);
    enable(buttons.resign, idle);
  }

  return { element: html("div", { class: "row actions" }, ...Object.values(buttons)), draw };
}

// The buttons beside the board.

import { actionRow, button } from "../controls.js";
import { ask } from "../dialog.js";
import { enable, pause, rounds } from "../dom.js";
import { t } from "../messages.js";
import { attempt } from "../notices.js";
import { allowsHelp, isWithFriend } from "./seats.js";

/** @import { Table } from "./table.js" */

const PACE_MS = 500;

/**
 * @param {Page.Game} game
 * @returns {boolean} whether an undo has a move or an ending to take back
 */
function isUndoable({ players, plies, result }) {
  if (result?.reason === "timeout" || result?.reason === "aborted") return false;
  if (["resignation", "agreement", "recorded"].includes(result?.reason ?? "")) return true;
  const onlyAis = players.every(({ type }) => type === "ai");
  return plies.some(({ seat }) => onlyAis || players[seat].type === "human");
}

/**
 * @param {Table} table
 * @param {() => Promise<void>} hint
 * @param {AbortSignal} leaving
 * @returns {Page.Part}
 */
export function actionButtons(table, hint, leaving) {
  const nextRun = rounds(leaving);
  let running = false;

  /** @param {"resign" | "draw" | "abort"} action */
  async function confirmed(action) {
    if (!(await ask(t(`ask.${action}`), t(`ask.${action}.yes`)))) return;
    await table.write(action, action === "abort" ? {} : { seat: table.seat });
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
    auto: button("", () => void attempt(playOrPause), { class: "primary" }),
    step: button(t("action.next"), () => table.write("ai-move"), { "data-repeats": true }),
    hint: button(t("action.hint"), hint),
    undo: button(t("action.undo"), () => table.write("undo")),
    takeback: button(t("action.takeback"), () => table.write("takeback", { seat: table.seat })),
    draw: button(t("action.draw"), () => confirmed("draw"), { "aria-label": t("action.draw.label") }),
    abort: button(t("action.abort"), () => confirmed("abort")),
    resign: button(t("action.resign"), () => confirmed("resign")),
  };
  const element = actionRow(...Object.values(buttons));

  function draw() {
    const { game, access, idle, seats, awaitsFriend } = table;
    const active = game.status === "active";
    const playing = active && seats.length > 0;
    const withFriend = isWithFriend(game, seats);
    // Once a friend is playing, the owner too must ask before taking a move back.
    const mayUndo = access?.owner && !(withFriend && active && !awaitsFriend);
    buttons.auto.hidden = !(access && active && seats.length === 0);
    buttons.auto.textContent = t(running ? "action.pause" : "action.run");
    buttons.step.hidden = !(access && table.aiTurn && (seats.length === 0 || idle));
    buttons.hint.hidden = !(playing && allowsHelp(game));
    buttons.undo.hidden = !(mayUndo && game.allow.undo) || Boolean(game.rematch) || game.result?.reason === "aborted";
    buttons.takeback.hidden = !(playing && game.allow.undo && !mayUndo);
    buttons.draw.hidden = !playing;
    buttons.abort.hidden = !(playing && withFriend && !game.started);
    buttons.resign.hidden = !playing || !buttons.abort.hidden;
    enable(buttons.auto, table.link !== "deleted");
    enable(buttons.step, idle && !running);
    enable(buttons.hint, idle && table.myTurn);
    enable(buttons.undo, idle && !running && isUndoable(game));
    enable(buttons.takeback, idle && game.takeback_offer === null && game.plies.some(({ seat }) => seat === seats[0]));
    enable(buttons.draw, idle && game.draw_offer === null);
    enable(buttons.abort, idle);
    enable(buttons.resign, idle);
    element.hidden = table.link === "deleted" || Object.values(buttons).every(({ hidden }) => hidden);
  }

  return { element, draw };
}

// The inputs that the board cannot take: an opening's steps, a pass, and the answer to an offer.

import { cellsWith, isCell } from "../boards/cells.js";
import { lookOf } from "../boards/index.js";
import { actionRow, button } from "../controls.js";
import { enable, fill, html } from "../dom.js";
import { t } from "../messages.js";
import { capitalised } from "../words.js";
import { whoIs } from "./narration.js";
import { inOpening, nextSide, otherSeat, ownSeat } from "./seats.js";

/** @import { Table } from "./table.js" */

const TARAGUCHI_OFFERS = 10;

/**
 * @param {Api.Game} game
 * @returns {string[] | undefined} where an opening's stone may go, unless that is anywhere
 */
export function zoneOf(game) {
  const confined = game.phase === "place" && game.legal_moves.length < cellsWith(game.board, ".").length;
  return confined ? game.legal_moves : undefined;
}

/**
 * @param {Api.Game} game in its opening
 * @returns {string} the step that is due
 */
function task(game) {
  const { phase, legal_moves: legal, moves, offers = [] } = game;
  if (phase === "place") {
    const stone = t(nextSide(game) === 0 ? "task.black" : "task.white", {
      number: cellsWith(game.board, "xo").length + 1,
    });
    if (legal.length === 1) return t("task.placeOn", { stone, cell: legal[0] });
    return t(zoneOf(game) ? "task.placeInZone" : "task.place", { stone });
  }
  if (phase === "offer") {
    const declared = moves.find((move) => move.startsWith("declare"))?.slice("declare".length);
    return t("task.offer", { count: Number(declared ?? TARAGUCHI_OFFERS) - offers.length });
  }
  if (phase === "declare" || phase === "pick") return t(`task.${phase}`);
  if (legal.includes("place2")) return t("task.chooseOrPlace");
  return t(legal.includes("offer") ? "task.chooseOrOffer" : "task.choose");
}

/**
 * @param {Table} table
 * @returns {string | undefined}
 */
export function describePrompt({ game, seats }) {
  const { turn, draw_offer: drawer, takeback_offer: asker } = game;
  if (turn === null) return undefined;
  const mayDecline = seats.includes(turn) && [drawer, asker].includes(otherSeat(turn));
  const lines = [
    inOpening(game) && t("prompt.task", { ...whoIs(game, seats, turn), task: task(game) }),
    drawer !== null && t("prompt.drawOffered", whoIs(game, seats, drawer)),
    asker !== null && t("prompt.takebackAsked", whoIs(game, seats, asker)),
    mayDecline && t("prompt.moveDeclines"),
    asker === ownSeat(seats) && asker === turn && t("prompt.moveWithdraws"),
    game.moves.at(-1) === "pass" && t("prompt.pass"),
  ];
  return lines.filter(Boolean).join(" ") || undefined;
}

/**
 * @param {Table} table
 * @returns {Page.Part}
 */
export function promptPanel(table) {
  const look = lookOf(table.game.game);
  const words = html("p");
  const buttons = actionRow();
  const element = html("div", { class: "stack prompt" }, words, buttons);
  let offered = "";

  /**
   * @param {"draw" | "takeback"} action
   * @returns {{action: "draw" | "takeback", seat: Api.Seat}[]} the other side's offer, if this browser may accept it
   */
  function acceptable(action) {
    const offerer = table.game.turn === null ? null : table.game[`${action}_offer`];
    return offerer !== null && table.seats.includes(otherSeat(offerer)) ? [{ action, seat: otherSeat(offerer) }] : [];
  }

  /** @param {string} move */
  function stepButton(move) {
    const label = capitalised(look.named(move));
    // A number to declare is shown bare, so that all eight fit on a phone.
    const face = move.startsWith("declare") ? move.slice("declare".length) : label;
    return button(face, () => table.write("moves", { move }), { "aria-label": label });
  }

  function draw() {
    const { game, myTurn, idle, link } = table;
    const steps = myTurn ? game.legal_moves.filter((move) => !isCell(move)) : [];
    const offers = [...acceptable("draw"), ...acceptable("takeback")];
    // The buttons are rebuilt only when they change, so that the keyboard's focus is not lost.
    const offer = JSON.stringify([steps, offers]);
    if (offer !== offered) {
      offered = offer;
      fill(
        buttons,
        ...offers.map(({ action, seat }) => button(t(`prompt.accept.${action}`), () => table.write(action, { seat }))),
        ...steps.map((move) => stepButton(move)),
      );
    }
    for (const control of buttons.children) enable(control, idle);
    fill(words, describePrompt(table));
    words.hidden = !words.hasChildNodes();
    buttons.hidden = !buttons.hasChildNodes();
    element.classList.toggle("notice", !words.hidden);
    element.hidden = link === "deleted" || (words.hidden && buttons.hidden);
  }

  return { element, draw };
}

// The tools beside the analysis board, which set a position up: what a click does, and who is to move.

import { field, freshId, select } from "../controls.js";
import { html } from "../dom.js";
import { t } from "../messages.js";

/**
 * @typedef {object} Tools
 * @property {HTMLElement} element
 * @property {() => string} mark what a click puts on the board: `x`, `o` or `.`, or nothing if it plays a move
 * @property {(side: Page.Side) => void} draw
 */

/**
 * @param {string} game
 * @param {Page.Look} look
 * @param {{picked: () => void, setSide: (side: Page.Side) => void}} board
 * @returns {Tools}
 */
export function setUpTools(game, look, { picked, setSide }) {
  const name = freshId();
  const tools = [
    { value: "", label: t("tool.play"), face: t("tool.play.short") },
    { value: "x", label: t("tool.place", look.side(0)), face: html("i", { class: "token x" }) },
    { value: "o", label: t("tool.place", look.side(1)), face: html("i", { class: "token o" }) },
    { value: ".", label: t("tool.erase"), face: t("tool.erase") },
  ];
  const labels = tools.map(({ value, label, face }) => {
    return html(
      "label",
      { title: label },
      html("input", { type: "radio", name, value, checked: !value, "aria-label": label }),
      face,
    );
  });
  const palette = html("div", { class: `palette ${game}`, role: "radiogroup", "aria-label": t("tool") }, ...labels);
  const side = select({ 0: look.side(0).name, 1: look.side(1).name });
  const sideField = field(t("tool.side"), side);
  sideField.classList.add("inline");
  const mark = () => palette.querySelector(":checked")?.getAttribute("value") ?? "";
  const hasStones = Boolean(look.sample.board.rows);
  palette.hidden = !hasStones;
  palette.addEventListener("change", picked);
  side.addEventListener("change", () => setSide(side.value === "1" ? 1 : 0));

  /** @param {Page.Side} toMove */
  function draw(toMove) {
    side.value = String(toMove);
    // In tic-tac-toe the numbers of marks decide who is to move.
    sideField.hidden = game === "tictactoe" || (hasStones && !mark());
  }

  return { element: html("div", { class: "row spread" }, palette, sideField), mark, draw };
}

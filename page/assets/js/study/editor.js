// Sets up the analysis board: its game and rules, its pieces, or a pasted position.

import { drawableGames, lookOf } from "../boards/index.js";
import { button, field, fields, folded, select } from "../controls.js";
import { go, html } from "../dom.js";
import { form } from "../form.js";
import { fits, optionFields } from "../forms/options.js";
import { addressOf, studyOptions } from "./address.js";
import { readPasted } from "./paste.js";
import { positionOf } from "./positions.js";

/**
 * @typedef {object} Editor
 * @property {HTMLElement} element
 * @property {() => string | undefined} mark what a click on the board puts there, unless it plays a move
 * @property {(side: Page.Side) => void} draw
 */

/**
 * @param {Page.Visit} visit
 * @param {Api.GameInfo} info
 * @param {() => Page.Study} current the study up to the move on screen
 * @param {(study?: Page.Study) => void} change called with no study if only the editing tool has changed
 * @returns {Editor}
 */
export function editorPanel({ catalog, signal }, info, current, change) {
  const look = lookOf(info.name);
  const [first, second] = look.sides;
  const known = studyOptions(info);
  const { options: given, start } = current();
  const game = select(Object.fromEntries(drawableGames(catalog).map(({ name, title }) => [name, title])), info.name);
  const options = optionFields(known.map((option) => ({ ...option, default: given[option.name] ?? null })));
  const tool = select({ "": "Plays a move", x: `Places ${first}`, o: `Places ${second}`, ".": "Erases" });
  const side = select({ 0: first, 1: second });
  const text = html("textarea", { rows: 2, required: true, spellcheck: "false" });

  /** @param {Api.Options} rules */
  function clear(rules) {
    change({ game: info.name, options: rules, start: { board: look.start(rules), side: 0 }, moves: [] });
  }

  function changeRules() {
    const study = current();
    const rules = options.read();
    const wrong = known.find((option) => !fits(option, rules[option.name]));
    const control = wrong && options.element.querySelector(`[name="${wrong.name}"]`);
    if (control instanceof HTMLInputElement) {
      control.setCustomValidity(`Use whole numbers from ${wrong?.minimum} to ${wrong?.maximum ?? "any size"}.`);
      control.reportValidity();
      control.addEventListener("input", () => control.setCustomValidity(""), { once: true });
    } else if (JSON.stringify(look.start(rules)) === JSON.stringify(look.start(study.options))) {
      change({ ...study, options: rules });
    } else {
      clear(rules);
    }
  }

  function changeSide() {
    const study = current();
    const { board } = positionOf(study);
    change({ ...study, start: { board, side: side.value === "1" ? 1 : 0 }, moves: [] });
  }

  async function paste() {
    go(addressOf(await readPasted(text.value, current(), signal)), signal);
  }

  game.addEventListener("change", () => go(`#/analysis?game=${game.value}`, signal));
  options.element.addEventListener("change", changeRules);
  tool.addEventListener("change", () => change());
  side.addEventListener("change", changeSide);
  const element = folded(
    "Set up a position",
    fields(
      field("Game", game),
      start.board.rows && field("A click", tool),
      // In tic-tac-toe the numbers of marks decide who is to move.
      info.name !== "tictactoe" && field("To move", side),
    ),
    known.length > 0 && options.element,
    html(
      "div",
      {},
      button("Start afresh", () => clear(current().options)),
    ),
    form("Show it", paste, field("Paste a position", text, "Moves, rows of x, o and dots, or a whole record.")),
  );
  element.className = "card";
  element.addEventListener("toggle", () => change());
  return {
    element,
    mark: () => (element.open && tool.value) || undefined,
    draw: (toMove) => (side.value = String(toMove)),
  };
}

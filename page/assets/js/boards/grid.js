// A square board of buttons, for tic-tac-toe and gomoku.

import { enable, fill, html, svg } from "../dom.js";
import { listed, t, term } from "../messages.js";
import { aimOn } from "./aim.js";
import { cellAt, cellName, letter } from "./cells.js";
import { moveFocusByKeys } from "./grid-keys.js";

/** On a cell smaller than this a finger often misses, so the first tap only selects the cell. */
const SURE_TAP_PX = 36;

/**
 * @typedef {object} GridStyle
 * @property {string} name its CSS class
 * @property {number} size
 * @property {[string, string]} sides
 * @property {SVGElement[]} lines drawn under the cells, one unit a cell
 */

/**
 * @param {GridStyle} style
 * @param {(move: string) => void} play
 * @returns {Page.BoardView}
 */
export function createGrid({ name, size, sides, lines }, play) {
  const indexes = [...Array(size).keys()];
  const rows = indexes.map((row) =>
    indexes.map((col) => html("button", { type: "button", "data-cell": cellName(size, row, col) })),
  );
  const cells = rows.flat();
  const grid = html(
    "div",
    { role: "grid", "aria-label": t("board.label", { size }) },
    ...rows.map((row) => html("div", { role: "row" }, ...row.map((cell) => html("div", { role: "gridcell" }, cell)))),
  );
  const layer = { viewBox: `0 0 ${size} ${size}`, "aria-hidden": "true" };
  const overlay = svg("svg", { ...layer, class: "overlay" });
  const element = html(
    "div",
    { class: `board grid ${name}` },
    html("div", { class: "ranks", "aria-hidden": "true" }, ...indexes.map((row) => html("span", {}, `${size - row}`))),
    html("div", { class: "cells" }, svg("svg", { ...layer, class: "lines" }, ...lines), grid, overlay),
    html("div", { class: "files", "aria-hidden": "true" }, ...indexes.map((col) => html("span", {}, letter(col)))),
  );
  element.style.setProperty("--size", String(size));
  moveFocusByKeys(grid, cells, size);

  /** @type {Page.Scene} */
  let shown = { board: {} };
  const aim = aimOn(element);
  for (const cell of cells) {
    const move = cell.dataset.cell ?? "";
    cell.addEventListener("click", () => {
      const legal = shown.legal?.includes(move);
      if (legal && cell.offsetWidth < SURE_TAP_PX && !aim.confirms(cell, t("board.tapAgain", { move }))) return;
      aim.drop();
      // A forbidden point is sent too: the server's refusal says which shape forbids it.
      if (legal || (shown.legal?.length && shown.forbidden?.includes(move))) play(move);
    });
  }

  /** @param {Page.Scene} scene */
  function draw(scene) {
    shown = scene;
    const legal = new Set(scene.legal);
    const marks = scene.board.rows?.join("") ?? "";
    aim.drop(legal);
    element.dataset.side = "xo"[scene.side ?? 0];
    cells.forEach((cell, index) => {
      drawCell(cell, marks[index] ?? ".", scene, sides);
      enable(cell, legal.has(cell.dataset.cell ?? ""));
    });
    element.classList.toggle("won", Boolean(scene.winning?.length));
    fill(overlay, winningLine(size, scene.winning ?? []));
  }

  return { element, draw };
}

/**
 * @param {HTMLElement} cell
 * @param {string} mark `x`, `o` or `.`
 * @param {Page.Scene} scene
 * @param {[string, string]} sides
 */
function drawCell(cell, mark, scene, sides) {
  const name = cell.dataset.cell ?? "";
  const pending = scene.pending === name;
  const offered = scene.offers?.includes(name);
  const stone = pending && !offered ? "xo".charAt(scene.side ?? 0) : mark;
  const states = Object.entries({
    pending,
    last: scene.last === name && stone !== ".",
    winning: scene.winning?.includes(name),
    forbidden: scene.forbidden?.includes(name),
    marked: scene.marked?.includes(name),
    suggested: scene.suggested === name,
    offered,
    allowed: scene.zone?.includes(name),
    faulty: scene.faulty === name,
  }).flatMap(([state, holds]) => (holds ? [state] : []));
  const note = scene.notes?.get(name);

  cell.className = ["cell", stone === "." ? "empty" : stone, ...states].join(" ");
  const content = sides["xo".indexOf(stone)] ?? t("cell.empty");
  cell.ariaLabel = listed([name, content, ...states.map((state) => term("cell", state, "")), note?.spoken]);
  cell.style.setProperty("--heat", String(note?.heat ?? 0));
  const badges = note?.lists.map((list) => html("i", { class: `badge ${list}` })) ?? [];
  fill(cell, note && html("span", { class: "note" }, html("b", {}, note.label), html("span", {}, ...badges)));
}

/**
 * @param {number} size
 * @param {string[]} names
 * @returns {SVGElement | undefined}
 */
function winningLine(size, names) {
  const cells = names.map((name) => cellAt(size, name)).sort((a, b) => a.col - b.col || a.row - b.row);
  const from = cells[0];
  const to = cells.at(-1);
  return from && to && svg("line", { x1: from.col + 0.5, y1: from.row + 0.5, x2: to.col + 0.5, y2: to.row + 0.5 });
}

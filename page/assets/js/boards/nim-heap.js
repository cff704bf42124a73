// One Nim heap, as a pile. To press a stone is to take it and every stone above it.

import { enable, fill, html, isEnabled } from "../dom.js";
import { listed, t } from "../messages.js";

/** A large heap's stones are drawn small, so it also gets a box for the count. @type {(stones: number) => boolean} */
export const isLarge = (stones) => stones > 30;

/** @type {(move: string) => {heap: string, count: number}} */
export const takeOf = (move) => ({ heap: move.charAt(0), count: Number(move.slice(1)) });

/**
 * @param {string} heap its letter
 * @param {string | undefined} move
 * @returns {number} how many stones the move takes from that heap
 */
export function takeIn(heap, move) {
  return move?.startsWith(heap) ? takeOf(move).count : 0;
}

/**
 * @param {number} stones
 * @returns {number} how many lie in the bottom row of their pile
 */
export function baseOf(stones) {
  return Math.ceil((Math.sqrt(8 * stones + 1) - 1) / 2);
}

/**
 * Lays stones out on a grid of half-stone columns, so that each rests between two of the row below.
 * @param {HTMLElement[]} stones from the bottom up
 */
function stack(stones) {
  const base = baseOf(stones.length);
  for (let row = 0, first = 0; first < stones.length; first += base - row, row++) {
    const inRow = stones.slice(first, first + base - row);
    const indent = row + 2 * Math.floor((base - row - inRow.length) / 2);
    inRow.forEach((stone, place) => (stone.style.gridArea = `${-2 - row} / ${1 + indent + 2 * place} / auto / span 2`));
  }
}

/**
 * @param {string} heap its letter
 * @param {number} start its size before the first move
 * @param {import("./aim.js").Aim} aim
 * @param {(move: string) => void} play
 * @returns {{element: HTMLElement, draw: (scene: Page.Scene, size: number, legal: Set<string>) => void}}
 */
export function createHeap(heap, start, aim, play) {
  const stones = Array.from({ length: start }, () => {
    const stone = html("button", { type: "button", tabindex: -1, "aria-hidden": "true", "aria-disabled": "true" });
    stone.addEventListener("click", () => {
      const move = stone.dataset.cell ?? "";
      if (isEnabled(stone) && aim.confirms(stone, t("nim.tapAgain", takeOf(move)))) play(move);
    });
    return stone;
  });
  stack(stones);
  const box = isLarge(start) ? countBox(heap, play) : undefined;
  const count = html("span");
  const element = html(
    "div",
    { class: "heap", role: "group", "aria-label": t("nim.heap", { heap }) },
    // The top stone comes first, so that Tab goes from the smallest take to the largest.
    html("div", { class: "pile" }, ...stones.toReversed()),
    html("p", {}, html("b", {}, heap), count),
    box?.element,
  );
  element.style.setProperty("--base", String(baseOf(start)));

  /** @type {(scene: Page.Scene, size: number, legal: Set<string>) => void} */
  function draw(scene, size, legal) {
    const left = size - takeIn(heap, scene.pending);
    const before = size + (scene.pending ? 0 : takeIn(heap, scene.last));
    // A review's faulty and better moves stand in for the last one, so they count from the heap before it.
    const top = scene.inPlaceOfLast ? before : left;
    stones.forEach((stone, place) => {
      const move = heap + (left - place);
      /** @type {(marked: string | undefined) => boolean} */
      const isTakenBy = (marked) => place < top && place >= top - takeIn(heap, marked);
      const state = place < left ? "stone" : place < before ? "taken" : "gone";
      const marks = [isTakenBy(scene.faulty) && "faulty", isTakenBy(scene.suggested) && "suggested"];
      const className = [state, ...marks].filter(Boolean).join(" ");
      if (stone.className !== className) stone.className = className;
      // A heap may have a thousand stones, so only those near its top are kept up as buttons.
      const isInReach = place < left && !isLarge(left - place);
      if (isInReach || stone.dataset.cell)
        drawTake(stone, isInReach ? move : undefined, scene, isInReach && legal.has(move), !box);
    });
    fill(count, t("nim.stones", { count: left }));
    box?.draw(scene);
  }

  return { element, draw };
}

/**
 * @param {HTMLElement} stone
 * @param {string | undefined} move the take that reaches down to this stone, if it is still there
 * @param {Page.Scene} scene
 * @param {boolean} legal
 * @param {boolean} labelled whether the stone has room for a label, and is a stop for Tab
 */
function drawTake(stone, move, scene, legal, labelled) {
  const note = move && labelled ? scene.notes?.get(move) : undefined;
  const offered = legal && labelled;
  if (move) stone.dataset.cell = move;
  else delete stone.dataset.cell;
  enable(stone, legal);
  stone.tabIndex = offered ? 0 : -1;
  stone.ariaHidden = String(!offered && !note);
  const suggested = move === scene.suggested && t("cell.suggested");
  stone.ariaLabel = move && labelled ? listed([t("nim.take", takeOf(move)), suggested, note?.spoken]) : null;
  stone.style.setProperty("--heat", String(note?.heat ?? 0));
  stone.dataset.count = move && (offered || note) ? move.slice(1) : "";
  fill(stone, note && html("b", { class: "note" }, note.label));
}

/**
 * @param {string} heap
 * @param {(move: string) => void} play
 * @returns {Page.BoardView}
 */
function countBox(heap, play) {
  const input = html("input", { type: "number", required: true, "aria-label": t("nim.howMany", { heap }) });
  const submit = html("button", { "aria-label": t("nim.takeFrom", { heap }) }, t("nim.takeCount"));
  const element = html("form", { class: "row" }, input, submit);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    if (isEnabled(submit)) play(heap + input.valueAsNumber);
  });

  /** @param {Page.Scene} scene */
  function draw({ legal = [], suggested }) {
    const counts = legal.map((move) => takeIn(heap, move)).filter(Boolean);
    enable(submit, counts.length > 0);
    if (counts.length === 0) return;
    input.min = String(counts[0]);
    input.max = String(counts.at(-1));
    input.value = String(takeIn(heap, suggested) || input.value || input.min);
  }

  return { element, draw };
}

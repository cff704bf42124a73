// One Nim heap: its stones, and a button for each take or, when there are many, a box for the count.

import { enable, fill, html, isEnabled } from "../dom.js";
import { counted } from "../words.js";
import { letter } from "./cells.js";

const MOST_BUTTONS = 12;

/**
 * @param {string} heap its letter
 * @param {string | undefined} move
 * @returns {number} how many stones the move takes from that heap
 */
export function takeIn(heap, move) {
  return move?.startsWith(heap) ? Number(move.slice(1)) : 0;
}

/**
 * @param {number} index
 * @param {number} start the heap's size before the first move
 * @param {Api.Options} options
 * @param {(move: string) => void} play
 * @returns {Page.BoardView}
 */
export function createHeap(index, start, options, play) {
  const heap = letter(index);
  const least = Number(options.min_take);
  const most = Math.min(Number(options.max_take ?? start), start);
  let left = start;
  let legal = new Set();

  /** @param {number} count */
  function take(count) {
    if (legal.has(heap + count)) play(heap + count);
  }

  /** @param {number} count shows which stones this take would remove */
  function preview(count) {
    const from = legal.has(heap + count) ? left - count : left;
    stones.forEach((stone, place) => stone.toggleAttribute("data-aimed", place >= from && place < left));
  }

  const stones = Array.from({ length: start }, (_, place) => {
    const stone = html("i");
    stone.addEventListener("pointerenter", () => preview(left - place));
    stone.addEventListener("click", () => take(left - place));
    return stone;
  });
  const takes = (most - least < MOST_BUTTONS ? takeButtons : takeBox)({ heap, least, most, take, preview });
  const count = html("span");
  const size = start > 150 ? "sand" : start > 30 ? "gravel" : "pebbles";
  const element = html(
    "div",
    { class: "heap", role: "group", "aria-label": `Heap ${heap}` },
    html("p", {}, html("b", {}, heap), " ", count),
    html("div", { class: `stones ${size}`, "aria-hidden": "true" }, ...stones),
    takes.element,
  );
  element.addEventListener("pointerout", () => preview(0));
  element.addEventListener("focusout", () => preview(0));

  /** @param {Page.Scene} scene */
  function draw(scene) {
    const pending = takeIn(heap, scene.pending);
    left = (scene.board.heaps?.[index] ?? 0) - pending;
    legal = new Set(scene.legal);
    const takenTo = left + (scene.pending ? pending : takeIn(heap, scene.last));
    // A review suggests a move in place of the last one, so that move counts from the heap before the last move.
    const suggestedTo = scene.faulty === undefined ? left : takenTo;
    const suggestedFrom = suggestedTo - takeIn(heap, scene.suggested);
    stones.forEach((stone, place) => {
      stone.className = place < left ? "stone" : place < takenTo ? "taken" : "gone";
      stone.classList.toggle("faulty", Boolean(scene.faulty) && place >= left && place < takenTo);
      stone.classList.toggle("suggested", place >= suggestedFrom && place < suggestedTo);
      stone.classList.toggle("playable", legal.has(heap + (left - place)));
    });
    preview(0);
    fill(count, counted(left, "stone"));
    takes.draw(scene);
  }

  return { element, draw };
}

/**
 * @typedef {object} Takes
 * @property {string} heap
 * @property {number} least
 * @property {number} most
 * @property {(count: number) => void} take
 * @property {(count: number) => void} preview
 */

/**
 * @param {Takes} takes
 * @returns {Page.BoardView}
 */
function takeButtons({ heap, least, most, take, preview }) {
  const buttons = Array.from({ length: Math.max(most - least + 1, 0) }, (_, offset) => {
    const button = html("button", { type: "button", "data-cell": heap + (least + offset) });
    button.addEventListener("click", () => take(least + offset));
    for (const event of ["pointerenter", "focus"]) button.addEventListener(event, () => preview(least + offset));
    return button;
  });

  /** @param {Page.Scene} scene */
  function draw(scene) {
    buttons.forEach((button, offset) => {
      const move = heap + (least + offset);
      const note = scene.notes?.get(move);
      const suggested = scene.suggested === move;
      const spoken = `from heap ${heap}${suggested ? ", suggested" : ""}${note ? ", valued at" : ""}`;
      const value = note && html("b", { class: "note" }, note.label);
      button.classList.toggle("suggested", suggested);
      button.style.setProperty("--heat", String(note?.heat ?? 0));
      enable(button, Boolean(scene.legal?.includes(move)));
      fill(button, `Take ${least + offset}`, html("span", { class: "unseen" }, spoken), value);
    });
  }

  return { element: html("div", { class: "takes" }, ...buttons), draw };
}

/**
 * @param {Takes} takes
 * @returns {Page.BoardView}
 */
function takeBox({ heap, least, take, preview }) {
  const label = `Stones to take from heap ${heap}`;
  const input = html("input", { type: "number", required: true, min: least, value: least, "aria-label": label });
  const submit = html("button", { "aria-label": `Take from heap ${heap}` }, "Take");
  const element = html("form", { class: "takes" }, input, submit);
  input.addEventListener("input", () => preview(input.valueAsNumber));
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    if (isEnabled(submit)) take(input.valueAsNumber);
  });

  /** @param {Page.Scene} scene */
  function draw(scene) {
    const largest = takeIn(
      heap,
      scene.legal?.findLast((move) => move.startsWith(heap)),
    );
    enable(submit, largest > 0);
    if (largest > 0) input.max = String(largest);
    if (takeIn(heap, scene.suggested) > 0) input.value = String(takeIn(heap, scene.suggested));
  }

  return { element, draw };
}

// Nim's heaps, each with the takes that it allows.

import { html } from "../dom.js";
import { counted } from "../words.js";
import { letter } from "./cells.js";
import { createHeap, takeIn } from "./nim-heap.js";

/**
 * @param {Api.Options} options
 * @returns {number[]}
 */
function startingHeaps({ heaps }) {
  return Array.isArray(heaps) ? heaps : [];
}

/** @type {Page.Look} */
export const nim = {
  seats: ["Player 1", "Player 2"],
  create(options, play) {
    const heaps = startingHeaps(options).map((stones, index) => createHeap(index, stones, options, play));
    const element = html("div", { class: "board nim" }, ...heaps.map((heap) => heap.element));
    return { element, draw: (scene) => heaps.forEach((heap) => heap.draw(scene)) };
  },
  replay(options, moves) {
    const heaps = startingHeaps(options).map((stones, index) =>
      moves.reduce((left, move) => left - takeIn(letter(index), move), stones),
    );
    return { heaps };
  },
  did: (move) => `took ${counted(Number(move.slice(1)), "stone")} from heap\u00a0${move.charAt(0)}`,
  rules({ min_take: least, max_take: most, misere }) {
    const takes = most === null ? `${least} or more` : most === least ? least : `${least} to ${most}`;
    return `take ${takes}, last move ${misere ? "loses" : "wins"}`;
  },
  sample: { options: { heaps: [1, 3, 5], min_take: 1, max_take: 1 }, moves: [] },
};

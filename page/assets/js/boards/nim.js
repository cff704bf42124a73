// Nim's heaps, each with the takes that it allows.

import { html } from "../dom.js";
import { capitalised, counted } from "../words.js";
import { letter } from "./cells.js";
import { createHeap, takeIn } from "./nim-heap.js";

/** @type {Page.Look} */
export const nim = {
  sides: ["Player 1", "Player 2"],
  firstLevel: 10,
  create({ options, board }, play) {
    const heaps = (board.heaps ?? []).map((stones, index) => createHeap(index, stones, options, play));
    const element = html("div", { class: "board nim" }, ...heaps.map((heap) => heap.element));
    return { element, draw: (scene) => heaps.forEach((heap) => heap.draw(scene)) };
  },
  start: ({ heaps }) => ({ heaps: Array.isArray(heaps) ? heaps : [] }),
  after: ({ heaps = [] }, move) => ({ heaps: heaps.map((stones, index) => stones - takeIn(letter(index), move)) }),
  moves({ heaps = [] }, options) {
    const moves = [];
    for (const [index, stones] of heaps.entries()) {
      const most = Math.min(Number(options.max_take ?? stones), stones);
      for (let take = Number(options.min_take); take <= most; take++) moves.push(letter(index) + take);
    }
    return moves;
  },
  named: (move) => `${move.slice(1)}\u00a0from\u00a0${move.charAt(0)}`,
  spelledOut: (text) => capitalised(text.replace(/\b[a-z]\d+\b/g, (move) => `taking ${nim.named(move)}`)),
  did: (move) => `took ${counted(Number(move.slice(1)), "stone")} from heap\u00a0${move.charAt(0)}`,
  rules({ heaps, min_take: least, max_take: most, misere }) {
    const takes = most === null ? `${least} or more` : most === least ? least : `${least} to ${most}`;
    const sizes = [heaps].flat();
    const stones = sizes.length === 1 ? counted(Number(sizes[0]), "stone") : `heaps of ${sizes.join("\u00a0· ")}`;
    return `${stones}, take ${takes}, last move ${misere ? "loses" : "wins"}`;
  },
  sample: { options: { min_take: 1, max_take: 1 }, board: { heaps: [1, 3, 5] } },
};

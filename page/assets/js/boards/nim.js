// Nim's heaps, side by side on a tray.

import { html } from "../dom.js";
import { listed, t } from "../messages.js";
import { capitalised } from "../words.js";
import { aimOn } from "./aim.js";
import { letter } from "./cells.js";
import { baseOf, createHeap, isLarge, takeIn, takeOf } from "./nim-heap.js";

/** How many stones wide the tray may be. Within this range a finger can hit a stone. */
const LEAST_ACROSS = 8;
const MOST_ACROSS = 16;

/**
 * @param {Api.Options} options
 * @returns {string} how many stones a move may take
 */
function takesIn({ min_take: least, max_take: most }) {
  if (most === least) return t("nim.exactly", { least: Number(least) });
  return t(most === null ? "nim.orMore" : "nim.range", { least: Number(least), most: Number(most) });
}

/** @type {Page.Look} */
export const nim = {
  side: (side) => ({ name: t("side.player", { number: side + 1 }), form: "other" }),
  firstLevel: 10,
  create({ options, board }, play) {
    const sizes = board.heaps ?? [];
    const tray = html("div", { class: "heaps" });
    const goal = t(options.misere ? "nim.lastLoses" : "nim.lastWins", { takes: takesIn(options) });
    const element = html("div", { class: "board nim" }, tray, html("p", { class: "goal" }, goal));
    const aim = aimOn(element);
    const heaps = sizes.map((stones, index) => createHeap(letter(index), stones, aim, play));
    tray.append(...heaps.map((heap) => heap.element));
    // The stones are sized so that the heaps together fill a tray that is somewhat wider than it is high.
    const across = 1.5 * Math.hypot(...sizes.filter((stones) => !isLarge(stones)).map(baseOf));
    element.style.setProperty("--across", String(Math.min(Math.max(across, LEAST_ACROSS), MOST_ACROSS)));

    /** @param {Page.Scene} scene */
    function draw(scene) {
      const legal = new Set(scene.legal);
      aim.drop(legal);
      heaps.forEach((heap, index) => heap.draw(scene, scene.board.heaps?.[index] ?? 0, legal));
    }

    return { element, draw };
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
  winning: () => [],
  named: (move) => t("nim.move", takeOf(move)),
  spelledOut: (text) => capitalised(text.replace(/\b[a-z]\d+\b/g, (move) => t("nim.moveInSentence", takeOf(move)))),
  did(who, { move }) {
    const { heap, count } = takeOf(move);
    return t("did.take", { ...who, heap, stones: t("nim.stones", { count }) });
  },
  rules(options, board) {
    const sizes = (board ?? this.start(options)).heaps ?? [];
    const one = t("nim.stones", { count: sizes[0] });
    const heaps = sizes.length === 1 ? one : t("rules.heaps", { sizes: sizes.join("\u00a0· ") });
    const ending = t(options.misere ? "rules.lastLoses" : "rules.lastWins");
    return listed([heaps, t("rules.takes", { takes: takesIn(options) }), ending]);
  },
  sample: { options: { min_take: 1, max_take: 1 }, board: { heaps: [6] } },
};

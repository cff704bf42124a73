import { svg } from "../dom.js";
import { replayGrid } from "./cells.js";
import { createGrid } from "./grid.js";

/**
 * The lines through the cells' centres, and the star points.
 * @param {number} size
 * @returns {SVGElement[]}
 */
function goban(size) {
  const far = size - 0.5;
  const d = [...Array(size).keys()].map((line) => `M.5 ${line + 0.5}H${far}M${line + 0.5} .5V${far}`).join("");
  const inset = size >= 13 ? 3.5 : 2.5;
  const corners = size >= 9 ? [inset, size - inset] : [];
  const stars = corners.flatMap((cx) => corners.map((cy) => ({ cx, cy })));
  if (size % 2 === 1) stars.push({ cx: size / 2, cy: size / 2 });
  return [svg("path", { d }), ...stars.map((star) => svg("circle", { ...star, r: 0.09 }))];
}

/** @type {Page.Look} */
export const gomoku = {
  seats: ["Black", "White"],
  create(options, play) {
    const size = Number(options.size);
    return createGrid({ name: "gomoku", size, seats: this.seats, lines: goban(size) }, play);
  },
  replay: (options, moves) => replayGrid(Number(options.size), moves),
  did: (move) => `played ${move}`,
  rules: ({ size, rule }) => `${size}×${size} ${rule}`,
  sample: { options: { size: 5 }, moves: ["c3", "c4", "b2", "d3", "d4", "e5", "b4"] },
};

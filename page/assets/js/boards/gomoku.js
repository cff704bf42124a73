import { svg } from "../dom.js";
import { labelled } from "../words.js";
import { afterStone, cellsWith, emptyGrid, isCell } from "./cells.js";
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

/**
 * The moves that are not cells. Each has its button's label, and its wording in the past tense.
 * @type {Record<string, [string, string]>}
 */
const STEPS = {
  pass: ["pass", "passed"],
  black: ["take black", "took black"],
  white: ["take white", "took white"],
  place2: ["place two more", "chose to place two more stones"],
  offer: ["offer ten", "chose to offer ten fifth stones"],
};
for (let count = 1; count <= 8; count++) {
  STEPS[`declare${count}`] = [`ask for ${count}`, `asked for ${count} to choose from`];
}

/** @type {Record<string, string>} */
export const OPENING_NAMES = { swap1: "Swap after one", taraguchi10: "Taraguchi-10", soosyrv8: "Soosyrv-8" };

/** @type {Page.Look} */
export const gomoku = {
  sides: ["Black", "White"],
  firstLevel: 2,
  create({ board }, play) {
    const size = board.rows?.length ?? 0;
    return createGrid({ name: "gomoku", size, sides: this.sides, lines: goban(size) }, play);
  },
  start: ({ size }) => emptyGrid(Number(size)),
  after: afterStone,
  moves: (board) => cellsWith(board, "."),
  named: (move) => STEPS[move]?.[0] ?? move,
  did: (move) => (isCell(move) ? `played ${move}` : (STEPS[move]?.[1] ?? move)),
  rules({ size, rule, opening }) {
    const protocol = opening && opening !== "none" && (OPENING_NAMES[String(opening)] ?? labelled(String(opening)));
    return [`${size}×${size} ${rule}`, protocol].filter(Boolean).join(", ");
  },
  sample: { options: {}, board: { rows: ["....o", ".xox.", "..xo.", ".x...", "....."] } },
};

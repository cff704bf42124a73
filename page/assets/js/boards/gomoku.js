import { svg } from "../dom.js";
import { listed, t, term } from "../messages.js";
import { afterStone, cellsWith, emptyGrid, lineThrough } from "./cells.js";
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

/** @type {(move: string) => number | undefined} */
const declaredIn = (move) => (move.startsWith("declare") ? Number(move.slice("declare".length)) : undefined);

/** @type {Page.Look} */
export const gomoku = {
  side: (side) => ({ name: t(side === 0 ? "side.black" : "side.white"), form: "pieces" }),
  firstLevel: 2,
  create({ board }, play) {
    const size = board.rows?.length ?? 0;
    const sides = /** @type {[string, string]} */ ([this.side(0).name, this.side(1).name]);
    return createGrid({ name: "gomoku", size, sides, lines: goban(size) }, play);
  },
  start: ({ size }) => emptyGrid(Number(size)),
  after: afterStone,
  moves: (board) => cellsWith(board, "."),
  winning: (board, move) => lineThrough(board, move, 5),
  named: (move) => (declaredIn(move) ? t("step.declare", { count: declaredIn(move) }) : term("step", move)),
  did(who, { move, action }) {
    if (action === "choose") return t("did.choose", { ...who, choice: term("choice", move) });
    if (action === "declare") return t("did.declare", { ...who, number: declaredIn(move) });
    if (action === "offer" || action === "pick") return t(`did.${action}`, { ...who, move });
    return t(move === "pass" ? "did.pass" : "did.place", { ...who, move });
  },
  rules({ size, rule, opening = "none", passes }) {
    const board = `${size}×${size} ${term("rule", rule).toLowerCase()}`;
    return listed([board, opening !== "none" && term("opening", opening), passes && t("rules.passes")]);
  },
  sample: { options: {}, board: { rows: ["....o", ".xox.", "..xo.", ".x...", "....."] } },
};

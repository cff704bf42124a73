import { svg } from "../dom.js";
import { t } from "../messages.js";
import { afterStone, cellsWith, emptyGrid, lineThrough } from "./cells.js";
import { createGrid } from "./grid.js";

/** @type {Page.Look} */
export const tictactoe = {
  side: (side) => ({ name: t(side === 0 ? "side.x" : "side.o"), form: "pieces" }),
  // Below level 10 the AI often moves at random, and then has no reason worth showing.
  firstLevel: 10,
  create(_start, play) {
    const lines = [svg("path", { d: "M1 .1V2.9M2 .1V2.9M.1 1H2.9M.1 2H2.9" })];
    return createGrid({ name: "tictactoe", size: 3, sides: [this.side(0).name, this.side(1).name], lines }, play);
  },
  start: () => emptyGrid(3),
  after: afterStone,
  moves: (board) => cellsWith(board, "."),
  winning: (board, move) => lineThrough(board, move, 3),
  named: (move) => move,
  did: (who, { move }) => t("did.place", { ...who, move }),
  rules: () => "",
  sample: { options: {}, board: { rows: ["o.x", "xx.", "o.."] } },
};

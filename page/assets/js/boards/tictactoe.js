import { svg } from "../dom.js";
import { afterStone, cellsWith, emptyGrid } from "./cells.js";
import { createGrid } from "./grid.js";

/** @type {Page.Look} */
export const tictactoe = {
  sides: ["X", "O"],
  // Below level 10 the AI often moves at random, and then has no reason worth showing.
  firstLevel: 10,
  create(_start, play) {
    const lines = [svg("path", { d: "M1 .1V2.9M2 .1V2.9M.1 1H2.9M.1 2H2.9" })];
    return createGrid({ name: "tictactoe", size: 3, sides: this.sides, lines }, play);
  },
  start: () => emptyGrid(3),
  after: afterStone,
  moves: (board) => cellsWith(board, "."),
  named: (move) => move,
  did: (move) => `played ${move}`,
  rules: () => "",
  sample: { options: {}, board: { rows: ["o.x", "xx.", "o.."] } },
};

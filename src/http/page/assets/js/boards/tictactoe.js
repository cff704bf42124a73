import { svg } from "../dom.js";
import { replayGrid } from "./cells.js";
import { createGrid } from "./grid.js";

/** @type {Page.Look} */
export const tictactoe = {
  seats: ["X", "O"],
  create(_options, play) {
    const lines = [svg("path", { d: "M1 .1V2.9M2 .1V2.9M.1 1H2.9M.1 2H2.9" })];
    return createGrid({ name: "tictactoe", size: 3, seats: this.seats, lines }, play);
  },
  replay: (_options, moves) => replayGrid(3, moves),
  did: (move) => `played ${move}`,
  rules: () => "",
  sample: { options: {}, moves: ["b2", "a3", "c3", "a1", "a2"] },
};

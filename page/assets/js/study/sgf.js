// Writes a gomoku tree as SGF, with its variations.

import { cellAt, cellsWith, letter } from "../boards/cells.js";
import { isSetUp } from "./positions.js";
import { branchesAt } from "./tree.js";

/**
 * @param {Page.Work} work
 * @returns {string}
 */
export function sgfOf(work) {
  const { options, start, tree } = work;

  /** @type {(move: string) => string} */
  function point(move) {
    const { row, col } = cellAt(Number(options.size), move);
    return move === "pass" ? "[]" : `[${letter(col)}${letter(row)}]`;
  }

  /** @type {(lines: Page.Tree, ply: number) => string} */
  function sequence(lines, ply) {
    const colour = "BW".charAt((start.side + ply) % 2);
    const branches = branchesAt(lines, ply).map(
      (next) => `;${colour}${point(next[0]?.[ply] ?? "")}${sequence(next, ply + 1)}`,
    );
    return branches.length > 1 ? branches.map((branch) => `\n(${branch})`).join("") : branches.join("");
  }

  /** @type {(property: string, mark: string) => string} */
  function stones(property, mark) {
    const cells = cellsWith(start.board, mark);
    return cells.length > 0 ? property + cells.map(point).join("") : "";
  }

  const rules = `SZ[${options.size}]RU[${options.rule}${options.passes ? ", passes" : ""}]`;
  const setUp = isSetUp(work) ? `${stones("AB", "x")}${stones("AW", "o")}PL[${"BW".charAt(start.side)}]` : "";
  return `(;FF[4]GM[4]CA[UTF-8]${rules}${setUp}\n${sequence(tree, 0)})\n`;
}

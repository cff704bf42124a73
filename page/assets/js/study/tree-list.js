// Shows a tree of moves: the main line, with each variation set in below the move that it replaces.

import { button } from "../controls.js";
import { fill, html } from "../dom.js";
import { t } from "../messages.js";
import { entryOf, scrollWithin } from "./stepper.js";
import { branchesAt, startsWith } from "./tree.js";

/**
 * @param {Page.Look} look
 * @param {(path: string[]) => void} choose
 * @returns {{element: HTMLElement, draw: (tree: Page.Tree, path: string[]) => void}}
 */
export function treeList(look, choose) {
  const element = html("div", { class: "tree scroll", role: "group", "aria-label": t("moves") });
  /** @type {Page.Tree | undefined} */
  let drawn;
  /** @type {{control: HTMLElement, line: string[], ply: number}[]} */
  let links = [];

  /**
   * @param {Page.Tree} lines that share their first `from` moves
   * @param {number} from
   * @returns {HTMLElement[]}
   */
  function branch(lines, from) {
    const items = [];
    for (
      let ply = from, [main, ...others] = branchesAt(lines, ply);
      main;
      [main, ...others] = branchesAt(main, ++ply)
    ) {
      const [line = []] = main;
      const count = ply + 1;
      const control = button(entryOf(look, { move: line[ply] ?? "" }, ply).text, () => choose(line.slice(0, count)));
      links.push({ control, line, ply });
      const about = { class: "variation", role: "group", "aria-label": t("analysis.variation") };
      items.push(control, ...others.map((other) => html("div", about, ...branch(other, ply))));
    }
    return items;
  }

  /** @type {(tree: Page.Tree, path: string[]) => void} */
  function draw(tree, path) {
    if (tree !== drawn) {
      drawn = tree;
      links = [];
      fill(element, ...(tree.length > 0 ? branch(tree, 0) : [html("small", {}, t("analysis.empty"))]));
    }
    const current = links.find(({ line, ply }) => ply + 1 === path.length && startsWith(line, path));
    for (const { control } of links) {
      control.ariaCurrent = String(control === current?.control);
      // Tab stops at the start of each line, and the arrow keys go along it.
      control.tabIndex = control === current?.control || !control.previousSibling ? 0 : -1;
    }
    scrollWithin(element, current?.control);
  }

  return { element, draw };
}

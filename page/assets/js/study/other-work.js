// Lists the saved analyses that are not on the board.

import { gameTitle, lookOf } from "../boards/index.js";
import { folded } from "../controls.js";
import { html } from "../dom.js";
import { t } from "../messages.js";

/** Enough of a main line to know it by. */
const MOVES_NAMED = 6;

/**
 * @param {(Page.Work & {id: string})[]} works
 * @returns {HTMLElement}
 */
export function otherWork(works) {
  const links = works.map(({ id, game, options, start, tree: [main = []] }) => {
    const title = gameTitle({ game, options, setup: start });
    const moves = main.slice(0, MOVES_NAMED).map(lookOf(game).named).join(", ");
    return html("a", { href: `#/analysis?game=${game}&saved=${id}` }, title, moves && `: ${moves}`);
  });
  const element = folded(t("analysis.others"), ...links);
  element.className = "card";
  element.hidden = works.length === 0;
  return element;
}

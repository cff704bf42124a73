// Steps back and forth through moves: by buttons, by the arrow keys, and by a list.

import { actionRow, button } from "../controls.js";
import { enable, fill, html } from "../dom.js";
import { t } from "../messages.js";

/** @typedef {{text: string, spoken?: string, kind?: string}} Entry */

/**
 * @param {Page.Look} look
 * @param {Pick<Page.Ply, "move"> & Partial<Page.Ply>} ply
 * @param {number} index
 * @returns {Entry}
 */
export function entryOf(look, { move, action }, index) {
  return { text: `${index + 1}. ${action === "offer" ? t("moves.offer", { move }) : look.named(move)}` };
}

/**
 * @param {(count: number) => void} step asks for the position after so many moves
 * @param {AbortSignal} signal
 * @returns {{element: HTMLElement, draw: (shown: number, total: number) => void}}
 */
export function stepButtons(step, signal) {
  let shown = 0;
  let total = 0;

  /** @param {number} count */
  function stepTo(count) {
    if (count >= 0 && count <= total && count !== shown) step(count);
  }

  /** @type {(sign: string, name: "start" | "back" | "next" | "end", count: () => number) => HTMLElement} */
  function control(sign, name, count) {
    const label = t(`steps.${name}`);
    return button(sign, () => stepTo(count()), { "aria-label": label, title: label, "data-repeats": true });
  }

  const back = [control("«", "start", () => 0), control("‹", "back", () => shown - 1)];
  const forward = [control("›", "next", () => shown + 1), control("»", "end", () => total)];
  const element = actionRow(...back, ...forward);
  element.classList.add("steps");

  /** @param {KeyboardEvent} event */
  function stepByKey(event) {
    const offset = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const typing = event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
    if (offset && !typing && !event.defaultPrevented && !event.altKey && !event.metaKey) stepTo(shown + offset);
  }

  /** @type {(count: number, all: number) => void} */
  function draw(count, all) {
    shown = count;
    total = all;
    for (const one of back) enable(one, shown > 0);
    for (const one of forward) enable(one, shown < total);
  }

  document.addEventListener("keydown", stepByKey, { signal });
  return { element, draw };
}

/**
 * Scrolls a list to one of its items. `scrollIntoView` would scroll the board away on a phone.
 * @param {HTMLElement} list
 * @param {HTMLElement | undefined} item
 */
export function scrollWithin(list, item) {
  requestAnimationFrame(() => (list.scrollTop = (item?.offsetTop ?? 0) - list.clientHeight / 2));
}

/**
 * @param {(count: number) => void} step asks for the position after so many moves
 * @param {string} [label]
 * @returns {{element: HTMLElement, draw: (entries: Entry[], shown: number) => void}}
 */
export function moveList(step, label = t("moves")) {
  const element = html("ol", { class: "moves scroll", "aria-label": label });
  /** @type {HTMLElement[]} */
  let links = [];

  /** @type {(entries: Entry[], shown: number) => void} */
  function draw(entries, shown) {
    if (links.length !== entries.length) {
      links = entries.map((_, ply) => button("", () => step(ply + 1)));
      fill(element, ...links.map((link) => html("li", {}, link)));
    }
    for (const [ply, link] of links.entries()) {
      const { text, spoken, kind = "" } = /** @type {Entry} */ (entries[ply]);
      link.textContent = text;
      link.className = kind;
      link.ariaLabel = spoken ?? null;
      link.ariaCurrent = String(ply === shown - 1);
      link.tabIndex = ply === Math.max(shown - 1, 0) ? 0 : -1;
    }
    element.hidden = entries.length === 0;
    scrollWithin(element, links[shown - 1]);
  }

  return { element, draw };
}

// Steps back and forth through a list of moves: by buttons, by the list, and by the arrow keys.

import { button } from "../controls.js";
import { enable, fill, html } from "../dom.js";

/** @typedef {{text: string, spoken?: string, kind?: string}} Entry */

/**
 * @param {(count: number) => void} step asks for the position after so many moves
 * @param {AbortSignal} signal
 * @returns {{buttons: HTMLElement, list: HTMLElement, draw: (entries: Entry[], count: number) => void}}
 */
export function stepper(step, signal) {
  let shown = 0;
  let total = 0;
  /** @type {HTMLElement[]} */
  let links = [];
  /** @type {(count: number) => void} */
  const stepTo = (count) => step(Math.max(0, Math.min(count, total)));
  const repeats = { "data-repeats": true };
  const back = [button("Start", () => stepTo(0)), button("Back", () => stepTo(shown - 1), repeats)];
  const forward = [button("Next", () => stepTo(shown + 1), repeats), button("End", () => stepTo(total))];
  const list = html("ol", { class: "moves scroll", "aria-label": "Moves" });

  /** @param {KeyboardEvent} event */
  function stepByKey(event) {
    const offset = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const typing = event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
    if (offset && !typing && !event.defaultPrevented && !event.altKey && !event.metaKey) stepTo(shown + offset);
  }

  /** @type {(entries: Entry[], count: number) => void} */
  function draw(entries, count) {
    shown = count;
    if (total !== entries.length) {
      total = entries.length;
      links = entries.map((_, ply) => button("", () => stepTo(ply + 1)));
      fill(list, ...links.map((link) => html("li", {}, link)));
    }
    for (const [ply, link] of links.entries()) {
      const { text, spoken, kind = "" } = /** @type {Entry} */ (entries[ply]);
      link.textContent = text;
      link.className = kind;
      link.ariaLabel = spoken ?? null;
      link.ariaCurrent = String(ply === shown - 1);
      link.tabIndex = ply === Math.max(shown - 1, 0) ? 0 : -1;
    }
    for (const control of back) enable(control, shown > 0);
    for (const control of forward) enable(control, shown < total);
    list.hidden = total === 0;
    // Not scrollIntoView, which on a phone would scroll the board away.
    list.scrollTop = (links[shown - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
  }

  document.addEventListener("keydown", stepByKey, { signal });
  return { buttons: html("div", { class: "row actions" }, ...back, ...forward), list, draw };
}

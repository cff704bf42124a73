// The evaluation bar: how the chances of winning are shared between the two sides.

import { fill, html } from "../dom.js";
import { t } from "../messages.js";

/**
 * @param {Page.Look} look
 * @returns {{element: HTMLElement, draw: (share: number | undefined, words: string) => void}} `share` is the first
 * side's. Without one the bar keeps its length, so that it does not jump about between moves.
 */
export function evaluationBar(look) {
  const meter = html(
    "div",
    { role: "meter", "aria-label": t("analysis.bar", look.side(0)), "aria-valuenow": 50 },
    html("i"),
  );
  const caption = html("small");

  /** @type {(share: number | undefined, words: string) => void} */
  function draw(share, words) {
    fill(caption, words);
    meter.classList.toggle("unknown", share === undefined);
    if (share === undefined) return;
    meter.style.setProperty("--share", String(share));
    meter.ariaValueNow = String(Math.round(share * 100));
  }

  return { element: html("div", { class: "evaluation" }, meter, caption), draw };
}

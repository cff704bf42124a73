// Links to the games or models that this browser holds tokens for.

import { html } from "../dom.js";
import { dated } from "../words.js";

/**
 * @param {"game" | "model"} kind
 * @param {{id: string, title: string, started: number}[]} entries
 * @returns {HTMLElement}
 */
export function savedList(kind, entries) {
  const items = entries.map(({ id, title, started }) =>
    html("li", {}, html("a", { href: `#/${kind}/${id}` }, title), html("small", {}, dated(started))),
  );
  const empty = html("p", { class: "quiet" }, `The ${kind}s that you start in this browser are listed here.`);
  const list = items.length > 0 ? html("ul", { class: "saved scroll" }, ...items) : empty;
  return html("section", { class: "card stack" }, html("h2", {}, `Your ${kind}s`), list);
}

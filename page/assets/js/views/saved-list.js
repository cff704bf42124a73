// A list of links to what this browser holds tokens for.

import { button, card } from "../controls.js";
import { ask } from "../dialog.js";
import { html } from "../dom.js";
import { t } from "../messages.js";
import { savedGames, savedModels } from "../saved.js";
import { dated } from "../words.js";

/**
 * @typedef {object} Item
 * @property {string} id
 * @property {string} title
 * @property {number} started
 * @property {string} [about]
 * @property {HTMLElement} state
 */

/**
 * @param {"game" | "model"} kind
 * @param {Item} item
 * @returns {HTMLElement}
 */
export function savedItem(kind, { id, title, started, about, state }) {
  const details = html("small", {}, [about, dated(started)].filter(Boolean).join(" · "));
  const forget = button("×", () => remove(), { class: "dismiss", "aria-label": t("saved.remove", { title }) });
  const element = html("li", {}, html("a", { href: `#/${kind}/${id}` }, title), state, forget, details);

  async function remove() {
    if (!(await ask(t("saved.ask"), t("saved.ask.yes"), html("p", {}, t(`saved.${kind}.stays`))))) return;
    (kind === "game" ? savedGames : savedModels).forget(id);
    element.remove();
  }

  return element;
}

/**
 * @param {"game" | "model"} kind
 * @param {HTMLElement[]} items
 * @returns {HTMLElement}
 */
export function savedList(kind, items) {
  const empty = html("p", { class: "quiet" }, t(`saved.${kind}.none`));
  return card(
    html("h2", {}, t(`saved.${kind}`)),
    items.length > 0 ? html("ul", { class: "saved scroll" }, ...items) : empty,
  );
}

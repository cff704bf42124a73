// Links to the games and models that this browser holds tokens for.

import { noteStanding } from "../access.js";
import { getGame } from "../api.js";
import { button, card } from "../controls.js";
import { ask } from "../dialog.js";
import { fill, html } from "../dom.js";
import { hasCode } from "../problems.js";
import { savedGames, savedModels } from "../saved.js";
import { counted, dated } from "../words.js";

/** How many of the unfinished games are read again, in case a friend has moved or a clock has run out. */
const MOST_REFRESHED = 10;

/**
 * @param {"game" | "model"} kind
 * @param {{id: string, title: string, started: number}} entry
 * @param {HTMLElement} state
 * @param {string} [about]
 * @returns {HTMLElement}
 */
function item(kind, { id, title, started }, state, about) {
  const details = html("small", {}, [about, dated(started)].filter(Boolean).join(" · "));
  const forget = button("×", () => remove(), { class: "forget", "aria-label": `Remove ${title} from the list` });
  const element = html("li", {}, html("a", { href: `#/${kind}/${id}` }, title), state, forget, details);

  async function remove() {
    const loss = html("p", {}, `The ${kind} stays on the server, but this browser can then only look at it.`);
    if (!(await ask("Remove it from the list?", "Remove", loss))) return;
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
function list(kind, items) {
  const empty = html("p", { class: "quiet" }, `The ${kind}s that you start in this browser are listed here.`);
  return card(
    html("h2", {}, `Your ${kind}s`),
    items.length > 0 ? html("ul", { class: "saved scroll" }, ...items) : empty,
  );
}

/**
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
export function gameList(signal) {
  const games = savedGames.all().map((access) => ({ access, state: html("span", { class: "state" }) }));

  /** @type {(state: HTMLElement, standing: Page.Standing | undefined) => void} */
  const show = (state, standing) => fill(state, standing && `${standing.state}, ${counted(standing.moves, "move")}`);

  async function refresh() {
    const unfinished = games.filter(({ access }) => !access.standing?.finished);
    for (const { access, state } of unfinished.slice(0, MOST_REFRESHED)) {
      try {
        noteStanding(await getGame(access.id, signal));
        show(state, savedGames.find(access.id)?.standing);
      } catch (error) {
        if (!hasCode(error, "not_found")) return;
        fill(state, "Not on this server");
      }
    }
  }

  for (const { access, state } of games) show(state, access.standing);
  refresh();
  return list(
    "game",
    games.map(({ access, state }) => item("game", access, state, access.standing?.opponent)),
  );
}

/** @returns {HTMLElement} */
export function modelList() {
  const items = savedModels.all().map((model) => {
    return item("model", model, html("span", { class: "state" }, model.state), model.about);
  });
  return list("model", items);
}

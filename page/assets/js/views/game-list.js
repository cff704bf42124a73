// The list of saved games, kept true while it is on the screen.

import { gameTitle } from "../boards/index.js";
import { fill, html, pause } from "../dom.js";
import { listed, t, term } from "../messages.js";
import { describeTurn } from "../play/narration.js";
import { rivalOf, scoreOf } from "../play/standing.js";
import { hasCode, isPassing } from "../problems.js";
import { savedGames } from "../saved.js";
import { checkGame } from "../watch.js";
import { savedItem, savedList } from "./saved-list.js";

const RETRY_MS = 3000;

/**
 * @param {Page.Access} access
 * @returns {string | undefined}
 */
function describeOpponent(access) {
  const { seen, seats } = access;
  if (!seen) return undefined;
  const rival = rivalOf(seen, seats);
  if (rival?.type === "human") return rival.name ? t("saved.against", { name: rival.name }) : t("saved.againstFriend");
  if (rival) {
    const name = rival.model ? t("players.model") : term("agent", rival.agent);
    const level =
      rival.strength && !rival.model && t("players.level", { level: scoreOf(access)?.level ?? rival.level });
    return listed([t("saved.againstComputer", { name }), level]);
  }
  return listed(seen.players.map(({ name }) => name)) || t(seats.length === 0 ? "opponent.watch" : "saved.bothSides");
}

/**
 * @param {Page.Access} access
 * @returns {Omit<import("./saved-list.js").Item, "state"> & {standing: string}}
 */
function describeGame(access) {
  const { id, started, seen, seats } = access;
  const title = seen ? gameTitle(seen) : (access.title ?? id);
  const standing = listed(seen ? [describeTurn(seen, seats), t("moves.count", { count: seen.moves.length })] : []);
  return { id, started, title, about: describeOpponent(access), standing };
}

/**
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
export function gameList(signal) {
  /** @type {Map<string, {shown: string, element: HTMLElement, state: HTMLElement}>} */
  const rows = new Map();

  /**
   * Builds a game's row, in place of the one that it had if that is out of date.
   * @param {Page.Access} access
   * @returns {HTMLElement}
   */
  function rowOf(access) {
    const old = rows.get(access.id);
    const shown = `${access.seen?.version} ${access.seen?.updated_at}`;
    if (old?.shown === shown) return old.element;
    const { standing, ...item } = describeGame(access);
    const state = html("span", { class: "state" }, standing);
    const row = savedItem("game", { ...item, state });
    old?.element.replaceWith(row);
    rows.set(access.id, { shown, element: row, state });
    return row;
  }

  const element = savedList("game", savedGames.all().map(rowOf));

  function draw() {
    const games = savedGames.all();
    const added = games.filter(({ id }) => !rows.has(id));
    games.forEach(rowOf);
    element.querySelector("ul")?.prepend(...added.map(rowOf));
    const kept = new Set(games.map(({ id }) => id));
    for (const [id, { state }] of rows) if (!kept.has(id)) fill(state, t("saved.deleted"));
  }

  /** Reads every game, since a finished one too can be undone, given a rematch or deleted. */
  async function refresh() {
    const due = [...rows.keys()];
    for (let id = due[0]; id && !signal.aborted; id = due[0]) {
      const error = await checkGame(id, signal).catch((thrown) => thrown);
      const state = rows.get(id)?.state;
      if (state && hasCode(error, "not_found")) fill(state, t("saved.missing"));
      if (isPassing(error)) await pause(RETRY_MS, signal);
      else due.shift();
    }
  }

  savedGames.addEventListener("change", draw, { signal });
  window.addEventListener("storage", draw, { signal });
  document.addEventListener("visibilitychange", () => document.hidden || refresh(), { signal });
  refresh();
  return element;
}

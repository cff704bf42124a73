// Starts a game, resumes one or imports one.

import { card } from "../controls.js";
import { html } from "../dom.js";
import { importForm } from "../forms/import.js";
import { newGameForm } from "../forms/new-game.js";
import { gameList } from "./saved-list.js";

/**
 * @param {Page.Visit} visit
 * @returns {HTMLElement}
 */
export function homeView(visit) {
  return html(
    "div",
    { class: "stack lobby" },
    html("h1", {}, "Play an opponent that tells you why"),
    newGameForm(visit),
    html("div", { class: "pair" }, gameList(visit.signal), card(html("h2", {}, "Import a record"), importForm(visit))),
  );
}

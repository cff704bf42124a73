// Starts a game, resumes one or imports one.

import { card } from "../controls.js";
import { html } from "../dom.js";
import { importForm } from "../forms/import.js";
import { newGameForm } from "../forms/new-game.js";
import { t } from "../messages.js";
import { gameList } from "./game-list.js";

/**
 * @param {Page.Visit} visit
 * @returns {HTMLElement}
 */
export function view(visit) {
  return html(
    "div",
    { class: "stack lobby" },
    html("h1", {}, t("home.heading")),
    newGameForm(visit),
    html("div", { class: "pair" }, gameList(visit.signal), card(html("h2", {}, t("import")), importForm(visit))),
  );
}

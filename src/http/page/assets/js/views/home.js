// Starts a game, resumes one or imports one.

import { html } from "../dom.js";
import { importForm } from "../forms/import.js";
import { newGameForm } from "../forms/new-game.js";
import { savedGames } from "../saved.js";
import { savedList } from "./saved-list.js";

/**
 * @param {Page.Visit} visit
 * @returns {HTMLElement}
 */
export function homeView({ catalog }) {
  const importing = html("section", { class: "card stack" }, html("h2", {}, "Import a record"), importForm(catalog));
  return html(
    "div",
    { class: "stack lobby" },
    html("h1", {}, "Play an opponent that tells you why"),
    newGameForm(catalog),
    html("div", { class: "pair" }, savedList("game", savedGames.all()), importing),
  );
}

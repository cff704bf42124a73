// The form that starts a game.

import { startGame } from "../access.js";
import { drawableGames, lookOf } from "../boards/index.js";
import { field, form, select } from "../controls.js";
import { fill, html } from "../dom.js";
import { aiFields } from "./ai-fields.js";
import { gamePicker, optionFields } from "./game-picker.js";

/** @type {[string, string][]} */
const OPPONENTS = [
  ["computer", "The computer"],
  ["link", "A friend, by a link"],
  ["here", "A friend, here"],
  ["watch", "Two computers"],
];

/**
 * @param {Api.Catalog} catalog
 * @returns {HTMLElement}
 */
export function newGameForm(catalog) {
  const opponent = select(OPPONENTS);
  const side = select([
    ["0", "First"],
    ["1", "Second"],
  ]);
  const sideField = field("You move", side);
  const [optionsSlot, aiSlot] = [html("div"), html("div", { class: "stack" })];
  /** @type {Api.GameInfo} */
  let info;
  /** @type {Page.Fields<Api.Options>} */
  let options;
  /** @type {Page.Fields<Api.Player>[]} */
  let ais = [];

  function drawPlayers() {
    const watched = lookOf(info.name).seats.map((seat) => `Computer: ${seat}`);
    const legends = { computer: ["The computer"], watch: watched }[opponent.value] ?? [];
    ais = legends.map((legend) => aiFields(catalog, info, legend));
    fill(aiSlot, ...ais.map(({ element }) => element));
    sideField.hidden = opponent.value === "here" || opponent.value === "watch";
  }

  function start() {
    const mine = side.value === "0" ? 0 : 1;
    /** @type {Api.Player[]} */
    const players = ais.map((ai) => ai.read());
    while (players.length < 2) players.splice(mine, 0, { type: "human" });
    /** @type {Record<string, Api.Seat[]>} */
    const seats = { here: [0, 1], watch: [] };
    return startGame(catalog, { game: info.name, options: options.read(), players }, seats[opponent.value] ?? [mine]);
  }

  const picker = gamePicker(drawableGames(catalog), (chosen) => {
    info = chosen;
    options = optionFields(info);
    fill(optionsSlot, info.options.length > 0 && options.element);
    drawPlayers();
  });
  opponent.addEventListener("change", drawPlayers);
  const who = html("div", { class: "fields lopsided" }, field("Opponent", opponent), sideField);
  return form("Start game", start, picker, html("div", { class: "card stack" }, optionsSlot, who, aiSlot));
}

// Chooses a game, by its picture.

import { lookOf } from "../boards/index.js";
import { html } from "../dom.js";
import { t, term } from "../messages.js";
import { choices } from "../saved.js";

/**
 * @param {string} key under which the choice is remembered
 * @param {Api.GameInfo[]} games
 * @param {(info: Api.GameInfo) => void} choose called at once, then with each choice
 * @returns {HTMLElement}
 */
export function gamePicker(key, games, choose) {
  const first = games.find(({ name }) => name === choices.get(key)) ?? games[0];
  const cards = games.map((info) => {
    const title = term("game", info.name);
    const input = html("input", { type: "radio", name: key, checked: info === first, "aria-label": title });
    input.addEventListener("change", () => {
      choices.set(key, info.name);
      choose(info);
    });
    const look = lookOf(info.name);
    const sample = look.create(look.sample, () => {});
    sample.draw(look.sample);
    const words = html("span", {}, html("b", {}, title), html("small", {}, term("game.about", info.name)));
    return html("label", {}, input, html("div", { class: "sample", inert: true }, sample.element), words);
  });
  if (first) choose(first);
  return html("fieldset", { class: "picker" }, html("legend", { class: "unseen" }, t("game")), ...cards);
}

// Chooses a game, and its options as the catalog describes them.

import { lookOf } from "../boards/index.js";
import { field, numberIn, select } from "../controls.js";
import { html } from "../dom.js";
import { labelled, sentence } from "../words.js";

/** A longer description goes under the whole row. */
const LONGEST_IN_COLUMN = 90;

/**
 * @param {Api.GameInfo[]} games
 * @param {(info: Api.GameInfo) => void} choose called at once with the first game, then with each choice
 * @returns {HTMLElement}
 */
export function gamePicker(games, choose) {
  const cards = games.map((info, index) => {
    const input = html("input", { type: "radio", name: "game", checked: index === 0, "aria-label": info.title });
    input.addEventListener("change", () => choose(info));
    const look = lookOf(info.name);
    const { options, moves } = look.sample;
    const sample = look.create(options, () => {});
    sample.draw({ board: look.replay(options, moves) });
    const words = html("span", {}, html("b", {}, info.title), html("small", {}, info.description));
    return html("label", {}, input, html("div", { class: "sample", inert: true }, sample.element), words);
  });
  if (games[0]) choose(games[0]);
  return html("fieldset", { class: "picker" }, html("legend", { class: "unseen" }, "Game"), ...cards);
}

/**
 * @param {Api.GameInfo} info
 * @returns {Page.Fields<Api.Options>}
 */
export function optionFields(info) {
  const fields = info.options.map((option) => ({ option, ...optionControl(option) }));
  const labels = fields.map(({ option, element }) => {
    const help = sentence(option.description.replaceAll("`", "").replace(/\bnull\b/, "empty"));
    return field(labelled(option.name), element, help);
  });
  const helps = labels.flatMap((label) => [...label.querySelectorAll("small")]);
  const long = helps.filter((help) => help.textContent.length > LONGEST_IN_COLUMN);
  return {
    element: html("div", { class: "stack options" }, html("div", { class: "fields" }, ...labels), ...long),
    read: () => Object.fromEntries(fields.map(({ option, read }) => [option.name, read()])),
  };
}

/**
 * @param {Api.OptionInfo} option
 * @returns {Page.Fields<Api.OptionValue>}
 */
function optionControl({ type, default: usual, values = [], minimum, maximum, nullable }) {
  switch (type) {
    case "boolean": {
      const element = html("input", { type: "checkbox", checked: usual === true });
      return { element, read: () => element.checked };
    }
    case "string": {
      const element = select(
        values.map((value) => [value, labelled(value)]),
        String(usual),
      );
      return { element, read: () => element.value };
    }
    case "integer": {
      const value = String(usual ?? "");
      const element = html("input", { type: "number", min: minimum, max: maximum, required: !nullable, value });
      return { element, read: () => numberIn(element) ?? null };
    }
    case "integer_list": {
      const pattern = "[\\s,;]*\\d[\\d\\s,;]*";
      const title = "Whole numbers, such as 1, 3, 5, 7";
      const element = html("input", { required: true, pattern, title, value: [usual].flat().join(", ") });
      return { element, read: () => element.value.match(/\d+/g)?.map(Number) ?? [] };
    }
  }
}

// The settings of a training.

import { trainModel, trainModelOnLog } from "../api.js";
import { lookOf } from "../boards/index.js";
import { button, field, fields, folded, numberIn, remembered, select } from "../controls.js";
import { html } from "../dom.js";
import { counted } from "../words.js";
import { optionFields } from "./options.js";

/**
 * @typedef {object} Setting
 * @property {string} name the field's name in the API
 * @property {string} label
 * @property {string} help
 * @property {Record<string, string>} [values] labels by value, the default first; without them it is a number
 * @property {import("../dom.js").Attributes} [range]
 */

/** @typedef {{episodes: number, advice: string, readsLog: boolean, settings: Setting[]}} Trainer */

const SHARE = { min: 0, max: 1, step: "any" };

/** @type {Record<string, Trainer>} */
const TRAINERS = {
  tictactoe: {
    episodes: 50_000,
    advice: "A network learns from random games. After 10 you can beat it; after 50,000, hardly.",
    readsLog: true,
    settings: [
      {
        name: "targets",
        label: "It learns from",
        help: "What each position is worth: worked back from the results, or as the log weighs it.",
        values: { backed_up: "Backed-up results", logged: "The log's weights" },
      },
      { name: "hidden", label: "Hidden units", help: "The size of the network.", range: { min: 1 } },
      { name: "passes", label: "Passes", help: "How often it goes over the positions.", range: { min: 1 } },
    ],
  },
  nim: {
    episodes: 20,
    advice: "It plays itself and learns a value for each take. Try 1, then more.",
    readsLog: false,
    settings: [
      {
        name: "method",
        label: "Method",
        help: "Replay learns from each game backwards. The textbook's way needs many more games.",
        values: { replay: "Replay", plain: "Textbook Q-learning" },
      },
      { name: "learning_rate", label: "Learning rate", help: "How far a value moves at once.", range: SHARE },
      { name: "discount", label: "Discount", help: "What a result is worth a move earlier.", range: SHARE },
      { name: "exploration", label: "Exploration", help: "How often it tries something new.", range: SHARE },
    ],
  },
};

/**
 * @param {string} game
 * @param {Record<string, unknown>} values by the API's names
 * @returns {string[]} the settings that have a value, in the form's words
 */
export function describeSettings(game, values) {
  const seed = { name: "seed", label: "Seed", values: undefined };
  return [...(TRAINERS[game]?.settings ?? []), seed].flatMap(({ name, label, values: labels }) => {
    const value = values[name];
    if (value === undefined || value === null) return [];
    return labels?.[String(value)] ?? `${label.toLowerCase()} ${value}`;
  });
}

/**
 * @param {Api.GameInfo} info
 * @returns {{element: HTMLElement, train: () => Promise<Omit<Page.SavedModel, "started">>}}
 */
export function trainingFields(info) {
  const key = `train.${info.name}`;
  const trainer = TRAINERS[info.name] ?? { episodes: 1000, advice: "", readsLog: false, settings: [] };
  const options = optionFields(info.options, key);
  const count = { type: "number", name: "episodes", min: 1, required: true, value: trainer.episodes };
  const episodes = remembered(`${key}.episodes`, html("input", count));
  const seed = remembered(`${key}.seed`, html("input", { type: "number", name: "seed", min: 0, value: 0 }));
  const log = html("input", { type: "file" });
  const dropLog = button("Use random games", () => useLog(false), { hidden: true });
  const settings = trainer.settings.map(({ name, label, help, values, range }) => {
    const control = values
      ? select(values, undefined, name)
      : html("input", { type: "number", name, placeholder: "Default", ...range });
    remembered(`${key}.${name}`, control);
    const read = () => (control instanceof HTMLInputElement ? numberIn(control) : control.value);
    return { name, read, element: field(label, control, help) };
  });

  /** @param {boolean} used */
  function useLog(used) {
    if (!used) log.value = "";
    episodes.disabled = used;
    dropLog.hidden = !used;
  }

  async function train() {
    const file = log.files?.[0];
    const tuning = { seed: numberIn(seed), ...Object.fromEntries(settings.map(({ name, read }) => [name, read()])) };
    const rules = options.read();
    const title = `${info.title}, ${file ? file.name : counted(episodes.valueAsNumber, "game")}`;
    const about = [lookOf(info.name).rules(rules), ...describeSettings(info.name, tuning)].filter(Boolean).join(", ");
    const request = { game: info.name, options: rules, episodes: numberIn(episodes), ...tuning };
    const { id, token } = await (file ? trainModelOnLog(file, tuning) : trainModel(request));
    return { id, token, game: info.name, title, about };
  }

  log.addEventListener("change", () => useLog(Boolean(log.files?.length)));
  const logField = field("Or a log of your own", log, "CSV, one row a move.");
  logField.append(dropLog);
  const element = html(
    "div",
    { class: "card stack settings" },
    info.options.length > 0 && options.element,
    fields(
      field("Games to learn from", episodes, trainer.advice),
      field("Seed", seed, "The same seed gives the same model."),
      trainer.readsLog && logField,
    ),
    settings.length > 0 && folded("How it learns", fields(...settings.map((setting) => setting.element))),
  );
  return { element, train };
}

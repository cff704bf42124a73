// The settings of a training.

import { trainModel, trainModelOnLog } from "../api.js";
import { button, field, fields, folded, numberIn, remembered, select } from "../controls.js";
import { html } from "../dom.js";
import { t, term } from "../messages.js";
import { optionFields } from "./options.js";

/**
 * @typedef {object} Setting
 * @property {string} name the field's name in the API
 * @property {string[]} [values] the default first; without them it is a number
 * @property {import("../dom.js").Attributes} [range]
 */

const SHARE = { min: 0, max: 1, step: "any" };

/** @type {Record<string, {episodes: number, readsLog: boolean, settings: Setting[]}>} */
const TRAINERS = {
  tictactoe: {
    episodes: 50_000,
    readsLog: true,
    settings: [
      { name: "targets", values: ["backed_up", "logged"] },
      { name: "hidden", range: { min: 1 } },
      { name: "passes", range: { min: 1 } },
    ],
  },
  nim: {
    episodes: 20,
    readsLog: false,
    settings: [
      { name: "method", values: ["replay", "plain"] },
      { name: "learning_rate", range: SHARE },
      { name: "discount", range: SHARE },
      { name: "exploration", range: SHARE },
    ],
  },
};

/**
 * @param {Api.GameInfo} info
 * @returns {{element: HTMLElement, train: () => Promise<Omit<Page.SavedModel, "started">>}}
 */
export function trainingFields(info) {
  const key = `train.${info.name}`;
  const trainer = TRAINERS[info.name] ?? { episodes: 1000, readsLog: false, settings: [] };
  const options = optionFields(info.options, key);
  const count = { type: "number", name: "episodes", min: 1, required: true, value: trainer.episodes };
  const episodes = remembered(`${key}.episodes`, html("input", count));
  const seed = remembered(`${key}.seed`, html("input", { type: "number", name: "seed", min: 0, value: 0 }));
  const log = html("input", { type: "file" });
  const dropLog = button(t("train.random"), () => useLog(false), { hidden: true });
  const settings = trainer.settings.map(({ name, values, range }) => {
    const control = values
      ? select(Object.fromEntries(values.map((value) => [value, term(name, value)])), undefined, name)
      : html("input", { type: "number", name, placeholder: t("default"), ...range });
    remembered(`${key}.${name}`, control);
    const read = () => (control instanceof HTMLInputElement ? numberIn(control) : control.value);
    return { name, read, element: field(term("setting", name), control, term("setting.about", name)) };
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
    const course = { episodes: numberIn(episodes), ...tuning };
    const request = { game: info.name, options: rules, ...course };
    const { id, token } = await (file ? trainModelOnLog(file, tuning) : trainModel(request));
    return { id, token, game: info.name, options: rules, settings: course, title: file?.name };
  }

  log.addEventListener("change", () => useLog(Boolean(log.files?.length)));
  const logField = field(t("train.log"), log, t("train.log.help"));
  logField.append(dropLog);
  const element = html(
    "div",
    { class: "card stack settings" },
    info.options.length > 0 && options.element,
    fields(
      field(t("train.games"), episodes, term("train.advice", info.name, "")),
      field(t("setting.seed"), seed, t("setting.about.seed")),
      trainer.readsLog && logField,
    ),
    settings.length > 0 && folded(t("train.how"), fields(...settings.map((setting) => setting.element))),
  );
  return { element, train };
}

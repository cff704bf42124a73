// The form that trains a model.

import { trainModel, trainModelOnLog } from "../api.js";
import { drawableGames } from "../boards/index.js";
import { field, folded, form, numberIn } from "../controls.js";
import { fill, html } from "../dom.js";
import { gamePicker, optionFields } from "../forms/game-picker.js";
import { savedModels } from "../saved.js";
import { counted, labelled } from "../words.js";
import { savedList } from "./saved-list.js";

/** @typedef {{episodes: number, advice: string, rates: string[], readsLog: boolean}} Trainer */

/** @type {Record<string, Trainer>} */
const TRAINERS = {
  tictactoe: {
    episodes: 50_000,
    advice: "A network learns from random games. After 10 you can beat it; after 50,000, hardly.",
    rates: [],
    readsLog: true,
  },
  nim: {
    episodes: 20,
    advice: "It plays itself and learns a value for each take. Try 1, then more.",
    rates: ["learning_rate", "discount", "exploration"],
    readsLog: false,
  },
};

/**
 * @param {Page.Visit} visit
 * @returns {HTMLElement}
 */
export function trainView({ catalog }) {
  const slot = html("div", { class: "card" });
  /** @type {() => Promise<void>} */
  let train;
  const games = drawableGames(catalog).filter(({ trainable }) => trainable);
  const picker = gamePicker(games, (info) => {
    const fields = trainingFields(info);
    train = fields.train;
    fill(slot, fields.element);
  });
  return html(
    "div",
    { class: "stack lobby" },
    html("h1", {}, "Train a model, then play it"),
    form("Start training", () => train(), picker, slot),
    savedList("model", savedModels.all()),
  );
}

/**
 * @param {Api.GameInfo} info
 * @returns {{element: HTMLElement, train: () => Promise<void>}}
 */
function trainingFields(info) {
  const trainer = TRAINERS[info.name] ?? { episodes: 1000, advice: "", rates: [], readsLog: false };
  const options = optionFields(info);
  const episodes = html("input", { type: "number", min: 1, required: true, value: trainer.episodes });
  const seed = html("input", { type: "number", min: 0, value: 0 });
  const log = html("input", { type: "file" });
  const rates = trainer.rates.map((name) => ({
    name,
    input: html("input", { type: "number", min: 0, max: 1, step: "any", placeholder: "Default" }),
  }));
  log.addEventListener("change", () => (episodes.disabled = Boolean(log.files?.length)));

  async function train() {
    const file = log.files?.[0];
    const request = {
      game: info.name,
      options: info.options.length > 0 ? options.read() : undefined,
      episodes: numberIn(episodes),
      seed: numberIn(seed),
      ...Object.fromEntries(rates.map(({ name, input }) => [name, numberIn(input)])),
    };
    const { id, token } = await (file ? trainModelOnLog(file, request.seed) : trainModel(request));
    const title = `${info.title}, ${file ? file.name : counted(episodes.valueAsNumber, "game")}`;
    savedModels.keep({ id, token, game: info.name, title, started: Date.now() });
    location.hash = `#/model/${id}`;
  }

  const basics = html(
    "div",
    { class: "fields" },
    field("Games to learn from", episodes, trainer.advice),
    field("Seed", seed, "The same seed gives the same model."),
    trainer.readsLog && field("Or a log of your own", log, "CSV, one row a move."),
  );
  const tuning = html("div", { class: "fields" }, ...rates.map(({ name, input }) => field(labelled(name), input)));
  const element = html(
    "div",
    { class: "stack" },
    info.options.length > 0 && options.element,
    basics,
    rates.length > 0 && folded("How it learns", tuning),
  );
  return { element, train };
}

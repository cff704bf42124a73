// Trains a model, or takes one from a file.

import { importModel } from "../api.js";
import { drawableGames } from "../boards/index.js";
import { card, field } from "../controls.js";
import { fill, go, html } from "../dom.js";
import { form } from "../form.js";
import { gamePicker } from "../forms/game-picker.js";
import { trainingFields } from "../forms/training.js";
import { t } from "../messages.js";
import { namedModels } from "../models.js";
import { savedModels } from "../saved.js";
import { percent } from "../words.js";
import { savedItem, savedList } from "./saved-list.js";

/**
 * @param {Page.Visit} visit
 * @returns {HTMLElement}
 */
export function view({ catalog, signal }) {
  const slot = html("div");
  const file = html("input", { type: "file", required: true });
  /** @type {ReturnType<typeof trainingFields>} */
  let training;
  const games = drawableGames(catalog).filter(({ trainable }) => trainable);
  const picker = gamePicker("train.game", games, (info) => {
    training = trainingFields(info);
    fill(slot, training.element);
  });

  /** @param {Omit<Page.SavedModel, "started">} model */
  function open(model) {
    savedModels.keep({ ...model, started: Date.now() });
    go(`#/model/${model.id}`, signal);
  }

  async function upload() {
    const chosen = file.files?.[0];
    if (!chosen) return;
    const { id, token, game, options } = await importModel(chosen);
    open({ id, token, game, options, title: chosen.name });
  }

  const uploading = form(t("model.import.submit"), upload, field(t("model.file"), file, t("model.file.help")));
  return html(
    "div",
    { class: "stack lobby" },
    html("h1", {}, t("train.heading")),
    form(t("train.start"), async () => open(await training.train()), picker, slot),
    html("div", { class: "pair" }, modelList(), card(html("h2", {}, t("model.import")), uploading)),
  );
}

/** @returns {HTMLElement} */
function modelList() {
  const items = namedModels().map(({ id, name, started, about, rate }) => {
    const result = rate === null ? t("model.failed") : rate !== undefined && t("model.best", { rate: percent(rate) });
    return savedItem("model", { id, title: name, started, about, state: html("span", { class: "state" }, result) });
  });
  return savedList("model", items);
}

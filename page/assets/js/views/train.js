// Trains a model, or takes one from a file.

import { importModel } from "../api.js";
import { drawableGames, infoOf, lookOf } from "../boards/index.js";
import { card, field } from "../controls.js";
import { fill, go, html } from "../dom.js";
import { form } from "../form.js";
import { gamePicker } from "../forms/game-picker.js";
import { trainingFields } from "../forms/training.js";
import { savedModels } from "../saved.js";
import { modelList } from "./saved-list.js";

/**
 * @param {Page.Visit} visit
 * @returns {HTMLElement}
 */
export function trainView({ catalog, signal }) {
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
    const title = `${infoOf(catalog, game).title}, ${chosen.name}`;
    open({ id, token, game, title, about: lookOf(game).rules(options) });
  }

  const uploading = form(
    "Import the model",
    upload,
    field("Model file", file, "One that was downloaded from a model."),
  );
  return html(
    "div",
    { class: "stack lobby" },
    html("h1", {}, "Train a model, then play it"),
    form("Start training", async () => open(await training.train()), picker, slot),
    html("div", { class: "pair" }, modelList(), card(html("h2", {}, "Import a model"), uploading)),
  );
}

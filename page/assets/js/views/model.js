// A model as it trains, and then what it learned and a game against it.

import { startGame } from "../access.js";
import { analyse, deleteModel, getModel } from "../api.js";
import { infoOf, lookOf } from "../boards/index.js";
import { curveChart } from "../charts/curve.js";
import { valuesCard } from "../charts/values.js";
import { button, card, field, fields, remembered, select } from "../controls.js";
import { ask } from "../dialog.js";
import { fill, go, html, pause } from "../dom.js";
import { form } from "../form.js";
import { describeSettings } from "../forms/training.js";
import { language } from "../language.js";
import { announce, warning } from "../notices.js";
import { EVERY_MOVE, notesOf, tableOf } from "../play/notes.js";
import { isPassing, reworded } from "../problems.js";
import { savedModels } from "../saved.js";
import { capitalised, counted, percent } from "../words.js";

/** @type {Record<string, string>} */
const STEP_NAMES = { nim: "Games played", tictactoe: "Passes over the log's positions" };
const POLL_MS = 250;
const RETRY_MS = 2000;

/**
 * @param {Page.Visit} visit
 * @returns {Promise<HTMLElement>}
 */
export async function modelView(visit) {
  const { catalog, id, signal } = visit;
  let model = await getModel(id, signal);
  const info = infoOf(catalog, model.game);
  const status = html("p", { class: "status" });
  const trouble = html("div", { role: "status" });
  const progress = html("progress", { max: 1, "aria-label": "Training" });
  const rate = html("p", { class: "rate" });
  const chart = html("div");
  const results = html("div", { class: "stack" });

  function draw() {
    const learned = model.optimal_rate ?? model.curve.at(-1)?.optimal_rate;
    fill(status, describeModel(model));
    fill(rate, learned !== undefined && html("b", {}, percent(learned)), " of positions get a best move");
    chart.hidden = model.status === "ready" && model.curve.length === 0;
    rate.hidden = learned === undefined;
    progress.value = model.progress;
    progress.hidden = !isTraining(model);
    chart.classList.toggle("replayed", !isTraining(model) && !chart.querySelector("polyline"));
    fill(chart, curveChart(model.curve, isTraining(model) ? model.progress : 1, STEP_NAMES[model.game] ?? "Steps"));
  }

  async function watch() {
    while (isTraining(model) && !signal.aborted) {
      await pause(trouble.hasChildNodes() ? RETRY_MS : POLL_MS, signal);
      try {
        model = await getModel(id, signal);
        fill(trouble);
        draw();
      } catch (error) {
        fill(trouble, warning(error));
        if (!isPassing(error)) return;
      }
    }
    if (signal.aborted) return;
    savedModels.amend(id, { state: model.status === "ready" ? `${percent(model.optimal_rate ?? 0)} best` : "Failed" });
    announce(`${describeModel(model)}. ${rate.hidden ? "" : rate.textContent}`);
    if (model.status === "failed") return fill(trouble, warning(new Error(reworded(model.error ?? "It failed"))));
    fill(results, lessonCard(model, signal), playCard(visit, model));
    fill(course, training, valuesCard(model, signal));
  }

  const rules = html("p", { class: "quiet" }, capitalised(lookOf(model.game).rules(model.options)));
  const about = html("small", {}, capitalised(describeSettings(model.game, model.settings ?? {}).join(", ")));
  const training = card(trouble, rate, progress, chart, about, modelButtons(visit));
  const course = html("div", { class: "stack" }, training);
  draw();
  watch();
  return html(
    "div",
    { class: "stack lobby" },
    html("div", { class: "title" }, html("h1", {}, `${info.title} model`), rules, status),
    html("div", { class: "pair" }, course, results),
  );
}

/**
 * @param {Api.Model} model
 * @returns {boolean}
 */
function isTraining({ status }) {
  return status === "queued" || status === "running";
}

/**
 * @param {Api.Model} model
 * @returns {string}
 */
function describeModel({ status, progress, episodes }) {
  return {
    queued: "Waiting for its turn",
    running: `Training: ${Math.floor(progress * 100)}%`,
    ready: episodes ? `Learned from ${counted(episodes, "game")}` : "Ready",
    failed: "Training failed",
  }[status];
}

/**
 * @param {Page.Visit} visit
 * @returns {HTMLElement}
 */
function modelButtons({ id, signal }) {
  const token = savedModels.find(id)?.token;

  async function remove() {
    if (!token || !(await ask("Delete this model?", "Delete", html("p", {}, "Games against it go on.")))) return;
    await deleteModel(id, token);
    savedModels.forget(id);
    go("#/train", signal);
  }

  const again = html("a", { class: "button", href: "#/train" }, "Train another");
  return html("div", { class: "row" }, again, token && button("Delete model", remove, { class: "danger" }));
}

/**
 * @param {Api.Model} model
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
function lessonCard({ id, game, options, insight }, signal) {
  const opening = html("div", { class: "stack opening" });

  async function showOpening() {
    const decision = await analyse({ game, options, moves: [], model: id, candidates: EVERY_MOVE }, signal);
    const notes = notesOf({ ...decision, details: {} }, false);
    const look = lookOf(game);
    const start = look.start(options);
    const board = start.rows && look.create({ options, board: start }, () => {});
    board?.draw({ board: start, notes });
    fill(opening, html("p", {}, "How it rates each first move:"), board?.element ?? tableOf(decision, notes, look));
  }

  showOpening().catch((error) => fill(opening, warning(error)));
  const links = ["values.csv", "log.csv", "curve.svg"].map((file) =>
    html("a", { href: `v1/models/${id}/${file}`, download: `${game}-${file}` }, file),
  );
  const file = html("a", { href: `v1/models/${id}/file`, download: `${game}.model` }, "the model");
  return card(
    html("h2", {}, "What it learned"),
    insight && html("p", { class: "insight", lang: language() }, insight.text),
    opening,
    html("p", { class: "row downloads" }, html("span", {}, "Download"), file, ...links),
  );
}

/**
 * @param {Page.Visit} visit
 * @param {Api.Model} model
 * @returns {HTMLElement}
 */
function playCard(visit, { id, game, options }) {
  const side = remembered("order", select({ first: "First", second: "Second" }));
  const assist = game === "tictactoe" && remembered("assist", html("input", { type: "checkbox" }));

  function play() {
    const mine = side.value === "first" ? 0 : 1;
    /** @type {Api.Player[]} */
    const players = [{ type: "ai", model: id, assist: assist ? assist.checked : undefined }];
    players.splice(mine, 0, { type: "human" });
    return startGame(visit, { game, options, players }, [mine]);
  }

  const help = assist && field("Help it with the fork lists", assist, "Without them you face the bare network.");
  return card(form("Play this model", play, fields(field("You move", side), help)));
}

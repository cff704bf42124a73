// A model as it trains, and then what it learned and a game against it.

import { startGame } from "../access.js";
import { analyse, deleteModel, getModel, isPassing } from "../api.js";
import { infoOf, lookOf } from "../boards/index.js";
import { ask, button, field, form, select } from "../controls.js";
import { curveChart } from "../curve.js";
import { fill, html, pause } from "../dom.js";
import { announce, inWords } from "../notices.js";
import { notesOf, tableOf } from "../play/notes.js";
import { EVERY_MOVE } from "../play/thinking.js";
import { savedModels } from "../saved.js";
import { capitalised, counted, percent, sentence } from "../words.js";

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
  const [rate, chart] = [html("p", { class: "rate" }), html("div")];
  const results = html("div", { class: "stack" });

  function draw() {
    const learned = model.optimal_rate ?? model.curve.at(-1)?.optimal_rate;
    fill(status, describeModel(model));
    fill(rate, learned !== undefined && html("b", {}, percent(learned)), " of positions get a best move");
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
        fill(trouble, html("p", { class: "warning" }, inWords(error)));
        if (!isPassing(error)) return;
      }
    }
    if (signal.aborted) return;
    announce(`${describeModel(model)}. ${rate.hidden ? "" : rate.textContent}`);
    if (model.status === "ready") fill(results, lessonCard(model, signal), playCard(catalog, model));
    else fill(trouble, html("p", { class: "warning" }, sentence(model.error ?? "The training failed")));
  }

  draw();
  watch();
  const rules = html("p", { class: "quiet" }, capitalised(lookOf(model.game).rules(model.options ?? {})));
  const training = html("section", { class: "card stack" }, trouble, rate, progress, chart, modelButtons(id));
  return html(
    "div",
    { class: "stack lobby" },
    html("div", { class: "title" }, html("h1", {}, `${info.title} model`), rules, status),
    html("div", { class: "pair" }, training, results),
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
    ready: `Learned from ${counted(episodes ?? 0, "game")}`,
    failed: "Training failed",
  }[status];
}

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
function modelButtons(id) {
  const token = savedModels.find(id)?.token;

  async function remove() {
    if (!token || !(await ask("Delete this model?", "Delete", html("p", {}, "Games against it go on.")))) return;
    await deleteModel(id, token);
    savedModels.forget(id);
    location.hash = "#/train";
  }

  const again = html("a", { class: "button", href: "#/train" }, "Train another");
  return html("div", { class: "row" }, again, token && button("Delete model", remove, { class: "danger" }));
}

/**
 * @param {Api.Model} model
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
function lessonCard({ id, game, options = {}, insight }, signal) {
  const opening = html("div", { class: "stack opening" });

  async function showOpening() {
    const decision = await analyse({ game, options, moves: [], model: id, candidates: EVERY_MOVE }, signal);
    const notes = notesOf({ ...decision, details: {} }, false);
    const look = lookOf(game);
    const start = look.replay(options, []);
    const board = start.rows && look.create(options, () => {});
    board?.draw({ board: start, notes });
    fill(opening, html("p", {}, "How it rates each first move:"), board?.element ?? tableOf(decision, notes));
  }

  showOpening().catch((error) => fill(opening, html("p", { class: "warning" }, inWords(error))));
  const links = ["values.csv", "log.csv", "curve.svg"].map((file) =>
    html("a", { href: `v1/models/${id}/${file}`, download: `${game}-${file}` }, file),
  );
  return html(
    "section",
    { class: "card stack" },
    html("h2", {}, "What it learned"),
    insight && html("p", { class: "insight" }, insight.text),
    opening,
    html("p", { class: "row downloads" }, html("span", {}, "Download"), ...links),
  );
}

/**
 * @param {Api.Catalog} catalog
 * @param {Api.Model} model
 * @returns {HTMLElement}
 */
function playCard(catalog, { id, game, options }) {
  const side = select([
    ["0", "First"],
    ["1", "Second"],
  ]);
  const assist = game === "tictactoe" && html("input", { type: "checkbox" });

  function play() {
    const mine = side.value === "0" ? 0 : 1;
    /** @type {Api.Player[]} */
    const players = [{ type: "ai", model: id, assist: assist ? assist.checked : undefined }];
    players.splice(mine, 0, { type: "human" });
    return startGame(catalog, { game, options, players }, [mine]);
  }

  const help = assist && field("Help it with the fork lists", assist, "Without them you face the bare network.");
  const fields = html("div", { class: "fields" }, field("You move", side), help);
  return html("section", { class: "card" }, form("Play this model", play, fields));
}

// A model as it trains, and then what it learned and a game against it.

import { startGame } from "../access.js";
import { analyse, deleteModel, getModel } from "../api.js";
import { lookOf } from "../boards/index.js";
import { curveChart } from "../charts/curve.js";
import { valuesCard } from "../charts/values.js";
import { button, card, field, fields, remembered } from "../controls.js";
import { ask } from "../dialog.js";
import { fill, go, html, pause } from "../dom.js";
import { form } from "../form.js";
import { orderMenu } from "../forms/seating.js";
import { language } from "../language.js";
import { downloadLinks } from "../links.js";
import { t, term } from "../messages.js";
import { describeSettings } from "../models.js";
import { announce, failure, warning } from "../notices.js";
import { EVERY_MOVE, notesOf, tableOf } from "../play/notes.js";
import { isPassing } from "../problems.js";
import { reworded } from "../refusals.js";
import { savedModels } from "../saved.js";
import { capitalised, percent } from "../words.js";

const POLL_MS = 250;
const RETRY_MS = 2000;

/**
 * @param {Page.Visit} visit
 * @returns {Promise<HTMLElement>}
 */
export async function view(visit) {
  const { id, signal } = visit;
  let model = await getModel(id, signal);
  const status = html("p", { class: "status" });
  const trouble = html("div", { role: "status" });
  const progress = html("progress", { max: 1, "aria-label": t("model.training") });
  const rate = html("p", { class: "rate" });
  const chart = html("div");
  const results = html("div", { class: "stack" });

  function draw() {
    const learned = model.optimal_rate ?? model.curve.at(-1)?.optimal_rate;
    fill(status, describeModel(model));
    fill(rate, learned !== undefined && html("b", {}, percent(learned)), " ", t("model.rate"));
    chart.hidden = model.imported;
    rate.hidden = learned === undefined;
    progress.value = model.progress;
    progress.hidden = !isTraining(model);
    chart.classList.toggle("replayed", !isTraining(model) && !chart.querySelector("polyline"));
    fill(chart, curveChart(model.curve, isTraining(model) ? model.progress : 1, term("curve.steps", model.game, "")));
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
    savedModels.amend(id, { rate: model.status === "ready" ? model.optimal_rate : null });
    announce(`${describeModel(model)}. ${rate.hidden ? "" : rate.textContent}`);
    if (model.error) return fill(trouble, html("p", { class: "warning" }, ...reworded(model.error, t("model.failed"))));
    fill(results, lessonCard(model, signal), playCard(visit, model));
    fill(course, training, valuesCard(model, signal));
  }

  const rules = html("p", { class: "quiet" }, capitalised(lookOf(model.game).rules(model.options)));
  const about = html("small", {}, capitalised(describeSettings(model.settings ?? {})));
  const training = card(trouble, rate, progress, chart, about, modelButtons(visit));
  const course = html("div", { class: "stack" }, training);
  draw();
  watch();
  return html(
    "div",
    { class: "stack lobby" },
    html(
      "div",
      { class: "title" },
      html("h1", {}, t("model.heading", { game: term("game", model.game) })),
      rules,
      status,
    ),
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
    queued: t("model.queued"),
    running: t("model.running", { percent: Math.floor(progress * 100) }),
    ready: episodes ? t("model.learned", { count: episodes }) : t("model.ready"),
    failed: t("model.failed"),
  }[status];
}

/**
 * @param {Page.Visit} visit
 * @returns {HTMLElement}
 */
function modelButtons({ id, signal }) {
  const token = savedModels.find(id)?.token;

  async function remove() {
    if (!token || !(await ask(t("ask.deleteModel"), t("delete"), html("p", {}, t("ask.deleteModel.help"))))) return;
    await deleteModel(id, token);
    savedModels.forget(id);
    go("#/train", signal);
  }

  const again = html("a", { class: "button", href: "#/train" }, t("model.another"));
  return html("div", { class: "row" }, again, token && button(t("model.delete"), remove, { class: "danger" }));
}

/**
 * @param {Api.Model} model
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
function lessonCard({ id, game, options, insight, imported }, signal) {
  const opening = html("div", { class: "stack opening" });

  async function showOpening() {
    const decision = await analyse({ game, options, moves: [], model: id, candidates: EVERY_MOVE }, signal);
    const notes = notesOf({ ...decision, details: {} }, false);
    const look = lookOf(game);
    const start = look.start(options);
    const board = start.rows && look.create({ options, board: start }, () => {});
    board?.draw({ board: start, notes });
    const meaning = decision.agent === "learned" && html("small", {}, t("values.meaning"));
    fill(opening, html("p", {}, t("model.firstMoves")), board?.element ?? tableOf(decision, notes, look), meaning);
  }

  /** @type {() => Promise<void>} */
  const load = () => showOpening().catch((error) => fill(opening, failure(error, load)));
  load();
  // An imported model comes without the games that it learned from.
  const names = imported ? ["values.csv"] : ["values.csv", "log.csv", "curve.svg"];
  const files = names.map((name) => ({ label: name, path: `v1/models/${id}/${name}`, name: `${game}-${name}` }));
  const whole = { label: t("download.model"), path: `v1/models/${id}/file`, name: `${game}.model` };
  return card(
    html("h2", {}, t("model.lesson")),
    insight && html("p", { class: "insight", lang: language() }, insight.text),
    opening,
    downloadLinks([whole, ...files], savedModels.find(id)?.token),
  );
}

/**
 * @param {Page.Visit} visit
 * @param {Api.Model} model
 * @returns {HTMLElement}
 */
function playCard(visit, { id, game, options }) {
  const side = orderMenu();
  const assist = game === "tictactoe" && remembered("assist", html("input", { type: "checkbox" }));

  function play() {
    const mine = side.value === "first" ? 0 : 1;
    /** @type {Api.Player[]} */
    const players = [{ type: "ai", model: id, assist: assist ? assist.checked : undefined }];
    players.splice(mine, 0, { type: "human" });
    return startGame({ game, options, players }, [mine], visit.signal);
  }

  const help = assist && field(t("model.assist"), assist, t("model.assist.help"));
  return card(form(t("model.play"), play, fields(field(t("order"), side), help)));
}

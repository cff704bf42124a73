// The best lines of a position, as they deepen.

import { deepen } from "../api.js";
import { letter } from "../boards/cells.js";
import { lookOf } from "../boards/index.js";
import { button, field, fields, folded, menuOf, remembered, select } from "../controls.js";
import { fill, html, rounds } from "../dom.js";
import { weightFields } from "../forms/weights.js";
import { quoted } from "../language.js";
import { listed, t } from "../messages.js";
import { announce, failure, warning } from "../notices.js";
import { otherSeat } from "../play/seats.js";
import { hasCode } from "../problems.js";
import { scored } from "../words.js";
import { describeOutlook } from "./outlook.js";
import { positionOf, requestOf } from "./positions.js";

/** @type {(rank: number) => string} lines go by letters on the board, where numbers are the moves' */
export const rankLetter = (rank) => letter(rank).toUpperCase();

/**
 * @typedef {object} Watcher
 * @property {(analysis: Api.Analysis) => void} found
 * @property {(isOver: boolean) => void} refused the game is over, or else the position is not a legal one
 * @property {(move: string) => void} play
 */

/**
 * @param {Page.Visit} visit
 * @param {Api.GameInfo} info
 * @param {Watcher} watcher
 * @returns {{element: HTMLElement, analyse: (study: Page.Study) => void}}
 */
export function linesPanel({ catalog, signal: leaving }, info, watcher) {
  const look = lookOf(info.name);
  const agents = info.agents.filter(({ name }) => name !== "random");
  const strongest = agents.find(({ name }) => name === "perfect")?.name ?? info.default_agent;
  const times = [1, 3, 10, 60].filter((seconds) => seconds * 1000 <= catalog.limits.max_time_ms);
  const count = remembered("analysis.lines", select({ 1: "1", 3: "3", 5: "5", 10: "10" }, "3"));
  const time = remembered(
    "analysis.time",
    select(Object.fromEntries(times.map((s) => [s * 1000, t("seconds", { seconds: s })])), "3000"),
  );
  const agent = remembered(`analysis.${info.name}.agent`, menuOf("agent", agents, strongest));
  const weights = weightFields("analysis");
  const timeField = field(t("lines.time"), time);
  const settings = folded(
    t("lines.settings"),
    fields(field(t("seenBy"), agent), field(t("lines.count"), count), timeField),
    weights.element,
  );
  const progress = html("small");
  const lines = html("ol", { class: "lines-found", "aria-label": t("lines.label") });
  const verdict = html("div");
  const heading = html("div", { class: "row spread" }, html("h2", {}, t("lines")), progress);
  const element = html("section", { class: "card stack" }, heading, lines, verdict, settings);
  const nextRound = rounds(leaving);
  /** @type {Page.Study} */
  let study;

  /**
   * Updates the buttons in place, so that a deeper result does not swallow a click or take the focus away.
   * @param {Api.Analysis} analysis
   */
  function show({ candidates, stats, text }) {
    const { side } = positionOf(study);
    while (lines.children.length > candidates.length) lines.lastElementChild?.remove();
    while (lines.children.length < candidates.length) {
      const control = button("", () => watcher.play(control.value));
      lines.append(html("li", {}, control));
    }
    for (const [rank, control] of [...lines.querySelectorAll("button")].entries()) {
      const { move, score, evaluation, line = [move] } = /** @type {Api.Spec["Candidate"]} */ (candidates[rank]);
      const outlook = evaluation && describeOutlook(evaluation, look.side(side), look.side(otherSeat(side)));
      const rest = html("small", {}, line.slice(1).map(look.named).join(", "));
      control.value = move;
      fill(
        control,
        html("i", {}, rankLetter(rank)),
        html("b", {}, look.named(move)),
        html("span", {}, outlook || t("lines.score", { score: scored(score) })),
        rest,
      );
    }
    fill(
      progress,
      listed([stats.depth && t("lines.depth", { depth: stats.depth }), stats.shortened && t("lines.shortened")]),
    );
    fill(verdict, quoted(text, look));
  }

  async function run() {
    const signal = nextRound();
    const { timed, weights: weighted } = agents.find(({ name }) => name === agent.value) ?? {};
    timeField.hidden = !timed;
    weights.element.hidden = !weighted;
    const mind = {
      agent: agent.value,
      time_ms: timed ? Number(time.value) : undefined,
      weights: weights.element.hidden ? undefined : weights.read(),
      multipv: Number(count.value),
      candidates: Number(count.value),
    };
    element.ariaBusy = "true";
    fill(lines);
    fill(verdict);
    fill(progress, t("status.thinking"));
    try {
      for await (const analysis of deepen({ ...requestOf(study), ...mind }, signal)) {
        show(analysis);
        watcher.found(analysis);
      }
      announce(`${t("lines.best", { move: lines.querySelector("b")?.textContent })} ${verdict.textContent}`);
    } catch (error) {
      if (signal.aborted) return;
      fill(progress);
      const isOver = hasCode(error, "game_over");
      const isRefused = hasCode(error, "illegal_move", "forbidden_move", "invalid_request");
      fill(verdict, isOver ? html("p", {}, t("lines.over")) : isRefused ? warning(error) : failure(error, run));
      if (hasCode(error, "game_over", "illegal_move", "forbidden_move")) watcher.refused(isOver);
    }
    element.ariaBusy = "false";
  }

  settings.addEventListener("input", run);
  return {
    element,
    analyse(next) {
      study = next;
      run();
    },
  };
}

// Changes what the analysis board starts from: its game, its rules, or a pasted position.

import { drawableGames, lookOf } from "../boards/index.js";
import { button, field, folded, menuOf } from "../controls.js";
import { ask } from "../dialog.js";
import { go, html } from "../dom.js";
import { form } from "../form.js";
import { fits, optionFields } from "../forms/options.js";
import { t } from "../messages.js";
import { addressOf, studyOptions } from "./address.js";
import { readPasted } from "./paste.js";
import { isSetUp } from "./positions.js";
import { sizeOf, withLine } from "./tree.js";
import { carriedOver } from "./work.js";

/**
 * @param {string} question
 * @param {{moves: number, setUp?: boolean}} loss how many moves would be lost, and whether any of the set-up
 * @returns {Promise<boolean>} whether the user agrees. Nothing is asked if nothing would be lost.
 */
export async function mayLose(question, { moves, setUp }) {
  const losses = [moves > 0 && t("analysis.lose", { count: moves }), setUp && t("analysis.lose.setUp")].filter(Boolean);
  return losses.length === 0 || ask(question, t("analysis.lose.yes"), html("p", {}, losses.join(" ")));
}

/** @type {(work: Page.Work) => {moves: number, setUp: boolean}} */
const allOf = (work) => ({ moves: sizeOf(work.tree), setUp: isSetUp(work) });

/**
 * @param {Page.Visit} visit
 * @param {Api.GameInfo} info
 * @param {() => Page.Work} current
 * @param {(work: Page.Work, path?: string[]) => void} change
 * @returns {HTMLElement}
 */
export function editorPanel(visit, info, current, change) {
  const known = studyOptions(info);
  const game = menuOf("game", drawableGames(visit.catalog), info.name);
  const options = optionFields(known);
  options.show(current().options);
  const text = html("textarea", { rows: 2, required: true, spellcheck: "false" });

  async function clear() {
    const work = current();
    if (!(await mayLose(t("analysis.clear.ask"), allOf(work)))) return;
    change({ ...work, start: { board: lookOf(info.name).start(work.options), side: 0 }, tree: [] });
  }

  async function changeRules() {
    const rules = options.read();
    const wrong = known.find((option) => !fits(option, rules[option.name]));
    const control = wrong && options.element.querySelector(`[name="${wrong.name}"]`);
    if (control instanceof HTMLInputElement) {
      const range = { least: wrong?.minimum, most: wrong?.maximum };
      control.setCustomValidity(t(range.most ? "refusal.range" : "refusal.atLeast", range));
      control.reportValidity();
      return control.addEventListener("input", () => control.setCustomValidity(""), { once: true });
    }
    const { work, lost } = carriedOver(current(), rules);
    if (await mayLose(t("analysis.rules.ask"), lost)) change(work);
    else options.show(current().options);
  }

  async function paste() {
    const study = await readPasted(text.value, current(), visit);
    if (study.game !== info.name) return go(addressOf(study), visit.signal);
    if (!(await mayLose(t("analysis.paste.ask"), allOf(current())))) return;
    const { moves, ...start } = study;
    options.show(study.options);
    change({ ...start, tree: withLine([], moves) }, moves);
    window.scrollTo(0, 0);
  }

  game.addEventListener("change", () => go(`#/analysis?game=${game.value}`, visit.signal));
  options.element.addEventListener("change", changeRules);
  const element = folded(
    t("analysis.editor"),
    field(t("game"), game),
    known.length > 0 && options.element,
    html("div", {}, button(t("analysis.clear"), clear)),
    form(t("paste.submit"), paste, field(t("paste"), text, t("paste.help"))),
  );
  element.className = "card";
  return element;
}

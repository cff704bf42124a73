// The form that starts a game. Its defaults work as they are, and everything but the opponent is folded away.

import { startGame } from "../access.js";
import { drawableGames, lookOf } from "../boards/index.js";
import { field, folded, remembered } from "../controls.js";
import { fill, html } from "../dom.js";
import { form } from "../form.js";
import { listed, t } from "../messages.js";
import { gamePicker } from "./game-picker.js";
import { optionFields } from "./options.js";
import { seatingFields } from "./seating.js";
import { termFields } from "./terms.js";

/**
 * @param {Page.Visit} visit
 * @returns {HTMLElement}
 */
export function newGameForm(visit) {
  const slot = html("div");
  /** @type {() => Promise<void>} */
  let start;
  const picker = gamePicker("game", drawableGames(visit.catalog), (info) => {
    const settings = gameSettings(visit, info);
    start = settings.start;
    fill(slot, settings.element);
  });
  return form(t("start"), () => start(), picker, slot);
}

/**
 * @param {Page.Visit} visit
 * @param {Api.GameInfo} info
 * @returns {{element: HTMLElement, start: () => Promise<void>}}
 */
function gameSettings(visit, info) {
  const seating = seatingFields(visit.catalog, info);
  const options = optionFields(info.options, info.name);
  const terms = termFields();
  const balanced = remembered("balanced", html("input", { type: "checkbox", name: "balanced" }));
  const balancedField = field(t("balanced"), balanced, t("balanced.help"));
  const rulesInShort = html("small");
  const termsInShort = html("small");
  const rules = folded(html("span", {}, t("form.rules"), " ", rulesInShort), options.element);
  const minds = folded(t("form.minds"), seating.minds);
  const more = folded(html("span", {}, t("form.terms"), " ", termsInShort), terms.element, seating.names);
  const element = html("div", { class: "card stack settings" }, seating.element, rules, minds, more);
  if (info.name === "gomoku") options.element.append(balancedField);

  const isBalanced = () => info.name === "gomoku" && !balancedField.hidden && balanced.checked;

  // Each folded section shows a summary, because its values may have been set some games ago.
  function draw() {
    const chosen = options.read();
    const { clock, allow } = terms.read();
    const limits = [clock && t("terms.timed"), !allow.hints && t("terms.noHints"), !allow.undo && t("terms.noUndo")];
    balancedField.hidden = (chosen.opening ?? "none") !== "none";
    fill(rulesInShort, listed([lookOf(info.name).rules(chosen), isBalanced() && t("balanced").toLowerCase()]));
    fill(termsInShort, listed(limits));
    rules.hidden = info.options.length === 0;
    minds.hidden = !seating.minds.hasChildNodes();
  }

  function start() {
    const { players, seats } = seating.read();
    const request = { game: info.name, options: options.read(), players, ...terms.read() };
    return startGame({ ...request, balanced: isBalanced() || undefined }, seats, visit.signal);
  }

  element.addEventListener("input", draw);
  draw();
  return { element, start };
}

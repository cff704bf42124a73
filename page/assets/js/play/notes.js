// Turns a decision into notes for the board, and into a table that says the same.

import { html } from "../dom.js";
import { listed, t } from "../messages.js";
import { scored } from "../words.js";

const LISTS = /** @type {const} */ (["forks", "attacking", "fork_risk", "unacceptable"]);

/** Enough for every cell of a board, and every take that a Nim model can know. */
export const EVERY_MOVE = 1024;

/** The highest line weight: a cell next to four stones completes five. */
const TOP_WEIGHT = 4;

/**
 * @param {Api.Decision} decision
 * @param {boolean} ranked label cells by rank, where they are too small for a score
 * @returns {Map<string, Page.Note>}
 */
export function notesOf({ candidates, details }, ranked) {
  // Learned values run from -1 to 1. On other scales a proven win dwarfs the rest, so cells are shaded by rank.
  const bounded = !ranked && candidates.every(({ score }) => Math.abs(score) <= 1);
  /** @type {Map<string, Page.Note>} */
  const notes = new Map();
  candidates.forEach(({ move, score, own, opponent }, index) => {
    const lists = LISTS.filter((list) => details[list]?.includes(move));
    if (own === undefined || opponent === undefined) {
      const heat = bounded ? (score + 1) / 2 : 1 - index / candidates.length;
      const rank = t("notes.rank", { rank: index + 1, score: scored(score) });
      const spoken = listed([rank, ...lists.map((list) => t(`list.${list}.means`))]);
      notes.set(move, { label: ranked ? String(index + 1) : scored(score), heat, lists, spoken });
    } else if (own + opponent > 0) {
      const weight = Math.max(own, opponent);
      const spoken = t("notes.weights", { own, opponent });
      notes.set(move, { label: String(weight), heat: Math.min(weight / TOP_WEIGHT, 1), lists, spoken });
    }
  });
  return notes;
}

/**
 * The legend for the badges, with the moves in each list.
 * @param {Api.Decision} decision
 * @returns {HTMLElement | false}
 */
export function listsOf({ details }) {
  const items = LISTS.flatMap((list) => {
    const moves = details[list];
    const badge = html("i", { class: `badge ${list}`, "aria-hidden": "true" });
    const about = t("list.entry", { meaning: t(`list.${list}.means`), moves: moves?.join(", ") || t("list.none") });
    const text = html("span", {}, html("b", {}, t(`list.${list}`)), about);
    return moves ? [html("li", {}, badge, text)] : [];
  });
  return items.length > 0 && html("ul", { class: "lists" }, ...items);
}

/**
 * @param {Api.Decision} decision
 * @param {Map<string, Page.Note>} notes
 * @param {Page.Look} look
 * @returns {HTMLElement}
 */
export function tableOf({ candidates }, notes, look) {
  const weighted = candidates[0]?.own !== undefined;
  const headings = [t("notes.move"), ...(weighted ? [t("notes.own"), t("notes.opponent")] : [t("notes.score")])];
  const rows = candidates.flatMap(({ move, score, own, opponent }) => {
    const note = notes.get(move);
    if (!note) return [];
    const values = weighted ? [String(own), String(opponent)] : [scored(score)];
    const row = html(
      "tr",
      {},
      html("th", { scope: "row" }, look.named(move)),
      ...values.map((value) => html("td", {}, value)),
    );
    row.style.setProperty("--heat", String(note.heat));
    return [row];
  });
  const head = html("thead", {}, html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text))));
  const table = html("table", { class: "candidates" }, head, html("tbody", {}, ...rows));
  return html("div", { class: "scroll", tabindex: 0, role: "region", "aria-label": t("notes.table") }, table);
}

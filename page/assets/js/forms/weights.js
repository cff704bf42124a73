// The table by which gomoku's `weights` agent values a cell.

import { button, numberIn, remembered, setValue } from "../controls.js";
import { html } from "../dom.js";
import { t } from "../messages.js";

const ROWS = /** @type {const} */ ([
  { name: "own", usual: [1, 3, 5, 7, 9] },
  { name: "opponent", usual: [0, 2, 4, 6, 8] },
]);

/**
 * @param {string} key under which the numbers are remembered
 * @returns {Page.Fields<Api.Spec["Weights"]>}
 */
export function weightFields(key) {
  const rows = ROWS.map(({ name, usual }) => {
    const label = t(`weights.${name}`);
    const inputs = usual.map((value, stones) => {
      const about = { "aria-label": t("weights.beside", { label, stones }), value };
      return remembered(`${key}.${name}${stones}`, html("input", { type: "number", step: "any", ...about }));
    });
    return { label, usual, inputs };
  });

  function reset() {
    for (const { inputs, usual } of rows) inputs.forEach((input, stones) => setValue(input, usual[stones] ?? 0));
  }

  const counts = ROWS[0].usual.map((_, stones) => html("small", { "aria-hidden": "true" }, String(stones)));
  const element = html(
    "div",
    { class: "weights", role: "group", "aria-label": t("weights") },
    html("small", {}, t("weights.help")),
    ...counts,
    ...rows.flatMap(({ label, inputs }) => [html("b", {}, label), ...inputs]),
    button(t("weights.reset"), reset),
  );

  function read() {
    const [own = [], opponent = []] = rows.map(({ inputs }) => inputs.map((input) => numberIn(input) ?? 0));
    return { own, opponent };
  }

  return { element, read };
}

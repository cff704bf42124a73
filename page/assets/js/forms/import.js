// The form that turns a record into a game.

import { own } from "../access.js";
import { importGame } from "../api.js";
import { infoOf } from "../boards/index.js";
import { field, fields, folded, numberIn, select } from "../controls.js";
import { go, html } from "../dom.js";
import { form } from "../form.js";
import { t, term } from "../messages.js";

/**
 * @param {string} name
 * @param {string[]} values
 * @returns {HTMLSelectElement}
 */
function optional(name, values) {
  const labels = Object.fromEntries(values.map((value) => [value, term(name, value, value.toUpperCase())]));
  return select({ "": t("import.asFile"), ...labels }, "", name);
}

/**
 * @param {Page.Visit} visit
 * @returns {HTMLElement}
 */
export function importForm({ catalog, signal }) {
  const gomoku = infoOf(catalog, "gomoku");
  const sizes = gomoku.options.find(({ name }) => name === "size");
  const rules = gomoku.options.find(({ name }) => name === "rule");
  const file = html("input", { type: "file" });
  const text = html("textarea", { rows: 2, placeholder: "h8 i9 h9 …", spellcheck: "false" });
  const size = html("input", { type: "number", name: "size", min: sizes?.minimum, max: sizes?.maximum });
  const rule = optional("rule", rules?.values ?? []);
  const format = optional("format", gomoku.record_formats);
  const origin = optional("origin", ["bottom-left", "top-left"]);
  const place = html("input", { type: "number", name: "index", min: 1 });
  // Either the file or the text is sent, so filling in one clears the other.
  file.addEventListener("change", () => (text.value = ""));
  text.addEventListener("input", () => (file.value = ""));

  async function send() {
    // The file goes as bytes, for the server to work out its encoding.
    const record = file.files?.[0] ?? (text.value.trim() && new Blob([text.value]));
    if (!record) throw new Error(t("import.nothing"));
    const index = place.value ? place.valueAsNumber - 1 : undefined;
    const hints = { size: numberIn(size), rule: rule.value, format: format.value, origin: origin.value, index };
    const game = await importGame(record, hints);
    own(game, [0, 1]);
    go(`#/game/${game.id}/review`, signal);
  }

  const hints = fields(
    field(t("import.size"), size),
    field(t("import.rule"), rule),
    field(t("import.format"), format),
    field(t("import.origin"), origin),
    field(t("import.index"), place),
  );
  return form(
    t("import.submit"),
    send,
    field(t("import.file"), file, t("import.file.help")),
    field(t("import.text"), text),
    folded(t("import.hints"), hints),
  );
}

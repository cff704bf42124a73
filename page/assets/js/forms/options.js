// A game's options, as the catalog lists them.

import { field, fields, numberIn, remembered, select, showValue } from "../controls.js";
import { fill, html } from "../dom.js";
import { t, term } from "../messages.js";
import { plainText } from "../words.js";

const RENJU = { rule: "renju", size: 15, passes: true };
/**
 * The other options that an opening needs.
 * @type {Record<string, Record<string, string | number | boolean>>}
 */
const OPENING_NEEDS = { taraguchi10: RENJU, soosyrv8: RENJU };

/**
 * @param {Api.OptionInfo[]} options
 * @param {string} [key] under which the choices are remembered
 * @returns {Page.Fields<Api.Options> & {show: (values: Api.Options) => void}}
 */
export function optionFields(options, key) {
  const parts = options.map((option) => {
    const { control, read } = optionControl(option);
    control.name = option.name;
    if (key) remembered(`${key}.${option.name}`, control);
    return { option, control, read, chosen: read(), help: html("span") };
  });
  const element = fields(
    ...parts.map(({ option, control, help }) => field(term("option", option.name), control, help)),
  );
  const opening = parts.find(({ option }) => option.name === "opening")?.control;

  /** An opening holds the options that it needs. What the user chose for them comes back when it lets go. */
  function draw() {
    for (const part of parts) {
      const { option, control, read, help } = part;
      const needed = OPENING_NEEDS[opening?.value ?? ""]?.[option.name];
      if (!control.disabled) part.chosen = read();
      if (needed || control.disabled) showValue(control, needed ?? part.chosen);
      control.disabled = needed !== undefined;
      const about = term(`${option.name}.about`, control.value, term("option.about", option.name, option.description));
      fill(help, control.disabled ? t("option.fixed") : about);
    }
  }

  /** @param {Api.Options} values */
  function show(values) {
    for (const { option, control } of parts) showValue(control, values[option.name] ?? null);
    draw();
  }

  element.addEventListener("input", draw);
  draw();
  return { element, show, read: () => Object.fromEntries(parts.map(({ option, read }) => [option.name, read()])) };
}

/**
 * @param {Api.OptionInfo} option
 * @returns {{control: HTMLInputElement | HTMLSelectElement, read: () => Api.OptionValue}}
 */
function optionControl({ name, type, default: usual, values = [], minimum, maximum, nullable }) {
  switch (type) {
    case "boolean": {
      const control = html("input", { type: "checkbox", checked: usual === true });
      return { control, read: () => control.checked };
    }
    case "string": {
      const labels = values.map((value) => [value, term(name, value)]);
      const control = select(Object.fromEntries(labels), String(usual));
      return { control, read: () => control.value };
    }
    case "integer": {
      const value = String(usual ?? "");
      const control = html("input", { type: "number", min: minimum, max: maximum, required: !nullable, value });
      return { control, read: () => numberIn(control) ?? null };
    }
    case "integer_list": {
      const pattern = "[\\s,;，；、]*[\\d０-９][\\d０-９\\s,;，；、]*";
      const title = t("option.list");
      const control = html("input", { required: true, pattern, title, value: [usual].flat().join(", ") });
      return { control, read: () => plainText(control.value).match(/\d+/g)?.map(Number) ?? [] };
    }
  }
}

/**
 * Whether a value is of the option's type and within its range, so that a board can be drawn from it.
 * @param {Api.OptionInfo} option
 * @param {unknown} value
 * @returns {boolean}
 */
export function fits({ type, values = [], minimum = 0, maximum = Infinity, max_items: most = 1, nullable }, value) {
  /** @type {(number: unknown) => boolean} */
  const inRange = (number) => Number.isInteger(number) && Number(number) >= minimum && Number(number) <= maximum;
  if (value === null) return Boolean(nullable);
  if (type === "boolean") return typeof value === "boolean";
  if (type === "string") return values.includes(String(value));
  if (type === "integer") return inRange(value);
  return Array.isArray(value) && value.length > 0 && value.length <= most && value.every(inRange);
}

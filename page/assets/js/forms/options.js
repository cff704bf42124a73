// A game's options, as the catalog lists them.

import { OPENING_NAMES } from "../boards/gomoku.js";
import { field, fields, numberIn, remembered, select, setValue } from "../controls.js";
import { fill, html } from "../dom.js";
import { reworded } from "../problems.js";
import { labelled } from "../words.js";

/**
 * The catalog describes options for programmers, so players get these words. Any other option keeps the catalog's.
 * @type {Record<string, {label?: string, help?: string | Record<string, string>}>}
 */
const WORDS = {
  size: { help: "Lines each way." },
  rule: {
    help: {
      freestyle: "Five or more in a row win.",
      standard: "Exactly five in a row win.",
      renju: "Black may not make two threes, two fours or six in a row.",
      caro: "Exactly five win, unless both ends are blocked.",
      caro6: "As caro, but six or more always win.",
    },
  },
  opening: {
    help: {
      none: "Black starts anywhere.",
      pro: "Black starts in the centre, and must play its second stone well away.",
      long_pro: "As pro, but further away still.",
      swap1: "After one stone, the other player chooses a colour.",
      swap: "One player places three stones, and the other chooses a colour.",
      swap2: "As swap, but the chooser may add two stones and hand the choice back.",
      taraguchi10: "Renju's tournament opening, with a choice of colour after each of five stones.",
      soosyrv8: "Renju: three stones, two choices of colour, and up to eight fifth stones on offer.",
    },
  },
  passes: { label: "Allow passes", help: "Two in a row draw the game." },
  heaps: { help: "The stones in each heap, such as 1, 3, 5, 7." },
  min_take: { label: "Smallest take", help: "In stones." },
  max_take: { label: "Largest take", help: "Leave it empty for no limit." },
  misere: { label: "The last move loses", help: "Otherwise it wins." },
};

const RENJU = { rule: "renju", size: 15, passes: true };
/**
 * The other options that an opening needs.
 * @type {Record<string, Record<string, string | number | boolean>>}
 */
const OPENING_NEEDS = { taraguchi10: RENJU, soosyrv8: RENJU };

/**
 * @param {Api.OptionInfo[]} options
 * @param {string} [key] under which the choices are remembered
 * @returns {Page.Fields<Api.Options>}
 */
export function optionFields(options, key) {
  const parts = options.map((option) => {
    const { control, read } = optionControl(option);
    control.name = option.name;
    if (key) remembered(`${key}.${option.name}`, control);
    return { option, control, read, help: html("span") };
  });
  const element = fields(
    ...parts.map(({ option: { name }, control, help }) => field(WORDS[name]?.label ?? labelled(name), control, help)),
  );

  function describe() {
    for (const { option, control, help } of parts) {
      const words = WORDS[option.name]?.help;
      fill(help, (typeof words === "object" ? words[control.value] : words) ?? reworded(option.description));
    }
  }

  const opening = parts.find(({ option }) => option.name === "opening")?.control;
  opening?.addEventListener("input", () => {
    for (const { option, control } of parts) {
      const needed = OPENING_NEEDS[opening.value]?.[option.name];
      if (needed) setValue(control, needed);
    }
  });
  element.addEventListener("input", describe);
  describe();
  return { element, read: () => Object.fromEntries(parts.map(({ option, read }) => [option.name, read()])) };
}

/**
 * @param {Api.OptionInfo} option
 * @returns {{control: HTMLInputElement | HTMLSelectElement, read: () => Api.OptionValue}}
 */
function optionControl({ type, default: usual, values = [], minimum, maximum, nullable }) {
  switch (type) {
    case "boolean": {
      const control = html("input", { type: "checkbox", checked: usual === true });
      return { control, read: () => control.checked };
    }
    case "string": {
      const labels = values.map((value) => [value, OPENING_NAMES[value] ?? labelled(value)]);
      const control = select(Object.fromEntries(labels), String(usual));
      return { control, read: () => control.value };
    }
    case "integer": {
      const value = String(usual ?? "");
      const control = html("input", { type: "number", min: minimum, max: maximum, required: !nullable, value });
      return { control, read: () => numberIn(control) ?? null };
    }
    case "integer_list": {
      const pattern = "[\\s,;]*\\d[\\d\\s,;]*";
      const title = "Whole numbers, such as 1, 3, 5, 7";
      const control = html("input", { required: true, pattern, title, value: [usual].flat().join(", ") });
      return { control, read: () => control.value.match(/\d+/g)?.map(Number) ?? [] };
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

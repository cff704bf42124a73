// Buttons and labelled fields.

import { html, isEnabled } from "./dom.js";
import { term } from "./messages.js";
import { attempt } from "./notices.js";
import { choices } from "./saved.js";

/** @import { Attributes, Child } from "./dom.js" */

let lastId = 0;

/** @returns {string} */
export function freshId() {
  return `control-${++lastId}`;
}

/**
 * A button that ignores clicks until its action has ended.
 * @param {string} label
 * @param {() => unknown} action
 * @param {Attributes} [attributes]
 * @returns {HTMLButtonElement}
 */
export function button(label, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  let acting = false;
  element.addEventListener("click", async () => {
    if (acting || !isEnabled(element)) return;
    acting = true;
    await attempt(action);
    acting = false;
  });
  return element;
}

/**
 * @param {string} label
 * @param {HTMLElement} control any `name` must be the API's field name, so that an error can be shown beside it
 * @param {Child} [help]
 * @returns {HTMLElement}
 */
export function field(label, control, help) {
  control.id = freshId();
  const note = help && html("small", { id: freshId() }, help);
  if (note) control.setAttribute("aria-describedby", note.id);
  const kind = control.getAttribute("type") === "checkbox" ? "field tick" : "field";
  return html("div", { class: kind }, html("label", { for: control.id }, label), control, note);
}

/** @type {(...children: Child[]) => HTMLElement} */
export const fields = (...children) => html("div", { class: "fields" }, ...children);

/** @type {(...children: Child[]) => HTMLElement} */
export const actionRow = (...children) => html("div", { class: "row actions" }, ...children);

/** @type {(...children: Child[]) => HTMLElement} */
export const card = (...children) => html("section", { class: "card stack" }, ...children);

/**
 * @param {Record<string, string>} labels by value
 * @param {string} [chosen]
 * @param {string} [name]
 * @returns {HTMLSelectElement}
 */
export function select(labels, chosen, name) {
  const options = Object.entries(labels).map(([value, label]) =>
    html("option", { value, selected: value === chosen }, label),
  );
  return html("select", { name }, ...options);
}

/**
 * A menu of the API's names, in the page's words.
 * @param {string} kind such as `agent`
 * @param {{name: string}[]} entries
 * @param {string} [chosen]
 * @returns {HTMLSelectElement}
 */
export function menuOf(kind, entries, chosen) {
  return select(Object.fromEntries(entries.map(({ name }) => [name, term(kind, name)])), chosen, kind);
}

/**
 * Restores the value that the user last gave a control with this key, and saves each new value.
 * @template {HTMLInputElement | HTMLSelectElement} Control
 * @param {string} key
 * @param {Control} control
 * @param {import("./saved.js").Values} [place]
 * @returns {Control}
 */
export function remembered(key, control, place = choices) {
  const tick = control instanceof HTMLInputElement && control.type === "checkbox" ? control : undefined;
  const kept = place.get(key);
  const offered = !(control instanceof HTMLSelectElement) || [...control.options].some(({ value }) => value === kept);
  if (kept !== undefined && offered) {
    if (tick) tick.checked = kept === "true";
    else control.value = kept;
  }
  control.addEventListener("input", () => place.set(key, tick ? String(tick.checked) : control.value));
  return control;
}

/**
 * @param {HTMLInputElement | HTMLSelectElement} control
 * @param {Api.OptionValue} value
 */
export function showValue(control, value) {
  if (typeof value === "boolean" && control instanceof HTMLInputElement) control.checked = value;
  else control.value = [value].flat().join(", ");
}

/**
 * Sets a control's value and fires `input`, as if the user had changed it.
 * @param {HTMLInputElement | HTMLSelectElement} control
 * @param {string | number | boolean} value
 */
export function setValue(control, value) {
  showValue(control, value);
  control.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * @param {HTMLInputElement} input
 * @returns {number | undefined} nothing for an empty box, which leaves the choice to the server
 */
export function numberIn(input) {
  return input.value === "" ? undefined : Number(input.value);
}

/**
 * A section that stays folded until it is wanted.
 * @param {Child} summary
 * @param {...Child} children
 * @returns {HTMLDetailsElement}
 */
export function folded(summary, ...children) {
  const details = html("details", {}, html("summary", {}, summary), html("div", { class: "stack" }, ...children));
  // A browser cannot show a validation error inside a closed section, so the section opens.
  details.addEventListener("invalid", () => (details.open = true), true);
  return details;
}

// Buttons, labelled fields, forms and dialogs.

import { enable, html, isEnabled } from "./dom.js";
import { attempt } from "./notices.js";

/** @import { Attributes, Child } from "./dom.js" */

let lastId = 0;

/** @returns {string} */
function freshId() {
  return `control-${++lastId}`;
}

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {Attributes} [attributes]
 * @returns {HTMLButtonElement}
 */
export function button(label, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", () => isEnabled(element) && attempt(action));
  return element;
}

/**
 * @param {string} label
 * @param {HTMLElement} control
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

/**
 * @param {[value: string, label: string][]} choices
 * @param {string} [chosen]
 * @returns {HTMLSelectElement}
 */
export function select(choices, chosen) {
  const options = choices.map(([value, label]) => html("option", { value, selected: value === chosen }, label));
  return html("select", {}, ...options);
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
 * @param {string} summary
 * @param {...Child} children
 * @returns {HTMLDetailsElement}
 */
export function folded(summary, ...children) {
  const details = html("details", {}, html("summary", {}, summary), ...children);
  // A browser cannot point at a wrong value that is folded away.
  details.addEventListener("invalid", () => (details.open = true), true);
  return details;
}

/**
 * A form that cannot be sent twice at once.
 * @param {string} label of its button
 * @param {() => unknown} action
 * @param {...Child} children
 * @returns {HTMLFormElement}
 */
export function form(label, action, ...children) {
  const submit = html("button", { class: "primary" }, label);
  const element = html("form", { class: "stack" }, ...children, submit);
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!isEnabled(submit)) return;
    enable(submit, false);
    await attempt(action);
    enable(submit, true);
  });
  return element;
}

/**
 * Asks in a modal dialog.
 * @param {string} question
 * @param {string} yes the label of the button that agrees
 * @param {...Child} children
 * @returns {Promise<boolean>}
 */
export function ask(question, yes, ...children) {
  const heading = html("h2", { id: freshId() }, question);
  const cancel = html("button", { type: "button" }, "Cancel");
  const buttons = html("div", { class: "row" }, html("button", { class: "primary" }, yes), cancel);
  const body = html("form", { class: "stack" }, heading, ...children, buttons);
  const dialog = html("dialog", { "aria-labelledby": heading.id }, body);
  cancel.addEventListener("click", () => dialog.close());
  body.addEventListener("submit", (event) => {
    event.preventDefault();
    dialog.close("yes");
  });
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}

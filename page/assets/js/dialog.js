// Questions in a modal dialog.

import { freshId } from "./controls.js";
import { html } from "./dom.js";
import { t } from "./messages.js";

/**
 * Asks a yes-or-no question. Leaving the view counts as no, so that a yes never acts on a view that is gone.
 * @param {string} question
 * @param {string} yes the label of the button that agrees
 * @param {...import("./dom.js").Child} children
 * @returns {Promise<boolean>}
 */
export function ask(question, yes, ...children) {
  const heading = html("h2", { id: freshId() }, question);
  const cancel = html("button", { type: "button" }, t("cancel"));
  const buttons = html("div", { class: "row" }, html("button", { class: "primary" }, yes), cancel);
  const body = html("form", { class: "stack" }, heading, ...children, buttons);
  const dialog = html("dialog", { "aria-labelledby": heading.id }, body);
  const refuse = () => dialog.close();
  cancel.addEventListener("click", refuse);
  window.addEventListener("hashchange", refuse);
  body.addEventListener("submit", (event) => {
    event.preventDefault();
    dialog.close("yes");
  });
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      window.removeEventListener("hashchange", refuse);
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}

// A form that allows one submission at a time, and shows an error beside the field that it is about.

import { freshId } from "./controls.js";
import { enable, html, isEnabled } from "./dom.js";
import { clearProblem, showProblem, warning } from "./notices.js";
import { hasCode } from "./problems.js";

/** @import { Child } from "./dom.js" */

/**
 * @param {string} label the text of the submit button
 * @param {() => unknown} action
 * @param {...Child} children
 * @returns {HTMLFormElement}
 */
export function form(label, action, ...children) {
  const submit = html("button", { class: "primary" }, label);
  const element = html("form", { class: "stack" }, ...children, submit);
  element.addEventListener("input", () => clearFault(element));
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!isEnabled(submit)) return;
    enable(submit, false);
    clearProblem();
    clearFault(element);
    try {
      await action();
    } catch (error) {
      if (element.isConnected) showFault(element, error);
      else showProblem(error);
    }
    enable(submit, true);
  });
  return element;
}

/** @param {HTMLFormElement} element */
function clearFault(element) {
  element.querySelector(".fault")?.remove();
  const control = element.querySelector("[aria-invalid]");
  control?.removeAttribute("aria-invalid");
  control?.removeAttribute("aria-errormessage");
}

/**
 * @param {HTMLFormElement} element
 * @param {unknown} error
 */
function showFault(element, error) {
  const fault = warning(error);
  fault.classList.add("fault");
  fault.id = freshId();
  fault.role = "alert";
  const control = controlNamedIn(element, error);
  if (control) {
    control.ariaInvalid = "true";
    control.setAttribute("aria-errormessage", fault.id);
    // The error goes after the control's row, where there is room for a sentence.
    (control.closest(".fields") ?? control.closest(".field"))?.after(fault);
    control.closest("details")?.setAttribute("open", "");
    control.focus({ preventScroll: true });
  } else {
    element.lastElementChild?.before(fault);
  }
  fault.scrollIntoView({ block: "nearest" });
}

/**
 * @param {HTMLFormElement} element
 * @param {unknown} error
 * @returns {HTMLElement | undefined} the first control that the server's error names
 */
function controlNamedIn(element, error) {
  if (!hasCode(error, "invalid_request", "invalid_record", "not_found")) return undefined;
  for (const word of /** @type {Error} */ (error).message.match(/[a-z_]+/g) ?? []) {
    const control = element.querySelector(`.field:not([hidden]) > [name="${word}"]`);
    if (control instanceof HTMLElement) return control;
  }
  return undefined;
}

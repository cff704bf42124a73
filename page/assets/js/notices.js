// Shows errors to the user, and announces events to a screen reader.

import { fill, html } from "./dom.js";
import { hasCode, inWords } from "./problems.js";

const banner = /** @type {HTMLElement} */ (document.getElementById("problem"));
const announcer = /** @type {HTMLElement} */ (document.getElementById("announcer"));

/**
 * @param {unknown} error
 * @returns {HTMLElement} the error in words. An "unreachable" error is removed once the server answers.
 */
export function warning(error) {
  return html("p", { class: "warning", "data-unanswered": hasCode(error, "unreachable") }, inWords(error));
}

export function serverAnswered() {
  if (banner.querySelector("[data-unanswered]")) clearProblem();
  for (const outdated of document.querySelectorAll("[data-unanswered]")) outdated.remove();
}

/** @param {unknown} error */
export function showProblem(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  const dismiss = html("button", { type: "button" }, "Dismiss");
  dismiss.addEventListener("click", clearProblem);
  fill(banner, warning(error), dismiss);
}

export function clearProblem() {
  fill(banner);
}

/** @param {string} text */
export function announce(text) {
  fill(announcer, html("p", {}, text));
}

/**
 * Runs an action that the user asked for, and shows the error if it fails.
 * @param {() => unknown} action
 * @returns {Promise<void>}
 */
export async function attempt(action) {
  clearProblem();
  try {
    await action();
  } catch (error) {
    showProblem(error);
  }
}

// Tells the reader what went wrong, and a screen reader what happened.

import { fill, html } from "./dom.js";
import { sentence } from "./words.js";

const problem = /** @type {HTMLElement} */ (document.getElementById("problem"));
const announcer = /** @type {HTMLElement} */ (document.getElementById("announcer"));

/**
 * @param {unknown} error
 * @returns {string}
 */
export function inWords(error) {
  return sentence(error instanceof Error ? error.message : String(error));
}

/** @param {unknown} error */
export function showProblem(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  const dismiss = html("button", { type: "button" }, "Dismiss");
  dismiss.addEventListener("click", clearProblem);
  fill(problem, html("p", {}, inWords(error)), dismiss);
}

export function clearProblem() {
  fill(problem);
}

/** @param {string} text */
export function announce(text) {
  fill(announcer, html("p", {}, text));
}

/**
 * Does what the reader asked for, and shows why if it fails.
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

// Shows errors and news to the user, and announces events to a screen reader.

import { fill, html } from "./dom.js";
import { t } from "./messages.js";
import { hasCode } from "./problems.js";
import { inWords } from "./refusals.js";

const banner = /** @type {HTMLElement} */ (document.getElementById("problem"));
const newsList = /** @type {HTMLElement} */ (document.getElementById("news"));
const announcer = /** @type {HTMLElement} */ (document.getElementById("announcer"));

/**
 * @param {unknown} error
 * @returns {HTMLElement} the error in words. An "unreachable" error is removed once the server answers.
 */
export function warning(error) {
  return html("p", { class: "warning", "data-unanswered": hasCode(error, "unreachable") }, ...inWords(error));
}

/**
 * @param {unknown} error
 * @param {() => unknown} retry
 * @returns {HTMLElement} the error in words, and a button that tries again
 */
export function failure(error, retry) {
  const again = html("button", { type: "button" }, t("retry"));
  again.addEventListener("click", retry);
  return html("div", { class: "stack" }, warning(error), again);
}

export function serverAnswered() {
  if (banner.querySelector("[data-unanswered]")) clearProblem();
  for (const outdated of document.querySelectorAll("[data-unanswered]")) outdated.remove();
}

/** @type {(dismiss: () => void) => HTMLElement} */
function dismissButton(dismiss) {
  const element = html("button", { type: "button", class: "dismiss", "aria-label": t("dismiss") }, "×");
  element.addEventListener("click", dismiss);
  return element;
}

/** @param {unknown} error */
export function showProblem(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  fill(banner, warning(error), dismissButton(clearProblem));
}

export function clearProblem() {
  fill(banner);
}

/**
 * Shows news of a game that is not on the screen, in place of any earlier news of that game.
 * @param {string} id
 * @param {...import("./dom.js").Child} children
 */
export function showNews(id, ...children) {
  clearNews(id);
  const dismiss = dismissButton(() => clearNews(id));
  newsList.prepend(html("div", { "data-game": id }, ...children, dismiss));
}

/** @type {(id: string) => Element | null} the news of a game, until the user dismisses it or opens the game */
export const newsOf = (id) => newsList.querySelector(`[data-game="${CSS.escape(id)}"]`);

/** @param {string} id */
export function clearNews(id) {
  newsOf(id)?.remove();
}

/** @param {string} [text] without one, what was last announced is removed */
export function announce(text) {
  fill(announcer, text && html("p", {}, text));
}

/**
 * Announces the lines that an element shows.
 * @param {Element} element
 */
export function announceLines(element) {
  announce([...element.children].map((line) => line.textContent).join(" "));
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

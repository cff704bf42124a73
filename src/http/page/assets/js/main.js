// Opens the view that the address's fragment names.

import { getCatalog, isMissing, isPassing } from "./api.js";
import { button } from "./controls.js";
import { fill, html, pause } from "./dom.js";
import { clearProblem, inWords } from "./notices.js";
import { forget } from "./saved.js";
import { gameView } from "./views/game.js";
import { homeView } from "./views/home.js";
import { modelView } from "./views/model.js";
import { reviewView } from "./views/review.js";
import { trainView } from "./views/train.js";

/** @type {[RegExp, (visit: Page.Visit) => HTMLElement | Promise<HTMLElement>][]} */
const ROUTES = [
  [/^\/?$/, homeView],
  [/^\/game\/([\w-]+)$/, gameView],
  [/^\/game\/([\w-]+)\/review$/, reviewView],
  [/^\/train$/, trainView],
  [/^\/model\/([\w-]+)$/, modelView],
];
const RETRY_MS = 3000;

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
/** @type {Api.Catalog | undefined} */
let catalog;
let visit = new AbortController();

/**
 * @param {AbortSignal} signal
 * @returns {Promise<HTMLElement>}
 */
async function load(signal) {
  const [path = "", search] = location.hash.slice(1).split("?");
  const route = ROUTES.find(([pattern]) => pattern.test(path));
  if (!route) throw new Error("There is no such page. Check that the link is complete.");
  const [pattern, view] = route;
  catalog ??= await getCatalog();
  const id = pattern.exec(path)?.[1] ?? "";
  try {
    return await view({ catalog, id, query: new URLSearchParams(search), signal });
  } catch (error) {
    if (isMissing(error)) forget(id);
    throw error;
  }
}

/**
 * @param {unknown} error
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
function failureView(error, signal) {
  if (isPassing(error)) pause(RETRY_MS, signal).then(() => (signal.aborted ? undefined : open(false)));
  const again = button("Try again", () => open(true));
  return html(
    "section",
    { class: "card stack narrow" },
    html("h1", {}, "This could not be opened"),
    html("p", {}, inWords(error)),
    html("div", { class: "row" }, again, html("a", { class: "button", href: "#/" }, "New game")),
  );
}

/** @param {boolean} moveFocus to the heading, which tells a screen reader where it now is */
async function open(moveFocus) {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  clearProblem();
  main.inert = true;
  const view = await load(signal).catch((error) => failureView(error, signal));
  if (signal.aborted) return;
  main.inert = false;
  fill(main, view);

  const section = /^#\/(train|model)/.test(location.hash) ? "#/train" : "#/";
  for (const link of document.querySelectorAll(".masthead nav a")) {
    link.setAttribute("aria-current", String(link.getAttribute("href") === section));
  }
  const heading = /** @type {HTMLElement} */ (main.querySelector("h1"));
  document.title = `${heading.textContent} · Counterplay`;
  heading.tabIndex = -1;
  if (moveFocus) {
    window.scrollTo(0, 0);
    heading.focus();
  }
}

window.addEventListener("hashchange", () => open(true));
open(false);

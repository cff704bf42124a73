// Opens the view that the address's fragment names.

import { getCatalog } from "./api.js";
import { button } from "./controls.js";
import { fill, html, pause, rounds } from "./dom.js";
import { keepFocusIn } from "./focus.js";
import { chooseLanguage, languageField } from "./language.js";
import { PAGE_LANGUAGES, t } from "./messages.js";
import { announce, clearProblem } from "./notices.js";
import { ignoreRepeatedPresses } from "./presses.js";
import { isPassing } from "./problems.js";
import { inWords } from "./refusals.js";
import { watchGames } from "./watch.js";

/** @typedef {{view: (visit: Page.Visit) => HTMLElement | Promise<HTMLElement>}} ViewModule */

/**
 * A view's code is loaded when it is first opened, which keeps a game's first load small.
 * @type {{path: RegExp, section: string, load: () => Promise<ViewModule>}[]}
 */
const ROUTES = [
  { path: /^\/?$/, section: "#/", load: () => import("./views/home.js") },
  { path: /^\/game\/([\w-]+)$/, section: "#/", load: () => import("./views/game.js") },
  { path: /^\/game\/([\w-]+)\/review$/, section: "#/", load: () => import("./views/review.js") },
  { path: /^\/game\/([\w-]+)\/learn$/, section: "#/", load: () => import("./views/lesson.js") },
  { path: /^\/puzzles$/, section: "#/puzzles", load: () => import("./views/puzzle.js") },
  { path: /^\/analysis$/, section: "#/analysis", load: () => import("./views/analysis.js") },
  { path: /^\/train$/, section: "#/train", load: () => import("./views/train.js") },
  { path: /^\/model\/([\w-]+)$/, section: "#/train", load: () => import("./views/model.js") },
];
const RETRY_MS = 3000;
/** Punctuation that a chat app may take to be part of a link. The percent signs are Chinese marks, … and quotes. */
const TRAILING_MARKS = /([.,;:!?)\]']|%22|%3E|%C2%BB|%E3%80%8[12]|%EF%BC%(8[19C]|9[BF])|%E2%80%(9D|A6))+$/i;

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const languageSlot = /** @type {HTMLElement} */ (document.getElementById("language"));
const nextVisit = rounds(new AbortController().signal);
/** @type {Api.Catalog | undefined} */
let catalog;

/** A view's code did not arrive. A browser remembers that failure until the page is reloaded. */
class Unloaded extends Error {}

/** @returns {Promise<Api.Catalog>} */
async function start() {
  // The page's own words come first, so that a failure to get the catalog can be told.
  await chooseLanguage(PAGE_LANGUAGES);
  const served = await getCatalog();
  await chooseLanguage(served.languages);
  if (!languageSlot.hasChildNodes()) {
    languageSlot.append(languageField(served.languages, () => open(false)));
    watchGames();
  }
  return served;
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<HTMLElement>}
 */
async function load(signal) {
  const [address = "", search] = location.hash.slice(1).replace(TRAILING_MARKS, "").split("?");
  const route = ROUTES.find(({ path }) => path.test(address));
  for (const link of document.querySelectorAll(".masthead nav a")) {
    link.ariaCurrent = String(link.getAttribute("href") === route?.section);
  }
  const loading = route?.load().catch(() => undefined);
  catalog ??= await start();
  await chooseLanguage(catalog.languages);
  if (!route) throw new Error(t("page.unknown"));
  const module = await loading;
  if (!module) throw new Unloaded(t("page.unloaded"));
  signal.throwIfAborted();
  const id = route.path.exec(address)?.[1] ?? "";
  return module.view({ catalog, id, query: new URLSearchParams(search), signal });
}

/**
 * @param {unknown} error
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
function failureView(error, signal) {
  if (isPassing(error)) pause(RETRY_MS, signal).then(() => (signal.aborted ? undefined : open(false)));
  const again = button(t("retry"), () => (error instanceof Unloaded ? location.reload() : open(true)));
  return html(
    "section",
    { class: "card stack narrow" },
    html("h1", {}, t("page.failed")),
    html("p", {}, ...inWords(error)),
    html("div", { class: "row" }, again, html("a", { class: "button", href: "#/" }, t("page.newGame"))),
  );
}

/** @param {boolean} moveFocus whether to focus the heading, which tells a screen reader where it now is */
async function open(moveFocus) {
  const signal = nextVisit();
  clearProblem();
  announce();
  main.inert = true;
  const view = await load(signal).catch((error) => failureView(error, signal));
  if (signal.aborted) return;
  main.inert = false;
  fill(main, view);

  const heading = /** @type {HTMLElement} */ (main.querySelector("h1"));
  document.title = `${heading.textContent} · Counterplay`;
  heading.tabIndex = -1;
  if (moveFocus) {
    window.scrollTo(0, 0);
    heading.focus();
  }
}

ignoreRepeatedPresses();
keepFocusIn(main);
window.addEventListener("hashchange", () => open(true));
open(false);

// Opens the view that the address's fragment names.

import { getCatalog } from "./api.js";
import { button } from "./controls.js";
import { fill, html, pause, rounds } from "./dom.js";
import { languageField } from "./language.js";
import { clearProblem } from "./notices.js";
import { ignoreRepeatedPresses } from "./presses.js";
import { inWords, isPassing } from "./problems.js";
import { analysisView } from "./views/analysis.js";
import { gameView } from "./views/game.js";
import { homeView } from "./views/home.js";
import { modelView } from "./views/model.js";
import { puzzleView } from "./views/puzzle.js";
import { reviewView } from "./views/review.js";
import { trainView } from "./views/train.js";

/** @type {{path: RegExp, section: string, view: (visit: Page.Visit) => HTMLElement | Promise<HTMLElement>}[]} */
const ROUTES = [
  { path: /^\/?$/, section: "#/", view: homeView },
  { path: /^\/game\/([\w-]+)$/, section: "#/", view: gameView },
  { path: /^\/game\/([\w-]+)\/review$/, section: "#/", view: reviewView },
  { path: /^\/puzzles$/, section: "#/puzzles", view: puzzleView },
  { path: /^\/analysis$/, section: "#/analysis", view: analysisView },
  { path: /^\/train$/, section: "#/train", view: trainView },
  { path: /^\/model\/([\w-]+)$/, section: "#/train", view: modelView },
];
const RETRY_MS = 3000;

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const languageSlot = /** @type {HTMLElement} */ (document.getElementById("language"));
const nextVisit = rounds(new AbortController().signal);
/** @type {Api.Catalog | undefined} */
let catalog;

/**
 * @param {AbortSignal} signal
 * @returns {Promise<HTMLElement>}
 */
async function load(signal) {
  const [address = "", search] = location.hash.slice(1).split("?");
  const route = ROUTES.find(({ path }) => path.test(address));
  for (const link of document.querySelectorAll(".masthead nav a")) {
    link.ariaCurrent = String(link.getAttribute("href") === route?.section);
  }
  if (!route) throw new Error("There is no such page. Check that the link is complete.");
  if (!catalog) {
    catalog = await getCatalog();
    const reopen = () => open(false);
    fill(languageSlot, languageField(catalog.languages, reopen));
  }
  const id = route.path.exec(address)?.[1] ?? "";
  return route.view({ catalog, id, query: new URLSearchParams(search), signal });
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

/** @param {boolean} moveFocus whether to focus the heading, which tells a screen reader where it now is */
async function open(moveFocus) {
  const signal = nextVisit();
  clearProblem();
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
window.addEventListener("hashchange", () => open(true));
open(false);

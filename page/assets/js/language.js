// Chooses the language of the page and of the server's sentences.

import { field, select } from "./controls.js";
import { html } from "./dom.js";
import { send } from "./http.js";
import { isLoaded, PAGE_LANGUAGES, pageLanguage, t, useMessages } from "./messages.js";
import { preferences } from "./saved.js";
import { capitalised } from "./words.js";

let chosen = "en";

/** @returns {string} the language to ask the server for */
export function language() {
  return chosen;
}

/**
 * Takes up the language that was last chosen here, or else the browser's. In a language that only the server has, the
 * page's own words are English.
 * @param {string[]} languages the tags to choose from
 */
export async function chooseLanguage(languages) {
  const wanted = [preferences.get("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];
  chosen = wanted.find((tag) => tag && languages.includes(tag)) ?? "en";
  const own = PAGE_LANGUAGES.includes(chosen) ? chosen : "en";
  if (isLoaded(own)) return;
  useMessages(own, await send("GET", `assets/messages/${own}.json`));
  document.documentElement.lang = own;
  for (const element of document.querySelectorAll("[data-message]")) {
    const text = t(/** @type {import("./messages.js").Key} */ (element.getAttribute("data-message")));
    if (element.childElementCount > 0) element.ariaLabel = text;
    else element.textContent = text;
  }
}

/**
 * @param {string} text one of the server's sentences
 * @param {Page.Look} look
 * @returns {HTMLElement}
 */
export function quoted(text, { spelledOut }) {
  return html("p", { lang: chosen }, chosen === pageLanguage() && spelledOut ? spelledOut(text) : text);
}

/**
 * @param {string[]} languages the tags of the server's languages
 * @param {() => void} changed
 * @returns {HTMLElement} the language menu
 */
export function languageField(languages, changed) {
  const list = select(Object.fromEntries(languages.map((tag) => [tag, ownName(tag)])), chosen);
  list.addEventListener("change", () => {
    preferences.set("language", list.value);
    changed();
  });
  const element = field(t("language"), list);
  element.querySelector("label")?.setAttribute("data-message", "language");
  return element;
}

/**
 * @param {string} tag
 * @returns {string} what the language calls itself
 */
function ownName(tag) {
  try {
    return capitalised(new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag);
  } catch {
    // A language that the operator added may have a tag that `Intl` refuses.
    return tag;
  }
}

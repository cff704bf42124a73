// The language of the server's sentences. The page's own words are English.

import { field, select } from "./controls.js";
import { html } from "./dom.js";
import { preferences } from "./saved.js";
import { capitalised } from "./words.js";

let chosen = "en";

/** @returns {string} */
export function language() {
  return chosen;
}

/**
 * @param {string} text one of the server's sentences
 * @param {Page.Look} look
 * @returns {HTMLElement}
 */
export function quoted(text, { spelledOut }) {
  return html("p", { lang: chosen }, chosen === "en" && spelledOut ? spelledOut(text) : text);
}

/**
 * Builds the language menu. It starts at the language that was last chosen here, or else at the browser's.
 * @param {string[]} languages the tags of the server's languages
 * @param {() => void} changed
 * @returns {HTMLElement}
 */
export function languageField(languages, changed) {
  const wanted = [preferences.get("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];
  chosen = wanted.find((tag) => tag && languages.includes(tag)) ?? "en";
  const list = select(Object.fromEntries(languages.map((tag) => [tag, ownName(tag)])), chosen);
  list.addEventListener("change", () => {
    chosen = list.value;
    preferences.set("language", chosen);
    changed();
  });
  return field("Language of the reasons", list);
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

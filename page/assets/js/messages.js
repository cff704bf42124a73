// The page's own words, from the files in `messages`.

/** @typedef {keyof typeof import("../messages/en.json")} Key */
/** @typedef {Record<string, string | number | undefined>} Values */

export const PAGE_LANGUAGES = ["en", "zh", "ru"];

/** @type {Record<string, string | Record<string, string>>} */
let messages = {};
let loaded = "";

/** @returns {string} the tag of the language that the page is in */
export const pageLanguage = () => loaded || "en";

/**
 * @param {string} tag
 * @param {typeof messages} file
 */
export function useMessages(tag, file) {
  loaded = tag;
  messages = file;
}

/** @type {(tag: string) => boolean} */
export const isLoaded = (tag) => loaded === tag;

/**
 * Translates a message, and fills in each `{name}` in it. Of a message with variants, `values.form` chooses one, or else
 * the plural category of `values.count`.
 * @param {Key} key
 * @param {Values} [values]
 * @returns {string}
 */
export function t(key, values = {}) {
  const message = messages[key] ?? "…";
  const plural = () => new Intl.PluralRules(pageLanguage()).select(Number(values.count));
  const text = typeof message === "string" ? message : (message[values.form ?? plural()] ?? message.other ?? "");
  return text.replace(/\{(\w+)\}/g, (_, name) => values[name]?.toLocaleString(pageLanguage()) ?? "");
}

/**
 * The page's words for one of the API's names. A newer server may have names that the page has no words for.
 * @param {string} kind such as `agent`
 * @param {unknown} name
 * @param {string} [otherwise]
 * @returns {string}
 */
export function term(kind, name, otherwise = String(name)) {
  const key = `${kind}.${name}`;
  return key in messages ? t(/** @type {Key} */ (key)) : otherwise;
}

/**
 * @param {unknown[]} items those that are empty or false are left out
 * @returns {string} the items, with the language's comma between them
 */
export function listed(items) {
  return items.filter(Boolean).join(t("comma"));
}

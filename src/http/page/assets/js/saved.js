// What the browser remembers: tokens for games and models, and the API key for one tab.

/** @typedef {"localStorage" | "sessionStorage"} Area */

const MOST_KEPT = 200;

/**
 * Holds what storage refused because it is blocked or full, so that play goes on until a reload.
 * @type {Map<string, unknown>}
 */
const unsaved = new Map();

/**
 * @param {Area} area
 * @param {string} name
 * @returns {unknown}
 */
function read(area, name) {
  try {
    return unsaved.get(area + name) ?? JSON.parse(window[area].getItem(`counterplay.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {Area} area
 * @param {string} name
 * @param {unknown} value
 */
function write(area, name, value) {
  try {
    window[area].setItem(`counterplay.${name}`, JSON.stringify(value));
    unsaved.delete(area + name);
  } catch {
    unsaved.set(area + name, value);
  }
}

/**
 * A stored list, newest first.
 * @template {{id: string}} Entry
 */
class Shelf {
  #area;
  #name;

  /**
   * @param {Area} area
   * @param {string} name
   */
  constructor(area, name) {
    this.#area = area;
    this.#name = name;
  }

  /** @returns {Entry[]} */
  all() {
    const entries = read(this.#area, this.#name);
    return Array.isArray(entries) ? entries : [];
  }

  /**
   * @param {string} id
   * @returns {Entry | undefined}
   */
  find(id) {
    return this.all().find((entry) => entry.id === id);
  }

  /** @param {Entry} entry */
  keep(entry) {
    write(this.#area, this.#name, [entry, ...this.#without(entry.id)].slice(0, MOST_KEPT));
  }

  /** @param {string} id */
  forget(id) {
    write(this.#area, this.#name, this.#without(id));
  }

  /**
   * @param {string} id
   * @returns {Entry[]}
   */
  #without(id) {
    return this.all().filter((entry) => entry.id !== id);
  }
}

/** @type {Shelf<Page.Access>} */
export const savedGames = new Shelf("localStorage", "games");

/**
 * Seats taken by invitation in this tab. They come before `savedGames`, so one browser can hold both sides.
 * @type {Shelf<Page.Access>}
 */
export const tabSeats = new Shelf("sessionStorage", "seats");

/** @type {Shelf<Page.SavedModel>} */
export const savedModels = new Shelf("localStorage", "models");

/** @param {string} id of a game or a model that no longer exists */
export function forget(id) {
  for (const shelf of [savedGames, tabSeats, savedModels]) shelf.forget(id);
}

/** @returns {string} */
export function savedKey() {
  return String(read("sessionStorage", "key") ?? "");
}

/** @param {string} key */
export function saveKey(key) {
  write("sessionStorage", "key", key);
}

// What the browser remembers: games, models, puzzles, analyses and preferences, and for one tab the forms' choices.

/** @typedef {"localStorage" | "sessionStorage"} Area */

const MOST_KEPT = 200;

/**
 * Holds the values that blocked or full storage refused, so that play can go on until a reload.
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
 * A stored list, newest first. It fires `change` whenever it is written.
 * @template {{id: string}} Entry
 */
class Shelf extends EventTarget {
  #name;
  #isSpare;

  /**
   * @param {string} name
   * @param {(entry: Entry) => boolean} isSpare whether an old entry may go to make room
   */
  constructor(name, isSpare) {
    super();
    this.#name = name;
    this.#isSpare = isSpare;
  }

  /** @returns {boolean} whether storage refused the list */
  isFleeting() {
    return unsaved.has(`localStorage${this.#name}`);
  }

  /** @returns {Entry[]} */
  all() {
    const entries = read("localStorage", this.#name);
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
    const entries = [entry, ...this.all().filter(({ id }) => id !== entry.id)];
    this.#store(entries.filter((kept, place) => place < MOST_KEPT || !this.#isSpare(kept)));
  }

  /**
   * @param {string} id if no entry has this id, nothing changes
   * @param {Partial<Entry>} changes
   */
  amend(id, changes) {
    this.#store(this.all().map((entry) => (entry.id === id ? { ...entry, ...changes } : entry)));
  }

  /** @param {string} id */
  forget(id) {
    this.#store(this.all().filter((entry) => entry.id !== id));
  }

  /** @param {Entry[]} entries */
  #store(entries) {
    write("localStorage", this.#name, entries);
    this.dispatchEvent(new Event("change"));
  }
}

/** Stored strings, by key. */
export class Values {
  #area;

  /** @param {Area} area */
  constructor(area) {
    this.#area = area;
  }

  /**
   * @param {string} key
   * @returns {string | undefined}
   */
  get(key) {
    const value = read(this.#area, key);
    return typeof value === "string" ? value : undefined;
  }

  /**
   * @param {string} key
   * @param {string | null} value
   */
  set(key, value) {
    write(this.#area, key, value);
  }
}

/** @type {Shelf<Page.Access>} */
export const savedGames = new Shelf("games", ({ seen }) => seen?.status === "finished");

/** @type {Shelf<Page.SavedModel>} */
export const savedModels = new Shelf("models", () => true);

/** The solved puzzles, each with the moves that solved it. @type {Shelf<{id: string, moves: string[]}>} */
export const savedPuzzles = new Shelf("puzzles", () => true);

/** The work on the analysis board. @type {Shelf<Page.SavedAnalysis>} */
export const savedAnalyses = new Shelf("analyses", () => true);

/** Values that last from one visit to the next, such as a name and a language. */
export const preferences = new Values("localStorage");

/** The forms' values. A new tab starts afresh, so that nobody is surprised by last week's rules. */
export const choices = new Values("sessionStorage");

// The saved models in words.

import { lookOf } from "./boards/index.js";
import { listed, t, term } from "./messages.js";
import { savedModels } from "./saved.js";

/** The settings that tell one training from another, besides its length. */
const SETTINGS = ["targets", "method", "hidden", "passes", "learning_rate", "discount", "exploration", "seed"];

/**
 * @param {Record<string, unknown>} settings by the API's names
 * @returns {string} those that have a value, in the form's words
 */
export function describeSettings(settings) {
  const given = SETTINGS.filter((name) => settings[name] !== undefined && settings[name] !== null);
  return listed(
    given.map((name) => {
      const value = settings[name];
      return typeof value === "string" ? term(name, value) : `${term("setting", name).toLowerCase()} ${value}`;
    }),
  );
}

/**
 * @returns {(Page.SavedModel & {name: string, about: string})[]} the newest first. No two have the same name.
 */
export function namedModels() {
  /** @type {Map<string, number>} */
  const uses = new Map();
  const named = savedModels
    .all()
    .toReversed()
    .map((model) => {
      const { game, options, settings = {}, title } = model;
      const source = title ?? t("model.games", { count: Number(settings.episodes) });
      // An earlier release stored no options, and a title that names the game.
      const plain = options ? listed([term("game", game), source]) : source;
      const number = (uses.get(plain) ?? 0) + 1;
      uses.set(plain, number);
      const about = listed([options && lookOf(game).rules(options), describeSettings(settings)]);
      return { ...model, name: number > 1 ? `${plain} (${number})` : plain, about };
    });
  return named.reverse();
}

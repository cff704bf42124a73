// The one list of renderers. Everything else about a game comes from the catalog.

import { gomoku } from "./gomoku.js";
import { nim } from "./nim.js";
import { tictactoe } from "./tictactoe.js";

/** @type {Record<string, Page.Look>} */
const LOOKS = { tictactoe, gomoku, nim };

/**
 * @param {string} name
 * @returns {Page.Look}
 */
export function lookOf(name) {
  const look = LOOKS[name];
  if (!look) throw new Error(`This page cannot draw ${name}. Play it through the API.`);
  return look;
}

/**
 * @param {Api.Catalog} catalog
 * @returns {Api.GameInfo[]}
 */
export function drawableGames(catalog) {
  return catalog.games.filter((info) => info.name in LOOKS);
}

/**
 * @param {Api.Catalog} catalog
 * @param {string} name
 * @returns {Api.GameInfo}
 */
export function infoOf(catalog, name) {
  const info = catalog.games.find((game) => game.name === name);
  if (!info) throw new Error(`The server's catalog has no ${name}. Reload the page.`);
  return info;
}

/**
 * @param {Api.Catalog} catalog
 * @param {{game: string, options: Api.Options}} game
 * @returns {string}
 */
export function gameTitle(catalog, { game, options }) {
  return [infoOf(catalog, game).title, lookOf(game).rules(options)].filter(Boolean).join(", ");
}

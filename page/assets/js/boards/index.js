// The one list of renderers. Everything else about a game comes from the catalog.

import { listed, t, term } from "../messages.js";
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
  if (!look) throw new Error(t("page.unknownGame", { name }));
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
  if (!info) throw new Error(t("page.unknownGame", { name }));
  return info;
}

/**
 * @param {Api.OfAnyGame & {setup?: {board: Api.Board} | null}} game
 * @returns {string} the game and its rules
 */
export function gameTitle({ game, options, setup }) {
  return listed([term("game", game), lookOf(game).rules(options, setup?.board)]);
}

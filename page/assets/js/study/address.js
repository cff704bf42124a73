// Converts a study (a position and its moves) to and from the analysis board's URL, for reloading and sharing.

import { infoOf, lookOf } from "../boards/index.js";
import { fits } from "../forms/options.js";
import { isSetUp } from "./positions.js";

const DAMAGED = "This link to a position is damaged. Check that it is complete.";
const MOVE = /^([a-z]\d+|pass)$/;

/**
 * @param {Page.Study} study
 * @returns {string}
 */
export function addressOf(study) {
  const { game, options, start, moves } = study;
  const query = [`game=${game}`, ...Object.entries(options).map(([name, value]) => `${name}=${value}`)];
  if (isSetUp(study)) query.push(`turn=${start.side}`, `board=${(start.board.rows ?? start.board.heaps)?.join("/")}`);
  if (moves.length > 0) query.push(`moves=${moves}`);
  return `#/analysis?${query.join("&")}`;
}

/** @type {(info: Api.GameInfo) => Api.OptionInfo[]} */
export const studyOptions = (info) => info.options.filter(({ name }) => name !== "opening");

/**
 * Reads a study from the URL's query. This checks only that it can be drawn; the server checks that it is legal.
 * @param {Api.Catalog} catalog
 * @param {URLSearchParams} query
 * @returns {Page.Study}
 */
export function studyAt(catalog, query) {
  const game = query.get("game") ?? "gomoku";
  /** @type {Api.Options} */
  const options = {};
  for (const option of studyOptions(infoOf(catalog, game))) {
    const text = query.get(option.name);
    const value = text === null ? option.default : readOption(option, text);
    if (text !== null && !fits(option, value)) throw new Error(DAMAGED);
    options[option.name] = value;
  }
  const usual = lookOf(game).start(options);
  const parts = query.get("board")?.split("/");
  const moves = query.get("moves")?.split(",") ?? [];
  const board = parts ? readBoard(parts, usual) : usual;
  if (!board || !moves.every(isMove)) throw new Error(DAMAGED);
  return { game, options, start: { board, side: query.get("turn") === "1" ? 1 : 0 }, moves };
}

/** @type {(text: string) => boolean} */
export const isMove = (text) => MOVE.test(text);

/**
 * @param {string[]} rows
 * @param {number | undefined} size
 * @returns {boolean}
 */
export function isDiagram(rows, size) {
  return rows.length === size && rows.every((row) => row.length === size && /^[xo.]+$/.test(row));
}

/**
 * @param {string[]} parts its rows or its heaps
 * @param {Api.Board} usual the board that a game starts from
 * @returns {Api.Board | undefined} nothing unless the parts have the shape of `usual`
 */
function readBoard(parts, usual) {
  if (usual.rows) return isDiagram(parts, usual.rows.length) ? { rows: parts } : undefined;
  const drawable = parts.length === usual.heaps?.length && parts.every((stones) => /^\d{1,4}$/.test(stones));
  return drawable ? { heaps: parts.map(Number) } : undefined;
}

/**
 * @param {Api.OptionInfo} option
 * @param {string} text
 * @returns {Api.OptionValue}
 */
function readOption({ type }, text) {
  if (text === "null") return null;
  if (type === "boolean") return text === "true";
  if (type === "integer_list") return text.split(",").map(Number);
  return type === "integer" ? Number(text) : text;
}

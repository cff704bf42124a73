// Converts a study (a position and its moves) to and from the analysis board's URL, for reloading and sharing.

import { infoOf, lookOf } from "../boards/index.js";
import { fits } from "../forms/options.js";
import { t } from "../messages.js";
import { isSetUp } from "./positions.js";

const MOVE = /^([a-z]\d+|pass)$/;

/**
 * The address has no full stop, which a chat app may trim: a run of empty cells is a number, as in chess's FEN.
 * @param {Page.Study} study
 * @param {string[]} [next] moves to follow the position
 * @returns {string}
 */
export function addressOf(study, next = []) {
  const { game, options, start, moves } = study;
  const query = [`game=${game}`, ...Object.entries(options).map(([name, value]) => `${name}=${value}`)];
  const rows = start.board.rows?.map((row) => row.replace(/\.+/g, (empty) => String(empty.length)));
  if (isSetUp(study)) query.push(`board=${(rows ?? start.board.heaps)?.join("/")}`);
  query.push(`turn=${start.side}`);
  if (moves.length > 0) query.push(`moves=${moves}`);
  if (next.length > 0) query.push(`next=${next}`);
  return `#/analysis?${query.join("&")}`;
}

/** @type {(info: Api.GameInfo) => Api.OptionInfo[]} */
export const studyOptions = (info) => info.options.filter(({ name }) => name !== "opening");

/**
 * Reads a study from the URL's query. This checks only that it can be drawn; the server checks that it is legal.
 * @param {Api.Catalog} catalog
 * @param {URLSearchParams} query
 * @returns {Page.Study & {next: string[]}}
 */
export function studyAt(catalog, query) {
  const game = query.get("game") ?? "gomoku";
  /** @type {Api.Options} */
  const options = {};
  for (const option of studyOptions(infoOf(catalog, game))) {
    const text = query.get(option.name);
    const value = text === null ? option.default : readOption(option, text);
    if (text !== null && !fits(option, value)) throw new Error(t("analysis.damaged"));
    options[option.name] = value;
  }
  const usual = lookOf(game).start(options);
  const parts = query.get("board")?.split("/");
  const [moves = [], next = []] = ["moves", "next"].map((name) => query.get(name)?.split(",").filter(Boolean));
  const board = parts ? readBoard(parts, usual) : usual;
  if (!board || ![...moves, ...next].every(isMove)) throw new Error(t("analysis.damaged"));
  return { game, options, start: { board, side: query.get("turn") === "1" ? 1 : 0 }, moves, next };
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
  if (usual.rows) {
    const size = usual.rows.length;
    const rows = parts.map((row) => row.replace(/\d{1,2}/g, (empty) => ".".repeat(Number(empty))));
    // A board that is written with dots may have lost those at its end.
    rows.push(rows.pop()?.padEnd(size, ".") ?? "");
    return isDiagram(rows, size) ? { rows } : undefined;
  }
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

// Reads a pasted position: moves, a diagram, or a record in any format that the server knows.

import { checkPosition, deleteGame, importGame } from "../api.js";
import { infoOf, lookOf } from "../boards/index.js";
import { fits } from "../forms/options.js";
import { t } from "../messages.js";
import { withPlies } from "../play/plies.js";
import { plainText } from "../words.js";
import { isDiagram } from "./address.js";
import { requestOf, sideByCount, studyOf } from "./positions.js";

const MOVE = /[a-z]\d+|pass/g;
/** What may stand between moves: their numbers, spaces and punctuation. */
const BETWEEN_MOVES = /^[\d\s,;.:)-]*$/;

/**
 * @param {string[]} rows
 * @param {Api.OfAnyGame} current
 * @param {Api.Catalog} catalog
 * @returns {Page.Study}
 */
function readDiagram(rows, { game, options }, catalog) {
  const known = infoOf(catalog, "gomoku").options;
  const sizes = known.find(({ name }) => name === "size");
  if (!isDiagram(rows, rows.length) || (rows.length !== 3 && sizes && !fits(sizes, rows.length))) {
    throw new Error(t("paste.diagram", { least: sizes?.minimum, most: sizes?.maximum }));
  }
  const start = { board: { rows }, side: sideByCount({ rows }) };
  if (rows.length === 3) return { game: "tictactoe", options: {}, start, moves: [] };
  return { game: "gomoku", options: { ...(game === "gomoku" && options), size: rows.length }, start, moves: [] };
}

/**
 * The server can read a record only by importing it as a game, so that game is deleted afterwards.
 * @param {string} text
 * @param {Api.OfAnyGame} current
 * @param {AbortSignal} signal
 * @returns {Promise<Page.Study>}
 */
async function readRecord(text, { options: { size, rule } }, signal) {
  // A size yields to the record's own, but a rule would override it. So the rule is put in only where there was none.
  const record = await importGame(new Blob([text]), { size: size ? Number(size) : undefined });
  const game = await withPlies(record, signal).finally(() => deleteGame(record.id, record.token));
  const study = studyOf(game, game.moves.length);
  const lacksRule = record.warnings?.some((warning) => warning.includes("names no rule"));
  return lacksRule && rule ? { ...study, options: { ...study.options, rule } } : study;
}

/**
 * @param {string} text
 * @param {Api.OfAnyGame} current its game and options apply, unless the text says otherwise
 * @param {Page.Visit} visit
 * @returns {Promise<Page.Study>} a position that the rules allow
 */
export async function readPasted(text, current, { catalog, signal }) {
  const { game, options } = current;
  const plain = plainText(text).trim().toLowerCase();
  const moves = plain.match(MOVE);
  const rows = plain
    .split(/[\n/]/)
    .map((row) => row.replace(/[\s",[\]]/g, ""))
    .filter(Boolean);
  let study;
  if (rows.length > 0 && rows.every((row) => /^[xo.]+$/.test(row))) {
    study = readDiagram(rows, current, catalog);
  } else if (moves && BETWEEN_MOVES.test(plain.replace(MOVE, ""))) {
    study = /** @type {Page.Study} */ ({
      game,
      options,
      start: { board: lookOf(game).start(options), side: 0 },
      moves,
    });
  } else {
    study = await readRecord(text, current, signal);
  }
  await checkPosition(requestOf(study), signal);
  return study;
}

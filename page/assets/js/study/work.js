// Keeps the analysis board's work: with the step in the browser's history, and the latest of each game for later.

import { lookOf } from "../boards/index.js";
import { cellsWith, withMark } from "../boards/cells.js";
import { replaceAddress } from "../dom.js";
import { savedAnalyses } from "../saved.js";
import { addressOf, studyAt } from "./address.js";
import { advance, isSetUp } from "./positions.js";
import { pruned, sizeOf, withLine } from "./tree.js";

/**
 * An address that names no position goes back to the latest work.
 * @param {Page.Visit} visit
 * @returns {{work: Page.Work, path: string[]}}
 */
export function openWork({ catalog, query }) {
  const isBare = [...query.keys()].every((name) => name === "game");
  const latest = savedAnalyses.all().find(({ id }) => id === (query.get("game") ?? id));
  /** @type {Page.SavedAnalysis | undefined} */
  const saved = history.state?.tree ? history.state : isBare ? latest : undefined;
  const { moves, next, ...study } = studyAt(catalog, saved ? new URLSearchParams(saved.address.split("?")[1]) : query);
  return { work: { ...study, tree: withLine(saved?.tree ?? [], [...moves, ...next]) }, path: moves };
}

/**
 * @param {Page.Work} work
 * @param {string[]} path to the position in view
 * @param {boolean} isEdited whether the user has changed the work. Only opening a link must not replace the latest.
 * @param {AbortSignal} signal
 */
export function keepWork(work, path, isEdited, signal) {
  const saved = { id: work.game, address: addressOf({ ...work, moves: path }), tree: work.tree };
  if (isEdited) savedAnalyses.keep(saved);
  replaceAddress(saved.address, signal, saved);
}

/**
 * Carries work over to other options. A stone keeps its cell's name, so a board grows and shrinks at the top right.
 * @param {Page.Work} work
 * @param {Api.Options} options
 * @returns {{work: Page.Work, lost: {moves: number, setUp: boolean}}} `lost` is what the options have no room for
 */
export function carriedOver(work, options) {
  const look = lookOf(work.game);
  const fresh = look.start(options);
  let { board } = work.start;
  let setUp = false;
  if (fresh.rows) {
    board = fresh;
    for (const mark of "xo") for (const cell of cellsWith(work.start.board, mark)) board = withMark(board, cell, mark);
    setUp = cellsWith(work.start.board, "xo").length > cellsWith(board, "xo").length;
  } else if (String(options.heaps) !== String(work.options.heaps)) {
    board = fresh;
    setUp = isSetUp(work);
  }
  const start = { ...work.start, board };

  /** @type {(line: string[]) => number} */
  function playable(line) {
    let position = start;
    for (const [ply, move] of line.entries()) {
      if (move === "pass" ? !options.passes : !look.moves(position.board, options).includes(move)) return ply;
      position = advance(look, position, move);
    }
    return line.length;
  }

  const tree = pruned(work.tree, playable);
  return { work: { game: work.game, options, start, tree }, lost: { moves: sizeOf(work.tree) - sizeOf(tree), setUp } };
}

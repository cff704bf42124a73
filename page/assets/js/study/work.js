// Keeps the analysis board's work: in the browser's history entry, and in local storage for later.

import { lookOf } from "../boards/index.js";
import { cellsWith, withMark } from "../boards/cells.js";
import { replaceAddress } from "../dom.js";
import { savedAnalyses } from "../saved.js";
import { addressOf, studyAt } from "./address.js";
import { advance, isSetUp } from "./positions.js";
import { lineThrough, pruned, sizeOf, withLine } from "./tree.js";

/** @type {(catalog: Api.Catalog, saved: Page.SavedAnalysis) => ReturnType<typeof studyAt>} */
const studyIn = (catalog, { address }) => studyAt(catalog, new URLSearchParams(address.split("?")[1]));

/** @type {(study: Page.Study) => string} */
const startOf = (study) => addressOf({ ...study, moves: [] });

/**
 * An address that names no position goes back to saved work. One that does joins the latest work with the same start.
 * @param {Page.Visit} visit
 */
export function openWork({ catalog, query, signal }) {
  const shelf = savedAnalyses.all().map((saved) => ({ ...saved, study: studyIn(catalog, saved) }));
  const isBare = [...query.keys()].every((name) => name === "game");
  const latest = shelf.find(({ study }) => study.game === (query.get("game") ?? study.game));
  const named = isBare ? latest : shelf.find(({ id }) => id === query.get("saved"));
  /** @type {Page.SavedAnalysis | undefined} */
  const resumed = history.state?.tree ? history.state : named;
  const study = resumed ? studyIn(catalog, resumed) : studyAt(catalog, query);
  const base = resumed ?? shelf.find((saved) => startOf(saved.study) === startOf(study));
  const { moves, next, ...start } = study;
  const tree = withLine(base?.tree ?? [], [...moves, ...next]);
  let id = base?.id ?? "";

  /**
   * @param {Page.Work} work
   * @param {string[]} path to the position in view
   * @param {boolean} isEdited whether the user has changed the work. Only opening a link saves nothing.
   */
  function keep(work, path, isEdited) {
    const saved = { address: addressOf({ ...work, moves: path }), tree: work.tree };
    if (isEdited) {
      // Each save takes a new id, so that another tab or an old history entry cannot overwrite newer work.
      savedAnalyses.forget(id);
      id = Math.random().toString(36).slice(2);
      savedAnalyses.keep({ ...saved, id });
    }
    replaceAddress(saved.address, signal, { ...saved, id });
  }

  const others = shelf
    .filter((saved) => saved.id !== id && saved.study.game === study.game)
    .map((saved) => ({ ...saved.study, id: saved.id, tree: saved.tree }))
    .filter((work) => work.tree.length > 0 || isSetUp(work));
  /** @type {Page.Work} */
  const work = { ...start, tree };
  return { work, path: moves, line: lineThrough(tree, [...moves, ...next]), keep, others };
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

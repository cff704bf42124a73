// Judges the moves of whoever solves a puzzle, and answers them.

import { analyse } from "../api.js";
import { lookOf } from "../boards/index.js";
import { hasCode } from "../problems.js";
import { positionOf, requestOf } from "./positions.js";

/** The time for a search to prove a win that leaves the puzzle's own line. */
const PROOF_MS = 1500;
/** A refutation is cut to this many moves, after which a search's line is only a guess. */
const LONGEST_REFUTATION = 5;

/**
 * @typedef {object} Judgement
 * @property {boolean} wins whether the solver is known to force a win still
 * @property {boolean} [isUnproved] whether the search ended with no proof either way
 * @property {string[]} answer how the other side goes on; nothing if the game is over
 * @property {number} [movesLeft] how many more moves the solver needs, if that is known
 */

/**
 * @param {Api.Puzzle} puzzle
 * @param {string[]} moves
 * @returns {Page.Study}
 */
export function puzzleStudy({ game, options, board, turn }, moves) {
  return { game, options, start: { board, side: turn }, moves };
}

/** @type {(puzzle: Api.Puzzle, moves: string[]) => boolean} */
export const isOnLine = ({ line }, moves) => moves.every((move, ply) => line[ply] === move);

/** @type {(puzzle: Api.Puzzle, moves: string[], signal: AbortSignal) => Promise<Api.Analysis>} */
function search(puzzle, moves, signal) {
  const judge = puzzle.game === "gomoku" ? { time_ms: PROOF_MS } : { agent: "perfect" };
  return analyse({ ...requestOf(puzzleStudy(puzzle, moves)), ...judge }, signal);
}

/**
 * @param {Api.Puzzle} puzzle
 * @param {string[]} moves so far, with the solver to move
 * @param {AbortSignal} signal
 * @returns {Promise<string>}
 */
export async function hintFor(puzzle, moves, signal) {
  return (isOnLine(puzzle, moves) && puzzle.line[moves.length]) || (await search(puzzle, moves, signal)).move;
}

/**
 * @param {Api.Puzzle} puzzle
 * @param {string[]} moves so far, ending with the solver's
 * @param {AbortSignal} signal
 * @returns {Promise<Judgement>}
 */
export async function judgeAttempt(puzzle, moves, signal) {
  const onTime = Math.floor((puzzle.plies - moves.length) / 2);
  if (isOnLine(puzzle, moves)) return { wins: true, answer: puzzle.line.slice(moves.length), movesLeft: onTime };
  try {
    const { evaluation, move, line } = await search(puzzle, moves, signal);
    const answer = line.length > 0 ? line.slice(0, LONGEST_REFUTATION) : [move];
    if (moves.length === 1 && puzzle.solutions.includes(moves[0] ?? ""))
      return { wins: true, answer, movesLeft: onTime };
    const movesLeft = evaluation.plies === null ? undefined : Math.floor(evaluation.plies / 2);
    return { wins: evaluation.outcome === "loss", isUnproved: !evaluation.outcome, answer, movesLeft };
  } catch (error) {
    if (!hasCode(error, "game_over")) throw error;
    const { board } = positionOf(puzzleStudy(puzzle, moves));
    // A full board is a draw, and in misère Nim the last move loses.
    const hasLine = lookOf(puzzle.game).winning(board, moves.at(-1) ?? "").length > 0;
    return { wins: board.rows ? hasLine : !puzzle.options.misere, answer: [] };
  }
}

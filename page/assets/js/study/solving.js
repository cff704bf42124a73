// Judges the moves of whoever solves a puzzle, and answers them.

import { analyse } from "../api.js";
import { hasCode } from "../problems.js";
import { requestOf } from "./positions.js";

/** The time for a search to prove a win that leaves the puzzle's own line. */
const PROOF_MS = 1500;

/**
 * @param {Api.Puzzle} puzzle
 * @param {string[]} moves
 * @returns {Page.Study}
 */
export function puzzleStudy({ game, options, board, turn }, moves) {
  return { game, options, start: { board, side: turn }, moves };
}

/**
 * @param {Api.Puzzle} puzzle
 * @param {string[]} moves so far, ending with the solver's
 * @param {AbortSignal} signal
 * @returns {Promise<{wins: boolean, reply?: string}>} a win without a reply ends the puzzle
 */
export async function judgeAttempt(puzzle, moves, signal) {
  if (!puzzle.solutions.includes(moves[0] ?? "")) return { wins: false };
  if (moves.every((move, ply) => puzzle.line[ply] === move)) return { wins: true, reply: puzzle.line[moves.length] };
  const judge = puzzle.game === "gomoku" ? { time_ms: PROOF_MS } : { agent: "perfect" };
  try {
    const { evaluation, move } = await analyse({ ...requestOf(puzzleStudy(puzzle, moves)), ...judge }, signal);
    return { wins: moves.length === 1 || evaluation.outcome === "loss", reply: move };
  } catch (error) {
    // Only in misère Nim does ending the game lose it.
    if (hasCode(error, "game_over")) return { wins: !puzzle.options.misere };
    throw error;
  }
}

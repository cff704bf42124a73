// An evaluation in words.

import { chance } from "../words.js";

/**
 * @param {Api.Spec["Evaluation"]} evaluation for the side to move
 * @param {string} mover
 * @param {string} other
 * @returns {string} nothing if the agent has no opinion
 */
export function describeOutlook({ outcome, plies, win_probability: probability }, mover, other) {
  if (outcome === "draw") return "A draw with best play";
  if (!outcome) return probability === null ? "" : `${chance(probability)} for ${mover}`;
  // Players count only the winner's moves.
  const moves = outcome === "win" ? Math.ceil((plies ?? 0) / 2) : Math.floor((plies ?? 0) / 2);
  return `${outcome === "win" ? mover : other} wins${moves > 0 ? ` in ${moves}` : " with best play"}`;
}

// An evaluation in words.

import { t } from "../messages.js";
import { chance } from "../words.js";

/**
 * @param {Api.Spec["Evaluation"]} evaluation for the side to move
 * @param {Page.Who} mover
 * @param {Page.Who} other
 * @returns {string} nothing if the agent has no opinion
 */
export function describeOutlook({ outcome, plies, win_probability: probability }, mover, other) {
  if (outcome === "draw") return t("outlook.draw");
  if (!outcome) return probability === null ? "" : t("outlook.chance", { ...mover, chance: chance(probability) });
  // Players count only the winner's moves.
  const moves = outcome === "win" ? Math.ceil((plies ?? 0) / 2) : Math.floor((plies ?? 0) / 2);
  return t(moves > 0 ? "outlook.winsIn" : "outlook.wins", { ...(outcome === "win" ? mover : other), moves });
}

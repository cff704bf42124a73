// A review's findings in words.

import { html } from "../dom.js";
import { counted, labelled } from "../words.js";

export const SIGNS = { best: "", good: "", mistake: "?", blunder: "??", lost: "" };

/**
 * @param {Api.Review} review
 * @param {number} ply
 * @returns {string}
 */
export function judgementOf(review, ply) {
  const name = review.moves[ply]?.judgement ?? "";
  const judgement = name === "lost" ? "Already lost" : labelled(name);
  return review.decisive_ply === ply ? `${judgement}: the losing move` : judgement;
}

/**
 * @param {Api.Review} review
 * @param {[string, string]} names by seat
 * @returns {HTMLElement} how often each player went wrong
 */
export function tally({ summary, shortened }, names) {
  const lines = summary.map(({ mistake, blunder }, seat) => {
    return `${names[seat]}: ${counted(mistake, "mistake")}, ${counted(blunder, "blunder")}.`;
  });
  return html("p", { class: "quiet" }, lines.join(" "), shortened && " The server was busy, so it looked less deeply.");
}

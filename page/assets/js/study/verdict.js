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
export function tally({ moves, shortened }, names) {
  const lines = names.map((name, seat) => {
    const own = moves.filter((move) => move.seat === seat);
    const counts = ["mistake", "blunder"].map((fault) => {
      return counted(own.filter(({ judgement }) => judgement === fault).length, fault);
    });
    return `${name}: ${counts.join(", ")}.`;
  });
  return html("p", { class: "quiet" }, lines.join(" "), shortened && " The server was busy, so it looked less deeply.");
}

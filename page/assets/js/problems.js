// What went wrong, in the page's words. The server writes for programmers, and names fields as the API does.

import { sentence } from "./words.js";

/** A refusal, or a failure to reach the server. */
export class Problem extends Error {
  /**
   * @param {string} code
   * @param {string} detail
   * @param {Api.Game} [game] the current game, with `stale_version`
   */
  constructor(code, detail, game) {
    super(detail);
    this.code = code;
    this.game = game;
  }
}

/**
 * @param {unknown} error
 * @param {...string} codes
 * @returns {boolean}
 */
export function hasCode(error, ...codes) {
  return error instanceof Problem && codes.includes(error.code);
}

/**
 * Whether the same call could succeed later.
 * @param {unknown} error
 * @returns {boolean}
 */
export function isPassing(error) {
  return hasCode(error, "unreachable", "rate_limited", "busy", "storage_unavailable");
}

/**
 * Refusals whose details are of no use to a player.
 * @type {Record<string, string>}
 */
const BY_CODE = {
  busy: "The server is busy. Try again in a moment.",
  key_withheld: "This needs the server's key. Ask whoever runs the server for it.",
  model_not_ready: "That model is still training, or its training failed.",
  not_your_turn: "It is not your turn.",
  nothing_to_undo: "There is no move of yours to take back.",
  rate_limited: "That was too much at once for the server. Try again in a moment.",
  storage_unavailable: "The server cannot save anything just now. Try again in a moment.",
  unauthorized: "The server does not accept this browser as a player here. Ask for a new invitation.",
};

const MISSING = "It may have been deleted, or its link may be cut short";

/**
 * Applied in order.
 * @type {[RegExp, (match: string, ...groups: string[]) => string][]}
 */
const REWORDINGS = [
  [/^there is no (game|model) with this id.*/g, (_, kind) => `this server has no such ${kind}. ${MISSING}`],
  [/\b(options|clock|players\[\d\])\./g, () => ""],
  [/\bheaps\[(\d+)\]/g, (_, index) => `heap ${Number(index) + 1}`],
  [/\bboard\.rows\[(\d+)\]/g, (_, index) => `row ${Number(index) + 1}`],
  [/\bboard\.(rows|heaps)\b/g, () => "the board"],
  [/\bmoves\[(\d+)\]/g, (_, index) => `move ${Number(index) + 1}`],
  [/\[([\d, ]+)\]/g, (_, numbers) => numbers],
  [/\bset it to null\b/g, () => "leave it empty"],
  [/\bnull\b/g, () => "empty"],
  // The API counts a file's games from 0, and the page from 1.
  [/\bindex (\d+)/g, (_, index) => `game ${Number(index) + 1}`],
  [/\b(use|of) 0 to (\d+)$/g, (_, lead, last) => `${lead} 1 to ${Number(last) + 1}`],
  [/\bgive index\b/g, () => "say which game"],
  [/\bgive (size|rule|format)\b/g, (_, name) => `choose the ${name} when importing`],
  [/\bgive origin=([a-z]+)-left/g, (_, edge) => `choose the ${edge} left as the corner of a1`],
  [/\bepisodes\b/g, () => "the number of games"],
  [/\bmin_take\b/g, () => "the smallest take"],
  [/\bmax_take\b/g, () => "the largest take"],
  [/\btime_ms\b/g, () => "the time a move"],
  [/\b(learning_rate|long_pro|backed_up)\b/g, (name) => name.replace("_", " ")],
  [/`/g, () => ""],
];

/**
 * @param {string} detail a refusal or a warning from the server
 * @returns {string}
 */
export function reworded(detail) {
  let text = detail;
  for (const [pattern, replacement] of REWORDINGS) text = text.replace(pattern, replacement);
  return sentence(text);
}

/**
 * @param {unknown} error
 * @returns {string}
 */
export function inWords(error) {
  if (error instanceof Problem) return BY_CODE[error.code] ?? reworded(error.message);
  return sentence(error instanceof Error ? error.message : String(error));
}

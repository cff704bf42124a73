// Numbers, times and typed text.

import { pageLanguage } from "./messages.js";

/**
 * @param {string} text
 * @returns {string}
 */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {string} text
 * @returns {string} the text with plain letters, digits and commas in place of those that a Chinese keyboard types
 */
export function plainText(text) {
  return text.normalize("NFKC").replaceAll("、", ",").replaceAll("。", ".");
}

/**
 * Rounds down, so that 100% means all.
 * @param {number} share
 * @returns {string}
 */
export function percent(share) {
  return `${(Math.floor(share * 1000 + 1e-9) / 10).toLocaleString(pageLanguage())}%`;
}

/**
 * An estimated chance as a percentage. It stays within 1% to 99%, because an estimate is never certain.
 * @param {number} probability
 * @returns {string}
 */
export function chance(probability) {
  return `${Math.min(Math.max(Math.round(probability * 100), 1), 99)}%`;
}

/**
 * @param {number} score
 * @returns {string}
 */
export function scored(score) {
  const text = Number.isInteger(score) || Math.abs(score) >= 100 ? score.toFixed(0) : score.toFixed(2);
  return text.replace(/^-(?=[0.]+$)/, "").replace("-", "−");
}

/**
 * @param {number} time milliseconds since 1970
 * @returns {string}
 */
export function dated(time) {
  return new Date(time).toLocaleString(pageLanguage(), { dateStyle: "medium", timeStyle: "short" });
}

/**
 * Formats a clock's time. It rounds up, so that 0:00 is shown only when no time is left.
 * @param {number} ms
 * @returns {string}
 */
export function timeLeft(ms) {
  const seconds = Math.max(Math.ceil(ms / 1000), 0);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  /** @type {(part: number) => string} */
  const padded = (part) => String(part % 60).padStart(2, "0");
  return hours > 0 ? `${hours}:${padded(minutes)}:${padded(seconds)}` : `${minutes}:${padded(seconds)}`;
}

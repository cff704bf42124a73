// The layout of every view that has a board.

import { html } from "../dom.js";

/** @import { Child } from "../dom.js" */

/**
 * @typedef {object} Frame
 * @property {string} kind its CSS class
 * @property {string} heading
 * @property {Child} subtitle
 * @property {HTMLElement} status
 * @property {HTMLElement} [lead] comes before the board on a phone
 * @property {HTMLElement} board
 * @property {Child[]} side
 */

/**
 * @param {Frame} frame
 * @returns {HTMLElement}
 */
export function boardFrame({ kind, heading, subtitle, status, lead, board, side }) {
  return html(
    "div",
    { class: `table ${kind}` },
    html("div", { class: "title" }, html("h1", {}, heading), html("p", { class: "quiet" }, subtitle), status),
    lead && html("div", { class: "lead" }, lead),
    html("div", { class: "stage" }, board),
    html("div", { class: "stack side" }, ...side),
  );
}

// A move and the server's reason for it.

import { html } from "../dom.js";
import { quoted } from "../language.js";
import { labelled } from "../words.js";

/**
 * @param {string} lead who did what
 * @param {Pick<Api.Spec["ExplainedMove"], "reason" | "text">} explanation
 * @param {Page.Look} look
 * @returns {HTMLElement[]}
 */
export function reasonLines(lead, { reason, text }, look) {
  const tag = html("span", { class: "tag" }, labelled(reason));
  return [html("p", { class: "row" }, html("b", {}, lead), tag), quoted(text, look)];
}

// Asks for the server's API key.

import { field } from "./controls.js";
import { ask } from "./dialog.js";
import { html } from "./dom.js";
import { choices } from "./saved.js";

/** @type {Promise<boolean> | undefined} */
let asking;

/**
 * Calls that need the key at the same time share one question.
 * @param {boolean} refused whether a key was already tried
 * @returns {Promise<boolean>} whether there is a new key to try
 */
export function askForKey(refused) {
  asking ??= showQuestion(refused).finally(() => (asking = undefined));
  return asking;
}

/**
 * @param {boolean} refused
 * @returns {Promise<boolean>}
 */
async function showQuestion(refused) {
  const input = html("input", {
    type: "password",
    required: true,
    autocomplete: "off",
    pattern: "[ -~]+",
    title: "Plain letters, digits and punctuation",
  });
  const given = await ask(
    "This server needs an API key",
    "Use this key",
    refused && html("p", { class: "warning" }, "The server refused that key. Check it and try again."),
    field("API key", input, "Ask whoever runs the server. The key is kept until you close this tab."),
  );
  if (given) choices.set("key", input.value.trim());
  return given;
}

// Asks for the server's API key.

import { field } from "./controls.js";
import { ask } from "./dialog.js";
import { html } from "./dom.js";
import { t } from "./messages.js";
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
    title: t("key.pattern"),
  });
  const given = await ask(
    t("key.needed"),
    t("key.use"),
    refused && html("p", { class: "warning" }, t("key.refused")),
    field(t("key.label"), input, t("key.help")),
  );
  if (given) choices.set("key", input.value.trim());
  return given;
}

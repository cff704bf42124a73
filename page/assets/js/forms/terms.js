// The terms of a game: its clock, and what help is allowed.

import { field, fields, remembered, select } from "../controls.js";
import { html } from "../dom.js";
import { t, term } from "../messages.js";

const SECOND = 1000;
const MINUTE = 60 * SECOND;

/** @type {Record<string, Api.Spec["NewClock"] | undefined>} */
const CLOCKS = {
  none: undefined,
  bullet: { initial_ms: MINUTE },
  blitz: { initial_ms: 3 * MINUTE, increment_ms: 2 * SECOND },
  quick: { initial_ms: 5 * MINUTE, increment_ms: 3 * SECOND },
  rapid: { initial_ms: 15 * MINUTE, increment_ms: 10 * SECOND },
  byMove: { move_ms: 30 * SECOND },
  daily: { move_ms: 24 * 60 * MINUTE },
};

/** @returns {Page.Fields<{clock?: Api.Spec["NewClock"], allow: Api.Spec["Allow"]}>} */
export function termFields() {
  const clock = remembered(
    "clock",
    select(Object.fromEntries(Object.keys(CLOCKS).map((name) => [name, term("clock", name)]))),
  );
  const hints = remembered("hints", html("input", { type: "checkbox", checked: true }));
  const undo = remembered("undo", html("input", { type: "checkbox", checked: true }));
  return {
    element: fields(
      field(t("clock"), clock, t("clock.help")),
      field(t("terms.hints"), hints, t("terms.hints.help")),
      field(t("terms.undo"), undo, t("terms.undo.help")),
    ),
    read: () => ({ clock: CLOCKS[clock.value], allow: { hints: hints.checked, undo: undo.checked } }),
  };
}

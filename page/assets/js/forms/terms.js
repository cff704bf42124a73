// The terms of a game: its clock, and what help is allowed.

import { field, fields, remembered, select } from "../controls.js";
import { html } from "../dom.js";

const SECOND = 1000;
const MINUTE = 60 * SECOND;

/** @type {Record<string, Api.Spec["NewClock"] | undefined>} */
const CLOCKS = {
  "No clock": undefined,
  "1 min": { initial_ms: MINUTE },
  "3 min + 2 s a move": { initial_ms: 3 * MINUTE, increment_ms: 2 * SECOND },
  "5 min + 3 s a move": { initial_ms: 5 * MINUTE, increment_ms: 3 * SECOND },
  "15 min + 10 s a move": { initial_ms: 15 * MINUTE, increment_ms: 10 * SECOND },
  "30 s for each move": { move_ms: 30 * SECOND },
  "A day for each move": { move_ms: 24 * 60 * MINUTE },
};

/** @returns {Page.Fields<{clock?: Api.Spec["NewClock"], allow: Api.Spec["Allow"]}>} */
export function termFields() {
  const clock = remembered("clock", select(Object.fromEntries(Object.keys(CLOCKS).map((name) => [name, name]))));
  const hints = remembered("hints", html("input", { type: "checkbox", checked: true }));
  const undo = remembered("undo", html("input", { type: "checkbox", checked: true }));
  return {
    element: fields(
      field("Clock", clock, "It starts once both sides have moved."),
      field("Allow hints", hints, "And reviews before the end."),
      field("Allow undo", undo, "Only whoever starts the game can."),
    ),
    read: () => ({ clock: CLOCKS[clock.value], allow: { hints: hints.checked, undo: undo.checked } }),
  };
}

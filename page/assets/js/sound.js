// Short tones for moves, endings and news. They are made here, so there is no file to load.

import { field, remembered } from "./controls.js";
import { html } from "./dom.js";
import { t } from "./messages.js";
import { preferences } from "./saved.js";

/** Each tune's pitches in hertz, and how many seconds each one rings. */
const TUNES = {
  move: { pitches: [330], seconds: 0.07 },
  news: { pitches: [660, 880], seconds: 0.2 },
  win: { pitches: [523, 659, 784, 1047], seconds: 0.35 },
  loss: { pitches: [392, 311, 262], seconds: 0.35 },
  draw: { pitches: [440, 440], seconds: 0.25 },
};
const BEAT_SECONDS = 0.12;
const VOLUME = 0.25;

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof TUNES} name */
export function sound(name) {
  // A browser holds tones back until the user has touched the page, and would then play them all at once.
  if (preferences.get("sound") !== "true" || !navigator.userActivation.hasBeenActive) return;
  audio ??= new AudioContext();
  audio.resume();
  const { pitches, seconds } = TUNES[name];
  for (const [beat, frequency] of pitches.entries()) {
    const start = audio.currentTime + beat * BEAT_SECONDS;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const loudness = new GainNode(audio);
    loudness.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(0.001, start + seconds);
    tone.connect(loudness).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }
}

/** @returns {HTMLElement} the box that turns sound on. It starts off. */
export function soundField() {
  const box = remembered("sound", html("input", { type: "checkbox" }), preferences);
  box.addEventListener("change", () => sound("move"));
  const element = field(t("sound"), box);
  element.classList.add("inline");
  return element;
}

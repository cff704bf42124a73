// A Nim model's values as they spread from the end of the game, one snapshot after another.

import { getSnapshots } from "../api.js";
import { button, card, field } from "../controls.js";
import { fill, html, pause, rounds } from "../dom.js";
import { t } from "../messages.js";
import { failure } from "../notices.js";
import { scored } from "../words.js";

/** With more positions, the tiles would be too small to see and the download would be long. */
const MOST_POSITIONS = 600;
/** With up to this many positions, a tile has room for its name. */
const MOST_NAMED = 60;
const REPLAY_MS = 4000;

/** @typedef {{heaps: number[], value: number, settled: boolean}} Learned */

/**
 * @param {string} csv with the columns: `step`, one for each heap, `value_of_leaving` and `settled`
 * @returns {[number, Learned[]][]} by step
 */
function readSnapshots(csv) {
  /** @type {Map<number, Learned[]>} */
  const snapshots = new Map();
  for (const line of csv.trim().split("\n").slice(1)) {
    const [step = 0, ...numbers] = line.split(",").slice(0, -1).map(Number);
    if (!snapshots.has(step)) snapshots.set(step, []);
    snapshots
      .get(step)
      ?.push({ heaps: numbers.slice(0, -1), value: numbers.at(-1) ?? 0, settled: line.trim().endsWith("true") });
  }
  return [...snapshots];
}

/**
 * @param {Learned} learned
 * @param {boolean} named
 * @returns {HTMLElement}
 */
function tile({ heaps, value, settled }, named) {
  // A value that is not settled may be no more than the random number that it started as.
  const kind = !settled ? "unknown" : value > 0 ? "good" : "bad";
  const about = t(settled ? "values.tile" : "values.unsettled", { heaps: heaps.join("-"), value: scored(value) });
  const element = html("span", { class: kind, title: about }, named && heaps.join("-"));
  element.style.setProperty("--worth", String(settled ? Math.abs(value) : 0));
  return element;
}

/**
 * @param {Api.Model} model a model that is ready
 * @param {AbortSignal} signal
 * @returns {HTMLElement | undefined} nothing for another game, or one too large to draw
 */
export function valuesCard({ id, options, imported }, signal) {
  const heaps = options.heaps;
  // An imported model has no training to show.
  if (!Array.isArray(heaps) || imported) return undefined;
  const positions = heaps.reduce((product, stones) => product * (stones + 1), 1);
  if (positions > MOST_POSITIONS) return undefined;

  const tiles = html("div", { class: positions > MOST_NAMED ? "values small" : "values", role: "img" });
  const slider = html("input", { type: "range", min: 0, value: 0 });
  const moment = html("span");
  const nextRound = rounds(signal);
  /** @type {[number, Learned[]][]} */
  let snapshots = [];

  function draw() {
    const [step = 0, learned = []] = snapshots[slider.valueAsNumber] ?? [];
    const known = learned.filter(({ settled }) => settled).length;
    const summary = t("values.summary", { count: step, known, all: learned.length });
    fill(tiles, ...learned.map((one) => tile(one, positions <= MOST_NAMED)));
    fill(moment, summary);
    tiles.ariaLabel = summary;
  }

  async function replay() {
    const round = nextRound();
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    for (let index = still ? snapshots.length - 1 : 0; index < snapshots.length && !round.aborted; index++) {
      slider.valueAsNumber = index;
      draw();
      await pause(REPLAY_MS / snapshots.length, round);
    }
  }

  async function load() {
    try {
      snapshots = readSnapshots(await getSnapshots(id, signal));
    } catch (error) {
      return fill(body, failure(error, load));
    }
    slider.max = String(snapshots.length - 1);
    fill(body, ...controls);
    await replay();
  }

  slider.addEventListener("input", () => {
    nextRound();
    draw();
  });
  const again = button(t("values.again"), () => void replay());
  const controls = [tiles, field(t("curve.steps.nim"), slider, moment), html("div", {}, again)];
  const body = html("div", { class: "stack" });
  load();
  return card(html("h2", {}, t("values")), html("small", {}, t("values.key")), body);
}

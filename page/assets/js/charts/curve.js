// Draws a learning curve while it grows.

import { svg } from "../dom.js";
import { pageLanguage, t } from "../messages.js";
import { percent } from "../words.js";

const WIDTH = 440;
const HEIGHT = 270;
const LEFT = 44;
const RIGHT = WIDTH - 12;
const TOP = 12;
const BOTTOM = HEIGHT - 42;

/**
 * @param {Api.Spec["CurvePoint"][]} curve
 * @param {number} progress the share of the training that the curve covers
 * @param {string} stepName
 * @returns {SVGElement}
 */
export function curveChart(curve, progress, stepName) {
  const first = curve[0];
  const last = curve.at(-1);
  const steps = Math.max(last?.step ?? 1, 1);
  const end = LEFT + (RIGHT - LEFT) * Math.max(progress, 0.1);
  /** @type {(step: number) => number} */
  const x = (step) => LEFT + ((end - LEFT) * step) / steps;
  /** @type {(rate: number) => number} */
  const y = (rate) => BOTTOM - (BOTTOM - TOP) * rate;

  const points = curve.map(({ step, optimal_rate: rate }) => `${x(step)},${y(rate)}`).join(" ");
  const gridLines = [0, 0.25, 0.5, 0.75, 1].flatMap((rate) => [
    svg("line", { x1: LEFT, x2: RIGHT, y1: y(rate), y2: y(rate) }),
    svg("text", { x: LEFT - 6, y: y(rate) + 4, "text-anchor": "end" }, percent(rate)),
  ]);
  const plot = first &&
    last && [
      svg("polygon", { points: `${x(first.step)},${BOTTOM} ${points} ${x(last.step)},${BOTTOM}` }),
      svg("polyline", { points }),
      svg("circle", { cx: x(last.step), cy: y(last.optimal_rate), r: 4 }),
      svg("text", { x: end, y: BOTTOM + 17, "text-anchor": "end" }, last.step.toLocaleString(pageLanguage())),
    ];
  const label =
    first && last
      ? t("curve", { from: percent(first.optimal_rate), to: percent(last.optimal_rate) })
      : t("curve.empty");
  return svg(
    "svg",
    { class: "curve", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    ...gridLines,
    svg("text", { x: LEFT, y: BOTTOM + 17, "text-anchor": "middle" }, "0"),
    svg("text", { x: (LEFT + RIGHT) / 2, y: HEIGHT - 6, "text-anchor": "middle" }, stepName),
    svg("g", {}, ...(plot ?? [])),
  );
}

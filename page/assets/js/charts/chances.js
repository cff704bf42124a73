// A chart of the first seat's chance of winning through a game. A click goes to that move.

import { html, svg } from "../dom.js";
import { t } from "../messages.js";
import { chance } from "../words.js";

const WIDTH = 340;
const HEIGHT = 96;
const MARGIN = 6;

/**
 * @param {Api.ReviewedMove} judged
 * @returns {number} seat 0's chance of winning after that move
 */
function firstSeatsChance({ seat, win_probability: movers }) {
  return seat === 0 ? movers : 1 - movers;
}

/**
 * @param {Api.ReviewedMove[]} moves
 * @param {[Page.Who, Page.Who]} players by seat
 * @param {(count: number) => void} step
 * @returns {{element: HTMLElement, draw: (count: number) => void}}
 */
export function chancesChart(moves, players, step) {
  const chances = moves.map(firstSeatsChance);
  const span = WIDTH - 2 * MARGIN;
  /** @type {(count: number) => number} */
  const x = (count) => MARGIN + (span * count) / moves.length;
  /** @type {(share: number) => number} */
  const y = (share) => HEIGHT - MARGIN - (HEIGHT - 2 * MARGIN) * share;

  const points = [chances[0] ?? 0.5, ...chances].map((share, count) => `${x(count)},${y(share)}`).join(" ");
  const faults = moves.flatMap((judged, ply) => {
    if (!["mistake", "blunder"].includes(judged.judgement)) return [];
    return svg("circle", { class: judged.judgement, cx: x(ply + 1), cy: y(firstSeatsChance(judged)), r: 4 });
  });
  const cursor = svg("line", { class: "cursor", y1: 0, y2: HEIGHT });
  const course = { from: chance(chances[0] ?? 0.5), to: chance(chances.at(-1) ?? 0.5) };
  const chart = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": t("chances", { ...players[0], ...course }) },
    svg("polygon", { points: `${x(0)},${y(0.5)} ${points} ${x(moves.length)},${y(0.5)}` }),
    svg("line", { x1: 0, x2: WIDTH, y1: y(0.5), y2: y(0.5) }),
    cursor,
    svg("polyline", { points }),
    ...faults,
  );
  chart.addEventListener("click", (event) => {
    const { left, width } = chart.getBoundingClientRect();
    const share = (((event.clientX - left) / width) * WIDTH - MARGIN) / span;
    step(Math.max(0, Math.min(Math.round(share * moves.length), moves.length)));
  });

  /** @param {number} count */
  function draw(count) {
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, String(x(count)));
  }

  const top = html("small", {}, t("chances.ahead", players[0]));
  return {
    element: html("div", { class: "chances" }, top, chart, html("small", {}, t("chances.ahead", players[1]))),
    draw,
  };
}

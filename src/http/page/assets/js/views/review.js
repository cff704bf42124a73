// Steps through a game with the server's judgement of each move.

import { accessTo } from "../access.js";
import { getGame, getReview } from "../api.js";
import { infoOf, lookOf } from "../boards/index.js";
import { button } from "../controls.js";
import { enable, fill, html } from "../dom.js";
import { announce, inWords } from "../notices.js";
import { describeResult } from "../play/narration.js";
import { downloadLinks } from "../play/sharing.js";
import { labelled, sentence } from "../words.js";

const SIGNS = { best: "", good: "", mistake: "?", blunder: "??" };

/**
 * @param {Page.Visit} visit
 * @returns {Promise<HTMLElement>}
 */
export async function reviewView({ catalog, id, signal }) {
  const game = await getGame(id, signal);
  const access = accessTo(id);
  const info = infoOf(catalog, game.game);
  const look = lookOf(game.game);
  const total = game.moves.length;
  /** @type {Api.Review} */
  let review = { moves: [], decisive_ply: null };
  /** How many moves are on the board. */
  let shown = total;
  let stepped = false;

  const board = look.create(game.options, () => {});
  const summary = html("div", { class: "row summary" });
  const verdict = html("div", { class: "reason" });
  const entries = game.moves.map((_, ply) => button("", () => step(ply + 1)));
  const list = html("ol", { class: "moves scroll", "aria-label": "Moves" });
  fill(list, ...entries.map((entry) => html("li", {}, entry)));
  const back = [button("Start", () => step(0)), button("Back", () => step(shown - 1))];
  const forward = [button("Next", () => step(shown + 1)), button("End", () => step(total))];

  /** @param {number} count */
  function step(count) {
    stepped = true;
    shown = Math.max(0, Math.min(count, total));
    draw();
    announce([...verdict.children].map((line) => line.textContent).join(" "));
  }

  function draw() {
    const ply = shown - 1;
    const judged = review.moves[ply];
    const faulty = Boolean(judged && SIGNS[judged.judgement]);
    board.draw({
      board: look.replay(game.options, game.moves.slice(0, shown)),
      last: game.moves[ply],
      winning: shown === total ? game.result?.cells : [],
      suggested: judged?.better ?? undefined,
      faulty,
    });
    const move = game.moves[ply];
    const lead = move ? `${shown}. ${look.seats[ply % 2]} ${look.did(move)} ` : "The start";
    const tag = judged && html("span", { class: `tag ${judged.judgement}` }, judgementOf(review, ply));
    const better = judged?.better && html("p", { class: "better" }, `Better: ${judged.better}`);
    fill(verdict, html("p", { class: "row" }, html("b", {}, lead), tag), judged && html("p", {}, judged.text), better);
    entries.forEach((entry, index) => drawEntry(entry, game, review, index, index === ply));
    back.forEach((control) => enable(control, shown > 0));
    forward.forEach((control) => enable(control, shown < total));
    // Not scrollIntoView, which on a phone would scroll the board away.
    list.scrollTop = (entries[ply]?.offsetTop ?? 0) - list.clientHeight / 2;
  }

  async function judge() {
    fill(summary, html("p", { class: "quiet" }, "Judging the moves…"));
    try {
      review = await getReview(id, access?.token, signal);
    } catch (error) {
      return fill(summary, html("p", { class: "warning" }, inWords(error)), button("Try again", judge));
    }
    // A game still in play may have changed between the two requests.
    const changed = review.moves.findIndex(({ move }, ply) => move !== game.moves[ply]);
    if (changed >= 0) review = { moves: review.moves.slice(0, changed), decisive_ply: null };
    const lost = review.decisive_ply;
    if (lost === null) fill(summary, html("p", {}, "No single move was found to have lost this game."));
    else
      fill(
        summary,
        button(`Go to the losing move: ${lost + 1}. ${game.moves[lost]}`, () => step(lost + 1)),
      );
    if (lost !== null && !stepped) step(lost + 1);
    else draw();
  }

  /** @param {KeyboardEvent} event */
  function stepByKey(event) {
    const offset = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const elsewhere = event.defaultPrevented || event.altKey || event.metaKey || document.querySelector("dialog");
    if (offset && !elsewhere) step(shown + offset);
  }

  document.addEventListener("keydown", stepByKey, { signal });
  draw();
  judge();

  const result = html("p", { class: "status" }, describeResult(game, access?.seats ?? []));
  const steps = html("div", { class: "row actions" }, ...back, ...forward);
  const leave = html("a", { href: `#/game/${id}` }, "Back to the game");
  return html(
    "div",
    { class: "table review" },
    html("div", { class: "title" }, html("h1", {}, `${info.title} review`), leave, result),
    html("div", { class: "stage" }, board.element),
    html(
      "div",
      { class: "stack side" },
      html("section", { class: "card stack" }, steps, verdict),
      warningsCard(access?.warnings ?? []),
      html("section", { class: "card stack" }, summary, total > 0 && list, downloadLinks(game, info)),
    ),
  );
}

/**
 * @param {Api.Review} review
 * @param {number} ply
 * @returns {string}
 */
function judgementOf(review, ply) {
  const judgement = labelled(review.moves[ply]?.judgement ?? "");
  return review.decisive_ply === ply ? `${judgement}: the losing move` : judgement;
}

/**
 * @param {HTMLElement} entry
 * @param {Api.Game} game
 * @param {Api.Review} review
 * @param {number} ply
 * @param {boolean} current
 */
function drawEntry(entry, game, review, ply, current) {
  const judgement = review.moves[ply]?.judgement;
  const name = `${ply + 1}. ${game.moves[ply]}`;
  entry.textContent = name + (judgement ? SIGNS[judgement] : "");
  entry.className = review.decisive_ply === ply ? "decisive" : (judgement ?? "");
  entry.ariaLabel = `${name} ${judgementOf(review, ply)}`.trim();
  entry.ariaCurrent = String(current);
  entry.tabIndex = current || ply === 0 ? 0 : -1;
}

/**
 * @param {string[]} warnings
 * @returns {HTMLElement | false}
 */
function warningsCard(warnings) {
  const list = html("ul", { class: "warnings" }, ...warnings.map((warning) => html("li", {}, sentence(warning))));
  return warnings.length > 0 && html("section", { class: "card stack" }, html("h2", {}, "Notes on the import"), list);
}

// Steps through a game with the server's judgement of each move.

import { getGame, getHistory, getReview } from "../api.js";
import { infoOf, lookOf } from "../boards/index.js";
import { chancesChart } from "../charts/chances.js";
import { button, card } from "../controls.js";
import { enable, fill, html, rounds } from "../dom.js";
import { quoted } from "../language.js";
import { announce, warning } from "../notices.js";
import { describeResult, sideName } from "../play/narration.js";
import { allowsHelp, otherSeat } from "../play/seats.js";
import { downloadLinks } from "../play/sharing.js";
import { reworded } from "../problems.js";
import { savedGames } from "../saved.js";
import { addressOf } from "../study/address.js";
import { playOut } from "../study/line.js";
import { describeOutlook } from "../study/outlook.js";
import { playOnButton } from "../study/play-on.js";
import { positionsOf, studyOf } from "../study/positions.js";
import { stepper } from "../study/stepper.js";
import { judgementOf, SIGNS, tally } from "../study/verdict.js";
import { boardFrame } from "./frame.js";

/**
 * @param {Page.Visit} visit
 * @returns {Promise<HTMLElement>}
 */
export async function reviewView(visit) {
  const { catalog, id, signal } = visit;
  const game = await getGame(id, signal);
  if (!allowsHelp(game)) throw new Error("This game allows no review until it is over.");
  const { moves } = await getHistory(id, signal);
  const positions = positionsOf(game, moves);
  const access = savedGames.find(id);
  const info = infoOf(catalog, game.game);
  const look = lookOf(game.game);
  /** @type {(seat: Api.Seat) => string} */
  const nameAt = (seat) => game.players[seat].name ?? sideName(game, seat);
  /** @type {(count: number) => Page.Position} */
  const after = (count) => /** @type {Page.Position} */ (positions[count]);
  /** @type {Api.Review} */
  let review = { moves: [], decisive_ply: null, accuracy: [], summary: [] };
  /** @type {ReturnType<typeof chancesChart> | undefined} */
  let chart;
  /** How many moves are on the board. */
  let shown = moves.length;
  let stepped = false;
  /** Which line is being played out, in place of the game. @type {"line" | "better_line" | undefined} */
  let playing;

  const board = look.create({ options: game.options, board: after(0).board }, () => {});
  const summary = html("div", { class: "stack summary" });
  const verdict = html("div", { class: "reason" });
  const steps = stepper(step, signal);
  const nextLine = rounds(signal);
  const punishment = button("Show the punishment", () => showLine("line"));
  const better = button("Show the better line", () => showLine("better_line"));
  const lineButtons = html("div", { class: "row actions" }, punishment, better);
  const playOn = playOnButton(visit, () => studyOf(game, positions, shown));
  const analyse = html("a", { class: "button" }, "Analyse");

  /** @param {number} count */
  function step(count) {
    stepped = true;
    shown = count;
    playing = undefined;
    draw();
    announce([...verdict.children].map((line) => line.textContent).join(" "));
  }

  /** @param {"line" | "better_line"} which a second press goes back to the game */
  function showLine(which) {
    playing = playing === which ? undefined : which;
    draw();
    announce(verdict.lastElementChild?.textContent ?? "");
  }

  function draw() {
    const ply = shown - 1;
    const judged = review.moves[ply];
    const line = playing && judged?.[playing];
    const lineSignal = nextLine();
    if (line) {
      playOut(board, look, after(playing === "line" ? shown : ply), line, lineSignal);
    } else {
      board.draw({
        ...after(shown),
        last: moves[ply]?.move,
        winning: shown === moves.length ? game.result?.cells : [],
        marked: judged?.cells,
        suggested: judged?.better ?? undefined,
        faulty: Boolean(judged && SIGNS[judged.judgement]),
      });
    }
    fill(verdict, ...verdictLines(ply), line && html("p", { class: "notice" }, line.map(look.named).join(", ")));
    punishment.hidden = !judged?.line?.length;
    punishment.ariaPressed = String(playing === "line");
    better.hidden = !judged?.better_line?.length;
    better.ariaPressed = String(playing === "better_line");
    lineButtons.hidden = punishment.hidden && better.hidden;
    const playedOut = ["line", "no_moves", "last_move", "passes"].includes(game.result?.reason ?? "");
    enable(playOn, shown < moves.length || !playedOut);
    analyse.href = addressOf(studyOf(game, positions, shown));
    steps.draw(moves.map(entryOf), shown);
    chart?.draw(shown);
  }

  /**
   * @param {Api.PlayedMove} played
   * @returns {import("../study/stepper.js").Entry}
   */
  function entryOf({ ply, move }) {
    const judgement = review.moves[ply]?.judgement;
    const name = `${ply + 1}. ${look.named(move)}`;
    return {
      text: name + (judgement ? SIGNS[judgement] : ""),
      spoken: `${name} ${judgementOf(review, ply)}`.trim(),
      kind: review.decisive_ply === ply ? "decisive" : judgement,
    };
  }

  /**
   * @param {number} ply
   * @returns {import("../dom.js").Child[]}
   */
  function verdictLines(ply) {
    const played = moves[ply];
    const judged = review.moves[ply];
    if (!played) return [html("p", {}, html("b", {}, "The start"))];
    const lead = html("b", {}, `${ply + 1}. ${nameAt(played.seat)} ${look.did(played.move)} `);
    if (!judged) return [html("p", {}, lead)];
    const tag = html("span", { class: `tag ${judged.judgement}` }, judgementOf(review, ply));
    const outlook = describeOutlook({ ...judged, plies: null }, nameAt(played.seat), nameAt(otherSeat(played.seat)));
    const advice = judged.better && html("span", { class: "better" }, `Better: ${look.named(judged.better)}`);
    return [
      html("p", { class: "row" }, lead, tag),
      quoted(judged.text, look),
      html("p", { class: "row spread" }, html("small", {}, outlook), advice),
    ];
  }

  async function judge() {
    fill(summary, html("p", { class: "quiet" }, "Judging the moves…"));
    try {
      review = await getReview(id, access?.token, signal);
    } catch (error) {
      return fill(summary, warning(error), button("Try again", judge));
    }
    // A game still in play may have changed between the requests.
    const changed = review.moves.findIndex(({ move }, ply) => move !== moves[ply]?.move);
    if (changed >= 0) review = { ...review, moves: review.moves.slice(0, changed), decisive_ply: null };
    const lost = review.decisive_ply;
    /** @type {[string, string]} */
    const names = [nameAt(0), nameAt(1)];
    chart = review.moves.length > 0 ? chancesChart(review.moves, names, step) : undefined;
    fill(summary, chart?.element, tally(review, names));
    if (lost !== null && !stepped) step(lost + 1);
    else draw();
  }

  draw();
  judge();
  return boardFrame({
    kind: "review",
    heading: `${info.title} review`,
    subtitle: html("a", { href: `#/game/${id}` }, "Back to the game"),
    status: html("p", { class: "status" }, describeResult(game, access?.seats ?? [])),
    stage: [board.element],
    side: [
      card(steps.buttons, verdict, lineButtons),
      card(summary, steps.list, html("div", { class: "row actions" }, playOn, analyse), downloadLinks(game, info)),
      warningsCard(access?.warnings ?? []),
    ],
  });
}

/**
 * @param {string[]} warnings
 * @returns {HTMLElement | false}
 */
function warningsCard(warnings) {
  const list = html("ul", { class: "warnings" }, ...warnings.map((text) => html("li", {}, reworded(text))));
  return warnings.length > 0 && card(html("h2", {}, "Notes on the import"), list);
}

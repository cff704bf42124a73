// "Learn from your mistakes": goes through one player's faults, and asks for a better move at each.

import { lookOf } from "../boards/index.js";
import { actionRow, button, card } from "../controls.js";
import { enable, fill, html, replaceAddress, rounds } from "../dom.js";
import { quoted } from "../language.js";
import { t } from "../messages.js";
import { announceLines, attempt } from "../notices.js";
import { whoIs } from "../play/narration.js";
import { otherSeat, ownSeat, SEATS, sideOf } from "../play/seats.js";
import { rivalOf } from "../play/standing.js";
import { savedGames } from "../saved.js";
import { sound, soundField } from "../sound.js";
import { isMove } from "../study/address.js";
import { Line } from "../study/line.js";
import { describeOutlook } from "../study/outlook.js";
import { playOnButton } from "../study/play-on.js";
import { looksOver, positionsOf, studyOf } from "../study/positions.js";
import { judgeRetry } from "../study/retrying.js";
import { stepButtons } from "../study/stepper.js";
import { faultsOf, gameToReview, reviewOf, SIGNS } from "../study/verdict.js";
import { boardFrame } from "./frame.js";

/** @import { Child } from "../dom.js" */

/**
 * @param {Page.Visit} visit
 * @returns {Promise<HTMLElement>}
 */
export async function view(visit) {
  const { id, query, signal } = visit;
  const game = await gameToReview(visit);
  const seats = savedGames.find(id)?.seats ?? [];
  const seat = SEATS.find((one) => String(one) === query.get("seat")) ?? ownSeat(seats) ?? 0;
  const faults = faultsOf(await reviewOf(game, signal), seat);
  const positions = positionsOf(game);
  const look = lookOf(game.game);
  const learner = whoIs(game, seats, seat);
  /** The history entry keeps the score through a reload. @type {{found?: [number, boolean][], isOver?: boolean}} */
  const kept = history.state ?? {};
  const asked = faults.findIndex(({ ply }) => String(ply + 1) === query.get("move"));
  /** Which fault is on the board. Past the last, the lesson is over. */
  let place = kept.isOver ? faults.length : Math.max(asked, 0);
  /** @type {"asking" | "judging" | "wrong" | "answered"} */
  let state = "asking";
  /** By its ply, whether each fault was put right before its answer was seen. */
  const found = new Map(kept.found);

  const board = look.create({ options: game.options, board: positions[0]?.board ?? {} }, (move) =>
    attempt(() => tryMove(move)),
  );
  const line = new Line(draw, signal);
  const steps = stepButtons((count) => line.step(count), signal);
  const nextRound = rounds(signal);
  const status = html("p", { class: "status" });
  const words = html("div", { class: "reason", tabindex: -1, "data-landing": true });
  const toReview = html("a", {}, t("lesson.toReview"));
  const pips = faults.map(() => html("i"));
  const ply = () => faults[place]?.ply ?? game.moves.length;
  const inView = () => line.study ?? studyOf(game, ply());
  const playOn = playOnButton(visit, inView, { side: sideOf(game, seat), rival: rivalOf(game, seats) });
  const buttons = {
    retry: button(t("retry"), () => begin(place), { class: "primary" }),
    answer: button(t("lesson.answer"), showAnswer),
    next: button("", () => begin(place + 1)),
    restart: button(t("lesson.restart"), restart),
    review: html("a", { class: "button primary", href: `#/game/${id}/review` }, t("lesson.toReview")),
  };

  /** @param {...Child} lines */
  function say(...lines) {
    fill(words, ...lines);
    announceLines(words);
    const progress = { found: [...found], isOver: place >= faults.length };
    replaceAddress(`#/game/${id}/learn?seat=${seat}&move=${ply() + 1}`, signal, progress);
    draw();
  }

  /** @type {(judged: Api.ReviewedMove) => string} */
  const outlookAfter = (judged) =>
    describeOutlook({ ...judged, plies: null }, learner, whoIs(game, seats, otherSeat(seat)));

  /** @type {(fault: Api.ReviewedMove) => HTMLElement[]} */
  const verdictOn = ({ move, text }) => [
    html("p", { class: "quiet" }, t("lesson.verdict", { move: look.named(move) })),
    quoted(text, look),
  ];

  /** @type {(text: string, judged: Api.ReviewedMove) => HTMLElement} */
  function headline(text, { judgement }) {
    return html(
      "p",
      { class: "row" },
      html("b", {}, text),
      " ",
      html("span", { class: `tag ${judgement}` }, t(`judgement.${judgement}`)),
    );
  }

  /** @param {number} index */
  function begin(index) {
    nextRound();
    line.close();
    place = index;
    state = "asking";
    const fault = faults[place];
    if (!fault) {
      const count = faults.filter((one) => found.get(one.ply)).length;
      const score = faults.length > 0 ? t("lesson.score", { found: count, all: faults.length }) : t("lesson.none");
      return say(html("p", {}, html("b", {}, score)));
    }
    const played = `${fault.ply + 1}. ${look.did(learner, game.plies[fault.ply] ?? fault)}`;
    say(headline(played, fault), html("p", {}, t("lesson.find")));
  }

  function restart() {
    found.clear();
    begin(0);
  }

  /** @param {string} move */
  async function tryMove(move) {
    const fault = faults[place];
    if (!fault) return;
    const round = nextRound();
    const from = studyOf(game, fault.ply);
    state = "judging";
    line.open(from, [move]);
    const judged = await judgeRetry(game, fault, move, round).catch((error) => {
      if (!round.aborted) begin(place);
      throw error;
    });
    if (round.aborted) return;
    const named = look.named(move);
    const outlook = html(
      "p",
      { class: "quiet" },
      t("lesson.compare", { now: outlookAfter(judged), before: outlookAfter(fault) }),
    );
    // In a lost position every move is judged "lost". Such a try counts as right only if the fault was a missed block.
    if (SIGNS[judged.judgement] || (judged.judgement === "lost" && fault.kind !== "missed_block")) {
      // The server's sentence would name the better move, so only the punishment is shown.
      state = "wrong";
      line.open(from, [move, ...judged.line.filter(isMove)]);
      line.playOut();
      const isRepeat = move === fault.move;
      return say(headline(t(isRepeat ? "lesson.same" : "lesson.wrong", { move: named }), judged), !isRepeat && outlook);
    }
    state = "answered";
    found.set(fault.ply, found.get(fault.ply) ?? true);
    sound("win");
    line.open(from, move === fault.better ? answerTo(fault) : [move]);
    say(
      headline(t(judged.judgement === "lost" ? "lesson.holds" : "lesson.right", { move: named }), judged),
      outlook,
      ...verdictOn(fault),
    );
  }

  /** @type {(fault: Api.ReviewedMove) => string[]} */
  const answerTo = ({ better, better_line: moves }) =>
    moves.length > 0 && moves.every(isMove) ? moves : [better ?? ""];

  function showAnswer() {
    const fault = faults[place];
    if (!fault) return;
    nextRound();
    state = "answered";
    found.set(fault.ply, found.get(fault.ply) ?? false);
    line.open(studyOf(game, fault.ply), answerTo(fault));
    say(
      html("p", {}, html("b", {}, t("review.better", { move: look.named(fault.better ?? "") }))),
      ...verdictOn(fault),
    );
  }

  function draw() {
    const fault = faults[place];
    const position = /** @type {Page.Position} */ (positions[ply()]);
    const legal = fault && state === "asking" ? look.moves(position.board, game.options) : [];
    board.draw(line.scene ?? { ...position, last: game.moves[ply() - 1], legal, faulty: fault?.move });
    fill(status, fault ? t("lesson.progress", { number: place + 1, all: faults.length }) : t("lesson.done"));
    pips.forEach((pip, index) => {
      const isFound = found.get(faults[index]?.ply ?? -1);
      pip.className = isFound ? "found" : index === place ? "current" : isFound === false ? "missed" : "";
    });
    steps.element.hidden = !line.from || line.moves.length < 2;
    steps.draw(line.shown, line.from ? line.moves.length : 0);
    line.element.hidden = steps.element.hidden;
    toReview.href = `#/game/${id}/review?move=${Math.min(ply() + 1, game.moves.length)}`;
    buttons.retry.hidden = !fault || state !== "wrong";
    buttons.answer.hidden = !fault || (state === "answered" && line.moves[0] === fault.better);
    buttons.next.hidden = !fault;
    buttons.next.textContent = t(
      state !== "answered" ? "lesson.skip" : place + 1 < faults.length ? "lesson.next" : "lesson.finish",
    );
    buttons.next.classList.toggle("primary", state === "answered");
    buttons.restart.hidden = Boolean(fault) || faults.length === 0;
    buttons.review.hidden = Boolean(fault);
    playOn.hidden = !fault;
    enable(playOn, !looksOver(inView()));
  }

  begin(place);
  return boardFrame({
    kind: "lesson",
    heading: t("lesson.heading"),
    subtitle: toReview,
    status,
    lead: html("div", { class: "pips", "aria-hidden": "true" }, ...pips),
    board: board.element,
    side: [
      card(words, actionRow(...Object.values(buttons)), steps.element, line.element),
      html("div", { class: "row spread" }, playOn, soundField()),
    ],
  });
}

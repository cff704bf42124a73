// Steps through a game with the server's judgement of each move.

import { infoOf, lookOf } from "../boards/index.js";
import { chancesChart } from "../charts/chances.js";
import { actionRow, button, card } from "../controls.js";
import { enable, fill, html, replaceAddress } from "../dom.js";
import { quoted } from "../language.js";
import { t, term } from "../messages.js";
import { announceLines, failure } from "../notices.js";
import { describeTurn, whoIs } from "../play/narration.js";
import { otherSeat, ownSeat, SEATS, sideOf } from "../play/seats.js";
import { recordLinks } from "../play/sharing.js";
import { rivalOf } from "../play/standing.js";
import { reworded } from "../refusals.js";
import { savedGames } from "../saved.js";
import { addressOf, isMove } from "../study/address.js";
import { Line } from "../study/line.js";
import { describeOutlook } from "../study/outlook.js";
import { playOnButton } from "../study/play-on.js";
import { looksOver, positionsOf, studyOf } from "../study/positions.js";
import { entryOf, moveList, stepButtons } from "../study/stepper.js";
import { accuracyItem, faultsOf, gameToReview, judgementOf, reviewOf, SIGNS, tally } from "../study/verdict.js";
import { boardFrame } from "./frame.js";

/**
 * @param {Page.Visit} visit
 * @returns {Promise<HTMLElement>}
 */
export async function view(visit) {
  const { catalog, id, query, signal } = visit;
  const game = await gameToReview(visit);
  const { plies } = game;
  const positions = positionsOf(game);
  const { seats = [], warnings = [] } = savedGames.find(id) ?? {};
  const mine = ownSeat(seats);
  const look = lookOf(game.game);
  /** @type {(seat: Api.Seat) => Page.Who} */
  const who = (seat) => whoIs(game, seats, seat);
  /** @type {Api.Review | undefined} */
  let review;
  /** @type {ReturnType<typeof chancesChart> | undefined} */
  let chart;
  /** Whether the user has chosen a place, now or before leaving for another view. */
  let placed = /^\d+$/.test(query.get("move") ?? "");
  /** How many moves are on the board. */
  let shown = placed ? Math.min(Number(query.get("move")), plies.length) : plies.length;
  /** Which line stands in for the game. @type {"line" | "better_line" | undefined} */
  let opened;

  const board = look.create({ options: game.options, board: positions[0]?.board ?? {} }, () => {});
  const line = new Line(draw, signal);
  const accuracies = html("ul", { class: `players ${game.game}`, "aria-label": t("players.label") });
  const summary = html("div", { class: "stack summary" });
  const verdict = html("div", { class: "reason" });
  const steps = stepButtons((count) => (opened ? line.step(count) : step(count)), signal);
  const moves = moveList(step);
  const lineButtons = {
    line: button(t("review.punishment"), () => toggleLine("line")),
    better_line: button(t("review.betterLine"), () => toggleLine("better_line")),
  };
  const inView = () => line.study ?? studyOf(game, shown);
  const playOn = playOnButton(visit, inView, {
    side: mine === undefined ? undefined : sideOf(game, mine),
    rival: rivalOf(game, seats),
  });
  const analyse = html("a", { class: "button" }, t("analyse"));

  /** @param {number} count */
  function step(count) {
    placed = true;
    shown = count;
    opened = undefined;
    line.close();
    draw();
    announceLines(verdict);
    replaceAddress(`#/game/${id}/review?move=${shown}`, signal);
  }

  /** @param {"line" | "better_line"} which a second press goes back to the game */
  function toggleLine(which) {
    if (opened === which) return step(shown);
    opened = which;
    line.open(studyOf(game, which === "line" ? shown : shown - 1), review?.moves[shown - 1]?.[which] ?? []);
    line.playOut();
  }

  function draw() {
    const ply = shown - 1;
    const judged = review?.moves[ply];
    const last = plies[ply]?.move;
    board.draw(
      line.scene ?? {
        .../** @type {Page.Position} */ (positions[shown]),
        last,
        winning: shown === plies.length ? game.result?.cells : [],
        marked: judged?.cells,
        suggested: judged?.better ?? undefined,
        faulty: judged && SIGNS[judged.judgement] ? last : undefined,
        inPlaceOfLast: true,
      },
    );
    fill(verdict, ...verdictLines(ply));
    for (const which of /** @type {const} */ (["line", "better_line"])) {
      // A line of an opening's steps has no stones to show.
      const isDrawable = plies[ply]?.action !== "offer" && judged?.[which].length && judged[which].every(isMove);
      lineButtons[which].hidden = !isDrawable;
      lineButtons[which].ariaPressed = String(opened === which);
    }
    enable(playOn, !looksOver(inView()) && !(game.result?.reason === "passes" && shown === plies.length));
    const study = inView();
    const rest = opened ? [] : studyOf(game, plies.length).moves.slice(study.moves.length);
    analyse.href = addressOf(study, rest);
    moves.draw(plies.map(judgedEntry), shown);
    steps.draw(opened ? line.shown : shown, opened ? line.moves.length : plies.length);
    chart?.draw(shown);
  }

  /**
   * @param {Page.Ply} played
   * @param {number} ply
   * @returns {import("../study/stepper.js").Entry}
   */
  function judgedEntry(played, ply) {
    const { text } = entryOf(look, played, ply);
    const judgement = review?.moves[ply]?.judgement;
    if (!review || !judgement) return { text };
    const kind = review.decisive_ply === ply ? "decisive" : judgement;
    return { text: text + SIGNS[judgement], spoken: `${text} ${judgementOf(review, ply)}`, kind };
  }

  /**
   * @param {number} ply
   * @returns {import("../dom.js").Child[]}
   */
  function verdictLines(ply) {
    const played = plies[ply];
    const judged = review?.moves[ply];
    if (!played) return [html("p", {}, html("b", {}, t("review.start")))];
    const lead = html("b", {}, `${ply + 1}. ${look.did(who(played.seat), played)} `);
    if (!review || !judged) return [html("p", {}, lead)];
    const tag = html("span", { class: `tag ${judged.judgement}` }, judgementOf(review, ply));
    const outlook = describeOutlook({ ...judged, plies: null }, who(played.seat), who(otherSeat(played.seat)));
    const advice =
      judged.better && html("span", { class: "better" }, t("review.better", { move: look.named(judged.better) }));
    return [
      html("p", { class: "row" }, lead, tag),
      quoted(judged.text, look),
      html("p", { class: "row spread" }, html("small", {}, outlook), advice),
    ];
  }

  /**
   * @param {Api.Review} judged
   * @returns {HTMLElement[]} a link to the user's lesson or, if the user had no one side, to each side's
   */
  function lessonLinks(judged) {
    const learners = SEATS.filter((seat) => (mine ?? seat) === seat && faultsOf(judged, seat).length > 0);
    return learners.map((seat) => {
      const label = seat === mine ? t("lesson.yours") : t("lesson.theirs", who(seat));
      return html("a", { class: "button primary", href: `#/game/${id}/learn?seat=${seat}` }, label);
    });
  }

  const drawAccuracies = () => fill(accuracies, ...SEATS.map((seat) => accuracyItem(game, seat, who(seat), review)));

  async function judge() {
    fill(summary, html("p", { class: "quiet" }, t("review.judging")));
    try {
      review = await reviewOf(game, signal);
    } catch (error) {
      return fill(summary, failure(error, judge));
    }
    chart = review.moves.length > 0 ? chancesChart(review.moves, [who(0), who(1)], step) : undefined;
    fill(summary, ...lessonLinks(review), chart?.element, tally(review, SEATS.map(who)));
    drawAccuracies();
    if (review.decisive_ply !== null && !placed) step(review.decisive_ply + 1);
    else draw();
  }

  drawAccuracies();
  draw();
  judge();
  return boardFrame({
    kind: "review",
    heading: t("review.heading", { game: term("game", game.game) }),
    subtitle: html("a", { href: `#/game/${id}` }, t("review.toGame")),
    status: html("p", { class: "status" }, game.result ? describeTurn(game, seats) : t("review.inPlay")),
    lead: accuracies,
    board: board.element,
    side: [
      card(steps.element, line.element, verdict, actionRow(...Object.values(lineButtons))),
      card(summary, moves.element, actionRow(playOn, analyse), recordLinks(game, infoOf(catalog, game.game), true)),
      warningsCard(warnings),
    ],
  });
}

/**
 * @param {string[]} warnings
 * @returns {HTMLElement | false}
 */
function warningsCard(warnings) {
  const items = warnings.map((text) => html("li", {}, ...reworded(text, t("note.other"))));
  return warnings.length > 0 && card(html("h2", {}, t("review.warnings")), html("ul", { class: "warnings" }, ...items));
}

// A position with a forced win to find. With no seed in the URL, this is the puzzle of the day.

import { getPuzzle } from "../api.js";
import { drawableGames, gameTitle, lookOf } from "../boards/index.js";
import { actionRow, button, card, field, fields, menuOf, select } from "../controls.js";
import { enable, fill, go, html, pause, rounds } from "../dom.js";
import { quoted } from "../language.js";
import { t } from "../messages.js";
import { announceLines, attempt } from "../notices.js";
import { otherSeat } from "../play/seats.js";
import { savedPuzzles } from "../saved.js";
import { sound, soundField } from "../sound.js";
import { addressOf } from "../study/address.js";
import { Line } from "../study/line.js";
import { looksOver, positionOf } from "../study/positions.js";
import { hintFor, isOnLine, judgeAttempt, puzzleStudy } from "../study/solving.js";
import { stepButtons } from "../study/stepper.js";
import { boardFrame } from "./frame.js";

/** Long enough to see one's own move before it is answered. */
const GLANCE_MS = 450;

/** @returns {number} the user's local date, such as 20270101 */
function today() {
  const now = new Date();
  return now.getFullYear() * 10_000 + (now.getMonth() + 1) * 100 + now.getDate();
}

/**
 * @param {Page.Visit} visit
 * @returns {Promise<HTMLElement>}
 */
export async function view(visit) {
  const { query, signal } = visit;
  const choice = { game: query.get("game") ?? "gomoku", difficulty: query.get("difficulty") ?? "2" };
  const puzzle = await getPuzzle({ ...choice, seed: query.get("seed") ?? today() }, signal);
  const look = lookOf(puzzle.game);
  const start = puzzleStudy(puzzle, []);
  /** A puzzle is known by its position, since a seed gives another one in another release. */
  const id = addressOf(start);
  const solver = look.side(puzzle.turn);
  const shortest = Math.ceil(puzzle.plies / 2);
  /** @type {string[]} */
  let moves = [];
  /** How many moves the solver needs from here. */
  let needed = shortest;
  /** @type {"solving" | "waiting" | "refuted" | "solved" | "shown"} */
  let state = "solving";
  /** @type {string | undefined} */
  let hinted;

  const board = look.create(puzzle, (move) => attempt(() => tryMove(move)));
  const line = new Line(draw, signal);
  const steps = stepButtons((count) => line.step(count), signal);
  const status = html("p", { class: "status" });
  const words = html("div", { class: "reason" });
  const nextRound = rounds(signal);
  const buttons = {
    retry: button(t("retry"), retry, { class: "primary" }),
    hint: button(t("action.hint"), showHint),
    restart: button(t("puzzle.restart"), begin),
    reveal: button(t("puzzle.reveal"), showSolution),
    analyse: html("a", { class: "button", href: addressOf(start, puzzle.line) }, t("analyse")),
  };
  const panel = card(words, actionRow(...Object.values(buttons)), steps.element, line.element);

  /**
   * @param {typeof state} next
   * @param {string} lead
   * @param {...import("../dom.js").Child} more
   */
  function say(next, lead, ...more) {
    state = next;
    const lines = more.map((text) => (typeof text === "string" ? html("p", {}, text) : text));
    fill(words, html("p", {}, html("b", {}, lead)), ...lines);
    announceLines(words);
    draw();
  }

  function draw() {
    const position = positionOf(puzzleStudy(puzzle, moves));
    const legal = state === "solving" ? look.moves(position.board, puzzle.options) : [];
    board.draw(line.scene ?? { ...position, legal, last: moves.at(-1), suggested: hinted });
    fill(status, state === "solved" ? t("puzzle.solved") : t("outlook.winsIn", { ...solver, moves: needed }));
    panel.classList.toggle("ending", state === "solved");
    panel.classList.toggle("win", state === "solved");
    steps.element.hidden = !line.from;
    steps.draw(line.shown, line.from ? line.moves.length : 0);
    enable(buttons.hint, state === "solving");
    buttons.retry.hidden = state !== "refuted";
    buttons.restart.hidden = moves.length === 0 && state !== "shown";
    buttons.analyse.hidden = state !== "solved" && state !== "shown";
    buttons.hint.hidden = !buttons.analyse.hidden || state === "refuted";
    buttons.reveal.hidden = state === "shown" || (state === "solved" && isOnLine(puzzle, moves));
  }

  /** @param {string[]} played */
  function resume(played) {
    nextRound();
    line.close();
    moves = played;
    hinted = undefined;
  }

  function begin() {
    resume([]);
    needed = shortest;
    say("solving", t("puzzle.side", solver), t("puzzle.goal", { count: shortest }));
  }

  function retry() {
    resume(moves);
    say("solving", t("puzzle.side", solver), t("puzzle.goal", { count: needed }));
  }

  /** @param {string} move */
  async function tryMove(move) {
    const before = moves;
    resume([...before, move]);
    const round = nextRound();
    state = "waiting";
    draw();
    sound("move");
    try {
      const [judgement] = await Promise.all([judgeAttempt(puzzle, moves, round), pause(GLANCE_MS, round)]);
      if (round.aborted) return;
      if (judgement.wins) return goOn(judgement);
      moves = before;
      line.open(puzzleStudy(puzzle, before), [move, ...judgement.answer]);
      line.playOut();
      const [reply] = judgement.answer;
      const tried = { move: look.named(move) };
      const answered = { move: look.named(reply ?? move) };
      if (judgement.isUnproved) say("refuted", t("puzzle.unproved", tried), t("puzzle.unproved.why", answered));
      else say("refuted", t("puzzle.wrong", tried), reply ? t("puzzle.refuted", answered) : t("puzzle.ends"));
    } catch (error) {
      if (round.aborted) return;
      moves = before;
      retry();
      throw error;
    }
  }

  /** @param {import("../study/solving.js").Judgement} judgement of a move that wins */
  function goOn({ answer: [reply], movesLeft = needed - 1 }) {
    if (reply) moves = [...moves, reply];
    // In misère Nim it is the other side that ends the game.
    if (!reply || (!puzzle.board.rows && looksOver(puzzleStudy(puzzle, moves)))) {
      savedPuzzles.keep({ id, moves });
      sound("win");
      return showSolved(moves);
    }
    const isSlower = movesLeft >= needed;
    const lead = isSlower ? t("puzzle.slower", { count: movesLeft, best: needed - 1 }) : t("puzzle.right");
    needed = Math.max(movesLeft, 1);
    say("solving", lead, t("sentence", { text: look.did(look.side(otherSeat(puzzle.turn)), { move: reply }) }));
  }

  /** @param {string[]} played */
  function showSolved(played) {
    resume(played);
    line.open(start, played, played.length);
    const taken = Math.ceil(played.length / 2);
    const pace =
      taken > shortest
        ? t("puzzle.solvedSlowly", { count: taken, best: shortest })
        : t("puzzle.solvedIn", { count: taken });
    // The server's sentence is about its own line, which may not be the one that was played.
    say("solved", t("puzzle.solved.lead"), pace, isOnLine(puzzle, played) && quoted(puzzle.text, look));
  }

  async function showHint() {
    const round = nextRound();
    const move = await hintFor(puzzle, moves, round);
    if (round.aborted) return;
    hinted = move;
    say("solving", t("hint.is", { move: look.named(move) }));
  }

  function showSolution() {
    resume([]);
    needed = shortest;
    line.open(start, puzzle.line);
    line.playOut();
    say("shown", t("puzzle.solution", { move: look.named(puzzle.line[0] ?? "") }), quoted(puzzle.text, look));
  }

  const solved = savedPuzzles.find(id);
  if (solved) showSolved(solved.moves);
  else begin();
  return boardFrame({
    kind: "puzzle",
    heading: t(query.has("seed") ? "puzzle" : "puzzle.today"),
    subtitle: gameTitle({ ...puzzle, setup: puzzle }),
    status,
    board: board.element,
    side: [panel, chooser(visit, choice)],
  });
}

/**
 * @param {Page.Visit} visit
 * @param {{game: string, difficulty: string}} choice
 * @returns {HTMLElement}
 */
function chooser({ catalog, signal }, choice) {
  const game = menuOf("game", drawableGames(catalog), choice.game);
  const difficulty = select({ 1: t("puzzle.easy"), 2: "2", 3: "3", 4: "4", 5: t("puzzle.hard") }, choice.difficulty);

  function another() {
    const seed = Math.floor(Math.random() * 1e9);
    go(`#/puzzles?game=${game.value}&difficulty=${difficulty.value}&seed=${seed}`, signal);
  }

  const choices = fields(field(t("game"), game), field(t("puzzle.difficulty"), difficulty));
  return card(choices, button(t("puzzle.another"), another, { class: "primary" }), soundField());
}

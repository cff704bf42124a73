// A position with a forced win to find. With no seed in the URL, this is the puzzle of the day.

import { getPuzzle } from "../api.js";
import { drawableGames, gameTitle, lookOf } from "../boards/index.js";
import { button, card, field, fields, select } from "../controls.js";
import { enable, fill, go, html, pause, rounds } from "../dom.js";
import { quoted } from "../language.js";
import { announce, attempt } from "../notices.js";
import { addressOf } from "../study/address.js";
import { playOut } from "../study/line.js";
import { positionOf } from "../study/positions.js";
import { judgeAttempt, puzzleStudy } from "../study/solving.js";
import { counted } from "../words.js";
import { boardFrame } from "./frame.js";

const DIFFICULTIES = { 1: "1: easy", 2: "2", 3: "3", 4: "4", 5: "5: hard" };
/** Long enough to see one's own move before it is answered or taken back. */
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
export async function puzzleView(visit) {
  const { catalog, query, signal } = visit;
  const choice = { game: query.get("game") ?? "gomoku", difficulty: query.get("difficulty") ?? "2" };
  const puzzle = await getPuzzle({ ...choice, seed: query.get("seed") ?? today() }, signal);
  const look = lookOf(puzzle.game);
  const goal = `${look.sides[puzzle.turn]} wins in ${Math.ceil(puzzle.plies / 2)}`;
  /** @type {string[]} */
  let moves = [];
  /** @type {"solving" | "waiting" | "solved" | "shown"} */
  let state = "solving";
  let hinted = false;

  const board = look.create(puzzle, (move) => attempt(() => tryMove(move)));
  const status = html("p", { class: "status" });
  const words = html("div", { class: "reason" });
  const nextRound = rounds(signal);
  const hint = button("Hint", showHint);
  const reveal = button("Show the solution", showSolution);
  const restart = button("Start again", begin);
  const analyse = html("a", { class: "button", href: addressOf(puzzleStudy(puzzle, [])) }, "Analyse");

  /**
   * @param {string} lead
   * @param {import("../dom.js").Child} [more]
   */
  function say(lead, more) {
    fill(words, html("p", {}, html("b", {}, lead)), typeof more === "string" ? html("p", {}, more) : more);
    announce([...words.children].map((line) => line.textContent).join(" "));
    draw();
  }

  function draw() {
    const position = positionOf(puzzleStudy(puzzle, moves));
    const legal = state === "solving" ? look.moves(position.board, puzzle.options) : [];
    board.draw({ ...position, legal, last: moves.at(-1), suggested: hinted ? nextInLine() : undefined });
    fill(status, state === "solved" ? "Solved" : goal);
    enable(hint, state === "solving" && nextInLine() !== undefined);
    restart.hidden = moves.length === 0 && state !== "shown";
    analyse.hidden = state !== "solved" && state !== "shown";
    hint.hidden = !analyse.hidden;
  }

  const nextInLine = () =>
    moves.every((move, ply) => puzzle.line[ply] === move) ? puzzle.line[moves.length] : undefined;

  function begin() {
    nextRound();
    moves = [];
    state = "solving";
    hinted = false;
    const count = counted(Math.ceil(puzzle.plies / 2), "move");
    say(`You are ${look.sides[puzzle.turn]}.`, `Find the way to win in ${count}, whatever the other side does.`);
  }

  /** @param {string} move */
  async function tryMove(move) {
    const round = nextRound();
    const before = moves;
    moves = [...before, move];
    state = "waiting";
    hinted = false;
    draw();
    try {
      const [{ wins, reply }] = await Promise.all([judgeAttempt(puzzle, moves, round), pause(GLANCE_MS, round)]);
      if (round.aborted) return;
      state = wins && !reply ? "solved" : "solving";
      moves = wins ? [...moves, ...(reply ? [reply] : [])] : before;
      if (!wins) say(`Not ${look.named(move)}.`, "That does not force the win in time. Try another move.");
      else if (reply && look.moves(positionOf(puzzleStudy(puzzle, moves)).board, puzzle.options).length > 0) {
        say("Right. Go on.", `The other side ${look.did(reply)}.`);
      } else {
        state = "solved";
        say("Solved!", quoted(puzzle.text, look));
      }
    } catch (error) {
      if (round.aborted) return;
      moves = before;
      state = "solving";
      draw();
      throw error;
    }
  }

  function showHint() {
    hinted = true;
    say(`Hint: ${look.named(nextInLine() ?? "")}`);
  }

  function showSolution() {
    moves = [];
    state = "shown";
    hinted = false;
    say(`The solution: ${puzzle.line.map(look.named).join(", ")}`, quoted(puzzle.text, look));
    playOut(board, look, positionOf(puzzleStudy(puzzle, [])), puzzle.line, nextRound());
  }

  begin();
  return boardFrame({
    kind: "puzzle",
    heading: query.has("seed") ? "Puzzle" : "Today's puzzle",
    subtitle: gameTitle(catalog, puzzle),
    status,
    stage: [board.element],
    side: [card(words, html("div", { class: "row actions" }, hint, restart, reveal, analyse)), chooser(visit, choice)],
  });
}

/**
 * @param {Page.Visit} visit
 * @param {{game: string, difficulty: string}} choice
 * @returns {HTMLElement}
 */
function chooser({ catalog, signal }, choice) {
  const game = select(Object.fromEntries(drawableGames(catalog).map(({ name, title }) => [name, title])), choice.game);
  const difficulty = select(DIFFICULTIES, choice.difficulty);

  function another() {
    const seed = Math.floor(Math.random() * 1e9);
    go(`#/puzzles?game=${game.value}&difficulty=${difficulty.value}&seed=${seed}`, signal);
  }

  const choices = fields(field("Game", game), field("Difficulty", difficulty));
  return card(choices, button("Another puzzle", another, { class: "primary" }));
}

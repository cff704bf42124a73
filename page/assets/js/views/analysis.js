// The analysis board: any position, its moves, and its best lines.

import { cellsWith, withMark } from "../boards/cells.js";
import { gameTitle, infoOf, lookOf } from "../boards/index.js";
import { card } from "../controls.js";
import { enable, fill, html } from "../dom.js";
import { notesOf } from "../play/notes.js";
import { addressOf, studyAt } from "../study/address.js";
import { editorPanel } from "../study/editor.js";
import { linesPanel } from "../study/lines.js";
import { sideByCount } from "../study/paste.js";
import { playOnButton } from "../study/play-on.js";
import { positionOf } from "../study/positions.js";
import { stepper } from "../study/stepper.js";
import { boardFrame } from "./frame.js";

/**
 * @param {Page.Visit} visit
 * @returns {HTMLElement}
 */
export function analysisView(visit) {
  let study = studyAt(visit.catalog, visit.query);
  /** How many of the study's moves are on the board. */
  let shown = study.moves.length;
  /** @type {Api.Analysis | undefined} */
  let analysis;
  let playable = true;
  const info = infoOf(visit.catalog, study.game);
  const look = lookOf(study.game);
  const inView = () => ({ ...study, moves: study.moves.slice(0, shown) });
  const createBoard = () => look.create({ options: study.options, board: study.start.board }, press);

  let board = createBoard();
  const rules = html("span");
  const status = html("p", { class: "status" });
  const steps = stepper(step, visit.signal);
  const playOn = playOnButton(visit, inView);
  const editor = editorPanel(visit, info, inView, (changed) => (changed ? replace(changed) : draw()));
  const lines = linesPanel(visit, info, {
    play,
    found(latest) {
      analysis = latest;
      draw();
    },
    refused() {
      playable = false;
      draw();
    },
  });

  /** @param {number} count */
  function step(count) {
    shown = count;
    analysis = undefined;
    playable = true;
    lines.analyse(inView());
    draw();
  }

  /** @param {Page.Study} next */
  function replace(next) {
    const sameBoard = next.options === study.options && next.start.board.heaps === study.start.board.heaps;
    study = next;
    if (!sameBoard) {
      const old = board.element;
      board = createBoard();
      old.replaceWith(board.element);
    }
    history.replaceState(null, "", addressOf(study));
    step(study.moves.length);
  }

  /** @param {string} move */
  function play(move) {
    if (study.moves[shown] === move) step(shown + 1);
    else replace({ ...study, moves: [...inView().moves, move] });
  }

  /** @param {string} move a cell or a take that the user chose on the board */
  function press(move) {
    const mark = editor.mark();
    if (!mark) return play(move);
    const position = positionOf(inView());
    const edited = withMark(position.board, move, mark);
    const side = study.game === "tictactoe" ? sideByCount(edited) : position.side;
    replace({ ...study, start: { board: edited, side }, moves: [] });
  }

  function draw() {
    const position = positionOf(inView());
    const mark = editor.mark();
    const moves = playable ? look.moves(position.board, study.options) : [];
    board.draw({
      board: position.board,
      side: mark ? (mark === "o" ? 1 : 0) : position.side,
      legal: mark ? cellsWith(position.board, "xo.".replace(mark, "")) : moves,
      last: study.moves[shown - 1],
      forbidden: analysis?.position.forbidden,
      notes: analysis && !mark ? notesOf({ ...analysis, details: {} }, true) : undefined,
    });
    const entries = study.moves.map((move, ply) => ({ text: `${ply + 1}. ${look.named(move)}` }));
    steps.draw(entries, shown);
    editor.draw(position.side);
    enable(playOn, playable);
    fill(rules, gameTitle(visit.catalog, study));
    fill(status, playable ? `${look.sides[position.side]} to move` : "No moves from here");
  }

  step(shown);
  return boardFrame({
    kind: "analysis",
    heading: "Analysis",
    subtitle: rules,
    status,
    stage: [board.element],
    side: [steps.buttons, lines.element, card(steps.list, playOn), editor.element],
  });
}

// The analysis board: any position, a tree of moves from it, and the best lines.

import { checkPosition } from "../api.js";
import { cellsWith, withMark } from "../boards/cells.js";
import { gameTitle, infoOf, lookOf } from "../boards/index.js";
import { evaluationBar } from "../charts/bar.js";
import { actionRow, button, card, field, remembered } from "../controls.js";
import { enable, fill, html } from "../dom.js";
import { linkField, saveFile } from "../links.js";
import { t } from "../messages.js";
import { attempt } from "../notices.js";
import { otherSeat } from "../play/seats.js";
import { hasCode } from "../problems.js";
import { preferences } from "../saved.js";
import { sound, soundField } from "../sound.js";
import { addressOf } from "../study/address.js";
import { editorPanel, mayLose } from "../study/editor.js";
import { linesPanel, rankLetter } from "../study/lines.js";
import { otherWork } from "../study/other-work.js";
import { describeOutlook } from "../study/outlook.js";
import { playOnButton } from "../study/play-on.js";
import { extended, moveNumbers, positionOf, requestOf, sideByCount } from "../study/positions.js";
import { sgfOf } from "../study/sgf.js";
import { stepButtons } from "../study/stepper.js";
import { setUpTools } from "../study/tools.js";
import { treeList } from "../study/tree-list.js";
import { lineThrough, promoted, sizeOf, startsWith, withLine, without } from "../study/tree.js";
import { openWork } from "../study/work.js";
import { boardFrame } from "./frame.js";

/**
 * @param {Page.Study} study of a game that is over
 * @returns {Page.Side | undefined} nothing for a draw
 */
function winnerOf(study) {
  const { board, side } = positionOf(study);
  if (!board.rows) return study.options.misere ? side : otherSeat(side);
  return lookOf(study.game).winning(board, study.moves.at(-1) ?? "").length > 0 ? otherSeat(side) : undefined;
}

/**
 * @param {Page.Visit} visit
 * @returns {HTMLElement}
 */
export function view(visit) {
  const { catalog, signal } = visit;
  const opened = openWork(visit);
  /** `path` leads to the position in view, and `line` is what Back and Next go along. */
  let { work, path, line } = opened;
  let isEdited = false;
  /** What the server makes of the position in view. @type {Api.Analysis | "over" | "illegal" | undefined} */
  let finding;
  /** A move may wait for the server to check it, so presses are handled one at a time. */
  let pressing = Promise.resolve();
  const info = infoOf(catalog, work.game);
  const look = lookOf(work.game);
  /** @returns {Page.Study} */
  const inView = () => ({ game: work.game, options: work.options, start: work.start, moves: path });
  /** @type {(move: string) => void} */
  const pressed = (move) => void (pressing = pressing.then(() => attempt(() => press(move))));
  const createBoard = () => look.create({ options: work.options, board: work.start.board }, pressed);

  let board = createBoard();
  const rules = html("span");
  const status = html("p", { class: "status" });
  const bar = evaluationBar(look);
  const steps = stepButtons((count) => show(line.slice(0, count)), signal);
  const tree = treeList(look, (chosen) => show(chosen, lineThrough(work.tree, chosen)));
  const tools = setUpTools(work.game, look, {
    picked: draw,
    setSide: (side) => setUp({ ...positionOf(inView()), side }),
  });
  const numbers = remembered("numbers", html("input", { type: "checkbox", checked: true }), preferences);
  const link = linkField(t("analysis.link"), "");
  const promote = button(t("analysis.promote"), () => change({ ...work, tree: promoted(work.tree, line) }));
  const remove = button(t("analysis.remove"), removeMove);
  const pass = button(t("analysis.pass"), () => play("pass"));
  const playOn = playOnButton(visit, inView);
  const sgf =
    work.game === "gomoku" && button(t("analysis.sgf"), () => saveFile(new Blob([sgfOf(work)]), "analysis.sgf"));
  const lines = linesPanel(visit, info, { play, found, refused: (isOver) => found(isOver ? "over" : "illegal") });

  /** @param {typeof finding} latest */
  function found(latest) {
    finding = latest;
    draw();
  }

  /**
   * @param {string[]} next the path to a position
   * @param {string[]} [along] the line that it is on
   */
  function show(next, along = line) {
    path = next;
    line = along;
    lines.analyse(inView());
    found(undefined);
    opened.keep(work, path, isEdited);
  }

  /**
   * @param {Page.Work} next
   * @param {string[]} [wanted] the path to show, as far as the new tree has it
   */
  function change(next, wanted = path) {
    const isSameBoard = next.options === work.options && next.start.board.heaps === work.start.board.heaps;
    work = next;
    isEdited = true;
    if (!isSameBoard) {
      const old = board.element;
      board = createBoard();
      old.replaceWith(board.element);
    }
    let kept = wanted;
    while (kept.length > 0 && !work.tree.some((one) => startsWith(one, kept))) kept = kept.slice(0, -1);
    show(kept, lineThrough(work.tree, kept));
  }

  /** @param {string} move */
  function play(move) {
    sound("move");
    const next = [...path, move];
    if (startsWith(line, next)) show(next);
    else change({ ...work, tree: withLine(work.tree, next) }, next);
  }

  /** @param {Page.Position} start which takes the place of the moves */
  async function setUp(start) {
    if (await mayLose(t("analysis.setUp.ask"), { moves: sizeOf(work.tree) })) change({ ...work, start, tree: [] });
    else draw();
  }

  /** @param {string} move a cell or a take that the user chose on the board */
  async function press(move) {
    const study = inView();
    const position = positionOf(study);
    if (tools.mark()) {
      const edited = withMark(position.board, move, tools.mark());
      return setUp({ board: edited, side: work.game === "tictactoe" ? sideByCount(edited) : position.side });
    }
    if (work.options.rule === "renju" && position.side === 0) {
      // Only the server knows why a point is forbidden. If it cannot be asked, the move is let through.
      await checkPosition(requestOf(extended(study, move)), signal).catch((error) => {
        if (hasCode(error, "forbidden_move")) throw error;
      });
    }
    if (path === study.moves && look.moves(position.board, work.options).includes(move)) play(move);
  }

  async function removeMove() {
    const left = without(work.tree, path);
    const lost = sizeOf(work.tree) - sizeOf(left);
    if (lost === 1 || (await mayLose(t("analysis.remove.ask"), { moves: lost }))) change({ ...work, tree: left });
  }

  function draw() {
    const position = positionOf(inView());
    const analysis = typeof finding === "object" ? finding : undefined;
    const isPlayable = typeof finding !== "string";
    const mark = tools.mark();
    const notes = moveNumbers(numbers.checked ? path : [], position.board);
    for (const [rank, { move }] of (analysis && !mark ? analysis.candidates : []).entries()) {
      const heat = 1 - rank / (analysis?.candidates.length ?? 1);
      notes.set(move, { label: rankLetter(rank), heat, lists: [], spoken: t("lines.rank", { rank: rank + 1 }) });
    }
    const moves = isPlayable ? look.moves(position.board, work.options) : [];
    board.draw({
      board: position.board,
      side: mark ? (mark === "o" ? 1 : 0) : position.side,
      legal: mark ? cellsWith(position.board, "xo.".replace(mark, "")) : moves,
      last: path.at(-1),
      winning: finding === "over" ? look.winning(position.board, path.at(-1) ?? "") : [],
      forbidden: mark ? [] : analysis?.position.forbidden,
      notes,
    });
    drawVerdict(position.side);
    steps.draw(path.length, line.length);
    tree.draw(work.tree, path);
    tools.draw(position.side);
    link.show(new URL(addressOf(inView()), location.href).href);
    enable(promote, !startsWith(work.tree[0] ?? [], path));
    enable(remove, path.length > 0);
    pass.hidden = !work.options.passes || !isPlayable;
    enable(playOn, isPlayable);
    fill(rules, gameTitle({ ...work, setup: work.start }));
  }

  /** @param {Page.Side} side to move */
  function drawVerdict(side) {
    if (finding === "over") {
      const winner = winnerOf(inView());
      fill(status, winner === undefined ? t("status.draw") : t("status.win", look.side(winner)));
      return bar.draw(winner === undefined ? 0.5 : 1 - winner, status.textContent);
    }
    fill(status, finding === "illegal" ? t("analysis.illegal") : t("status.move", look.side(side)));
    if (typeof finding !== "object") return bar.draw(undefined, "");
    const { evaluation } = finding;
    const share = evaluation.outcome ? { win: 1, draw: 0.5, loss: 0 }[evaluation.outcome] : evaluation.win_probability;
    const outlook = describeOutlook(evaluation, look.side(side), look.side(otherSeat(side)));
    bar.draw(share === null ? undefined : Math.abs(side - share), outlook);
  }

  numbers.addEventListener("change", draw);
  show(path);
  return boardFrame({
    kind: "analysis",
    heading: t("nav.analysis"),
    subtitle: rules,
    status,
    lead: bar.element,
    board: board.element,
    side: [
      card(steps.element, tools.element, tree.element, actionRow(pass, promote, remove)),
      lines.element,
      card(
        work.start.board.rows && field(t("analysis.numbers"), numbers),
        link.element,
        actionRow(playOn, sgf),
        soundField(),
      ),
      otherWork(opened.others),
      editorPanel(visit, info, () => work, change),
    ],
  });
}

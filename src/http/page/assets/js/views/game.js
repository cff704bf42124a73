// A game in play: the board, the players, the AI's reason and the buttons.

import { acceptInvitation } from "../access.js";
import { getGame, getHint } from "../api.js";
import { infoOf, lookOf } from "../boards/index.js";
import { fill, html } from "../dom.js";
import { announce, attempt, clearProblem } from "../notices.js";
import { actionButtons } from "../play/actions.js";
import { describeChange, describePlayer, describeStatus } from "../play/narration.js";
import { sharingPanel } from "../play/sharing.js";
import { Table } from "../play/table.js";
import { thinkingPanel } from "../play/thinking.js";
import { capitalised, labelled } from "../words.js";

/**
 * @param {Page.Visit} visit
 * @returns {Promise<HTMLElement>}
 */
export async function gameView(visit) {
  const { catalog, id, signal } = visit;
  let seen = await getGame(id, signal);
  acceptInvitation(visit, seen);
  const table = new Table(seen, signal);
  const info = infoOf(catalog, seen.game);
  const look = lookOf(seen.game);
  /** @type {Api.Decision | undefined} */
  let hint;
  /** @type {Map<string, Page.Note> | undefined} */
  let notes;

  const board = look.create(seen.options, (move) => attempt(() => table.write("moves", { move })));
  const status = html("p", { class: "status" });
  const connection = html("div", { role: "status" });
  const players = html("ul", { class: `players ${info.name}`, "aria-label": "Players" });
  const reason = html("div", { class: "reason" });
  const element = html("div", { class: "table" });
  const actions = actionButtons(table, visit, askForHint);
  const thinking = thinkingPanel(table, info, showNotes, signal);

  async function askForHint() {
    const { version } = table.game;
    const decision = await getHint(id, table.access?.token, signal);
    if (version !== table.game.version) return;
    hint = decision;
    announce(`Hint: ${hint.move}. ${hint.text}`);
    draw();
  }

  /** @param {Map<string, Page.Note> | undefined} latest */
  function showNotes(latest) {
    notes = latest;
    draw();
  }

  function draw() {
    const { game, sending } = table;
    const pending = sending?.move;
    const explanation = hint ?? game.last_reply;
    board.draw({
      board: game.board,
      legal: table.myTurn && table.idle ? game.legal_moves : [],
      turn: game.turn,
      last: pending ?? game.moves.at(-1),
      pending,
      winning: game.result?.cells,
      forbidden: game.forbidden,
      ...(!pending && { marked: explanation?.cells, suggested: hint?.move, notes }),
    });
    fill(status, describeStatus(table));
    fill(players, playerItem(table, 0, info), playerItem(table, 1, info));
    fill(reason, ...(explanation ? reasonLines(explanation, look, Boolean(hint)) : [idleLine(table)]));
    const lost = !table.connected && !table.deleted;
    if (lost !== connection.hasChildNodes()) {
      fill(connection, lost && html("p", { class: "warning" }, "Connection lost. Reconnecting; the game is safe."));
    }
    actions.draw();
    element.dataset.version = String(game.version);
  }

  table.addEventListener("change", () => {
    if (signal.aborted) return;
    if (table.game.version !== seen.version) {
      clearProblem();
      announce(describeChange(seen, table));
      seen = table.game;
      hint = undefined;
      thinking.refresh();
    }
    draw();
  });
  draw();

  const heading = html("h1", {}, info.title);
  const rules = html("p", { class: "quiet" }, capitalised(look.rules(seen.options)));
  element.append(
    html("div", { class: "title" }, heading, rules, status),
    html("div", { class: "stage" }, board.element),
    html(
      "div",
      { class: "stack side" },
      html("section", { class: "card stack" }, connection, players, reason, actions.element),
      thinking.element,
      sharingPanel(table, info),
    ),
  );
  return element;
}

/**
 * @param {Table} table
 * @param {Api.Seat} seat
 * @param {Api.GameInfo} info
 * @returns {HTMLElement}
 */
function playerItem({ game, seats }, seat, info) {
  return html(
    "li",
    { "aria-current": game.turn === seat && "true" },
    html("i", { class: `token ${"xo"[seat]}` }),
    html("b", {}, lookOf(game.game).seats[seat]),
    html("small", {}, describePlayer(game, seats, seat, info)),
  );
}

/**
 * @param {Api.Explanation} explanation
 * @param {Page.Look} look
 * @param {boolean} isHint
 * @returns {HTMLElement[]}
 */
function reasonLines({ move, reason, text }, look, isHint) {
  const lead = html("b", {}, isHint ? `Hint: ${move}` : `The computer ${look.did(move)}`);
  return [html("p", { class: "row" }, lead, html("span", { class: "tag" }, labelled(reason))), html("p", {}, text)];
}

/**
 * @param {Table} table
 * @returns {HTMLElement}
 */
function idleLine({ game, access, myTurn }) {
  const last = game.moves.at(-1);
  const mover = lookOf(game.game).seats[(game.moves.length + 1) % 2];
  const opening = myTurn ? "Choose your move on the board." : "No move has been played yet.";
  const news = last ? `${mover} ${lookOf(game.game).did(last)}.` : opening;
  return html("p", { class: "quiet" }, access ? news : `You are watching. ${news}`);
}

// A game in play: the board, the players, the AI's reason and the buttons.

import { acceptInvitation, inheritSeats } from "../access.js";
import { getGame, getHint } from "../api.js";
import { infoOf, lookOf } from "../boards/index.js";
import { card } from "../controls.js";
import { fill, html } from "../dom.js";
import { announce, attempt, clearProblem } from "../notices.js";
import { actionButtons } from "../play/actions.js";
import { againButtons } from "../play/again.js";
import { levelField } from "../play/levels.js";
import { describeChange, describeStatus, describeSurprise } from "../play/narration.js";
import { playerList } from "../play/players.js";
import { describePrompt, promptPanel, zoneOf } from "../play/prompt.js";
import { reasonLines } from "../play/reason.js";
import { allowsHelp, hasAi, inOpening, nextSide } from "../play/seats.js";
import { sharingPanel } from "../play/sharing.js";
import { isSameState, Table } from "../play/table.js";
import { thinkingPanel } from "../play/thinking.js";
import { savedGames } from "../saved.js";
import { capitalised } from "../words.js";
import { boardFrame } from "./frame.js";

const NOT_SAVED = "This browser's storage is blocked or full, so a reload would cost you your seat.";

const LOST_ON_THE_CLOCK =
  "Connection lost. Reconnecting. If the server is down, the clocks wait. If only your connection is, they run on.";

/** @type {Partial<Record<Page.Link, string>>} */
const LINK_TROUBLES = {
  lost: "Connection lost. Reconnecting; the game is safe.",
  missing:
    "The server does not know this game just now. Unless it was deleted, it will go on when the server has it back.",
};

/**
 * @param {Page.Visit} visit
 * @returns {Promise<HTMLElement>}
 */
export async function gameView(visit) {
  const { catalog, id, signal } = visit;
  let seen = await getGame(id, signal);
  inheritSeats(catalog, seen);
  /** A notice that is shown until the game changes. */
  let news = await acceptInvitation(visit, seen);
  if (savedGames.find(id) && savedGames.isFleeting()) news ||= NOT_SAVED;
  signal.throwIfAborted();
  const table = new Table(seen, signal);
  const info = infoOf(catalog, seen.game);
  const look = lookOf(seen.game);
  /** @type {Api.Decision | undefined} */
  let hint;
  /** @type {Map<string, Page.Note> | undefined} */
  let notes;

  const start = { options: seen.options, board: seen.setup?.board ?? look.start(seen.options) };
  const board = look.create(start, (move) => attempt(() => table.write("moves", { move })));
  const status = html("p", { class: "status" });
  const alerts = html("div", { class: "alerts", role: "status" });
  const reason = html("div", { class: "reason" });
  // On a phone Nim's heaps can fill the screen, so the latest news floats over them.
  const ticker = seen.board.heaps && html("div", { class: "card ticker" });
  const review = html("a", { href: `#/game/${id}/review` }, "Review so far");
  const players = playerList(table, info, signal);
  const prompt = promptPanel(table);
  const again = againButtons(table, visit);
  const actions = actionButtons(table, askForHint, signal);
  const level = levelField(table, info);
  const sharing = sharingPanel(table, info, signal);
  const thinking = thinkingPanel(table, info, showNotes, signal);
  const extras = html("div", { class: "row spread" }, level.element, review);
  const element = boardFrame({
    kind: "game",
    heading: info.title,
    subtitle: capitalised(look.rules(seen.options)),
    status,
    lead: html("div", { class: "lead" }, alerts, sharing.invitation),
    stage: [board.element, ticker],
    side: [
      card(players.element, prompt.element, reason, again.element, actions.element, extras),
      thinking.element,
      sharing.element,
    ],
  });

  async function askForHint() {
    const { game } = table;
    const decision = await getHint(id, table.access?.token, signal);
    if (!isSameState(game, table.game)) return;
    hint = decision;
    announce(`Hint: ${look.named(hint.move)}. ${hint.text}`);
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
    board.draw({
      board: game.board,
      legal: table.myTurn && table.idle ? game.legal_moves : [],
      side: nextSide(game),
      last: pending ?? game.moves.at(-1),
      pending,
      winning: game.result?.cells,
      forbidden: game.forbidden,
      offers: game.offers,
      zone: zoneOf(game),
      ...(!pending && { marked: (hint ?? game.last_reply)?.cells, suggested: hint?.move, notes }),
    });
    fill(status, describeStatus(table));
    fill(reason, ...commentary(table, hint));
    if (ticker) fill(ticker, html("b", { class: "turn" }, describeStatus(table)), ...commentary(table, hint));
    const isRacing = table.link === "lost" && game.clock && game.status === "active";
    const alert = isRacing ? LOST_ON_THE_CLOCK : (LINK_TROUBLES[table.link] ?? news ?? "");
    if (alert !== alerts.textContent) fill(alerts, alert && html("p", { class: "warning" }, alert));
    for (const part of [players, prompt, again, actions, level, sharing]) part.draw();
    review.hidden = game.status !== "active" || game.moves.length === 0 || !allowsHelp(game);
    extras.hidden = review.hidden && level.element.hidden;
    element.dataset.version = String(game.version);
  }

  table.addEventListener("change", () => {
    if (!isSameState(table.game, seen)) {
      clearProblem();
      announce([describeChange(seen, table), describePrompt(table)].filter(Boolean).join(" "));
      news = describeSurprise(seen, table);
      seen = table.game;
      hint = undefined;
      thinking.refresh();
    } else if (table.cause === "draw" && hasAi(table.game) && !table.game.result) {
      // A declined offer leaves the game as it was.
      news = "The computer declines the draw.";
    }
    draw();
  });
  draw();
  attempt(() => table.resume());
  return element;
}

/**
 * @param {Table} table
 * @param {Api.Decision | undefined} hint
 * @returns {HTMLElement[]}
 */
function commentary({ game, access, myTurn, replies }, hint) {
  const look = lookOf(game.game);
  if (hint) return reasonLines(`Hint: ${look.named(hint.move)}`, hint, look);
  if (game.last_reply) {
    // An opening can give the computer several steps in one turn.
    const earlier = replies.slice(0, -1).map(({ move }) => look.did(move));
    const before = earlier.length > 0 ? [html("p", { class: "quiet" }, `First it ${earlier.join(", ")}.`)] : [];
    return [...reasonLines(`The computer ${look.did(game.last_reply.move)}`, game.last_reply, look), ...before];
  }
  const last = game.moves.at(-1);
  const opening = myTurn && !inOpening(game) ? "Choose your move on the board." : "No move has been played yet.";
  const line = last ? `The last player ${look.did(last)}.` : opening;
  return [html("p", { class: "quiet" }, access ? line : `You are watching. ${line}`)];
}

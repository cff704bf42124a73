// A game in play: the board, the players, the AI's reason, the buttons and the moves.

import { acceptInvitation, inheritSeats } from "../access.js";
import { getGame, getHint } from "../api.js";
import { infoOf, lookOf } from "../boards/index.js";
import { card } from "../controls.js";
import { fill, html } from "../dom.js";
import { t, term } from "../messages.js";
import { announce, attempt, clearNews, clearProblem } from "../notices.js";
import { actionButtons } from "../play/actions.js";
import { commentary } from "../play/commentary.js";
import { endingCard, moodOf } from "../play/ending.js";
import { levelField } from "../play/levels.js";
import { describeChange, describeStatus, whoIs } from "../play/narration.js";
import { describeSurprises } from "../play/news.js";
import { playerList } from "../play/players.js";
import { withPlies } from "../play/plies.js";
import { describePrompt, promptPanel, zoneOf } from "../play/prompt.js";
import { allowsHelp, hasAi, isWithFriend, nextSide, otherSeat } from "../play/seats.js";
import { sharingPanel } from "../play/sharing.js";
import { isSameState, Table } from "../play/table.js";
import { thinkingPanel } from "../play/thinking.js";
import { isDeletion } from "../problems.js";
import { savedGames } from "../saved.js";
import { sound, soundField } from "../sound.js";
import { positionsOf } from "../study/positions.js";
import { entryOf, moveList, stepButtons } from "../study/stepper.js";
import { capitalised } from "../words.js";
import { boardFrame } from "./frame.js";

/**
 * Reads the game, and takes any seat that the user is due.
 * @param {Page.Visit} visit
 * @returns {Promise<{game: Page.Game, news: string[]}>} `news` is what the user should be told on arriving
 */
async function arrive(visit) {
  const { id, signal } = visit;
  const read = await getGame(id, signal).catch((error) => {
    if (isDeletion(error)) savedGames.forget(id);
    throw error;
  });
  const game = await withPlies(read, signal);
  const isRematch = inheritSeats(game);
  const refusal = await acceptInvitation(visit, game);
  signal.throwIfAborted();
  clearNews(id);
  clearNews(game.rematch_of?.id ?? id);

  const access = savedGames.find(id);
  const { seats = [], seen = game } = access ?? {};
  const isInvited = isRematch || (game.rematch && game.rematch !== seen.rematch && !savedGames.find(game.rematch));
  const news = [
    refusal,
    isInvited && isWithFriend(game, seats) && t("news.rematch", whoIs(game, seats, otherSeat(seats[0] ?? 0))),
    ...describeSurprises(seen, game, access),
    access && savedGames.isFleeting() && t("game.notSaved"),
  ];
  return { game, news: news.filter((line) => typeof line === "string") };
}

/**
 * @param {Table} table
 * @returns {string | undefined}
 */
function describeLink({ link, game }) {
  if (link === "lost") return t(game.clock && game.status === "active" ? "game.lostOnClock" : "game.lost");
  if (link === "missing") return t("game.missing");
  return link === "deleted" ? t("news.deleted") : undefined;
}

/**
 * @param {Table} table
 * @returns {Page.Scene} the game as it stands, with the move that is on its way
 */
function liveScene({ game, sending, myTurn, idle }) {
  const pending = sending?.move;
  return {
    board: game.board,
    legal: myTurn && idle ? game.legal_moves : [],
    side: nextSide(game),
    last: pending ?? game.moves.at(-1),
    pending,
    winning: game.result?.cells,
    forbidden: game.forbidden,
    offers: pending && game.phase === "offer" ? [...(game.offers ?? []), pending] : game.offers,
    zone: zoneOf(game),
  };
}

/**
 * @param {Page.Visit} visit
 * @returns {Promise<HTMLElement>}
 */
export async function view(visit) {
  const { catalog, id, signal } = visit;
  /** `news` is shown until the game changes. */
  let { game: seen, news } = await arrive(visit);
  const table = new Table(seen, signal);
  const info = infoOf(catalog, seen.game);
  const look = lookOf(seen.game);
  /** @type {Api.Decision | undefined} */
  let hint;
  /** @type {Map<string, Page.Note> | undefined} */
  let notes;
  /** How many moves are on the board while the user looks back through them. @type {number | undefined} */
  let past;

  const start = { options: seen.options, board: seen.setup?.board ?? look.start(seen.options) };
  const board = look.create(start, (move) => attempt(() => table.write("moves", { move })));
  const status = html("p", { class: "status" });
  const alerts = html("div", { class: "alerts", role: "status" });
  const reason = html("div", { class: "reason" });
  const review = html("a", { href: `#/game/${id}/review` }, t("game.review"));
  const players = playerList(table, info, signal);
  const prompt = promptPanel(table);
  const ending = endingCard(table, visit);
  const actions = actionButtons(table, askForHint, signal);
  const level = levelField(table, info);
  const sharing = sharingPanel(table, info, signal);
  const thinking = thinkingPanel(table, info, showNotes, signal);
  const steps = stepButtons(lookBack, signal);
  const moves = moveList(lookBack);
  const history = card(moves.element, steps.element);
  const extras = html("div", { class: "row spread" }, level.element, soundField(), review);
  const element = boardFrame({
    kind: "game",
    heading: term("game", info.name),
    subtitle: capitalised(look.rules(seen.options, seen.setup?.board)),
    status,
    lead: players.element,
    board: board.element,
    side: [
      alerts,
      prompt.element,
      sharing.invitation,
      ending.element,
      card(reason, actions.element, extras),
      history,
      thinking.element,
      sharing.element,
    ],
  });

  async function askForHint() {
    const { game } = table;
    const decision = await getHint(id, table.access?.token, signal);
    if (!isSameState(game, table.game)) return;
    hint = decision;
    past = undefined;
    announce(`${t("hint.is", { move: look.named(hint.move) })} ${hint.text}`);
    draw();
  }

  /** @param {Map<string, Page.Note> | undefined} latest */
  function showNotes(latest) {
    notes = latest;
    draw();
  }

  /** @param {number} count */
  function lookBack(count) {
    past = count < table.game.moves.length ? count : undefined;
    draw();
  }

  function draw() {
    const { game, sending } = table;
    const earlier = past === undefined ? undefined : positionsOf(game)[past];
    const shown = past ?? game.moves.length;
    const advice = !sending?.move && { marked: (hint ?? game.last_reply)?.cells, suggested: hint?.move, notes };
    board.draw(earlier ? { ...earlier, last: game.moves[shown - 1] } : { ...liveScene(table), ...advice });
    fill(status, earlier ? t("status.past", { shown, total: game.moves.length }) : describeStatus(table));
    fill(reason, ...commentary(table, hint));
    const alert = describeLink(table) ?? news.join(" ");
    if (alert !== alerts.textContent) fill(alerts, alert && html("p", { class: "warning" }, alert));
    for (const part of [players, prompt, ending, actions, level, sharing]) part.draw();
    history.hidden = game.moves.length === 0;
    moves.draw(
      game.plies.map((ply, index) => entryOf(look, ply, index)),
      shown,
    );
    steps.draw(shown, game.moves.length);
    review.hidden = game.status !== "active" || game.moves.length === 0 || !allowsHelp(game);
    element.dataset.version = String(game.version);
    element.toggleAttribute("data-sending", Boolean(sending));
  }

  /** Tells the user how the game has changed since it was `seen`. */
  function tellChange() {
    const { game, cause, access } = table;
    clearProblem();
    announce([describeChange(seen, table), describePrompt(table)].filter(Boolean).join(" "));
    if (game.version <= seen.version) news = [t("game.restored")];
    else news = cause ? [] : describeSurprises(seen, game, access);
    if (game.result && !seen.result) sound(moodOf(table));
    else if (game.moves.length > seen.moves.length) sound("move");
    else if (!cause) sound("news");
  }

  table.addEventListener("change", () => {
    if (!isSameState(table.game, seen)) {
      tellChange();
      seen = table.game;
      hint = undefined;
      past = undefined;
      thinking.refresh();
    } else if (table.cause === "draw" && hasAi(table.game) && !table.game.result) {
      // A declined offer leaves the game as it was.
      news = [t("news.drawDeclined", whoIs(table.game, table.seats, otherSeat(table.seat ?? 0)))];
    }
    draw();
  });
  thinking.refresh();
  attempt(() => table.resume());
  return element;
}

// "Show its thinking": how an agent rates each move, before the last one or now.

import { analyse } from "../api.js";
import { lookOf } from "../boards/index.js";
import { card, field, fields, menuOf, remembered, select, setValue } from "../controls.js";
import { fill, html, rounds } from "../dom.js";
import { t, term } from "../messages.js";
import { failure } from "../notices.js";
import { hasCode } from "../problems.js";
import { describeOutlook } from "../study/outlook.js";
import { sideAt } from "./narration.js";
import { EVERY_MOVE, listsOf, notesOf, tableOf } from "./notes.js";
import { allowsHelp, otherSeat } from "./seats.js";

/** @import { Table } from "./table.js" */

/** A search has reliable scores for only its first few moves. */
const SEARCHED_MOVES = 12;

/**
 * @param {Table} table
 * @param {Api.GameInfo} info
 * @param {(notes: Map<string, Page.Note> | undefined) => void} show draws notes on the board
 * @param {AbortSignal} leaving
 * @returns {{element: HTMLElement, refresh: () => void}}
 */
export function thinkingPanel(table, info, show, leaving) {
  const look = lookOf(info.name);
  const agents = info.agents.filter(({ name }) => name !== "random");
  const opponent = table.game.players.find((player) => player.type === "ai");
  const toggle = remembered("thinking", html("input", { type: "checkbox", role: "switch" }));
  const agent = menuOf("agent", agents, opponent?.agent ?? info.default_agent);
  // Nim starts with "next", because its board can show notes only on takes that are still possible.
  const moment = select(
    { last: t("thinking.last"), next: t("thinking.next") },
    opponent && table.game.board.rows ? "last" : "next",
  );
  const findings = html("div", { class: "stack findings" });
  const choices = fields(field(t("thinking.about"), moment), field(t("seenBy"), agent));
  const body = html("div", { class: "stack", hidden: true }, choices, findings);
  const element = card(field(t("thinking"), toggle), body);
  element.hidden = !allowsHelp(table.game);
  const nextRound = rounds(leaving);

  /**
   * @param {string[]} moves
   * @param {Api.Seat} seat the seat to move after `moves`
   * @param {AbortSignal} signal
   * @returns {Promise<Api.Decision> | Api.Decision}
   */
  function decisionAfter(moves, seat, signal) {
    const { game, options, setup, seed, players } = table.game;
    const timed = agents.find(({ name }) => name === agent.value)?.timed;
    const reply = table.replies.at(-1);
    // A second search could choose another move, so the decision that was played is shown if it is known.
    if (timed && reply?.agent === agent.value && moves.length < table.game.moves.length) return reply;
    const { model, assist, weights } = [players[seat], opponent].find((one) => one?.agent === agent.value) ?? {};
    const mind = { agent: agent.value, model, assist, weights, candidates: timed ? SEARCHED_MOVES : EVERY_MOVE };
    return analyse({ game, options, ...setup, moves, seed, ...mind }, signal);
  }

  /**
   * @param {Api.Decision} decision
   * @param {Page.Who} mover
   * @param {string | undefined} played
   * @returns {string} whose view this is
   */
  function describeView(decision, mover, played) {
    const best = look.named(decision.move);
    if (table.replies.includes(decision)) return t("thinking.chose", { move: best });
    const view = t(played ? "thinking.viewThen" : "thinking.viewNow", {
      ...mover,
      agent: term("agent", decision.agent),
    });
    return !played || played === decision.move
      ? view
      : `${view} ${t("thinking.differs", { best, played: look.named(played) })}`;
  }

  /** @param {AbortSignal} signal */
  async function think(signal) {
    const { game } = table;
    const past = moment.value === "last" || game.status === "finished";
    const played = past ? game.plies.at(-1) : undefined;
    const seat = played?.seat ?? game.turn ?? 0;
    const decision = await decisionAfter(played ? game.moves.slice(0, -1) : game.moves, seat, signal);
    signal.throwIfAborted();

    const mover = sideAt(game, seat);
    const notes = notesOf(decision, (game.board.rows?.length ?? 0) > 3);
    const outlook = describeOutlook(decision.evaluation, mover, sideAt(game, otherSeat(seat)));
    const line = decision.line.map(look.named).join(", ");
    fill(
      findings,
      html("p", {}, describeView(decision, mover, played?.move), outlook && ` ${t("sentence", { text: outlook })}`),
      decision.agent === "learned" && html("p", { class: "quiet" }, t("values.meaning")),
      decision.line.length > 1 && html("p", { class: "quiet" }, t("thinking.line", { line })),
      listsOf(decision),
      notes.size > 0 && tableOf(decision, notes, look),
    );
    if (game.board.rows || !played) show(notes);
  }

  async function refresh() {
    const signal = nextRound();
    show(undefined);
    element.hidden = !allowsHelp(table.game);
    body.hidden = !toggle.checked || element.hidden;
    if (body.hidden) return;
    findings.ariaBusy = "true";
    // The computer is about to reply, and the position will change again.
    if (table.aiTurn && table.seats.length > 0) return;
    try {
      await think(signal);
    } catch (error) {
      // The switch is turned off, or it would ask for the key after every move.
      if (hasCode(error, "key_withheld")) {
        setValue(toggle, false);
        body.hidden = true;
      }
      if (signal.aborted) return;
      fill(findings, failure(error, refresh));
    }
    findings.ariaBusy = "false";
  }

  element.addEventListener("change", refresh);
  return { element, refresh };
}

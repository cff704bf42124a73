// "Show its thinking": how an agent rates each move, before the last one or now.

import { analyse } from "../api.js";
import { lookOf } from "../boards/index.js";
import { field, select } from "../controls.js";
import { fill, html } from "../dom.js";
import { inWords } from "../notices.js";
import { describeOutlook } from "./narration.js";
import { listsOf, notesOf, tableOf } from "./notes.js";

/** @import { Table } from "./table.js" */

/** Enough for every cell of a board, and every take that a Nim model can know. */
export const EVERY_MOVE = 1024;
/** A search has a real opinion of only its first few moves. */
const SEARCHED_MOVES = 12;

/**
 * @param {Table} table
 * @param {Api.GameInfo} info
 * @param {(notes: Map<string, Page.Note> | undefined) => void} show draws notes on the board
 * @param {AbortSignal} signal
 * @returns {{element: HTMLElement, refresh: () => void}}
 */
export function thinkingPanel(table, info, show, signal) {
  const agents = info.agents.filter(({ name }) => name !== "random");
  const opponent = table.game.players.find((player) => player.type === "ai");
  const toggle = html("input", { type: "checkbox", role: "switch" });
  const agent = select(
    agents.map(({ name }) => [name, name]),
    opponent?.agent ?? info.default_agent,
  );
  const moment = select(
    [
      ["last", "Last move"],
      ["next", "Next move"],
    ],
    // A take can be noted on the board only while it is still on offer.
    opponent && table.game.board.rows ? "last" : "next",
  );
  const findings = html("div", { class: "stack findings" });
  const choices = html("div", { class: "fields" }, field("About", moment), field("Seen by", agent));
  const body = html("div", { class: "stack", hidden: true }, choices, findings);
  const element = html("section", { class: "card stack" }, field("Show its thinking", toggle), body);
  let asking = new AbortController();

  /**
   * @param {string[]} moves
   * @returns {Promise<Api.Decision> | Api.Decision}
   */
  function decisionAfter(moves) {
    const { game, reply } = table;
    const timed = agents.find(({ name }) => name === agent.value)?.timed;
    // A second search could choose otherwise, so the one that was played is shown where it is known.
    if (timed && reply?.agent === agent.value && moves.length < game.moves.length) return reply;
    const mover = game.players[moves.length % 2];
    const { model, assist } = [mover, opponent].find((player) => player?.agent === agent.value) ?? {};
    const candidates = timed ? SEARCHED_MOVES : EVERY_MOVE;
    const request = { game: game.game, options: game.options, moves, agent: agent.value, model, assist, candidates };
    return analyse(request, AbortSignal.any([signal, asking.signal]));
  }

  async function refresh() {
    asking.abort();
    const mine = (asking = new AbortController());
    show(undefined);
    body.hidden = !toggle.checked;
    if (!toggle.checked) return;

    const { game } = table;
    const past = game.moves.length > 0 && (moment.value === "last" || game.status === "finished");
    const moves = past ? game.moves.slice(0, -1) : game.moves;
    findings.ariaBusy = "true";
    try {
      const decision = await decisionAfter(moves);
      if (mine.signal.aborted) return;
      const mover = lookOf(game.game).seats[moves.length % 2] ?? "";
      const notes = notesOf(decision, (game.board.rows?.length ?? 0) > 3);
      const lead = past ? `${mover}'s choices at move ${game.moves.length}.` : `${mover}'s choices now.`;
      const line = decision.line.length > 1 && html("p", { class: "quiet" }, `Expects ${decision.line.join(" ")}`);
      const outlook = html("p", {}, `${lead} ${describeOutlook(decision, mover)}`);
      fill(findings, outlook, line, listsOf(decision), notes.size > 0 && tableOf(decision, notes));
      if (game.board.rows || !past) show(notes);
    } catch (error) {
      if (mine.signal.aborted) return;
      fill(findings, html("p", { class: "warning" }, inWords(error)));
    }
    findings.ariaBusy = "false";
  }

  element.addEventListener("change", refresh);
  return { element, refresh };
}

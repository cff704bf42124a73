// The inputs that the board cannot take: an opening's steps, a pass, and the answer to a draw offer.

import { cellsWith, isCell } from "../boards/cells.js";
import { lookOf } from "../boards/index.js";
import { button } from "../controls.js";
import { enable, fill, html } from "../dom.js";
import { capitalised, counted } from "../words.js";
import { isReader, nameOf } from "./narration.js";
import { inOpening, nextSide, otherSeat } from "./seats.js";

/** @import { Table } from "./table.js" */

const TARAGUCHI_OFFERS = 10;

/**
 * @param {Api.Game} game
 * @returns {string[] | undefined} where an opening's stone may go, unless that is anywhere
 */
export function zoneOf(game) {
  const confined = game.phase === "place" && game.legal_moves.length < cellsWith(game.board, ".").length;
  return confined ? game.legal_moves : undefined;
}

/**
 * @param {Api.Game} game in its opening
 * @returns {string} the step that is due, worded to follow "You are to"
 */
function task(game) {
  const { phase, legal_moves: legal, moves, offers = [] } = game;
  if (phase === "place") {
    const stone = `stone ${cellsWith(game.board, "xo").length + 1}, a ${nextSide(game) === 0 ? "black" : "white"} one`;
    if (legal.length === 1) return `place ${stone}, on ${legal[0]}`;
    return `place ${stone}, ${zoneOf(game) ? "in the lit area" : "anywhere"}`;
  }
  if (phase === "offer") {
    const declared = moves.find((move) => move.startsWith("declare"))?.slice("declare".length);
    const left = Number(declared ?? TARAGUCHI_OFFERS) - offers.length;
    return `offer ${counted(left, offers.length > 0 ? "more fifth stone" : "fifth stone")}, no two of them mirror images`;
  }
  if (phase === "declare") return "say how many fifth stones black must offer";
  if (phase === "pick") return "pick black's fifth stone from those on offer";
  if (legal.includes("place2")) return "choose a colour, or place two more stones and leave the choice to the other";
  return legal.includes("offer") ? "choose a colour, or stay black and offer ten fifth stones" : "choose a colour";
}

/**
 * @param {Table} table
 * @returns {string | undefined}
 */
export function describePrompt({ game, seats }) {
  if (game.turn === null) return undefined;
  const lines = [];
  if (inOpening(game)) {
    const who = isReader(seats, game.turn) ? "You are" : `${nameOf(game, seats, game.turn)} is`;
    lines.push(`${who} to ${task(game)}.`);
  }
  if (isReader(seats, game.draw_offer)) {
    lines.push("You have offered a draw.");
  } else if (game.draw_offer !== null) {
    lines.push(`${nameOf(game, seats, game.draw_offer)} offers a draw.`);
    if (seats.length > 0) lines.push("A move declines it.");
  }
  if (game.moves.at(-1) === "pass") lines.push("Another pass draws the game.");
  return lines.join(" ") || undefined;
}

/**
 * @param {Table} table
 * @returns {Page.Part}
 */
export function promptPanel(table) {
  const look = lookOf(table.game.game);
  const words = html("p", { class: "notice" });
  const buttons = html("div", { class: "row actions" });
  const element = html("div", { class: "stack prompt" }, words, buttons);
  let offered = "";

  function draw() {
    const { game, seats, myTurn, idle } = table;
    const steps = myTurn ? game.legal_moves.filter((move) => !isCell(move)) : [];
    const seat = game.turn !== null && game.draw_offer !== null ? otherSeat(game.draw_offer) : undefined;
    const mayAccept = seat !== undefined && seats.includes(seat);
    // The buttons are rebuilt only when they change, so that the keyboard's focus is not lost.
    const offer = [...steps, mayAccept && seat].join();
    if (offer !== offered) {
      offered = offer;
      const accept = mayAccept && button("Accept the draw", () => table.write("draw", { seat }));
      const choices = steps.map((move) => button(capitalised(look.named(move)), () => table.write("moves", { move })));
      fill(buttons, accept, ...choices);
    }
    for (const control of buttons.children) enable(control, idle);
    fill(words, describePrompt(table));
    words.hidden = !words.hasChildNodes();
    buttons.hidden = !buttons.hasChildNodes();
    element.hidden = words.hidden && buttons.hidden;
  }

  return { element, draw };
}
